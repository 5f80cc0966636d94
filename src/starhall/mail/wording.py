"""What each notice says. A headline holds no player's words, so it is safe in a header or a chat room."""

from datetime import datetime
from textwrap import fill
from zoneinfo import ZoneInfo

from starhall import catalog
from starhall.hall.notices import Kind, Notice
from starhall.hall.outbox import Parcel
from starhall.hall.site import page_for
from starhall.hall.table import word_for

WIDTH = 72
HEADLINES: dict[Kind, str] = {
    "confirm": "confirm your address",
    "welcome": "your seat",
    "test": "a test notice",
    "link": "your link",
    "turn": "your turn",
    "reminder": "a reminder that it is your turn",
    "news": "news of the table",
    "report": "your report",
    "receipt": "receipt for your orders",
    "refusal": "your orders were NOT taken",
    "result": "the game is over",
}
OPENINGS: dict[Kind, str] = {
    "welcome": "Your address is confirmed. You will be told when it is your turn.",
    "test": "This is the test that you asked for. Notices reach you here.",
    "link": "The host has asked for your link to be sent again.",
    "turn": "The game is waiting for you.",
    "reminder": "The game is still waiting for you.",
}


def headline(parcel: Parcel) -> str:
    notice = parcel.notice
    what = f"{catalog.rules(notice.game).name} {word_for(parcel.table_id)}"
    if notice.year is not None:
        return f"{what}: " + (f"report for year {notice.year}" if notice.year else "opening report")
    when = f" ({notice.progress})" if notice.progress and notice.kind in ("turn", "reminder") else ""
    return f"{what}: {HEADLINES[notice.kind]}{when}"


def deadline(notice: Notice) -> str:
    if notice.due is None or notice.kind in ("confirm", "result"):
        return ""
    due = datetime.fromtimestamp(notice.due, ZoneInfo(notice.zone))
    return f"The deadline is {due:%A} {due.day} {due:%B %Y at %H:%M} ({notice.zone})."


def letter(parcel: Parcel, site: str, takes_replies: bool) -> str:
    notice, tokens = parcel.notice, parcel.tokens
    if notice.kind == "confirm":
        return _confirmation(parcel, site, takes_replies)
    winners = f"It was won by {', '.join(notice.winners) or 'nobody'}." if notice.kind == "result" else ""
    how = "To give orders, reply with the sheet at the end filled in, and not quoted." if parcel.report else ""
    text = "" if notice.kind == "receipt" else notice.text
    said = (OPENINGS.get(notice.kind), winners, text, deadline(notice), how * takes_replies)
    parts = (
        f"{notice.name},",
        fill(" ".join(filter(None, said)), WIDTH),
        f"Your seat. Whoever has this link can play it:\n{page_for(site, 'seat', tokens['seat'])}",
        notice.text if notice.kind == "receipt" else parcel.report,
        f"-- \nTo stop mail about this game:\n{page_for(site, 'unsubscribe', tokens['unsubscribe'])}",
    )
    return "\n\n".join(part.rstrip("\n") for part in parts if part) + "\n"


def _confirmation(parcel: Parcel, site: str, takes_replies: bool) -> str:
    """It may go to anyone, so it holds nothing that a stranger could have written."""
    game = catalog.rules(parcel.notice.game).name
    why = "You are invited to" if parcel.notice.text == "invitation" else "This address was given for notices of"
    how = "reply to this mail, keeping its subject, or " * takes_replies
    return (
        fill(f"{why} a game of {game} on Starhall. To accept, {how}open this link:", WIDTH)
        + f"\n\n{page_for(site, 'confirm', parcel.tokens['confirm'])}\n\n"
        + "If you do nothing, you will get no mail about the game.\n"
    )

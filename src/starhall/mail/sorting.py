"""What to do with one mail: confirm an address, end a subscription, take a sheet, or say why not."""

import re
from contextlib import suppress
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import parseaddr
from hashlib import sha256

from starhall import catalog
from starhall.hall import Hall, UnknownToken
from starhall.hall.letterbox import Letter
from starhall.hall.requests import EMAIL
from starhall.mail.reading import Texts, is_automatic, texts_of
from starhall.sheets import LARGEST_SHEET, TOO_LARGE, BadSheet, Heading

LARGEST_MAIL = 2**21
_CODE = re.compile(r"\[(confirm|unsubscribe)\s+([\w-]{32})\]", re.ASCII)
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")


def sort(hall: Hall, raw: bytes, too_large: bool = False) -> None:
    """With `too_large`, `raw` is only the mail's header."""
    mail = message_from_bytes(raw, EmailMessage, policy=policy.default)
    if is_automatic(mail):
        return
    if code := _CODE.search(str(mail.get("Subject", ""))):
        with suppress(UnknownToken):
            (hall.confirm if code[1] == "confirm" else hall.unsubscribe)(code[2])
    sender = parseaddr(str(mail.get("From", "")))[1].lower()
    found = _MESSAGE_ID.search(str(mail.get("Message-ID", "")))
    message_id = found[0] if found else None

    def letter(text: str) -> Letter:
        # Each delivery adds headers of its own, so the whole mail cannot be compared.
        same = "\n".join((sender, message_id or str(mail.get("Date", "")), text))
        return Letter(sha256(same.encode(errors="replace")).digest(), sender, message_id)

    try:
        if too_large:
            raise BadSheet(f"A mail is at most {LARGEST_MAIL:,} bytes.")
        heading, text = _sheet_in(texts_of(mail))
    except BadSheet as fault:
        if not code and EMAIL.fullmatch(sender):
            hall.letterbox.turn_away(letter(""), str(fault))
    else:
        hall.letterbox.take_sheet(letter(text), heading.address, text)


def _sheet_in(texts: Texts) -> tuple[Heading, str]:
    """An attached mail counts only if the mail itself has no sheet, and an earlier year's sheet gives way."""
    languages = [sheets for game_id in catalog.game_ids() if (sheets := catalog.order_sheets(game_id))]
    for written in (texts.own, texts.nested):
        found = {
            (heading, tuple(order for _, order in sheets.parse(text).orders)): text
            for text in written
            for sheets in languages
            if (heading := sheets.heading(text))
        }
        latest = max((heading.year for heading, _ in found), default=None)
        if len(sent := [(heading, text) for (heading, _), text in found.items() if heading.year == latest]) > 1:
            raise BadSheet(f"It holds {len(sent)} different sheets for year {latest}. Send only the one that counts.")
        if sent:
            return sent[0]
    if any(len(text.encode(errors="replace")) > LARGEST_SHEET for text in texts.own):
        raise BadSheet(TOO_LARGE)
    for sheets in languages:
        if attempt := next(filter(sheets.recognises, texts.own), None):
            raise BadSheet(sheets.parse(attempt).errors[0][1])
        if any(map(sheets.recognises, texts.quoted)) and not texts.faults:
            raise BadSheet("The only sheet in it is quoted. Copy the sheet above the quotation, and fill it in there.")
    raise BadSheet(texts.faults[0] if texts.faults else "It holds no order sheet.")

"""Mail as people's programs really send it."""

import re
from email.message import EmailMessage
from html import escape

import pytest

from starhall.engine import Commit
from starhall.hall import letterbox
from starhall.hall.affairs import DAY
from starhall.mail.sorting import LARGEST_MAIL
from tests.mail.conftest import ADA
from tests.support.post_office import letter, text_of

ORDERS = ["race Zé", 'describe "A long line of plain words, long enough that a mail program will want to wrap it"']
OLD = "research fusion"


def as_html(text):
    return "".join(f"<div>{escape(line).replace(' ', '&nbsp;', 1)}</div>" for line in text.splitlines())


def shaped(shape, new, old):
    mail = letter(ADA, None)
    quoted = "".join(f"> {line}\n" for line in old.splitlines())
    if shape in ("quoted above", "quoted below"):
        mail.set_content(
            f"Hi\n{quoted}\n{new}" if shape == "quoted above" else f"{new}\nOn Monday you wrote:\n{quoted}"
        )
    elif shape == "latin-1":
        mail.set_content(new, charset="iso-8859-1", cte="quoted-printable")
    elif shape == "html only":
        mail.set_content(f"<style>p {{}}</style><blockquote>{as_html(old)}</blockquote>{as_html(new)}", "html")
    elif shape == "html with breaks":
        mail.set_content(f"<p>{escape(new).replace(chr(10), '<br>' + chr(10))}</p>", "html")
    elif shape.startswith("flowed"):
        gap = " \n " if shape == "flowed" else " \n  "
        params = {"format": "flowed"} | ({"delsp": "yes"} if "delsp" in shape else {})
        mail.set_content(
            quoted + new.replace(" year ", f"{gap}year ").replace(" long en", f"{gap}long en"), params=params
        )
    elif shape == "nested":
        mail.set_content(new)
        mail.add_alternative(as_html(new), "html")
        mail.add_attachment(b"\x89PNG", "image", "png", filename="logo.png")
    elif shape == "attached":
        mail.set_content(f"See the file.\n\n-----Original Message-----\n{old}")
        saved = new.replace("\n", "\r\n").encode("utf-8-sig")
        mail.add_attachment(saved, "application", "octet-stream", filename="orders.txt")
    elif shape == "attached mail":
        mail.set_content("Forwarded from my phone.")
        mail.add_attachment(letter(ADA, new))
    elif shape == "old mail attached":
        mail.set_content(new)
        mail.add_attachment(letter(ADA, old))
    elif shape == "last year's file":
        mail.set_content(new)
        mail.add_attachment(old.replace("year 1", "year 0"), filename="old.txt")
    return mail


def test_each_shape_of_mail_gives_the_same_orders(club):
    shapes = ["quoted above", "quoted below", "latin-1", "html only", "html with breaks", "flowed", "flowed delsp"]
    for shape in [*shapes, "nested", "attached", "attached mail", "old mail attached", "last year's file"]:
        club.post(letter(ADA, club.sheet(OLD)))
        [receipt] = club.post(shaped(shape, club.sheet(*ORDERS), club.sheet(OLD)))
        assert (shape, club.orders(), club.party.own("teal").orders) == (shape, ORDERS, "final")
        assert "The sheet is accepted" in receipt


def test_a_quoted_old_sheet_never_replaces_new_orders(club):
    club.post(letter(ADA, club.sheet(*ORDERS)))
    old = club.sheet(OLD)
    for body, subtype in (
        ("Thanks!\n" + "".join(f"> {line}\n" for line in old.splitlines()), "plain"),
        (f"Thanks!\n\nFrom: Starhall <games@club.example>\nSent: Monday\nSubject: Report\n\n{old}", "plain"),
        (f"Danke!\n\nVon: Starhall\nGesendet: Montag\n\n{old}", "plain"),
        (f"Thanks!<blockquote type=cite>{as_html(old)}</blockquote>", "html"),
        (f"Thanks!<hr><div><b>From:</b> Starhall<br><b>Sent:</b> Monday</div>{as_html(old)}", "html"),
    ):
        mail = letter(ADA, None)
        mail.set_content(body, subtype)
        [refusal] = club.post(mail)
        assert "quoted" in refusal
        assert club.orders() == ORDERS


def test_a_mail_that_is_delivered_twice_counts_once(club, office):
    first = letter(ADA, club.sheet(OLD))
    club.post(first)
    assert office.inboxes[ADA][-1]["In-Reply-To"] == first["Message-ID"]
    club.post(letter(ADA, club.sheet(*ORDERS)))
    first["Received"] = "from a second route"
    assert (club.post(first), club.orders()) == ([], ORDERS)


def test_an_automatic_reply_starts_no_loop_even_if_it_echoes_the_sheet(club, office):
    for marks in (
        {"Auto_Submitted": "auto-replied"},
        {"Precedence": "bulk"},
        {"Return_Path": "<>"},
        {"X_Autoreply": "1"},
    ):
        assert club.post(letter(ADA, club.sheet(OLD), **marks)) == []
    assert club.post(letter(ADA, club.sheet(OLD), "Automatic reply: your report")) == []
    assert club.post(office.inboxes[ADA][-1]) == []  # Starhall's own report, sent round again.
    assert club.party.own("teal").orders == "none"


def test_a_robot_that_bears_no_mark_is_answered_only_so_often(club, monkeypatch):
    monkeypatch.setattr(letterbox, "ANSWERS_AN_HOUR", 2)
    assert [len(club.post(letter(ADA, "I am on holiday."))) for _ in range(4)] == [1, 1, 0, 0]
    assert len(club.post(letter(ADA, club.sheet(OLD)))) == 1


def test_a_stranger_gets_no_answer_and_a_receipt_goes_only_to_the_confirmed_address(club, office):
    wrong = re.sub(r"key \S+", "key bada-bada-bada-bada", club.sheet(OLD))
    assert club.post(letter("eve@else.example", wrong)) == []
    assert "game or key is not yours" in club.post(letter(ADA, wrong))[0]
    assert "accepted" in club.post(letter("ada@work.example", club.sheet(OLD)))[0]
    assert list(office.inboxes) == [ADA]


def too_deep():
    mail = letter(ADA, "Deep")
    for _ in range(12):
        outer = letter(ADA, "Deeper")
        outer.add_attachment(mail)
        mail = outer
    return mail


def test_what_cannot_be_taken_gets_its_cause_and_changes_nothing(club):
    two, utf16, many = (letter(ADA, text) for text in (club.sheet(OLD), "See the file.", "Hi"))
    two.add_attachment(club.sheet(*ORDERS), filename="orders.txt")
    utf16.add_attachment(club.sheet(OLD).encode("utf-16"), "text", "plain", filename="orders.txt")
    for _ in range(101):
        many.add_attachment("x")
    for mail, cause in (
        (two, "2 different sheets for year 1"),
        (utf16, "not UTF-8"),
        (many, "at most 100 parts"),
        (too_deep(), "nest at most 10 deep"),
        (letter(ADA, "x\n" * LARGEST_MAIL), "at most 2,097,152 bytes"),
        (letter(ADA, club.sheet(*["; a comment"] * 30_000)), "at most 262,144 bytes"),
        (letter(ADA, club.sheet(OLD).replace("year 1", "year 2")), "it is year 1"),
        (letter(ADA, "quantum, year one\nresearch fusion"), "not a whole header"),
    ):
        [refusal] = club.post(mail)
        assert cause in refusal
    assert club.party.own("teal").orders == "none"


def test_a_broken_mail_does_not_hold_up_the_next(club, office):
    for raw in (
        b"\xff\xfe\0junk",
        b"From: <<<\r\nMessage-ID: <\r\nContent-Type: multipart/x\r\n\r\n",
        bytes(EmailMessage()),
    ):
        office.deliver(raw + b"\r\n")
    assert len(club.post(letter(ADA, club.sheet(OLD)))) == 1


def test_a_deadline_waits_for_the_mailbox_to_be_read(club, office, clock):
    party = club.party
    party.answer("rose", Commit())
    party.answer("amber", Commit())
    office.deliver(letter(ADA, club.sheet(*ORDERS)))
    clock.now += 2 * DAY
    club.hall.settle()
    assert party.view().year == 1

    club.mailbox.read()

    assert (party.view().year, party.view("teal").race.name) == (2, "Zé")


def test_a_missed_sheet_runs_the_year_at_the_deadline_and_the_report_gives_the_next_in_the_readers_zone(
    club, office, clock
):
    club.party.answer("rose", Commit())
    club.party.answer("amber", Commit())
    clock.now += 2 * DAY
    club.mailbox.read()
    club.hall.settle()
    report = " ".join(text_of(office.wait_for(ADA, "report for year 1")).split())
    assert "The deadline is Monday 18 January 2027 at 17:00 (Asia/Tokyo)." in report


@pytest.mark.parametrize("name", ["Bcc: e@else.example", "=?utf-8?q?=0ABcc:x?="])
def test_a_players_words_reach_no_header(club, office, name):
    club.party.ask("host", "invite", seat="teal")
    token = club.hall.claim(club.hall.invitations(club.party.tokens["host"])["teal"], name)
    club.party.tokens["teal"] = token
    club.party.ask("teal", "set_email", address=ADA)
    club.post(letter(ADA, "Yes", office.inboxes[ADA][-1]["Subject"]))
    welcome = office.wait_for(ADA, "your seat")
    assert text_of(welcome).startswith(f"{name},\n")
    assert not [header for header, value in welcome.items() if "Bcc" in header + value]


def test_unsubscribing_by_mail_stops_it(club, office):
    token = re.search(r"unsubscribe%20([\w-]+)%5D", office.inboxes[ADA][-1]["List-Unsubscribe"])[1]
    assert club.post(letter(ADA, "", f"[unsubscribe {token}]")) == []
    assert club.post(letter(ADA, club.sheet(OLD))) == []

from types import SimpleNamespace

import pytest

from starhall.hall import Hall
from starhall.mail.mailbox import Mailbox
from starhall.mail.servers import mail_server
from starhall.mail.smtp import Mailer
from tests.support.halls import Party
from tests.support.post_office import GAMES, letter, text_of

SMALL = {"galaxy": 12, "home_gap": 2, "black_holes": 0, "end_year": 4}
SITE = "https://club.example/"
ADA = "ada@home.example"


@pytest.fixture
def club(tmp_path, office, clock):
    """A game of Quantum on real mail servers, in which Ada, as teal, has confirmed her address."""
    mailer = Mailer(mail_server(office.url("smtp"), "smtp"), GAMES, SITE, takes_replies=True)
    with Hall(tmp_path, carriers={"email": mailer}, reads_mail=True, clock=lambda: clock.now) as hall:
        party = Party(hall, "quantum", 3, options=SMALL)
        mailbox = Mailbox(hall, mail_server(office.url("imap"), "imap"), every=1)

        def post(mail):
            """The texts of what Ada gets back."""
            before = len(office.inboxes[ADA])
            office.deliver(mail)
            mailbox.read()
            hall.settle()
            return [" ".join(text_of(answer).split()) for answer in office.inboxes[ADA][before:]]

        def sheet(*orders):
            return "".join(f"{line}\n" for line in (header, *orders, "end"))

        party.ask("teal", "set_email", address=ADA, zone="Asia/Tokyo")
        post(letter(ADA, "Yes", f"Re: {office.inboxes[ADA][0]['Subject']}"))
        header = hall.sheet(party.id, "teal").removesuffix("\nend\n")
        yield SimpleNamespace(
            party=party,
            hall=hall,
            mailbox=mailbox,
            post=post,
            sheet=sheet,
            orders=lambda: hall.sheet(party.id, "teal").replace(" \\\n ", "").splitlines()[1:-1],
        )

"""A real server process, with real mail servers on either side."""

import os
import re

from tests.mail.conftest import SMALL
from tests.quantum.test_by_mail import reply_to
from tests.support.post_office import GAMES, letter, text_of
from tests.support.server import Server, eventually

PLAYERS = {"teal": "Larks", "rose": "Owls", "amber": "Wrens"}


def test_three_play_quantum_by_mail_alone_and_every_notice_outlasts_an_outage(tmp_path, office):
    settings = {
        "SMTP": office.url("smtp+starttls"),
        "IMAP": office.url("imaps"),
        "MAIL_FROM": GAMES,
        "IMAP_EVERY": "0.1",
    }
    env = os.environ | {f"STARHALL_{name}": value for name, value in settings.items()}
    env["SSL_CERT_FILE"] = str(office.dovecot.certificates.authority)
    addresses = {name: f"{name.lower()}@home.example" for name in PLAYERS.values()}
    with Server(tmp_path, env=env, complains=True) as server:
        table = server.create("quantum", ["open"] * 3, options=SMALL, pace={"kind": "correspondence"})
        for seat, name in PLAYERS.items():
            table.host.ask("invite", seat=seat, email=addresses[name])
        for address in addresses.values():
            office.send(letter(address, "Gladly.", f"Re: {office.wait_for(address, 'confirm')['Subject']}"))

        for year in range(4):
            subject = f"report for year {year}" if year else "opening report"
            reports = {name: text_of(office.wait_for(address, subject)) for name, address in addresses.items()}
            if outage := year == 2:
                office.stop()
            for name, report in reports.items():
                sheet = reply_to(report.partition("\n-- \n")[0].rstrip() + "\n", name)
                (office.deliver if outage else office.send)(letter(addresses[name], sheet))
            if outage:
                eventually(lambda: len(table.host.get("/desk").json()["host"]["failures"]) == 3)
                assert table.host.get("").json()["progress"] == "Year 4"
                assert server.http.get("/health").json() == {"status": "degraded", "late": ["notices"]}
                office.start()

        results = [text_of(office.wait_for(address, "game is over")) for address in addresses.values()]
        eventually(lambda: server.http.get("/health").json() == {"status": "ok"})
        assert server.http.get(re.search(r"http://\S+/play/\S+", results[0])[0]).is_success

    for address in addresses.values():
        years = [it for year in range(1, 5) for it in ("receipt for your orders", f"report for year {year}")]
        assert office.subjects(address) == [
            "confirm your address",
            "your seat",
            "opening report",
            *years,
            "the game is over",
        ]
    assert 'Owls to all: "Owls <b>lives</b>; on."' in text_of(office.wait_for(addresses["Larks"], "report for year 4"))
    assert sum("You won" in result for result in results) >= 1
    assert {line.split(" ", 2)[2].partition(" table=")[0] for line in server.errors.splitlines()} == {
        "WARNING A notice is delayed: The mail server cannot be reached."
    }

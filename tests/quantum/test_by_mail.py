"""Sheets and reports through a real server, the hall and the command line."""

import os
import re
import subprocess

import pytest

from starhall.hall import Hall
from starhall.sheets import LARGEST_SHEET
from tests.support.server import STARHALL

SMALL = {"galaxy": 12, "home_gap": 2, "black_holes": 0, "end_year": 6}


def filled(sheet, *orders):
    return sheet.removesuffix("end\n") + "".join(f"{order}\n" for order in orders) + "end\n"


def reply_to(report, name):
    """What a player would write back, knowing only this report. The whole of it goes back, template filled in."""
    if "The opening report" in report:
        return re.sub(r"(?m)^; (?=[a-z])", "", re.sub(r"(?m)^race .*", f"race {name}", report))
    home = re.search(r"\((\d+/\d+)\) +Homeworld", report)[1]
    sites = re.findall(r"(?m)^  (\d+/\d+) +\d+  (?:a|two) habitable", report)
    orders = [f"colony from {home} to {site}" for site in sites[:1]]
    orders += re.findall(r"(?m)  (research \w+)$", report)[:1] + re.findall(r"(?m)^; (offer .*)", report)
    return filled(report, *orders, f"build Guard at {home} into Home", f'broadcast "{name} <b>lives</b>; on."')


def test_a_whole_game_is_played_from_sheets_and_reports_alone(shared_server):
    table = shared_server.create("quantum", ["human", "open"], options=SMALL)
    players, reports = dict(zip(("Larks", "Owls"), table.claimed(), strict=True)), []
    while "The game is over" not in (latest := [seat.get("/report").text for seat in players.values()])[0]:
        reports.append(latest[0])
        for (name, seat), report in zip(players.items(), latest, strict=True):
            receipt = seat.send(f"Hello,\r\n{reply_to(report, name)}\r\n-- \r\nAda").raise_for_status().text
            assert "The sheet is accepted" in receipt
            assert "not understood" not in receipt

    larks = players["Larks"]
    assert len(reports) == 6
    assert 'Owls to all: "Owls <b>lives</b>; on."' in latest[0]
    assert re.search(r"won by (Larks|Owls)", latest[1])
    assert re.search(r"S\d+ was completed", latest[0])
    assert [larks.get(f"/report?year={year}").text for year in range(7)] == [*reports, latest[0]]
    assert [larks.get(f"/report?year={year}").status_code for year in (7, -1, "x")] == [404, 404, 400]
    assert larks.get("/report").headers["content-type"] == "text/plain; charset=utf-8"
    assert (larks.send(reports[-1]).status_code, larks.get("/sheet").status_code) == (422, 422)


@pytest.fixture
def seats(shared_server):
    return shared_server.create("quantum", ["human", "human"], options=SMALL).seats


def test_a_draft_goes_to_a_sheet_and_back_and_the_last_sheet_counts(seats):
    teal, rose = seats
    lines = [{"kind": "describe", "text": 'We say "hi"; twice. ' * 20}, {"kind": "research", "tech": "gravitic"}]
    draft = teal.act({"kind": "rewrite", "lines": lines})["view"]["draft"]
    sheet = teal.get("/sheet").text
    assert max(map(len, sheet.splitlines())) <= 72

    teal.send(filled(sheet, "research fusion")).raise_for_status()
    assert (len(teal.view()["view"]["draft"]["lines"]), teal.view()["decision"]) == (3, None)
    unmoved = rose.view()
    teal.send("\ufeff" + sheet).raise_for_status()
    assert teal.view()["view"]["draft"] == draft | {"confirmed": ["teal"]}
    assert (teal.get("/sheet").text, rose.view()) == (sheet, unmoved)

    rose.send(rose.get("/sheet").text).raise_for_status()
    assert "Skipped: research gravitic" in teal.get("/report").text
    assert "for year 1, and it is year 2" in teal.send(sheet).json()["error"]


def test_a_check_or_a_refusal_stores_nothing(seats):
    teal, rose = seats
    before, sheet = teal.view(), filled(teal.get("/sheet").text, "research fusion")
    checked = teal.send(sheet.replace("\n", " check\n", 1))
    assert "Nothing was stored" in checked.text
    assert "research fusion" in checked.text
    refusals = [
        (rose.get("/sheet").text, 422, "key is not this seat's"),
        (sheet.replace("year 1", "year 2"), 422, "it is year 1"),
        ("research fusion", 422, "no sheet here"),
        (sheet.encode("utf-16"), 422, "not UTF-8"),
        (sheet.ljust(LARGEST_SHEET + 1), 413, "262,144 bytes"),
    ]
    for sent, status, reason in refusals:
        refused = teal.send(sent)
        assert (refused.status_code, reason in refused.json()["error"]) == (status, True)
    assert teal.view() == before


def test_only_its_seat_has_a_key_and_only_some_games_have_sheets(shared_server, seats):
    teal, rose = seats
    key, table = teal.get("/sheet").text.split()[-2], teal.table
    assert re.fullmatch(r"[a-z]{4}(-[a-z]{4}){3}", key)
    assert key in teal.get("/report").text
    assert not any(key in rose.get(route).text for route in ("", "/view", "/sheet", "/report"))
    for token, status in ((None, 401), (table.created["host_token"], 403)):
        table.spectator.headers = {"Authorization": f"Bearer {token}"} if token else {}
        answers = table.spectator.get("/sheet"), table.spectator.get("/report"), table.spectator.send("")
        assert [it.status_code for it in answers] == [status] * 3
    other = shared_server.create("stellar-conquest", ["human", "human"]).seats[0]
    assert [it.status_code for it in (other.get("/sheet"), other.get("/report"), other.send(""))] == [404] * 3


def test_a_key_and_a_sealed_sheet_outlast_a_restart_and_a_sheet_takes_a_dropped_race_back(tmp_path):
    with Hall(tmp_path) as hall:
        table = hall.create("quantum", ["human", "human", "human"], SMALL).id
        address, sheet = hall.address(table, "teal"), filled(hall.sheet(table, "teal"), "research fusion")
        hall.send_sheet(table, "teal", sheet)
    with Hall(tmp_path) as hall:
        assert (hall.address(table, "teal"), hall.sheet(table, "teal")) == (address, sheet)
        hall.act(table, "teal", hall.look(table, "teal").view.anytime_id, {"kind": "resign"})
        hall.send_sheet(table, "teal", sheet)
        assert (hall.look(table, "teal").view.resigned, hall.sheet(table, "teal")) == ((), sheet)


def check(file, sent=None):
    command, plain = [*STARHALL, "orders", "check", str(file)], os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, input=sent, capture_output=True, timeout=60, env=plain)
    return done.returncode, done.stdout.decode().splitlines(), done.stderr.decode().splitlines()


def test_the_checker_prints_canonical_orders_and_exits_with_1_on_any_error(tmp_path):
    file = tmp_path / "orders.txt"
    file.write_bytes("\ufeffHi\r\nQuantum Orion Terrans year 3 key k\r\nExp “Sea Wölf” 012/007\r\n".encode())
    note = 'note: The sheet has no "end" line. It was read to the bottom.'
    assert check(file) == (0, ['   3  explore "Sea Wölf" 12/7'], [note])
    assert check("-", file.read_bytes() + b"biuld Scout at Sol\nWAR Krell\nend") == (
        1,
        ['   3  explore "Sea Wölf" 12/7', "   5  war Krell"],
        ["line 4: error: biuld Scout at Sol", '    No order begins with "biuld".', "    Nearest spelling: build"],
    )


@pytest.mark.parametrize(
    ("content", "reason"),
    [(None, "cannot be read"), (b"", "no sheet here"), (b"\n\xe9", "Line 2 is not UTF-8"), (b" " * 2**20, "at most")],
    ids=["missing", "empty", "latin", "large"],
)
def test_the_checker_says_why_a_file_is_no_sheet(tmp_path, content, reason):
    if content is not None:
        (tmp_path / "orders.txt").write_bytes(content)
    status, printed, [complaint] = check(tmp_path / "orders.txt")
    assert (status, printed, reason in complaint) == (1, [], True)

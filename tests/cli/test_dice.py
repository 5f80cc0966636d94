"""`starhall dice` passes a real game, and fails one that has been tampered with."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from starhall import catalog
from starhall.cli import app
from starhall.engine import Upgrade
from starhall.hall import Hall, archive
from starhall.hall.packing import pack, unpack
from tests.support.halls import Party


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """An export of a finished game with one rollback, and the hashes that its players were shown."""
    folder = tmp_path_factory.mktemp("dice")
    with Hall(folder / "data") as hall:
        party = Party(hall, "starfall", pace="unclocked")
        hashes = [party.look().dice_commitment]
        party.play(until=lambda: party.view().turn == 4)
        party.ask("host", "propose_rollback", to="Turn 2 of 20")
        for seat in party.seats:
            party.ask(seat, "vote", to="Turn 2 of 20", agree=True)
        hashes.append(party.look().dice_commitment)
        for seat in party.seats:
            hall.act(party.id, seat, party.view(seat).anytime_id, {"kind": "resign"})
        hall.settle(120)
        archive.write(hall.store.database, folder / "game.starhall", party.id, public=True)
    return folder / "game.starhall", hashes


def check(file, *hashes):
    return CliRunner().invoke(app, ["dice", str(file), *(f"--hash={it}" for it in hashes)])


def tampered(played, tmp_path, column, alter, where="1"):
    """The first stored move for which `alter` gives something new."""
    file = shutil.copy(played[0], tmp_path)
    with closing(sqlite3.connect(file)) as db, db:
        rows = db.execute(f"SELECT step, {column} FROM moves WHERE rolls IS NOT NULL AND seat IS NOT NULL AND {where}")
        step, value = next((step, alter(old)) for step, old in rows.fetchall() if alter(old) != old)
        db.execute(f"UPDATE moves SET {column} = ? WHERE step = ?", (value, step))
    return check(file), step


def other_face(rolls):
    rolls = json.loads(rolls)
    for _, _, faces in rolls:
        faces[:1] = [face % 6 + 1 for face in faces[:1]]
    return json.dumps(rolls, separators=(",", ":")).encode()


def test_a_real_game_passes_with_the_hashes_that_were_shown(played):
    file, hashes = played
    done = check(file, hashes[0].upper(), hashes[1])
    assert (done.exit_code, len(set(hashes))) == (0, 2), done.output
    assert f"at the start: {hashes[0]}\nSHA-256 of the secret after rollback 1: {hashes[1]}" in done.output


def test_a_hash_that_no_secret_has_fails(played):
    done = check(played[0], "0" * 64)
    assert (done.exit_code, done.output.splitlines()[-1]) == (1, f"No secret here has the hash {'0' * 64}.")


def test_a_secret_whose_hash_was_never_shown_fails(played):
    done = check(played[0], played[1][0])
    assert done.exit_code == 1
    assert f"A secret was used whose hash you did not give: {played[1][1]}" in done.output


def test_a_position_that_was_altered_between_rolls_fails(played, tmp_path):
    file = shutil.copy(played[0], tmp_path)
    with closing(sqlite3.connect(file)) as db, db:
        state = None
        for step, whole, packed in db.execute("SELECT step, whole, state FROM moves ORDER BY step").fetchall():
            state = unpack(packed, None if whole else state)
            rigged = state.replace(b'"resources":', b'"resources":1') if step >= 5 else state
            db.execute("UPDATE moves SET whole = 1, state = ? WHERE step = ?", (pack(rigged), step))
    assert "Move 5: what came of it" in check(file).output


def test_after_an_upgrade_the_rolls_are_still_checked_and_nobody_is_accused(played, monkeypatch):
    monkeypatch.setattr(type(catalog.rules("starfall")), "upgrades", (Upgrade(),))
    done = check(played[0], *played[1])
    assert (done.exit_code, "only the rolls can be checked" in done.output) == (0, True)


@pytest.mark.parametrize("where", ["withdrawn", "NOT withdrawn AND step > 30"])
def test_an_altered_roll_fails(played, tmp_path, where):
    done, step = tampered(played, tmp_path, "rolls", other_face, where)
    assert done.exit_code == 1
    assert f"Move {step}: the roll" in done.output


def test_a_roll_that_was_left_out_fails(played, tmp_path):
    done, step = tampered(played, tmp_path, "rolls", lambda rolls: json.dumps(json.loads(rolls)[1:]).encode())
    assert (done.exit_code, done.output.splitlines()[-1]) == (1, f"Move {step}: a roll was skipped or made twice.")


def test_a_die_that_was_shown_falsely_fails(played, tmp_path):
    def other_die(packed):
        events = json.loads(unpack(packed))
        searches = [event for event in events["data"] if event["kind"] == "searched" and event.get("die")]
        for event in searches:
            event["die"] = event["die"] % 6 + 1
        return pack(json.dumps(events).encode()) if searches else packed

    done, step = tampered(played, tmp_path, "events", other_die)
    assert done.exit_code == 1
    assert f"Move {step}: what came of it" in done.output


def test_another_kind_of_file_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("Notes")
    assert "is not a Starhall backup or export" in str(check(tmp_path / "notes.txt").exception)

"""A stored table goes on after its game's types have changed, and a file that cannot be read is left as it is."""

import json
import sqlite3
from contextlib import closing

import pytest

import starhall
from starhall.engine import Upgrade, saves
from starhall.hall import Hall, StoreError, archive
from starhall.hall.database import FILE_NAME
from starhall.hall.replay import Replay
from tests.support import beacons
from tests.support.halls import answer, play_defaults


def renamed(value, old, new):
    return json.loads(json.dumps(value).replace(f'"{old}"', f'"{new}"'))


def test_states_events_and_components_are_upgraded_as_they_are_read(open_hall, monkeypatch):
    names = {"world": ("score", "points"), "record": ("pips", "faces"), "components": ("most", "most_dice")}
    encoded = saves._encoded

    def as_it_once_was(rules, **fields):
        stored = json.loads(encoded(rules, **fields))
        for old, new in names.values():
            stored = renamed(stored, new, old)
        return json.dumps(stored).encode()

    with monkeypatch.context() as patch:
        patch.setattr(saves, "_encoded", as_it_once_was)
        hall = open_hall()
        table = hall.create("beacons", ["human", "human"], components=beacons.Components(5)).id
        before = answer(hall, table, "teal", beacons.Scan(5))
        log = hall.log(before)

    upgrade = Upgrade(**{part: lambda it, pair=pair: renamed(it, *pair) for part, pair in names.items()})
    monkeypatch.setattr(beacons.Beacons, "upgrades", (upgrade,))
    hall = open_hall()
    assert (hall.look(table, "teal").view, hall.log(before)) == (before.view, log)
    play_defaults(hall, table)
    hall = open_hall()
    assert Replay(hall.store, hall.room.table(table), None, "teal").look(1).view.found == before.view.found


def test_a_games_upgrade_reaches_its_sheets_lines_and_standing_orders(monkeypatch):
    game = starhall.new_game("beacons", 2, seed=1)
    for seat, action in (("teal", beacons.Scan()), ("rose", beacons.Scan()), ("teal", beacons.Bid(2))):
        game.apply(seat, action)
    game.apply("rose", {"kind": "delegate", "decision": "scanning"})
    old = starhall.dumps(game)

    def record(it):
        return it | {"bid": {"amount": 4}, "delegate": {"enabled": False}}.get(it["kind"], {})

    monkeypatch.setattr(beacons.Beacons, "upgrades", (Upgrade(sheet=lambda it: 2 * it, record=record),))
    game = starhall.loads(old)
    draft = game.view("teal").draft
    assert (draft.sheet, draft.lines, game.view("rose").delegated) == (4, (beacons.Bid(4),), [])


@pytest.fixture
def files(tmp_path):
    """A data folder's database, and an export from it."""
    with Hall(tmp_path / "old") as hall:
        play_defaults(hall, table := hall.create("beacons", ["human", "human"]).id)
        archive.write(hall.store.database, tmp_path / "export", table)
    return tmp_path / "old" / FILE_NAME, tmp_path / "export"


def alter(file, statement):
    with closing(sqlite3.connect(file)) as db, db:
        db.execute(statement)


def newer(file):
    alter(file, "UPDATE alembic_version SET version_num = '999'")


def cut_short(file):
    file.write_bytes(file.read_bytes()[:10_000])


def one_bad_state(file):
    alter(file, "UPDATE moves SET state = substr(state, 1, length(state) - 1) WHERE step = 3")


@pytest.mark.parametrize(("spoil", "complaint"), [(newer, "newer Starhall"), (cut_short, "malformed|damaged")])
def test_a_newer_or_damaged_database_is_refused_and_left_untouched(files, spoil, complaint):
    spoil(files[0])
    before = files[0].read_bytes()
    with pytest.raises(StoreError, match=complaint):
        Hall(files[0].parent)
    assert files[0].read_bytes() == before


@pytest.mark.parametrize(
    ("spoil", "complaint"), [(newer, "newer Starhall"), (cut_short, "malformed|damaged"), (one_bad_state, "damaged")]
)
def test_a_newer_or_damaged_export_is_refused_and_left_untouched(files, hall, spoil, complaint):
    spoil(files[1])
    before = files[1].read_bytes()
    with pytest.raises(StoreError, match=complaint):
        archive.read(hall.store.database, files[1], 0)
    assert (files[1].read_bytes(), archive.listing(hall.store.database)) == (before, [])

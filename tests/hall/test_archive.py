"""Backups, exports and imports."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from starhall import catalog
from starhall.hall import Hall, NotAllowed, StoreError, UnknownToken, archive
from starhall.hall.affairs import DAY
from starhall.hall.database import open_database
from starhall.hall.timekeeping import RECONNECTING
from tests.support.beacons import Bid
from tests.support.halls import Party, answer


@pytest.fixture
def elsewhere(hall, tmp_path, postgres):
    """An empty database of the other kind."""
    return tmp_path / "other" if hall.store.database.shared else postgres.new_database()


@pytest.fixture
def party(hall):
    party = Party(hall, "beacons").subscribe()
    party.ask("teal", "say", text="A whisper", to="rose")
    party.ask("teal", "say", text="Aloud")
    party.ask("teal", "keep_notes", text="My notes")
    party.play(lambda: party.view().round == 2)
    return party


def added(place, file, now, **how):
    with open_database(place) as database:
        return archive.read(database, file, now, **how)


def everything(party):
    looks = [party.look(seat) for seat in (None, *party.seats)]
    shown = [(look.view, party.hall.log(look), party.hall.talk(look, 9)) for look in looks]
    return shown, party.hall.notes(party.id, "teal"), party.own("teal").contacts, party.hall.link(party.tokens["rose"])


def test_a_game_moves_whole_between_sqlite_and_postgresql_without_its_rules(party, elsewhere, tmp_path, clock):
    Party(party.hall, "beacons")
    before, file = everything(party), tmp_path / "game.starhall"
    with pytest.MonkeyPatch.context() as without:
        without.setattr(catalog, "rules", None)
        assert archive.write(party.hall.store.database, file, party.id) == 1
        clock.now += 9 * DAY
        assert added(elsewhere, file, clock.now) == [(party.id, None)]

    with Hall(elsewhere, clock=lambda: clock.now) as party.hall:
        party.hall.settle()
        assert party.talk().pop().startswith("The server was down")
        assert [part[:2] for part in everything(party)[0]] == [part[:2] for part in before[0]]
        assert everything(party)[1:] == before[1:]
        assert party.talk("rose")[:2] == ["A whisper", "Aloud"]
        assert party.left("teal") == DAY + RECONNECTING
        party.play(lambda: False)
        assert party.view().result
        with pytest.raises(StoreError, match="already in this database"):
            added(elsewhere, file, clock.now)


def test_players_can_export_only_a_finished_game_and_get_nothing_private(party, elsewhere, tmp_path, clock):
    database, file = party.hall.store.database, tmp_path / "game.starhall"
    with pytest.raises(NotAllowed):
        archive.write(database, file, party.id, public=True)
    assert not file.exists()
    party.play(lambda: False)
    result, key = party.view().result, party.hall.room.table(party.id).affairs.chairs["teal"].sheet_key

    archive.write(database, file, party.id, public=True)

    assert b"Aloud" in file.read_bytes()
    assert not [it for it in (b"A whisper", b"My notes", b"hooks.example", key.encode()) if it in file.read_bytes()]
    [imported] = added(elsewhere, file, clock.now)
    with Hall(elsewhere) as party.hall:
        assert (party.view().result, party.hall.link(imported.host_token).role) == (result, "host")
        with pytest.raises(UnknownToken):
            party.hall.link(party.tokens["teal"])


def test_a_backup_taken_under_load_restores_whole(hall, elsewhere, tmp_path, clock):
    parties, done = [Party(hall, "beacons", options={"rounds": 5000}) for _ in range(4)], Event()

    def play(party):
        while not done.is_set():
            view = party.view(party.game.waiting[0])
            answer(hall, party.id, view.seat, Bid(1) if view.draft and not view.draft.lines else None)

    with ThreadPoolExecutor(4) as pool:
        playing = pool.map(play, parties)
        try:
            while min(party.view().round for party in parties) < 4:
                done.wait(0.01)
            earliest = [hall.room.table(party.id).step for party in parties]
            archive.write(hall.store.database, tmp_path / "backup")
        finally:
            done.set()
        list(playing)
    added(elsewhere, tmp_path / "backup", clock.now, into_empty=True)

    with Hall(elsewhere) as restored:
        for party, step in zip(parties, earliest, strict=True):
            table, look = restored.room.table(party.id), restored.look(party.id, "teal")
            assert table.step >= step
            assert table.snapshot.read() == hall.store.snapshot(hall.room.table(party.id), table.step)
            assert restored.log(look) == hall.log(party.look("teal"), until=look.heard)
            for _ in range(6):
                answer(restored, party.id, restored.look(party.id, None).view.waiting[0])


def test_nothing_is_overwritten_and_a_bad_file_adds_nothing(party, elsewhere, tmp_path, place):
    database, file = party.hall.store.database, tmp_path / "backup"
    archive.write(database, file)
    sound = file.read_bytes()
    with pytest.raises(StoreError, match="File exists"):
        archive.write(database, file)
    with pytest.raises(StoreError, match="already holds games"):
        added(place, file, 0, into_empty=True)
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '9999'")

    for content, cause in (
        (file.read_bytes(), "newer"),
        (sound[: len(sound) // 2], "malformed|damaged"),
        (b"", "not a"),
    ):
        file.write_bytes(content)
        with pytest.raises(StoreError, match=cause):
            added(elsewhere, file, 0)
        assert file.read_bytes() == content
    with open_database(elsewhere) as other:
        assert archive.listing(other) == []

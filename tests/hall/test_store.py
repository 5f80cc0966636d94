import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine, inspect, text

from starhall import BadSave
from starhall.engine import saves
from starhall.hall import Hall, StoreError, store
from starhall.hall.schema import metadata
from tests.support import beacons
from tests.support.halls import answer, play_defaults

on_sqlite = pytest.mark.parametrize("place", ["sqlite"], indirect=True)


def sql(hall, statement, **values):
    with hall.store.database.writing() as db:
        result = db.execute(text(statement), values)
        return result.all() if result.returns_rows else None


def test_the_migrations_build_the_schema_that_the_code_uses(hall):
    direct = create_engine("sqlite://")
    metadata.create_all(direct)
    with hall.store.database.reading() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []
        for name in metadata.tables:  # Alembic does not compare these.
            assert inspect(db).get_pk_constraint(name).items() >= inspect(direct).get_pk_constraint(name).items()
            if not hall.store.database.shared:
                assert inspect(db).get_table_options(name) == inspect(direct).get_table_options(name)


@on_sqlite
def test_commits_are_logged_ahead_and_fully_synced(hall):
    with hall.store.database.writing() as db:
        assert db.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert db.exec_driver_sql("PRAGMA synchronous").scalar() == 2


def test_every_state_is_kept(hall, monkeypatch, open_hall):
    monkeypatch.setattr(store, "WHOLE_EVERY", 5)
    table = hall.create("beacons", ["human", "human"]).id
    states = [saves.snapshot(hall.room.table(table).game)]
    while waiting := hall.look(table, None).view.waiting:
        answer(hall, table, waiting[0])
        states.append(saves.snapshot(hall.room.table(table).game))
        hall = open_hall()

    assert len(set(states)) == 13
    assert [hall.store.snapshot(hall.room.table(table), step) for step in range(13)] == states


def test_opening_a_long_game_reads_only_its_end(hall, open_hall):
    table = hall.create("beacons", ["normal", "normal"], {"rounds": 100}).id
    hall.settle()
    look = hall.look(table, "teal")
    end = hall.log(look, last=5)
    sql(hall, f"UPDATE moves SET state = :junk, events = :junk WHERE step <= 600 - {store.WHOLE_EVERY}", junk=b"0")

    hall = open_hall()

    assert hall.look(table, "teal").version == look.version
    assert hall.log(look, last=5) == end


def test_a_stored_game_opens_as_it_was_after_a_rule_has_changed(hall, table, monkeypatch, open_hall):
    play_defaults(hall, table, until=lambda view: view.round == 2)
    version = hall.look(table, "teal").version
    monkeypatch.setattr(beacons.Scan, "apply", lambda *_: 1 / 0)
    assert open_hall().look(table, "teal").version == version


def test_each_set_of_components_is_stored_once_and_a_table_keeps_its_own(hall, table, monkeypatch, open_hall):
    hall.create("beacons", ["human", "human"])
    monkeypatch.setattr(beacons.RULES, "components", beacons.Components(most_dice=5))
    later = hall.create("beacons", ["human", "human"]).id

    hall = open_hall()

    assert sql(hall, "SELECT count(*) FROM component_sets") == [(2,)]
    assert [hall.look(each, None).view.components.most_dice for each in (table, later)] == [3, 5]


def test_a_damaged_game_says_so_and_spares_the_others(hall, table, open_hall):
    answer(hall, table, "teal")
    sound = hall.create("beacons", ["human", "human"]).id
    sql(hall, "UPDATE moves SET state = substr(state, 1, length(state) - 5) WHERE step = 1")

    hall = open_hall()

    with pytest.raises(BadSave, match="damaged"):
        hall.look(table, None)
    assert hall.look(sound, None).view.waiting == ("teal",)


@on_sqlite
def test_one_folder_holds_one_hall(hall, tmp_path):
    with pytest.raises(StoreError, match="Another Starhall"):
        Hall(tmp_path / "data")


@on_sqlite
def test_a_real_game_takes_under_a_thousand_bytes_an_action(hall):
    table = hall.create("stellar-conquest", ["normal", "normal", "normal"]).id
    hall.settle(300)
    [(pages,)], [(page_size,)] = sql(hall, "PRAGMA page_count"), sql(hall, "PRAGMA page_size")

    assert hall.look(table, None).view.result
    assert pages * page_size / hall.room.table(table).step < 1000

"""Commands at several tables that share one transaction."""

from starhall import IllegalAction, to_json
from starhall.hall import Look, NoSuchTable, StaleDecision, StoreError, packing
from starhall.hall.hall import Command
from tests.support.halls import answer


def defaults(hall, tables):
    decisions = {table: hall.look(table, "teal").view.decision for table in tables}
    return {table: Command("teal", it.id, to_json(it.default)) for table, it in decisions.items()}


def steps(hall, tables):
    return [hall.room.table(table).step for table in tables]


def new_tables(hall, count):
    return [hall.create("beacons", ["human", "human"]).id for _ in range(count)]


def test_each_has_its_own_outcome_and_a_repeat_plays_nothing(hall, open_hall):
    tables = *_, illegal, stale = new_tables(hall, 4)
    commands = defaults(hall, tables)
    commands[illegal] = commands[illegal]._replace(action={"kind": "cheat"})
    commands[stale] = commands["0" * 24] = commands[stale]._replace(decision="d9")

    for _ in range(2):
        outcomes = hall.act_together(commands)
        assert [type(outcomes[table]) for table in commands] == [Look, Look, IllegalAction, StaleDecision, NoSuchTable]

    assert steps(open_hall(), tables) == [1, 1, 0, 0]


def test_if_the_write_fails_none_counts_and_all_can_be_sent_again(hall, disk):
    tables = new_tables(hall, 3)
    commands = defaults(hall, tables)
    disk.fail()
    assert [type(outcome) for outcome in hall.act_together(commands).values()] == [StoreError] * 3
    assert steps(hall, tables) == [0, 0, 0]
    disk.mend()
    hall.act_together(commands)
    assert steps(hall, tables) == [1, 1, 1]


def test_one_that_is_overtaken_is_made_again_on_the_newer_table(hall, open_hall, monkeypatch):
    tables = new_tables(hall, 2)
    commands, save = defaults(hall, tables), hall.store.save

    def overtaken(changes):
        monkeypatch.setattr(hall.store, "save", save)
        with hall.store.database.writing() as db:
            db.exec_driver_sql(f"UPDATE tables SET revision = revision + 1 WHERE id = '{tables[0]}'")
        return save(changes)

    monkeypatch.setattr(hall.store, "save", overtaken)

    assert [type(outcome) for outcome in hall.act_together(commands).values()] == [Look, Look]
    assert steps(open_hall(), tables) == [1, 1]


def test_a_state_that_is_kept_packed_in_memory_gives_the_same_game(hall, open_hall, monkeypatch):
    monkeypatch.setattr(packing, "LARGE", 0)
    [table] = new_tables(hall, 1)
    for seat in ("teal", "rose"):
        answer(hall, table, seat)
    view = hall.look(table, "teal").view
    assert open_hall().look(table, "teal").view == view

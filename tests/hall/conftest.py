"""Every test that opens a hall runs on SQLite and on PostgreSQL."""

from itertools import count
from types import SimpleNamespace

import pytest

from starhall import catalog
from starhall.engine.dice import Dice
from starhall.hall import Hall
from starhall.hall.outbox import Undelivered
from tests.support.games import TOYS


@pytest.fixture(autouse=True)
def toys(monkeypatch):
    packages = {**catalog._packages(), **TOYS}
    monkeypatch.setattr(catalog, "_packages", lambda: packages)


@pytest.fixture(autouse=True)
def same_games(monkeypatch):
    """Hosted tables take no seed, and the tests should play the same games each time."""
    dice, bot_for = map(Dice.from_seed, count()), catalog.bot_for
    monkeypatch.setattr(Dice, "from_seed", lambda _: next(dice))
    monkeypatch.setattr(catalog, "bot_for", lambda game, name, seed=1: bot_for(game, name, seed))


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    return tmp_path / "data" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()


@pytest.fixture
def post():
    """The carrier of every notice. `post.sent` has them, and none goes while `post.down`."""

    def carry(parcel):
        if carrier.down:
            raise Undelivered("It is down.")
        carrier.sent.append(parcel)

    carrier = SimpleNamespace(sent=[], down=False, carry=carry)
    carrier.to = lambda seat: [parcel.notice.kind for parcel in carrier.sent if parcel.seat == seat]
    return carrier


@pytest.fixture
def new_hall(place, clock, post):
    """Each call starts another server's hall."""
    halls = []
    usual = {"carriers": {"email": post.carry, "webhook": post.carry}, "check_webhook": lambda url: None}

    def start(**settings):
        halls.append(Hall(place, **{"strict_bots": True, "clock": lambda: clock.now, **usual, **settings}))
        return halls[-1]

    start.halls = halls
    yield start
    for hall in halls:
        hall.close()


@pytest.fixture
def open_hall(new_hall):
    """Each call closes the hall before, as a restart would."""

    def reopen(**settings):
        if new_hall.halls:
            new_hall.halls.pop().close()
        return new_hall(**settings)

    return reopen


@pytest.fixture
def hall(open_hall):
    return open_hall()


@pytest.fixture
def wait(clock):
    def let_pass(hall, seconds):
        clock.now += seconds
        hall.settle()

    return let_pass


@pytest.fixture
def table(hall):
    """The id of a table for two people, teal and rose."""
    return hall.create("beacons", ["human", "human"]).id


@pytest.fixture
def disk(hall):
    """`disk.fail()` makes a late statement of every move's transaction fail, until `disk.mend()`."""

    class Disk:
        def fail(self, table="hearings"):
            if hall.store.database.shared:
                self._run(
                    "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''disk is full''; END'"
                )
                self._run(f"CREATE TRIGGER fail BEFORE INSERT ON {table} EXECUTE FUNCTION fail()")
            else:
                self._run(
                    f"CREATE TRIGGER fail BEFORE INSERT ON {table} BEGIN SELECT RAISE(ABORT, 'disk is full'); END"
                )

        def mend(self):
            self._run("DROP FUNCTION fail CASCADE" if hall.store.database.shared else "DROP TRIGGER fail")

        def _run(self, statement):
            with hall.store.database.writing() as db:
                db.exec_driver_sql(statement)

    return Disk()

from types import SimpleNamespace

import pytest

from starhall import catalog
from starhall.hall import Hall
from tests.support.games import TOYS


@pytest.fixture(autouse=True)
def toys(monkeypatch):
    packages = {**catalog._packages(), **TOYS}
    monkeypatch.setattr(catalog, "_packages", lambda: packages)


@pytest.fixture
def clock():
    """It stands still until a test changes `clock.now`."""
    return SimpleNamespace(now=1_800_000_000.0)


@pytest.fixture
def open_hall(tmp_path, clock):
    """Each call closes the hall before, as a restart would."""
    halls = []

    def reopen(**settings):
        if halls:
            halls.pop().close()
        halls.append(Hall(tmp_path / "data", **{"strict_bots": True, "clock": lambda: clock.now, **settings}))
        return halls[0]

    yield reopen
    for hall in halls:
        hall.close()


@pytest.fixture
def hall(open_hall):
    return open_hall()


@pytest.fixture
def table(hall):
    """The id of a table for two people, teal and rose."""
    return hall.create("beacons", ["human", "human"]).id


@pytest.fixture
def disk(hall):
    """`disk.fail()` makes a late statement of every move's transaction fail, until `disk.mend()`."""

    class Disk:
        def fail(self, table="hearings"):
            self._run(f"CREATE TRIGGER full BEFORE INSERT ON {table} BEGIN SELECT RAISE(ABORT, 'disk is full'); END")

        def mend(self):
            self._run("DROP TRIGGER full")

        def _run(self, statement):
            with hall.store.database.writing() as db:
                db.exec_driver_sql(statement)

    return Disk()

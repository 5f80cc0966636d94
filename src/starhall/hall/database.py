"""The SQLite file in a data folder: opening it, migrating it, and its transactions."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from sqlite3 import Connection as SqliteConnection
from threading import Lock

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DBAPIError

from starhall.hall.errors import StoreError

FILE_NAME = "starhall.sqlite"


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._writer = Lock()
        self.engine = create_engine(URL.create("sqlite", database=str(self.path)), hide_parameters=True)
        event.listen(self.engine, "connect", _set_up)
        event.listen(self.engine, "begin", _begin)
        with ExitStack() as opened:
            opened.callback(_take(folder).release)
            opened.callback(self.engine.dispose)
            self._migrate()
            self._opened = opened.pop_all()

    def close(self) -> None:
        with self._writer:
            self._opened.close()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            raise StoreError(f"The database cannot be read: {error.orig}.") from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, which is on disk when the block ends."""
        try:
            with self._writer, self.engine.begin() as connection:
                yield connection
        except DBAPIError as error:
            raise StoreError(f"The database cannot be written: {error.orig}. Nothing was changed.") from error

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", "starhall.hall:migrations")
        try:
            with self.engine.begin() as connection:
                if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                    raise StoreError(f"The database {self.path} is damaged. Restore it from a backup, or move it away.")
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
        except DBAPIError as error:
            raise StoreError(f"The database {self.path} cannot be opened: {error.orig}.") from error
        except CommandError as error:
            raise StoreError(f"The database {self.path} was written by a newer Starhall. Upgrade Starhall.") from error


def _take(folder: Path) -> FileLock:
    """Each server keeps tables in memory, so two may not share a folder. The lock dies with its process."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = FileLock(folder / "starhall.lock", blocking=False, thread_local=False)
        lock.acquire()
    except Timeout:
        raise StoreError(f"Another Starhall is already using the data folder {folder}.") from None
    except FileExistsError:
        raise StoreError(f"The data folder {folder} cannot be used: it is a file.") from None
    except OSError as error:
        raise StoreError(f"The data folder {folder} cannot be used: {error.strerror}.") from None
    return lock


def _set_up(connection: SqliteConnection, _record: object) -> None:
    connection.isolation_level = None  # The driver's own BEGIN would leave out reads and migrations.
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN")

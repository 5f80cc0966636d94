"""What the hall needs of a database, and the SQLite file that gives it by default."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from pathlib import Path
from sqlite3 import Connection as SqliteConnection
from threading import Lock
from typing import ClassVar, Self

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from starhall.hall.errors import StoreError

FILE_NAME = "starhall.sqlite"


class Database:
    shared: ClassVar[bool] = False  # Whether other servers may be changing the same tables.

    def __init__(self, engine: Engine, name: str) -> None:
        self.engine, self.name = engine, name
        self._opened = ExitStack()

    def close(self) -> None:
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Each statement sees all that has been committed."""
        with _failing("The database cannot be read: {}."), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, which is on disk when the block ends."""
        with (
            _failing("The database cannot be written: {}. It is safe to try again."),
            self._transaction() as connection,
        ):
            yield connection

    @contextmanager
    def frozen(self) -> Iterator[Connection]:
        """Every statement sees the same moment, while others go on writing."""
        with self.reading() as connection:
            self._freeze(connection)
            yield connection

    def claim(self, job: str) -> AbstractContextManager[bool]:
        """Whether this server has the job to itself for the block. A claim dies with its server."""
        return nullcontext(True)

    def announce(self, connection: Connection, table_id: str) -> None:
        """Tell the other servers of a change, once its transaction has committed."""

    def listen(self, changed: Callable[[str | None], None]) -> None:
        """Pass on what other servers announce, until closed. None means that some of it may have been missed."""

    def _transaction(self) -> AbstractContextManager[Connection]:
        raise NotImplementedError

    def _freeze(self, connection: Connection) -> None:
        raise NotImplementedError

    def _prepare(self, connection: Connection) -> None:
        raise NotImplementedError

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", "starhall.hall:migrations")
        with self._opened as opened:
            opened.callback(self.engine.dispose)
            try:
                with self._transaction() as connection:
                    self._prepare(connection)
                    config.attributes["connection"] = connection
                    command.upgrade(config, "head")
            except SQLAlchemyError as error:
                raise StoreError(f"The database {self.name} cannot be opened: {_cause(error)}.") from error
            except CommandError as error:
                raise StoreError(f"The database {self.name} was written by a newer Starhall. Upgrade.") from error
            self._opened = opened.pop_all()


class Sqlite(Database):
    def __init__(self, path: Path, serving: bool = False) -> None:
        """Only one at a time may be `serving` from a folder, since each keeps tables in memory."""
        url = URL.create("sqlite", database=str(path))
        super().__init__(create_engine(url, hide_parameters=True, max_overflow=-1), str(path))
        self.path, self._writer = path, Lock()
        event.listen(self.engine, "connect", _set_up)
        if serving:
            self._opened.callback(_take(path.parent).release)
        self._migrate()

    def close(self) -> None:
        with self._writer:
            super().close()

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        with self._writer, self.engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def _freeze(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    def _prepare(self, connection: Connection) -> None:
        if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise StoreError(f"The database {self.name} is damaged. Restore it from a backup, or move it away.")


def open_database(place: Path | str, serving: bool = False) -> Database:
    """A data folder, or the URL of a PostgreSQL database."""
    if isinstance(place, str):
        from starhall.hall.postgres import Postgres  # Its driver is an extra.

        return Postgres(place)
    try:
        place.mkdir(mode=0o700, parents=True, exist_ok=True)
    except FileExistsError:
        raise StoreError(f"The data folder {place} cannot be used: it is a file.") from None
    except OSError as error:
        raise StoreError(f"The data folder {place} cannot be used: {error.strerror}.") from None
    return Sqlite(place / FILE_NAME, serving)


@contextmanager
def _failing(message: str) -> Iterator[None]:
    try:
        yield
    except SQLAlchemyError as error:
        raise StoreError(message.format(_cause(error))) from error


def _cause(error: SQLAlchemyError) -> str:
    return str(error.orig if isinstance(error, DBAPIError) else error).partition("\n")[0].rstrip(".")


def _take(folder: Path) -> FileLock:
    """The lock dies with its process."""
    try:
        lock = FileLock(folder / "starhall.lock", blocking=False, thread_local=False)
        lock.acquire()
    except Timeout:
        raise StoreError(f"Another Starhall is already using the data folder {folder}.") from None
    except OSError as error:
        raise StoreError(f"The data folder {folder} cannot be used: {error.strerror}.") from None
    return lock


def _set_up(connection: SqliteConnection, _record: object) -> None:
    connection.isolation_level = None  # The driver's own BEGIN would leave out migrations.
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "trusted_schema = OFF"):
        connection.execute(f"PRAGMA {pragma}")

"""PostgreSQL, on which several servers can share the tables."""

import logging
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import blake2b
from threading import Event, Thread
from typing import Any, ClassVar

from sqlalchemy import Connection, create_engine, func, make_url, select
from sqlalchemy.exc import ArgumentError

from starhall.hall.database import Database
from starhall.hall.errors import StoreError

logger = logging.getLogger(__name__)

CHANNEL = "starhall"
# A server that has vanished is given up after about half a minute, and no request waits for ever.
CONNECTING = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 5, "tcp_user_timeout": 30_000}


class Postgres(Database):
    shared: ClassVar[bool] = True

    def __init__(self, address: str) -> None:
        try:
            url = make_url(address)
            if url.get_backend_name() not in ("postgres", "postgresql"):
                raise ValueError
        except (ArgumentError, ValueError):
            raise StoreError("A database's URL has the form postgresql://USER:PASSWORD@HOST/NAME.") from None
        try:
            engine = create_engine(
                url.set(drivername="postgresql+psycopg"),
                isolation_level="AUTOCOMMIT",
                pool_pre_ping=True,
                pool_size=10,
                pool_timeout=10,
                hide_parameters=True,
                connect_args={name: value for name, value in CONNECTING.items() if name not in url.query},
            )
        except ImportError:
            raise StoreError('PostgreSQL needs its driver. In the clone, run: pip install ".[postgres]"') from None
        super().__init__(engine, url.set(query={}).render_as_string())
        self._transactions = engine.execution_options(isolation_level="READ COMMITTED")
        self._claims: set[Connection] = set()
        self._signature = secrets.token_hex(8)  # On its announcements, which it need not hear itself.
        self._migrate()
        self._opened.callback(self._drop_claims)

    @contextmanager
    def claim(self, job: str) -> Iterator[bool]:
        with self.reading() as connection:
            connection.execution_options(isolation_level="READ COMMITTED")
            mine = bool(connection.scalar(select(func.pg_try_advisory_xact_lock(_number(job)))))
            self._claims.add(connection)
            try:
                yield mine
            finally:
                self._claims.discard(connection)

    def _drop_claims(self) -> None:
        """A bot may still be thinking, and its table should not wait for that."""
        for connection in self._claims.copy():
            connection.invalidate()

    def announce(self, connection: Connection, table_id: str) -> None:
        connection.execute(select(func.pg_notify(CHANNEL, f"{self._signature} {table_id}")))

    def listen(self, changed: Callable[[str | None], None]) -> None:
        closed = Event()
        thread = Thread(target=self._listen, args=(changed, closed), name="listener", daemon=True)
        self._opened.callback(thread.join, 10)
        self._opened.callback(closed.set)
        thread.start()

    def _listen(self, changed: Callable[[str | None], None], closed: Event) -> None:
        import psycopg

        arguments, given = self.engine.dialect.create_connect_args(self.engine.url)
        settings: dict[str, Any] = {**CONNECTING, **given}
        while not closed.is_set():
            try:
                with psycopg.connect(*arguments, **settings, autocommit=True) as connection:
                    connection.execute(f"LISTEN {CHANNEL}")
                    changed(None)
                    while not closed.is_set():
                        for notification in connection.notifies(timeout=0.1):
                            signature, _, table_id = notification.payload.partition(" ")
                            if signature != self._signature:
                                changed(table_id)
            except psycopg.Error:
                logger.info("The database does not answer, so other servers' changes are not heard.")
                closed.wait(1)

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        with self._transactions.begin() as connection:
            yield connection

    def _freeze(self, connection: Connection) -> None:
        connection.execution_options(isolation_level="REPEATABLE READ")

    def _prepare(self, connection: Connection) -> None:
        """Servers that start together migrate one at a time."""
        connection.execute(select(func.pg_advisory_xact_lock(_number("migration"))))


def _number(job: str) -> int:
    return int.from_bytes(blake2b(job.encode(), digest_size=8).digest(), signed=True)

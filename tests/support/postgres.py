"""A real PostgreSQL server of the tests' own, on a free loopback port."""

import os
import shutil
import signal
import subprocess
from itertools import count
from pathlib import Path

import psycopg

from tests.support.daemons import UNPRIVILEGED, free_port, home, is_listening
from tests.support.server import eventually


def program(name):
    installed = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = installed[-1] if installed else shutil.which(name)
    assert found, "PostgreSQL is not installed. scripts/test installs it."
    return found


class Postgres:
    def __init__(self, durable=False):
        self.folder, self.port, self._numbers = home(), free_port(), count()
        self._settings = ["-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-N", "200", *["-F"] * (not durable)]
        making = [program("initdb"), "-D", "data", "-U", "starhall", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(making, cwd=self.folder, check=True, capture_output=True, **UNPRIVILEGED)

    def start(self):
        with (self.folder / "log").open("a") as log:
            command = [program("postgres"), "-D", "data", *self._settings]
            self.process = subprocess.Popen(command, cwd=self.folder, stderr=log, **UNPRIVILEGED)
        eventually(lambda: is_listening(self.port) and self._answers())
        return self

    def _answers(self):
        try:
            return self.sql("SELECT 1")
        except psycopg.OperationalError:
            return False

    def stop(self):
        """At once, as in a crash."""
        os.kill(self.process.pid, signal.SIGQUIT)
        self.process.wait(30)

    @property
    def url(self):
        return f"postgresql://starhall@127.0.0.1:{self.port}/postgres"

    def sql(self, statement):
        with psycopg.connect(self.url, autocommit=True) as connection:
            return connection.execute(statement)

    def new_database(self):
        """A schema stands for one, since it is made many times as fast."""
        name = f"hall{next(self._numbers)}"
        self.sql(f"CREATE SCHEMA {name}")
        return f"{self.url}?options=-csearch_path%3D{name}"

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

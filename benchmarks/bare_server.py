"""The baseline of `benchmarks.load`: a route that commits one row as durably as the hall does, and does no more."""

import os
import socket
import sqlite3
import sys
from pathlib import Path
from threading import Lock

import uvicorn
from fastapi import FastAPI

COMMAND = (sys.executable, "-P", __file__)


def main() -> None:
    """It is started as `starhall serve` is, and heeds none of the arguments."""
    app, writer = FastAPI(), Lock()
    database = sqlite3.connect(Path("bare.sqlite"), isolation_level=None, check_same_thread=False)
    database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE states (state BLOB);")
    filler = os.urandom(2**22)

    @app.post("/rows/{size}")
    def commit(size: int) -> None:
        with writer:
            database.execute("INSERT INTO states VALUES (?)", [filler[:size]])

    listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    uvicorn.Server(uvicorn.Config(app, http="h11", access_log=False, log_level="error", lifespan="off")).run([listener])


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit()

"""A real `starhall serve` process, on a free loopback port."""

import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import httpx

STARHALL = (sys.executable, "-m", "starhall.cli")


def eventually(probe, timeout=60):
    """The first true value that `probe` gives."""
    deadline = time.monotonic() + timeout
    while not (value := probe()):
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.02)
    return value


class Server:
    """`url` has no final slash, and `http` is a client for it. A restart keeps the port and the data."""

    def __init__(self, folder: Path, command=STARHALL, env=None, options=(), complains=False):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.command, self.env = folder, command, env
        self.options, self.complains = options, complains
        self.data = folder / "data"
        self.port = 0

    def start(self):
        arguments = ["serve", "--no-browser", "--strict-bots", "--port", str(self.port), *self.options]
        arguments += [] if "--database" in self.options else ["--data", self.data]
        with (self.folder / "stdout").open("w") as stdout, (self.folder / "stderr").open("a") as stderr:
            self.process = subprocess.Popen(
                [*self.command, *arguments], stdout=stdout, stderr=stderr, cwd=self.folder, env=self.env
            )
        ready = eventually(self._address)
        self.url, self.port = ready[0], int(ready[1])
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        return self

    def _address(self):
        assert self.process.poll() is None, self.errors
        return re.search(r"http://127\.0\.0\.1:(\d+)(?=/)", self.output)

    @property
    def output(self):
        return (self.folder / "stdout").read_text()

    @property
    def errors(self):
        return (self.folder / "stderr").read_text()

    def stop(self, how=signal.SIGINT):
        """Returns its exit status."""
        self.process.send_signal(how)
        try:
            return self.process.wait(20)
        finally:
            self.process.kill()
            self.http.close()

    def kill(self):
        self.stop(signal.SIGKILL)

    def create(self, game, seats, **more):
        return Table(self, game, seats, **more)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        assert self.complains or not self.errors, f"The server complained:\n{self.errors}"


class Table:
    """A table made through the API. `seats` are in the order asked."""

    def __init__(self, server, game, seats, **more):
        self.server = server
        self.created = server.http.post("/api/tables", json={"game": game, "seats": seats, **more})
        self.created = self.created.raise_for_status().json()
        self.id = self.created["id"]
        self.path = f"/api/tables/{self.id}"
        self.seats = [Seat(self, **place) for place in self.created["seats"]]
        self.host = Seat(self, None, self.created["host_token"], self.created["host_url"])
        self.spectator = Seat(self, None, None, self.created["watch_url"])

    def claimed(self):
        """`seats`, once every invitation has been taken up."""
        for place, seat in enumerate(self.seats):
            if seat.url and not seat.token:
                taken = self.server.http.post(seat.url).raise_for_status().json()
                self.seats[place] = Seat(self, taken["seat"], taken["token"], taken["url"])
        return self.seats


class Seat:
    def __init__(self, table, seat, token, url):
        self.table, self.seat, self.token, self.url = table, seat, token, url
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def get(self, route):
        return self.table.server.http.get(self.table.path + route, headers=self.headers)

    def post(self, route, body):
        return self.table.server.http.post(self.table.path + route, json=body, headers=self.headers)

    def send(self, sheet):
        return self.table.server.http.post(f"{self.table.path}/sheet", content=sheet, headers=self.headers)

    def ask(self, kind, **fields):
        return self.post("/desk", {"kind": kind, **fields}).raise_for_status().json()

    def view(self):
        return self.get("/view").raise_for_status().json()

    def wait(self):
        """The view response, once this seat has a decision or the game is over."""
        return eventually(lambda: (shown := self.view()) and (shown["decision"] or shown["result"]) and shown)

    def act(self, action=None):
        """Answer the next decision, by default with its default. Returns the new view response."""
        decision = self.wait()["decision"]
        command = {"decision": decision["id"], "action": action or decision["default"]}
        return self.post("/actions", command).raise_for_status().json()

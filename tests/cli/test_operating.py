"""What an operator does, through the real commands."""

import json
import re
import signal

import pytest

from starhall.hall.database import FILE_NAME
from tests.cli.test_commands import complaint, starhall
from tests.support.server import Server

GAME, SITE = "stellar-conquest", "https://games.example.org"


def done(*arguments):
    run = starhall(*arguments)
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout


def test_a_running_game_is_backed_up_and_restored_and_moved_to_postgresql(server, postgres, tmp_path):
    table = server.create(GAME, ["human", "human"])
    table.seats[0].act()
    views, database = [seat.get("/view").content for seat in table.seats], postgres.new_database()

    assert re.fullmatch(rf"{table.id}  .*Z  running   {GAME}\n", done("tables", "--data", server.data))
    assert done("backup", tmp_path / "all", "--data", server.data).endswith(": 1.\n")
    assert "every secret" in done("export", table.id[:8], tmp_path / "one", "--data", server.data)
    assert done("restore", tmp_path / "all", "--data", tmp_path / "restored" / "data") == "Games restored: 1.\n"
    assert done("import", tmp_path / "one", "--database", database) == f"Imported {table.id}.\n"

    for elsewhere in (Server(tmp_path / "restored"), Server(tmp_path / "moved", options=["--database", database])):
        with elsewhere as table.server:
            assert [seat.get("/view").content for seat in table.seats] == views
            assert table.seats[1].act()["view"]["seat"] == "rose"
    assert "File exists" in complaint("backup", tmp_path / "all", "--data", server.data)
    assert "no such table" in complaint("export", "0" * 8, tmp_path / "two", "--data", server.data)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--url", "games.example.org"], "--url has the form"),
        (["--smtp", "smtp://127.0.0.1"], "go together"),
        (["--smtp", "http://127.0.0.1", "--mail-from", "a@b.example"], "smtps://USER"),
        (["--smtp", "smtp://127.0.0.1", "--mail-from", "Ada <a@b.example>"], "plain address"),
        (["--database", "postgresql://127.0.0.1"], "not both"),
    ],
)
def test_a_bad_setting_gets_one_line(tmp_path, arguments, cause):
    assert cause in complaint("serve", "--no-browser", "--port", 0, "--data", tmp_path, *arguments)


def test_a_database_that_refuses_is_named_without_its_password(postgres):
    line = complaint("tables", "--database", postgres.url.replace("starhall@", "nobody:sesame@"))
    assert "cannot be opened" in line
    assert "sesame" not in line


def test_behind_a_proxy_it_gives_public_links_asks_for_the_key_and_logs_no_token(tmp_path):
    options = ["--url", SITE, "--table-key", "sesame", "--log-level", "debug", "--log-format", "json"]
    with Server(tmp_path, options=options, complains=True) as server:
        server.http.headers.update({"Host": "games.example.org", "Origin": SITE})
        asked = {"game": GAME, "seats": ["human", "open"]}
        for key in ({}, {"Authorization": "Bearer barley"}):
            assert server.http.post("/api/tables", json=asked, headers=key).status_code == 401
        made = server.http.post("/api/tables", json=asked, headers={"Authorization": "Bearer sesame"}).json()
        links = [made["host_url"], made["watch_url"], *(seat["url"] for seat in made["seats"])]
        for link in links:
            assert link.startswith(f"{SITE}/")
            assert server.http.get(link.removeprefix(SITE)).is_success
            assert server.http.get(link.removeprefix(SITE) + "/beyond").status_code == 404
        for foreign in ({"Host": "elsewhere.example"}, {"Origin": SITE.replace("https", "http")}):
            assert server.http.get("/health", headers=foreign).status_code == 403

    records = [json.loads(line) for line in server.errors.splitlines()]
    assert {"table": made["id"][:8], "game": GAME, "level": "INFO"}.items() <= records[2].items()
    assert {"/play/{token}", "/host/{token}"} <= {record.get("route") for record in records}
    assert not [it for it in ("sesame", *(link.rpartition("/")[2] for link in links)) if it in server.errors]


def test_sigterm_ends_the_streams_closes_the_database_and_exits_with_0(server):
    server.create(GAME, ["normal"] * 4)
    table = server.create(GAME, ["human", "open"])
    with server.http.stream("GET", f"{table.path}/events") as stream:
        lines = stream.iter_lines()
        next(lines)
        server.process.send_signal(signal.SIGTERM)
        list(lines)  # A stream that is cut, and not ended, raises an error.

    assert server.process.wait(20) == 0
    assert [file.name for file in server.data.glob(f"{FILE_NAME}*")] == [FILE_NAME]

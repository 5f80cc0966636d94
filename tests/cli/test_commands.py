import json
import os
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from starhall import catalog, cli
from starhall.hall import Hall
from starhall.hall.database import FILE_NAME
from starhall.web import server as web_server
from tests.support.server import STARHALL, eventually


def starhall(*arguments):
    return subprocess.run([*STARHALL, *map(str, arguments)], capture_output=True, text=True, timeout=60)


def complaint(*arguments):
    done = starhall(*arguments)
    assert done.returncode > 0
    assert not done.stdout
    [line] = done.stderr.splitlines()
    return line


def complaint_about(data, port=0):
    return complaint("serve", "--no-browser", "--port", port, "--data", data)


def test_games_lists_each_game_for_people_and_for_programs():
    listed = {game["id"]: game for game in json.loads(starhall("games", "--json").stdout)}
    text = starhall("games").stdout

    assert list(listed) == catalog.game_ids()
    game = listed["stellar-conquest"]
    assert (game["name"], game["players"]) == ("Stellar Conquest", [2, 3, 4])
    assert list(game["options"]) == list(catalog.rules("stellar-conquest").options_type.__struct_fields__)
    assert all(word in text for word in ["Stellar Conquest", "2, 3, 4", "random", *game["options"]])


def test_games_imports_neither_the_server_nor_the_database():
    done = subprocess.run([sys.executable, "-X", "importtime", *STARHALL[1:], "games"], capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert imported & {"typer", "fastapi", "sqlalchemy", "uvicorn"} == {"typer"}


def test_help_names_the_commands():
    done = starhall("--help")
    assert done.returncode == 0
    assert all(name in done.stdout for name in ("serve", "games", "simulate"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["dance"], "dance"),
        (["games", "--jason"], "--jason"),
        (["games", "two\nlines"], "two"),
        (["serve", "--port"], "--port"),
        (["serve", "--port", "many"], "--port"),
        (["serve", "--port", "70000"], "65535"),
        (["serve", "--host", "é" * 70], "Cannot listen on"),
        (["serve", "--host", ""], "--host"),
        (["serve", "--data", "~nobody-of-that-name/games", "--port", "0"], "home"),
        (["simulate", "chess", "--bots", "random,random"], "no game 'chess'"),
    ],
)
def test_bad_input_gets_one_line_that_names_it(arguments, cause):
    assert cause in complaint(*arguments)


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in complaint_about(tmp_path, port)


@pytest.mark.parametrize(("data", "cause"), [("file", "it is a file"), ("file/below", "Not a directory")])
def test_an_unusable_data_folder_is_named(tmp_path, data, cause):
    (tmp_path / "file").touch()
    assert f"{tmp_path / data} cannot be used: {cause}" in complaint_about(tmp_path / data)


DAMAGE = {
    "overwritten": lambda sound: b"Not a database at all. " * 400,
    "cut short": lambda sound: sound[: len(sound) // 2],
    "holed": lambda sound: sound[:-8192] + bytes(8192),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_corrupt_database_is_named_and_left_as_it_is(tmp_path, damage):
    Hall(tmp_path).close()
    path = tmp_path / FILE_NAME
    damaged = DAMAGE[damage](path.read_bytes())
    path.write_bytes(damaged)

    assert f"The database {path}" in complaint_about(tmp_path)
    assert path.read_bytes() == damaged


def test_a_newer_database_is_refused(tmp_path):
    Hall(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "newer Starhall" in complaint_about(tmp_path)


def test_a_second_server_on_one_folder_is_refused(shared_server):
    assert f"already using the data folder {shared_server.data}" in complaint_about(shared_server.data)
    assert shared_server.http.get("/health").is_success


def test_with_no_command_it_serves_on_loopback(monkeypatch, capsys):
    def listen(host, port):
        raise web_server.CannotListen(f"Asked for {host}:{port}.")

    monkeypatch.setattr(web_server, "listen", listen)
    monkeypatch.setattr(sys, "argv", ["starhall"])
    with pytest.raises(SystemExit):
        cli.main()
    assert capsys.readouterr().err == "starhall: Asked for 127.0.0.1:8642.\n"


def test_serve_opens_the_browser_and_keeps_games_in_the_users_data_folder(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o700)
    env = os.environ | {"BROWSER": str(browser), "HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path / "share")}

    with subprocess.Popen([*STARHALL, "serve", "--port", "0"], env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = eventually(lambda: opened.exists() and opened.read_text())
        finally:
            process.send_signal(signal.SIGINT)
        assert process.stdout.readline() == f"Starhall is ready at {url}"

    assert process.returncode == 0
    assert [path.parent.name for path in tmp_path.rglob(FILE_NAME)] == ["starhall"]

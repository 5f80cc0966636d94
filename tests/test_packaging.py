"""Installed away from the checkout, with only what it declares that it needs, Starhall serves a game."""

import os
import re
import shutil
import subprocess
import sys
import zipfile

from starhall import catalog
from tests.support.clicking import Player
from tests.support.games import EXAMPLE, ROOT
from tests.support.server import Server

ENV = {name: value for name, value in os.environ.items() if name != "PYTHONPATH" and not name.startswith("GIT_")}
ENV["PIP_CONSTRAINT"] = (ROOT / "constraints.txt").as_uri()


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=ENV, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def check_that_it_serves(command, folder):
    with Server(folder, [command], ENV) as server:
        for game in catalog.game_ids():
            me = server.create(game, ["human"] + ["random"] * (min(catalog.rules(game).players) - 1)).seats[0]
            answered = me.wait()["decision"]["id"]
            me.act()
            assert me.wait()["decision"]["id"] != answered
            for url in ("/", f"/new/{game}", me.url):
                page = server.http.get(url).raise_for_status().text
                for part in re.findall(r'"(/static/[^"#]+)', page):
                    server.http.get(part).raise_for_status()


def test_it_installs_and_serves_from_a_wheel_and_from_a_git_url_and_takes_a_fifth_game(tmp_path, page):
    """One test, so that the dependencies are installed once."""
    source, installed = tmp_path / "source", tmp_path / "venv" / "bin"
    shutil.copytree(ROOT / "src", source / "src", ignore=shutil.ignore_patterns("__pycache__", "*.egg-info"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, source)
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    pip = installed / "python", "-m", "pip"

    run(*pip, "wheel", "--no-deps", source, cwd=tmp_path)
    [wheel] = tmp_path.glob("*.whl")
    files = {path.relative_to(source / "src").as_posix() for path in (source / "src").rglob("*") if path.is_file()}
    assert files <= set(zipfile.ZipFile(wheel).namelist())
    run(*pip, "install", "--no-compile", wheel, cwd=tmp_path)
    check_that_it_serves(installed / "starhall", tmp_path / "from wheel")
    simulate = installed / "starhall", "simulate", "stelcon", "--bots", "random,random", "--games", "1"
    run(*simulate, "--records", "games.jsonl", cwd=tmp_path)
    plotted = subprocess.run([*simulate, "--plot", "wins.png"], cwd=tmp_path, env=ENV, capture_output=True, text=True)
    assert plotted.stderr.startswith("starhall: A plot needs the lab extra")

    run(*pip, "uninstall", "--yes", "starhall", cwd=tmp_path)
    git = "git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"
    for step in (["init"], ["add", "."], ["commit", "-m", "Starhall"]):
        run(*git, *step, cwd=source)
    run(*pip, "install", f"git+{source.as_uri()}", cwd=tmp_path)
    check_that_it_serves(installed / "starhall", tmp_path / "from git")

    example = shutil.copytree(EXAMPLE, tmp_path / "lodestar", ignore=shutil.ignore_patterns("__pycache__"))
    run(*pip, "install", example, "pytest", cwd=tmp_path)
    shutil.rmtree(example / "starhall_lodestar")
    run(installed / "pytest", example / "tests", cwd=tmp_path)
    with Server(tmp_path / "fifth", [installed / "starhall"], ENV) as server:
        page.goto(server.url)
        page.locator("[data-quick=lodestar]").click()
        page.wait_for_url("**/play/*")
        me = Player(page).ready()
        while (control := page.locator("#after, #claim, .prompt.mine").last).get_attribute("id") != "after":
            if control.get_attribute("id") == "claim":
                me.click(control)
            elif page.locator(".prompt.mine").count() and (free := page.locator(".star:not(:has(path))")).count():
                me.click(free.first.locator("circle"))
        me.sees("The game is over.")

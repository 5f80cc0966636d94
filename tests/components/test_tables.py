"""An owner's components at a server's tables: through the API, and on the form in Chromium."""

import os
import shutil
from pathlib import Path
from zipfile import ZipFile

import msgspec
import pytest
from playwright.sync_api import expect

import starhall
from starhall import catalog
from tests.components.editing import GAMES, MARKUP, edited, files_of, in_folder
from tests.support.axe import faults_of
from tests.support.browser import DESKTOP, PHONE
from tests.support.games import with_toys
from tests.support.server import Server

EDITS = {
    "stellar-conquest": ("prices.csv", "corvette", "price"),
    "starfall": ("510_ships.csv", "military", "cost"),
    "stelcon": ("races.csv", "vanguard", "guns"),
    "quantum": ("prices.csv", "colony", "price"),
}


def edit(game, value):
    name, key, column = EDITS[game]
    return edited(game, name, key, **{column: value})


def used_at(table):
    kind = catalog.rules(table.seats[0].view()["view"]["game"]).components_type
    return msgspec.json.decode(table.spectator.get("/components").content, type=kind)


def test_stored_tables_keep_their_sets_when_a_later_starhall_has_other_defaults(tmp_path):
    package = Path(starhall.__file__).parent
    later = shutil.copytree(package, tmp_path / "later" / "starhall")
    sets = [(game, texts) for game in GAMES for texts in (None, edit(game, 11))]
    for game in GAMES:
        in_folder(later / "games" / game.replace("-", "_") / "components", edit(game, 12))
    with Server(tmp_path / "server") as server:
        tables = [server.create(game, ["human", "human"], components=texts) for game, texts in sets]
        server.stop()
        server.env = os.environ | {"PYTHONPATH": str(later.parent)}
        server.start()
        for (game, texts), table in zip(sets, tables, strict=True):
            assert used_at(table) == files_of(game).read(texts or {}).components
            assert used_at(table) != used_at(server.create(game, ["human", "human"]))
            next(seat for seat in table.seats if seat.view()["decision"]).act()


def test_the_api_refuses_faulty_files_and_a_game_that_has_none(tmp_path):
    with Server(tmp_path, env=with_toys(tmp_path)) as server:

        def refusal(game, components):
            answer = server.http.post(
                "/api/tables", json={"game": game, "seats": ["human"] * 2, "components": components}
            )
            assert answer.status_code == 400
            return answer.json()

        cause = "price must be a whole number from 1 to 5000, not 'x'."
        assert refusal("quantum", edit("quantum", "x")) == {
            "error": f"prices.csv, row 4: {cause}",
            "faults": [{"file": "prices.csv", "row": 4, "cause": cause}],
        }
        assert "no file has that name" in refusal("quantum", {"../prices.csv": ""})["error"]
        assert "at most 50 files" in refusal("quantum", dict.fromkeys(map(str, range(51)), ""))["error"]
        assert "Expected `str`" in refusal("quantum", {"prices.csv": 1})["error"]
        assert "Beacons has no component files" in refusal("beacons", {"map.csv": ""})["error"]
        assert "own-components" not in server.http.get("/new/beacons").raise_for_status().text


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_download_correct_and_play_by_keyboard(new_page, shared_server, tmp_path, size):
    page = new_page(size)
    page.goto(f"{shared_server.url}/new/stelcon")
    section, create = page.locator("#own-components"), page.get_by_role("button", name="Create table")

    def choose(texts):
        section.get_by_role("link").focus()
        page.keyboard.press("Tab")
        with page.expect_file_chooser() as chooser:
            page.keyboard.press("Space")
        chooser.value.set_files([in_folder(tmp_path, texts) / name for name in texts])

    page.on("filechooser", lambda _: None)  # From now on, so that no key press outruns the listener.
    expect(section.get_by_role("link")).to_be_hidden()
    section.locator("summary").press("Enter")
    page.keyboard.press("Tab")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert download.value.suggested_filename == "stelcon-components.zip"
    with ZipFile(download.value.path()) as archive:
        assert {name: archive.read(name).decode() for name in archive.namelist()} == files_of("stelcon").export()

    choose(edited("stelcon", "races.csv", "ze", fuel=MARKUP * 9))
    expect(section.get_by_label("Errors")).to_contain_text("races.csv, row 6: fuel must be a whole number")
    expect(section.get_by_label("Errors")).to_contain_text(MARKUP[:8])
    assert faults_of(page) == []
    section.locator("summary").press("Enter")
    create.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Your component files have errors")
    expect(section.get_by_role("status")).to_be_focused()

    section.get_by_role("button", name="Use the defaults").press("Enter")
    expect(section.get_by_role("status")).to_have_text("")
    choose(edited("stelcon", "races.csv", "ze", name=MARKUP))
    expect(section.get_by_role("status")).to_contain_text("Ready to play, with 1 change from the defaults.")
    expect(section.get_by_label("Notes")).to_contain_text("kept at the defaults: hulls.csv")
    assert faults_of(page) == []
    create.press("Enter")
    page.wait_for_url("**/play/*")
    table = page.evaluate("JSON.parse(document.body.dataset.table).id")
    assert shared_server.http.get(f"/api/tables/{table}/components").json()["races"]["ze"]["name"] == MARKUP

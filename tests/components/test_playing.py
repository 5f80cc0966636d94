"""Games with an owner's components: what changes, whose the values are said to be, and that the set is kept."""

import shutil
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

import starhall
from starhall import catalog
from starhall.engine import Game
from starhall.lab import conformance
from tests.components.editing import GAMES, MARKUP, edited, files_of, in_folder, wild_edition
from tests.support.reader import Gathering


def own(game, name, /, *key, **values):
    return files_of(game).read(edited(game, name, *key, **values)).components


def started(game, folder, name, *key, **values):
    """The same seed with the defaults, and with the edit."""
    in_folder(folder, edited(game, name, *key, **values))
    return [starhall.new_game(game, 2, 1, components=it) for it in (None, folder)]


def play_defaults(game, until):
    while not until(game):
        seat = game.waiting[0]
        game.apply(seat, game.view(seat).decision.default)
    return game


def test_stellar_conquest_sells_corvettes_at_the_edited_price(tmp_path):
    def most(game):
        decision = game.view(game.seats[0]).decision
        [colony] = starhall.to_json(decision.choices({"kind": "build"}))["domain"]["values"]
        return decision.choices({"kind": "build", "colony": colony, "item": "corvette"}).domain.high

    assert [most(it) for it in started("stellar-conquest", tmp_path, "prices.csv", "corvette", price=5)] == [3, 5]


def test_stellar_conquest_draws_the_edited_map_beside_the_default_one(tmp_path):
    games = started("stellar-conquest", tmp_path, "map.csv", "A2", star="Sol & <b>", colour="yellow")
    screen = catalog.part("stellar-conquest", "screen").SCREEN
    assert ["Sol &amp; &lt;b&gt;" in screen.board(it.view(None)) for it in (*games, games[0])] == [False, True, False]


def test_starfall_rolls_homes_on_the_edited_table(tmp_path):
    usual, game = started("starfall", tmp_path, "501_home.csv", planet="g0", life="ro")
    assert {(it.planet, it.life) for it in game.world.empires.values()} == {("G0", "Ro")}
    assert "G0" not in {it.planet for it in usual.world.empires.values()}


def test_stelcon_deals_a_card_that_was_added_in_the_files(tmp_path):
    texts = edited("stelcon", "cards.csv", starters=0) | {"modes.csv": files_of("stelcon").export()["modes.csv"]}
    texts["cards.csv"] += "Citadel,Citadel,10,10,Your turn,,Two more slots.\n"
    texts["modes.csv"] += "citadel,attach,Build it,to_sector,turn,slots=2 firepower=3\n"
    game = starhall.new_game("stelcon", 2, 1, components=str(in_folder(tmp_path, texts)))
    play_defaults(game, lambda it: all(it.world.hands.values()))
    assert {card for hand in game.world.hands.values() for card in hand} == {"citadel"}
    assert "effect" in game.components.cards["citadel"].edited


def test_quantum_pays_the_edited_income(tmp_path):
    games = started("quantum", tmp_path, "populations.csv", "homeworld", income=2345)
    usual, richer = (play_defaults(it, lambda game: game.world.year == 2).view(it.seats[0]).race for it in games)
    assert richer.reserve - usual.reserve == 345


def test_stellar_conquest_marks_edits_whatever_the_file_claims():
    prices = own("stellar-conquest", "prices.csv", "transport", price=2, provenance="rulebook").prices
    assert (prices["transport"].provenance, prices["scout"].provenance) == ("edited", "transcribed")
    assert own("stellar-conquest", "prices.csv", provenance="rulebook").prices["scout"].provenance == "transcribed"
    components = own("stellar-conquest", "counters.csv", "scout", limit=9)
    scout = components.counters["scout"]
    assert (scout.at_start_provenance, scout.limit_provenance) == ("rulebook", "edited")
    assert components.edited == ("counters.csv",)
    assert own("stellar-conquest", "map.csv", "A2", cloud=1).map[1].provenance == "edited"


def test_starfall_marks_each_edited_cell():
    assert own("starfall", "505_resources.csv", 4, white_1=1, white_6=1, src="PPPPPP").resources.src[3] == "OPPRRO"
    assert own("starfall", "501_home.csv", 2, life="AQ").home.src == ("PPPPPP", "POPPPP")
    assert own("starfall", "509_tech_defense.csv", "defense", 1, white_2=4).tech_defense.provenance(0, 1) == "edited"
    assert own("starfall", "510_ships.csv", "military", counters=9).counters.src["ships"] == "O"
    life = own("starfall", "506_life.csv", "M", 1, white_2="-").life["M"]
    assert (life.cells[0][1], life.src[0]) == ("-", "POPPPP")


def test_stelcon_withdraws_what_was_stated_of_an_edited_value():
    probe = own("stelcon", "ships.csv", "syyzlok", "probe", fuel=2, stated="fuel slots").classes["syyzlok", "probe"]
    assert (probe.stated, probe.edited) == (("firepower", "sensors"), ("fuel",))
    reworded = own("stelcon", "cards.csv", "nebula", text="Fog.").cards["nebula"]
    reworked = own("stelcon", "modes.csv", "nebula", effects="wins_ties=3").cards["nebula"]
    assert [(it.stated, it.edited[-1]) for it in (reworded, reworked)] == [(("name",), "effect")] * 2


def test_quantum_marks_each_edited_value():
    armor = own("quantum", "systems.csv", "armor", cost=90).systems["armor"]
    assert [armor.provenance(it) for it in ("cost", "armor", "title")] == ["edited", "rulebook", "reconstructed"]
    prices = own("quantum", "prices.csv", "spy", price=1).prices
    assert (prices.provenance("spy"), prices.provenance("hull")) == ("edited", "rulebook")
    assert own("quantum", "damage.csv", "ion", level_1=9).weapons["ion"].edited == ("damage",)
    assert own("quantum", "hulls.csv", "CA", long=1).hulls["CA"].edited == ("to_hit",)
    assert own("quantum", "results.csv", "planets", 9, lowest=8).tables.edited == ("planets",)


@pytest.mark.parametrize("game_id", GAMES)
def test_a_save_keeps_its_set_when_the_files_and_the_defaults_change(game_id, tmp_path, monkeypatch):
    rules, folder = catalog.rules(game_id), in_folder(tmp_path / "mine", wild_edition(game_id, 1, 10))
    games = [starhall.new_game(game_id, 2, 1, components=it) for it in (None, folder)]
    saves = [starhall.dumps(it) for it in games]
    shutil.rmtree(folder)
    later = files_of(game_id).read(wild_edition(game_id, 2, 10)).components
    monkeypatch.setitem(vars(rules), "components", later)
    assert starhall.new_game(game_id).components == later
    kept = [starhall.loads(it).components for it in saves]
    assert kept == [it.components for it in games]
    assert len(set(map(msgspec.json.encode, (*kept, later)))) == 3


@pytest.mark.parametrize("game_id", GAMES)
def test_every_bot_and_the_screen_cope_with_extreme_values_and_markup(game_id):
    rules, random = catalog.rules(game_id), Random(1)
    components = files_of(game_id).read(wild_edition(game_id, 3, 60)).components
    assert replace(components, edited=()) != rules.components
    game = Game.start(rules, 4, 1, {}, components)
    table, pages = Gathering(game), []
    bots = [catalog.bot_for(game_id, name, 1) for name in catalog.bots(game_id)]
    books = conformance.audit_of(game_id)(game)
    for step in range(250):
        if game.result:
            break
        seat = game.waiting[0]
        if step % 25 == 0:
            reader = table.readers[seat]
            drawing = reader.draw()
            pages += [drawing.chrome, *drawing.overlay.values(), reader.screen.board(reader.view)]
        table.apply(seat, bots[game.seats.index(seat) % len(bots)].choose(game.view(seat)))
    assert list(books.after(table.log).faults(game)) == []
    assert starhall.imagine(game.view(random.choice(game.seats)), 1).components == components
    assert not any(MARKUP[:8] in page for page in pages)
    assert any("&lt;x-owned" in page for page in pages) == (game_id in ("stellar-conquest", "stelcon"))


def test_new_game_refuses_a_bad_folder_with_the_causes(tmp_path):
    with pytest.raises(starhall.BadSetup, match="holds no CSV file"):
        starhall.new_game("quantum", components=tmp_path)
    with pytest.raises(starhall.BadSetup, match="No such file or directory"):
        starhall.new_game("quantum", components=tmp_path / "lost")
    with pytest.raises(starhall.BadSetup, match="the path of a folder, not as a dict"):
        starhall.new_game("quantum", components={})
    with pytest.raises(starhall.BadSetup, match=r"(?s)^map.csv, row 2: cloud must be.*And 636 more.$"):
        starhall.new_game("stellar-conquest", components=in_folder(tmp_path, edited(GAMES[0], "map.csv", cloud="x")))


@pytest.mark.parametrize("game_id", GAMES)
def test_the_tables_menu_says_when_the_components_are_the_hosts(game_id):
    def menu(components):
        reader = Gathering(Game.start(catalog.rules(game_id), 2, 1, {}, components)).readers[None]
        reader.click("Table")
        return reader.text

    components = files_of(game_id).read(wild_edition(game_id, 1, 10)).components
    assert f"The host’s own components. Values in {', '.join(components.edited)} were" in menu(components)
    assert "The standard game." in menu(None)

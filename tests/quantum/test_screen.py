"""The page, drawn and clicked without a browser."""

import re
from pathlib import Path

import msgspec
import pytest

from starhall import IllegalAction
from starhall.engine.records import kind_of
from starhall.games.quantum import orders, screen
from starhall.games.quantum.events import BattleReport, Combatant, Round
from starhall.games.quantum.galaxy import Galaxy
from starhall.games.quantum.reckoning import settings
from starhall.games.quantum.rules.master import POWERS
from starhall.games.quantum.screen import wording
from starhall.games.quantum.screen.battlefield import Tableau
from starhall.games.quantum.screen.grid import CELL, Grid
from starhall.games.quantum.sheets import spell
from tests.quantum.scenes import (
    AMBER,
    DEN,
    FAR,
    FORT,
    GUARD,
    KRELL,
    LANCER,
    ROSE,
    SCOUT,
    SOL,
    SPECTATOR,
    SURE,
    TEAL,
    Scene,
    new_game,
)
from tests.support.reader import Reader


def reading(scene, seat=TEAL):
    return Reader(scene.open().game, seat, lambda seat, action: scene.do(action, seat=seat), scene.log)


def sheet(scene, seat=TEAL):
    return [spell(line) for line in scene.game.view(seat).draft.lines]


def test_every_order_and_power_has_a_control():
    folder = Path(screen.__file__).parent
    source = "".join(file.read_text() for file in folder.rglob("*") if file.suffix in (".html", ".py"))
    typed_only = {"pregame", "unread", "abdicate"}  # A heading, a slip, and what the table's Resign button does.
    named = (order for order in orders.ORDERS if f'"{kind_of(order)}"' not in source)
    assert {kind_of(order) for order in named if f"orders.{order.__name__}" not in source} == typed_only
    assert {kind_of(power) for power in POWERS} <= wording.FORMS.keys()


def test_the_map_wraps():
    grid = Grid(Galaxy(12, 12), "7/7")

    assert (grid.at("8/7"), grid.at("7/8")) == ((CELL, 0), (0, -CELL))
    assert grid.places("1/7") == [(-6 * CELL, 0), (6 * CELL, 0)]
    assert all(grid.under(*place) == square for square in grid.galaxy.squares for place in grid.places(square))
    assert grid.under(8 * CELL, 0) is None
    assert grid.trace(["12/7", "1/7"]) == "M320 0l64 0M-448 0l64 0"


def test_a_fleet_shows_arrival_days_and_a_click_replaces_its_tasks():
    scene = Scene().chart(TEAL, FAR).fleet(TEAL, SOL, "Cook", SCOUT)
    reader = reading(scene)

    reader.do(kind="open", fleet="Cook")
    dates = re.findall(r'class="date[^"]*" x="(-?\d+)" y="(-?\d+)">([^<]+)', reader.draw().overlay["routes"])
    assert {("64", "-16", "day 90"), ("256", "-16", "day 270")} <= set(dates)
    assert "320" not in {x for x, *_ in dates}  # Out of supply.
    reader.do(kind="tap", square="9/5")
    assert "Reaches 9/5, day 270" in reader.text
    reader.click("Send to a system")
    reader.do(kind="point", x=2 * CELL, y=0)
    assert sheet(scene) == ["move Cook to 7/5"]
    reader.click("Add new tasks after these")
    reader.do(kind="tap", square=SOL)

    assert sheet(scene) == ["move Cook to 7/5", "then move Cook to 5/5", "orbit Cook"]


def test_a_task_against_the_rules_is_refused_and_changes_nothing():
    scene = Scene().system(FAR, "habitable").chart(TEAL, FAR)
    reader = reading(scene)
    reader.click("Send a colony")
    reader.do(kind="open", fleet="Colony 1")
    reader.click("Send to a system")

    with pytest.raises(IllegalAction, match="only to a surveyed system"):
        reader.do(kind="tap", square="5/7")

    assert sheet(scene) == ["colony from 5/5 to 7/5"]


def test_the_designer_shows_cost_and_legality_as_they_change():
    scene = Scene()
    reader = reading(scene)
    reader.click("Ships")
    reader.click("Cruiser")
    assert "Cost 600 Upkeep 50 Armor 19 Years 2" in reader.text

    reader.click("Destroyer")
    assert "This hull takes 1 to 3 slots" in reader.text
    with pytest.raises(IllegalAction):
        reader.click("Add to my orders")
    reader.set("Ion Beam", 1)
    assert "Cost 400 Upkeep 30 Armor 17 Years 1" in reader.text
    reader.click("Add to my orders")
    for _ in range(5):
        reader.click("Build one Cruiser")

    assert sheet(scene) == ["design Cruiser DD: 2 armor, ion", "build 5 Cruiser at 5/5"]
    assert "0 RP free" in reader.text
    reader.click("Build one Cruiser")
    assert "It costs 400 RP, and 0 are free. Rule 1.1" in reader.text
    assert sheet(scene)[-1] == "build 5 Cruiser at 5/5"


def test_a_line_that_cannot_be_paid_says_so_and_can_be_moved_up():
    scene = Scene().do(orders.DrawUp.of("Hulk", "BB", {"armor": 8}), orders.Build("Hulk", SOL, 2))
    reader = reading(scene.do(orders.Research("electronics"), orders.Research("laser")))
    reader.click("Orders")
    assert "research laser It will be skipped. It costs 100 RP, and 0 are left" in reader.text

    reader.click("Move line 4 up")

    assert "research electronics It will be skipped" in reader.text


def test_an_invasion_is_ordered_by_clicking():
    scene = Scene().war().population(ROSE, FAR).chart(TEAL, FAR).troops(TEAL, SOL, regiment=8)
    scene.fleet(TEAL, SOL, "Home", GUARD, GUARD).fleet(TEAL, FAR, "Eye", SCOUT, orbit=True).year()
    reader = reading(scene)
    reader.do(kind="tap", square=SOL)
    reader.click("Load a transport")
    reader.click("Home")
    reader.click("Add to my orders")
    reader.do(kind="open", fleet="Transport")

    reader.do(kind="tap", square=FAR)

    assert sheet(scene) == [
        "lift 2 divisions from 5/5 as Transport escort Home",
        "move Transport to 7/5",
        "land Transport",
    ]


def test_a_route_and_a_spys_target_are_chosen_on_the_map():
    scene = Scene().relate("none").chart(TEAL, FAR).fleet(TEAL, SOL, "Cook", SCOUT)
    reader = reading(scene)
    reader.do(kind="open", fleet="Cook")
    reader.click("Choose the route")
    reader.do(kind="tap", square="7/7")
    reader.click("Add from the map")
    reader.do(kind="tap", square=FAR)
    reader.click("Add to my orders")
    reader.click("Races")
    reader.click("Steal charts")
    reader.do(kind="tap", square=DEN)
    reader.click("Add to my orders")

    assert sheet(scene) == ["move Cook to 7/7 via 7/5", "spy Krell navigation 20/20"]


def test_doctrine_is_set_for_a_fleet_and_a_race_and_reset():
    scene = Scene().relate("none").fleet(TEAL, SOL, "Home", GUARD)
    reader = reading(scene)
    reader.do(kind="open", fleet="Home")
    reader.click("Its doctrine")
    reader.click(KRELL)

    for bracket in ("long", "short"):
        reader.set("Range to hold", bracket)
    assert sheet(scene) == ["set range short for Home vs Krell"]
    reader.click("Reset: Range to hold")

    assert sheet(scene) == ["unset range for Home vs Krell"]


def test_a_battle_is_shown_round_by_round_as_it_was_observed():
    scene = Scene().war().fleet(TEAL, FAR, "Home", GUARD, GUARD).fleet(ROSE, FAR, "Raid", LANCER, odds="off")
    reader = reading(scene.year(*SURE))
    assert "#mark-battle" in reader.draw().overlay["systems"]
    assert "2 against 1 · won · losses 0 to 1" in reader.text

    reader.click("Watch the battle")
    assert "Round 3 of" in reader.text  # Ion Beams do not reach at Extreme range.
    assert re.search("Your side (faster )?2 CA . hits? from 6 shots", reader.text)
    reader.click("Round 1")
    assert "Round 1 of" in reader.text
    reader.click("Next round")
    assert "Round 3 of" in reader.text
    reader.click("Last")

    assert re.search("Krell (faster )?None left · 1 destroyed", reader.text)
    assert "#DD" in reader.draw().chrome
    assert "battle" not in reading(scene, SPECTATOR).text


@pytest.mark.parametrize(("own", "enemy"), [(1, 1), (7, 8), (40, 3), (300, 120)])
@pytest.mark.parametrize("bracket", [0, 4])
def test_every_ship_has_room_on_the_battlefield(own, enemy, bracket):
    sides = (tuple(Combatant(f"{side}{n}") for n in range(count)) for side, count in (("S", own), ("E", enemy)))
    tableau = Tableau(BattleReport(FAR, *sides, None, True, (Round(1, bracket, ()),), "draw"), 0)

    units = tableau.units.values()
    assert all(15 < it.x < tableau.width - 15 and 15 < it.y < tableau.height - 15 for it in units)
    assert len({(it.x // 30, it.y // 30) for it in units}) == own + enemy


def test_an_attack_is_ordered_from_its_targets_panel():
    scene = Scene().war().population(ROSE, FAR).chart(TEAL, FAR).troops(TEAL, SOL, regiment=8)
    scene.fleet(TEAL, SOL, "Home", GUARD, GUARD).fleet(TEAL, SOL, "Keep", FORT).fleet(TEAL, SOL, "Cook", SCOUT)
    reader = reading(scene.fleet(TEAL, FAR, "Eye", SCOUT, orbit=True).year())
    reader.do(kind="tap", square=FAR)
    assert [it.label for it in reader.controls() if it.gesture["kind"] == "dispatch"] == ["Send Home here day 90"]

    for label in ("Send Home here", "Load a transport", "Add to my orders", "Land Transport here"):
        reader.click(label)

    assert reader.text.count("on its way") == 2
    assert sheet(scene) == [
        "move Home to 7/5",
        "orbit Home",
        "lift 2 divisions from 5/5 as Transport",
        "move Transport to 7/5",
        "land Transport",
    ]
    with pytest.raises(IllegalAction):
        reader.do(kind="dispatch", fleet="Nobody", to=FAR)


def test_fleets_are_listed_by_role_with_what_they_are():
    scene = Scene().fleet(TEAL, SOL, "Cook", SCOUT).fleet(TEAL, SOL, "Keep", FORT).troops(TEAL, SOL, regiment=4)
    scene.fleet(TEAL, SOL, "Picket", LANCER).fleet(TEAL, SOL, "Home", GUARD, GUARD)
    reader = reading(scene.do(orders.Lift(SOL, "Ark", 1)))

    reader.click("Fleets")

    assert re.search(
        "Warships · 2 Home 2 ships .* Picket .* Convoys · 1 Ark 1 Division .* Bases · 1 Keep .* Scouts · 1 Cook",
        reader.text,
    )


def test_the_first_years_orders_are_set_apart_from_the_purchase():
    scene = Scene(fresh=True).do(orders.Research("laser"), orders.FirstYear())
    reader = reading(scene)
    reader.click("Orders")
    assert "firstyear" not in reader.text
    reader.click("Go back to buy more")
    assert sheet(scene) == ["research laser"]

    scene.do(orders.FirstYear(), orders.Research("fusion"))

    assert "Orders 1 Before play · 1 order research laser" in reader.text
    assert "Move line 3 up" not in [control.label for control in reader.controls()]


def test_what_is_to_be_done_comes_after_grave_news_and_before_routine():
    scene = Scene().relate("none").system(FAR, "habitable").fleet(TEAL, FAR, "Cook", SCOUT, charted=False)
    scene.do(orders.Message("Terrans", "Beware"), seat=ROSE).year()

    assert re.search("Beware.* To do in year 2 .*Send a colony.* The survey of 7/5", reading(scene).text)


def test_a_free_world_warns_of_hostile_natives():
    scene = Scene().primitives(FAR, teal="war").chart(TEAL, FAR)

    assert "habitable 500 RP a year. First income in year 5 to 10. Natives: hostile" in reading(scene).text


def test_colonists_whose_site_was_taken_ask_for_new_orders():
    scene = Scene().relate("none").system(FAR, "habitable").system("5/6", "habitable").chart(TEAL, FAR, "5/6")
    reader = reading(scene.population(ROSE, FAR))
    reader.click("Send a colony to 7/5")
    reader = reading(scene.year())
    reason = scene.race().fleets["Colony 1"].waiting
    assert f"To do in year 2 Colony 1 colonists 7/5 · {reason}" in reader.text

    reader.click("Colony 1")
    reader.click("Send to a system")
    reader.do(kind="tap", square="5/6")
    reader.click("Year")

    assert "Colony 1 colonists" not in reader.text


def test_a_yard_is_chosen_from_a_list():
    scene = Scene().population(TEAL, FAR).do(orders.DrawUp.of("Probe", "FF", {"armor": 1}))
    reader = reading(scene)
    reader.click("Ships")

    reader.set("Build at", FAR)
    reader.click("Build one Probe")

    assert sheet(scene)[-1] == "build Probe at 7/5"


def test_treaties_and_standing_orders_are_put_in_words():
    reader = reading(Scene().relate("none"))
    reader.click("Doctrine")
    assert "Avoid it at odds worse than 1 to 1 1.5 to 1" in reader.text
    assert "Auto " not in reader.text
    assert all(values.keys() <= {*settings.VALUES[name]} for name, values in wording.SETTINGS.items())
    reader.click("Races")
    reader.click("Offer a treaty")

    reader.click("Trade")

    assert "250 RP a year for each of you" in reader.text


def test_an_empty_message_is_faulted_only_once_it_has_been_tried():
    reader = reading(Scene().relate("none"))
    reader.click("Races")
    reader.click("Send a message")
    assert "printable characters" not in reader.text

    reader.set("Text", "")

    assert "printable characters" in reader.text


def test_a_fast_fleet_has_dates_only_on_worlds():
    scene = Scene().tech(fusion=4).system(FAR, "habitable")
    scene.chart(TEAL, *(f"{x}/{y}" for x in range(1, 11) for y in range(1, 11))).fleet(TEAL, SOL, "Cook", SCOUT)
    reader = reading(scene)

    reader.do(kind="open", fleet="Cook")

    assert re.findall(r'class="date[^"]*" x="(-?\d+)" y="(-?\d+)"', reader.draw().overlay["routes"]) == [("128", "-16")]


def test_a_game_master_can_tell_whose_worlds_are_whose():
    game = new_game(3, game_master=True)
    overlay = Reader(game, AMBER, game.apply, []).draw().overlay

    races = {race.name for race in game.view(AMBER).world.races.values()}
    assert set(re.findall(r'class="name"[^>]*>([^<]+)', overlay["systems"])) == races
    assert re.findall(r"realm seat-(\w+)", overlay["knowledge"]) == [TEAL, ROSE]


def test_names_and_messages_stay_text():
    markup = '<img src="x">'
    scene = Scene().edit(ROSE, name=markup, description=markup).relate("trade").fleet(TEAL, SOL, markup, SCOUT)
    scene.do(orders.Message("Terrans", markup), seat=ROSE).do(orders.Name(SOL, markup + "!")).year()
    reader = reading(scene)

    for gesture in (
        *({"kind": "open", "page": page} for page in ("year", "fleets", "worlds", "races", "doctrine")),
        {"kind": "open", "fleet": markup},
        {"kind": "fill", "form": "message", "given": {"race": markup}, "offered": {"text": "</textarea>" + markup}},
        *({"kind": "show", "changes": changes} for changes in ({"dialog": "sheet"}, {"tab": "empire"}, {"tab": "log"})),
    ):
        reader.do(**gesture)
        drawing = reader.draw()
        assert markup in reader.text
        assert '<img src="x' not in "".join([drawing.chrome, *drawing.overlay.values()])


def test_the_page_is_the_same_whether_or_not_a_rival_has_sealed():
    scene = Scene(3)
    before = [reading(scene, seat).draw() for seat in (TEAL, SPECTATOR)]

    scene.do({"kind": "commit"}, seat=ROSE).do({"kind": "resign"}, seat=AMBER)

    assert [reading(scene, seat).draw() for seat in (TEAL, SPECTATOR)] == before


def test_a_game_master_edits_the_galaxy_by_forms():
    scene = Scene(3, game_master=True)
    master = reading(scene, AMBER)
    assert "Krell Rose 2,000" in master.text

    master.click("Set a population")
    master.click(KRELL)
    master.do(kind="tap", square=FAR)
    master.click("Colony")
    master.click("Make it so")
    assert "Krell: population at 7/5 set to colony" in master.text
    assert "Waiting for the game master" in reading(scene).text
    master.click("Let year 1 begin")

    assert scene.race(ROSE).populations[FAR].type == "colony"
    assert "system-7-5" not in reading(scene).draw().overlay["systems"]


@pytest.mark.parametrize(
    "values", [{"arms": 3}, {"arms": {"nothing": 2}}, {"arms": {"armor": 10**9}}, {"hull": ["CA"]}, {"axial": "x"}]
)
def test_a_tampered_form_is_still_drawn(values):
    reader = reading(Scene())

    reader.do(kind="fill", form="draw_up", given={"name": "Odd"}, offered=values)

    assert "Design a ship" in reader.text


def test_the_map_names_its_columns_and_rows_and_joins_the_squares_of_a_row():
    grid = Grid(Galaxy(12, 13), "2/12")

    assert [grid.at(f"{x}/12")[0] for x in grid.columns] == list(range(-6 * CELL, 6 * CELL, CELL))
    assert [grid.at(f"2/{y}")[1] for y in grid.rows] == list(range(-6 * CELL, 7 * CELL, CELL))
    assert grid.area(["3/12", "2/12", "5/12", "2/11"]) == "M-32 -32h128v64h-128zM160 -32h64v64h-64zM-32 32h64v64h-64z"


def test_with_the_advisor_switched_off_nothing_suggests_orders():
    reader = reading(Scene(fresh=True))
    assert "Suggest" not in reader.text
    with pytest.raises(msgspec.ValidationError):
        reader.do(kind="suggest")

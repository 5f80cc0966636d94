"""The rulebook's worked examples, in the order of supplement 6."""

import pytest

from starhall.games.stelcon import events, fuel
from starhall.games.stelcon.rules.building import BuildMod, BuildShip, BuildSquad, Combine
from starhall.games.stelcon.rules.deeds import Scuttle, Transfer
from starhall.games.stelcon.rules.hops import Fly, Hop
from starhall.games.stelcon.rules.operations import Regroup, Scout
from starhall.games.stelcon.rules.plays import Play, PlayFor, Use
from starhall.games.stelcon.rules.scouting import DiscardSector, LeaveSector
from starhall.games.stelcon.rules.star_dock import DockMove
from starhall.games.stelcon.rules.warriors_fate import Sacrifice
from tests.stelcon.scenes import AMBER, ROSE, TEAL, VIOLET, Scene

PROBE = "teal-probe"


def first_build(*cards):
    """The Syyzlök's first step 1. Kestrel has 2 guns, 2 fuel and no sensors."""
    scene = Scene()
    scene.top("sector", "kestrel", "flintgate")
    scene.hand(TEAL, *cards)
    scene.start()
    scene.do(TEAL, BuildShip("probe"), BuildMod("production", "H0"), BuildSquad("squad"), BuildSquad("squad"))
    for card in cards:
        scene.play(TEAL, card, target=PROBE)
    return scene


def first_moves(*cards):
    scene = first_build(*cards)
    rider, scout = scene.galaxy.craft
    scene.done()
    scene.hop(PROBE, "L0", riders=[rider])
    scene.fly(scout, "R0")
    scene.commit()
    return scene, rider, scout


def test_example_1_first_build():
    scene = first_build()
    assert scene.budget() == 0
    assert (scene.mods_on("H0"), scene.craft_at("H0")) == (["production"], ["squad", "squad"])
    assert scene.table.free_slots(TEAL, "H0") == 0

    scene, _, _ = first_moves()
    scene.dice(6, 1, 1)
    scene.fight("L0")
    scene.skip_to(TEAL)
    assert scene.galaxy.turn.budgets[TEAL].production == 5 + 2
    assert fuel.consumption(scene.table, TEAL) == 3


@pytest.mark.parametrize(
    ("crew", "dice", "sums"),
    [((), (1, 3), ((5, 1), (5, 0))), (("combat_crew",), (1, 4), ((6, 2), (6, 0)))],
)
def test_example_2_first_battle_won_on_the_tie(crew, dice, sums):
    scene, _, _ = first_moves(*crew)
    scene.dice(*dice)
    scene.fight("L0")
    assert scene.sums == sums
    assert scene.table.holder("L0") == TEAL


def test_example_2_first_battle_lost():
    scene, rider, _ = first_moves()
    scene.dice(1, 4)
    scene.fight("L0")
    assert scene.sums == ((5, 1), (6, 0))
    assert scene.where(PROBE) == scene.where(rider) == "H0"
    assert "L0" not in scene.galaxy.sectors
    assert scene.galaxy.discards["sector"] == ("kestrel",)


@pytest.mark.parametrize("die", range(1, 7))
@pytest.mark.parametrize(("crew", "least"), [((), 4), (("explorer_crew",), 2)])
def test_example_3_first_exploration(crew, least, die):
    scene, _, _ = first_moves(*crew)
    scene.dice(6, 1, die)
    scene.fight("L0")
    assert scene.yields("L0") == (3 if die >= least else 2)


@pytest.mark.parametrize("keep", [True, False])
def test_example_4_first_scouting(keep):
    scene, _, scout = first_moves()
    scene.dice(6, 1)
    scene.fight("L0")
    scene.do(TEAL, Scout("R0"))
    assert scene.view(TEAL).scouted == {"R0": "flintgate"}
    scene.do(TEAL, LeaveSector() if keep else DiscardSector(), Regroup(scout, "H0"))
    assert (scene.where(scout), scene.galaxy.craft[scout].moved) == ("H0", 2)
    assert scene.table.holder("R0") is None
    assert ("R0" in scene.galaxy.sectors) == keep
    assert scene.galaxy.discards["sector"] == (() if keep else ("flintgate",))


def test_example_5_base_against_total():
    scene = Scene()
    ship = scene.ship(TEAL, "dreadnaught", "H0", "gun", "gun", "combat_crew")
    scene.sector("L1", ROSE, "redvein")
    scene.attach("L1", "asteroid_field")
    scene.hand(TEAL, "solar_sails", "gravity_well_destabilizer")
    scene.start()
    scene.play(TEAL, "solar_sails", target=ship)
    assert scene.cards_on(ship) == ["combat_crew", "solar_sails"]
    assert scene.yields("L1") == 4
    scene.play(TEAL, "gravity_well_destabilizer", target="L1")
    assert scene.yields("L1") == 0
    assert "asteroid_field" in scene.cards_on("L1")


def test_example_6_squad_relay():
    scene = Scene()
    scene.sectors(TEAL, "L0", "T0", "R1", "T1", "L1", "T2")
    first = scene.ship(TEAL, "dreadnaught", "H0", "engine", "engine")
    second = scene.ship(TEAL, "flagship", "R1", "engine")
    third = scene.ship(TEAL, "probe", "L1")
    squad = scene.craft(TEAL, "H0")
    scene.start(step="movement")
    scene.hop(first, "L0", "T0", "R1", riders=[squad])
    scene.hop(second, "T1", "L1", riders=[squad])
    assert scene.refusal(TEAL, Fly(squad, "T2")) == "SI-12"
    assert scene.refusal(TEAL, Hop(third, "T2", {squad: 1})) == "SI-12"
    scene.commit()
    assert scene.where(squad) == "L1"


def test_example_7_combining():
    scene = Scene()
    scene.sector("L0", TEAL, "stronghold")
    scene.sector("R0", TEAL, "ashfall")
    ship = scene.ship(TEAL, "dreadnaught", "L0", "squad", "squad", "squad")
    scene.start()
    assert (scene.budget(), scene.table.free_slots(TEAL, "L0")) == (1, 0)
    scene.do(TEAL, Combine("L0"))
    assert (scene.budget(), scene.table.free_slots(TEAL, "L0")) == (2, 2)
    scene.do(TEAL, BuildMod("gun", ship), BuildMod("gun", ship))
    assert (scene.budget(), scene.craft_at("L0"), scene.mods_on(ship)) == (0, ["double"], ["gun", "gun"])


def test_example_8_scuttling():
    scene = Scene()
    scene.sector("L1", TEAL, "ashfall")
    scene.sector("R0", TEAL, "brindle")
    scene.ship(TEAL, "probe", "R0", "engine")
    ship = scene.ship(TEAL, "dreadnaught", "L1")
    scene.start()
    assert scene.budget() == 0
    scene.do(TEAL, Scuttle(PROBE))
    assert scene.budget() == 2
    assert scene.refusal(TEAL, DockMove("probe", "dry_dock")) == "SI-3"
    assert scene.refusal(TEAL, BuildShip("probe")) == "Building"
    scene.do(TEAL, BuildMod("gun", ship), BuildMod("gun", ship))
    scene.skip_to(ROSE)
    assert (scene.mods_on(ship), scene.docked(TEAL, "probe")) == (["gun", "gun"], "shipyard")


def test_example_9_too_late():
    scene = Scene()
    scene.sector("L1", ROSE, "kestrel")
    crew = scene.attach(scene.ship(TEAL, "probe", "L1"), "combat_crew")
    scene.hand(ROSE, "act_of_the_galaxy", "no_fate")
    scene.dice(1, 3)
    scene.start_battle("L1").pass_to("post")
    assert scene.sums == ((5, 2), (5, 0))
    assert scene.refusal(ROSE, Play("act_of_the_galaxy", "cancel")) == "3.1"
    assert scene.refusal(ROSE, Play("no_fate", "dismiss", crew)) == "3.1"


def test_example_10_unwanted_help():
    scene = Scene()
    scene.sector("L2", AMBER, "stronghold")
    scene.ship(ROSE, "probe", "L2")
    cruiser = scene.ship(ROSE, "cruiser", "L2")
    scene.hand(TEAL, "warriors_fate")
    scene.dice(1, 6, 3)
    scene.start_battle("L2").pass_to("post")
    assert scene.sums == ((8, 1), (9, 0))
    scene.play_for(TEAL, "warriors_fate", ROSE)
    assert (scene.table.holder("L2"), scene.asked, scene.game.waiting) == (ROSE, "paying", (ROSE,))
    scene.do(ROSE, Sacrifice(cruiser))
    assert scene.docked(ROSE, "cruiser") == "salvage_yard"


def test_example_11_genetic_libraries():
    scene = Scene()
    scene.sector("L1", ROSE, "kestrel")
    stored = scene.attach(scene.attach("L1", "genetic_libraries"), "explorer_crew")
    scene.attach("L1", "salvage_outpost")
    scene.ship(ROSE, "probe", "L1", "combat_crew")
    ship = scene.ship(TEAL, "flagship", "L1")
    scene.dice(3, 1, 4)
    scene.start_battle("L1")
    assert scene.discards == ["combat_crew"]
    assert scene.heard(events.Explored)[0].total == 4
    assert scene.view(TEAL).hand == ()
    scene.do(TEAL, Transfer(stored, ship))
    assert scene.cards_on(ship) == ["explorer_crew"]


@pytest.mark.parametrize(("die", "yields"), [(1, 3), (2, 3), (3, 4), (6, 4)])
def test_example_12_exploration(die, yields):
    scene = Scene()
    scene.sector("L0", TEAL)
    scene.attach("L0", "navigational_libraries")
    scene.sector("T0", None, "targets_rest")
    scene.ship(TEAL, "dreadnaught", "T0", "explorer_crew")
    scene.dice(6, 1, die)
    scene.start_battle("T0")
    assert scene.heard(events.ExplorationRolled)[0].sensors == 3
    assert scene.yields("T0") == yields


def test_example_13_navigational_libraries():
    scene = Scene()
    scene.top("sector", "kestrel", "halcyon")
    scene.ship(TEAL, "cruiser", "L0")
    scene.ship(TEAL, "corvette", "R0")
    scene.hand(TEAL, "navigational_libraries")
    scene.dice(6, 1, 4, 6, 1, 4)
    scene.start_battle("L0").pass_all()
    scene.play(TEAL, "navigational_libraries", target="L0")
    scene.fight("R0")
    assert [event.total for event in scene.heard(events.Explored)] == [5, 6]
    assert (scene.yields("L0"), scene.yields("R0")) == (2, 3)


def test_example_14_gifts():
    scene = Scene()
    scene.sectors(TEAL, "L0")
    scene.sector("L1", ROSE, explored=-1)
    library = scene.attach("L0", "navigational_libraries")
    crew = scene.attach(scene.ship(TEAL, "probe", "L0"), "explorer_crew")
    theirs, crewless = scene.ship(ROSE, "probe", "H1"), scene.ship(ROSE, "cruiser", "H1")
    scene.hand(TEAL, "combat_crew", "combat_outpost")
    scene.start()
    scene.play(TEAL, "combat_crew", target=theirs)
    scene.play(TEAL, "combat_outpost", target="L1")
    assert [card.design for card in scene.table.cards_of(ROSE)] == ["combat_crew", "combat_outpost"]
    assert scene.refusal(TEAL, Transfer(crew, crewless)) == "SI-41"
    assert scene.refusal(TEAL, PlayFor("navigational_libraries", ROSE)) == "Conquest Cards"
    assert scene.refusal(TEAL, Use(library, "restore", "L1")) == "Exploration"


def cancel_chain():
    scene = Scene()
    scene.sector("L1", ROSE, "kestrel")
    scene.ship(TEAL, "probe", "L1")
    scene.ship(TEAL, "corvette", "L1")
    scene.hand(TEAL, "warriors_fate")
    scene.hand(ROSE, "act_of_the_galaxy")
    scene.hand(AMBER, "clones")
    scene.hand(VIOLET, "act_of_the_galaxy")
    scene.dice(1, 6, 3)
    scene.start_battle("L1").pass_to("post")
    scene.declare(TEAL, "warriors_fate")
    scene.declare(ROSE, "act_of_the_galaxy")
    scene.reload()
    scene.declare(AMBER, "clones", "cancel")
    assert [played.card for played in scene.galaxy.pending] == ["warriors_fate", "act_of_the_galaxy", "clones"]
    return scene


def test_example_15_cancel_chain():
    scene = cancel_chain()
    scene.poll()
    assert scene.discards == ["act_of_the_galaxy", "clones"]
    assert (scene.window, [played.card for played in scene.galaxy.pending]) == ("reply", ["warriors_fate"])
    scene.poll()
    assert scene.sums == ((7 + 3, 2), (8, 0))


def test_example_15_with_the_clones_cancelled():
    scene = cancel_chain()
    scene.play(VIOLET, "act_of_the_galaxy")
    assert scene.discards == ["act_of_the_galaxy", "act_of_the_galaxy", "clones", "warriors_fate"]
    assert scene.sums == ((7, 1), (8, 0))
    assert not scene.heard(events.DieAdded)


@pytest.mark.parametrize("variant", [False, True])
def test_example_16_combat(variant):
    scene = Scene(victory_points=variant)
    scene.sectors(TEAL, "R0", "T0")
    scene.sector("R1", TEAL, "xetar")
    scene.sector("L1", ROSE, "xetar")
    outpost = scene.attach("L1", "trading_outpost")
    guard, rider = scene.craft(ROSE, "H1"), scene.craft(TEAL, "R0")
    scene.ship(TEAL, "probe", "R0", "solar_sails")
    scene.attach(PROBE, "plasma_boosters", "light")
    scene.hand(TEAL, "changing_fate", "hubris", "asteroid_field")
    scene.hand(ROSE, "scramble_fighters", "act_of_the_galaxy")
    scene.dice(2, 4, 6, 3, 5)
    scene.start(step="movement")
    scene.hop(PROBE, "T0", "R1", "L1", riders=[rider])
    scene.commit()

    scene.fight("L1")
    assert (scene.window, scene.sums) == ("pre", ((4, 1), (2, 0)))
    scene.play(ROSE, "scramble_fighters", target=f"{guard} L1")
    assert (scene.window, scene.sums) == ("pre", ((3, 0), (3, 1)))
    scene.poll()
    assert (scene.window, scene.sums) == ("post", ((5, 0), (7, 1)))
    scene.play(TEAL, "changing_fate")
    assert (scene.window, scene.sums) == ("post", ((7, 1), (7, 1)))
    scene.declare(TEAL, "hubris", "boost")
    scene.play(ROSE, "act_of_the_galaxy")
    assert (scene.window, scene.sums) == ("post", ((7, 1), (7, 1)))
    scene.poll()
    assert (scene.window, scene.sums) == ("post", ((13, 1), (10, 1)))

    scene.pass_all()
    assert scene.table.holder("L1") == scene.table.holder_of(outpost) == TEAL
    assert scene.where(guard) == "H1"
    assert (scene.heard(events.Explored)[0].total, scene.yields("L1")) == (6, 4)
    assert scene.discards == ["act_of_the_galaxy", "changing_fate", "hubris", "scramble_fighters"]
    assert scene.score(TEAL) == 1

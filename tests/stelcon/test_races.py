"""The six races' abilities (supplement 1.1). That the Syyzlök go first is tested with the set-up."""

import pytest

from starhall.games.stelcon import events
from starhall.games.stelcon.rules.building import BuildMod, BuildSquad
from starhall.games.stelcon.rules.hops import Hop
from starhall.games.stelcon.rules.operations import ExploreAgain
from tests.stelcon.figures import RACES
from tests.stelcon.scenes import AMBER, ROSE, TEAL, VIOLET, Scene


@pytest.mark.parametrize("race", RACES)
def test_a_homeworld_yields_and_defends_as_printed_and_only_ze_draws_six(race):
    fuel, guns, *_ = RACES[race]
    scene = Scene(races=[race])
    scene.sectors(ROSE, "L0")
    ship = scene.ship(ROSE, "probe", "L0")
    assert scene.start().budget() == fuel
    scene.skip_to(ROSE, "movement")
    assert len(scene.view(TEAL).hand) == (6 if race == "ze" else 5)
    scene.hop(ship, "H0")
    scene.commit()
    scene.fight("H0")
    assert scene.sums[1] == (guns, 0)


@pytest.mark.parametrize("doubles", [4, 5])
def test_the_syyzlok_may_field_five_double_squads(doubles):
    scene = Scene()
    for at, card in zip(
        ("L0", "R0", "T0", "T1", "T3"), ("redvein", "stronghold", "tempest", "xetar", "quagmire"), strict=True
    ):
        scene.sector(at, TEAL, card)
    scene.ship(TEAL, "dreadnaught", "H0", *["double"] * (doubles - 1))
    scene.ship(TEAL, "probe", "L0", "double")
    assert ("double" in scene.start().options(TEAL, "build_squad")) == (doubles < 5)


def test_the_vanguard_gains_a_free_mod_each_turn_for_as_many_sectors_as_it_holds():
    scene = Scene()
    scene.sectors(AMBER, "L2", "R2")
    scene.start(AMBER)
    for budget, mods in ((5, 1), (6, 2), (7, 2)):
        assert (scene.budget(AMBER), scene.mods_on("H2")) == (budget, ["production"] * mods)
        scene.skip_to(TEAL)
        scene.skip_to(AMBER)


def test_the_vanguards_free_mods_outlast_its_sectors_and_nothing_else_fits_its_homeworld():
    scene = Scene()
    for _ in range(3):
        scene.mod("H2", "production")
    assert scene.start(AMBER).budget(AMBER) == 6
    for action in (BuildMod("production", "H2"), BuildMod("gun", "H2"), BuildSquad("squad")):
        assert scene.refusal(AMBER, action) == "Building"


def brothers(*dice, card="kestrel"):
    scene = Scene(races=["brotherhood", "ze"])
    scene.sector("L1", ROSE, card)
    scene.ship(TEAL, "probe", "L1")
    scene.onlooker()
    scene.dice(*dice)
    return scene


@pytest.mark.parametrize(("die", "sums"), [(2, (4, 3)), (3, (5, 0)), (6, (5, 3))])
def test_the_brotherhood_rolls_for_wins_ties_and_four_make_1_firepower(die, sums):
    scene = brothers(1, 1, die)
    scene.start_battle("L1").pass_to("post")
    assert scene.sums == (sums, (3, 0))


def test_the_brotherhoods_die_is_recounted_never_swapped_and_not_rolled_for_warriors_fate():
    scene = brothers(1, 5, 2, 1)
    scene.hand(TEAL, "hubris", "warriors_fate")
    scene.start_battle("L1").pass_to("post")
    scene.play(TEAL, "hubris", "swap")
    assert scene.sums == ((3 + 5 + 1, 0), (3, 0))
    scene.play(TEAL, "warriors_fate")
    assert scene.sums[0] == (3 + 5 + 1 + 1, 1)


def test_the_brotherhood_adds_another_die_with_each_tie_break():
    scene = brothers(1, 3, 3, 1, 1, 5)
    scene.start_battle("L1").pass_to("post")
    assert scene.sums == ((5, 0), (5, 0))
    scene.poll()
    assert scene.sums == ((3 + 2 + 2, 1), (6, 0))


def test_the_brotherhood_rolls_nothing_under_nebula():
    scene = brothers(6)
    scene.hand(ROSE, "nebula")
    scene.start_battle("L1").play(ROSE, "nebula")
    scene.pass_all()
    assert scene.sums == ((3, 1), (2, -1))


def test_the_brotherhood_converts_wins_ties_even_without_its_die():
    scene = brothers()
    scene.attach("teal-probe", "fuzzy_dice")
    scene.attach("teal-probe", "explorer_crew")
    assert scene.start_battle("L1").sums[0] == (3 + 1, 0)


def test_odono_explores_again_once_a_turn_and_the_new_result_stands():
    scene = Scene()
    scene.sector("L3", None, "murk")
    scene.sector("R3", VIOLET, "kestrel")
    scene.sector("T3", VIOLET, "lantern")
    scene.attach("R3", "gravity_well_destabilizer")
    scene.ship(VIOLET, "flagship", "L3")
    scene.ship(VIOLET, "probe", "R3")
    scene.ship(VIOLET, "cruiser", "H3")
    scene.dice(6, 1, 6, 1, 3)
    assert scene.start_battle("L3").yields("L3") == 3
    assert scene.options(VIOLET, "explore_again") == ["L3", "R3"]
    scene.do(VIOLET, ExploreAgain("L3"), ExploreAgain("R3"))
    assert (scene.yields("L3"), scene.yields("R3")) == (1, 3)
    assert scene.refusal(VIOLET, ExploreAgain("L3")) == "Exploration"
    scene.skip_to(VIOLET)
    assert scene.refusal(VIOLET, ExploreAgain("L3")) == "turn"
    scene.skip_to(VIOLET, "operations")
    assert "L3" in scene.options(VIOLET, "explore_again")


def test_no_other_race_explores_again():
    scene = Scene()
    scene.sectors(TEAL, "L0")
    scene.ship(TEAL, "probe", "L0")
    assert scene.start(step="operations").refusal(TEAL, ExploreAgain("L0")) == "Exploration"
    assert not scene.heard(events.ExplorationRolled)


def test_the_wayfarers_ships_have_a_range_of_2():
    scene = Scene(races=["wayfarers"])
    scene.sectors(TEAL, "L0", "T0")
    ship = scene.ship(TEAL, "flagship", "H0")
    scene.start(step="movement").hop(ship, "L0", "T0")
    assert scene.refusal(TEAL, Hop(ship, "R1")) == "Movement"


def test_odono_may_explore_again_the_sector_that_replaces_one_that_it_has():
    scene = Scene(races=["odono"])
    scene.sectors(TEAL, "L0")
    scene.ship(TEAL, "probe", "L0")
    scene.hand(TEAL, "supernova")
    scene.start(step="operations").do(TEAL, ExploreAgain("L0"))
    scene.pass_all()
    scene.play(TEAL, "supernova", target="L0")
    scene.do(TEAL, {"kind": "take_printed"}, ExploreAgain("L0"))
    assert scene.refusal(TEAL, ExploreAgain("L0")) == "Exploration"

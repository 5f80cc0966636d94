"""The galaxy, race design and the pre-game purchase."""

from itertools import combinations

import pytest

from starhall import BadSetup
from starhall.games.quantum import RULES, components, events
from starhall.games.quantum.desk import galaxy_of
from starhall.games.quantum.galaxy import Galaxy
from starhall.games.quantum.orders import (
    Build,
    ChooseWeapon,
    Colonize,
    DrawUp,
    FirstYear,
    Government,
    NameRace,
    Raise,
    Research,
    Species,
)
from tests.quantum.scenes import AMBER, ROSE, SOL, TEAL, Scene, new_game

GUARD = DrawUp.of("Guard", "CA", {"armor": 2, "ion": 3})
LINE = DrawUp.of("Line", "BB", {"armor": 4, "ion": 4})


def holes(game):
    return [at for at, chart in game.world.systems.items() if chart.black_hole]


def test_the_map_wraps_and_1_1_is_bottom_left():
    galaxy = Galaxy(100, 100)
    assert (len(galaxy.squares), galaxy.read("001/001"), galaxy.read("101/1")) == (10_000, "1/1", None)
    assert (galaxy.square(1, 101), galaxy.square(101, 1)) == ("1/1", "1/1")
    assert (galaxy.heading("1/100", "1/1"), galaxy.heading("100/1", "1/1")) == ("north", "east")
    assert galaxy.distance("1/1", "100/99") == 3


@pytest.mark.parametrize("players", range(2, 9))
def test_homeworlds_are_over_ten_apart_and_clear_of_black_holes(players):
    """QT-1, QT-2."""
    game = new_game(players, seed=players)
    galaxy, homes = galaxy_of(game.options), [race.home for race in game.world.races.values()]
    assert (galaxy, len(homes), len(holes(game))) == (Galaxy(32, 32), players, 20)
    assert min(galaxy.distance(*pair) for pair in combinations(homes, 2)) > 10
    assert min(galaxy.distance(home, hole) for home in homes for hole in holes(game)) > 2


def test_a_map_that_cannot_fit_the_homeworlds_is_refused():
    """QT-1."""
    with pytest.raises(BadSetup, match="cannot fit 8 homeworlds"):
        new_game(8, galaxy=16)


@pytest.mark.parametrize(("options", "count"), [({"galaxy": 50}, 50), ({"galaxy": 100}, 100), ({"black_holes": 3}, 3)])
def test_one_system_in_fifty_is_a_black_hole(options, count):
    """QT-2."""
    assert len(holes(new_game(**options))) == count


def test_weapons_are_dealt_and_repeat_only_after_all_five():
    """QT-3."""
    races = list(new_game(8).world.races.values())
    assert {race.weapon for race in races[:5]} == {"laser", "ion", "particle", "missile", "lightgun"}
    assert len({race.weapon for race in races[5:]}) == 3
    assert races[0].tech == {"armor": 1, "fusion": 1, "electronics": 1, "gft": 1, races[0].weapon: 1}
    assert new_game(start_tech=3).view(TEAL).race.tech["fusion"] == 3


def test_a_weapon_is_chosen_only_with_the_option():
    """QT-3."""
    assert Scene(fresh=True).refused(ChooseWeapon("laser")) == "QT-3"
    scene = Scene(fresh=True, choose_weapon=True)
    assert scene.refused(ChooseWeapon("heavygun")) == "QT-3"
    tech = scene.do(ChooseWeapon("laser")).year().race().tech
    assert (tech.get("laser"), tech.get("ion")) == (1, None)


def test_six_thousand_spent_leaves_four_thousand_in_hand():
    """QT-4."""
    scene = Scene(fresh=True).do(GUARD, Build("Guard", SOL, 10)).year()
    accounts = scene.accounts()
    assert accounts.reserve + accounts.income == 4000
    assert [ship.status for ship in scene.race().ships.values()] == ["active"] * 10
    assert scene.heard(events.Accounts, ROSE)[0].lost == 6000


def test_before_play_there_are_no_large_hulls_or_colonies_and_no_troop_limit():
    """QT-4."""
    scene = Scene(fresh=True, start_rp=3000).do(LINE)
    assert scene.refused(Build("Line", SOL)) == scene.refused(Colonize("dome", SOL, "6/5")) == "QT-4"
    assert scene.do(Raise(SOL, "division", 5)).year().strength(TEAL, SOL) == 20
    assert scene.heard(events.Accounts)[0].reserve == 3000
    assert (
        Scene(fresh=True, pregame_hull="BB").do(LINE, Build("Line", SOL)).year().race().ships["S1"].status == "active"
    )


def test_the_double_fee_is_no_yearly_payment_and_takes_three_years_off():
    """QT-4, QT-23: a Democracy that rolls 8 pays for 4 years."""
    scene = Scene(fresh=True).do(Research("ion")).year(4, 4)
    assert [(it.spent, it.bills) for it in scene.heard(events.Accounts)] == [(200, {}), (0, {"research": 100})]
    assert scene.years(2).race().tech["ion"] == 1
    assert scene.year().race().tech["ion"] == 2


def test_race_design_ends_with_the_purchase():
    scene = Scene(fresh=True).do(NameRace("Humans"), Species("human"))
    assert scene.refused(Government("hive")) == "7.3"
    assert scene.refused(Government("xenophobic")) == "QT-54"
    assert scene.do(FirstYear()).refused(NameRace("Others")) == "QT-4"
    assert (scene.year().race().name, scene.race().species) == ("Humans", "human")
    assert Scene(fresh=True, xenophobes=True).do(Government("xenophobic")).year().race().government == "xenophobic"


def test_quick_start_charts_five_squares_and_primitives_roll_at_once():
    """QT-5."""
    game = new_game(8, quick_start=True)
    races = game.world.races.values()
    assert {(len(race.charts), race.reserve) for race in races} == {(61, 10_000)}
    natives = [it for race in races for it in race.natives.values()]
    assert natives
    assert all(it.rolled and it.pays == (it.stance == "alliance") for it in natives)
    assert 22 <= game.world.last_year <= 32


def test_quick_start_purchases():
    """QT-5: the colony rolls a 2 as landed in year 0, and a research roll of 6 comes to a single year."""
    scene = Scene(fresh=True, quick_start=True).system("6/5", "habitable").chart(TEAL, "6/5", "7/5").do(LINE)
    assert scene.refused(Build("Line", SOL, 3)) == scene.refused(Colonize("colony", SOL, "7/5")) == "QT-5"
    scene.do(Build("Line", SOL, 2), Colonize("colony", SOL, "6/5"), Research("ion"))
    assert [scene.refused(Research(it)) for it in ("fusion", "axial", "reflective")] == ["QT-5"] * 3
    scene.year(2, 3, 3)
    purchase = scene.heard(events.Accounts)[0]
    assert (purchase.spent, purchase.kept) == (1800 + 500 + 300, 2000)
    assert (scene.race().populations["6/5"].produces_from, scene.race().tech["ion"]) == (4, 2)


def test_campaigns_settle_who_is_human():
    """QT-6."""
    scene = Scene(3, fresh=True, campaign="I").do(Species("human")).do(Species("human"), seat=ROSE).year()
    assert sorted(scene.race(seat).species for seat in (TEAL, ROSE, AMBER)) == ["alien", "alien", "human"]
    scene = Scene(fresh=True, campaign="II")
    assert (scene.refused(Species("alien")), scene.refused(Government("hive"))) == ("QT-6", "7.3")
    scene = Scene(fresh=True).do(Species("human")).do(Species("human"), seat=ROSE).year()
    assert scene.race(TEAL).species == scene.race(ROSE).species == "human"


def test_all_planets_are_rolled_at_set_up_with_no_starfarers_near_a_homeworld():
    """QT-7, C9."""
    game = new_game(8, galaxy=100)
    galaxy, systems = galaxy_of(game.options), game.world.systems
    assert sum(chart.habitable for chart in systems.values()) == pytest.approx(10_000 / 6, rel=0.08)
    starfarers = [at for at, chart in systems.items() if chart.natives == "starfaring"]
    assert 30 < len(starfarers) < 80
    assert min(galaxy.distance(at, race.home) for at in starfarers for race in game.world.races.values()) > 5


def test_the_charts_say_which_values_are_reconstructed():
    armor, reflective = RULES.components.systems["armor"], RULES.components.systems["reflective"]
    assert (armor.provenance("armor"), reflective.provenance("armor")) == ("rulebook", "reconstructed")
    assert "not the publisher's" in components.NOTICE

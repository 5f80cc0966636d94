"""The Secrets table in twin worlds: colonies and landings."""

import pytest

from starhall.engine import Undo
from starhall.games.stellar_conquest import events
from starhall.games.stellar_conquest.rules.conquest import DestroyPopulation, Scuttle
from starhall.games.stellar_conquest.rules.control import DestroyFactories
from starhall.games.stellar_conquest.rules.posts import PlacePost
from starhall.games.stellar_conquest.rules.production import Build, Emigrate
from starhall.games.stellar_conquest.view import Examine
from tests.stellar_conquest.battles import INNER, OUTER
from tests.stellar_conquest.scenes import (
    AMBER,
    HAMAL,
    ROSE,
    SCORPII,
    SPECTATOR,
    TEAL,
    Scene,
)
from tests.stellar_conquest.secrecy import (
    alike,
    either_way,
    play_to,
    table,
    twins_of,
    visit,
    witnesses,
)

# That a colony exists: planet, owner, conqueror, shield.

COLONIES = {
    "existence": None,
    "planet": {"seat": TEAL, "planet": OUTER},
    "owner": {"seat": AMBER, "planet": INNER},
    "shield": {"seat": TEAL, "planet": INNER, "planet_shield": 1},
}


def colony_at_scorpii(colony, **options):
    scene = table(**options)
    for seat in (TEAL, AMBER):
        scene.explored(seat, SCORPII)
    if colony:
        scene.colony(population=10, **colony)
    scene.ships(ROSE, "AA18", corvette=1)
    scene.ships(ROSE, "AA20", scout=1, destination=HAMAL)
    return scene


@pytest.mark.parametrize("secret", COLONIES)
@pytest.mark.parametrize("options", [{}, {"no_command_posts": True}], ids=["posts", "no posts"])
def test_a_colony_is_hidden_from_ships_that_pass_and_shown_to_one_that_stops(secret, options):
    usual = {"seat": TEAL, "planet": INNER}
    twins = twins_of(lambda colony: colony_at_scorpii(colony, **options), usual, COLONIES[secret])
    owners = [TEAL, AMBER] if secret == "owner" else [TEAL]
    play_to(twins, ROSE, turn=9)
    twins.assert_known_to(*owners)
    visit(twins)
    twins.assert_known_to(*owners, ROSE)


def test_a_player_without_ships_does_not_betray_whether_he_has_colonies():
    """SC-50."""

    def arrange(population):
        scene = Scene(players=3, turn=7)
        scene.ships(ROSE, "A21", scout=1)
        scene.explored(TEAL, SCORPII)
        if population:
            scene.colony(TEAL, SCORPII, population)
        return scene

    twins = twins_of(arrange, 0, 1)
    play_to(twins, ROSE, turn=10)
    twins.assert_known_to(TEAL)


def test_that_a_colony_is_a_conquered_one_is_known_to_its_owner_and_conqueror():
    def arrange(people):
        scene = colony_at_scorpii({"seat": TEAL, "planet": INNER, "people": people})
        scene.ships(TEAL, SCORPII, corvette=1)
        return scene

    twins = twins_of(arrange, TEAL, AMBER)
    for scene in twins:
        scene.skip_to(ROSE)
        scene.do({"kind": "hold", "origin": "AA20", "ships": scene.pick("AA20")})
    play_to(twins, ROSE, turn=9)
    twins.assert_known_to(TEAL, AMBER)
    for scene in twins:
        scene.send("AA18", SCORPII)
        scene.end_movement()
    twins.assert_known_to(TEAL, AMBER, ROSE)


def give_away(scene, how):
    if how == "post":
        scene.do(PlacePost(SCORPII))
    elif how == "examination":
        scene.do(Examine(SCORPII, "always"))
    scene.skip_to(ROSE)
    if how == "attack":
        scene.send("AA18", SCORPII)
        scene.skip_to_planets()
        scene.attack(SCORPII)
    scene.skip_to(AMBER)


@pytest.mark.parametrize("how", ["post", "examination", "attack"])
@pytest.mark.parametrize("bases", [0, 1])
def test_all_learn_a_colonys_hex_and_owner_but_never_its_planet(how, bases):
    colonies = ({"seat": TEAL, "planet": planet, "missile_base": bases} for planet in (INNER, OUTER))
    twins = twins_of(colony_at_scorpii, *colonies)
    for scene in twins:
        give_away(scene, how)
        assert [(report.hex, report.seat) for report in scene.view(SPECTATOR).notes.colonies] == [(SCORPII, TEAL)]
    twins.assert_known_to(*([TEAL, ROSE] if how == "attack" else [TEAL]))


@either_way
def test_an_examination_is_known_to_all_unless_it_is_private(options, private):
    """SC-18 and SC-51b. The standing order itself is a secret until it fires."""
    twins = alike(lambda: colony_at_scorpii({"seat": TEAL, "planet": INNER}, **options))
    twins.scenes[1].do(Examine(SCORPII, "always"))
    play_to(twins, ROSE)
    twins.assert_known_to(TEAL)
    play_to(twins, AMBER)
    twins.assert_known_to(*witnesses(private, TEAL, ROSE))


def test_a_sighting_is_not_updated_behind_its_keepers_back():
    def arrange():
        scene = table(turn=6)
        scene.technologies(TEAL, "planet_shield")
        scene.colony(TEAL, INNER, 40)
        scene.ships(ROSE, "AA18", scout=1)
        scene.ships(ROSE, "AA20", scout=1)
        return scene

    twins = alike(arrange)
    play_to(twins, ROSE)
    visit(twins)
    play_to(twins, ROSE)
    for scene in twins:
        scene.send(SCORPII, HAMAL)
        scene.skip_to_production()
    twins.scenes[1].do(Build(INNER, "planet_shield"))
    play_to(twins, ROSE)
    twins.assert_known_to(TEAL)
    for scene in twins:
        assert scene.me(ROSE).surveys[SCORPII].visited == 6
        scene.send("AA20", SCORPII)
        scene.end_movement()
    twins.assert_known_to(TEAL, ROSE)


# Number and type of missile bases.


@either_way
@pytest.mark.parametrize("bases", [{}, {"missile_base": 3}, {"advanced_base": 1}], ids=["none", "number", "type"])
def test_bases_are_hidden_from_an_explorer_until_he_attacks_that_very_colony(options, private, bases):
    def arrange(bases):
        scene = colony_at_scorpii({"seat": TEAL, "planet": INNER, **bases}, **options)
        scene.colony(TEAL, OUTER, 5, missile_base=1)
        return scene

    twins = twins_of(arrange, {"missile_base": 1}, bases)
    play_to(twins, ROSE)
    visit(twins)
    for scene in twins:
        scene.attack(OUTER)
        scene.skip_to_planets()
    twins.assert_known_to(TEAL)
    for scene in twins:
        scene.attack(INNER)
    twins.assert_known_to(*witnesses(private, TEAL, ROSE))


# Population and factories, scuttled ones included.


def besieged_colony(figures):
    scene = table()
    scene.colony(TEAL, INNER, **{"population": 10, "factories": 5, "missile_base": 1} | figures)
    scene.ships(ROSE, "AA18", corvette=1)
    return scene


def storm(twins):
    for scene in twins:
        scene.dice(1, 6)
        scene.attack(SCORPII)


@pytest.mark.parametrize("figures", [{"population": 70}, {"factories": 0}], ids=["population", "factories"])
def test_only_a_conqueror_learns_a_colonys_size(figures):
    """A colony with no factories is still asked whether to scuttle any."""
    twins = twins_of(besieged_colony, {}, figures)
    play_to(twins, ROSE, turn=9)
    visit(twins, attack=True)
    for scene in twins:
        scene.do(Scuttle(0))
    twins.assert_known_to(TEAL)
    storm(twins)
    twins.assert_known_to(TEAL, ROSE)


@pytest.mark.parametrize(("scuttled", "known_to"), [(3, [TEAL]), (1, [TEAL, ROSE])], ids=["5 left", "7 left"])
def test_a_conqueror_learns_what_is_left_and_not_what_was_scuttled(scuttled, known_to):
    twins = twins_of(besieged_colony, {"factories": 5}, {"factories": 8})
    play_to(twins, ROSE)
    visit(twins, attack=True)
    for scene, factories in zip(twins, (0, scuttled), strict=True):
        scene.do(Scuttle(factories))
    twins.assert_known_to(TEAL)
    storm(twins)
    twins.assert_known_to(*known_to)


# Changes in a conquered colony.


def occupation():
    scene = table()
    scene.colony(TEAL, INNER, 5, people=ROSE, factories=4)
    scene.technologies(TEAL, "industrial_technology")
    scene.ships(TEAL, SCORPII, death_star=1, transport=2, people=ROSE)
    return scene


def emigrate(scene):
    scene.skip_to_production()
    scene.do(Emigrate(INNER, 2))


def build(scene):
    scene.skip_to_production()
    scene.do(Build(INNER, "factory"))


@pytest.mark.parametrize(
    "deed",
    [
        lambda scene: scene.do(DestroyPopulation(INNER, 4)),
        lambda scene: scene.do(DestroyFactories(INNER, 4)),
        lambda scene: scene.land(INNER, 1, people=ROSE),
        emigrate,
        build,
    ],
    ids=["killing", "wrecking", "landing", "emigration", "building"],
)
def test_an_owner_learns_what_became_of_his_colony_only_when_it_is_freed(deed):
    twins = alike(occupation)
    for scene in twins:
        scene.end_movement()
    deed(twins.scenes[1])
    play_to(twins, TEAL, turn=9)
    twins.assert_known_to(TEAL)
    for scene in twins:
        scene.send(SCORPII, HAMAL)
        scene.end_movement()
    twins.assert_known_to(TEAL, ROSE)


@pytest.mark.parametrize(
    "deed",
    [lambda scene: scene.do(DestroyPopulation(INNER, 5)), lambda scene: scene.land(OUTER, 1, people=ROSE)],
    ids=["emptied", "founded"],
)
def test_an_owner_is_told_at_once_when_a_colony_of_his_people_is_emptied_or_founded(deed):
    twins = alike(occupation)
    for scene in twins:
        scene.end_movement()
    deed(twins.scenes[1])
    twins.assert_known_to(TEAL, ROSE)


def test_an_owner_is_told_at_once_that_his_colony_changed_hands_even_in_a_private_battle():
    scene = Scene(players=3, private_battles=True)
    scene.colony(TEAL, INNER, 5, people=ROSE)
    scene.ships(TEAL, SCORPII, corvette=1)
    scene.ships(AMBER, SCORPII, death_star=1)
    scene.dice(1)
    scene.start(AMBER).end_movement()
    assert scene.me(ROSE).lost_colonies[INNER].conqueror == AMBER
    assert [event.conqueror for event in scene.heard(ROSE, events.ColonyHeld)] == [AMBER]
    assert not scene.heard(ROSE, events.Barrage | events.ColonyTaken)
    assert not scene.heard(SPECTATOR, events.Conquered)


# Landings.


def colonists():
    scene = table()
    scene.ships(TEAL, SCORPII, transport=5)
    scene.ships(ROSE, "AA18", scout=1)
    return scene


def test_a_landing_is_learned_only_by_exploring_later():
    twins = alike(colonists)
    for scene in twins:
        scene.end_movement()
    settler = twins.scenes[1]
    settler.land(OUTER, 1)
    settler.do(Undo())
    settler.land(INNER, 4)
    play_to(twins, TEAL)
    for scene in twins:
        scene.send(SCORPII, HAMAL)
    play_to(twins, ROSE, turn=9)
    twins.assert_known_to(TEAL)
    visit(twins)
    twins.assert_known_to(TEAL, ROSE)


def test_all_see_a_stack_vanish_but_not_where_it_landed():
    twins = alike(colonists)
    for scene, planet in zip(twins, (INNER, OUTER), strict=True):
        scene.end_movement()
        scene.land(planet)
        assert SCORPII not in scene.stacks(TEAL)
    play_to(twins, ROSE, turn=9)
    twins.assert_known_to(TEAL)

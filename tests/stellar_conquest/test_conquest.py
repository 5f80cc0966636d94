"""4.2 and 4.3: attacking and besieging colonies."""

import pytest

from starhall.games.stellar_conquest.events import AttackAnnounced, Barrage, ColonyTaken, Conquered, SiegeChanged
from starhall.games.stellar_conquest.rules.conquest import Attack, Scuttle
from starhall.games.stellar_conquest.rules.production import Build, Emigrate, Research
from tests.stellar_conquest.battles import INNER, OUTER, base_attack, shots_of
from tests.stellar_conquest.scenes import AMBER, BARNARD, HAMAL, ROSE, SCORPII, TEAL, Scene

MISSES = [6] * 40


def test_an_attack_is_voluntary():
    """4.2.1."""
    scene = base_attack({"death_star": 1}, {})
    scene.end_turn()
    assert list(scene.me(ROSE).colonies) == [INNER]


def test_an_attack_needs_a_warship_and_an_enemy_colony():
    """4.2.1."""
    scene = Scene()
    scene.colony(ROSE, INNER, 5)
    scene.explored(TEAL, SCORPII)
    scene.ships(TEAL, SCORPII, scout=1, transport=1)
    scene.ships(TEAL, BARNARD, corvette=1)
    scene.start().end_movement()
    assert scene.refused(Attack(SCORPII, {INNER: 1})) == scene.refused(Attack(BARNARD, {"CC17/3": 1})) == "4.2.1"


def test_a_colony_without_defences_falls_at_once_with_all_its_factories():
    """4.2.4, 4.4.1, and SC-29: it has no chance to scuttle."""
    scene = base_attack({"corvette": 1}, {"factories": 7})
    scene.attack(SCORPII)
    assert scene.heard(None, Barrage | Conquered) == [Conquered(SCORPII, TEAL, ROSE)]
    assert [(event.population, event.factories) for event in scene.heard(TEAL, ColonyTaken)] == [(20, 7)]
    assert (scene.asked, scene.me(ROSE).colonies) == ((TEAL, "planets"), {})


def test_a_shielded_colony_cannot_be_attacked_though_its_neighbour_can():
    """4.2.3."""
    scene = Scene()
    scene.colony(ROSE, INNER, 5, planet_shield=1)
    scene.colony(ROSE, OUTER, 5)
    scene.ships(TEAL, SCORPII, death_star=9)
    scene.start().end_movement()
    assert scene.refused(Attack(SCORPII, {INNER: 1, OUTER: 1})) == "4.2.3"
    scene.attack(OUTER)
    assert scene.refused(Attack(SCORPII, {INNER: 1})) == "4.2.3"


def test_an_announced_attack_is_one_round_and_can_then_be_called_off():
    """4.2.3, 4.2.5, and SC-28: lost bases stay lost."""
    scene = base_attack({"corvette": 1}, {"missile_base": 2, "advanced_base": 1}, dice=[1, 6, 6, 6])
    scene.attack(SCORPII)
    assert scene.heard(None, AttackAnnounced)[0].bases == {"missile_base": 2, "advanced_base": 1}
    assert scene.view(TEAL).decision.kinds == ("aim",)
    scene.aim(corvette=["rose-missile_base-2"])
    scene.do(Scuttle(0))
    assert scene.view(TEAL).decision.kinds == ("attack", "end_turn")
    scene.skip_to(TEAL, turn=9)
    assert scene.stacks(TEAL) == {SCORPII}
    assert scene.me(ROSE).colonies[INNER].bases == {"missile_base": 1, "advanced_base": 1}


@pytest.mark.parametrize(("roses_die", "conquered"), [(6, True), (1, False)])
def test_the_last_base_falls_with_its_colony_only_if_a_warship_is_left(roses_die, conquered):
    """4.2.6."""
    scene = base_attack({"corvette": 1, "scout": 1}, {"missile_base": 1}, dice=[1, roses_die])
    scene.attack(SCORPII)
    scene.aim(missile_base=["teal-corvette-1"])
    assert (INNER in scene.me(TEAL).colonies, INNER in scene.me(ROSE).colonies) == (conquered, not conquered)
    assert scene.asked == ((TEAL, "planets") if conquered else (ROSE, "scuttling"))


def test_bases_may_aim_at_any_of_the_attackers_ships():
    """SC-28."""
    scene = base_attack({"corvette": 1, "scout": 1, "transport": 1}, {"missile_base": 2}, dice=[6, 4, 4])
    scene.attack(SCORPII)
    scene.aim(corvette=["rose-missile_base-1"])
    assert scene.refused({"kind": "aim", "missile_base": {"teal-scout-1": 1}}) == "SC-21"
    scene.aim(missile_base=["teal-scout-1", "teal-transport-1"])
    assert scene.fleet(TEAL) == {"corvette": 1}


@pytest.mark.parametrize(("option", "throws"), [(False, 1), (True, 2)])
def test_improved_weaponry_works_against_bases_and_for_them_only_by_option(option, throws):
    """SC-22, and SC-51a (6.6.5)."""
    both = dict.fromkeys((TEAL, ROSE), ("improved_weaponry",))
    scene = base_attack({"corvette": 1}, {"missile_base": 1}, MISSES, both, bases_use_weaponry=option)
    scene.attack(SCORPII)
    assert [len(shot.throws) for shot in shots_of(scene)] == [2, throws]


def test_the_option_gives_nothing_to_an_owner_without_the_technology():
    """SC-51a."""
    scene = base_attack({"corvette": 1}, {"missile_base": 1}, MISSES, bases_use_weaponry=True)
    scene.attack(SCORPII)
    assert [len(shot.throws) for shot in shots_of(scene)] == [1, 1]


def two_owners():
    scene = Scene(players=3)
    scene.colony(ROSE, INNER, 5, missile_base=1, factories=3)
    scene.colony(AMBER, OUTER, 5, advanced_base=1)
    scene.colony(ROSE, BARNARD, 5)
    scene.ships(TEAL, SCORPII, death_star=1)
    scene.ships(TEAL, BARNARD, corvette=1)
    scene.dice(*MISSES)
    scene.start().end_movement()
    return scene


def test_only_the_colonies_named_show_their_bases_fire_and_can_be_hit():
    """4.2.8 and SC-27: apart, together or by turns, whoever owns them."""
    scene = two_owners()
    for planets in ([INNER], [OUTER], [INNER, OUTER], [INNER]):
        scene.attack(*planets)
        scene.skip_to_planets()
    owners = [[ROSE], [AMBER], [ROSE, AMBER], [ROSE]]
    assert [list(event.forces)[1:] for event in scene.heard(None, Barrage)] == owners
    assert [[shot.seat for shot in event.shots[1:]] for event in scene.heard(None, Barrage)] == owners
    assert [event.owner for event in scene.heard(None, AttackAnnounced)] == [ROSE, AMBER, ROSE, AMBER, ROSE]
    assert scene.refused(Attack(SCORPII, {})) == scene.refused(Attack(SCORPII, {"CC17/3": 1})) == "SC-27"


def test_an_attacker_who_turns_to_another_hex_cannot_come_back_that_turn():
    """4.2.2 and SC-27."""
    scene = two_owners()
    scene.attack(INNER)
    scene.skip_to_planets()
    scene.attack(BARNARD)
    assert scene.refused(Attack(SCORPII, {OUTER: 1})) == "SC-27"
    scene.skip_to(TEAL)
    scene.end_movement()
    assert scene.choices("attack").values == (SCORPII,)


def test_each_colony_that_fought_and_holds_out_may_scuttle_before_the_attacker_goes_on():
    """4.2.7 and SC-29. Amber is asked though she has no factory."""
    scene = two_owners()
    scene.attack(INNER, OUTER)
    scene.aim(death_star=["rose-missile_base-1"])
    assert scene.refused(Scuttle(4), ROSE) == "4.2.7"
    scene.apply(ROSE, Scuttle(2))
    assert scene.asked == (AMBER, "scuttling")
    scene.do(Scuttle(0))

    scene.dice(1)
    scene.attack(INNER)
    assert scene.asked == (TEAL, "planets")
    assert scene.me(TEAL).colonies[INNER].factories == 1


@pytest.mark.parametrize(("ship", "besieged"), [("corvette", True), ("scout", False), ("transport", False)])
def test_a_warship_besieges_a_colony_and_its_owner_is_told(ship, besieged):
    """4.3.1."""
    scene = Scene()
    scene.colony(ROSE, INNER, 5)
    scene.explored(TEAL, SCORPII)
    scene.ships(TEAL, "AA18", **{ship: 1}, destination=SCORPII)
    scene.start().skip_to(TEAL)
    assert scene.me(ROSE).besieged == (SCORPII,) * besieged
    scene.send(SCORPII, HAMAL)
    scene.end_movement()
    assert scene.heard(ROSE, SiegeChanged) == [SiegeChanged(SCORPII, True), SiegeChanged(SCORPII, False)] * besieged


def test_a_besieged_colony_builds_anything_but_ships():
    """4.3.2 and 4.3.3."""
    scene = Scene()
    scene.technologies(ROSE, "missile_base", "planet_shield", "industrial_technology")
    scene.colony(ROSE, INNER, 50)
    scene.ships(TEAL, SCORPII, corvette=1)
    scene.start_production()
    for order in (Emigrate(INNER, 1), Build(INNER, "scout"), Build(INNER, "corvette")):
        assert scene.refused(order, ROSE) == "4.3.2"
    builds = [Build(INNER, item) for item in ("missile_base", "planet_shield", "factory")]
    scene.produce(rose=[*builds, Research(INNER, "speed_3", 15)])
    colony = scene.me(ROSE).colonies[INNER]
    assert (colony.population, colony.missile_base, colony.planet_shield, colony.factories) == (60, 1, 1, 1)
    assert scene.me(ROSE).speed == 3

"""4.4: conquered colonies and their people."""

import pytest

from starhall.games.stellar_conquest.events import (
    BattleBegan,
    ColonyEmptied,
    ColonyFreed,
    ColonyHeld,
    Conquered,
    TransportsReverted,
)
from starhall.games.stellar_conquest.rules.accounts import ledger_of
from starhall.games.stellar_conquest.rules.conquest import DestroyPopulation
from starhall.games.stellar_conquest.rules.control import DestroyFactories
from starhall.games.stellar_conquest.rules.movement import Move, Send
from starhall.games.stellar_conquest.rules.production import Build, Emigrate, Research
from starhall.games.stellar_conquest.rules.withdrawal import PickHex, Stay
from tests.stellar_conquest.battles import INNER, OUTER, base_attack
from tests.stellar_conquest.scenes import AMBER, BARNARD, HAMAL, ROSE, SCORPII, TEAL, Scene


def occupied(population=20, guard=None, players=2, turn=5, **colony):
    """Teal has long held rose's colony on Scorpii's inner planet. Not yet started."""
    scene = Scene(players, turn)
    scene.colony(TEAL, INNER, population, people=ROSE, **colony)
    scene.ships(TEAL, SCORPII, **(guard or {"corvette": 1}))
    return scene


def output(scene, seat, planet=INNER):
    """In the next production, which is then passed."""
    scene.skip_to_production()
    ledger = ledger_of(scene.view(seat), planet)
    scene.produce()
    return ledger.output


def test_a_conquest_yields_nothing_to_anybody_in_its_first_production():
    """4.4.2 and SC-31. By 4.4.5 it does not grow either."""
    scene = base_attack({"corvette": 1}, {})
    scene.attack(SCORPII)
    scene.skip_to_production()
    assert scene.refused(Emigrate(INNER, 1)) == scene.refused(Research(INNER, "speed_3", 1)) == "4.4.2"
    assert scene.refused(Research(INNER, "speed_3", 1), ROSE) == "6.1.3"
    assert [output(scene, TEAL) for _ in range(3)] == [0, 20, 20]
    assert scene.me(TEAL).colonies[INNER].population == 20


def test_a_conqueror_who_takes_a_colony_again_waits_again():
    """SC-31."""
    scene = occupied()
    scene.technologies(TEAL, "unlimited_communications")
    scene.start().move(SCORPII, "AA18")
    scene.end_movement()
    scene.move("AA18", SCORPII)
    scene.end_movement()
    scene.attack(SCORPII)
    assert [output(scene, TEAL) for _ in range(2)] == [0, 20]


def test_a_conquered_colony_builds_with_the_conquerors_technology_but_no_defences():
    """4.4.4, 4.4.5 and SC-32."""
    scene = occupied(60)
    scene.technologies(TEAL, "fighter_ship", "industrial_technology", "missile_base", "planet_shield")
    scene.technologies(ROSE, "death_star")
    scene.start_production()
    assert scene.refused(Emigrate(INNER, 9, bonus=1)) == "SC-41"
    assert scene.refused(Build(INNER, "missile_base")) == scene.refused(Build(INNER, "planet_shield")) == "4.4.4"
    assert scene.refused(Build(INNER, "death_star")) == "6.5.5"
    scene.produce(teal=[Build(INNER, "fighter"), Build(INNER, "factory", 2), Research(INNER, "speed_3", 15)])
    assert scene.fleet(TEAL) == {"corvette": 1, "fighter": 1}
    assert (scene.me(TEAL).colonies[INNER].factories, scene.me(TEAL).speed) == (2, 3)


@pytest.mark.parametrize(
    ("conquerors", "owners", "working"),
    [
        ([], ["industrial_technology"], 20),
        ([], ["improved_industry"], 40),
        (["industrial_technology"], ["robotic_industry"], 50),
        (["improved_industry"], ["industrial_technology"], 40),
    ],
)
def test_factories_work_to_the_higher_of_the_two_limits(conquerors, owners, working):
    """SC-32. For building, only the conqueror's own limit counts, and he gains no technology."""
    scene = base_attack({"corvette": 1}, {"factories": 50}, technologies={TEAL: conquerors, ROSE: owners})
    scene.attack(SCORPII)
    assert [output(scene, TEAL) for _ in range(2)] == [0, 20 + working]
    scene.skip_to_production()
    assert scene.refused(Build(INNER, "factory")) == ("SC-42" if conquerors else "6.5.5")
    assert list(scene.me(TEAL).technologies) == conquerors


def test_the_owners_limit_is_the_one_that_he_had_when_the_colony_fell_whoever_holds_it():
    """SC-32: rose improves her industry afterwards, and amber takes the colony from teal."""
    scene = Scene(players=3)
    scene.technologies(ROSE, "industrial_technology")
    scene.technologies(TEAL, "robotic_industry")
    scene.colony(ROSE, INNER, 10, factories=30)
    home = scene.colony(ROSE, BARNARD, 40)
    scene.ships(TEAL, SCORPII, corvette=1)
    scene.technologies(AMBER, "unlimited_range")
    scene.ships(AMBER, "AA10", death_star=1, destination=SCORPII)
    scene.start().end_movement()
    scene.attack(SCORPII)
    scene.skip_to_production()
    scene.dice(1)
    scene.produce(rose=[Research(home, "improved_industry", 40)])
    assert [output(scene, AMBER) for _ in range(2)] == [0, 20]


def test_the_owners_limit_is_forgotten_once_the_colony_is_emptied():
    """SC-32: it does not pass to a new colony of his people, of which 1 million end up with 3 factories."""
    technologies = {TEAL: ["industrial_technology"], ROSE: ["robotic_industry"]}
    scene = base_attack({"death_star": 4, "transport": 12, "people": ROSE}, {}, technologies=technologies)
    scene.attack(SCORPII)
    scene.do(DestroyPopulation(INNER, 20))
    scene.land(INNER, people=ROSE)
    scene.skip_to_production()
    scene.produce(teal=[Build(INNER, "factory", 3)])
    scene.end_movement()
    scene.do(DestroyPopulation(INNER, 11))
    assert output(scene, TEAL) == 2


def test_an_unguarded_colony_reverts_as_movement_ends_and_produces_at_once():
    """4.4.6 and SC-30."""
    scene = occupied(guard={"corvette": 1, "scout": 1}, idle=True).start()
    scene.send(SCORPII, HAMAL, corvette=1)
    scene.do(Move(SCORPII, ("AA18",), scene.pick(SCORPII, corvette=1)))
    assert INNER in scene.me(TEAL).colonies
    scene.end_movement()
    assert [event.owner for event in scene.heard(ROSE, ColonyFreed)] == [ROSE]
    assert output(scene, ROSE) == 24


def test_one_warship_may_relieve_another():
    """SC-30."""
    scene = occupied()
    scene.ships(TEAL, "BB18", fighter=1, destination=SCORPII)
    scene.start().send(SCORPII, HAMAL)
    scene.move(SCORPII, "AA18")
    scene.end_movement()
    assert INNER in scene.me(TEAL).colonies


def test_the_player_who_beats_the_guard_takes_over_without_an_attack_and_waits():
    """4.4.7 and SC-30."""
    scene = occupied(players=3)
    scene.ships(AMBER, SCORPII, death_star=1)
    scene.dice(1)
    scene.start(AMBER).end_movement()
    assert scene.heard(None, Conquered) == [Conquered(SCORPII, AMBER, ROSE)]
    assert [output(scene, AMBER) for _ in range(2)] == [0, 20]


def test_a_defender_who_beats_the_guard_takes_over_too():
    """SC-30."""
    scene = occupied(players=3)
    scene.ships(AMBER, SCORPII, death_star=1)
    scene.dice(6)
    scene.start().end_movement()
    scene.withdraw()
    scene.do(PickHex("AA18"))
    assert list(scene.me(AMBER).colonies) == [INNER]


@pytest.mark.parametrize(("challenger", "teals_die"), [(ROSE, 6), (AMBER, 1)], ids=["the owner wins", "nobody wins"])
def test_in_every_other_case_the_colony_is_freed(challenger, teals_die):
    """SC-30."""
    scene = occupied(players=3)
    scene.ships(challenger, SCORPII, corvette=1)
    scene.dice(1, teals_die)
    scene.start(challenger).end_movement()
    assert not scene.heard(None, Conquered)
    assert output(scene, ROSE) == 24


def test_a_guard_lost_to_bases_frees_the_colony_and_the_transports_after_that_round():
    """SC-30 and SC-33: the combat step is over, so teal's scout need not fight them."""
    scene = occupied(guard={"corvette": 1, "scout": 1, "transport": 1, "people": ROSE})
    scene.colony(ROSE, OUTER, 5, missile_base=1)
    scene.dice(6, 1)
    scene.start().end_movement()
    scene.attack(OUTER)
    scene.aim(missile_base=["teal-corvette-1"])
    assert (set(scene.me(ROSE).colonies), scene.fleet(ROSE)) == ({INNER, OUTER}, {"transport": 1})
    scene.skip_to(ROSE)
    assert not scene.heard(None, BattleBegan)


def test_conquered_transports_count_against_the_conquerors_stock():
    """SC-33."""
    scene = occupied()
    scene.ships(TEAL, "FF20", transport=155)
    scene.ships(ROSE, "A1", transport=158)
    scene.start_production()
    assert scene.refused(Emigrate(INNER, 4)) == "6.4.2"
    scene.produce(teal=[Emigrate(INNER, 3)])
    assert [(group.people, group.count) for group in scene.me(TEAL).at(SCORPII)] == [(None, 1), (ROSE, 3)]


def convoy(hex=SCORPII, players=2, **others):
    scene = Scene(players)
    scene.explored(TEAL, SCORPII)
    scene.ships(TEAL, hex, corvette=1, transport=2, people=ROSE, **others)
    return scene


def test_conquered_transports_step_only_with_a_warship_at_the_conquerors_speed_and_range():
    """4.4.3 and SC-33."""
    scene = convoy(scout=1, destination=HAMAL)
    scene.technologies(TEAL, "speed_4")
    scene.technologies(ROSE, "unlimited_range")
    scene.start()
    assert scene.refused(Move(SCORPII, ("AA18",), scene.pick(SCORPII, transport=2))) == "SC-33"
    assert scene.refused(scene.moving(SCORPII, "AA18", scout=1, transport=2)) == "SC-33"
    scene.end_movement()
    assert scene.fleet(TEAL, "AA16") == {"transport": 2, "corvette": 1}


def test_conquered_transports_do_not_fly_on_without_their_guard():
    """SC-33."""
    scene = convoy().start()
    scene.send(SCORPII, HAMAL, transport=2)
    scene.end_movement()
    assert scene.stacks(TEAL) == {SCORPII}


def test_transports_left_in_deep_space_revert_and_need_a_new_destination():
    """4.4.6, SC-33 and SC-26."""
    scene = convoy("AA18", destination=HAMAL, last_star=SCORPII).start()
    scene.move("AA18", "AA17", corvette=1)
    scene.end_movement()
    assert scene.heard(ROSE, TransportsReverted) == [TransportsReverted("AA18", ROSE, TEAL, 2)]
    assert scene.refused(scene.moving("AA18", "AA17")) == "3.7.1"
    assert scene.refused(Send("AA18", scene.pick("AA18"), SCORPII)) == "3.7.4"
    scene.send("AA18", "D4")
    scene.end_movement()
    assert "AA18" not in scene.stacks(ROSE)


def test_the_active_player_must_fight_transports_that_revert_beside_him():
    """SC-33."""
    scene = convoy(scout=1).start()
    scene.send(SCORPII, HAMAL, corvette=1)
    scene.end_movement()
    assert scene.heard(None, BattleBegan)[0].forces == {TEAL: {"scout": 1}, ROSE: {"transport": 2}}


def test_conquered_transports_stay_on_the_conquerors_side_until_the_battle_ends():
    """SC-33, and 4.4.7: the victor cannot take them over."""
    scene = convoy(players=3)
    scene.ships(AMBER, SCORPII, death_star=1)
    scene.dice(1)
    scene.start(AMBER).end_movement()
    scene.aim(death_star=["teal-corvette-1"])
    scene.do(Stay())
    assert (scene.asked, scene.fleet(TEAL)) == ((TEAL, "stay_or_withdraw"), {"transport": 2})
    scene.withdraw()
    scene.do(PickHex("AA18"))
    assert (scene.fleet(TEAL), scene.fleet(ROSE, "AA18")) == ({}, {"transport": 2})
    assert scene.fleet(AMBER) == {"death_star": 1}


def test_conquered_migrants_found_a_conquered_colony_that_is_not_idle_and_its_owner_is_told():
    """SC-34."""
    scene = convoy()
    scene.start().end_movement()
    scene.land(OUTER, people=ROSE)
    assert [(event.planet.id, event.conqueror) for event in scene.heard(ROSE, ColonyHeld)] == [(OUTER, TEAL)]
    assert (list(scene.me(ROSE).lost_colonies), scene.me(ROSE).colonies) == ([OUTER], {})
    assert output(scene, TEAL, OUTER) == 2


@pytest.mark.parametrize(("idle", "points"), [(True, 0), (False, 22)])
def test_conquered_migrants_may_join_their_own_people_and_change_nothing_else(idle, points):
    """SC-34."""
    scene = occupied(guard={"corvette": 1, "transport": 2, "people": ROSE}, idle=idle)
    scene.start().end_movement()
    scene.land(INNER, people=ROSE)
    assert scene.me(TEAL).colonies[INNER].population == 22
    assert output(scene, TEAL) == points


def test_peoples_never_mix():
    """4.4.3."""
    scene = occupied(players=3)
    scene.colony(TEAL, OUTER, 5)
    for people in (TEAL, ROSE, AMBER):
        scene.ships(TEAL, SCORPII, transport=1, people=people)
    scene.start().end_movement()
    for planet, people in ((INNER, TEAL), (INNER, AMBER), (OUTER, ROSE)):
        assert scene.refused(scene.landing(planet, people=people)) == "4.4.3"
    assert (
        scene.refused({"kind": "land", "planet": INNER, "people": ROSE, "transports": scene.pick(SCORPII, transport=3)})
        == "4.4.3"
    )


def test_a_conqueror_may_destroy_factories_at_any_time_in_his_turn_but_not_his_own():
    """4.4.9."""
    scene = occupied(factories=5)
    scene.colony(TEAL, OUTER, 5, factories=5)
    scene.start().do(DestroyFactories(INNER, 1))
    scene.end_movement()
    assert scene.refused(DestroyFactories(OUTER, 1)) == scene.refused(DestroyFactories(INNER, 5)) == "4.4.9"
    scene.do(DestroyFactories(INNER, 4))
    assert scene.me(TEAL).colonies[INNER].factories == 0


@pytest.mark.parametrize(("ship", "rate"), [("corvette", 1), ("fighter", 3), ("death_star", 5)])
def test_each_warship_destroys_so_many_millions_a_turn(ship, rate):
    """4.4.10. SC-35: having fired does not lower the rate. SC-22: Improved Ship Weaponry does not raise it."""
    scene = base_attack({ship: 1}, {"missile_base": 1}, [1, 6], {TEAL: ["improved_weaponry"]})
    scene.attack(SCORPII)
    for _ in range(2):
        assert scene.refused(DestroyPopulation(INNER, rate + 1)) == "4.4.10"
        scene.do(DestroyPopulation(INNER, rate))
        assert scene.refused(DestroyPopulation(INNER, 1)) == "SC-35"
        scene.end_turn()
        scene.end_movement()
    assert scene.me(TEAL).colonies[INNER].population == 20 - 2 * rate


def test_the_warships_in_a_hex_share_one_allowance_among_its_conquered_colonies():
    """SC-35: it does not reach transports, other hexes or the player's own people, and is not saved up."""
    scene = occupied(guard={"corvette": 1, "fighter": 1, "transport": 2, "people": ROSE})
    scene.colony(TEAL, OUTER, 10, people=ROSE)
    elsewhere, own = scene.colony(TEAL, BARNARD, 10, people=ROSE), scene.colony(TEAL, HAMAL, 10)
    scene.ships(TEAL, BARNARD, corvette=1)
    scene.ships(TEAL, HAMAL, corvette=1)
    scene.start().skip_to(TEAL)
    scene.end_movement()
    assert scene.choices("destroy_population").values == (INNER, OUTER, elsewhere)
    assert scene.refused(DestroyPopulation(own, 1)) == scene.refused(DestroyPopulation(elsewhere, 2)) == "4.4.10"
    scene.do(DestroyPopulation(INNER, 2), DestroyPopulation(OUTER, 2))
    assert scene.choices("destroy_population").values == (elsewhere,)
    assert scene.fleet(TEAL)["transport"] == 2


def test_an_emptied_colony_loses_its_factories_and_its_planet_is_open_to_anyone():
    """4.4.8 and 5.1.6."""
    scene = occupied(3, guard={"fighter": 1, "transport": 1}, factories=3)
    scene.start().end_movement()
    scene.do(DestroyPopulation(INNER, 3))
    assert (len(scene.heard(ROSE, ColonyEmptied)), scene.me(ROSE).lost_colonies) == (1, {})
    scene.land(INNER)
    colony = scene.me(TEAL).colonies[INNER]
    assert (colony.people, colony.population, colony.factories) == (TEAL, 1, 0)

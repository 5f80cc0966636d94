"""Imagined rivals are plausible, and a footing changes only when a player would want to think again."""

from statistics import mean

import pytest

import starhall
from starhall.engine import Commit
from starhall.games.stellar_conquest.rules.movement import Movement
from starhall.games.stellar_conquest.rules.production import Build, Emigrate
from starhall.games.stellar_conquest.state import WARSHIPS, tally
from tests.stellar_conquest.battles import INNER, base_attack, battle
from tests.stellar_conquest.scenes import BARNARD, CANIS, HAMAL, INDI, ROSE, SCORPII, TEAL, Scene
from tests.stellar_conquest.secrecy import MISSES, table
from tests.support.imagined import changed, checked, disguised, many, play, rehearsed

BATTLE = "your ships or bases have been in a battle"
COLONY = "a colony of yours has changed hands"
NEAR = "a rival has come near your ships or colonies"


def test_twin_worlds_give_the_same_game():
    def arrange(population, ships, card):
        scene = table()
        scene.card(HAMAL, card)
        scene.colony(TEAL, HAMAL, population)
        scene.ships(TEAL, HAMAL, **ships)
        return scene.start().game

    components = Scene().game.components
    deck = components.decks[components.board.stars[HAMAL].colour]
    cards = [card for card in deck if components.planet_lines[card]]
    one, other = arrange(3, {"scout": 1}, cards[-1]), arrange(9, {"death_star": 2}, cards[-2])
    assert disguised(one, ROSE) == disguised(other, ROSE)
    assert disguised(one, TEAL) != disguised(other, TEAL)


def test_a_rivals_empire_is_about_as_large_as_a_real_one():
    def sizes(world):
        rivals = [empire for seat, empire in world.empires.items() if seat != TEAL]
        return (
            sum(colony.population for it in rivals for colony in it.colonies.values()),
            sum(len(it.colonies) for it in rivals),
            sum(game.components.research[name].price for it in rivals for name in it.technologies),
            sum(game.components.prices[group.type].price * group.count for it in rivals for group in it.groups),
        )

    game, bot = starhall.new_game("stellar-conquest", 3, seed=2), starhall.bot("normal", 1)
    for turn in (10, 22):
        while game.world.turn < turn:
            play(game, bot, most=1)
        guesses = zip(*map(sizes, many(game.view(TEAL), 10)), strict=True)
        for true, guessed in zip(sizes(game.world), guesses, strict=True):
            assert true / 2 < mean(guessed) < true * 2


def test_before_play_a_rival_has_the_starting_fleet_and_once_committed_has_spent_his_bonus():
    scene = Scene.opening()
    scene.apply(ROSE, Commit())
    game = checked(scene.view(TEAL), 1)
    assert tally(game.world.empires[ROSE].groups) == {"scout": 4, "transport": 35, "corvette": 4}
    assert game.view(ROSE).sheet.ledgers[0].unspent < 8


def test_a_post_stands_on_a_colony_and_a_flight_shows_the_speed():
    scene = Scene(turn=9)
    scene.colony(TEAL, SCORPII, 5)
    scene.posts(TEAL, SCORPII)
    scene.technologies(TEAL, "speed_3", "speed_5")
    scene.ships(TEAL, "FF20", scout=1, destination=CANIS)
    scene.ships(ROSE, INDI, scout=1)
    scene.start().end_movement()
    assert len(scene.view().footprints[TEAL].paths[0]) == 6
    worlds = many(scene.view(ROSE))
    assert all(SCORPII in it.empires[TEAL].home_stars and it.empires[TEAL].speed >= 5 for it in worlds)
    assert len({world.cards[SCORPII] for world in worlds}) > 3


def test_ships_in_battle_or_just_seen_are_as_seen_with_the_technology_to_build_them():
    scene = battle({"scout": 1}, {"death_star": 2, "scout": 3}, dice=MISSES)
    for _ in range(2):
        for world in many(scene.view(TEAL), 5):
            assert tally(world.empires[ROSE].at(SCORPII)) == {"scout": 3, "death_star": 2}
            assert "death_star" in world.empires[ROSE].technologies
        scene.play_until(lambda: scene.view().battle is None)


def test_bases_that_have_been_attacked_are_as_they_were_left():
    scene = base_attack({"corvette": 1}, {"advanced_base": 3}, dice=MISSES)
    scene.attack(SCORPII)
    scene.skip_to_planets()
    for seat in (TEAL, None):
        for world in many(scene.view(seat), 5):
            assert {"advanced_base": 3} in [colony.bases for colony in world.empires[ROSE].colonies.values()]


@pytest.mark.parametrize("ship", ["scout", "corvette"])
def test_a_stack_over_a_colony_is_armed_only_if_it_besieges_it(ship):
    scene = Scene(turn=21)
    scene.colony(ROSE, INNER, 5)
    scene.ships(TEAL, SCORPII, **{ship: 1})
    assert {it.empires[TEAL].armed_at(SCORPII) for it in many(scene.start().view(ROSE))} == {ship in WARSHIPS}


def facing(turn=7):
    """Teal has ended his turn, with a colony at Scorpii and a corvette at Barnard. Rose is to move."""
    scene = Scene(turn=turn)
    scene.colony(TEAL, INNER, 30)
    scene.explored(TEAL, BARNARD)
    scene.ships(TEAL, BARNARD, corvette=1)
    scene.technologies(ROSE, "unlimited_range", "unlimited_communications")
    scene.ships(ROSE, "AA17", corvette=1)
    scene.ships(ROSE, INDI, corvette=1, destination=CANIS)
    scene.dice(*MISSES)
    return scene.start(ROSE)


def test_imagined_rivals_stay_where_they_are_until_my_next_turn():
    scene = facing(turn=8)
    view = scene.view(TEAL)
    for seed in range(10):
        later = rehearsed(view, seed, lambda view: isinstance(view.question, Movement)).view(TEAL)
        assert (later.turn, later.footprints[ROSE].stacks) == (9, view.footprints[ROSE].stacks)
        assert changed(view.footing, later) == set()


def test_growth_building_and_distant_moves_leave_the_footing_alone():
    scene = facing(turn=8)
    before, me = scene.view(TEAL).footing, scene.me(TEAL)
    scene.watchers.append(lambda game: reasons.update(changed(before, game.view(TEAL))))
    reasons = set()
    scene.skip_to_production()
    scene.produce(teal=[Emigrate(INNER, 3), Build(INNER, "corvette", 2)])
    assert (scene.asked, reasons) == ((TEAL, "movement"), set())
    assert scene.me(TEAL).colonies != me.colonies
    assert scene.fleet(TEAL) == {"transport": 3, "corvette": 3}
    assert INDI not in scene.stacks(ROSE)


@pytest.mark.parametrize(
    ("path", "attack", "reasons"),
    [
        (("AA16",), False, set()),
        (("AA18",), False, {NEAR}),
        (("BB17", BARNARD), False, {NEAR, BATTLE}),
        (("AA18", SCORPII), True, {NEAR, COLONY}),
    ],
)
def test_an_approach_a_battle_and_a_conquest_change_it(path, attack, reasons):
    scene = facing()
    before = scene.view(TEAL).footing
    scene.move("AA17", *path)
    if attack:
        scene.skip_to_planets()
        scene.attack(SCORPII)
    scene.play_until(lambda: scene.view().turn == 8)
    assert changed(before, scene.view(TEAL)) == reasons


def test_an_attack_that_the_bases_beat_off_changes_it():
    scene = base_attack({"corvette": 1}, {"missile_base": 1}, dice=MISSES)
    before = scene.view(ROSE).footing
    scene.attack(SCORPII)
    assert changed(before, scene.view(ROSE)) == {BATTLE}
    assert scene.view(None).footing == {}

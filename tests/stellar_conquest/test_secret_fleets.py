"""The Secrets table in twin worlds: the map, the dice, ships, exploration and battles."""

import pytest

import starhall
from starhall.engine import Commit
from starhall.games.stellar_conquest import events
from starhall.games.stellar_conquest.rules.posts import PlacePost
from starhall.games.stellar_conquest.rules.production import Build
from starhall.games.stellar_conquest.rules.withdrawal import PickHex, Stay
from starhall.games.stellar_conquest.view import Examine
from tests.stellar_conquest.battles import INNER, OUTER
from tests.stellar_conquest.scenes import (
    AMBER,
    BARNARD,
    DUBHE,
    HAMAL,
    ROSE,
    SCORPII,
    SPECTATOR,
    TEAL,
)
from tests.stellar_conquest.secrecy import (
    MISSES,
    alike,
    either_way,
    play_to,
    table,
    twins_of,
    witnesses,
)

# Map, tables, deck lists, turn, seats, options, command posts.


def test_a_spectator_sees_the_components_the_turn_the_seats_the_options_and_the_posts():
    scene = table(private_battles=True)
    scene.colony(TEAL, SCORPII, 5)
    scene.start().do(PlacePost(SCORPII))
    view = scene.view(SPECTATOR)
    shown = starhall.to_json(view)
    assert (shown["turn"], shown["seats"], shown["options"]["private_battles"]) == (7, [TEAL, ROSE, AMBER], True)
    assert shown["footprints"][TEAL]["posts"] == [SCORPII]
    assert view.components == scene.view(TEAL).components
    assert (len(view.board.stars), len(view.components.decks["red"]), len(view.components.research)) == (54, 22, 18)


# Order of the decks, future dice.


def test_nobody_knows_the_order_of_the_decks_and_the_undrawn_cards_come_out_after_the_game():
    def arrange(seed):
        scene = table(turn=43, seed=seed)
        scene.ships(TEAL, "CC20", corvette=1, destination=BARNARD)
        return scene

    twins = twins_of(arrange, 1, 3)
    twins.assert_known_to()
    for scene in twins:
        scene.skip_to_planets()
    twins.assert_known_to(TEAL)
    for scene in twins:
        scene.finish()
        records = scene.view(SPECTATOR).records
        assert sorted([*records.undrawn, *records.cards.values()]) == list(range(1, 79))
    twins.assert_known_to_all()


def test_nobody_knows_a_die_before_it_is_thrown():
    def arrange(face):
        scene = table()
        scene.ships(TEAL, SCORPII, corvette=1)
        scene.ships(ROSE, SCORPII, scout=2)
        scene.dice(face)
        return scene

    twins = twins_of(arrange, 5, 6)
    for scene in twins:
        scene.end_movement()
    twins.assert_known_to()
    for scene in twins:
        scene.aim(corvette=["rose-scout-1"])
    twins.assert_known_to_all()


# Which hexes hold each player's ships, and the paths that they take.


@either_way
def test_a_spectator_sees_stacks_and_their_paths_as_they_move(options, private):
    scene = table(**options)
    scene.ships(TEAL, SCORPII, corvette=1, destination=HAMAL)
    scene.start().move(SCORPII, "AA18", "AA17")
    footprint = scene.view(SPECTATOR).footprints[TEAL]
    assert (footprint.stacks, footprint.paths) == (("AA17", "FF20"), ((SCORPII, "AA18", "AA17"),))
    assert [event.path for event in scene.heard(SPECTATOR, events.Moved)] == [(SCORPII, "AA18", "AA17")]


def test_a_new_stack_shows_only_when_production_ends():
    def arrange():
        scene = table(turn=8)
        scene.colony(TEAL, INNER, 10)
        return scene

    twins = alike(arrange)
    for scene, orders in zip(twins, ([], [Build(INNER, "scout")]), strict=True):
        scene.skip_to_production()
        scene.do(*orders, Commit())
        scene.apply(ROSE, Commit())
    twins.assert_known_to(TEAL)
    for scene in twins:
        scene.produce()
    twins.assert_known_to_all()


# Types and numbers in a stack; task force labels.

either_stack = pytest.mark.parametrize(
    "stacks",
    [({"corvette": 1}, {"corvette": 5}), ({"corvette": 2}, {"transport": 9, "scout": 1, "death_star": 1})],
    ids=["numbers", "types"],
)


@pytest.mark.parametrize(
    "stacks",
    [({"scout": 1}, {"scout": 7}), ({"scout": 2}, {"transport": 30, "death_star": 2})],
    ids=["numbers", "types"],
)
def test_a_stack_stays_face_down_as_it_flies_explores_and_waits(stacks):
    """It shares open space with rose, explores two stars, and waits over planets that it may be unable to use."""

    def arrange(ships):
        scene = table(turn=6)
        scene.ships(TEAL, "AA16", **ships, destination=SCORPII)
        scene.ships(ROSE, "AA18", corvette=1)
        scene.ships(AMBER, DUBHE, scout=1)
        return scene

    twins = twins_of(arrange, *stacks)
    play_to(twins, TEAL, turn=8)
    for scene in twins:
        scene.send(SCORPII, BARNARD)
    play_to(twins, ROSE, turn=10)
    twins.assert_known_to(TEAL)


def test_how_a_stack_is_divided_does_not_show_in_the_order_of_its_moves():
    def arrange(order):
        scene = table()
        for hex, ship in order:
            scene.ships(TEAL, hex, **{ship: 1}, destination=SCORPII)
        return scene

    twins = twins_of(arrange, [("AA16", "scout"), ("CC20", "corvette")], [("CC20", "scout"), ("AA16", "corvette")] * 2)
    play_to(twins, AMBER)
    twins.assert_known_to(TEAL)


@either_way
@either_stack
def test_a_stack_is_shown_to_whoever_explores_its_hex_and_to_all_in_battle(options, private, stacks):
    def arrange(ships):
        scene = table(**options)
        scene.ships(TEAL, SCORPII, **ships)
        scene.ships(ROSE, "AA18", corvette=1)
        return scene

    twins = twins_of(arrange, *stacks)
    play_to(twins, ROSE)
    twins.assert_known_to(TEAL)
    for scene in twins:
        scene.send("AA18", SCORPII)
        scene.end_movement()
        assert scene.heard(ROSE, events.ShipsSighted)
    twins.assert_known_to(*witnesses(private, TEAL, ROSE))


@either_stack
@pytest.mark.parametrize("when", ["always", "never"])
def test_a_stack_is_shown_to_a_colony_that_examines_it_and_to_nobody_else(stacks, when):
    def arrange(ships):
        scene = table()
        scene.ships(TEAL, "AA20", **ships, destination=HAMAL)
        scene.colony(ROSE, SCORPII, 5)
        return scene

    twins = twins_of(arrange, *stacks)
    for scene in twins:
        scene.apply(ROSE, Examine(SCORPII, when))
        scene.end_movement()
    twins.assert_known_to(*([TEAL, ROSE] if when == "always" else [TEAL]))


@either_way
@either_stack
def test_a_stack_is_shown_in_a_round_against_bases_but_not_by_a_siege_or_a_bloodless_conquest(options, private, stacks):
    def arrange(ships):
        scene = table(**options)
        scene.ships(TEAL, SCORPII, **ships)
        scene.colony(ROSE, INNER, 5)
        scene.colony(ROSE, OUTER, 5, missile_base=1)
        return scene

    twins = twins_of(arrange, *stacks)
    for scene in twins:
        scene.end_movement()
        scene.attack(INNER)
    twins.assert_known_to(TEAL)
    for scene in twins:
        scene.attack(OUTER)
    twins.assert_known_to(*witnesses(private, TEAL, ROSE))


def test_a_siege_tells_the_owner_only_that_a_warship_is_there():
    def arrange(ships):
        scene = table()
        scene.ships(TEAL, "AA18", **ships, destination=SCORPII)
        scene.colony(ROSE, INNER, 5)
        return scene

    twins = twins_of(arrange, {"scout": 1}, {"corvette": 1})
    play_to(twins, AMBER)
    twins.assert_known_to(TEAL, ROSE)
    twins = twins_of(arrange, {"death_star": 3, "transport": 1}, {"corvette": 1})
    play_to(twins, AMBER)
    twins.assert_known_to(TEAL)


# The same row's labels. Destinations, last star departed, a transport's origin and its Controlled Environment.


@pytest.mark.parametrize(
    "secret",
    [{"task_force": "Alpha"}, {"destination": "AA9"}, {"last_star": BARNARD}, {"origin": "CC17/3"}, {"cet": True}],
    ids=lambda secret: next(iter(secret)),
)
def test_what_is_written_on_a_ship_survives_examination_and_battle_and_comes_out_after_the_game(secret):
    def arrange(fields):
        scene = table(turn=44)
        scene.ships(TEAL, SCORPII, transport=2, held=True, **fields)
        scene.ships(TEAL, "AA20", transport=2, **{"destination": HAMAL} | fields)
        scene.ships(TEAL, "AA20", transport=1, corvette=1, destination=HAMAL)
        scene.colony(AMBER, SCORPII, 5)
        scene.posts(AMBER, SCORPII)
        scene.ships(ROSE, "AA18", corvette=1)
        return scene

    twins = twins_of(arrange, {}, secret)
    for scene in twins:
        scene.move("AA20", SCORPII)
        scene.skip_to(ROSE)
        scene.send("AA18", SCORPII)
        scene.skip_to_question(ROSE, "stay_or_withdraw")
        scene.withdraw()
        scene.skip_to(AMBER)
        assert scene.heard(SPECTATOR, events.Examined)
        assert scene.heard(SPECTATOR, events.Barrage)
    twins.assert_known_to(TEAL)
    for scene in twins:
        scene.finish()
    twins.assert_known_to_all()


# That a player has explored a star; ships lost to exploration risk.


@either_way
def test_all_hear_of_an_exploration_and_of_its_losses_unless_those_are_private(options, private):
    """SC-51b."""

    def arrange(dice):
        scene = table(**options)
        scene.ships(TEAL, SCORPII, scout=1, transport=3)
        scene.dice(*dice)
        return scene

    twins = twins_of(arrange, (2, 3, 4, 5), (1, 6, 1, 1))
    play_to(twins, AMBER)
    twins.assert_known_to(*witnesses(private, TEAL))
    unlucky = twins.scenes[1]
    losses = [events.LostExploring(TEAL, SCORPII, {"scout": 1, "transport": 2})]
    assert unlucky.heard(SPECTATOR, events.LostExploring) == ([] if private else losses)
    assert unlucky.heard(SPECTATOR, events.Explored) == [events.Explored(TEAL, SCORPII)]
    assert unlucky.view(SPECTATOR).footprints[TEAL].explored == (SCORPII,)


# A star's card and planets.


@pytest.mark.parametrize("card", [26, 35], ids=["another orbit", "barren"])
def test_a_stars_card_is_learned_only_by_exploring_it(card):
    """Rose fights there in teal's turn, and learns nothing until her own movement ends there."""

    def arrange(card):
        scene = table()
        scene.card(SCORPII, card)
        scene.ships(TEAL, SCORPII, corvette=1, transport=1)
        scene.ships(ROSE, SCORPII, corvette=1)
        return scene

    twins = twins_of(arrange, 24, card)
    for scene in twins:
        scene.skip_to_question(ROSE, "stay_or_withdraw")
        scene.withdraw()
        scene.do(PickHex("AA20"))
        scene.skip_to(TEAL)
        scene.send(SCORPII, BARNARD)
        scene.skip_to(ROSE)
        scene.send("AA20", HAMAL)
        scene.move("AA20", SCORPII)
    twins.assert_known_to(TEAL)
    for scene in twins:
        scene.end_movement()
    twins.assert_known_to(TEAL, ROSE)


# Battle targets, dice, losses, withdrawals; conquests.


def skirmish(dice=MISSES, **options):
    scene = table(**options)
    scene.ships(TEAL, SCORPII, corvette=2, scout=1)
    scene.ships(ROSE, SCORPII, scout=1, corvette=2)
    scene.colony(ROSE, INNER, 5)
    scene.dice(*dice)
    return scene


def test_a_spectator_follows_a_battle_and_a_conquest_as_they_happen():
    scene = skirmish(dice=[1, 4, 6, 5]).start()
    scene.end_movement()
    scene.aim(corvette=["rose-corvette-1", "rose-corvette-2"])
    watched = scene.view(SPECTATOR)
    assert (watched.waiting, watched.battle.aims[TEAL]) == (
        (ROSE,),
        {"corvette": {"rose-corvette-1": 1, "rose-corvette-2": 1}},
    )
    scene.aim(corvette=["teal-corvette-1", "teal-corvette-1"])
    (barrage,) = scene.heard(SPECTATOR, events.Barrage)
    assert [shot.throws for shot in barrage.shots] == [((1,),), ((4,),), ((6,),), ((5,),)]
    assert barrage.losses == {TEAL: {}, ROSE: {"corvette": 1}}

    scene.do(Stay())
    scene.withdraw()
    scene.skip_to_planets()
    scene.attack(SCORPII)
    assert [event.ships for event in scene.heard(SPECTATOR, events.Withdrew)] == [{"scout": 1, "corvette": 1}]
    assert scene.heard(SPECTATOR, events.Conquered) == [events.Conquered(SCORPII, TEAL, ROSE)]


@either_way
@pytest.mark.parametrize("secret", ["targets", "dice", "losses", "rounds", "withdrawal", "conquest"])
def test_a_private_battle_shows_bystanders_only_where_the_stacks_end_up(options, private, secret):
    """SC-51b: not even who is being waited for."""
    twins = alike(lambda: skirmish(**options))
    for scene, differs in zip(twins, (None, secret), strict=True):
        scene.dice({"dice": 5, "losses": 1}.get(differs, 6), *MISSES)
        scene.end_movement()
        scene.aim(corvette=["rose-corvette-1", "rose-scout-1" if differs == "targets" else "rose-corvette-2"])
        scene.aim(corvette=["teal-corvette-1", "teal-corvette-2"])
        if differs == "rounds":
            scene.do(Stay(), Stay())
            scene.skip_to_question(TEAL, "stay_or_withdraw")
        scene.withdraw(**{"scout" if differs == "withdrawal" else "corvette": 1})
        scene.skip_to_question(ROSE, "stay_or_withdraw")
        scene.withdraw()
        scene.skip_to_planets()
        if differs == "conquest":
            scene.attack(SCORPII)
        scene.skip_to(AMBER)
    twins.assert_known_to(*witnesses(private, TEAL, ROSE))

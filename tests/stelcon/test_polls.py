"""Windows, polls, priority and who is asked (supplement 3.1 to 3.3)."""

import pytest

from starhall.engine import AnsweredFor, Terms
from starhall.games.stelcon import events
from starhall.games.stelcon.rules.aftermath import LoseShip
from starhall.games.stelcon.rules.plays import Play, PlayFor, Use
from starhall.games.stelcon.rules.polls import Pass
from starhall.games.stelcon.rules.rests import Rest
from starhall.games.stelcon.rules.standing import AskLevel, Priority
from tests.stelcon.scenes import AMBER, LIME, ROSE, TEAL, VIOLET, Scene

ALL = (TEAL, ROSE, AMBER, VIOLET)
SCRAMBLE = Play("scramble_fighters", "scramble")


def table(holder=AMBER, card="asteroid_field", **options):
    """Teal's Flagship is in L2, and will win there. Everyone holds a card."""
    scene = Scene(**options)
    scene.sector("L2", holder, "kestrel")
    scene.ship(TEAL, "flagship", "L2")
    for seat in ALL:
        scene.hand(seat, card)
    scene.dice(6, 1, 3, 6, 1, 3)
    return scene


def polls(scene):
    """Each poll's window and seats, until something else is asked."""
    met = []
    while scene.window:
        met.append((scene.window, scene.game.waiting))
        scene.poll()
    return met


def first_player(scene):
    return scene.heard(events.CardPlayed)[0].played.player


def test_at_the_live_pace_everyone_is_asked_in_every_window():
    scene = table()
    assert polls(scene.start_battle("L2")) == [("pre", ALL), ("post", ALL), ("explore", ALL)]
    scene.done()
    assert polls(scene) == [("free", ALL)]
    scene.done()
    assert polls(scene) == [("free", ALL)]
    scene.commit()
    assert scene.asked == "operations"


@pytest.mark.parametrize(("holder", "combatants"), [(AMBER, (TEAL, AMBER)), (None, (TEAL,))])
def test_by_correspondence_a_defender_is_waited_for_twice_and_militia_never(holder, combatants):
    scene = table(holder, pace="correspondence")
    assert polls(scene.start_battle("L2")) == [("pre", combatants), ("post", combatants), ("explore", (TEAL,))]
    scene.done()
    assert (scene.asked, scene.game.waiting) == ("star_dock", (ROSE,))


@pytest.mark.parametrize(
    ("action", "asked"),
    [
        (Play("new_world", "open"), ()),
        (PlayFor("new_world", VIOLET), (VIOLET,)),
        (Play("pirate_haven", "attach", "L1"), (ROSE,)),
        (Play("sabotage", "sabotage", "rose-probe gun"), (ROSE,)),
        (Play("no_fate", "dismiss", "combat_crew-1"), (ROSE,)),
        (Play("charted_lane", "chart", "L0", "L1"), (ROSE,)),
        (Play("supernova", "supernova", "L1"), (ROSE, VIOLET)),
    ],
)
def test_by_correspondence_a_card_waits_for_its_targets_and_its_beneficiary(action, asked):
    scene = table(pace="correspondence")
    scene.ship(ROSE, "probe", "H1", "gun", "combat_crew")
    scene.sector("L1", ROSE, "murk")
    scene.sector("L3", VIOLET, "murk")
    scene.sectors(TEAL, "L0")
    scene.hand(TEAL, action.card)
    scene.start(step="operations").do(TEAL, action)
    assert polls(scene) == [("reply", asked)] * bool(asked)


def test_by_correspondence_a_reply_waits_for_the_combatants_and_the_card_that_it_answers():
    scene = table(pace="correspondence")
    scene.hand(ROSE, "changing_fate")
    scene.hand(TEAL, "no_fate")
    scene.start_battle("L2").do(ROSE, AskLevel("everything"))
    scene.pass_to("post")
    scene.answer(ROSE, PlayFor("changing_fate", AMBER))
    scene.do(ROSE, AskLevel("involved"))
    assert scene.game.waiting == (TEAL, AMBER)
    scene.declare(TEAL, "no_fate", "cancel")
    assert scene.game.waiting == (ROSE, AMBER)


@pytest.mark.parametrize(
    ("options", "seconds"),
    [({}, (45, 15)), ({"poll_seconds": 10}, (30, 10)), ({"pace": "correspondence"}, (None, None))],
)
def test_a_poll_is_secret_and_timed_and_silence_is_a_pass(options, seconds):
    scene = table(**options)
    scene.start(step="operations").do(ROSE, AskLevel("everything"))
    scene.fight("L2")
    for seat, allowed in zip((AMBER, ROSE), seconds, strict=True):
        decision = scene.view(seat).decision
        assert (decision.terms, decision.default) == (Terms(allowed, on_expiry="default", secret=True), Pass())


def test_only_a_seat_with_no_hand_and_no_usable_card_is_skipped():
    scene = Scene()
    scene.sector("L2", AMBER, "kestrel")
    scene.attach("L2", "our_only_hope")
    scene.ship(TEAL, "flagship", "L2", "combat_crew")
    scene.ship(VIOLET, "probe", "H3", "fuzzy_dice")
    scene.onlooker(ROSE)
    assert polls(scene.start_battle("L2"))[:2] == [("pre", (ROSE, AMBER)), ("post", (ROSE,))]


def test_nobody_is_polled_on_their_own_card_and_a_use_opens_no_reply():
    scene = table()
    dice = scene.attach("teal-flagship", "fuzzy_dice")
    scene.hand(ROSE, "scramble_fighters")
    scene.start_battle("L2").answer(TEAL, Use(dice, "spend"))
    assert scene.window == "pre"
    scene.answer(ROSE, SCRAMBLE)
    assert (scene.window, scene.game.waiting) == ("reply", (TEAL, AMBER, VIOLET))


@pytest.mark.parametrize(
    ("players", "order", "first"),
    [
        (ALL, (), TEAL),
        ((ROSE, AMBER, VIOLET), (), AMBER),
        ((ROSE, VIOLET), (), ROSE),
        ((ROSE, AMBER, VIOLET), (VIOLET, ROSE, AMBER), VIOLET),
        ((ROSE, AMBER), (VIOLET,), AMBER),
        (ALL, (VIOLET,), TEAL),
    ],
)
def test_priority_is_the_active_seat_then_its_own_order_or_its_enemy_and_clockwise(players, order, first):
    scene = table(card="scramble_fighters").start_battle("L2")
    if order:
        scene.do(TEAL, Priority(order))
    scene.do(ROSE, Priority((VIOLET,)))
    scene.poll(**dict.fromkeys(players, SCRAMBLE))
    assert [event.played.player for event in scene.heard(events.CardPlayed)] == [first]
    assert scene.view().hand_sizes == dict.fromkeys(ALL, 1) | {first: 0}


def test_clockwise_is_counted_from_the_active_seat():
    scene = table(holder=TEAL, card="scramble_fighters").start(AMBER)
    scene.done()
    scene.poll(**dict.fromkeys((TEAL, ROSE, VIOLET), SCRAMBLE))
    assert first_player(scene) == VIOLET


@pytest.mark.parametrize(("round", "players", "first"), [(1, ALL, TEAL), (2, ALL, VIOLET), (1, ALL[1:], VIOLET)])
def test_the_lead_comes_first_and_then_its_teammate(round, players, first):
    """SI-54."""
    scene = table(card="scramble_fighters", players=6, round=round).start_battle("L2")
    scene.poll(**dict.fromkeys(players, SCRAMBLE))
    assert first_player(scene) == first


def test_after_a_play_the_poll_starts_anew_and_earlier_answers_do_not_bind():
    scene = table(card="scramble_fighters").start_battle("L2")
    scene.poll(teal=SCRAMBLE, rose=SCRAMBLE)
    scene.no_replies()
    assert (scene.window, scene.game.waiting) == ("pre", (ROSE, AMBER, VIOLET))
    scene.poll(violet=SCRAMBLE)
    assert [event.played.player for event in scene.heard(events.CardPlayed)] == [TEAL, VIOLET]


@pytest.mark.parametrize(
    ("pace", "level", "asked"),
    [
        ("live", "involved", (TEAL, AMBER, VIOLET)),
        ("live", "never", (TEAL, VIOLET)),
        ("correspondence", "everything", (TEAL, ROSE, AMBER)),
        ("correspondence", "never", (TEAL,)),
    ],
)
def test_each_seat_sets_its_own_level(pace, level, asked):
    scene = table(pace=pace).start(step="operations")
    for seat in (ROSE, AMBER):
        scene.do(seat, AskLevel(level))
    scene.fight("L2")
    assert scene.game.waiting == asked


def test_a_level_applies_at_once_and_the_pass_is_logged_for_its_seat_alone():
    scene = table().start_battle("L2")
    scene.do(ROSE, AskLevel("never"))
    assert ROSE not in scene.game.waiting
    assert [event.audience for event in scene.heard(AnsweredFor, by=ROSE)] == [(ROSE,)]


@pytest.mark.parametrize(("span", "second_battle"), [("battle", True), ("turn", False)])
def test_a_rest_lasts_for_the_battle_or_the_turn(span, second_battle):
    scene = table()
    scene.ship(TEAL, "cruiser", "L0")
    scene.start_battle("L2").do(ROSE, Rest(span))
    assert {seats for _, seats in polls(scene)} == {(TEAL, AMBER, VIOLET)}
    scene.fight("L0")
    assert (ROSE in scene.game.waiting) == second_battle
    scene.skip_to(ROSE)
    scene.done()
    assert ROSE in scene.game.waiting


@pytest.mark.parametrize("span", ["battle", "turn"])
def test_a_rest_lapses_when_anyone_plays_a_card(span):
    scene = table(card="scramble_fighters").start_battle("L2")
    scene.do(ROSE, Rest(span))
    scene.answer(VIOLET, SCRAMBLE)
    assert (scene.window, scene.game.waiting) == ("reply", (TEAL, ROSE, AMBER))


@pytest.mark.parametrize("ships", [1, 2])
def test_a_compulsory_choice_is_skipped_with_one_option_and_else_falls_to_the_computer(ships):
    scene = Scene(6, pace="correspondence")
    scene.sector("L4", LIME, "kestrel")
    for hull in ("cruiser", "probe")[:ships]:
        scene.ship(LIME, hull, "L4")
    scene.ship(TEAL, "flagship", "L4")
    scene.dice(6, 1)
    scene.start(step="operations").do(LIME, AskLevel("never"))
    scene.fight("L4")
    if ships > 1:
        assert scene.view(LIME).decision.terms.on_expiry == "bot"
        scene.do(LIME, LoseShip("lime-cruiser"))
    assert scene.docked(LIME, "cruiser") == "salvage_yard"

"""Standing orders: the answers of a seat that is not asked (supplement 3.3)."""

import pytest

from starhall.games.stelcon import events
from starhall.games.stelcon.rules.deeds import Discard
from starhall.games.stelcon.rules.polls import Pass
from starhall.games.stelcon.rules.rests import Rest
from starhall.games.stelcon.rules.standing import AskLevel, CardOrder, Countermand
from starhall.games.stelcon.state import MILITIA
from tests.stelcon.scenes import AMBER, LIME, ROSE, TEAL, VIOLET, Scene


def table(*cards, dice=(3, 1), holder=AMBER, pace="correspondence"):
    """Teal's Probe is about to attack at L2, 3 and 1 against 2 and 0. Rose, a bystander, holds the cards."""
    scene = Scene(pace=pace)
    scene.sector("L2", holder, "kestrel")
    scene.sectors(ROSE, "L1", "R1")
    scene.ship(TEAL, "probe", "L2", "gun")
    scene.ship(VIOLET, "probe", "H3", "engine")
    scene.hand(TEAL, "changing_fate", "pirate_haven", "new_world")
    scene.hand(ROSE, *cards)
    scene.dice(*dice)
    return scene.start(step="operations")


def boost(place=1, beneficiary=AMBER, **filters):
    return CardOrder(place, "changing_fate", "boost", "post", beneficiary, **filters)


def played(scene):
    return [event.played for event in scene.heard(events.CardPlayed) if event.played.player == ROSE]


def fought(scene, *orders):
    scene.do(ROSE, *orders)
    scene.fight("L2")
    scene.pass_all()
    return [it.card for it in played(scene)]


def test_an_order_answers_once_and_is_then_dropped():
    scene = table("changing_fate", "changing_fate")
    assert fought(scene, boost()) == ["changing_fate"]
    assert (scene.sums[1], scene.view(ROSE).standing) == ((5, 1), {})


def test_an_order_is_used_up_though_its_seat_asks_to_be_asked_before_the_poll_closes():
    scene = table("changing_fate", "changing_fate")
    scene.do(ROSE, boost())
    scene.fight("L2")
    scene.pass_to("post")
    scene.do(ROSE, AskLevel("everything"))
    scene.poll()
    assert (len(played(scene)), list(scene.view(ROSE).standing)) == (1, ["level"])


def test_an_order_that_loses_on_priority_stands_for_the_next_poll():
    scene = table("changing_fate")
    scene.do(ROSE, boost())
    scene.fight("L2")
    scene.pass_to("post")
    scene.play(TEAL, "changing_fate")
    assert played(scene) == []
    scene.poll()
    assert len(played(scene)) == 1


@pytest.mark.parametrize(("settings", "fires"), [((), False), ((AskLevel("never"),), True), ((Rest("turn"),), True)])
def test_an_order_speaks_only_for_a_seat_that_is_not_asked(settings, fires):
    assert bool(fought(table("changing_fate", pace="live"), boost(), *settings)) == fires


@pytest.mark.parametrize(
    ("filters", "fires"),
    [
        ({"seat": TEAL}, True),
        ({"seat": AMBER}, True),
        ({"seat": VIOLET}, False),
        ({"location": "L2"}, True),
        ({"location": "L1"}, False),
        ({"seat": TEAL, "location": "L1"}, False),
    ],
)
def test_an_order_may_wait_for_a_seat_or_a_location(filters, fires):
    assert bool(fought(table("changing_fate"), boost(**filters))) == fires


@pytest.mark.parametrize(("dice", "fires"), [((1, 2), True), ((1, 3), True), ((1, 4), False)])
def test_an_order_may_hold_back_while_its_side_is_ahead(dice, fires):
    assert bool(fought(table("changing_fate", dice=dice), boost(unless_ahead=True))) == fires


@pytest.mark.parametrize(
    ("filters", "cancelled"),
    [
        ({}, ["new_world"]),
        ({"answering": {"pirate_haven": 1, "supernova": 1}}, ["pirate_haven"]),
        ({"location": "L2"}, ["pirate_haven"]),
        ({"location": "L1"}, []),
        ({"seat": VIOLET}, []),
    ],
)
def test_a_reply_may_wait_for_certain_cards_their_player_or_the_place_that_they_strike(filters, cancelled):
    scene = table("act_of_the_galaxy")
    scene.do(ROSE, CardOrder(1, "act_of_the_galaxy", "cancel", "reply", **filters))
    scene.play(TEAL, "new_world")
    scene.play(TEAL, "pirate_haven", target="L2")
    assert [event.played.card for event in scene.heard(events.CardCancelled)] == cancelled


def test_the_first_legal_order_by_place_is_the_answer():
    scene = table("changing_fate", "hubris", "warriors_fate", holder=None)
    hubris = CardOrder(3, "hubris", "boost", "post", TEAL)
    illegal = CardOrder(1, "warriors_fate", "extra_die", "post")
    assert fought(scene, hubris, boost(2, MILITIA), illegal) == ["changing_fate"]
    assert (scene.asked, scene.game.waiting) == ("aiming", (TEAL,))


def test_an_order_keeps_to_its_window():
    scene = table("changing_fate", dice=(6, 1, 3))
    fought(scene, CardOrder(1, "changing_fate", "boost", "explore", TEAL))
    assert (scene.sums[0], scene.heard(events.Explored)[0].total) == ((10, 1), 3 + 2 + 2)


@pytest.mark.parametrize(("target", "struck"), [("violet-probe engine", "violet-probe"), (None, "teal-probe")])
def test_an_order_strikes_the_target_named_or_else_the_first(target, struck):
    scene = table("sabotage")
    fought(scene, CardOrder(1, "sabotage", "sabotage", "pre", target=target))
    assert [event.host for event in scene.heard(events.ModDisabled)] == [struck]


def test_an_order_for_clones_copies_for_its_own_seat():
    scene = table("clones")
    scene.do(ROSE, CardOrder(1, "clones", "copy", "reply"))
    scene.play(TEAL, "new_world")
    assert scene.galaxy.lanes == (("T0", "C0"), ("T1", "C1"))


@pytest.mark.parametrize("card", ["pirate_haven", "black_hole", "gravity_well_destabilizer", "supernova"])
@pytest.mark.parametrize("rivals", [("L2",), ()])
def test_an_order_for_clones_never_harms_its_own_side(card, rivals):
    scene = Scene(6, pace="correspondence")
    scene.sectors(ROSE, "L0")
    scene.sectors(LIME, "L1")
    scene.sectors(AMBER, *rivals)
    scene.hand(TEAL, card)
    scene.hand(ROSE, "clones")
    scene.start().do(ROSE, CardOrder(1, "clones", "copy", "reply"))
    scene.play(TEAL, card, target="L1")
    assert tuple(it.target for it in played(scene)) == rivals


@pytest.mark.parametrize("named", [False, True])
def test_an_order_discards_its_own_crew_only_if_it_names_it(named):
    scene = Scene(pace="correspondence")
    mine = scene.attach(scene.ship(ROSE, "probe", "H1"), "combat_crew")
    theirs = scene.attach(scene.ship(TEAL, "probe", "H0"), "explorer_crew")
    scene.hand(ROSE, "no_fate")
    scene.start().do(ROSE, CardOrder(1, "no_fate", "dismiss", "free", target=mine if named else None))
    scene.done()
    assert list(scene.galaxy.cards) == [theirs if named else mine]


def test_an_order_is_dropped_when_its_card_leaves_the_hand_or_it_is_taken_back():
    scene = table("changing_fate", "hubris")
    scene.do(ROSE, boost(seat=VIOLET), CardOrder(2, "hubris", "boost", "post"))
    scene.skip_to(ROSE)
    scene.do(ROSE, Discard("changing_fate"))
    assert list(scene.view(ROSE).standing) == ["order 2"]
    scene.do(ROSE, Countermand("order 2"))
    assert scene.view(ROSE).standing == {}


def test_an_order_needs_a_card_in_hand_and_a_window_that_allows_it():
    scene = table("changing_fate", "new_world")
    assert scene.refusal(ROSE, CardOrder(1, "hubris", "boost", "post")) == "Conquest Cards"
    assert scene.refusal(ROSE, CardOrder(1, "changing_fate", "boost", "pre")) == "3.1"
    assert scene.refusal(ROSE, CardOrder(1, "new_world", "open", "free")) == "3.1"
    assert scene.refusal(ROSE, Pass()) == "turn"

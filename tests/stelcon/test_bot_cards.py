"""How the bots play, answer and discard cards."""

import pytest
from msgspec.structs import replace

import starhall
from starhall.games.stelcon.components import Card, Effects, Mode
from starhall.games.stelcon.rules.aftermath import LoseShip
from starhall.games.stelcon.rules.deeds import Discard, Done
from starhall.games.stelcon.rules.plays import Aim, Play, PlayFor, Use
from starhall.games.stelcon.rules.polls import Pass
from tests.stelcon.figures import PINNED
from tests.stelcon.scenes import AMBER, ROSE, TEAL, VIOLET, Scene

both = pytest.mark.parametrize("name", ["easy", "normal"])


def choice(scene, seat, name="normal"):
    view = scene.view(seat)
    return view.decision.check(starhall.bot(name, seed=1).choose(view))


def duel(at="L1", **options):
    """At L1, 4 against 4 before the dice."""
    scene = Scene(**options)
    scene.sector("L1", ROSE, "kestrel")
    scene.ship(TEAL, "cruiser", at)
    scene.ship(ROSE, "probe", at)
    return scene


def rolled(scene, *dice, at="L1"):
    scene.dice(*dice)
    scene.start_battle(at).pass_to("post")
    return scene


@both
@pytest.mark.parametrize(
    ("dice", "hand", "expected"),
    [
        ((3, 5), ["changing_fate"], Play("changing_fate", "boost")),
        ((5, 3), ["changing_fate"], Pass()),  # It has won.
        ((1, 6), ["changing_fate"], Pass()),  # It would not be enough.
        ((1, 5), ["changing_fate", "changing_fate"], Play("changing_fate", "boost")),
        ((1, 6), ["changing_fate", "hubris"], Play("hubris", "swap")),
        ((3, 5), ["warriors_fate", "changing_fate"], Play("changing_fate", "boost")),  # It costs no ship.
        ((2, 4), ["warriors_fate"], Play("warriors_fate", "extra_die")),
    ],
)
def test_after_the_dice_it_plays_the_least_that_turns_the_battle(name, dice, hand, expected):
    scene = duel()
    scene.hand(TEAL, *hand)
    assert choice(rolled(scene, *dice), TEAL, name) == expected


def test_a_new_card_of_a_known_kind_is_played_with_no_new_code():
    omen = Mode("omen", "trust", "Add 4", "boost", ("post",), Effects(roll=4))
    cards = {**PINNED.cards, "omen": Card("omen", "Omen", 1, 0, "any_time", "Add 4.")}
    scene = duel(components=replace(PINNED, cards=cards, modes=(*PINNED.modes, omen)))
    scene.hand(TEAL, "changing_fate", "omen")
    assert choice(rolled(scene, 2, 5), TEAL) == Play("omen", "trust")


@both
@pytest.mark.parametrize(("dice", "expected"), [((3, 4), Play("act_of_the_galaxy", "cancel")), ((1, 6), Pass())])
def test_it_cancels_only_a_card_that_matters(name, dice, expected):
    scene = duel()
    scene.hand(TEAL, "changing_fate")
    scene.hand(ROSE, "act_of_the_galaxy")
    rolled(scene, *dice).declare(TEAL, "changing_fate")
    assert choice(scene, ROSE, name) == expected


@pytest.mark.parametrize(("card", "mode"), [("no_fate", "cancel"), ("clones", "boost")])
def test_other_answers_to_a_boost(card, mode):
    scene = duel()
    scene.hand(TEAL, "changing_fate")
    scene.hand(ROSE, card)
    rolled(scene, 3, 4).declare(TEAL, "changing_fate")
    assert choice(scene, ROSE) == Play(card, mode)


def test_it_cancels_the_cancelling_of_its_own_card():
    scene = duel()
    scene.hand(TEAL, "changing_fate", "clones")
    scene.hand(ROSE, "act_of_the_galaxy")
    rolled(scene, 3, 4).declare(TEAL, "changing_fate")
    scene.declare(ROSE, "act_of_the_galaxy")
    assert choice(scene, TEAL) == Play("clones", "cancel")


@pytest.mark.parametrize(
    ("name", "at", "dice", "expected"),
    [
        ("normal", "H1", (6, 2), PlayFor("changing_fate", ROSE)),
        ("normal", "L1", (4, 3), Pass()),
        ("easy", "H1", (6, 2), Pass()),
    ],
)
def test_normal_saves_a_rivals_homeworld_since_its_fall_would_end_the_game(name, at, dice, expected):
    scene = duel(at)
    scene.hand(AMBER, "changing_fate")
    assert choice(rolled(scene, *dice, at=at), AMBER, name) == expected


@both
def test_it_plays_in_its_teammates_battle(name):
    scene = duel(players=6)
    scene.hand(VIOLET, "hubris")
    assert choice(rolled(scene, 1, 6), VIOLET, name) == Play("hubris", "swap")


@both
@pytest.mark.parametrize(("dice", "mode"), [((1, 6), "swap"), ((3, 3), "boost")])
def test_it_aims_a_card_that_is_played_for_it(name, dice, mode):
    scene = duel()
    scene.craft(ROSE, "L1")
    scene.hand(AMBER, "hubris")
    rolled(scene, *dice).answer(AMBER, PlayFor("hubris", TEAL))
    assert choice(scene, TEAL, name) == Aim(mode)


@both
@pytest.mark.parametrize(("card", "mode"), [("our_only_hope", "rally"), ("nebula", "no_rolls")])
def test_a_defender_plays_before_the_dice(name, card, mode):
    scene = duel("H1")
    scene.ship(TEAL, "probe", "H1")
    scene.hand(ROSE, card)
    assert choice(scene.start_battle("H1"), ROSE, name) == Play(card, mode)


def test_squads_scramble_into_the_battle():
    scene = duel()
    double = scene.craft(ROSE, "H1", "double")
    scene.hand(ROSE, "scramble_fighters")
    assert choice(scene.start_battle("L1"), ROSE) == Play("scramble_fighters", "scramble", f"{double} L1")


def test_sabotage_is_aimed_at_a_gun_in_the_battle():
    scene = duel()
    scene.ship(TEAL, "probe", "H0", "gun")
    scene.mod("teal-cruiser", "gun")
    scene.hand(ROSE, "sabotage")
    assert choice(scene.start_battle("L1"), ROSE) == Play("sabotage", "sabotage", "teal-cruiser gun")


def test_a_cannon_is_fired():
    scene = duel()
    scene.sector("T1", ROSE)
    cannon = scene.attach("T1", "planetary_cannon")
    assert choice(scene.start_battle("L1"), ROSE) == Use(cannon, "fire")


@pytest.mark.parametrize(("die", "expected"), [(3, Play("changing_fate", "boost")), (1, Pass()), (6, Pass())])
def test_an_exploration_is_boosted_only_into_more_fuel(die, expected):
    scene = duel()
    scene.hand(TEAL, "changing_fate")
    rolled(scene, 5, 1, die).pass_to("explore")
    assert choice(scene, TEAL) == expected


@both
@pytest.mark.parametrize(
    ("card", "target"),
    [
        ("asteroid_field", "L0"),
        ("combat_crew", "teal-cruiser"),
        ("pirate_haven", "L1"),
        ("gravity_well_destabilizer", "L1"),
        ("infiltrator_crew", "rose-probe"),
    ],
)
def test_good_cards_go_on_its_own_pieces_and_bad_ones_on_a_rivals(name, card, target):
    scene = Scene()
    scene.sector("L0", TEAL)
    scene.sector("L1", ROSE, "redvein")
    scene.ship(TEAL, "cruiser", "L0")
    scene.ship(ROSE, "probe", "L1")
    scene.hand(TEAL, card)
    assert choice(scene.start(step="operations"), TEAL, name) == Play(card, "attach", target)


def test_a_useless_card_is_discarded_while_a_strong_or_early_one_is_kept():
    scene = Scene()
    scene.sector("L1", ROSE)
    scene.hand(TEAL, "warriors_fate", "black_hole", "asteroid_field")
    scene.start(step="operations")
    assert choice(scene, TEAL) == Discard("black_hole")
    scene.do(TEAL, Discard("black_hole"))
    assert choice(scene, TEAL) == Done()


@both
def test_the_casualty_is_the_ship_that_carries_least(name):
    scene = Scene()
    scene.sector("L1", ROSE, "stronghold")
    scene.sector("T1", TEAL)
    scene.ship(ROSE, "flagship", "L1")
    scene.ship(TEAL, "probe", "L1", "gun", "combat_crew")
    bare = scene.ship(TEAL, "corvette", "L1")
    scene.dice(3, 3)
    assert choice(scene.start_battle("L1"), TEAL, name) == LoseShip(bare)

"""SC-52: off-turn decisions wait for their player, unless he has left them to their fallbacks."""

import pytest

from starhall.engine import AnsweredFor, Delegate
from starhall.games.stellar_conquest.events import PostLifted, PostPlaced, Withdrew
from starhall.games.stellar_conquest.rules.withdrawal import PickHex, Stay
from tests.stellar_conquest.battles import INNER, base_attack, battle, shots_of
from tests.stellar_conquest.scenes import BARNARD, ROSE, SCORPII, TEAL, Scene

MISSES = [6] * 40


def delegate(scene, decision):
    """Rose is being waited for until she delegates."""
    assert scene.game.waiting == (ROSE,)
    kind = scene.question.kind
    scene.apply(ROSE, Delegate(decision))
    assert AnsweredFor(ROSE, kind, "by standing order") in scene.heard(ROSE, AnsweredFor)


def test_five_decisions_can_be_delegated_and_each_shows_its_fallback():
    view = battle({"corvette": 1}, {"corvette": 1}, MISSES).view(ROSE)
    decisions = view.anytime.choices({"kind": "delegate"}).domain.values
    assert decisions == ("targets", "withdrawal", "withdrawal_hex", "posts", "scuttling")
    assert all(view.delegable[decision] for decision in decisions)


def test_each_shot_goes_where_it_is_expected_to_destroy_most():
    """A fighter's shot is worth 3.33 at the fighter, then 2.78; 2.67 at the corvette; 2.5 at the scout."""
    scene = battle({"scout": 1, "corvette": 1, "fighter": 1}, {"fighter": 4}, MISSES)
    scene.do(scene.view(TEAL).decision.default)
    delegate(scene, "targets")
    assert [shot.target_type for shot in shots_of(scene, ROSE)] == ["scout", "corvette", "fighter", "fighter"]


def test_bases_choose_their_targets_in_the_same_way():
    """A base's shot is worth 2 at the scout, then 0.67; 1.33 at the corvette."""
    scene = base_attack({"scout": 1, "corvette": 1}, {"missile_base": 2}, MISSES)
    scene.attack(SCORPII)
    scene.do(scene.view(TEAL).decision.default)
    delegate(scene, "targets")
    assert [shot.target_type for shot in shots_of(scene, ROSE)] == ["scout", "corvette"]


@pytest.mark.parametrize(
    ("attackers", "defenders", "leaves"),
    [
        ({"corvette": 1}, {"transport": 2}, True),
        ({"death_star": 1}, {"corvette": 2}, True),
        ({"death_star": 1}, {"fighter": 1}, False),
        ({"death_star": 1, "scout": 1}, {"corvette": 2}, False),
    ],
)
def test_a_defender_withdraws_everything_once_he_can_hit_nothing(attackers, defenders, leaves):
    scene = battle(attackers, defenders, MISSES)
    scene.skip_to_question(ROSE, "stay_or_withdraw")
    delegate(scene, "withdrawal")
    assert (scene.asked == (TEAL, "withdrawal_hex")) == leaves
    assert not leaves or scene.question.leaving == defenders


def cornered(*colonies, posts=()):
    """Rose's transport is far out of range, and it is her decision whether to withdraw."""
    scene = Scene()
    for star in (*colonies, *posts):
        scene.colony(ROSE, star, 1)
    scene.posts(ROSE, *posts)
    scene.ships(TEAL, SCORPII, corvette=1)
    scene.ships(ROSE, SCORPII, transport=1)
    scene.dice(*MISSES)
    scene.start().end_movement()
    scene.do(Stay())
    return scene


def test_a_defender_stays_if_range_could_destroy_his_ships():
    scene = cornered()
    delegate(scene, "withdrawal")
    assert scene.view().battle.round == 2


def test_the_attacker_is_sent_farthest_from_the_choosers_entry():
    """AA20 and BB19 are both 32 from A1, and AA20 comes first on the map."""
    scene = battle({"scout": 1}, {"scout": 1})
    delegate(scene, "withdrawal_hex")
    assert scene.stacks(TEAL) == {"AA20"}


@pytest.mark.parametrize(("colonies", "posts"), [([BARNARD], 0), ([BARNARD], 10), (["W11"], 0), ([], 10)])
def test_a_post_is_placed_or_switched_only_if_that_saves_the_ships(colonies, posts):
    scene = cornered(*colonies, posts=list(Scene().board.stars)[:posts])
    scene.withdraw()
    scene.do(PickHex("BB19"))
    delegate(scene, "posts")
    saved = colonies == [BARNARD]
    assert scene.heard(None, PostPlaced) == [PostPlaced(ROSE, BARNARD)] * saved
    assert len(scene.heard(None, PostLifted)) == (saved and posts == 10)
    assert scene.heard(None, Withdrew)[0].lost == ({} if saved else {"transport": 1})


def test_no_factories_are_scuttled():
    scene = base_attack({"corvette": 1}, {"missile_base": 1, "factories": 7}, MISSES)
    scene.attack(SCORPII)
    delegate(scene, "scuttling")
    assert scene.me(ROSE).colonies[INNER].factories == 7


def test_a_delegation_can_be_taken_back_and_does_not_cover_ones_own_attacks():
    scene = battle({"corvette": 2}, {"corvette": 2}, MISSES)
    for seat, order in ((TEAL, True), (ROSE, True), (ROSE, False)):
        scene.apply(seat, Delegate("targets", order))
    assert scene.asked == (TEAL, "targets")
    scene.do(scene.view(TEAL).decision.default)
    assert scene.asked == (ROSE, "targets")

"""4.1.3, 4.1.4 and 4.1.10 to 4.1.13: leaving a battle."""

import pytest

from starhall.games.stellar_conquest.events import Barrage, BattleEnded, Withdrew
from starhall.games.stellar_conquest.rules.movement import Send
from starhall.games.stellar_conquest.rules.posts import LiftPost, PlacePost
from starhall.games.stellar_conquest.rules.withdrawal import PickHex, Proceed, Stay, Withdraw, fatal_hexes
from tests.stellar_conquest.battles import battle
from tests.stellar_conquest.scenes import ALTAIR, BARNARD, CANOPUS, DRACONIS, HAMAL, ROSE, SCORPII, TEAL, Scene

MISSES = [6] * 40


def after_a_round(scene):
    scene.play_until(lambda: scene.question.kind == "stay_or_withdraw")
    return scene


def withdrawals(scene):
    return [(event.seat, event.to, event.ships, event.forced) for event in scene.heard(None, Withdrew)]


def test_without_any_warship_the_attacker_leaves_at_once():
    """4.1.3."""
    scene = battle({"scout": 2, "transport": 1}, {"scout": 1})
    assert scene.asked == (ROSE, "withdrawal_hex")
    scene.do(PickHex("Z19"))
    assert withdrawals(scene) == [(TEAL, "Z19", {"scout": 2, "transport": 1}, True)]
    assert scene.heard(None, Barrage | BattleEnded) == [BattleEnded(SCORPII, ROSE)]


def test_the_attacker_leaves_when_both_sides_have_lost_their_warships():
    """4.1.10, and SC-23 after casualties."""
    scene = battle({"corvette": 1, "scout": 1}, {"corvette": 1, "transport": 1}, dice=[1, 1])
    scene.aim(corvette=["rose-corvette-1"])
    scene.aim(corvette=["teal-corvette-1"])
    scene.apply(ROSE, PickHex("Z19"))
    assert withdrawals(scene) == [(TEAL, "Z19", {"scout": 1}, True)]


def test_an_attacker_who_withdraws_his_last_warship_must_take_the_rest():
    """SC-23 after the attacker's withdrawal."""
    scene = after_a_round(battle({"corvette": 1, "scout": 1}, {"scout": 1}, MISSES))
    scene.withdraw(corvette=1)
    scene.do(PickHex("Z19"))
    assert withdrawals(scene) == [(TEAL, "Z19", {"corvette": 1}, False), (TEAL, "Z19", {"scout": 1}, True)]


def test_an_unarmed_attacker_must_leave_when_the_defender_withdraws_his_last_warship():
    """SC-23 after the defender's withdrawal."""
    scene = after_a_round(battle({"scout": 1}, {"corvette": 1, "scout": 1}, MISSES))
    scene.do(Stay())
    scene.withdraw(corvette=1)
    scene.do(PickHex("Z19"), PickHex("Z18"))
    assert withdrawals(scene) == [(ROSE, "Z19", {"corvette": 1}, False), (TEAL, "Z18", {"scout": 1}, True)]


def test_after_each_round_the_attacker_may_withdraw_and_then_the_defender():
    """4.1.4."""
    scene = battle({"corvette": 1}, {"corvette": 1}, MISSES)
    asked = []
    for _ in range(4):
        asked.append((scene.view().battle.round, scene.seat))
        scene.do(Stay())
    assert asked == [(1, TEAL), (1, ROSE), (2, TEAL), (2, ROSE)]
    assert scene.refused(Withdraw({})) == "4.1.4"
    scene.withdraw()
    scene.do(PickHex("Z19"))
    assert scene.heard(None, BattleEnded) == [BattleEnded(SCORPII, ROSE)]


@pytest.mark.parametrize("roses_hex", ["Z18", "Z19"])
def test_one_hex_of_the_opponents_choice_takes_all_of_a_sides_withdrawals(roses_hex):
    """4.1.12 and SC-24: the hex is picked after the ships are named, and the two sides' hexes may coincide."""
    scene = after_a_round(battle({"corvette": 3}, {"corvette": 2}, MISSES))
    scene.withdraw(corvette=1)
    assert (scene.seat, scene.question.leaving) == (ROSE, {"corvette": 1})
    scene.do(PickHex("Z19"))
    scene.withdraw(corvette=1)
    scene.apply(TEAL, PickHex(roses_hex))
    after_a_round(scene).withdraw(corvette=1)
    assert scene.asked == (ROSE, "stay_or_withdraw")
    assert (scene.fleet(TEAL, "Z19"), scene.fleet(ROSE, roses_hex)) == ({"corvette": 2}, {"corvette": 1})
    sightings = {(seen.hex, seen.seat): seen.ships for seen in scene.view().notes.fleets}
    assert sightings["Z19", TEAL] == {"corvette": 2}


@pytest.mark.parametrize(
    ("star", "hexes"),
    [
        (CANOPUS, {"O10", "O11", "P9", "P11", "Q10"}),
        (ALTAIR, {"X13", "X14", "Y13", "Y15", "Z13", "Z14"}),
        ("Q20", {"P19", "P20", "Q19", "Q21", "R19", "R20"}),
    ],
)
def test_the_hex_may_hold_clouds_or_enemies_but_no_star(star, hexes):
    """SC-24."""
    scene = Scene()
    scene.explored(TEAL, star)
    scene.ships(TEAL, star, scout=1)
    scene.ships(ROSE, star, scout=1)
    scene.ships(ROSE, min(hexes), death_star=1)
    scene.start().end_movement()
    assert set(scene.choices("pick_hex").values) == hexes
    assert scene.refused(PickHex(DRACONIS)) == scene.refused(PickHex("A1")) == "SC-24"


def test_a_ship_that_withdrew_has_all_its_movement_but_needs_a_new_destination():
    """4.1.13, SC-24, SC-26, and SC-9: the battle's star is the last that it left."""
    scene = battle({"corvette": 1}, {"scout": 1, "destination": HAMAL}, MISSES)
    scene.do(Stay())
    scene.withdraw()
    scene.do(PickHex("AA20"))
    scene.skip_to(ROSE)
    assert scene.refused(scene.moving("AA20", SCORPII)) == "3.7.1"
    assert scene.refused(Send("AA20", scene.pick("AA20"), SCORPII)) == "3.7.4"
    scene.send("AA20", BARNARD)
    scene.move("AA20", "BB19", "CC19")
    assert scene.stacks(ROSE) == {"CC19"}


def far_from_home(*colonies, posts=(), technologies=(), **options):
    """Teal is deciding whether to leave Hamal, which is 9 from his off-map post: AA16 is 8, Z15 is 9 and AA14 is 10."""
    scene = Scene(**options)
    for star in colonies:
        scene.colony(TEAL, star, 1)
    scene.posts(TEAL, *posts)
    scene.technologies(TEAL, *technologies)
    scene.ships(TEAL, HAMAL, corvette=1, transport=1, scout=1)
    scene.ships(ROSE, HAMAL, corvette=1)
    scene.dice(*MISSES)
    return after_a_round(scene.start())


@pytest.mark.parametrize("hex", ["AA14", "Z15"])
def test_a_withdrawal_out_of_range_destroys_all_but_scouts(hex):
    """SC-25 and SC-11, with the warning beforehand. He is asked about posts though he has no colony."""
    scene = far_from_home()
    assert set(fatal_hexes(scene.view(TEAL))) == {"Z14", "Z15", "AA14", "BB14"}
    scene.withdraw()
    scene.do(PickHex(hex))
    assert (scene.asked, scene.view(TEAL).decision.kinds) == ((TEAL, "last_posts"), ("proceed",))
    scene.do(Proceed())
    assert scene.heard(None, Withdrew)[0].lost == {"transport": 1, "corvette": 1}
    assert scene.fleet(TEAL) == {"scout": 1}


def test_a_stranded_ship_survives_a_withdrawal_toward_a_post():
    """SC-25: Altair is 11 from teal's off-map post, and Z14 is 10."""
    scene = Scene()
    scene.ships(TEAL, ALTAIR, corvette=1)
    scene.ships(ROSE, ALTAIR, corvette=1)
    scene.dice(*MISSES)
    after_a_round(scene.start()).withdraw()
    scene.do(PickHex("Z14"), Proceed())
    assert scene.fleet(TEAL, "Z14") == {"corvette": 1}


def test_the_owner_may_first_place_a_post_even_off_turn():
    """SC-25 and SC-14."""
    scene = Scene()
    scene.colony(ROSE, BARNARD, 1)
    scene.colony(ROSE, "D4", 1)
    scene.posts(ROSE, "D4")
    scene.ships(TEAL, SCORPII, corvette=1)
    scene.ships(ROSE, SCORPII, corvette=1)
    scene.dice(*MISSES)
    after_a_round(scene.start()).do(Stay())
    scene.withdraw()
    scene.do(PickHex("AA20"))
    assert scene.asked == (ROSE, "last_posts")
    scene.do(LiftPost("D4"))
    assert scene.refused(PlacePost("D4")) == "SC-25"
    scene.do(PlacePost(BARNARD))
    assert scene.refused(LiftPost(BARNARD)) == "3.1.2"
    scene.do(Proceed())
    assert scene.fleet(ROSE, "AA20") == {"corvette": 1}


@pytest.mark.parametrize(
    ("arranged", "hex", "ships", "asked"),
    [
        ({}, "AA16", {}, False),
        ({}, "AA14", {"scout": 1}, False),
        ({"posts": [SCORPII]}, "AA14", {}, False),
        ({"no_command_posts": True}, "AA14", {}, False),
        ({"technologies": ["unlimited_range"]}, "AA14", {}, True),
    ],
    ids=["in range", "only scouts", "a post in range", "no posts", "unlimited range is a secret"],
)
def test_the_question_of_posts_rests_on_public_facts(arranged, hex, ships, asked):
    """SC-25."""
    scene = far_from_home(SCORPII, **arranged)
    scene.withdraw(**ships)
    scene.do(PickHex(hex))
    assert (scene.asked == (TEAL, "last_posts")) == asked
    if asked:
        scene.do(Proceed())
    assert scene.heard(None, Withdrew)[0].lost == {}

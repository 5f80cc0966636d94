"""Cancel chains, Clones and playing for another (supplement 3.4 and 3.5)."""

import pytest

from starhall.games.stelcon import events
from starhall.games.stelcon.rules.deeds import Dismiss
from starhall.games.stelcon.rules.plays import Aim, Play, PlayFor
from starhall.games.stelcon.state import MILITIA
from tests.stelcon.scenes import AMBER, ROSE, TEAL, VIOLET, Scene


def battle(holder=ROSE, **hands):
    """Before the dice, which are both 1: 3 firepower and 1 wins-ties, against 2 and 0."""
    scene = Scene()
    scene.sector("L1", holder, "kestrel")
    scene.ship(TEAL, "probe", "L1")
    for seat, cards in hands.items():
        scene.hand(seat, *cards.split())
    scene.onlooker(VIOLET)
    scene.dice(1, 1, 4)
    return scene.start_battle("L1")


def peace(**hands):
    scene = Scene()
    for seat, at in zip(scene.game.seats, ("L0", "L1", "L2", "L3"), strict=True):
        scene.sectors(seat, at)
        scene.ship(seat, "probe", at)
    for seat, cards in hands.items():
        scene.hand(seat, *cards.split())
    return scene.start()


def resolved(scene):
    return [(event.played.player, event.played.design) for event in scene.heard(events.CardResolved)]


def test_a_pending_card_is_shown_with_its_target_and_does_nothing_yet():
    scene = peace(teal="combat_outpost", rose="act_of_the_galaxy")
    scene.declare(TEAL, "combat_outpost", target="L0")
    assert [(it.card, it.target) for it in scene.galaxy.pending] == [("combat_outpost", "L0")]
    assert scene.cards_on("L0") == []
    scene.play(ROSE, "act_of_the_galaxy")
    assert (scene.cards_on("L0"), scene.discards) == ([], ["act_of_the_galaxy", "combat_outpost"])
    assert (scene.asked, scene.game.waiting) == ("star_dock", (TEAL,))


def test_a_cancelled_warriors_fate_costs_nothing():
    scene = battle(teal="warriors_fate", rose="no_fate")
    scene.pass_to("post")
    scene.declare(TEAL, "warriors_fate")
    scene.play(ROSE, "no_fate", "cancel")
    scene.pass_all()
    assert (scene.sums[0], scene.table.holder("L1"), scene.where("teal-probe")) == ((4, 1), TEAL, "L1")


@pytest.mark.parametrize(
    ("card", "mode", "window", "hit"),
    [
        ("changing_fate", "boost", "post", True),
        ("warriors_fate", "extra_die", "post", True),
        ("no_fate", "dismiss", "pre", True),
        ("our_only_hope", "rally", "pre", True),
        ("hubris", "boost", "post", False),
        ("nebula", "no_rolls", "pre", False),
    ],
)
def test_no_fate_cancels_the_three_fates_and_our_only_hope(card, mode, window, hit):
    """SI-40."""
    scene = Scene()
    scene.sector("L1", ROSE, "kestrel")
    crew = scene.attach(scene.ship(TEAL, "probe", "L1"), "combat_crew")
    scene.ship(ROSE, "probe", "L1")
    scene.hand(ROSE, card)
    scene.hand(TEAL, "no_fate")
    scene.start_battle("L1").pass_to(window)
    scene.declare(ROSE, card, mode, crew if card == "no_fate" else None)
    if hit:
        scene.play(TEAL, "no_fate", "cancel")
        assert [event.played.card for event in scene.heard(events.CardCancelled)] == [card]
    else:
        assert scene.refusal(TEAL, Play("no_fate", "cancel")) == "SI-40"


def test_a_reply_addresses_only_the_newest_card_and_the_first_is_then_open_again():
    scene = battle(teal="changing_fate act_of_the_galaxy", rose="act_of_the_galaxy", amber="no_fate")
    scene.pass_to("post")
    scene.declare(TEAL, "changing_fate")
    scene.declare(ROSE, "act_of_the_galaxy")
    assert scene.refusal(AMBER, Play("no_fate", "cancel")) == "SI-40"
    scene.declare(TEAL, "act_of_the_galaxy")
    scene.poll()
    scene.play(AMBER, "no_fate", "cancel")
    assert (scene.window, scene.sums[0], len(scene.discards)) == ("post", (4, 1), 4)


def test_a_cloned_no_fate_cancels_the_no_fate_that_it_copies():
    scene = battle(teal="changing_fate clones", rose="no_fate no_fate")
    scene.pass_to("post")
    scene.declare(TEAL, "changing_fate")
    scene.declare(ROSE, "no_fate", "cancel")
    scene.declare(TEAL, "clones", "cancel")
    assert scene.refusal(ROSE, Play("no_fate", "cancel")) == "SI-40"  # While pending, it counts as Clones.
    scene.no_replies()
    assert scene.sums[0] == (6, 2)


def test_a_copy_of_a_cloned_no_fate_could_not_hit_clones():
    scene = battle(teal="changing_fate clones", rose="no_fate clones")
    scene.pass_to("post")
    scene.declare(TEAL, "changing_fate")
    scene.declare(ROSE, "no_fate", "cancel")
    scene.declare(TEAL, "clones", "cancel")
    assert scene.refusal(ROSE, Play("clones", "cancel")) == "SI-40"


def test_only_a_seat_with_a_roll_can_clone_changing_fate():
    scene = battle(teal="changing_fate", rose="clones", amber="clones")
    scene.pass_to("post")
    scene.declare(TEAL, "changing_fate")
    assert scene.refusal(AMBER, Play("clones", "boost")) == "Combat"
    scene.play(ROSE, "clones", "boost")
    assert scene.sums == ((6, 2), (5, 1))


def test_a_copy_chooses_its_own_mode():
    scene = battle(teal="hubris", rose="clones")
    scene.pass_to("post")
    scene.declare(TEAL, "hubris", "swap")
    assert scene.options(ROSE, "play", card="clones") == ["swap", "boost"]


def test_copies_wait_for_the_original_and_resolve_in_the_order_played():
    """Amber clones rose's Clones, which copies what that copies, out of turn."""
    scene = peace(teal="combat_outpost", rose="clones", amber="clones", violet="nebula")
    scene.declare(TEAL, "combat_outpost", target="L0")
    scene.declare(ROSE, "clones", "attach", "L1")
    scene.declare(AMBER, "clones", "attach", "L2")
    scene.poll()
    scene.poll()
    assert (len(scene.galaxy.pending), resolved(scene)) == (1, [])
    scene.poll()
    assert resolved(scene) == [(seat, "combat_outpost") for seat in (TEAL, ROSE, AMBER)]
    assert [scene.cards_on(at) for at in ("L0", "L1", "L2")] == [["combat_outpost"]] * 3


def test_a_copy_takes_effect_though_the_original_is_cancelled():
    scene = peace(teal="new_world", rose="clones", amber="act_of_the_galaxy")
    scene.declare(TEAL, "new_world")
    scene.declare(ROSE, "clones", "open")
    scene.poll()
    scene.play(AMBER, "act_of_the_galaxy")
    assert scene.galaxy.lanes == (("T1", "C1"),)


def test_a_copy_stays_as_that_card_for_its_player_and_is_clones_again_once_discarded():
    scene = peace(teal="combat_crew", rose="clones")
    scene.declare(TEAL, "combat_crew", target="teal-probe")
    assert scene.options(ROSE, "play", card="clones", mode="attach") == ["rose-probe"]
    scene.play(ROSE, "clones", "attach", "rose-probe")
    assert (scene.cards_on("rose-probe"), scene.discards) == (["combat_crew"], [])
    scene.skip_to(ROSE)
    scene.do(ROSE, Dismiss(scene.table.crew_of("rose-probe").id))
    assert scene.discards == ["clones"]


def test_a_card_whose_target_has_gone_is_discarded_without_effect():
    scene = peace(teal="infiltrator_crew", rose="clones")
    scene.declare(TEAL, "infiltrator_crew", target="amber-probe")
    scene.play(ROSE, "clones", "attach", "amber-probe")
    assert (scene.table.infiltrator_on("amber-probe").owner, scene.discards) == (TEAL, ["clones"])
    assert len(scene.heard(events.CardWasted)) == 1


@pytest.mark.parametrize("named", ["L0", "L1", "R0"])
def test_a_cloned_supernova_spares_the_replacement_of_the_sector_that_it_named(named):
    scene = Scene()
    for at, holder, card in (("L0", TEAL, "kestrel"), ("L1", ROSE, "kestrel"), ("R0", TEAL, "halcyon")):
        scene.sector(at, holder, card)
    scene.top("sector", "murk", "redvein", "tempest")
    scene.hand(TEAL, "supernova")
    scene.hand(ROSE, "clones")
    scene.start().declare(TEAL, "supernova", target="L1")
    scene.play(ROSE, "clones", "supernova", named)
    cards = [scene.galaxy.sectors[at].card for at in ("L0", "L1", "R0")]
    assert cards == ["murk", "redvein", "tempest" if named == "R0" else "halcyon"]
    assert (len(scene.heard(events.CardWasted)), scene.discards) == (named != "R0", ["clones", "supernova"])


def test_a_teammates_card_cannot_be_cloned():
    """SI-55."""
    scene = Scene(6)
    scene.hand(TEAL, "new_world")
    scene.hand(VIOLET, "clones")
    scene.start().declare(TEAL, "new_world")
    assert scene.refusal(VIOLET, Play("clones", "open")) == "SI-55"


def test_the_beneficiary_cannot_refuse_and_picks_the_mode_before_any_reply():
    scene = battle(amber="hubris", teal="act_of_the_galaxy")
    scene.pass_to("post")
    scene.answer(AMBER, PlayFor("hubris", ROSE))
    assert (scene.view(ROSE).decision.kinds, scene.options(ROSE, "aim")) == (("aim",), ["swap", "boost"])
    scene.do(ROSE, Aim("boost"))
    assert (scene.window, scene.galaxy.pending[0].mode) == ("reply", "boost")
    scene.no_replies()
    assert scene.sums[1] == (4, 1)


def test_a_combatant_may_play_for_its_enemy_but_nobody_for_a_bystander():
    scene = battle(teal="changing_fate")
    scene.pass_to("post")
    assert scene.options(TEAL, "play_for", card="changing_fate") == [ROSE]
    scene.play_for(TEAL, "changing_fate", ROSE)
    assert scene.sums[1] == (5, 1)


def test_timing_is_judged_by_the_player_and_the_rest_by_the_beneficiary():
    scene = peace(teal="fighter_wing charted_lane", rose="new_world")
    scene.play_for(TEAL, "fighter_wing", AMBER)
    assert scene.craft_at("H2") == ["fighter", "fighter"]
    scene.play_for(TEAL, "charted_lane", AMBER)
    assert scene.options(AMBER, "aim", mode="chart") == ["L2"]
    scene.do(AMBER, Aim("chart", "L2", "C0"))
    scene.no_replies()
    scene.done()
    assert scene.refusal(ROSE, PlayFor("new_world", TEAL)) == "3.5"


def test_a_gift_is_legal_only_if_its_beneficiary_has_a_choice():
    scene = peace(teal="combat_crew defectors")
    assert scene.refusal(TEAL, PlayFor("defectors", ROSE)) == "3.5"
    scene.play(TEAL, "combat_crew", target="rose-probe")
    assert scene.options(TEAL, "play_for", card="defectors") == [AMBER, VIOLET]


@pytest.mark.parametrize(
    ("card", "target", "beneficiary"),
    [
        ("combat_outpost", "L1", ROSE),
        ("fuzzy_dice", "rose-probe", ROSE),
        ("infiltrator_crew", "rose-probe", TEAL),
        ("black_hole", "L1", TEAL),
        ("pirate_haven", "L1", TEAL),
        ("gravity_well_destabilizer", "L1", TEAL),
    ],
)
def test_an_attached_card_is_for_its_host_unless_it_is_hostile(card, target, beneficiary):
    scene = peace(teal=card)
    assert scene.refusal(TEAL, PlayFor(card, ROSE)) == "3.5"
    scene.play(TEAL, card, target=target)
    assert scene.heard(events.CardPlayed)[0].played.beneficiary == beneficiary


def test_cancelling_cards_and_clones_are_never_played_for_another():
    scene = peace(teal="new_world", rose="act_of_the_galaxy clones no_fate")
    scene.declare(TEAL, "new_world")
    assert scene.view(ROSE).decision.kinds == ("pass", "play")


@pytest.mark.parametrize(
    ("card", "window", "sums"),
    [
        ("changing_fate", "post", (5, 1)),
        ("hubris", "post", (4, 1)),
        ("nebula", "pre", (2, -1)),
        ("our_only_hope", "pre", (5, 0)),
    ],
)
def test_militia_can_be_helped_and_the_player_chooses_for_them(card, window, sums):
    scene = battle(None, amber=card)
    scene.pass_to(window)
    scene.play_for(AMBER, card, MILITIA)
    if card == "hubris":
        scene.do(AMBER, Aim("boost"))
        scene.no_replies()
    assert scene.sums[1] == sums


def test_militia_cannot_pay_for_warriors_fate():
    scene = battle(None, amber="warriors_fate")
    scene.pass_to("post")
    assert scene.options(AMBER, "play_for", card="warriors_fate") == [TEAL]

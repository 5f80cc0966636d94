"""Six Players (SI-54, SI-55). Teal and violet are one team, rose and lime another, amber and sky the third."""

import pytest

from starhall.engine import Commit
from starhall.games.stelcon import events
from starhall.games.stelcon.rules.aftermath import Claim, LoseShip
from starhall.games.stelcon.rules.building import BuildMod, BuildShip
from starhall.games.stelcon.rules.chat import Say
from starhall.games.stelcon.rules.deeds import Done, Transfer
from starhall.games.stelcon.rules.hops import Hop
from starhall.games.stelcon.rules.operations import Fight
from starhall.games.stelcon.rules.plays import Play, Use
from starhall.games.stelcon.rules.standing import AskLevel, CardOrder
from starhall.games.stelcon.rules.warriors_fate import Sacrifice
from tests.stelcon.scenes import AMBER, LIME, ROSE, SKY, TEAL, VIOLET, Scene


def test_teammates_take_a_step_together_each_on_its_own_fuel():
    scene = Scene(6).start()
    scene.do(VIOLET, BuildShip("cruiser"))
    scene.do(TEAL, BuildShip("probe"), Done())
    assert (scene.asked, scene.game.waiting, scene.budget(VIOLET)) == ("star_dock", (VIOLET,), 0)
    assert scene.refusal(VIOLET, BuildShip("probe")) == "SI-4"
    scene.do(VIOLET, Done())
    assert (scene.asked, scene.game.waiting) == ("movement", (TEAL, VIOLET))


@pytest.mark.parametrize("by_order", [False, True])
def test_a_teammate_may_reply_before_its_dock_moves_and_still_has_them_to_make(by_order):
    scene = Scene(6)
    scene.dock(VIOLET, probe="shipyard", cruiser="salvage_yard")
    scene.hand(TEAL, "new_world")
    scene.hand(ROSE, "act_of_the_galaxy")
    scene.hand(VIOLET, "act_of_the_galaxy", "new_world")
    scene.start()
    if by_order:
        scene.do(VIOLET, CardOrder(1, "act_of_the_galaxy", "cancel", "reply", seat=ROSE), AskLevel("never"))
    scene.declare(TEAL, "new_world")
    scene.declare(ROSE, "act_of_the_galaxy")
    if not by_order:
        scene.declare(VIOLET, "act_of_the_galaxy")
    scene.no_replies()
    assert scene.galaxy.lanes == (("T0", "C0"),)
    assert scene.refusal(VIOLET, Play("new_world", "open")) == "SI-3"
    assert scene.options(VIOLET, "dock_move") == ["probe", "cruiser"]


def test_movement_is_one_plan_that_both_confirm():
    scene = Scene(6)
    mine, yours = scene.ship(TEAL, "probe", "H0"), scene.ship(VIOLET, "probe", "H3")
    scene.start(step="movement").do(TEAL, Hop(mine, "L0"), Commit())
    scene.do(VIOLET, Hop(yours, "L3"), Commit())
    assert (scene.game.waiting, scene.where(mine), len(scene.view(TEAL).draft.lines)) == ((TEAL,), "H0", 2)
    scene.do(TEAL, Commit())
    assert (scene.where(mine), scene.where(yours)) == ("L0", "L3")


@pytest.mark.parametrize(("round", "lead", "other"), [(1, TEAL, VIOLET), (2, VIOLET, TEAL)])
def test_the_lead_orders_the_battles_settles_the_claim_and_draws_first(round, lead, other):
    scene = Scene(6, round=round)
    scene.ship(TEAL, "flagship", "L0")
    scene.ship(VIOLET, "probe", "L0")
    scene.top("conquest", "supernova")
    scene.dice(6, 1)
    assert scene.start(step="operations").refusal(other, Fight("L0")) == "SI-54"
    scene.do(lead, Fight("L0"), Claim(other))
    scene.done()
    assert (scene.table.holder("L0"), scene.view(lead).hand[0], len(scene.view(other).hand)) == (other, "supernova", 5)


def test_a_team_turn_is_one_turn_for_a_cannon():
    scene = Scene(6)
    scene.sectors(ROSE, "T1", "L1", "R1")
    cannon = scene.attach("T1", "planetary_cannon")
    scene.ship(ROSE, "flagship", "L1")
    scene.ship(ROSE, "cruiser", "R1")
    scene.ship(TEAL, "probe", "L1")
    scene.ship(VIOLET, "probe", "R1")
    scene.onlooker(ROSE)
    scene.dice(1, 1, 6)
    scene.start_battle("L1").use(ROSE, cannon, "fire")
    scene.pass_all()
    scene.fight("R1")
    assert scene.refusal(ROSE, Use(cannon, "fire")) == "SI-41"


def test_a_teammates_sector_is_friendly_but_its_slots_and_ships_are_not_shared():
    scene = Scene(6)
    scene.sectors(VIOLET, "L0", "T0")
    outpost = scene.attach("L0", "trading_outpost")
    ship, theirs = scene.ship(TEAL, "probe", "H0", "engine"), scene.ship(VIOLET, "probe", "H0")
    crew, squad = scene.attach(ship, "combat_crew"), scene.craft(TEAL, "H0")
    scene.start()
    assert scene.refusal(TEAL, BuildMod("gun", outpost)) == scene.refusal(TEAL, BuildMod("gun", theirs)) == "Building"
    assert scene.refusal(TEAL, Transfer(crew, theirs)) == "SI-41"
    scene.done()
    assert scene.refusal(VIOLET, Hop(theirs, "L0", {squad: 1})) == "SI-12"
    scene.hop(ship, "L0", "T0")
    scene.fly(squad, "L0", "T0")
    assert scene.refusal(TEAL, Commit()) == "SI-14"
    scene.do(TEAL, {"kind": "remove_line", "index": 3})
    scene.commit()
    assert (scene.where(ship), scene.table.attacks) == ("T0", {})


def test_a_mixed_side_adds_up_rolls_one_die_and_loses_one_ship():
    scene = Scene(6)
    scene.sector("T1", ROSE, "kestrel")
    scene.sectors(LIME, "L1")
    scene.ship(ROSE, "probe", "T1", "combat_crew")
    scene.ship(LIME, "probe", "T1", "explorer_crew")
    scene.ship(TEAL, "flagship", "T1")
    scene.dice(6, 1)
    assert scene.start_battle("T1").sums == ((12, 0), (2 + 3 + 2 + 1, 2))
    scene.do(ROSE, LoseShip("lime-probe"))
    assert (scene.where("rose-probe"), scene.where("lime-probe")) == ("L1", None)


@pytest.mark.parametrize(
    ("holder", "fighter", "rolls"), [(SKY, False, True), (AMBER, True, True), (AMBER, False, False)]
)
def test_the_brotherhoods_die_needs_its_piece_or_its_sector(holder, fighter, rolls):
    scene = Scene(6)
    scene.sector("T1", holder, "kestrel")
    if fighter:
        scene.craft(SKY, "T1", "fighter")
    scene.ship(TEAL, "flagship", "T1")
    scene.dice(6, 1, 3)
    assert scene.start_battle("T1").sums[1][1] == (3 if rolls else 0)


def joint_attack():
    scene = Scene(6)
    scene.sector("T1", ROSE, "kestrel")
    for seat, at in ((TEAL, "L0"), (VIOLET, "R2")):
        scene.sectors(seat, at)
        scene.attach(at, "salvage_outpost")
    scene.attach("R2", "navigational_libraries")
    scene.ship(TEAL, "flagship", "T1")
    scene.dice(6, 1, 3, 3)
    return scene


def test_the_new_holder_explores_by_itself_but_both_salvage_and_the_team_scores_once():
    scene = joint_attack()
    scene.ship(VIOLET, "probe", "T1", "explorer_crew")
    scene.start_battle("T1").do(TEAL, Claim(TEAL))
    assert scene.heard(events.ExplorationRolled)[0].sensors == 0
    assert [(len(scene.view(seat).hand), scene.score(seat)) for seat in (TEAL, VIOLET)] == [(1, 1), (1, 1)]


def test_control_goes_to_a_partner_with_a_ship_still_there():
    scene = joint_attack()
    scene.ship(VIOLET, "probe", "T1")
    scene.ship(VIOLET, "cruiser", "T1")
    scene.mod("teal-flagship", "gun")
    scene.mod("teal-flagship", "gun")
    scene.hand(TEAL, "warriors_fate")
    scene.start_battle("T1").pass_to("post")
    scene.play(TEAL, "warriors_fate")
    scene.do(TEAL, Sacrifice("teal-flagship"))
    assert scene.table.holder("T1") == VIOLET


def test_a_partner_that_took_no_part_salvages_nothing():
    scene = joint_attack().start_battle("T1")
    assert [len(scene.view(seat).hand) for seat in (TEAL, VIOLET)] == [1, 0]


def test_one_homeworld_wins_for_the_team():
    scene = Scene(6)
    scene.ship(VIOLET, "flagship", "H4")
    scene.dice(6, 1)
    assert scene.start_battle("H4").game.result.winners == (TEAL, VIOLET)


def test_cards_that_harm_opponents_cannot_touch_a_teammate():
    scene = Scene(6)
    scene.sectors(VIOLET, "L3")
    scene.attach("L3", "combat_outpost")
    scene.ship(VIOLET, "probe", "H3", "gun", "combat_crew")
    scene.ship(TEAL, "probe", "H0")
    scene.hand(TEAL, "sabotage", "demolition_raid", "defectors", "infiltrator_crew")
    assert "play" not in scene.start().view(TEAL).decision.kinds


@pytest.mark.parametrize(("chat", "talkers"), [("always", [TEAL, ROSE]), ("others_turns", [ROSE]), ("off", [])])
def test_the_table_says_when_teammates_may_confer(chat, talkers):
    scene = Scene(6, team_chat=chat).start()
    assert [seat for seat in (TEAL, ROSE) if "say" in scene.view(seat).anytime.kinds] == talkers


def test_there_is_no_chat_without_teams():
    assert Scene().start().refusal(TEAL, Say("Hello")) == "Six Players"

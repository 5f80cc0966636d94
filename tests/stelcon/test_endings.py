"""Winning, the Victory Point variant, and the neutral boards."""

import pytest

from starhall.engine import Resign
from starhall.games.stelcon import events
from starhall.games.stelcon.rules.building import BuildMod, BuildShip, BuildSquad
from starhall.games.stelcon.rules.deeds import Scuttle
from starhall.games.stelcon.rules.endings import OfferDraw, PlayOn, Stop
from starhall.games.stelcon.rules.hops import Hop
from starhall.games.stelcon.rules.plays import Play
from starhall.games.stelcon.rules.retreat import DriveTo
from tests.stelcon.scenes import AMBER, LIME, ROSE, TEAL, VIOLET, Scene


def ending(scene):
    return (scene.game.result.winners, scene.heard(events.Ended)[0].why) if scene.game.result else None


def storm(home="H1", **options):
    """Teal's Flagship is about to take a homeworld."""
    scene = Scene(**options)
    scene.ship(TEAL, "flagship", home)
    scene.dice(6, 1)
    return scene


def test_the_conqueror_of_a_homeworld_wins_at_once_and_alone():
    """SI-58, SI-30: no casualty is taken first."""
    scene = storm()
    scene.ship(ROSE, "probe", "H1")
    assert ending(scene.start_battle("H1")) == ((TEAL,), "homeworld")
    assert scene.where("rose-probe") == "H1"


@pytest.mark.parametrize(
    ("holder", "dice", "points"), [(ROSE, (6, 1), (1, 0)), (ROSE, (1, 6), (0, 1)), (None, (6, 1), (0, 0))]
)
def test_a_battle_won_against_a_player_scores_1_in_every_game(holder, dice, points):
    """SI-57."""
    scene = Scene()
    scene.sector("L0", holder, "kestrel")
    scene.ship(TEAL, "probe", "L0", came_from="H0")
    scene.dice(*dice)
    scene.start_battle("L0")
    assert (scene.score(TEAL), scene.score(ROSE)) == points


@pytest.mark.parametrize(("before", "over"), [(1, False), (2, True)])
def test_in_the_variant_a_homeworld_scores_6_and_only_8_points_win(before, over):
    """SI-51."""
    scene = storm(victory_points=True)
    scene.points(TEAL, before)
    assert scene.start_battle("H1").score(TEAL) == before + 6
    assert ending(scene) == (((TEAL,), "points") if over else None)


@pytest.mark.parametrize("variant", [True, False])
def test_a_defender_wins_the_moment_that_it_has_8(variant):
    """SI-51."""
    scene = Scene(victory_points=variant)
    scene.points(ROSE, 7)
    scene.ship(TEAL, "probe", "H1")
    scene.dice(1, 6)
    assert ending(scene.start_battle("H1")) == (((ROSE,), "points") if variant else None)


def test_a_homeworld_pays_its_5_once_and_never_to_its_own_side():
    """SI-51."""
    scene = Scene(victory_points=True)
    scene.sectors(TEAL, "L0", "R0", "T0")
    scene.sector("L1", ROSE, "redvein")
    scene.sector("T1", ROSE, "tempest")
    scene.sector("R1", TEAL, "stronghold")
    scene.ship(TEAL, "corvette", "H1")
    reserve, avenger = scene.ship(TEAL, "flagship", "R1", "gun"), scene.ship(ROSE, "flagship", "L1")
    scene.dice(6, 1)
    assert scene.start_battle("H1").score(TEAL) == 6
    for seat, ship in ((ROSE, avenger), (TEAL, reserve)):
        scene.skip_to(seat, "movement")
        scene.dice(6, 1)
        scene.hop(ship, "H1")
        scene.commit()
        scene.fight("H1")
        scene.pass_all()
    assert [(it.side, it.points) for it in scene.heard(events.Scored) if it.why == "homeworld"] == [((TEAL,), 5)]
    assert [it.seat for it in scene.heard(events.SectorTaken)] == [TEAL, ROSE, TEAL]


def test_each_location_on_an_opponents_board_scores_before_step_1():
    """SI-52: a teammate's board gives none."""
    scene = Scene(6, victory_points=True)
    scene.sectors(TEAL, "T0", "L3", "T1", "C1")
    scene.sectors(VIOLET, "R2")
    scene.sector("H4", TEAL)
    scene.ship(LIME, "probe", "H1")
    scene.points(TEAL, 4)
    scene.start()
    assert (scene.score(TEAL), scene.score(VIOLET), ending(scene)) == (8, 8, ((TEAL, VIOLET), "points"))


@pytest.mark.parametrize("neutral", [True, False])
def test_boards_that_are_nobodys_score_nothing(neutral):
    """SI-52."""
    scene = Scene(2, neutral_boards=neutral)
    scene.sectors(TEAL, "T1", "T3", "L2")
    assert scene.start().score(TEAL) == 1


def dispossessed():
    """Teal has taken the Vanguard's homeworld, with its two free MODs."""
    scene = storm("H2", victory_points=True)
    scene.sectors(AMBER, "L2", "R2", "T2")
    scene.attach("L2", "trading_outpost")
    scene.ship(AMBER, "probe", "L2")
    scene.mod("H2", "production")
    scene.mod("H2", "production")
    return scene


def test_a_conquered_homeworld_is_a_sector_at_its_printed_values():
    """SI-53."""
    scene = dispossessed()
    scene.sectors(TEAL, "L0")
    scene.hand(TEAL, "combat_outpost")
    scene.start_battle("H2").pass_all()
    assert not scene.heard(events.ExplorationRolled)
    assert scene.refusal(TEAL, Play("combat_outpost", "attach", "H2")) == "Conquest Cards"
    scene.skip_to(TEAL)
    assert scene.budget() == 4 + 1 + (3 + 2) - 5
    assert scene.refusal(TEAL, BuildMod("gun", "H2")) == "Building"
    scene.do(TEAL, BuildShip("probe"), BuildSquad("squad"))
    assert (scene.where("teal-probe"), scene.craft_at("H0")) == ("H0", ["squad"])


def test_the_dispossessed_play_on_with_nothing_new_from_home():
    """SI-53."""
    scene = dispossessed()
    scene.hand(AMBER, "fighter_wing")
    scene.start_battle("H2").skip_to(AMBER)
    for action in (BuildShip("corvette"), BuildSquad("squad"), Play("fighter_wing", "launch")):
        assert scene.refusal(AMBER, action) == "SI-53"
    scene.do(AMBER, BuildMod("gun", "amber-probe"))
    assert len(scene.mods_on("H2")) == 2


def test_a_seat_with_no_homeworld_and_no_ship_is_out():
    """SI-53."""
    scene = dispossessed()
    scene.craft(AMBER, "L2")
    scene.craft(AMBER, "T2", "fighter")
    scene.hand(AMBER, "nebula")
    scene.start_battle("H2").skip_to(AMBER)
    scene.do(AMBER, Scuttle("amber-probe"))
    assert (scene.view(AMBER).hand, scene.discards, scene.galaxy.craft) == ((), ["nebula"], {})
    assert all(scene.galaxy.sectors[at].face_down and not scene.table.holder(at) for at in ("L2", "R2", "T2"))
    assert scene.cards_on("L2") == ["trading_outpost"]
    scene.skip_to(ROSE)
    scene.skip_to(VIOLET)
    assert [event.seats for event in scene.heard(events.TurnBegan)][-3:] == [(TEAL,), (ROSE,), (VIOLET,)]


def test_the_last_side_left_wins():
    """SI-53."""
    assert ending(storm("H2", players=2, victory_points=True).start_battle("H2")) == ((TEAL,), "last_side")


def test_a_teammates_pieces_retreat_from_the_sectors_of_a_seat_that_is_out():
    scene = storm(players=6, victory_points=True)
    scene.sectors(ROSE, "T4")
    scene.sectors(LIME, "L4")
    ship = scene.ship(LIME, "probe", "T4")
    scene.start_battle("H1")
    assert (scene.galaxy.empires[ROSE].out, scene.where(ship)) == (True, "L4")


def test_a_ship_that_is_forced_into_battle_before_it_has_moved_moves_no_more():
    scene = Scene(6, victory_points=True)
    scene.sector("H0", ROSE)
    scene.sectors(TEAL, "T0")
    last, guest = scene.ship(TEAL, "probe", "T0"), scene.ship(VIOLET, "flagship", "T0")
    scene.ship(VIOLET, "probe", "H3")
    scene.dice(6, 1, 3)
    scene.start(step="movement").do(TEAL, Scuttle(last))
    scene.do(VIOLET, DriveTo("L0"))
    assert (scene.asked, scene.table.holder("L0")) == ("movement", VIOLET)
    assert scene.refusal(VIOLET, Hop(guest, "H0")) == "Movement"
    assert scene.options(VIOLET, "hop") == ["violet-probe"]


def test_a_homeworld_left_ownerless_has_militia_and_scores_nothing():
    scene = storm(victory_points=True)
    scene.sector("H2", ROSE)
    scene.sectors(AMBER, "L2")
    scene.ship(AMBER, "probe", "L2")
    scene.ship(TEAL, "dreadnaught", "H2")
    scene.start_battle("H1")
    assert (scene.table.holder("H2"), scene.galaxy.sectors["H2"].face_down) == (None, False)
    scene.dice(6, 1)
    scene.fight("H2")
    assert (scene.sums[1], scene.table.holder("H2"), scene.score(TEAL)) == ((7 + 1, 0), TEAL, 6)


def neutral(hull="flagship"):
    """H1 is the Vanguard's board: 7 guns and 3 fuel."""
    scene = Scene(2, neutral_boards=True)
    scene.sectors(TEAL, "L1")
    scene.ship(TEAL, hull, "H1", came_from="L1")
    return scene


def test_a_neutral_homeworld_is_colonised_like_a_sector_and_wins_nothing():
    """SI-56."""
    scene = neutral()
    scene.hand(TEAL, "asteroid_field", "supernova")
    scene.dice(6, 1, 6)
    scene.start_battle("H1").pass_all()
    assert (scene.sums[1], scene.game.result, scene.score(TEAL), scene.yields("H1")) == ((8, 0), None, 0, 4)
    scene.play(TEAL, "asteroid_field", target="H1")
    assert scene.options(TEAL, "play", card="supernova", mode="supernova") == ["L1"]
    scene.skip_to(TEAL)
    scene.do(TEAL, BuildMod("gun", "H1"), BuildMod("production", "H1"), BuildShip("probe"))
    assert scene.refusal(TEAL, BuildMod("gun", "H1")) == "Building"
    assert (scene.mods_on("H1"), scene.where("teal-probe")) == (["gun", "production"], "H0")


@pytest.mark.parametrize("pyrrhic", [False, True])
def test_a_neutral_homeworld_is_never_discarded_or_turned_down(pyrrhic):
    """SI-56."""
    scene = neutral("probe")
    scene.hand(TEAL, "warriors_fate")
    scene.dice(1, 1, 6)
    scene.start_battle("H1").pass_to("post")
    if pyrrhic:
        scene.play(TEAL, "warriors_fate")
    scene.pass_all()
    assert scene.outcome.winner == ("attacker" if pyrrhic else "defender")
    assert (scene.table.holder("H1"), scene.galaxy.sectors["H1"].face_down) == (None, False)


def test_a_neutral_homeworld_is_never_scouted():
    """SI-56."""
    scene = Scene(2, neutral_boards=True)
    scene.sectors(TEAL, "L1")
    scene.attach("L1", "trading_outpost")
    squad = scene.craft(TEAL, "L1")
    scene.start(step="movement").fly(squad, "H1")
    assert scene.refusal(TEAL, {"kind": "commit"}) == "SI-13"


def last_turn(round=40, **options):
    """Teal and rose each produce 4, and amber 3."""
    return Scene(3, round=round, **options)


def play_out(scene):
    scene.start(AMBER, "operations").done()
    return ending(scene)


def test_at_the_round_limit_points_come_first_then_production_then_sectors():
    """SI-57."""
    level, points, production, sectors = (last_turn() for _ in range(4))
    points.points(AMBER, 1)
    production.sectors(AMBER, "L2", "R2")
    production.sector("L1", ROSE, "redvein")
    sectors.sectors(AMBER, "L2")
    winners = [play_out(scene)[0] for scene in (level, points, production, sectors)]
    assert winners == [(TEAL, ROSE), (AMBER,), (ROSE,), (AMBER,)]
    assert play_out(last_turn(39)) is None
    assert play_out(last_turn(7, round_limit=7)) == ((TEAL, ROSE), "round_limit")


@pytest.mark.parametrize(("round", "asked"), [(30, False), (40, True), (41, False), (50, True)])
@pytest.mark.parametrize("wish", [PlayOn(), Stop()])
def test_with_no_limit_play_goes_on_while_anyone_wishes(round, asked, wish):
    """SI-57."""
    scene = last_turn(round, round_limit=None)
    play_out(scene)
    assert (scene.asked == "playing_on") == asked
    if asked:
        assert scene.view(TEAL).decision.default == Stop()
        for seat, answer in ((TEAL, Stop()), (ROSE, wish), (AMBER, Stop())):
            scene.do(seat, answer)
    assert bool(ending(scene)) == (asked and wish == Stop())


def test_a_draw_needs_every_seats_offer_to_stand():
    """SI-57."""
    scene = Scene(3).start()
    scene.do(TEAL, OfferDraw())
    scene.do(ROSE, OfferDraw(), OfferDraw(False))
    scene.do(AMBER, OfferDraw())
    scene.skip_to(ROSE)
    assert (ending(scene), scene.view().draw_offers) == (None, (TEAL, AMBER))
    scene.do(ROSE, OfferDraw())
    assert ending(scene) == ((TEAL, ROSE, AMBER), "agreed")


def test_a_resigned_seat_is_played_on_while_two_sides_remain():
    """SI-58."""
    scene = Scene(3).start()
    scene.do(TEAL, Resign())
    assert (ending(scene), scene.game.waiting) == (None, (TEAL,))
    scene.do(AMBER, Resign())
    assert ending(scene) == ((ROSE,), "resignation")


def test_a_resigned_seat_loses_though_its_ships_go_on_to_conquer():
    """SI-58."""
    scene = storm().start(step="operations")
    scene.do(TEAL, Resign())
    scene.fight("H1")
    assert ending(scene) == ((), "homeworld")


def test_there_is_no_vote_or_deal_and_no_safe_passage():
    """SI-59: off-turn, a seat can only change its own settings, resign or offer a draw."""
    scene = Scene()
    scene.sectors(ROSE, "L0")
    ship = scene.ship(TEAL, "probe", "H0", "engine")
    scene.start(step="movement").hop(ship, "L0")
    assert set(scene.view(ROSE).anytime.kinds) == {"ask_level", "rest", "priority", "delegate", "resign", "offer_draw"}
    assert scene.refusal(TEAL, {"kind": "hop", "ship": ship, "to": "T0"}) == "Movement"

"""How the bots build and move, alone and in a team."""

import pytest

import starhall
from starhall.engine import Commit, Rewrite
from starhall.games.stelcon import events
from starhall.games.stelcon.rules.deeds import Scuttle
from starhall.games.stelcon.rules.endings import Stop
from starhall.games.stelcon.rules.hops import Fly, Hop
from starhall.games.stelcon.rules.table import edit
from tests.stelcon.scenes import ROSE, TEAL, VIOLET, Scene

both = pytest.mark.parametrize("name", ["easy", "normal"])


def play_until(scene, name, *kinds):
    """The active side is played by bots and the rest by defaults, until such a question or the turn's end."""
    side, turn = scene.galaxy.turn.seats, scene.galaxy.turn.number
    bots = {seat: starhall.bot(name, seed=1) for seat in side}
    for _ in range(200):
        if scene.game.result or scene.galaxy.turn.number != turn or scene.asked in kinds:
            return scene
        view = scene.view(seat := scene.game.waiting[0])
        scene.do(seat, bots[seat].choose(view) if seat in side else view.decision.default)
    raise AssertionError("The turn does not end.")


def moved(scene, name="normal"):
    return play_until(scene.start(), name, "operations")


@both
def test_the_first_turn_spends_all_its_fuel_and_attacks_both_ways(name):
    scene, spare = Scene().start(), []
    scene.watchers.append(lambda _: spare.append(scene.budget()) if scene.asked == "star_dock" else None)
    play_until(scene, name, "movement")
    assert spare[-1] == 0
    assert set(play_until(scene, name, "operations").table.attacks) == {"L0", "R0"}


def test_an_outpost_gets_a_production_mod_in_the_turn_it_is_played():
    scene = Scene()
    scene.sector("L0", TEAL, "redvein")
    scene.ship(TEAL, "corvette", "L0")
    scene.hand(TEAL, "trading_outpost")
    [outpost] = moved(scene).table.cards_on("L0")
    assert scene.mods_on(outpost.id) == ["production"]


@both
def test_a_small_shortage_costs_a_squad_and_no_ship(name):
    scene = Scene()
    ship = scene.ship(TEAL, "dreadnaught", "H0", "squad")
    moved(scene, name)
    assert scene.where(ship)
    assert [event.how for event in scene.heard(events.PieceLost)] == ["scuttled"]


def test_a_plan_is_dropped_when_it_names_a_piece_that_has_gone():
    """The same holdings, but another squad."""
    bot = starhall.bot("normal", seed=1)
    for serial in (10, 20):
        scene = Scene()
        edit(scene.game, serial=serial)
        scene.ship(TEAL, "dreadnaught", "H0")
        squad = scene.craft(TEAL, "H0")
        assert bot.choose(scene.start().view(TEAL)) == Scuttle(squad)


@both
def test_a_wreck_is_repaired_and_built_again(name):
    scene = Scene()
    scene.dock(TEAL, probe="shipyard", corvette="salvage_yard", cruiser="salvage_yard")
    scene.dock(TEAL, dreadnaught="salvage_yard", flagship="salvage_yard")
    moved(scene, name)
    assert scene.where("teal-probe")
    assert (scene.docked(TEAL, "corvette"), scene.docked(TEAL, "flagship")) == ("shipyard", "salvage_yard")


@both
def test_an_unguarded_homeworld_is_taken_when_it_is_in_reach(name):
    scene = Scene()
    scene.sectors(TEAL, "L0", "R0", "T0", "L1")
    scene.ship(TEAL, "flagship", "L1", "gun", "gun", "gun")
    assert "H1" in moved(scene, name).table.attacks


def test_engines_are_built_to_reach_a_homeworld():
    scene = Scene()
    for at, card in (("L0", "redvein"), ("T0", "stronghold"), ("R1", "tempest")):
        scene.sector(at, TEAL, card)
    ship = scene.ship(TEAL, "flagship", "T0")
    moved(scene)
    assert (scene.where(ship), "engine" in scene.mods_on(ship)) == ("H1", True)


@both
def test_a_probe_is_not_thrown_at_a_fleet(name):
    scene = Scene()
    scene.sectors(TEAL, "L0", "R0", "T0")
    scene.sector("R1", ROSE, "redvein")
    scene.ship(TEAL, "probe", "T0")
    scene.ship(ROSE, "flagship", "R1", "gun", "gun")
    assert "R1" not in play_until(scene.start(step="movement"), name, "operations").table.attacks


@both
def test_the_fleet_comes_home_when_a_rival_is_at_the_gate(name):
    scene = Scene()
    scene.sector("L0", ROSE, "stronghold")
    scene.sector("R0", TEAL)
    scene.ship(ROSE, "flagship", "L0", "gun")
    ship = scene.ship(TEAL, "cruiser", "R0", "gun")
    play_until(scene.start(step="movement"), name, "operations")
    assert scene.where(ship) == "H0"


@both
def test_a_distant_ship_is_scuttled_to_pay_for_a_guard(name):
    scene = Scene()
    scene.sector("L0", ROSE, "stronghold")
    scene.sector("T2", TEAL, "ashfall")
    scene.ship(ROSE, "flagship", "L0", "gun")
    far = scene.ship(TEAL, "flagship", "T2")
    moved(scene, name)
    assert scene.where(far) is None
    assert scene.table.ships_at("H0", (TEAL,))


@both
def test_squads_ride_into_the_attack(name):
    scene = Scene()
    scene.sector("L0", None, "stronghold")
    scene.sector("R0", TEAL)
    scene.ship(TEAL, "probe", "H0", "double")
    play_until(scene.start(step="movement"), name, "operations")
    assert scene.craft_at("L0") == ["double"]


@both
@pytest.mark.parametrize(("card", "kept"), [("ashfall", False), ("redvein", True)])
def test_an_idle_squad_scouts_keeps_only_a_good_sector_and_comes_back(name, card, kept):
    scene = Scene()
    scene.sector("R0", TEAL, "kestrel")
    squad = scene.craft(TEAL, "H0")
    scene.top("sector", card)
    play_until(scene.start(step="movement"), name)
    assert (len(scene.heard(events.Scouted)), "L0" in scene.galaxy.sectors, scene.where(squad)) == (1, kept, "H0")


@both
def test_a_sector_that_was_turned_down_in_the_open_can_be_scouted(name):
    """SI-34: its card is no secret, so it is not among the seat's scouted ones."""
    scene = Scene()
    scene.sector("R0", TEAL)
    scene.sector("L0", None, "redvein", face_down=True)
    scene.craft(TEAL, "H0")
    play_until(scene.start(step="movement"), name)
    assert len(scene.heard(events.SectorLeft)) == 1


@pytest.mark.parametrize(("explored", "rolls"), [(-1, 1), (1, 0)])
def test_odono_explores_again_only_what_could_improve(explored, rolls):
    scene = Scene(races=("odono",))
    scene.sector("L0", TEAL, explored=explored)
    scene.ship(TEAL, "probe", "L0")
    assert len(play_until(scene.start(step="operations"), "normal").heard(events.ExplorationRolled)) == rolls


def raid_or_settle(**options):
    """A poor sector of a rival's, or a rich one that nobody holds."""
    scene = Scene(**options)
    scene.sectors(TEAL, "L0", "R0", "T0", "L3")
    scene.sector("R1", ROSE, "flintgate", explored=-1)
    scene.sector("C0", None, "redvein")
    scene.lane("T0", "C0")
    return scene, scene.ship(TEAL, "cruiser", "T0")


@pytest.mark.parametrize(
    ("options", "points", "goal"), [({}, 0, "C0"), ({"victory_points": True}, 7, "R1"), ({"round": 40}, 0, "R1")]
)
def test_points_come_first_when_they_will_decide_the_game(options, points, goal):
    scene, ship = raid_or_settle(**options)
    scene.points(TEAL, points)
    assert play_until(scene.start(step="movement"), "normal", "operations").where(ship) == goal


@both
def test_an_empire_with_nothing_but_debts_ends_its_turn(name):
    scene = Scene()
    scene.sector("L0", TEAL, "ashfall", explored=-1)
    for _ in range(3):
        scene.attach("L0", "pirate_haven")
    scene.mod("H0", "gun")
    scene.mod("H0", "gun")
    scene.dock(TEAL, probe="shipyard")
    assert play_until(scene.start(), name).galaxy.turn.seats == (ROSE,)


@both
def test_a_dispossessed_seat_goes_for_its_homeworld(name):
    scene = Scene(victory_points=True)
    scene.sector("H0", ROSE)
    for at, card in (("L0", "redvein"), ("T0", "stronghold"), ("R0", "tempest")):
        scene.sector(at, TEAL, card)
    ship = scene.ship(TEAL, "flagship", "L0")
    assert moved(scene, name).where(ship) == "H0"


@both
def test_it_stops_a_game_that_has_no_limit(name):
    scene = Scene(2, round=40, round_limit=None).start(ROSE, "operations")
    scene.skip_to(TEAL, "playing_on")
    assert starhall.bot(name, seed=1).choose(scene.view(TEAL)) == Stop()


def team():
    """Teal is a person, and violet a bot."""
    scene = Scene(6)
    persons, bots = scene.ship(TEAL, "probe", "H0"), scene.ship(VIOLET, "corvette", "H3")
    return scene, starhall.bot("normal", seed=1), persons, bots


def test_a_bot_adds_its_own_lines_to_a_persons_and_then_confirms():
    scene, bot, persons, bots = team()
    scene.start(step="movement").do(TEAL, Hop(persons, "L0"), Commit())
    scene.do(VIOLET, bot.choose(scene.view(VIOLET)))
    assert [line.pieces for line in scene.view(TEAL).draft.lines] == [(persons,), (bots,)]
    assert bot.choose(scene.view(VIOLET)) == Commit()
    assert starhall.bot("normal", seed=2).choose(scene.view(VIOLET)) == Commit()  # As after a restart.


def test_a_bot_accepts_a_plan_from_which_its_lines_were_removed():
    scene, bot, persons, _ = team()
    scene.start(step="movement")
    scene.do(VIOLET, bot.choose(scene.view(VIOLET)))
    scene.do(TEAL, Rewrite((Hop(persons, "L0"),)), Commit())
    assert bot.choose(scene.view(VIOLET)) == Commit()


def test_lines_that_were_never_entered_are_offered_again():
    scene, bot, _, _ = team()
    view = scene.start(step="movement").view(VIOLET)
    first = bot.choose(view)
    assert isinstance(first, Rewrite)
    assert bot.choose(view) == first


def test_a_bot_repairs_a_plan_that_is_at_fault():
    scene, bot, persons, _ = team()
    scene.sector("R0", ROSE)
    squad = scene.craft(TEAL, "H0")
    scene.start(step="movement").do(TEAL, Hop(persons, "L0"), Fly(squad, "R0"))
    scene.do(VIOLET, bot.choose(scene.view(VIOLET)))
    assert scene.view(TEAL).draft.lines == (Hop(persons, "L0"),)


def test_a_bot_joins_its_teammates_attack_where_neither_could_win_alone():
    scene = Scene(6)
    scene.sector("L1", TEAL)
    scene.sector("R1", VIOLET)
    scene.ship(ROSE, "flagship", "H1", "gun", "gun")
    persons, bots = scene.ship(TEAL, "flagship", "L1", "gun", "gun"), scene.ship(VIOLET, "flagship", "R1", "gun")
    scene.start(step="movement")
    alone = starhall.bot("normal", seed=1).choose(scene.view(VIOLET))
    assert Hop(bots, "H1") not in getattr(alone, "lines", ())
    scene.do(TEAL, Hop(persons, "H1"), Commit())
    assert Hop(bots, "H1") in starhall.bot("normal", seed=1).choose(scene.view(VIOLET)).lines


@both
def test_two_bots_both_move_and_agree(name):
    scene, _, persons, bots = team()
    play_until(scene.start(step="movement"), name, "operations")
    assert scene.where(persons) in ("L0", "R0")
    assert scene.where(bots) in ("L3", "R3")

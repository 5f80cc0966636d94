"""Positions of kinds that `hard` has misplayed."""

from math import nextafter

import pytest

import starhall
from starhall.games.stelcon import events
from starhall.games.stelcon.bot import BOTS
from starhall.games.stelcon.bot.hard.fortunes import REACH, Fortunes, Odds
from starhall.games.stelcon.bot.hard.hands import Draw
from starhall.games.stelcon.rules.plays import Play
from starhall.games.stelcon.rules.polls import Pass
from starhall.games.stelcon.rules.verbs.skills import DiscardTops, KeepTops
from tests.stelcon.scenes import AMBER, ROSE, TEAL, VIOLET, Scene


def choice(scene, seat=TEAL):
    view = scene.view(seat)
    return view.decision.check(starhall.bot("hard", seed=1).choose(view))


def play_turn(scene, until=None, bot=None):
    """Teal is played by `hard` and the rest by defaults, until such a question or the turn's end."""
    turn, bot = scene.galaxy.turn.number, bot or starhall.bot("hard", seed=1)
    for _ in range(300):
        if scene.game.result or scene.galaxy.turn.number != turn or scene.asked == until:
            return scene
        view = scene.view(seat := scene.game.waiting[0])
        scene.do(seat, bot.choose(view) if seat == TEAL else view.decision.default)
    raise AssertionError("The turn does not end.")


def settled(players=2, **options):
    """Each seat holds its gates."""
    scene = Scene(players, round=4, **options)
    for seat, empire in scene.galaxy.empires.items():
        scene.sectors(seat, f"L{empire.home[1]}", f"R{empire.home[1]}")
    return scene


@pytest.mark.parametrize(("players", "race"), [(2, "syyzlok"), (4, "brotherhood")])
def test_it_does_not_leave_the_best_race_to_a_rival(players, race):
    game = starhall.new_game("stelcon", players, seed=1)
    view = game.view(game.waiting[0])
    assert {starhall.bot("hard", seed=seed).choose(view).race for seed in range(5)} == {race}


def test_it_spends_a_card_so_as_not_to_lose_a_turn_on_a_poor_early_colony():
    scene = Scene(2)
    scene.sectors(TEAL, "L0")
    scene.sector("T0", None, "flintgate")
    scene.ship(TEAL, "probe", "T0", came_from="L0")
    scene.hand(TEAL, "changing_fate")
    scene.dice(2, 4)
    scene.start_battle("T0").pass_to("post")
    assert choice(scene) == Play("changing_fate", "boost")


@pytest.mark.parametrize(("sector", "expected"), [("flintgate", DiscardTops()), ("umber_crown", KeepTops())])
def test_a_telepath_minds_the_sector_that_is_about_to_be_colonised(sector, expected):
    scene = Scene(2)
    crew = scene.attach(scene.ship(TEAL, "probe", "H0"), "telepath_crew")
    scene.top("sector", sector)
    scene.top("conquest", "no_fate" if sector == "flintgate" else "genetic_libraries")
    scene.start().use(TEAL, crew, "peek")
    assert choice(scene) == expected


def test_it_buys_no_engine_for_a_jump_that_a_card_in_hand_gives():
    scene = Scene(2, races=("vanguard",), round=2)
    scene.sector("L0", TEAL, "ashfall")
    scene.sector("R0", TEAL, "brindle")
    scene.dock(TEAL, probe="salvage_yard", corvette="salvage_yard", dreadnaught="salvage_yard", flagship="salvage_yard")
    scene.hand(TEAL, "solar_sails")
    play_turn(scene.start(), "operations")
    assert scene.where("teal-cruiser")[0] == "T"
    assert (scene.cards_on("teal-cruiser"), scene.mods_on("teal-cruiser")) == (["solar_sails"], [])


def test_it_does_not_raze_an_outpost_that_it_is_about_to_capture():
    scene = settled()
    scene.sector("T1", TEAL, "redvein")
    scene.ship(TEAL, "flagship", "T1")
    outpost = scene.attach("R2", "trading_outpost")
    scene.mod(outpost, "production")
    scene.hand(TEAL, "demolition_raid")
    scene.dice(6, 1)
    play_turn(scene.start())
    assert (scene.table.holder("R2"), scene.cards_on("R2")) == (TEAL, ["trading_outpost"])


def test_it_charts_a_lane_to_the_gate_of_a_weak_rival():
    scene = settled(4)
    scene.sector("T0", TEAL, "umber_crown")
    for gate in ("L0", "R0"):
        scene.attach(gate, "asteroid_field")
        scene.attach(gate, "asteroid_field")
    scene.ship(TEAL, "flagship", "T0", "double", "double")
    scene.dock(AMBER, **dict.fromkeys(("corvette", "cruiser", "dreadnaught", "flagship"), "salvage_yard"))
    scene.hand(TEAL, "charted_lane")
    play_turn(scene.start(), "operations")
    [lane] = scene.heard(events.LaneLaid)
    assert scene.table.holder(lane.b) in (ROSE, AMBER, VIOLET)
    assert lane.b in scene.table.attacks


def test_a_hostile_card_goes_to_the_rival_at_its_gate():
    scene = Scene(4, round=4)
    scene.sector("L0", ROSE, "kestrel")
    scene.sector("L1", ROSE, "redvein")
    scene.sector("T1", ROSE, "dunmere")
    scene.ship(ROSE, "flagship", "L0", "double", "squad")
    scene.ship(ROSE, "corvette", "L0")
    scene.ship(TEAL, "corvette", "H0")
    scene.sector("L2", AMBER, "stronghold", explored=1)
    scene.hand(TEAL, "gravity_well_destabilizer")
    assert choice(scene.start(step="operations")) == Play("gravity_well_destabilizer", "attach", "L1")


@pytest.mark.parametrize(("onlooker", "expected"), [(True, Play("changing_fate", "boost")), (False, Pass())])
def test_with_its_homeworld_falling_it_narrows_a_gap_that_another_may_close(onlooker, expected):
    scene = Scene()
    scene.ship(ROSE, "flagship", "H0")
    scene.hand(TEAL, "changing_fate")
    if onlooker:
        scene.onlooker()
    scene.dice(4, 3)
    scene.start_battle("H0").pass_to("post")
    assert scene.sums == ((11, 1), (8, 0))
    assert choice(scene) == expected


def test_a_lead_that_is_safe_from_dice_is_still_widened_against_full_hands():
    scene = Scene()
    scene.ship(TEAL, "flagship", "H1", "double", "double", "double")
    ship = scene.ship(ROSE, "probe", "H1")
    scene.ship(TEAL, "probe", "H1")
    scene.attach(ship, "combat_crew")
    scene.hand(TEAL, "no_fate")
    for seat, card in ((ROSE, "combat_outpost"), (AMBER, "asteroid_field"), (VIOLET, "trading_outpost")):
        scene.hand(seat, *[card] * 4)
    scene.start_battle("H1").pass_to("pre")
    assert scene.sums == ((14, 0), (8, 1))
    assert choice(scene).card == "no_fate"


def test_it_joins_a_teammates_attack_and_does_not_count_it_among_the_defenders():
    scene = Scene(6, round=4)
    scene.sector("L1", TEAL, "ashfall")
    scene.sector("R1", VIOLET, "brindle")
    scene.ship(TEAL, "flagship", "L1")
    partner = scene.ship(VIOLET, "flagship", "R1", "gun", "gun", "gun")
    scene.ship(ROSE, "cruiser", "H1")
    scene.start(step="movement").hop(partner, "H1")
    scene.do(TEAL, choice(scene))
    assert scene.view(TEAL).situation.galaxy.ships["teal-flagship"].at == "H1"


def attack_odds_after_watching(kept):
    """Rose ends a turn with that many cards, and draws up to five."""
    scene, bot = settled(races=("syyzlok", "odono")), BOTS["hard"](1)
    scene.onlooker(TEAL)
    scene.hand(ROSE, *["combat_outpost"] * kept)
    play_turn(scene.start(ROSE, "operations"), bot=bot)
    view = scene.view(TEAL)
    assert view.hand_sizes[ROSE] == 5
    bot.choose(view)
    [rival] = bot.staff.judge(view, view.table).theatre.rivals
    return rival.odds.attack(3)


def test_it_fears_a_hand_that_was_kept_more_than_one_just_drawn():
    assert attack_odds_after_watching(kept=5) < attack_odds_after_watching(kept=0) - 0.1


def test_a_certain_win_leaves_its_chance_below_one_and_its_search_ends():
    """At the round limit, far ahead on points."""
    scene, bot = settled(round_limit=4), BOTS["hard"](1)
    scene.points(TEAL, 600)
    view = scene.start().view(TEAL)
    assert 0.999 < bot.staff.standing(view, view.table) < 1
    assert play_turn(scene, "movement", bot).asked == "movement"


@pytest.mark.parametrize(("lead", "chance"), [(nextafter(REACH, 0), 1), (nextafter(-REACH, 0), 0), (0, 0.5)])
def test_odds_hold_to_the_very_edge_of_their_table(lead, chance):
    assert Odds([((), ())])(lead) == chance


@pytest.mark.parametrize(("pace", "helped"), [("live", True), ("correspondence", False)])
def test_it_counts_on_onlookers_to_save_its_homeworld_only_if_they_will_be_asked(pace, helped):
    scene = settled(4, pace=pace)
    scene.hand(AMBER, *["combat_outpost"] * 5)
    view = scene.start().view(TEAL)
    odds = Fortunes(view, {AMBER: Draw(turn=9, kept=5, size=5)}).against((ROSE,))
    assert (odds.stormed(2) < odds.raided(2)) == helped

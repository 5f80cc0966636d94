"""Combat, up to the verdict."""

import pytest

from starhall.games.stelcon import events
from starhall.games.stelcon.rules.plays import Play, Use
from tests.stelcon.scenes import AMBER, ROSE, TEAL, Scene


def skirmish(*dice, card="kestrel", holder=ROSE, **options):
    """Teal's Probe attacks two guns: 3 firepower and 1 wins-ties, against 2 and 0."""
    scene = Scene(**options)
    scene.sector("L1", holder, card)
    scene.ship(TEAL, "probe", "L1")
    scene.sectors(TEAL, "T1")
    scene.onlooker()
    scene.dice(*dice)
    return scene


def test_a_sector_counts_its_guns_its_mods_and_its_cards():
    """SI-21, SI-37."""
    scene = skirmish()
    scene.mod(scene.attach("L1", "combat_outpost"), "gun")
    scene.mod(scene.attach("L1", "combat_outpost"), "gun", disabled=True)
    scene.attach("L1", "planetary_cannon")
    scene.attach("L1", "our_only_hope")
    assert scene.start_battle("L1").sums == ((3, 1), (2 + 1 + 4, 0))


def test_a_fleet_counts_ships_guns_squads_fighters_and_the_cards_aboard():
    """SI-21."""
    scene = skirmish()
    scene.ship(ROSE, "flagship", "L1", "gun", "squad", "double", "combat_crew", "fuzzy_dice")
    scene.craft(ROSE, "L1", "fighter")
    scene.ship(ROSE, "probe", "H1", "combat_crew")
    assert scene.start_battle("L1").sums == ((2, 0), (2 + 6 + 1 + 1 + 2 + 1 + 1, 3))


@pytest.mark.parametrize("type", ["squad", "fighter"])
def test_any_craft_denies_space_superiority(type):
    """SI-21."""
    scene = skirmish()
    scene.attach("L1", "trading_outpost")
    scene.craft(ROSE, "L1", type)
    assert scene.start_battle("L1").sums == ((2, 0), (3, 0))


def test_space_superiority_is_judged_as_pre_closes():
    """SI-21, SI-47: the last squad is scrambled out of the battle."""
    scene = skirmish(1, 1)
    scene.attach("L1", "trading_outpost")
    squad = scene.craft(ROSE, "L1")
    scene.hand(ROSE, "scramble_fighters")
    scene.start_battle("L1").play(ROSE, "scramble_fighters", target=f"{squad} H1")
    scene.pass_to("post")
    assert scene.sums == ((4, 1), (3, 0))


def test_only_the_plays_of_post_follow_the_dice():
    """SI-22."""
    scene = skirmish(1, 1)
    scene.ship(ROSE, "probe", "L1", "gun")
    scene.attach("teal-probe", "combat_crew")
    late = ("changing_fate", "hubris", "warriors_fate")
    scene.hand(ROSE, *late, "nebula", "our_only_hope", "defectors", "no_fate", "scramble_fighters")
    scene.start_battle("L1")
    assert not set(late) & set(scene.options(ROSE, "play"))
    scene.pass_to("post")
    assert scene.options(ROSE, "play") == list(late)


def test_a_card_drawn_after_one_battle_serves_in_the_battle_that_it_forces():
    """SI-22, SI-30: Salvage Outpost draws come before the forced battle."""
    scene = Scene()
    scene.sectors(TEAL, "T0")
    scene.attach("T0", "salvage_outpost")
    scene.sector("T1", ROSE, "kestrel")
    scene.ship(ROSE, "probe", "T1")
    scene.ship(ROSE, "cruiser", "T1")
    scene.ship(TEAL, "flagship", "T1")
    scene.sector("L0", TEAL, "halcyon")
    scene.top("conquest", "our_only_hope")
    scene.dice(6, 1, 3)
    scene.start_battle("T1")
    scene.do(ROSE, {"kind": "lose_ship", "ship": "rose-probe"})
    scene.do(TEAL, {"kind": "drive_to", "to": "L0"})
    assert (scene.window, scene.galaxy.battle.at) == ("pre", "L0")
    assert "rally" in scene.options(TEAL, "play", card="our_only_hope")


def test_changing_fate_adds_2_with_no_cap():
    """SI-23, SI-37."""
    scene = skirmish(6, 1)
    scene.hand(TEAL, "changing_fate", "changing_fate")
    scene.start_battle("L1").pass_to("post")
    scene.play(TEAL, "changing_fate")
    scene.play(TEAL, "changing_fate")
    assert scene.sums[0] == (3 + 6 + 4, 3)
    assert len(scene.heard(events.DiceRolled)) == 1


@pytest.mark.parametrize(("crews", "winner"), [((), "attacker"), (("fuzzy_dice",), "defender")])
def test_a_tie_goes_to_the_most_wins_ties(crews, winner):
    scene = skirmish(4, 1)
    scene.attach("teal-probe", "telepath_crew")
    scene.ship(ROSE, "corvette", "L1", *crews)
    scene.start_battle("L1").pass_all()
    assert (scene.outcome.attacker.score, scene.outcome.defender.score, scene.outcome.winner) == (6, 6, winner)


def test_tie_breaks_add_dice_until_one_side_wins():
    """SI-24."""
    scene = skirmish(2, 1, 3, 3, 1, 2)
    scene.hand(ROSE, "changing_fate")
    scene.start_battle("L1").pass_to("post")
    scene.play(ROSE, "changing_fate")
    for sums in (((5, 1), (5, 1)), ((8, 1), (8, 1)), ((9, 1), (10, 1))):
        assert (scene.window, scene.sums) == ("post", sums)
        scene.poll()
    assert scene.outcome.winner == "defender"


@pytest.mark.parametrize(("die", "rout"), [(5, False), (6, True)])
def test_twice_the_losers_final_score_destroys_all_that_it_has_there(die, rout):
    """SI-25: 11 or 12, against 6."""
    scene = Scene()
    scene.sector("L1", ROSE, "kestrel")
    scene.ship(TEAL, "flagship", "L1")
    scene.ship(ROSE, "probe", "L1", "squad")
    scene.dice(die, 1)
    scene.start_battle("L1")
    assert (scene.outcome.rout, scene.craft_at("H1")) == (rout, [] if rout else ["squad"])


@pytest.mark.parametrize("holder", [ROSE, None])
def test_an_empty_sector_of_a_player_can_rout_but_militia_cannot(holder):
    """SI-25: 10 against 5."""
    scene = Scene()
    scene.sector("L0", holder, "stronghold")
    scene.attach("L0", "combat_outpost")
    ship = scene.ship(TEAL, "probe", "L0", "squad", came_from="H0")
    scene.dice(1, 6)
    assert scene.start_battle("L0").sums == ((5, 1), (10, 0))
    assert (scene.where(ship), scene.craft_at("H0")) == ((None, []) if holder else ("H0", ["squad"]))


def test_a_winning_defender_does_not_explore():
    """SI-26."""
    scene = skirmish(1, 6)
    scene.ship(ROSE, "probe", "L1")
    scene.start_battle("L1").pass_all()
    assert scene.outcome.winner == "defender"
    assert not scene.heard(events.ExplorationRolled)


def test_hubris_swaps_the_natural_dice_and_bonuses_stay():
    """SI-27."""
    scene = skirmish(1, 5, 6)
    scene.hand(TEAL, "changing_fate", "warriors_fate", "hubris")
    scene.start_battle("L1").pass_to("post")
    scene.play(TEAL, "changing_fate")
    scene.play(TEAL, "warriors_fate")
    scene.play(TEAL, "hubris", "swap")
    assert scene.sums == ((3 + 5 + 2 + 6, 4), (2 + 1, 0))


def test_in_a_tie_break_hubris_swaps_only_the_latest_dice():
    """SI-27."""
    scene = skirmish(2, 1, 6, 2)
    scene.hand(ROSE, "changing_fate", "hubris")
    scene.start_battle("L1").pass_to("post")
    scene.play(ROSE, "changing_fate")
    scene.poll()
    scene.play(ROSE, "hubris", "swap")
    assert scene.sums == ((5 + 2, 1), (5 + 6, 2))


def test_hubris_adds_1_to_a_combat_roll():
    scene = skirmish(2, 1)
    scene.hand(ROSE, "hubris")
    scene.start_battle("L1").pass_to("post")
    scene.play(ROSE, "hubris", "boost")
    assert scene.sums[1] == (4, 1)


@pytest.mark.parametrize(("dice", "scores"), [((1, 4), (6, 6)), ((4, 1), (7, 5)), ((3, 3), (6, 5))])
def test_targets_rest_gives_2_to_the_lower_die(dice, scores):
    """SI-27."""
    scene = skirmish(*dice, card="targets_rest", holder=None)
    scene.start_battle("L1").pass_to("post")
    assert tuple(score for score, _ in scene.sums) == scores


def test_targets_rest_looks_at_natural_dice_as_they_lie():
    """SI-27."""
    scene = skirmish(3, 4, 6, card="targets_rest")
    scene.hand(TEAL, "changing_fate", "warriors_fate", "hubris")
    scene.start_battle("L1").pass_to("post")
    scene.play(TEAL, "changing_fate")
    scene.play(TEAL, "warriors_fate")
    assert scene.sums == ((3 + 3 + 2 + 2 + 6, 3), (6, 0))
    scene.play(TEAL, "hubris", "swap")
    assert scene.sums == ((3 + 4 + 2 + 6, 4), (2 + 3 + 2, 0))


def test_targets_rest_applies_to_a_tie_break_too():
    scene = skirmish(2, 2, 5, 4, card="targets_rest")
    scene.hand(ROSE, "hubris")
    scene.start_battle("L1").pass_to("post")
    scene.play(ROSE, "hubris", "boost")
    scene.poll()
    assert scene.sums == ((10, 1), (5 + 4 + 2, 1))


def test_nebula_forbids_all_dice_but_that_of_warriors_fate():
    """SI-28."""
    scene = skirmish(4, card="targets_rest")
    scene.hand(ROSE, "nebula")
    scene.hand(TEAL, "nebula", "changing_fate", "hubris", "warriors_fate")
    scene.start_battle("L1").play(ROSE, "nebula")
    assert scene.refusal(TEAL, Play("nebula", "no_rolls")) == "SI-28"
    scene.poll()
    assert (scene.window, scene.sums) == ("post", ((3, 1), (2, -1)))
    assert scene.refusal(TEAL, Play("changing_fate", "boost")) == scene.refusal(TEAL, Play("hubris", "swap")) == "SI-28"
    scene.play(TEAL, "warriors_fate")
    assert scene.sums[0] == (7, 2)
    assert not scene.heard(events.DiceRolled)


def test_under_nebula_a_full_tie_goes_to_the_defender():
    """SI-28."""
    scene = skirmish(card="stronghold")
    scene.hand(TEAL, "nebula")
    scene.start_battle("L1").play(TEAL, "nebula")
    scene.pass_all()
    assert (scene.sums, scene.outcome.winner) == (((3, 0), (3, 0)), "defender")


def test_cannons_neither_block_nebula_nor_are_blocked_by_it():
    """SI-28."""
    scene = skirmish(5, 5)
    first, second = scene.attach("T1", "planetary_cannon"), scene.attach("T1", "planetary_cannon")
    scene.hand(ROSE, "nebula")
    scene.start_battle("L1").use(TEAL, first, "fire")
    scene.play(ROSE, "nebula")
    scene.use(TEAL, second, "fire")
    assert scene.sums[0] == (5, 1)


@pytest.mark.parametrize(("at", "die", "hit"), [("T2", 4, 0), ("T2", 5, 1), ("R3", 5, 0), ("R3", 6, 1)])
def test_a_cannon_hits_on_5_at_one_jump_and_on_6_at_two(at, die, hit):
    """SI-20, SI-44: the way from R3 leads through a location that nobody holds."""
    scene = skirmish(die, 1, 1)
    scene.sectors(TEAL, at)
    cannon = scene.attach(at, "planetary_cannon")
    scene.hand(TEAL, "changing_fate")
    scene.start_battle("L1").use(TEAL, cannon, "fire")
    assert (scene.window, scene.sums[0]) == ("pre", (3 + hit, 1))
    assert scene.refusal(TEAL, Use(cannon, "fire")) == "SI-41"
    assert scene.refusal(TEAL, Play("changing_fate", "boost")) == "3.1"


@pytest.mark.parametrize("bridged", [True, False])
def test_distance_follows_the_bridges_of_the_moment(bridged):
    """SI-20."""
    scene = skirmish(5)
    scene.sector("R0", TEAL, "kestrel" if bridged else "murk")
    cannon = scene.attach("R0", "planetary_cannon")
    scene.onlooker(TEAL)
    scene.start_battle("L1")
    if bridged:
        scene.use(TEAL, cannon, "fire")
        assert scene.sums[0] == (4, 1)
    else:
        assert scene.refusal(TEAL, Use(cannon, "fire")) == "SI-44"


@pytest.mark.parametrize(("at", "ship"), [("L1", True), ("T2", False)])
def test_a_cannon_supports_only_a_ship_in_another_sector(at, ship):
    """SI-44."""
    scene = skirmish()
    scene.sectors(ROSE, "T2")
    cannon = scene.attach(at, "planetary_cannon")
    if ship:
        scene.ship(ROSE, "probe", "L1")
    scene.onlooker(ROSE)
    assert scene.start_battle("L1").refusal(ROSE, Use(cannon, "fire")) == "SI-44"


def test_a_cannon_fires_in_defence_once_in_each_seats_turn_for_one_battle():
    """SI-44."""
    scene = Scene()
    scene.sector("T1", ROSE, "kestrel")
    scene.sector("L1", ROSE, "murk")
    scene.sector("R1", ROSE, "lantern")
    scene.sectors(AMBER, "R2")
    cannon = scene.attach("R1", "planetary_cannon")
    scene.ship(ROSE, "flagship", "T1")
    scene.ship(ROSE, "cruiser", "L1")
    scene.ship(TEAL, "probe", "T1")
    scene.ship(TEAL, "corvette", "L1")
    later = scene.ship(AMBER, "probe", "R2")
    scene.dice(5, 1, 1, 1, 1)
    scene.start_battle("T1").use(ROSE, cannon, "fire")
    assert scene.sums[1] == (2 + 6 + 1 + 1, 0)
    scene.fight("L1")
    assert scene.sums[1] == (2 + 4 + 1, 0)
    scene.skip_to(AMBER, "movement")
    scene.hop(later, "T1")
    scene.commit()
    scene.fight("T1")
    assert cannon in scene.options(ROSE, "use")


@pytest.mark.parametrize("window", ["pre", "post"])
def test_fuzzy_dice_count_2_or_are_given_up_for_4(window):
    scene = skirmish(1, 1)
    scene.hand(TEAL, "fuzzy_dice")
    far = scene.attach(scene.ship(TEAL, "cruiser", "H0"), "fuzzy_dice")
    scene.start_battle("L1").play(TEAL, "fuzzy_dice", target="teal-probe")
    scene.pass_to(window)
    assert scene.sums[0][1] == 1 + 2
    assert scene.refusal(TEAL, Use(far, "spend")) == "Combat"
    scene.use(TEAL, scene.table.cards_on("teal-probe")[0].id, "spend")
    assert (scene.window, scene.sums[0][1], scene.discards) == (window, 1 + 4, ["fuzzy_dice"])


def test_our_only_hope_is_attached_for_1_and_not_given_up_that_turn():
    """SI-46."""
    scene = skirmish()
    scene.hand(ROSE, "our_only_hope", "hubris")
    scene.start_battle("L1").play(ROSE, "our_only_hope", "attach", "L1")
    assert scene.sums[1] == (3, 0)
    assert scene.refusal(ROSE, Use(scene.table.cards_on("L1")[0].id, "last_stand")) == "SI-46"


def test_our_only_hope_is_given_up_for_5_in_place_of_1_as_its_holder_chooses():
    """SI-46."""
    scene = skirmish()
    scene.sectors(ROSE, "R1")
    hope, elsewhere = scene.attach("L1", "our_only_hope"), scene.attach("R1", "our_only_hope")
    scene.start_battle("L1")
    assert scene.sums[1] == (3, 0)
    assert scene.refusal(ROSE, Use(elsewhere, "last_stand")) == "Combat"
    assert scene.refusal(AMBER, Use(hope, "last_stand")) == "Conquest Cards"
    scene.use(ROSE, hope, "last_stand")
    assert (scene.sums[1], scene.discards) == ((7, 0), ["our_only_hope"])


def test_our_only_hope_rallies_the_defender_for_one_battle_even_at_a_homeworld():
    """SI-46."""
    scene = Scene()
    scene.ship(TEAL, "probe", "H1")
    scene.ship(TEAL, "cruiser", "L1")
    scene.sector("L1", ROSE, "kestrel")
    scene.hand(ROSE, "our_only_hope")
    scene.hand(TEAL, "our_only_hope")
    scene.start_battle("H1")
    assert scene.refusal(TEAL, Play("our_only_hope", "rally")) == "SI-46"
    assert scene.refusal(ROSE, Play("our_only_hope", "attach", "H1")) == "Conquest Cards"
    scene.play(ROSE, "our_only_hope", "rally")
    assert scene.sums[1] == (8, 0)
    scene.dice(1, 1)
    scene.pass_all()
    scene.fight("L1")
    assert scene.sums[1] == (2, 0)

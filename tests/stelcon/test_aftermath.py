"""What follows a battle: casualties, retreats, forced battles and the price of Warrior's Fate."""

import pytest

from starhall.games.stelcon import events
from starhall.games.stelcon.rules.aftermath import LoseShip
from starhall.games.stelcon.rules.operations import Scout
from starhall.games.stelcon.rules.plays import Play
from starhall.games.stelcon.rules.retreat import DriveTo, Shelter
from starhall.games.stelcon.rules.scouting import DiscardSector
from starhall.games.stelcon.rules.warriors_fate import Disable, Sacrifice
from tests.stelcon.scenes import AMBER, ROSE, TEAL, VIOLET, Scene

CRUISER, PROBE = "rose-cruiser", "rose-probe"


def defeat(*dice, at="T1", **options):
    """Teal's Flagship beats rose's Probe and Cruiser, 12 to 9. T1 is next to L0, L1, R1 and R2."""
    scene = Scene(**options)
    scene.sector(at, ROSE, "kestrel")
    scene.ship(ROSE, "probe", at)
    scene.ship(ROSE, "cruiser", at)
    scene.ship(TEAL, "flagship", at)
    scene.dice(6, 1, *dice)
    return scene


def lose_probe(scene, at="T1"):
    scene.start_battle(at).do(ROSE, LoseShip(PROBE))
    return scene


def test_the_loser_picks_its_casualty_and_the_winner_the_sector():
    """SI-29."""
    scene = defeat()
    scene.sectors(ROSE, "L1", "R1", "T2")
    squad = scene.craft(ROSE, "T1")
    scene.craft(ROSE, "T1", "fighter")
    scene.start_battle("T1")
    assert (scene.game.waiting, scene.options(ROSE, "lose_ship")) == ((ROSE,), [PROBE, CRUISER])
    scene.do(ROSE, LoseShip(CRUISER))
    assert (scene.game.waiting, scene.options(TEAL, "drive_to")) == ((TEAL,), ["L1", "R1"])
    scene.do(TEAL, DriveTo("R1"))
    assert (scene.docked(ROSE, "cruiser"), scene.where(PROBE), scene.where(squad)) == ("salvage_yard", "R1", "R1")
    assert scene.craft_at("R1") == ["squad"]


def test_squads_alone_go_to_free_slots_of_the_winners_choice_or_die():
    scene = Scene()
    scene.sectors(ROSE, "T1", "L1", "R1", "R2")
    for at in ("L1", "R1"):
        scene.attach(at, "trading_outpost")
    scene.ship(ROSE, "flagship", "T1", "squad", "squad", "double")
    scene.ship(TEAL, "flagship", "T1", "gun")
    scene.dice(6, 1)
    scene.start_battle("T1")
    assert scene.options(TEAL, "shelter") == ["L1", "R1"]
    scene.do(TEAL, Shelter("R1"))
    assert [scene.craft_at(at) for at in ("T1", "L1", "R1", "R2")] == [[], ["squad"], ["double"], []]


def test_a_conqueror_takes_the_cards_guns_and_production_mods():
    scene = defeat(3)
    scene.sectors(ROSE, "L1")
    scene.mod(scene.attach("T1", "trading_outpost"), "gun")
    scene.mod(scene.attach("T1", "refueling_outpost"), "production")
    scene.attach("T1", "pirate_haven")
    lose_probe(scene).skip_to(TEAL)
    assert scene.budget() == (4 + 2 + 1) - (5 + 1 + 1)
    assert len(scene.view(TEAL).hand) == 6


def test_the_aftermath_keeps_its_order():
    """SI-30."""
    scene = defeat(1, 1, 1, 3, 1, 6)
    scene.sectors(TEAL, "T0")
    scene.attach("T0", "salvage_outpost")
    scene.ship(TEAL, "probe", "T1")
    scene.mod(CRUISER, "gun")
    scene.mod(CRUISER, "engine")
    scene.hand(TEAL, "warriors_fate")
    scene.hand(ROSE, "warriors_fate", "warriors_fate")
    scene.start_battle("T1").pass_to("post")
    for seat in (TEAL, ROSE, ROSE):
        scene.play(seat, "warriors_fate")
    verdict = next(index for index, event in enumerate(scene.log) if isinstance(event, events.BattleDecided))
    scene.do(ROSE, LoseShip(PROBE), Disable(f"{CRUISER} gun"))
    scene.do(TEAL, Sacrifice("teal-probe"), DriveTo("R2"))
    told = [event.kind for event in scene.log[verdict + 1 :] if event.seen_by(None)]
    assert told == [
        *("sector_taken", "scored", "piece_lost", "mod_disabled", "mod_disabled", "piece_lost", "moved"),
        *("exploration_rolled", "explored", "cards_drawn", "sector_turned_up", "battle_began"),
    ]


def test_captured_cards_do_nothing_until_the_battle_is_over():
    """SI-30."""
    scene = defeat(1, 3, 6, 1, 3)
    scene.sectors(ROSE, "L1")
    scene.sector("L0", None, "halcyon")
    for card in ("genetic_libraries", "salvage_outpost", "navigational_libraries"):
        scene.attach("T1", card)
    ship = scene.ship(TEAL, "probe", "T1", "combat_crew")
    scene.ship(TEAL, "dreadnaught", "L0")
    scene.hand(TEAL, "warriors_fate")
    scene.start_battle("T1").pass_to("post")
    scene.play(TEAL, "warriors_fate")
    scene.do(ROSE, LoseShip(PROBE))
    scene.do(TEAL, Sacrifice(ship))
    assert (scene.discards, scene.view(TEAL).hand) == (["combat_crew", "warriors_fate"], ())
    scene.fight("L0")
    assert [event.sensors for event in scene.heard(events.ExplorationRolled)] == [0, 1 + 1]
    assert len(scene.view(TEAL).hand) == 1


def test_a_fleet_that_retreats_into_an_attack_defends_there():
    scene = defeat(3, 1, 1)
    scene.sector("L1", ROSE, "murk")
    scene.ship(TEAL, "probe", "L1")
    lose_probe(scene).fight("L1")
    assert scene.sums == ((2 + 1, 0), (2 + 4 + 1, 0))


def test_with_no_sector_of_its_own_the_fleet_is_driven_to_attack_at_once():
    """SI-31: an empty location is as good as any, and the fleet conquers and explores out of turn."""
    scene = defeat(3, 6, 1, 5)
    scene.sectors(AMBER, "R2")
    scene.top("sector", "redvein")
    assert lose_probe(scene).options(TEAL, "drive_to") == ["L0", "L1", "R1", "R2"]
    scene.do(TEAL, DriveTo("L0"))
    assert (scene.table.holder("L0"), scene.yields("L0")) == (ROSE, 4)
    assert (scene.asked, scene.game.waiting) == ("operations", (TEAL,))


def test_a_forced_battle_can_win_the_game():
    """SI-31."""
    scene = lose_probe(defeat(3, 6, 1, at="L0"), "L0")
    scene.do(TEAL, DriveTo("H0"))
    assert scene.game.result.winners == (ROSE,)


def test_a_fleet_is_not_driven_into_anothers_attack_or_a_scouting_trip():
    """SI-31."""
    scene = defeat()
    scene.ship(TEAL, "probe", "L0")
    scene.craft(TEAL, "R2")
    assert lose_probe(scene).options(TEAL, "drive_to") == ["L1", "R1"]


def test_a_fleet_is_not_driven_back_where_it_has_fought_and_with_nowhere_left_is_destroyed():
    """SI-31: from R2 the ways lead back to T1, and to H2 and T2, where teal's attacks wait."""
    scene = defeat(3, 1, 6)
    scene.ship(ROSE, "corvette", "T1")
    scene.ship(TEAL, "cruiser", "T1")
    scene.sector("R2", AMBER, "stronghold")
    scene.attach("R2", "combat_outpost")
    scene.ship(TEAL, "probe", "T2")
    scene.ship(TEAL, "corvette", "H2")
    lose_probe(scene).do(TEAL, DriveTo("R2"))
    assert scene.sums == ((9, 1), (10, 0))
    scene.do(ROSE, LoseShip("rose-corvette"))
    assert scene.docked(ROSE, "cruiser") == "salvage_yard"


def test_a_fleet_driven_into_its_own_sides_attack_fights_it_now_as_one():
    """SI-31."""
    scene = Scene()
    scene.sector("T1", ROSE, "stronghold")
    scene.sector("L1", ROSE, "kestrel")
    for hull, at in (("probe", "T1"), ("corvette", "T1"), ("cruiser", "L1")):
        scene.ship(TEAL, hull, at)
    scene.dice(1, 6, 1, 1)
    scene.start_battle("T1").do(TEAL, LoseShip("teal-probe"))
    scene.do(ROSE, DriveTo("L1"))
    assert scene.sums[0] == (3 + 4 + 1 + 1, 1)
    assert not scene.table.attacks


def test_after_a_loss_to_militia_each_piece_goes_back_the_way_it_came():
    """SI-32: the sector is discarded with all that was on it."""
    scene = Scene()
    scene.sectors(TEAL, "L0", "R0")
    scene.sector("T0", None, "stronghold", face_down=True)
    scene.mod(scene.attach("T0", "combat_outpost"), "gun")
    ship, other = scene.ship(TEAL, "probe", "H0", "engine"), scene.ship(TEAL, "corvette", "R0")
    squad, fighter = scene.craft(TEAL, "H0"), scene.craft(TEAL, "L0", "fighter")
    scene.dice(1, 6)
    scene.start(step="movement")
    scene.hop(ship, "L0", "T0")
    scene.hop(other, "T0")
    scene.fly(squad, "R0", "T0")
    scene.fly(fighter, "T0")
    scene.commit()
    scene.fight("T0")
    assert [scene.where(piece) for piece in (ship, other, squad, fighter)] == ["L0", "R0", "R0", "L0"]
    assert ("T0" in scene.galaxy.sectors, scene.discards, scene.mods_on(ship)) == (
        False,
        ["combat_outpost"],
        ["engine"],
    )
    assert len(scene.galaxy.mods) == 1


@pytest.mark.parametrize("came_from", ["L3", "L2"])
def test_if_the_way_back_is_hostile_or_gone_the_seat_to_the_right_chooses(came_from):
    """SI-32."""
    scene = Scene()
    scene.sectors(TEAL, "L0", "R0", "L2")
    scene.sectors(ROSE, "L3")
    scene.sector("T0", None, "stronghold")
    ship = scene.ship(TEAL, "probe", "T0", came_from=came_from)
    scene.dice(1, 6)
    scene.start_battle("T0")
    assert scene.options(VIOLET, "drive_to") == ["L0", "R0"]
    scene.do(VIOLET, DriveTo("R0"))
    assert scene.where(ship) == "R0"


def fated(*dice, copies=1, seat=TEAL):
    """Rose holds Kestrel at L1."""
    scene = Scene()
    scene.sector("L1", ROSE, "kestrel")
    scene.hand(seat, *["warriors_fate"] * copies)
    scene.dice(*dice)
    return scene


def play_fate(scene, seat=TEAL, copies=1, at="L1"):
    scene.start_battle(at).pass_to("post")
    for _ in range(copies):
        scene.play(seat, "warriors_fate")


@pytest.mark.parametrize(("mods", "legal"), [((False,), False), ((False, True), False), ((False, False), True)])
def test_warriors_fate_needs_a_ship_or_two_working_mods_and_sector_slots_count(mods, legal):
    """SI-33."""
    scene = fated(1, 1, seat=ROSE)
    scene.ship(TEAL, "probe", "L1")
    scene.ship(ROSE, "probe", "H1")
    for disabled in mods:
        scene.mod(scene.attach("L1", "trading_outpost"), "gun", disabled)
    scene.start_battle("L1").pass_to("post")
    assert ("play" in scene.view(ROSE).decision.kinds) == legal


def test_each_copy_needs_its_own_price():
    """SI-33. A double squad is one MOD."""
    scene = fated(1, 1, copies=2)
    scene.ship(TEAL, "flagship", "L1", "double")
    play_fate(scene)
    assert scene.refusal(TEAL, Play("warriors_fate", "extra_die")) == "SI-33"


def test_a_normal_casualty_pays_for_a_copy():
    """SI-33."""
    scene = fated(1, 6, 1)
    scene.sectors(TEAL, "T1")
    scene.ship(TEAL, "probe", "L1")
    ship = scene.ship(TEAL, "corvette", "L1", "gun")
    scene.ship(ROSE, "cruiser", "L1")
    play_fate(scene)
    scene.do(TEAL, LoseShip("teal-probe"))
    assert (scene.asked, scene.where(ship), scene.mods_on(ship)) == ("operations", "T1", ["gun"])


def test_two_mods_are_disabled_and_a_squad_is_then_fixed_in_its_slot():
    """SI-33, SI-10."""
    scene = fated(6, 1, 1)
    ship = scene.ship(TEAL, "flagship", "L1", "gun", "engine", "double")
    play_fate(scene)
    scene.do(TEAL, Disable(f"{ship} double"))
    assert scene.refusal(TEAL, Sacrifice(ship)) == "SI-33"
    scene.do(TEAL, Disable(f"{ship} engine"))
    assert (scene.mods_on(ship), scene.craft_at("L1")) == (["disabled double", "disabled engine", "gun"], [])
    assert scene.table.holder("L1") == TEAL


def test_a_squad_with_no_slot_cannot_be_disabled():
    """SI-33."""
    scene = fated(6, 1, 1)
    ship = scene.ship(TEAL, "cruiser", "L1", "gun", "squad")
    play_fate(scene)
    assert scene.where(ship) is None


def test_slots_captured_in_the_battle_cannot_pay():
    scene = fated(6, 1, 1)
    ship = scene.ship(TEAL, "flagship", "L1", "gun")
    scene.ship(TEAL, "probe", "L1")
    scene.mod(scene.attach("L1", "trading_outpost"), "gun")
    play_fate(scene)
    assert (scene.table.holder("L1"), scene.refusal(TEAL, Disable(f"{ship} gun"))) == (TEAL, "SI-33")


def test_who_can_no_longer_pay_in_full_disables_what_it_can():
    """SI-33: the Cruiser and its gun go for one copy, which leaves one MOD for the other."""
    scene = fated(1, 6, 6, 6, copies=2, seat=ROSE)
    scene.ship(TEAL, "probe", "L1")
    outpost = scene.attach("L1", "trading_outpost")
    scene.mod(outpost, "production")
    scene.ship(ROSE, "cruiser", "L1", "gun")
    play_fate(scene, ROSE, copies=2)
    scene.do(ROSE, Sacrifice(CRUISER))
    assert (scene.mods_on(outpost), scene.asked) == (["disabled production"], "operations")
    assert scene.table.holder("L1") == ROSE  # SI-34: a winning defender keeps its sector.


def test_a_winner_left_without_ships_takes_nothing():
    """SI-34, SI-30."""
    scene = defeat(1)
    scene.sectors(ROSE, "L1")
    scene.sectors(TEAL, "L0")
    scene.attach("L0", "trading_outpost")
    outpost = scene.attach("T1", "trading_outpost")
    scene.mod(outpost, "production")
    scene.craft(TEAL, "T1", moved=2)
    scene.craft(TEAL, "T1", moved=2)
    scene.hand(TEAL, "warriors_fate")
    play_fate(scene, at="T1")
    assert (scene.asked, scene.table.holder("T1")) == ("paying", ROSE)
    scene.do(TEAL, Sacrifice("teal-flagship"))
    scene.do(ROSE, LoseShip(PROBE))
    sector = scene.galaxy.sectors["T1"]
    assert (sector.holder, sector.face_down, sector.card) == (None, True, "kestrel")
    assert (scene.cards_on("T1"), scene.mods_on(outpost)) == (["trading_outpost"], ["production"])
    assert (scene.where(CRUISER), scene.craft_at("T1"), scene.craft_at("L0")) == ("L1", [], ["squad"])
    assert (scene.score(TEAL), scene.heard(events.ExplorationRolled)) == (0, [])


def test_an_abandoned_sector_loses_its_fuel_token():
    """SI-34."""
    scene = Scene()
    scene.sector("L1", ROSE, "kestrel", explored=1)
    scene.ship(TEAL, "flagship", "L1")
    scene.hand(TEAL, "warriors_fate")
    play_fate(scene)
    assert (scene.table.holder("L1"), scene.galaxy.sectors["L1"].explored) == (None, 0)


def test_a_homeworld_is_not_conquered_by_a_winner_without_ships():
    """SI-34."""
    scene = fated(6, 1, 1)
    scene.ship(TEAL, "flagship", "H1")
    scene.ship(ROSE, "probe", "H1")
    play_fate(scene, at="H1")
    assert (scene.outcome.winner, scene.game.result, scene.table.holder("H1")) == ("attacker", None, ROSE)
    assert not scene.galaxy.ships


def ownerless():
    scene = Scene()
    scene.sector("L0", None, "kestrel", face_down=True)
    scene.mod(scene.attach("L0", "combat_outpost"), "gun")
    scene.attach("L0", "planetary_cannon")
    scene.attach("L0", "our_only_hope")
    return scene


def test_the_militia_of_an_ownerless_sector_resist_to_the_fullest():
    """SI-35."""
    scene = ownerless()
    scene.ship(TEAL, "flagship", "L0")
    scene.onlooker()
    scene.dice(1, 1)
    assert scene.start_battle("L0").sums[1] == (2 + 1 + 3, 0)
    scene.poll()
    assert (scene.sums[1], scene.discards) == ((2 + 1 + 2 + 5 + 1, 0), ["our_only_hope"])


def test_a_scout_may_discard_an_ownerless_sector_with_its_cards():
    """SI-35."""
    scene = ownerless()
    scene.craft(TEAL, "L0")
    scene.start(step="operations").do(TEAL, Scout("L0"), DiscardSector())
    assert (scene.discards, scene.galaxy.mods) == (["combat_outpost", "our_only_hope", "planetary_cannon"], ())


def test_a_loser_with_nothing_left_pays_nothing():
    """SI-33: the guns that backed the card have been captured."""
    scene = fated(6, 1, 1, seat=ROSE)
    scene.ship(TEAL, "flagship", "L1")
    for _ in range(2):
        scene.mod(scene.attach("L1", "trading_outpost"), "gun")
    play_fate(scene, ROSE)
    assert (scene.table.holder("L1"), scene.heard(events.ModDisabled)) == (TEAL, [])


def test_the_fighters_of_a_winner_without_ships_jump_to_a_friendly_sector():
    """SI-34."""
    scene = fated(6, 1, 1)
    scene.sectors(TEAL, "T2")
    scene.ship(TEAL, "flagship", "L1")
    fighter = scene.craft(TEAL, "L1", "fighter", moved=2)
    play_fate(scene)
    assert scene.where(fighter) == "T2"

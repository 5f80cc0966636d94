"""When cards may be played, and those that are played outside battle."""

import pytest

from starhall.games.stelcon import events
from starhall.games.stelcon.rules.deeds import Discard
from starhall.games.stelcon.rules.plays import Play, Use
from starhall.games.stelcon.rules.verbs.cosmic import Explore, TakePrinted
from tests.stelcon.scenes import AMBER, LIME, ROSE, TEAL, VIOLET, Scene


@pytest.mark.parametrize("step", ["star_dock", "movement", "operations"])
def test_your_turn_cards_and_discards_serve_in_every_step(step):
    """SI-36: a discard is no play, so nobody may answer it."""
    scene = Scene()
    scene.hand(TEAL, "new_world", "nebula")
    scene.hand(ROSE, "clones")
    scene.start(step=step).do(TEAL, Discard("nebula"))
    assert (scene.asked, scene.discards) == (step, ["nebula"])
    scene.play(TEAL, "new_world")
    assert (scene.asked, scene.galaxy.lanes) == (step, (("T0", "C0"),))


def test_in_battle_only_the_active_side_plays_your_turn_cards_and_only_on_ships():
    """SI-36: before it, the sector under attack is a target like any other."""
    scene = Scene()
    scene.sector("L1", ROSE, "kestrel")
    ship, theirs = scene.ship(TEAL, "probe", "L1"), scene.ship(ROSE, "probe", "L1")
    scene.hand(TEAL, "pirate_haven", "pirate_haven", "infiltrator_crew", "solar_sails")
    scene.hand(ROSE, "combat_crew")
    scene.start(step="operations").play(TEAL, "pirate_haven", target="L1")
    scene.fight("L1")
    assert scene.options(TEAL, "play") == ["infiltrator_crew", "solar_sails"]
    assert scene.refusal(TEAL, Discard("pirate_haven")) == "turn"
    assert scene.refusal(ROSE, Play("combat_crew", "attach", theirs)) == "SI-36"
    scene.play(TEAL, "infiltrator_crew", target=theirs)
    scene.pass_to("post")
    assert scene.refusal(TEAL, Play("solar_sails", "attach", ship)) == "3.1"


def test_the_draw_ends_the_turn():
    """SI-36, SI-38: only the active side refills."""
    scene = Scene()
    scene.hand(ROSE, "nebula")
    scene.start(step="operations").done()
    assert (scene.window, scene.view(TEAL).hand) == ("free", ())
    scene.poll()
    assert (scene.asked, scene.game.waiting) == ("star_dock", (ROSE,))
    assert scene.view().hand_sizes == {TEAL: 5, ROSE: 1, AMBER: 0, VIOLET: 0}


def test_trading_outposts_raise_the_limit_at_once_and_stack():
    """SI-37, SI-38."""
    scene = Scene()
    scene.sectors(TEAL, "L0")
    scene.hand(TEAL, "trading_outpost", "trading_outpost")
    scene.start()
    scene.play(TEAL, "trading_outpost", target="L0")
    scene.play(TEAL, "trading_outpost", target="L0")
    scene.skip_to(ROSE)
    assert (len(scene.view(TEAL).hand), scene.table.free_slots(TEAL, "L0")) == (7, 2)


def test_a_hand_over_the_limit_is_kept():
    scene = Scene()
    scene.hand(TEAL, *["asteroid_field"] * 6)
    scene.start().skip_to(ROSE)
    assert scene.view(TEAL).hand == ("asteroid_field",) * 6


@pytest.mark.parametrize(
    ("card", "slots", "defence"),
    [
        ("combat_outpost", 1, 1),
        ("trading_outpost", 1, 0),
        ("salvage_outpost", 1, 0),
        ("refueling_outpost", 1, 0),
        ("planetary_cannon", 0, 1),
        ("our_only_hope", 0, 1),
        ("genetic_libraries", 0, 0),
        ("navigational_libraries", 0, 0),
        ("asteroid_field", 0, 0),
        ("gravity_well_destabilizer", 0, 0),
        ("black_hole", 0, 0),
        ("pirate_haven", 0, 0),
    ],
)
def test_a_sector_card_goes_on_any_held_sector_but_a_homeworld(card, slots, defence):
    scene = Scene()
    scene.sectors(TEAL, "L0")
    scene.sector("L1", ROSE, "kestrel")
    scene.sector("T0", None, "murk", face_down=True)
    scene.ship(TEAL, "probe", "L1")
    scene.hand(TEAL, card)
    scene.onlooker()
    assert scene.start(step="operations").options(TEAL, "play", card=card, mode="attach") == ["L0", "L1"]
    scene.play(TEAL, card, target="L1")
    scene.fight("L1")
    assert (scene.cards_on("L1"), scene.table.free_slots(ROSE, "L1"), scene.sums[1]) == (
        [card],
        slots,
        (2 + defence, 0),
    )


@pytest.mark.parametrize(("at", "cards"), [("T0", 1), ("R1", 1), ("T2", 0)])
def test_salvage_outpost_draws_for_a_win_within_two_jumps(at, cards):
    """SI-20: distance pays no heed to who holds the way."""
    scene = Scene()
    scene.sectors(ROSE, "T1")
    scene.sectors(TEAL, at)
    scene.attach(at, "salvage_outpost")
    scene.ship(TEAL, "flagship", "L0")
    scene.dice(6, 1)
    assert len(scene.start_battle("L0").view(TEAL).hand) == cards


@pytest.mark.parametrize(("dice", "cards"), [((1, 6), 1), ((6, 1), 0)])
def test_salvage_outpost_draws_for_a_defence_in_its_own_sector_but_not_for_a_loss(dice, cards):
    scene = Scene()
    scene.sector("L1", ROSE, "kestrel")
    scene.attach("L1", "salvage_outpost")
    scene.ship(TEAL, "probe", "L1")
    scene.dice(*dice)
    assert scene.start_battle("L1").view().hand_sizes == {TEAL: 0, ROSE: cards, AMBER: 0, VIOLET: 0}


def test_navigational_libraries_are_given_up_to_restore_an_under_producer():
    scene = Scene()
    scene.sector("L0", TEAL, "kestrel", explored=-1)
    scene.sector("R0", TEAL, "murk")
    scene.sector("L1", ROSE, "lantern", explored=-1)
    library = scene.attach("R0", "navigational_libraries")
    scene.onlooker(TEAL)
    scene.start(VIOLET).done()
    assert scene.refusal(TEAL, Use(library, "restore", "L0")) == "3.1"
    scene.skip_to(TEAL)
    assert scene.options(TEAL, "use", card=library, mode="restore") == ["L0"]
    scene.use(TEAL, library, "restore", "L0")
    assert (scene.yields("L0"), scene.discards) == (2, ["navigational_libraries"])


def test_the_destabilizer_stops_all_of_a_sectors_fuel_until_it_is_explored():
    """SI-45."""
    scene = Scene()
    scene.sector("L1", ROSE, "kestrel", explored=-1)
    scene.attach("L1", "asteroid_field")
    scene.attach("L1", "gravity_well_destabilizer")
    library = scene.attach("L1", "navigational_libraries")
    scene.mod(scene.attach("L1", "trading_outpost"), "production")
    scene.sectors(TEAL, "T1")
    ship = scene.ship(TEAL, "flagship", "T1")
    scene.dice(6, 1, 6)
    scene.start(ROSE).use(ROSE, library, "restore", "L1")
    assert (scene.yields("L1"), scene.budget(ROSE)) == (0, 4)
    scene.skip_to(TEAL, "movement")
    scene.hop(ship, "L1")
    scene.commit()
    scene.fight("L1")
    scene.pass_all()
    assert scene.yields("L1") == 2 + 1 + 1 + 1
    assert "gravity_well_destabilizer" in scene.discards


def scramblers():
    """From L1 the ways lead to H1, T1 and T2."""
    scene = Scene()
    scene.sectors(ROSE, "L1", "T1")
    scene.sectors(AMBER, "T2")
    scene.attach("T1", "trading_outpost")
    scene.ship(ROSE, "flagship", "L1")
    scene.hand(ROSE, "scramble_fighters")
    return scene, [scene.craft(ROSE, "L1", type) for type in ("squad", "squad", "double")]


def test_scramble_fighters_moves_two_squads_or_one_double_into_free_slots():
    """SI-47."""
    scene, (one, two, double) = scramblers()
    scene.craft(ROSE, "L1", "fighter")
    scene.start().done()

    def choices(**earlier):
        return set(scene.options(ROSE, "play", card="scramble_fighters", mode="scramble", **earlier))

    assert choices() == {None, *(f"{squad} {to}" for squad in (one, two, double) for to in ("H1", "T1"))}
    assert choices(target=f"{double} H1") == {None}
    assert choices(target=f"{one} T1") == {None, f"{two} H1"}
    scene.play(ROSE, "scramble_fighters", target=f"{one} T1", second=f"{two} H1")
    assert (scene.where(one), scene.where(two)) == ("T1", "H1")


def test_scrambled_squads_win_ties_for_the_turn_and_a_double_counts_once():
    """SI-47: moving none is legal."""
    scene, _ = scramblers()
    scene.ship(TEAL, "probe", "L1")
    later = scene.ship(AMBER, "probe", "T2")
    scene.hand(VIOLET, "asteroid_field")
    scene.start_battle("L1").play(ROSE, "scramble_fighters")
    assert scene.sums[1][1] == 3
    scene.skip_to(AMBER, "movement")
    scene.hop(later, "L1")
    scene.commit()
    scene.fight("L1")
    assert scene.sums[1][1] == 0


def test_a_scramble_uses_no_move_and_may_end_on_an_attacking_ship():
    """SI-47."""
    scene = Scene()
    scene.ship(TEAL, "probe", "L0")
    squad = scene.craft(TEAL, "H0", moved=2)
    scene.hand(TEAL, "scramble_fighters")
    scene.onlooker()
    scene.start_battle("L0").play(TEAL, "scramble_fighters", target=f"{squad} L0")
    assert (scene.sums[0], scene.galaxy.craft[squad].moved) == ((4, 2), 2)


@pytest.mark.parametrize("step", ["star_dock", "movement"])
def test_solar_flares_give_each_seat_1_fuel_once(step):
    """SI-48: after step 1 the player's own is wasted."""
    scene = Scene(3)
    scene.hand(TEAL, "solar_flares")
    scene.top("conquest", "new_world")
    scene.start(step=step).play(TEAL, "solar_flares")
    assert scene.options(TEAL, "play") == ["new_world"]
    if step == "star_dock":
        assert scene.budget() == 5
    for seat, budget, discarded in ((ROSE, 5, False), (AMBER, 4, True), (TEAL, 4, True), (ROSE, 4, True)):
        scene.skip_to(seat)
        assert (scene.budget(seat), "solar_flares" in scene.discards) == (budget, discarded)


def test_cloned_solar_flares_give_the_active_team_its_fuel_now():
    """SI-48."""
    scene = Scene(6)
    scene.hand(TEAL, "solar_flares")
    scene.hand(ROSE, "clones")
    scene.start().declare(TEAL, "solar_flares")
    scene.play(ROSE, "clones", "flare")
    assert (scene.budget(TEAL), scene.budget(VIOLET), len(scene.view(ROSE).hand)) == (6, 5, 1)
    scene.skip_to(ROSE)
    assert (scene.budget(ROSE), scene.budget(LIME)) == (6, 6)


def test_supernova_replaces_each_face_up_copy_in_turn_order():
    """SI-49: rose is active, so its copies come first, the lower board before the higher."""
    scene = Scene()
    scene.sector("L0", TEAL, "xetar")
    scene.sector("L3", ROSE, "xetar", explored=1)
    scene.sector("T1", ROSE, "xetar")
    scene.sector("R2", AMBER, "beacon_drift")
    scene.mod(scene.attach("L3", "trading_outpost"), "gun")
    ship = scene.ship(TEAL, "probe", "L0")
    scene.ship(ROSE, "probe", "T1")
    scene.hand(ROSE, "supernova")
    scene.top("sector", "kestrel", "murk", "halcyon")
    scene.dice(4)
    scene.start(ROSE).play(ROSE, "supernova", target="L0")
    sectors = {at: (it.card, it.holder) for at, it in scene.galaxy.sectors.items() if it.card}
    assert sectors == {
        "T1": ("kestrel", ROSE),
        "L3": ("murk", ROSE),
        "L0": ("halcyon", TEAL),
        "R2": ("beacon_drift", AMBER),
    }
    scene.do(ROSE, TakePrinted())
    scene.do(TEAL, Explore())
    assert [scene.yields(at) for at in ("T1", "L3", "L0")] == [2, 2, 3]
    assert (scene.where(ship), scene.galaxy.mods, scene.discards) == ("L0", (), ["supernova", "trading_outpost"])
    assert not scene.heard(events.BattleBegan)


def test_supernova_leaves_a_face_down_copy_and_replaces_one_that_awaits_battle():
    """SI-49."""
    scene = Scene()
    scene.sector("L1", ROSE, "xetar")
    scene.sector("L0", None, "xetar")
    scene.face_down("R0", "xetar", TEAL)
    scene.ship(TEAL, "probe", "L0")
    scene.hand(TEAL, "supernova")
    scene.top("sector", "kestrel", "stronghold")
    scene.dice(6, 1)
    assert scene.start(step="operations").options(TEAL, "play", card="supernova", mode="supernova") == ["L1"]
    scene.play(TEAL, "supernova", target="L1")
    scene.fight("L0")
    assert (scene.sums[1], scene.view(TEAL).scouted) == ((3 + 1, 0), {"R0": "xetar"})


def test_no_supernova_can_be_played_or_so_cloned_in_a_battle():
    """SI-49."""
    scene = Scene()
    scene.sector("L1", ROSE, "kestrel")
    scene.ship(TEAL, "probe", "L1")
    scene.hand(TEAL, "supernova")
    assert scene.start_battle("L1").refusal(TEAL, Play("supernova", "supernova", "L1")) == "3.1"


@pytest.mark.parametrize(("type", "disabled"), [("gun", False), ("production", False), ("squad", True)])
def test_demolition_raid_destroys_an_opposing_outpost_with_its_mod(type, disabled):
    """SI-50."""
    scene = Scene()
    scene.sectors(TEAL, "L0")
    scene.sectors(ROSE, "L1")
    scene.attach("L0", "combat_outpost")
    scene.attach("L1", "planetary_cannon")
    outpost = scene.attach("L1", "combat_outpost")
    scene.ship(ROSE, "probe", "L1")
    scene.mod(outpost, type, disabled)
    scene.hand(TEAL, "demolition_raid")
    assert scene.start().options(TEAL, "play", card="demolition_raid", mode="raze") == [outpost]
    scene.play(TEAL, "demolition_raid", target=outpost)
    assert (scene.cards_on("L1"), scene.galaxy.mods) == (["planetary_cannon"], ())


@pytest.mark.parametrize("room", [True, False])
@pytest.mark.parametrize("card", ["demolition_raid", "supernova"])
def test_a_squad_that_loses_its_outpost_takes_a_slot_there_or_dies_at_once(card, room):
    """SI-50."""
    scene = Scene()
    scene.sectors(ROSE, "L1")
    outpost, squad = scene.attach("L1", "combat_outpost"), scene.craft(ROSE, "L1")
    scene.ship(ROSE, "probe", "L1", *() if room else ("gun",))
    scene.hand(TEAL, card)
    scene.start().play(TEAL, card, target="L1" if card == "supernova" else outpost)
    assert scene.where(squad) == ("L1" if room else None)


def test_sabotage_disables_a_working_gun_or_engine_on_an_opposing_ship():
    scene = Scene()
    scene.sector("L1", ROSE, "kestrel")
    ship = scene.ship(TEAL, "flagship", "L1", "gun", "engine", "squad")
    scene.mod(scene.ship(TEAL, "probe", "H0"), "gun", disabled=True)
    scene.mod("H0", "gun")
    scene.ship(ROSE, "probe", "H1", "gun")
    scene.hand(ROSE, "sabotage")
    scene.onlooker()
    scene.start_battle("L1")
    assert scene.options(ROSE, "play", card="sabotage", mode="sabotage") == [f"{ship} gun", f"{ship} engine"]
    scene.play(ROSE, "sabotage", target=f"{ship} gun")
    assert scene.sums[0] == (6 + 1 + 1, 1)

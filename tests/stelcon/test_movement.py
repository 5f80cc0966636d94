"""Step 2, the squads' moves after battle, and Mk VII fighters."""

import pytest

from starhall.engine import Commit, RemoveLine, Rewrite
from starhall.games.stelcon import events, fuel
from starhall.games.stelcon.rules.deeds import Discard, Dismiss, Done, Scuttle, Transfer
from starhall.games.stelcon.rules.hops import Fly, Hop
from starhall.games.stelcon.rules.operations import Regroup, Scout
from starhall.games.stelcon.rules.plays import Play, Use
from starhall.games.stelcon.rules.verbs.skills import KeepTops
from tests.stelcon.scenes import AMBER, ROSE, TEAL, Scene

ROAD = ("L0", "T0", "R1", "T1", "L1", "T2")  # From H0, each next to the one before.


def road():
    scene = Scene()
    scene.sectors(TEAL, *ROAD)
    return scene


def farthest(scene, piece, path=ROAD):
    """How many jumps the piece is allowed to make."""
    kind, field = ("hop", "ship") if piece in scene.galaxy.ships else ("fly", "craft")
    for jumps, to in enumerate(path):
        if kind not in scene.view(TEAL).decision.kinds or piece not in scene.options(TEAL, kind):
            return jumps
        scene.do(TEAL, {"kind": kind, field: piece, "to": to})
    return len(path)


@pytest.mark.parametrize(
    ("fittings", "jumps"),
    [((), 1), (("engine",), 2), (("solar_sails",), 2), (("engine", "solar_sails", "solar_sails"), 4)],
)
def test_engines_and_sails_add_range(fittings, jumps):
    scene = road()
    ship = scene.ship(TEAL, "probe", "H0", *fittings)
    assert farthest(scene.start(step="movement"), ship) == jumps


@pytest.mark.parametrize("holder", [ROSE, None])
def test_a_ship_stops_where_it_must_fight_and_moves_no_more(holder):
    scene = Scene()
    scene.sectors(TEAL, "T0")
    if holder:
        scene.sectors(holder, "L0")
    ship = scene.ship(TEAL, "flagship", "H0", "engine", "engine")
    scene.dice(6, 1)
    assert farthest(scene.start(step="movement"), ship) == 1
    scene.commit()
    scene.fight("L0")
    assert scene.refusal(TEAL, Hop(ship, "T0")) == "turn"


def test_the_plan_is_editable_and_a_ship_may_pause():
    """SI-11."""
    scene = road()
    fast, slow = scene.ship(TEAL, "probe", "H0", "engine"), scene.ship(TEAL, "cruiser", "H0")
    scene.start(step="movement")
    scene.do(TEAL, Hop(fast, "L0"), Hop(slow, "R0"), Hop(fast, "T0"), RemoveLine(0))
    assert scene.refusal(TEAL, Commit()) == "Movement"
    scene.do(TEAL, Rewrite((Hop(fast, "L0"), Hop(slow, "L0"), Hop(fast, "T1"))))
    assert scene.where(fast) == "H0"
    scene.commit()
    assert (scene.where(fast), scene.where(slow)) == ("T1", "L0")


@pytest.mark.parametrize("deed", ["play", "skill", "scuttle", "transfer", "dismiss", "discard"])
def test_a_card_a_skill_or_a_scuttling_locks_the_hops_so_far(deed):
    """SI-11. A plain discard is none of them."""
    scene = road()
    ship, spare = scene.ship(TEAL, "probe", "H0", "engine"), scene.ship(TEAL, "cruiser", "L0")
    crew = scene.attach(ship, "telepath_crew")
    scene.hand(TEAL, "new_world")
    scene.start(step="movement").hop(ship, "L0")
    actions = {
        "play": [Play("new_world", "open")],
        "skill": [Use(crew, "peek"), KeepTops()],
        "scuttle": [Scuttle(spare)],
        "transfer": [Transfer(crew, spare)],
        "dismiss": [Dismiss(crew)],
        "discard": [Discard("new_world")],
    }
    scene.do(TEAL, *actions[deed])
    assert (scene.where(ship), len(scene.view(TEAL).draft.lines)) == (("H0", 1) if deed == "discard" else ("L0", 0))
    assert farthest(scene, ship, ROAD[1:]) == 1


def test_a_later_loss_of_range_undoes_nothing():
    """SI-11."""
    scene = road()
    ship = scene.ship(TEAL, "probe", "H0", "engine")
    scene.hand(TEAL, "sabotage")
    scene.start(step="movement").hop(ship, "L0", "T0")
    scene.play_for(TEAL, "sabotage", ROSE)
    scene.commit()
    assert (scene.where(ship), scene.mods_on(ship)) == ("T0", ["disabled engine"])


def test_a_rider_needs_a_free_slot_and_a_move():
    """SI-12."""
    scene = road()
    full, ship = scene.ship(TEAL, "cruiser", "H0", "gun"), scene.ship(TEAL, "probe", "H0")
    one, two, spent = scene.craft(TEAL, "H0"), scene.craft(TEAL, "H0"), scene.craft(TEAL, "H0", moved=2)
    scene.start(step="movement")
    for hop in (Hop(full, "L0", {one: 1}), Hop(ship, "L0", {one: 1, two: 1}), Hop(ship, "L0", {spent: 1})):
        assert scene.refusal(TEAL, hop) == "SI-12"
    scene.hop(ship, "L0", riders=[two])
    scene.commit()
    assert [scene.where(squad) for squad in (one, two, spent)] == ["H0", "L0", "H0"]


@pytest.mark.parametrize(("rides", "moves"), [((True, True, True), 1), ((True, False, True), 3)])
def test_only_an_unbroken_ride_is_one_move(rides, moves):
    """SI-12."""
    scene = road()
    ship, squad = scene.ship(TEAL, "flagship", "H0", "engine", "engine"), scene.craft(TEAL, "H0")
    scene.attach("L0", "refueling_outpost")
    scene.start(step="movement")
    for to, aboard in zip(ROAD, rides, strict=False):
        scene.hop(ship, to, riders=[squad] * aboard)
        if not aboard:
            scene.fly(squad, to)
    scene.commit()
    assert (scene.where(squad), scene.galaxy.craft[squad].moved) == ("R1", moves)


def test_a_squad_joins_an_attack_from_any_direction_and_needs_no_slot_there():
    """SI-13, SI-14."""
    scene = Scene()
    scene.sectors(TEAL, "L0", "R1")
    scene.attach("R1", "trading_outpost")
    scene.sector("T1", ROSE, "kestrel")
    ship, squad = scene.ship(TEAL, "probe", "L0", "gun"), scene.craft(TEAL, "R1")
    scene.dice(1, 1)
    scene.start(step="movement").fly(squad, "T1")
    assert scene.refusal(TEAL, Commit()) == "SI-13"
    scene.hop(ship, "T1")
    scene.commit()
    assert scene.refusal(TEAL, Regroup(squad, "R1")) == "SI-14"
    scene.fight("T1")
    assert scene.sums[0] == (2 + 1 + 1 + 1 + 1, 1)
    scene.do(TEAL, Regroup(squad, "R1"))
    assert scene.where(squad) == "R1"


def raid(squads, outposts):
    """Squads use both their moves to join a ship that has no room, in a sector with outposts to capture."""
    scene = Scene()
    scene.sectors(TEAL, "L0")
    scene.sectors(ROSE, "T1")
    for _ in range(outposts):
        scene.attach("T1", "trading_outpost")
    ship, flight = scene.ship(TEAL, "probe", "L0", "gun"), [scene.craft(TEAL, "H0") for _ in range(squads)]
    scene.start(step="movement").hop(ship, "T1")
    for squad in flight:
        scene.fly(squad, "L0", "T1")
    return scene


@pytest.mark.parametrize("squads", [1, 2])
def test_each_squad_must_have_a_slot_of_its_own_if_all_attacks_are_won(squads):
    """SI-14."""
    assert raid(squads, outposts=squads - 1).refusal(TEAL, Commit()) == "SI-14"
    scene = raid(squads, outposts=squads)
    scene.commit()
    assert len(scene.craft_at("T1")) == squads


def test_a_ship_may_not_leave_a_spent_squad_without_a_slot_nor_lock_such_a_plan():
    """SI-14."""
    scene = road()
    ship, squad = scene.ship(TEAL, "probe", "T0"), scene.craft(TEAL, "H0")
    scene.hand(TEAL, "new_world")
    scene.start(step="movement")
    scene.fly(squad, "L0", "T0")
    scene.hop(ship, "R1")
    assert scene.refusal(TEAL, Commit()) == scene.refusal(TEAL, Play("new_world", "open")) == "SI-14"


@pytest.mark.parametrize("won", [True, False])
def test_after_the_battles_squads_fly_through_sectors_then_friendly(won):
    """SI-14: the way home lies through a sector that has yet to be taken."""
    scene = Scene()
    scene.sectors(TEAL, "T0")
    scene.sector("L0", None, "stronghold")
    scene.ship(TEAL, "probe", "L0", "gun", came_from="H0")
    squad = scene.craft(TEAL, "T0")
    scene.dice(6 if won else 1, 6)
    scene.start_battle("L0").done()
    assert scene.where(squad) == ("H0" if won else None)


def test_squads_without_a_slot_die_at_the_end_of_anothers_turn():
    """SI-14."""
    scene = Scene()
    scene.sectors(ROSE, "L1", "T1")
    scene.ship(ROSE, "corvette", "T1", "squad", "double")
    scene.ship(ROSE, "probe", "T1")
    scene.ship(TEAL, "flagship", "T1")
    scene.dice(6, 1)
    scene.start_battle("T1").do(ROSE, {"kind": "lose_ship", "ship": "rose-corvette"})
    assert scene.craft_at("L1") == ["double", "squad"]
    scene.done()
    assert scene.craft_at("L1") == ["double"]


@pytest.mark.parametrize(
    ("type", "outposts", "jumps"),
    [
        ("squad", (), 2),
        ("squad", ("T0",), 3),
        ("double", ("L0", "R1"), 4),
        ("squad", ("L0", "L0"), 4),
        ("squad", ("R1",), 2),
        ("fighter", (), 2),
        ("fighter", ("L0",), 3),
    ],
)
def test_each_refueling_outpost_that_is_touched_gives_a_move(type, outposts, jumps):
    """SI-15."""
    scene = road()
    for at in outposts:
        scene.attach(at, "refueling_outpost")
    craft = scene.craft(TEAL, "H0", type)
    assert farthest(scene.start(step="movement"), craft) == jumps


def test_an_outpost_gives_its_move_once_a_turn_and_to_a_rider_too():
    """SI-15."""
    scene = road()
    scene.attach("L0", "refueling_outpost")
    ship, squad = scene.ship(TEAL, "flagship", "H0", "engine"), scene.craft(TEAL, "H0")
    scene.start(step="movement").hop(ship, "L0", "T0", riders=[squad])
    assert farthest(scene, squad, ("L0", "T0", "L0")) == 2


def test_a_teammates_outpost_gives_no_move():
    """SI-15."""
    scene = Scene(6)
    scene.sectors("violet", *ROAD)
    scene.attach("L0", "refueling_outpost")
    squad = scene.craft(TEAL, "H0")
    assert farthest(scene.start(step="movement"), squad) == 2


def test_an_outpost_gives_no_move_in_anothers_turn():
    """SI-15."""
    scene = road()
    scene.attach("L0", "refueling_outpost")
    scene.sectors(TEAL, "R0")
    squad = scene.craft(TEAL, "L0")
    scene.hand(TEAL, "scramble_fighters")
    scene.start("violet", "operations").done()
    scene.play(TEAL, "scramble_fighters", target=f"{squad} H0")
    scene.skip_to(TEAL, "movement")
    assert farthest(scene, squad, ("R0", "T0", "R1")) == 2


def test_a_move_once_gained_outlasts_the_card_that_gave_it():
    """SI-15."""
    scene = road()
    scene.attach("L0", "refueling_outpost")
    scene.ship(TEAL, "probe", "L0")
    squad = scene.craft(TEAL, "L0")
    scene.hand(TEAL, "demolition_raid")
    scene.start().play_for(TEAL, "demolition_raid", ROSE)
    scene.done()
    assert scene.cards_on("L0") == []
    assert farthest(scene, squad, ROAD[1:]) == 3


@pytest.mark.parametrize(("type", "jumps"), [("squad", 3), ("fighter", 2)])
def test_plasma_boosters_on_a_heavy_ship_speed_the_squads_that_it_passes(type, jumps):
    """SI-15."""
    scene = road()
    ship, craft = scene.ship(TEAL, "flagship", "H0", "engine"), scene.craft(TEAL, "L0", type)
    scene.hand(TEAL, "plasma_boosters")
    scene.start(step="movement")
    assert scene.refusal(TEAL, Play("plasma_boosters", "light", ship)) == "SI-37"
    scene.play(TEAL, "plasma_boosters", "heavy", ship)
    assert farthest(scene, ship, ("L0", "T1", "L1")) == 2
    assert farthest(scene, craft, ("T0", "R1", "T0", "L0")) == jumps


@pytest.mark.parametrize(("card", "mode"), [("plasma_boosters", "light"), ("solar_sails", "attach")])
def test_a_light_ship_is_fitted_for_range_at_no_cost_in_fuel(card, mode):
    scene = road()
    ship = scene.ship(TEAL, "cruiser", "H0")
    scene.ship(TEAL, "flagship", "H0")
    scene.hand(TEAL, card)
    scene.start(step="movement")
    assert scene.options(TEAL, "play", card=card, mode=mode) == [ship]
    scene.play(TEAL, card, mode, ship)
    assert (farthest(scene, ship), fuel.consumption(scene.table, TEAL)) == (2, 8)


@pytest.mark.parametrize("order", [("L0", "R0"), ("R0", "L0")])
def test_cards_are_drawn_on_commit_in_the_order_of_the_hops_and_a_scouts_later(order):
    """SI-16."""
    scene = Scene()
    scene.sectors(TEAL, "L2")
    scene.attach("L2", "trading_outpost")
    scene.face_down("T2", "murk", AMBER)
    ships = [scene.ship(TEAL, hull, at) for hull, at in (("probe", "H0"), ("corvette", "H0"), ("cruiser", "L2"))]
    scout = scene.craft(TEAL, "L2")
    scene.hand(TEAL, "new_world")
    scene.top("sector", "kestrel", "halcyon", "redvein")
    scene.start(step="movement").fly(scout, "T3")
    for ship, to in zip(ships, (*order, "T2"), strict=True):
        scene.hop(ship, to)
    scene.play(TEAL, "new_world")
    assert not scene.heard(events.SectorTurnedUp)
    scene.commit()
    turned = [(it.at, it.card) for it in scene.heard(events.SectorTurnedUp)]
    assert turned == [(order[0], "kestrel"), (order[1], "halcyon"), ("T2", "murk")]
    assert "T3" not in scene.galaxy.sectors
    assert scene.refusal(TEAL, Done()) == "Combat"
    scene.do(TEAL, Scout("T3"))
    assert scene.view(TEAL).scouted == {"T3": "redvein"}


def test_fighter_wing_gives_two_fighters_that_need_no_fuel_or_slot_and_never_ride():
    scene = Scene()
    ship = scene.ship(TEAL, "probe", "H0")
    scene.hand(TEAL, "fighter_wing")
    scene.start().play(TEAL, "fighter_wing")
    assert (scene.craft_at("H0"), scene.budget(), scene.table.free_slots(TEAL, "H0")) == (["fighter"] * 2, 3, 3)
    fighter, _ = scene.galaxy.craft
    assert scene.refusal(TEAL, Scuttle(fighter)) == "Scuttle"
    scene.done()
    assert scene.refusal(TEAL, Hop(ship, "L0", {fighter: 1})) == "SI-12"
    scene.do(TEAL, Fly(fighter, "L0"))
    assert scene.refusal(TEAL, Commit()) == "Scouting"


def test_a_fighter_attacks_beside_a_ship_and_flies_on_afterwards():
    scene = Scene()
    scene.sectors(TEAL, "T0")
    ship, fighter = scene.ship(TEAL, "probe", "H0"), scene.craft(TEAL, "H0", "fighter")
    scene.dice(6, 1)
    scene.start(step="movement")
    scene.hop(ship, "L0")
    scene.fly(fighter, "L0")
    scene.commit()
    scene.fight("L0")
    assert scene.sums[0] == (2 + 1 + 1 + 6, 1)
    scene.do(TEAL, Regroup(fighter, "T0"))
    scene.skip_to(ROSE)
    assert scene.where(fighter) == "T0"


def test_a_squad_with_moves_left_makes_way_for_one_that_has_too_few():
    """SI-14: the scout can reach only L0, whose squad must go on to the homeworld."""
    scene = Scene()
    scene.sectors(TEAL, "L0")
    scene.attach("L0", "trading_outpost")
    scout, sitter = scene.craft(TEAL, "L0"), scene.craft(TEAL, "H0")
    scene.mod("H0", "gun")
    scene.start(step="movement")
    scene.fly(scout, "T0")
    scene.fly(sitter, "L0")
    scene.commit()
    scene.do(TEAL, Scout("T0"), {"kind": "leave_sector"}, Done())
    assert (scene.where(scout), scene.where(sitter)) == ("L0", "H0")


def test_a_squad_may_not_take_the_only_slot_that_another_can_reach():
    """SI-14."""
    scene = Scene()
    scene.sectors(TEAL, "L0", "R0", "T0")
    for at in ("L0", "R0"):
        scene.attach(at, "trading_outpost")
    scene.sectors(TEAL, "T1")
    scene.craft(TEAL, "T1", moved=1)
    idle = scene.craft(TEAL, "H0", moved=1)
    assert scene.start(step="operations").options(TEAL, "regroup", craft=idle) == ["R0"]

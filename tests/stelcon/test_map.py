"""The printed map (supplement 2), and bridges."""

from itertools import combinations

import pytest

from starhall.games.stelcon.rules.hops import Hop
from starhall.games.stelcon.rules.plays import Play
from tests.stelcon.scenes import AMBER, ROSE, TEAL, Scene

FOUR = ("R0-T3 R1-T0 R2-T1 R3-T2", "L0-T1 L1-T2 L2-T3 L3-T0", 16, 24)
MAPS = [
    (2, False, "R0-T3 R2-T1", "L0-T1 L2-T3", 10, 12),
    (2, True, *FOUR),
    (3, False, "R0-T2 R1-T0 R2-T1", "L0-T1 L1-T2 L2-T0", 12, 18),
    (4, False, *FOUR),
    (5, False, "R0-T4 R1-T0 R2-T1 R3-T2 R4-T3", "L0-T1 L1-T2 L2-T3 L3-T4 L4-T0", 20, 30),
    (6, False, "R0-T5 R1-T0 R2-T1 R3-T2 R4-T3 R5-T4", "L0-T1 L1-T2 L2-T3 L3-T4 L4-T5 L5-T0", 24, 36),
]


@pytest.mark.parametrize(("players", "neutral", "red", "blue", "locations", "edges"), MAPS)
def test_each_layout(players, neutral, red, blue, locations, edges):
    s = Scene(players, neutral_boards=neutral).table
    for colour, expected in (("red", red), ("blue", blue)):
        assert [f"{a}-{b}" for a, b, kind in s.layout.links if kind == colour] == expected.split()
    assert set(s.distances("H0")) == {at for at in s.layout.locations if at[0] != "C"}
    assert len(s.distances("H0")) == locations
    assert sum(map(len, s.adjacent.values())) == 2 * edges
    for board in (at[1] for at in s.layout.locations if at[0] == "H"):
        assert s.adjacent[f"H{board}"] == (f"L{board}", f"R{board}")
        assert f"R{board}" not in s.adjacent[f"L{board}"]
        assert s.adjacent[f"C{board}"] == ()
    for one, two in combinations(s.seats, 2):
        assert s.distances(s.home(one))[s.home(two)] == (4 if s.opposed(one, two) else 6)


def test_two_players_sit_opposite_with_only_the_tops_between():
    s = Scene(2).table
    assert s.homes == {"H0": TEAL, "H2": ROSE}
    assert [at for at in s.layout.locations if at[1] in "13"] == ["T1", "T3"]
    assert s.adjacent["T0"] == ("L0", "R0")


def test_a_wormhole_is_one_jump_either_way_and_has_one_exit():
    """The rulebook's R to X, but not R to Y, T to X or R to Z."""
    scene = Scene()
    scene.sectors(TEAL, "R0", "T0")
    outbound, inbound = scene.ship(TEAL, "probe", "R0"), scene.ship(TEAL, "cruiser", "T0")
    scene.start(step="movement")
    assert scene.options(TEAL, "hop", ship=outbound) == ["H0", "T0", "T3"]
    assert scene.options(TEAL, "hop", ship=inbound) == ["L0", "R0", "R1", "L3"]


def test_si_18_three_face_up_copies_are_all_adjacent_for_everyone():
    """SI-18."""
    scene = Scene()
    scene.sector("L0", TEAL, "xetar")
    scene.sector("L2", AMBER, "xetar")
    ship = scene.ship(TEAL, "probe", "H0")
    scene.top("sector", "xetar")
    scene.start(step="movement")
    scene.hop(ship, "R0")
    assert "R0" not in scene.view(TEAL).situation.adjacent["L2"]
    scene.commit()
    assert scene.table.holder("R0") is None
    assert all(b in scene.table.adjacent[a] for a, b in combinations(("L0", "L2", "R0"), 2))


def test_si_18_a_face_down_copy_forms_no_bridge():
    scene = Scene()
    scene.sector("L0", TEAL, "xetar")
    scene.face_down("L2", "xetar", TEAL)
    scene.sector("R2", None, "xetar", face_down=True)
    ship = scene.ship(TEAL, "probe", "L0")
    scene.start(step="movement")
    assert scene.options(TEAL, "hop", ship=ship) == ["H0", "T0", "T1"]


def test_si_18_charted_lane_outlasts_its_card_and_serves_all():
    scene = Scene()
    scene.sectors(TEAL, "L0")
    scene.sector("L2", ROSE, "kestrel")
    ship = scene.ship(ROSE, "probe", "L2")
    scene.hand(TEAL, "charted_lane", "supernova")
    scene.start()
    far = scene.options(TEAL, "play", card="charted_lane", mode="chart", target="L0")
    assert set(far) == {f"{place}{board}" for place in "LRTC" for board in range(4)} - {"L0", "T0", "T1"}
    assert scene.options(TEAL, "play", card="charted_lane", mode="chart") == ["L0"]
    scene.play(TEAL, "charted_lane", target="L0", second="L2")
    scene.play(TEAL, "supernova", target="L0")
    scene.skip_to(ROSE, "movement")
    assert "L0" in scene.options(ROSE, "hop", ship=ship)


def test_si_19_new_world_opens_a_centre_which_is_an_ordinary_location():
    """SI-19."""
    scene = Scene()
    scene.sectors(TEAL, "T0")
    ship = scene.ship(TEAL, "cruiser", "T0")
    scene.hand(TEAL, "new_world", "new_world")
    scene.top("sector", "kestrel")
    scene.dice(6, 1, 3)
    scene.start(step="movement")
    assert scene.refusal(TEAL, Hop(ship, "C0")) == "Movement"
    scene.play(TEAL, "new_world")
    assert scene.refusal(TEAL, Play("new_world", "open")) == "Conquest Cards"
    scene.hop(ship, "C0")
    scene.commit()
    scene.fight("C0")
    scene.pass_all()
    assert (scene.table.holder("C0"), scene.yields("C0")) == (TEAL, 2)


def test_si_19_a_sector_that_is_cut_off_stays_and_produces():
    scene = Scene()
    scene.lane("T0", "C0")
    scene.sector("C0", TEAL, "redvein")
    ship = scene.ship(TEAL, "probe", "C0")
    scene.hand(ROSE, "black_hole")
    scene.start(ROSE)
    scene.play(ROSE, "black_hole", target="C0")
    scene.skip_to(TEAL)
    assert (scene.table.adjacent["C0"], scene.where(ship), scene.budget()) == ((), "C0", 4 + 3 - 1)


def test_black_hole_closes_every_kind_of_bridge_but_nothing_printed():
    scene = Scene()
    scene.sector("L0", TEAL, "xetar")
    scene.sector("L2", AMBER, "xetar")
    scene.sector("R2", AMBER, "beacon_drift")
    scene.lane("L0", "R3")
    scene.hand(TEAL, "black_hole")
    scene.start()
    assert set(scene.table.adjacent["L0"]) == {"H0", "T0", "T1", "L2", "R2", "R3"}
    scene.play(TEAL, "black_hole", target="L0")
    assert scene.table.adjacent["L0"] == ("H0", "T0", "T1")
    assert "R2" in scene.table.adjacent["L2"]


def papathan_at(at, origin, seed=1, players=4):
    scene = Scene(players, seed=seed)
    scene.sectors(TEAL, origin)
    scene.lane("T0", "C0")
    ship = scene.ship(TEAL, "probe", origin)
    scene.top("sector", "papathan_node")
    scene.start(step="movement")
    scene.hop(ship, at)
    scene.commit()
    [centre] = [other for other in scene.table.adjacent[at] if other[0] == "C"]
    return centre


def test_papathan_node_opens_the_centre_of_its_board():
    assert papathan_at("T1", "L0") == "C1"


def test_papathan_node_on_a_centre_or_a_board_without_one_picks_another_by_lot():
    assert {papathan_at("C0", "T0", seed) for seed in range(20)} == {"C1", "C2", "C3"}
    assert {papathan_at("T1", "L0", seed, players=2) for seed in range(10)} == {"C0", "C2"}

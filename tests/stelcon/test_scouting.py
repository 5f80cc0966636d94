"""Scouting (SI-17) and Exploration."""

import pytest

from starhall.engine import Commit
from starhall.games.stelcon import events
from starhall.games.stelcon.rules.operations import Regroup, Scout
from starhall.games.stelcon.rules.scouting import DiscardSector, LeaveSector
from tests.stelcon.scenes import ROSE, TEAL, Scene


@pytest.mark.parametrize("type", ["squad", "double"])
def test_a_scout_returns_to_any_slot_that_it_can_reach(type):
    scene = Scene()
    scene.sectors(TEAL, "T0", "T1")
    scene.attach("T0", "trading_outpost")
    scout = scene.craft(TEAL, "H0", type)
    scene.start(step="movement").fly(scout, "L0")
    scene.commit()
    assert scene.refusal(TEAL, Regroup(scout, "H0")) == "Scouting"
    scene.do(TEAL, Scout("L0"), LeaveSector())
    assert set(scene.options(TEAL, "regroup", craft=scout)) == {"H0", "T0"}
    assert scene.refusal(TEAL, Scout("L0")) == "Scouting"


@pytest.mark.parametrize("first", [TEAL, ROSE])
def test_anyone_may_scout_a_face_down_card_and_none_is_drawn(first):
    scene = Scene()
    scene.face_down("L0", "kestrel", first)
    scout = scene.craft(TEAL, "L0", moved=1)
    scene.start(step="operations").do(TEAL, Scout("L0"))
    assert (scene.view(TEAL).scouted, scene.view().deck_sizes["sector"]) == ({"L0": "kestrel"}, 49)
    scene.do(TEAL, DiscardSector())
    assert scene.galaxy.discards["sector"] == ("kestrel",)
    scene.done()
    assert scene.where(scout) == "H0"


@pytest.mark.parametrize(("fault", "rule"), [("held", "SI-13"), ("pair", "Scouting"), ("far", "SI-14")])
def test_a_scout_goes_alone_to_an_unheld_location_and_must_be_able_to_return(fault, rule):
    scene = Scene()
    scene.sectors(TEAL, "R0")
    if fault == "held":
        scene.sectors(ROSE, "L0")
    scout, second = scene.craft(TEAL, "H0"), scene.craft(TEAL, "H0")
    scene.start(step="movement").fly(scout, *(("R0", "T0") if fault == "far" else ("L0",)))
    if fault == "pair":
        scene.fly(second, "L0")
    assert scene.refusal(TEAL, Commit()) == rule


def test_a_squad_beside_a_ship_fights_and_does_not_scout():
    scene = Scene()
    scene.ship(TEAL, "probe", "L0", "squad")
    assert scene.start(step="operations").refusal(TEAL, Scout("L0")) == "Scouting"


@pytest.mark.parametrize(
    ("card", "die", "yields"),
    [("ashfall", 1, 0), ("ashfall", 2, 1), ("ashfall", 5, 1), ("ashfall", 6, 2), ("quagmire", 3, 2), ("brindle", 5, 2)],
)
def test_1_or_less_under_produces_and_6_or_more_over_produces(card, die, yields):
    scene = Scene()
    scene.sector("L0", None, card)
    scene.ship(TEAL, "flagship", "L0")
    scene.dice(6, 1, die)
    assert scene.start_battle("L0").yields("L0") == yields


def test_one_ship_leads_and_every_explorer_crew_there_helps():
    """SI-37: copies stack."""
    scene = Scene()
    scene.sector("L0", None, "kestrel")
    scene.ship(TEAL, "probe", "L0")
    scene.ship(TEAL, "corvette", "L0", "explorer_crew")
    scene.ship(TEAL, "flagship", "L0", "explorer_crew")
    scene.ship(TEAL, "cruiser", "H0", "explorer_crew")
    assert scene.start_battle("L0").heard(events.ExplorationRolled)[0].sensors == 2 + 2 + 2


def test_a_conquered_sector_is_explored_afresh_from_its_printed_fuel():
    scene = Scene()
    scene.sector("L1", ROSE, "kestrel", explored=1)
    scene.ship(TEAL, "flagship", "L1")
    scene.dice(6, 1, 1)
    assert scene.start_battle("L1").yields("L1") == 1


@pytest.mark.parametrize(("card", "mode", "total"), [("changing_fate", "boost", 6), ("hubris", "boost", 5)])
def test_a_card_adds_to_the_explorers_roll_and_its_wins_ties_does_nothing(card, mode, total):
    """SI-27."""
    scene = Scene()
    scene.sector("L0", None, "kestrel")
    scene.ship(TEAL, "flagship", "L0")
    scene.hand(TEAL, card)
    scene.hand(ROSE, card)
    scene.dice(6, 1, 4)
    scene.start_battle("L0").pass_to("explore")
    assert "play" not in scene.view(ROSE).decision.kinds
    assert scene.options(TEAL, "play", card=card) == [mode]
    scene.play(TEAL, card, mode)
    scene.pass_all()
    assert (scene.heard(events.Explored)[0].total, scene.yields("L0")) == (total, 2 + (total == 6))

"""Crews, and the cards that act on them."""

import pytest

from starhall.games.stelcon import events
from starhall.games.stelcon.rules.aftermath import LoseShip
from starhall.games.stelcon.rules.building import BuildShip, BuildSquad
from starhall.games.stelcon.rules.crews import Reinfiltrate, StoreCrew
from starhall.games.stelcon.rules.deeds import Dismiss, Scuttle, Transfer
from starhall.games.stelcon.rules.plays import Aim, Play, Use
from starhall.games.stelcon.rules.star_dock import DockMove
from starhall.games.stelcon.rules.verbs.skills import DiscardTops, KeepTops
from tests.stelcon.scenes import AMBER, LIME, ROSE, TEAL, VIOLET, Scene


@pytest.mark.parametrize(
    ("crew", "firepower"), [("combat_crew", 1), ("explorer_crew", 0), ("telepath_crew", 0), ("salvage_crew", 0)]
)
def test_every_crew_wins_ties_and_may_board_before_the_dice(crew, firepower):
    scene = Scene()
    ship = scene.ship(TEAL, "probe", "L0")
    scene.hand(TEAL, crew)
    scene.onlooker()
    scene.start_battle("L0").play(TEAL, crew, target=ship)
    assert scene.sums[0] == (3 + firepower, 2)


def test_a_crew_needs_a_ship_on_the_map_that_has_none():
    """SI-37, SI-41."""
    scene = Scene()
    scene.hand(TEAL, "combat_crew", "explorer_crew")
    assert scene.start().refusal(TEAL, Play("combat_crew", "attach", "teal-probe")) == "SI-41"
    scene.do(TEAL, BuildShip("probe"))
    scene.play(TEAL, "combat_crew", target="teal-probe")
    assert scene.refusal(TEAL, Play("explorer_crew", "attach", "teal-probe")) == "SI-41"
    scene.do(TEAL, Dismiss(*scene.galaxy.cards))
    scene.play(TEAL, "explorer_crew", target="teal-probe")
    assert (scene.cards_on("teal-probe"), scene.discards) == (["explorer_crew"], ["combat_crew"])


def test_two_ships_in_a_sector_swap_crews_but_not_in_battle():
    """SI-41, SI-36."""
    scene = Scene()
    one, two = scene.ship(TEAL, "probe", "L0"), scene.ship(TEAL, "cruiser", "L0", "explorer_crew")
    crew, far = scene.attach(one, "combat_crew"), scene.ship(TEAL, "corvette", "H0")
    scene.onlooker(TEAL)
    assert scene.start(step="operations").refusal(TEAL, Transfer(crew, far)) == "SI-41"
    scene.do(TEAL, Transfer(crew, two))
    assert (scene.cards_on(one), scene.cards_on(two)) == (["explorer_crew"], ["combat_crew"])
    scene.fight("L0")
    assert scene.refusal(TEAL, Transfer(crew, one)) == "turn"


@pytest.mark.parametrize("keep", [True, False])
def test_telepath_crew_keeps_or_discards_both_top_cards(keep):
    scene = Scene()
    crew = scene.attach(scene.ship(TEAL, "probe", "H0"), "telepath_crew")
    scene.top("conquest", "nebula", "hubris")
    scene.top("sector", "murk")
    scene.start().use(TEAL, crew, "peek")
    assert scene.view(TEAL).foreseen == {"conquest": "nebula", "sector": "murk"}
    scene.do(TEAL, KeepTops() if keep else DiscardTops())
    assert scene.galaxy.discards == {"conquest": ("nebula",) * (not keep), "sector": ("murk",) * (not keep)}
    assert bool(scene.view(TEAL).foreseen) == keep
    scene.skip_to(ROSE)
    assert scene.view(TEAL).hand[0] == ("nebula" if keep else "hubris")


def test_a_skill_works_on_arrival_and_once_a_turn_whoever_holds_it():
    """SI-41."""
    scene = Scene(6)
    ship, partners = scene.ship(TEAL, "probe", "H0"), scene.ship(VIOLET, "probe", "H3")
    theirs = scene.ship(ROSE, "probe", "H1")
    scene.hand(TEAL, "telepath_crew", "defectors")
    scene.hand(VIOLET, "defectors")
    scene.start().play(TEAL, "telepath_crew", target=ship)
    [crew] = scene.galaxy.cards
    scene.do(TEAL, Use(crew, "peek"), KeepTops())
    assert scene.refusal(TEAL, Use(crew, "peek")) == "SI-41"
    scene.play_for(TEAL, "defectors", ROSE)
    assert scene.cards_on(theirs) == ["telepath_crew"]
    scene.play(VIOLET, "defectors", target=crew, second=partners)
    assert scene.refusal(VIOLET, Use(crew, "peek")) == "SI-41"
    scene.skip_to(ROSE)
    scene.skip_to(VIOLET)
    assert scene.options(VIOLET, "use") == [crew]


def wrecked():
    scene = Scene()
    crew = scene.attach(scene.ship(TEAL, "probe", "H0"), "salvage_crew")
    scene.dock(TEAL, corvette="salvage_yard", cruiser="salvage_yard", flagship="shipyard")
    return scene.start(), crew


def test_salvage_crew_raises_one_wreck_free_which_may_go_on_to_the_dry_dock():
    scene, crew = wrecked()
    scene.use(TEAL, crew, "salvage", "corvette")
    assert (scene.docked(TEAL, "corvette"), scene.budget()) == ("shipyard", 3)
    assert scene.refusal(TEAL, Use(crew, "salvage", "cruiser")) == "SI-41"
    scene.do(TEAL, DockMove("corvette", "dry_dock"), DockMove("flagship", "salvage_yard"), BuildShip("corvette"))
    assert scene.budget() == 0


def test_salvage_crew_works_only_during_the_dock_moves():
    """SI-36."""
    scene, crew = wrecked()
    scene.do(TEAL, DockMove("flagship", "salvage_yard"), BuildSquad("squad"))
    assert scene.refusal(TEAL, Use(crew, "salvage", "cruiser")) == "SI-36"


def test_defectors_take_an_opposing_crew_for_any_crewless_ship():
    scene = Scene()
    scene.sectors(ROSE, "L1")
    scene.attach("L1", "genetic_libraries")
    theirs, mine = scene.ship(ROSE, "probe", "H1"), scene.ship(TEAL, "probe", "H0")
    crew = scene.attach(theirs, "combat_crew")
    scene.attach(theirs, "infiltrator_crew", owner=AMBER)
    scene.ship(TEAL, "cruiser", "H0", "explorer_crew")
    scene.hand(TEAL, "defectors")
    scene.start()
    assert scene.options(TEAL, "play", card="defectors", mode="steal") == [crew]
    assert scene.options(TEAL, "play", card="defectors", mode="steal", target=crew) == [mine]
    scene.play(TEAL, "defectors", target=crew, second=mine)
    assert (scene.table.holder_of(crew), scene.cards_on(mine), scene.discards) == (TEAL, ["combat_crew"], ["defectors"])


def test_no_fate_discards_any_crew_in_play_before_the_dice():
    scene = Scene()
    ship = scene.ship(TEAL, "probe", "L0")
    crew, spy = scene.attach(ship, "combat_crew"), scene.attach(ship, "infiltrator_crew", owner=AMBER)
    scene.hand(ROSE, "no_fate", "no_fate")
    scene.onlooker()
    scene.start_battle("L0").play(ROSE, "no_fate", "dismiss", crew)
    assert scene.sums[0] == (3, 1)
    scene.play(ROSE, "no_fate", "dismiss", spy)
    assert scene.cards_on(ship) == []


def test_an_infiltrator_goes_on_an_opposing_ship_beside_its_crew_and_stays_its_owners():
    """SI-42."""
    scene = Scene(6)
    host = scene.ship(ROSE, "probe", "H1", "combat_crew")
    other = scene.ship(ROSE, "cruiser", "H1")
    scene.ship(TEAL, "probe", "H0")
    scene.ship(VIOLET, "probe", "H3")
    scene.hand(TEAL, "infiltrator_crew", "infiltrator_crew")
    scene.start()
    assert scene.options(TEAL, "play", card="infiltrator_crew", mode="attach") == [host, other]
    scene.play(TEAL, "infiltrator_crew", target=host)
    assert scene.options(TEAL, "play", card="infiltrator_crew", mode="attach") == [other]
    [spy] = scene.options(TEAL, "dismiss")
    assert scene.refusal(TEAL, Transfer(spy, other)) == "SI-41"
    scene.skip_to(ROSE)
    assert scene.refusal(ROSE, Dismiss(spy)) == "SI-42"
    assert scene.refusal(ROSE, Transfer(spy, other)) == "SI-41"


@pytest.mark.parametrize(("defender", "malus"), [(TEAL, 1), (VIOLET, 1), (AMBER, 0), (None, 0)])
def test_an_infiltrator_works_only_against_its_owners_side(defender, malus):
    """SI-42."""
    scene = Scene(6)
    scene.sector("T1", defender, "kestrel")
    scene.attach(scene.ship(ROSE, "probe", "T1"), "infiltrator_crew", owner=TEAL)
    scene.onlooker(LIME)
    assert scene.start_battle("T1").sums[0] == (3 - malus, 1 - malus)


@pytest.mark.parametrize("choice", ["rose-cruiser", None])
def test_an_infiltrator_whose_host_is_lost_changes_ship_before_the_retreat(choice):
    """SI-42, SI-43: it is never stored."""
    scene = Scene()
    scene.sector("L1", ROSE, "kestrel")
    scene.sectors(AMBER, "L2")
    library = scene.attach("L2", "genetic_libraries")
    spy = scene.attach(scene.ship(ROSE, "probe", "L1"), "infiltrator_crew", owner=AMBER)
    scene.attach(scene.ship(ROSE, "corvette", "L1"), "infiltrator_crew", owner=VIOLET)
    scene.ship(ROSE, "cruiser", "L1")
    scene.ship(TEAL, "flagship", "L1", "gun")
    scene.dice(6, 1)
    scene.start_battle("L1").do(ROSE, LoseShip("rose-probe"))
    assert scene.options(AMBER, "reinfiltrate") == ["rose-cruiser", "teal-flagship", None]
    scene.do(AMBER, Reinfiltrate(choice))
    assert (spy in scene.galaxy.cards, scene.cards_on(library)) == (bool(choice), [])
    assert scene.cards_on("rose-cruiser") == ["infiltrator_crew"] * bool(choice)


def librarian(hull="probe"):
    scene = Scene()
    scene.sector("L0", TEAL, "ashfall")
    library = scene.attach("L0", "genetic_libraries")
    return scene, library, scene.attach(scene.ship(TEAL, hull, "H0"), "combat_crew")


@pytest.mark.parametrize("short", [True, False])
def test_a_scuttled_ships_crew_is_stored_only_in_a_shortage(short):
    """SI-43."""
    scene, library, _ = librarian()
    scene.ship(TEAL, "flagship" if short else "dreadnaught", "L0")
    scene.start().do(TEAL, Scuttle("teal-probe"))
    assert (scene.cards_on(library), scene.discards) == ((["combat_crew"], []) if short else ([], ["combat_crew"]))


@pytest.mark.parametrize("player", [TEAL, ROSE])
def test_a_crew_is_stored_only_from_anothers_no_fate(player):
    """SI-43."""
    scene, library, crew = librarian()
    scene.hand(player, "no_fate")
    scene.start(player).play(player, "no_fate", "dismiss", crew)
    assert scene.cards_on(library) == ["combat_crew"] * (player == ROSE)


@pytest.mark.parametrize(("player", "beneficiary"), [(TEAL, ROSE), (ROSE, TEAL)])
def test_a_crew_is_stored_from_a_no_fate_that_another_played_or_aimed(player, beneficiary):
    """SI-43, 3.5."""
    scene, library, crew = librarian()
    scene.ship(AMBER, "probe", "H2", "explorer_crew")
    scene.hand(player, "no_fate")
    scene.start(player).play_for(player, "no_fate", beneficiary)
    scene.do(beneficiary, Aim("dismiss", crew))
    assert scene.cards_on(library) == ["combat_crew"]


def test_a_destroyed_ships_crew_goes_to_the_library_of_its_owners_choice_until_next_turn():
    """SI-43."""
    scene, _, _ = librarian()
    scene.sectors(TEAL, "R0")
    scene.sector("L1", ROSE, "stronghold")
    second = scene.attach("R0", "genetic_libraries")
    crew = scene.attach(scene.ship(TEAL, "corvette", "L1"), "explorer_crew")
    collector = scene.ship(TEAL, "cruiser", "R0")
    scene.dice(1, 6)
    scene.start_battle("L1").do(TEAL, StoreCrew(second))
    assert scene.refusal(TEAL, Transfer(crew, collector)) == "SI-43"
    scene.skip_to(TEAL)
    scene.do(TEAL, Transfer(crew, collector))
    assert scene.cards_on(collector) == ["explorer_crew"]


def test_stored_crews_are_inert_out_of_reach_and_lost_with_the_library():
    """SI-43."""
    scene, library, aboard = librarian()
    stored = scene.attach(library, "telepath_crew")
    crewed = scene.ship(TEAL, "corvette", "L0", "explorer_crew")
    scene.hand(TEAL, "no_fate", "supernova")
    scene.start()
    assert "use" not in scene.view(TEAL).decision.kinds
    assert stored not in scene.options(TEAL, "play", card="no_fate", mode="dismiss")
    assert (
        scene.refusal(TEAL, Transfer(stored, crewed)) == scene.refusal(TEAL, Transfer(stored, "teal-probe")) == "SI-43"
    )
    scene.play(TEAL, "supernova", target="L0")
    assert scene.discards == ["genetic_libraries", "supernova", "telepath_crew"]
    assert aboard in scene.galaxy.cards
    assert not scene.heard(events.CrewMoved)

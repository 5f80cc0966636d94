"""Step 1: Star Dock, Fuel Check and Building."""

import pytest

from starhall.games.stelcon import fuel
from starhall.games.stelcon.rules.building import BuildMod, BuildShip, BuildSquad, Combine
from starhall.games.stelcon.rules.deeds import Discard, Done, Scuttle
from starhall.games.stelcon.rules.hops import Hop
from starhall.games.stelcon.rules.plays import Play
from starhall.games.stelcon.rules.star_dock import DockMove
from tests.stelcon.scenes import ROSE, TEAL, Scene


def test_a_ship_in_the_shipyard_must_move_before_anything_else():
    """SI-3, SI-36."""
    scene = Scene()
    scene.dock(TEAL, probe="shipyard", cruiser="shipyard")
    scene.hand(TEAL, "new_world")
    scene.start()
    for action in (BuildShip("corvette"), Play("new_world", "open"), Discard("new_world"), Done()):
        assert scene.refusal(TEAL, action) == "SI-3"
    scene.do(TEAL, DockMove("probe", "dry_dock"), DockMove("cruiser", "salvage_yard"))
    assert scene.budget() == 3
    assert scene.refusal(TEAL, DockMove("cruiser", "shipyard")) == "SI-3"
    scene.do(TEAL, BuildShip("probe"))
    assert scene.budget() == 2


def test_a_wreck_takes_two_turns_and_two_fees_to_return():
    scene = Scene()
    scene.dock(TEAL, probe="salvage_yard")
    scene.start()
    assert scene.refusal(TEAL, DockMove("probe", "dry_dock")) == "Star Dock"
    scene.do(TEAL, DockMove("probe", "shipyard"))
    assert scene.budget() == 3
    assert scene.refusal(TEAL, DockMove("probe", "dry_dock")) == "SI-3"
    scene.skip_to(ROSE)
    scene.skip_to(TEAL)
    assert scene.budget() == 4  # Nothing is saved, and a fee is paid once.
    scene.do(TEAL, DockMove("probe", "dry_dock"))
    assert (scene.budget(), scene.docked(TEAL, "probe")) == (3, "dry_dock")


def test_building_ends_the_dock_moves():
    """SI-3."""
    scene = Scene()
    scene.dock(TEAL, cruiser="salvage_yard")
    scene.start().do(TEAL, BuildShip("probe"))
    assert scene.refusal(TEAL, DockMove("cruiser", "shipyard")) == "SI-3"


def test_production_is_fixed_but_consumption_is_live():
    """SI-3, with Asteroid Field and Pirate Haven."""
    scene = Scene()
    scene.sector("L0", TEAL, "kestrel")
    scene.hand(TEAL, "asteroid_field", "pirate_haven")
    scene.start()
    scene.play(TEAL, "asteroid_field", target="L0")
    assert scene.budget() == 6
    scene.play(TEAL, "pirate_haven", target="L0")
    assert scene.budget() == 5
    scene.skip_to(ROSE)
    scene.skip_to(TEAL)
    assert scene.budget() == 6
    assert scene.galaxy.sectors["L0"].explored == 0


def test_a_shortage_must_be_scuttled_away_and_only_in_step_1():
    """SI-3, SI-4."""
    scene = Scene()
    ship = scene.ship(TEAL, "dreadnaught", "H0")
    squad = scene.craft(TEAL, "H0")
    scene.start(step="movement")
    scene.skip_to(TEAL)
    assert (scene.where(ship), scene.where(squad), scene.budget()) == ("H0", "H0", -1)
    assert scene.refusal(TEAL, Done()) == "Fuel Check"
    assert scene.refusal(TEAL, BuildMod("gun", ship)) == "SI-4"
    scene.do(TEAL, Scuttle(squad), Done())
    assert scene.asked != "star_dock"


def test_a_purchase_may_take_the_budget_to_0_and_no_lower():
    """SI-4."""
    scene = Scene().start()
    assert scene.refusal(TEAL, BuildShip("flagship")) == "SI-4"
    scene.do(TEAL, BuildShip("cruiser"))
    assert scene.refusal(TEAL, BuildSquad("double")) == "SI-4"
    scene.do(TEAL, BuildSquad("squad"))
    assert scene.refusal(TEAL, BuildMod("production", "H0")) == "SI-4"


def in_debt(havens):
    """Teal makes 5 fuel, and spends 3 on guns and one on each Pirate Haven."""
    scene = Scene()
    scene.sector("L0", TEAL, "ashfall")
    for host in ("H0", "H0", scene.attach("L0", "combat_outpost")):
        scene.mod(host, "gun")
    for _ in range(havens):
        scene.attach("L0", "pirate_haven")
    scene.dock(TEAL, cruiser="shipyard")
    scene.ship(TEAL, "probe", "H0")
    return scene.start()


def test_a_dock_fee_may_overdraw_only_what_scuttling_can_repair():
    """SI-4."""
    scene = in_debt(havens=1)
    scene.do(TEAL, DockMove("cruiser", "dry_dock"))
    assert scene.budget() == -1
    assert in_debt(havens=2).refusal(TEAL, DockMove("cruiser", "dry_dock")) == "SI-4"


def test_a_shortage_that_cannot_be_scuttled_away_is_forgiven():
    """SI-5."""
    scene = in_debt(havens=3)
    scene.do(TEAL, DockMove("cruiser", "salvage_yard"), Scuttle("teal-probe"))
    assert scene.budget() == -1
    assert scene.view(TEAL).decision.kinds == ("done",)
    scene.done()
    assert scene.asked == "movement"


def test_a_working_production_mod_costs_once_and_then_yields():
    """SI-6, SI-7."""
    scene = Scene().start()
    scene.do(TEAL, BuildMod("production", "H0"), BuildMod("gun", "H0"))
    assert scene.budget() == 2
    scene.skip_to(ROSE)
    scene.skip_to(TEAL)
    assert (scene.budget(), fuel.consumption(scene.table, TEAL)) == (4, 1)


def test_mods_go_on_ones_own_ships_and_sectors_anywhere():
    """SI-7."""
    scene = Scene()
    scene.sectors(TEAL, "L2")
    scene.sectors(ROSE, "L1")
    outpost, ship = scene.attach("L2", "trading_outpost"), scene.ship(TEAL, "probe", "L2")
    scene.attach("L1", "trading_outpost")
    scene.ship(ROSE, "probe", "L1")
    scene.start()
    hosts = {mod: set(scene.options(TEAL, "build_mod", type=mod)) for mod in ("gun", "engine", "production")}
    assert hosts == {"gun": {ship, outpost, "H0"}, "engine": {ship}, "production": {outpost, "H0"}}
    scene.do(TEAL, BuildMod("gun", ship))
    assert scene.refusal(TEAL, BuildMod("gun", ship)) == "Building"


def test_a_new_ship_and_its_mods_work_at_once():
    """SI-7."""
    scene = Scene(races=["ze"])
    scene.sectors(TEAL, "L0")
    scene.top("sector", "kestrel")
    scene.dice(1, 1)
    scene.start()
    scene.do(TEAL, BuildShip("corvette"), BuildMod("engine", "teal-corvette"), BuildMod("gun", "teal-corvette"), Done())
    scene.hop("teal-corvette", "L0", "T0")
    scene.commit()
    scene.fight("T0")
    assert scene.sums[0] == (3 + 1 + 1 + 1, 1)


def test_an_outpost_and_a_mod_on_it_can_be_built_in_one_turn():
    scene = Scene()
    scene.sector("L0", TEAL, "ashfall")
    scene.hand(TEAL, "combat_outpost")
    scene.start().play(TEAL, "combat_outpost", target="L0")
    scene.do(TEAL, BuildMod("production", scene.table.cards_on("L0")[0].id))
    assert (scene.budget(), scene.yields("L0")) == (4, 2)


def test_a_squad_takes_up_a_slot_at_the_homeworld():
    scene = Scene().start()
    scene.do(TEAL, BuildSquad("squad"), BuildSquad("squad"))
    assert scene.refusal(TEAL, BuildSquad("squad")) == scene.refusal(TEAL, BuildMod("gun", "H0")) == "Building"


@pytest.mark.parametrize("step", ["star_dock", "movement", "operations"])
def test_a_ship_is_scuttled_at_any_step_with_its_mods_and_cards(step):
    """SI-8, SI-37. A squad takes another slot there, if there is one."""
    scene = Scene()
    scene.sectors(TEAL, "L0")
    scene.attach("L0", "combat_outpost")
    ship = scene.ship(TEAL, "dreadnaught", "L0", "gun", "squad", "double", "fuzzy_dice", "combat_crew")
    scene.start(step=step).do(TEAL, Scuttle(ship))
    assert (scene.docked(TEAL, "dreadnaught"), scene.galaxy.mods) == ("shipyard", ())
    assert (scene.craft_at("L0"), scene.discards) == (["double"], ["combat_crew", "fuzzy_dice"])


def test_committed_pieces_cannot_be_scuttled_nor_anything_in_battle():
    """SI-8."""
    scene = Scene()
    ship, scout, idle = scene.ship(TEAL, "probe", "L0"), scene.craft(TEAL, "R0"), scene.ship(TEAL, "cruiser", "H0")
    scene.onlooker(TEAL)
    scene.start(step="operations")
    assert scene.refusal(TEAL, Scuttle(ship)) == scene.refusal(TEAL, Scuttle(scout)) == "SI-8"
    assert scene.options(TEAL, "scuttle") == [idle]
    scene.fight("L0")
    assert scene.refusal(TEAL, Scuttle(idle)) == "turn"


def test_combining_takes_three_working_singles_in_one_sector_in_step_1():
    """SI-9."""
    scene = Scene()
    scene.sectors(TEAL, "L0", "L2")
    scene.mod(scene.ship(TEAL, "dreadnaught", "L0", "squad", "squad"), "squad", disabled=True)
    scene.ship(TEAL, "flagship", "L2", "squad", "squad", "squad")
    scene.ship(TEAL, "probe", "H0", "squad", "squad", "double")
    assert scene.start().options(TEAL, "combine") == ["L2"]
    scene.skip_to(TEAL, "movement")
    assert scene.refusal(TEAL, Combine("L2")) == "turn"


def test_a_double_is_built_directly_and_a_scuttled_one_returns_next_turn():
    """SI-9."""
    scene = Scene().start(ROSE)
    scene.do(ROSE, BuildSquad("double"))
    assert (scene.budget(ROSE), scene.table.free_slots(ROSE, "H1")) == (2, 1)
    assert scene.refusal(ROSE, BuildSquad("double")) == "MODs"
    scene.do(ROSE, Scuttle(*scene.galaxy.craft))
    assert not scene.galaxy.craft
    assert scene.refusal(ROSE, BuildSquad("double")) == "MODs"
    scene.skip_to(TEAL)
    scene.skip_to(ROSE)
    assert "double" in scene.options(ROSE, "build_squad")


def test_disabled_mods_keep_their_slots_and_costs_and_cannot_be_scuttled():
    """SI-10."""
    scene = Scene()
    ship = scene.ship(ROSE, "probe", "H1")
    scene.mod("H1", "production", disabled=True)
    scene.mod(ship, "double", disabled=True)
    scene.start(ROSE)
    assert (scene.yields("H1"), scene.budget(ROSE)) == (4, 4 - 1 - 1 - 2)
    assert scene.table.free_slots(ROSE, "H1") == 1
    assert scene.options(ROSE, "scuttle") == [ship]
    scene.do(ROSE, Scuttle(ship))
    assert scene.budget(ROSE) == 3
    assert scene.refusal(ROSE, BuildSquad("double")) == "MODs"


def test_a_disabled_mod_gives_nothing_and_a_disabled_squad_dies_with_its_sector():
    """SI-10: nor does it deny space superiority."""
    scene = Scene()
    scene.sector("T1", ROSE, "kestrel")
    outpost = scene.attach("T1", "trading_outpost")
    scene.mod(outpost, "squad", disabled=True)
    scene.sectors(TEAL, "L0", "R0", "T0")
    slow, ship = scene.ship(TEAL, "probe", "H0"), scene.ship(TEAL, "dreadnaught", "L0")
    scene.mod(slow, "engine", disabled=True)
    scene.mod(ship, "gun", disabled=True)
    scene.dice(1, 1)
    scene.start(step="movement").hop(slow, "R0")
    assert scene.refusal(TEAL, Hop(slow, "T0")) == "Movement"
    scene.hop(ship, "T1")
    scene.commit()
    scene.fight("T1")
    assert scene.sums == ((4 + 1 + 1, 1), (2 + 1, 0))
    assert (scene.mods_on(outpost), scene.mods_on(ship)) == ([], ["disabled gun"])

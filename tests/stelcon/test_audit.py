"""The audit notices a state that the rules could not have made."""

import pytest

from starhall.games.stelcon.rules.table import edit, edit_sector
from tests.stelcon.scenes import ROSE, TEAL, Scene

TAMPERING = {
    "Pieces are not where": lambda scene: scene.craft(TEAL, "H0"),
    "Sectors are not held": lambda scene: scene.sectors(ROSE, "L1"),
    "Hands differ": lambda scene: scene.hand(ROSE, "nebula"),
    "Points differ": lambda scene: scene.points(ROSE, 1),
    "Conquest cards are not conserved": lambda scene: edit(scene.game, cards={}),
    "Sector cards are not conserved": lambda scene: edit_sector(scene.game, "L0", card="xetar"),
    "one ship of each hull": lambda scene: scene.dock(TEAL, probe="shipyard"),
    "too many double squads": lambda scene: [scene.craft(ROSE, "H1", "double") for _ in range(2)],
    "A card has no host": lambda scene: scene.attach("T3", "black_hole"),
    "lack slots": lambda scene: scene.mod("L0", "gun"),
    "two crews": lambda scene: scene.attach("teal-probe", "explorer_crew"),
    "lies face up with no holder": lambda scene: scene.sector("T3"),
}


@pytest.mark.parametrize("fault", TAMPERING)
def test_each_fault_is_found(fault):
    scene = Scene()
    scene.sectors(TEAL, "L0")
    scene.ship(TEAL, "probe", "L0", "combat_crew")
    TAMPERING[fault](scene.start(step="operations"))
    with pytest.raises(AssertionError, match=fault):
        scene.done()

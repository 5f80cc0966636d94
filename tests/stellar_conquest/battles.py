"""Two scenes that many tests begin from. In both, teal attacks rose at Scorpii."""

from starhall.games.stellar_conquest.events import Barrage
from tests.stellar_conquest.scenes import BARNARD, ROSE, SCORPII, TEAL, Scene

INNER, OUTER = "AA19/3", "AA19/4"  # Scorpii's usual card: a Terran planet for 80, and a sub-Terran one for 40.


def battle(attackers, defenders, dice=(), technologies=None, **options):
    """The battle has begun. Each side can withdraw in range."""
    scene = Scene(**options)
    scene.colony(ROSE, BARNARD, 1)
    scene.posts(ROSE, BARNARD)
    for seat, ships in ((TEAL, attackers), (ROSE, defenders)):
        scene.explored(seat, SCORPII)
        scene.ships(seat, SCORPII, **ships)
        scene.technologies(seat, *(technologies or {}).get(seat, ()))
    scene.dice(*dice)
    scene.start().end_movement()
    return scene


def base_attack(attackers, colony, dice=(), technologies=None, **options):
    """Teal is about to attack a colony of 20 million on the inner planet. `colony` holds its other fields."""
    scene = Scene(**options)
    scene.colony(ROSE, INNER, 20, **colony)
    scene.ships(TEAL, SCORPII, **attackers)
    for seat, names in (technologies or {}).items():
        scene.technologies(seat, *names)
    scene.dice(*dice)
    scene.start().end_movement()
    return scene


def shots_of(scene, seat=None):
    """Those of the latest round: one seat's, or everyone's."""
    return [shot for shot in scene.heard(TEAL, Barrage)[-1].shots if seat in (None, shot.seat)]

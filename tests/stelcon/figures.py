"""The figures that scenes are played with. Races and ships are pinned here, so that tuning them moves no test."""

from msgspec.structs import replace

from starhall.games.stelcon import RULES
from starhall.games.stelcon.components import ShipClass, Traits

HULLS = ("probe", "corvette", "cruiser", "dreadnaught", "flagship")
# The homeworld's fuel, guns and slots; the ability; then each hull's firepower, fuel, slots and sensors.
RACES = {
    "syyzlok": (4, 5, 2, Traits(first=True, doubles=5), "2112 3211 4311 4431 6530"),
    "ze": (4, 5, 2, Traits(hand=6), "2112 3221 4321 5421 6530"),
    "vanguard": (3, 7, 0, Traits(free_mods=True), "2111 3211 4320 5430 7630"),
    "odono": (3, 5, 2, Traits(explores_again=True), "2113 3212 4322 4432 6531"),
    "wayfarers": (4, 4, 2, Traits(range=2), "2112 3211 4311 5421 6630"),
    "brotherhood": (4, 5, 2, Traits(tie_die=4), "2111 3210 4320 5420 6530"),
}

PINNED = replace(
    RULES.components,
    races={
        race: replace(RULES.components.races[race], fuel=fuel, guns=guns, slots=slots, traits=traits)
        for race, (fuel, guns, slots, traits, _) in RACES.items()
    },
    ships=tuple(
        ShipClass(race, hull, *map(int, digits))
        for race, (*_, ships) in RACES.items()
        for hull, digits in zip(HULLS, ships.split(), strict=True)
    ),
)

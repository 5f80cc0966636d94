"""The numbers that `hard` plays by, each with the range that is worth trying."""

from typing import Annotated, get_type_hints

from msgspec import Struct

from starhall.bots.tuning import Weight


class Weights(Struct, frozen=True, kw_only=True):
    # What an IP is worth beside one that comes a production later: while the empire grows, and once it arms.
    interest: Annotated[float, 1.1, 1.6] = 1.3
    late_interest: Annotated[float, 1.0, 1.4] = 1.1
    industry: Annotated[float, 0.5, 1.1] = 0.8  # The share of a factory's return that it counts on.
    mobility: Annotated[float, 0.6, 1.0] = 0.85  # What people who must move again are worth beside those settled.
    breeders: Annotated[float, 0, 50] = 25  # Millions that it likes to keep on Terran planets.
    breeding: Annotated[float, 0, 1.5] = 0.6  # How much more each of those is worth.
    prospecting: Annotated[float, 0, 0.4] = 0.15  # Points that exploring is worth for each mineral-rich berth.
    scouts: Annotated[float, 2, 10] = 6
    speed_from: Annotated[float, 4, 24] = 8  # The production at which Speed 4 goes before industry.
    arms_from: Annotated[float, 16, 32] = 24  # The production at which death stars go before factories.
    reach_from: Annotated[float, 0, 4] = 2  # The productions left when Speed 5 and unlimited range become urgent.
    weaponry_from: Annotated[float, 400, 1200] = 700  # The IP of navy, present and to come, that pay for a second shot.
    tooling: Annotated[float, 0, 1.5] = 0.6  # The most output that it takes from factories to finish an industry.
    range_gate: Annotated[float, 0, 1] = 0.6  # Factories a million up to which range is its way to robotics (SC-43).
    frontier: Annotated[float, 0, 0.8] = 0.35  # What a berth loses by lying on a rival's doorstep.
    # War is reckoned in points.
    ip: Annotated[float, 0.01, 0.06] = 0.025  # An IP of the last production.
    early_points: Annotated[float, 0.1, 0.8] = 0.4  # A point that is held before the last production.
    plunder: Annotated[float, 0.1, 1] = 0.5  # A rival's output, beside its own.
    homecoming: Annotated[float, 1, 2.5] = 1.5  # Its own people's colony, beside a rival's.
    curiosity: Annotated[float, 0, 0.4] = 0.12  # Exploring with a warship.
    bloodlust: Annotated[float, 0.3, 1.2] = 0.7  # A rival's ship, beside its own.
    exposure: Annotated[float, 0, 1] = 0.5  # The share of its losses that an outmatched garrison does not escape.
    resolve: Annotated[float, 0.2, 1.2] = 0.6  # The star that is being fought for, which it might yet retake.
    haste: Annotated[float, 0.5, 0.95] = 0.75  # A gain that comes a turn later.
    upkeep: Annotated[float, 0, 0.15] = 0.04  # The share of its price that a ship must gain for each turn in flight.
    caution: Annotated[float, 0.2, 2] = 0.8  # What defences save, when it weighs building them.
    # Chances.
    suspicion: Annotated[float, 0.2, 0.9] = 0.5  # That a moving stack which nobody has seen is armed.
    raids: Annotated[float, 0.03, 0.4] = 0.15  # That a stack at a star attacks a given star next to it.
    surprise: Annotated[float, 0, 0.1] = 0.03  # In each turn, of a raid by ships that are not in sight.
    capital: Annotated[float, 1, 8] = 4  # How many times likelier that is at the star where most of its people live.


WEIGHTS = {
    name: Weight(getattr(Weights(), name), *hint.__metadata__)
    for name, hint in get_type_hints(Weights, include_extras=True).items()
}

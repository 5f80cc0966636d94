"""The numbers that `hard` plays by, each with the range that is worth trying."""

from typing import Annotated, get_type_hints

from msgspec import Struct

from starhall.bots.tuning import Weight


class Weights(Struct, frozen=True, kw_only=True):
    # The schedule is reckoned in systems developed in good time.
    haste: Annotated[float, 0.9, 1] = 0.975  # One that comes a turn later.
    lead: Annotated[float, 0, 5] = 1.8  # The turns that the race is taken to last,
    lap: Annotated[float, 0.6, 1.8] = 1.15  # and those for each system that it still needs.
    blur: Annotated[float, 0.8, 3.5] = 2  # How unsure that is, in turns.
    last_lap: Annotated[float, 0, 2] = 0.7  # How much more the tenth counts than the first.
    spare: Annotated[float, 0, 1] = 0.4  # An eleventh, in case the tenth is slow or another is lost.
    income: Annotated[float, 0, 0.005] = 0.0013  # A point of output, for a turn.
    hope: Annotated[float, 0.3, 1.1] = 0.7  # The first that is yet to be found, with ships to spare.
    scarcity: Annotated[float, 0.7, 1] = 0.88  # Each further one, beside the one before.
    loyalty: Annotated[float, 0, 0.2] = 0.05  # Work that can begin at once.
    unseen: Annotated[float, 0.4, 1] = 0.75  # One that it has not surveyed.
    poached: Annotated[float, 0, 0.8] = 0.4  # What one loses by lying nearer to a rival.
    wariness: Annotated[float, 0, 0.6] = 0.15  # And by lying within reach of warships.
    patience: Annotated[float, 0, 0.02] = 0.006  # What free ships add to a schedule that is half made.
    # Ships and income are reckoned in turns of a Development ship.
    appetite: Annotated[float, 2, 25] = 10  # So many make each system that is yet to be found half sure.
    pi_ship: Annotated[float, 0, 0.15] = 0.04  # A turn of a Pi ship.
    point: Annotated[float, 0, 0.16] = 0.09  # A Resource Point, for each turn that a ship ordered now would serve.
    late_point: Annotated[float, 0, 0.04] = 0.012  # And for each turn of the race.
    head_start: Annotated[float, 0, 1] = 0.5  # How well the first of a crew work while they wait for the rest.
    # Searching is reckoned in finds that Pi ships can settle.
    planned: Annotated[float, 0.3, 1.1] = 0.8  # One that they could, once the scheduled systems are held.
    inland: Annotated[float, 0, 0.8] = 0.35  # Any other in a quadrant that builds.
    fringe: Annotated[float, 0, 1] = 0.5  # One in range of the find that is being weighed.
    outlying: Annotated[float, 0.1, 0.8] = 0.31  # One beside Development ships.
    long_outlying: Annotated[float, 0.3, 1.2] = 0.7  # The same, when there is no race.
    half_as_good: Annotated[float, 2, 9] = 4.5  # Hexes from them.
    backlog: Annotated[float, 0, 1.5] = 0.55  # What it loses for each easy site that is waiting for them.
    foresight: Annotated[float, 0, 3] = 1.3  # What a find does to the odds of later searches at home.
    latent: Annotated[float, 0, 0.8] = 0.15  # Odds that a find at six hexes would add, beside those that stand.
    risk: Annotated[float, 0, 0.1] = 0.035  # That a find is an Enemy Fleet, ten turns from the end.
    scouting: Annotated[float, 0, 2] = 0.7  # A look at a rival's find, beside a find of its own there.
    piracy: Annotated[float, 0, 1.5] = 0.5  # Taking a system that has no defense.
    links: Annotated[float, 0.2, 1.5] = 0.7  # Finding a point, when there is no race, beside what `normal` thinks.
    impatience: Annotated[float, 0.3, 1.5] = 0.8  # A turn of travel, against a turn of searching.
    en_route: Annotated[float, 4, 16] = 8  # Hexes that an Explorer would go out of its way for a sure find.
    # The Infinity ships that it keeps.
    explorers: Annotated[float, 3, 7] = 4.5  # At most.
    scouts: Annotated[float, 0.3, 1.5] = 0.7  # Explorers for each system that is yet to be found.
    last_call: Annotated[float, 2, 7] = 5.2  # With so many turns of the race left, Development ships go before them.
    settlers: Annotated[float, 1, 4] = 2.5  # Development ships for each system that the race still needs.
    long_explorers: Annotated[float, 3, 10] = 7  # When there is no race.
    long_settlers: Annotated[float, 15, 50] = 36
    # Defense.
    stake: Annotated[float, 10, 120] = 50  # A middling system, in Resource Points.
    raiders: Annotated[float, 0, 0.5] = 0.32  # The chance that a new Enemy Fleet attacks a given system (302).
    escort: Annotated[float, 0.5, 6] = 2  # The Pi ships that must be at risk for a crew to be given an escort.
    sortie: Annotated[float, 0, 12] = 8  # The most Pi Military ships that it builds against an intruder.
    # Raids, in a race.
    reach: Annotated[float, 3, 11] = 7  # The longest voyage of warships, in turns.
    crowd_reach: Annotated[float, 2, 9] = 5  # The same, with more than one rival.
    margin: Annotated[float, 0.5, 1.4] = 0.9  # It attacks what it could beat if that were so many times as strong.
    spite: Annotated[float, 0.4, 2] = 1  # A rival's system, beside what `normal` thinks.
    crew: Annotated[float, 0, 3] = 1.4  # A rival's crew, in systems of the race.
    young: Annotated[float, 0.1, 1] = 0.4  # The defense of a new system that it has not seen, beside the usual guess.
    old: Annotated[float, 0.3, 1.2] = 0.8  # That of any other.
    repairs: Annotated[float, 0, 5] = 3  # The factors that a rival adds between two attacks.


WEIGHTS = {
    name: Weight(getattr(Weights(), name), *hint.__metadata__)
    for name, hint in get_type_hints(Weights, include_extras=True).items()
}

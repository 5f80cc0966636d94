"""212, 213 and 307: what it takes to colonize or develop a system, by the seat's latest survey of it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from starhall.engine import Refusal
from starhall.games.starfall.components import ResultsTable
from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.ships import DEVELOPMENT, Tally, only
from starhall.games.starfall.view import View


class Needs(Struct, frozen=True):
    conquest: int | None  # The defense to be shot away first. None: no conquest is needed.
    difference: int  # The points still to be removed to colonize it.
    development: int  # And then to develop it.
    resistance: int  # Its CF against development.
    friendly: bool
    colonized_output: int
    developed_output: int


class Prospect(Struct, frozen=True):
    """The outlook for ships that keep trying until they succeed or are all lost."""

    chance: float
    attempts: float
    losses: float


def compatibility_difference(home: str, planets: tuple[str, ...]) -> int:
    return sum(abs(int(planet[1:]) - int(home[1:])) for planet in planets)


def needs(view: View, hex: Hex) -> Needs:
    """For a system that the seat has surveyed. A rival's must be taken, and then settled afresh (SF-35)."""
    me, holder = view.me, view.features[hex].holder
    survey = me.surveys[hex]
    friendly = view.options.friendly_systems and survey.temper <= -1
    difference, development = compatibility_difference(me.planet, survey.planets), survey.resources
    if friendly:
        difference, development = (difference + 1) // 2, (development + 1) // 2
    if holder == view.seat:
        difference, development = 0, 0 if hex in view.developed else development - me.progress.get(hex, 0)
    else:
        difference -= me.progress.get(hex, 0)
    defended = survey.needs_conquest if holder is None else holder != view.seat
    colonized, developed = (view.components.outputs(stage)[survey.resources - 1] for stage in (False, True))
    if survey.home:
        developed = view.scenario.layout[0].output or developed
    conquest = survey.defense if defended else None
    return Needs(conquest, difference, development, survey.resources, friendly, colonized, developed)


def settlers(view: View, hex: Hex) -> Tally:
    return only(view.me.force(hex), DEVELOPMENT)


def attempt_bar(view: View, hex: Hex, work: Literal["colonize", "develop"]) -> Refusal | None:
    """Why the seat's ships at a system cannot work on it, whatever the step."""
    holder, done = view.features[hex].holder, view.me.done
    if work == "colonize" and holder:
        return Refusal("212 A4", "Only a neutral system can be colonized.")
    if work == "develop" and (holder != view.seat or hex in view.developed):
        return Refusal("213 A", "Only a colonized system of your own can be developed.")
    if not settlers(view, hex):
        return Refusal("212 A2", "You have no development ship there.")
    if hex in view.opposed:
        return Refusal("SF-38", "No attempt can be made with opposing ships in the hex.")
    if work == "colonize" and view.me.surveys[hex].needs_conquest:
        return Refusal("212 A3", "Its natives must be conquered first.")
    if hex in (done.colonizing if work == "colonize" else done.developing):
        return Refusal("SF-38", "A system allows one attempt of each kind in a turn.")
    return None


def prospect(view: View, task: Needs, ships: Tally, kept: Sequence[str] = DEVELOPMENT) -> Prospect:
    """Of colonizing and then developing, exactly, if the last type `kept` is lost first. Any conquest is left out."""
    components = view.components
    each = [components.ships[ship].development_cf for ship in kept for _ in range(ships.get(ship, 0))]
    return _prospect(components.development, tuple(each), task.difference, task.development, task.resistance)


@lru_cache(maxsize=20_000)
def _prospect(
    table: ResultsTable, ships: tuple[int, ...], difference: int, development: int, resistance: int
) -> Prospect:
    if not difference and not development:
        return Prospect(1, 0, 0)
    if not ships:
        return Prospect(0, 0, 0)
    chance = attempts = losses = moving = 0.0
    for points, likely in table.chances(sum(ships)).items():
        left = (max(0, difference - points), development) if difference else (0, max(0, development - points))
        for hits, also in table.chances(difference or resistance).items():
            if points or hits:
                lost, weight = min(hits, len(ships)), likely * also
                then = _prospect(table, ships[: len(ships) - lost], *left, resistance)
                moving += weight
                chance += weight * then.chance
                attempts += weight * then.attempts
                losses += weight * (then.losses + lost)
    return Prospect(chance / moving, (1 + attempts) / moving, losses / moving)

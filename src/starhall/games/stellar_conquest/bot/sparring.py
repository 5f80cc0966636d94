"""Opponents with one idea each. In all else they play as `normal` does."""

from functools import partial

from msgspec.structs import replace

from starhall.engine import Order
from starhall.games.stellar_conquest.bot import economy, settling, temperament
from starhall.games.stellar_conquest.bot.appraisal import productions_from
from starhall.games.stellar_conquest.bot.player import MOVEMENT, Player, review_orders
from starhall.games.stellar_conquest.bot.staff import Staff
from starhall.games.stellar_conquest.bot.temperament import NEVER, Goal
from starhall.games.stellar_conquest.rules.navigation import voyage
from starhall.games.stellar_conquest.state import LAST_TURN, PRODUCTION_EVERY, Colony, Group

LAST_MOVES = LAST_TURN - PRODUCTION_EVERY + 1  # The first turn after the last production.


def rush(seed: int | None) -> Player:
    """Corvettes and the range to use them, sent at the first colony that it finds."""
    goals = (
        Goal("speed_3", 0, 40),
        Goal("speed_4", 4, 40),
        Goal("industrial_technology", 4, 20),
        Goal("unlimited_range", 8, 40),
        Goal("speed_5", 20, 40),
        Goal("fighter_ship", 24, 36),
        Goal("death_star", 28, 36),
    )
    normal = temperament.normal(seed)
    return Player(replace(normal, bonus=(("corvette", 1),), goals=goals, militancy=0.7, margin=1, reach=10, caution=0))


def turtle(seed: int | None) -> Player:
    """It settles near home, digs in behind bases and shields, and fights only for what was its own."""
    goals = (
        Goal("speed_3", 0, 40),
        Goal("industrial_technology", 0, 20),
        Goal("missile_base", 8, 40),
        Goal("speed_4", 8, 40),
        Goal("controlled_environment", 8, 20),
        Goal("improved_industry", 12, 20),
        Goal("advanced_missile_base", 24, 40),
        Goal("planet_shield", 28, 40),
        Goal("fighter_ship", 28, 36),
        Goal("death_star", 32, 36),
    )
    return _Turtle(replace(temperament.normal(seed), goals=goals, caution=2.5, militancy=0.1, first_strike=NEVER))


def greed(seed: int | None) -> Player:
    """Robotic industry and every planet that it can settle. It buys no arms until factories no longer pay."""
    goals = (
        Goal("speed_3", 0, 40),
        Goal("industrial_technology", 0, 24),
        Goal("controlled_environment", 4, 24),
        Goal("speed_4", 8, 40),
        Goal("improved_industry", 8, 24),
        Goal("robotic_industry", 16, 28),
        Goal("speed_5", 20, 40),
        Goal("unlimited_range", 24, 40),
        Goal("fighter_ship", 32, 40),
        Goal("death_star", 32, 40),
        Goal("speed_6", 36, 40),
    )
    return Player(replace(temperament.normal(seed), goals=goals, caution=0, militancy=0, thrift=1.2, first_strike=33))


def grab(seed: int | None) -> Player:
    """It keeps the peace while it builds a fast fleet, which falls on every star at once in the last turn."""
    normal = temperament.normal(seed)
    goals = (*normal.goals[:-3], Goal("unlimited_range", 32, 40), Goal("speed_6", 32, 40), Goal("speed_7", 36, 40))
    return _Grab(replace(normal, goals=goals, first_strike=LAST_MOVES, margin=1))


class _Fortifying(economy.Budget):
    def _useful(self, technology: str) -> bool:
        if technology == "advanced_missile_base":  # It opens the way to shields (SC-43).
            return technology not in self.clerk.technologies
        return super()._useful(technology)

    def _meet_threat(self, colony: Colony) -> None:
        if not colony.planet_shield and not self.clerk.build(colony.planet.id, "planet_shield", 1):
            super()._meet_threat(colony)

    def _fortify(self, colony: Colony) -> None:
        if not colony.planet_shield and not self.clerk.ledger(colony.planet.id).built.get("planet_shield"):
            super()._fortify(colony)


class _Turtle(Player):
    def plan(self, staff: Staff) -> tuple[Order, ...]:
        return economy.plan(staff, _Fortifying)


def _lies_in_wait(staff: Staff, group: Group) -> bool:
    if not group.armed or not group.destination or group.destination in staff.appraisal.held_stars:
        return settling.must_wait(staff, group)
    early = not productions_from(staff.view.turn) and staff.view.turn < LAST_TURN
    return early and len(voyage(staff.view, [group], group.destination).turns) == 1


class _Grab(Player):
    movement = tuple(
        partial(review_orders, must_wait=_lies_in_wait) if job is review_orders else job for job in MOVEMENT
    )

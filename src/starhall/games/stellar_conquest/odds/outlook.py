"""The odds of each decision that leads to a fight, as the seat that makes it sees them."""

from collections.abc import Iterable, Mapping, Sequence
from math import prod
from typing import NamedTuple

from starhall.engine import Seat
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.odds.foes import Foe, Foes
from starhall.games.stellar_conquest.odds.forecast import Exposure, Forecast, Side, forecast
from starhall.games.stellar_conquest.rules.barrage import FIRERS, Aim, hit_chance, shots_each
from starhall.games.stellar_conquest.rules.withdrawal import StayOrWithdraw
from starhall.games.stellar_conquest.state import BASES, SHIP_TYPES, Group, PlanetId, Tally, summed, tally


class Stage(NamedTuple):
    """One of the fights in a row. The seat's chance and losses include those before it."""

    foe: Foe
    chance: float
    losses: Mapping[str, float]
    kills: Mapping[str, float]
    samples: int  # 0 if it is exact.
    defending: bool = False


class Outlook(Foes):
    def of_voyage(self, sent: Iterable[Group], star: Hex) -> list[Stage]:
        """Were they to find the star as it is now."""
        ships = self.mustered(sent, star)
        return self._attacking(ships, self.met_by(ships, star))

    def mustered(self, sent: Iterable[Group], star: Hex) -> Tally:
        """These ships, with those that fly there beside them and those that wait there."""
        sent = list(sent)
        origins, named = {group.hex for group in sent}, {group.id for group in sent}
        others = [
            group
            for group in self.view.me.groups
            if group.id not in named
            and ((group.hex in origins and group.destination == star) or (group.hex == star and not group.destination))
        ]
        return tally([*sent, *others])

    def of_next_battle(self, star: Hex, rival: Seat) -> Stage:
        """Exploring has just shown the stack, so it needs no guess."""
        foes = [foe._replace(key="") for foe in Foes(self.view).stacks(star) if foe.seat == rival]
        return self._attacking(tally(self.view.me.at(star)), foes)[0]

    def of_attack(self, star: Hex, planets: Sequence[PlanetId]) -> Stage:
        """On those colonies together, until all have fallen."""
        foe, *more = (foe for foe in self.colonies(star) if foe.planet and foe.planet.id in planets)
        if more:
            foe = Foe(foe.seat, summed(pair for each in (foe, *more) for pair in each.forces.items()), colony=True)
        return self._attacking(tally(self.view.me.at(star)), [foe])[0]

    def of_battle(self, aim: Aim | None = None) -> Stage:
        """If the seat fights on. Its `aim`, and any that the enemy has shown, count for this round."""
        view, battle, me = self.view, self.view.fight, self.view.me.seat
        aims = {**battle.aims, **({me: aim.by_firer} if aim else {})}
        defending, ships = me != battle.attacker, battle.forces(battle.attacker)
        defence = summed((unit.type, 1) for unit in battle.targets_for(battle.attacker))
        attacker = self._side(battle.attacker, ships)
        defender = self._side(me if defending else battle.defenders[0], defence)
        attacker = attacker._replace(exposure=self._exposure(attacker, battle.defenders, aims))
        defender = defender._replace(
            exposure=self._exposure(defender, (battle.attacker,), aims),
            may_leave=not defending and isinstance(view.question, StayOrWithdraw),
        )
        (end,) = self._forecast(attacker, ((defender, battle.against_bases),))
        foe = Foe(battle.opponent(me), ships if defending else defence, battle.against_bases)
        if defending:
            return Stage(foe, end.held, end.defender_losses, end.attacker_losses, end.samples, defending)
        return Stage(foe, end.won, end.attacker_losses, end.defender_losses, end.samples)

    def weaponry_matters(self, foe: Foe) -> bool:
        firers = (firer for firer in foe.forces if firer in FIRERS)
        return any(shots_each(firer, ("improved_weaponry",), self.view.options) > 1 for firer in firers)

    def _tries(self, seat: Seat, firer: str) -> int:
        return shots_each(firer, ("improved_weaponry",) if self.improved(seat) else (), self.view.options)

    def _side(self, seat: Seat, forces: Tally) -> Side:
        types = tuple(type for type in (*SHIP_TYPES, *BASES) if type in forces)
        return Side(types, tuple(forces[type] for type in types), tuple(self._tries(seat, type) for type in types))

    def _exposure(
        self, side: Side, enemies: Sequence[Seat], aims: Mapping[Seat, Mapping[str, Tally]]
    ) -> Exposure | None:
        if not aims.keys() >= set(enemies):
            return None
        components, targets = self.view.components, self.view.fight.targets_for(enemies[0])

        def spared(unit_id: str, type: str) -> float:
            return prod(
                (1 - hit_chance(components, firer, type, self._tries(seat, firer))) ** shots.get(unit_id, 0)
                for seat in enemies
                for firer, shots in aims[seat].items()
            )

        return tuple(tuple(1 - spared(it.id, type) for it in targets if it.type == type) for type in side.types)

    def _attacking(self, ships: Tally, foes: Sequence[Foe]) -> list[Stage]:
        defenders = tuple((self._side(foe.seat, foe.forces), foe.colony) for foe in foes)
        ends = self._forecast(self._side(self.view.me.seat, ships), defenders)
        return [
            Stage(foe, end.won, end.attacker_losses, end.defender_losses, end.samples)
            for foe, end in zip(foes, ends, strict=True)
        ]

    def _forecast(self, attacker: Side, defenders: tuple[tuple[Side, bool], ...]) -> list[Forecast]:
        """Kept with the view, since most clicks draw the same fight again."""
        if (attacker, defenders) not in self.view.findings:
            self.view.findings[attacker, defenders] = forecast(self.view.components, attacker, defenders)
        ends: list[Forecast] = self.view.findings[attacker, defenders]
        return ends

"""4.1.5: one round of fire, between fleets or against missile bases."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import heapreplace
from typing import Any, ClassVar

from msgspec.structs import asdict, replace

from starhall.engine import Action, Ask, Counts, Refusal, Seat, Step, Task, Terms
from starhall.games.stellar_conquest.components import Components
from starhall.games.stellar_conquest.events import Barrage, Shot
from starhall.games.stellar_conquest.rules import fleets
from starhall.games.stellar_conquest.rules.control import ANY_PAUSE, put_colony, update_sieges
from starhall.games.stellar_conquest.rules.secrets import note_ships, witnesses
from starhall.games.stellar_conquest.state import BASES, WARSHIPS, Battle, Game, Options, Tally, Unit, summed, tally
from starhall.games.stellar_conquest.view import View

FIRERS = (*WARSHIPS, *BASES)


def battle_of(game: Game) -> Battle:
    assert game.world.battle is not None
    return game.world.battle


def change_battle(game: Game, **changes: Any) -> None:
    game.world = replace(game.world, battle=replace(battle_of(game), **changes))


def shots_each(firer: str, technologies: tuple[str, ...], options: Options) -> int:
    """4.1.6 and SC-51a."""
    improved = "improved_weaponry" in technologies and (firer in WARSHIPS or options.bases_use_weaponry)
    return 2 if improved else 1


class InBattle(Ask, frozen=True):
    """In a private battle, bystanders see only that it is still the attacker's turn (SC-51b)."""

    def terms(self, view: View) -> Terms:
        return Terms(secret=view.options.private)

    def seen_waiting(self, game: Game, viewer: Seat | None) -> tuple[Seat, ...]:
        battle = battle_of(game)
        return (battle.attacker,) if game.options.private and viewer not in battle.sides else (self.seat,)


def muster(game: Game) -> None:
    """List the ships and bases in the battle as they now stand, and show the ships to all who may see."""
    battle, empires = battle_of(game), game.world.empires
    present: list[tuple[Seat, str, int]] = []
    for seat in (battle.attacker,) if battle.against_bases else battle.sides:
        present += [
            (seat, ship, 0) for ship, count in tally(empires[seat].at(battle.star)).items() for _ in range(count)
        ]
        note_ships(game, seat, battle.star, to=witnesses(game, *battle.sides))
    for place, planet in enumerate(battle.planets):
        for seat in battle.defenders:
            if colony := empires[seat].colonies.get(planet):
                present += [(seat, base, place) for base, count in colony.bases.items() for _ in range(count)]
    numbers: dict[tuple[Seat, str], int] = {}
    units = []
    for seat, type, place in present:
        numbers[seat, type] = numbers.get((seat, type), 0) + 1
        units.append(Unit(f"{seat}-{type}-{numbers[seat, type]}", seat, type, place))
    change_battle(game, units=tuple(units), aims={})


def barrage_round(game: Game) -> tuple[Step, ...]:
    """The attacker aims first, in the defenders' sight (SC-21), and then all fire."""
    battle = battle_of(game)
    change_battle(game, round=battle.round + 1)
    armed = [seat for seat in battle.sides if any(type in FIRERS for type in battle.forces(seat))]
    return (*(Targets(seat) for seat in armed), Fire())


def _spread_over_targets(view: View, firer: str) -> Counts:
    battle = view.fight
    firers = battle.forces(view.me.seat).get(firer, 0)
    limits = {unit.id: firers for unit in battle.targets_for(view.me.seat)} if firers else {}
    refusal = Refusal("SC-21", "Give each of your warships and bases exactly one target among the enemy's.")
    return Counts(limits, refusal, low=firers, high=firers)


class Aim(Action, frozen=True):
    """4.1.5a: for each type of firer, how many fire at each enemy unit."""

    corvette: Tally = {}
    fighter: Tally = {}
    death_star: Tally = {}
    missile_base: Tally = {}
    advanced_base: Tally = {}

    @classmethod
    def domain(cls, view: View, earlier: Any) -> Counts:
        return _spread_over_targets(view, cls.__struct_fields__[len(earlier)])

    @property
    def by_firer(self) -> dict[str, Tally]:
        return {firer: targets for firer, targets in asdict(self).items() if targets}

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        change_battle(game, aims={**battle_of(game).aims, seat: self.by_firer})
        return ()


def hit_chance(components: Components, firer: str, target: str, tries: int) -> float:
    return 1 - (1 - components.kill_chance(firer, target)) ** tries


def spread_shots(
    components: Components, forces: Tally, tries: Tally, targets: Sequence[str]
) -> tuple[dict[str, list[int]], list[float]]:
    """SC-52: each shot in turn goes where price x chance to kill x chance of still being alive is greatest.

    Returns the place in `targets` of each shot, by firer, and each target's chance to survive them all.
    """
    alive = [1.0] * len(targets)
    aims: dict[str, list[int]] = {}
    for firer in FIRERS:
        if firer in forces:
            chance = {type: hit_chance(components, firer, type, tries[firer]) for type in set(targets)}
            worth = {type: -components.prices[type].price * chance[type] for type in chance}
            queue = sorted([(worth[type] * alive[place], place) for place, type in enumerate(targets)])
            chosen = aims[firer] = []
            for _ in range(forces[firer]):
                chosen.append(best := queue[0][1])
                alive[best] *= 1 - chance[targets[best]]
                heapreplace(queue, (worth[targets[best]] * alive[best], best))
    return aims, alive


def sensible_aim(view: View) -> Aim:
    me, battle = view.me, view.fight
    targets, forces = battle.targets_for(me.seat), battle.forces(me.seat)
    tries = {firer: shots_each(firer, me.technologies, view.options) for firer in forces}
    aims, _ = spread_shots(view.components, forces, tries, [unit.type for unit in targets])
    return Aim(**{firer: summed([(targets[place].id, 1) for place in places]) for firer, places in aims.items()})


class Targets(InBattle, frozen=True):
    actions: ClassVar[tuple[type[Action], ...]] = (Aim, *ANY_PAUSE)

    def default(self, view: View) -> Action:
        return sensible_aim(view)

    def delegable_as(self, view: View) -> str | None:
        return None if self.seat == view.fight.attacker else "targets"

    def automatic(self, view: View) -> tuple[Action, str] | None:
        if len(view.fight.targets_for(self.seat)) == 1:
            return self.default(view), "there was only one target"
        return super().automatic(view)


class Fire(Task, frozen=True):
    """4.1.5c: the attacker fires first, but losses fall only when all have fired."""

    def run(self, game: Game) -> tuple[Step, ...]:
        battle = battle_of(game)
        shots = tuple(_shots(game, battle))
        killed = {shot.target for shot in shots if shot.outcome == "kill"}
        dead = [unit for unit in battle.units if unit.id in killed]
        forces = {seat: battle.forces(seat) for seat in battle.sides}
        losses = {seat: summed((unit.type, 1) for unit in dead if unit.seat == seat) for seat in battle.sides}
        game.tell(
            Barrage(battle.star, battle.round, battle.against_bases, forces, shots, losses),
            to=witnesses(game, *battle.sides),
        )
        for seat in battle.sides:
            _lose_ships(game, seat, battle, losses[seat])
        for base in (unit for unit in dead if unit.type in BASES):
            colony = game.world.empires[base.seat].colonies[battle.planets[base.colony]]
            put_colony(game, base.seat, replace(colony, **{base.type: colony.bases[base.type] - 1}))
        muster(game)
        update_sieges(game)
        return ()


def _shots(game: Game, battle: Battle) -> Iterator[Shot]:
    types = {unit.id: unit.type for unit in battle.units}
    dead = set()
    for seat, aims in battle.aims.items():
        for firer, targets in aims.items():
            tries = shots_each(firer, game.world.empires[seat].technologies, game.options)
            for target in (target for target, count in targets.items() for _ in range(count)):
                if target in dead:  # 4.1.7.
                    yield Shot(seat, firer, target, types[target], (), "wasted")
                    continue
                cell = game.components.attack(firer, types[target])
                throws = [game.roll(cell.dice)]
                if tries == 2 and cell.dice and not cell.kills(throws[0]):
                    throws.append(game.roll(cell.dice))
                if cell.kills(throws[-1]):
                    dead.add(target)
                yield Shot(seat, firer, target, types[target], tuple(throws), "kill" if target in dead else "miss")


def _lose_ships(game: Game, seat: Seat, battle: Battle, losses: Mapping[str, int]) -> None:
    """SC-21: ships of one type look alike, so chance decides which of them were hit."""
    stack = game.world.empires[seat].at(battle.star)
    lost = []
    for type, count in losses.items():
        if type not in BASES:
            alike = [group.id for group in stack if group.type == type for _ in range(group.count)]
            lost += game.shuffled(alike)[:count]
    fleets.remove(game, seat, summed((group, 1) for group in lost))

"""5.3: a battle as each race saw it, and the telemetry that goes to its allies."""

from string import ascii_uppercase

from msgspec.structs import replace

from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.reckoning import gunnery, ships
from starhall.games.quantum.reckoning.gunnery import LONG, MEDIUM, POINT_BLANK, SHORT
from starhall.games.quantum.rules.battle.field import Battle, Entry, Side, Unit
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import UNKNOWN

INWARD = ("critical", "wrecks mount")  # The deeds that only the ship's own race sees.


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]


def _drive(unit: Unit) -> str | None:
    return None if unit.ship.design.base else "gravitic" if ships.gravitic(unit.ship) else "fusion"


def _combatant(battle: Battle, viewer: Desk, side: Side, unit: Unit, name: str) -> events.Combatant:
    ship, label = unit.ship, None if unit.desk is viewer else battle.ref.label(viewer, unit.desk)
    closest = POINT_BLANK if unit.desk is viewer else MEDIUM if unit.side is side else unit.closest
    return events.Combatant(
        name,
        label,
        ship.design.hull if closest <= MEDIUM else None,
        _drive(unit) if closest <= SHORT else None,
        gunnery.electronics_work(ship) if closest <= LONG else None,
        gunnery.electronics(ship) if closest == POINT_BLANK else None,
    )


def _as_seen(battle: Battle, viewer: Desk, side: Side, outcome: str) -> events.BattleReport:
    foreign = [unit for unit in (*side.enemy.units, *side.units) if unit.desk is not viewer]
    names = {unit: unit.ship.number for unit in side.units} | {it: _letters(index) for index, it in enumerate(foreign)}

    def deed(entry: Entry) -> events.Deed:
        target = "dome" if entry.dome else names[entry.target] if entry.target else None
        felt = entry.damage if entry.target and entry.target.desk is viewer else None
        return events.Deed(entry.what, names[entry.unit], target, entry.weapon, entry.result, felt)

    rounds = tuple(
        events.Round(number, closest, tuple(deed(it) for it in log if it.what not in INWARD or it.unit.desk is viewer))
        for number, (closest, log) in enumerate(battle.rounds, start=1)
    )
    own, enemy = (
        tuple(_combatant(battle, viewer, side, unit, names[unit]) for unit in it.units) for it in (side, side.enemy)
    )
    speed = battle.ref.charts.drive(side.enemy.speed).days if side.enemy.speed >= 0 else None
    return events.BattleReport(battle.square, own, enemy, speed, side is battle.faster, rounds, outcome)


def relayed(ref: Referee, seen: events.BattleReport, sender: Desk, reader: Desk) -> events.BattleReport:
    """A race's own report as an ally or code thief reads it, with no more of its ships than a joint battle shows."""
    own = [it.name for it in seen.own if it.race is None]
    letters = {name: _letters(index) for index, name in enumerate(own, len(seen.own) + len(seen.enemy) - len(own))}

    def combatant(it: events.Combatant) -> events.Combatant:
        if it.race is None:
            return replace(it, name=letters[it.name], drive=None, electronics=None)
        return it if it.race == UNKNOWN else replace(it, race=ref.called(reader, ref.known_as(sender, it.race)))

    def deed(it: events.Deed) -> events.Deed:
        target = it.target and letters.get(it.target, it.target)
        return replace(it, unit=letters.get(it.unit, it.unit), target=target, damage=None)

    return replace(
        seen,
        own=tuple(map(combatant, seen.own)),
        enemy=tuple(map(combatant, seen.enemy)),
        rounds=tuple(replace(it, deeds=tuple(deed(d) for d in it.deeds if d.what not in INWARD)) for it in seen.rounds),
        source=ref.label(reader, sender),
    )


def tell(battle: Battle, side: Side, outcome: str) -> None:
    ref = battle.ref
    for desk in side.races:
        seen = _as_seen(battle, desk, side, outcome)
        desk.tell(seen)
        if ref.is_player(desk) and (rolls := [it for unit in side.units if unit.desk is desk for it in unit.rolls]):
            totals, needed = zip(*rolls, strict=True)
            ref.game.tell(events.Thrown(desk.race.id, "shots", totals, needed), to=())
        for enemy in side.enemy.races:
            contact = ref.contact(desk, enemy)
            contact.weapons_seen = tuple(sorted({*contact.weapons_seen, *side.enemy.weapons_shown}))
        fleet = next(unit.fleet for unit in side.units if unit.desk is desk)
        for ally in ref.acquaintances(desk):
            if ref.allied(desk, ally) and ally not in (*side.races, *side.enemy.races):
                label = ref.label(ally, desk)
                shared = ref.order(desk, "telemetry", fleet, ally) == "share"
                ally.tell(relayed(ref, seen, desk, ally) if shared else events.TelemetryCensored(label))

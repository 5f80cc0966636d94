"""Parts 6 and 7: battles round by round, as they were observed, and the ground war."""

from collections import Counter
from collections.abc import Iterator

from starhall.games.quantum import events as e
from starhall.games.quantum.naming import RANGES, people
from starhall.games.quantum.report.blocks import Block, Paragraph, Row, items, table
from starhall.games.quantum.report.record import Record
from starhall.screen.telling import Line


def battles(record: Record) -> Iterator[Block]:
    for battle in (it for it in record.events if isinstance(it, e.BattleReport)):
        whose = f"The side of {battle.source}" if battle.source else "Your side"
        speed = f"needed {battle.enemy_speed} days to near-C" if battle.enemy_speed else "could not move"
        pace = f" {whose} was the {'faster' if battle.faster else 'slower'}; the enemy {speed}."
        yield Paragraph(record.line(battle, f"Day {battle.day}: ").text + pace, battle.at)
        units = (Row(_unit(record, battle, it), battle.at) for it in (*battle.own, *battle.enemy))
        yield from table("", ("Unit", "Race", "Hull", "Drive", "Electronics"), units)
        for round in battle.rounds:
            deeds = Counter(map(record.narrator.deed, round.deeds))
            lines = (Line(deed + f" (x{count})" * (count > 1)) for deed, count in deeds.items())
            title = f"Round {round.number}, {RANGES[round.range]}"
            yield from items(title, lines) or (Paragraph(f"{title}: no fire."),)
    yield from items("", record.dated(e.TelemetryCensored))


def _unit(record: Record, battle: e.BattleReport, unit: e.Combatant) -> tuple[str, ...]:
    name = unit.name if battle.source or unit.race else record.names.ship(unit.name)
    race = people(unit.race) if unit.race else battle.source or "yours"
    electronics = {None: "?", True: "in use", False: "out"}[unit.uses_electronics]
    if unit.electronics:
        electronics = f"level {unit.electronics}"
    return name, race, unit.hull or "?", unit.drive or ("?" if unit.race or battle.source else "none"), electronics


def ground(record: Record) -> Iterator[Block]:
    yield from items("", record.dated(e.GroundBattle, e.GroundFire, e.TroopNews))

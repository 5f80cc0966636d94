"""Checking every stored roll of a finished game against the secret that was in force."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, Row, select

from starhall import catalog
from starhall.engine import BadSave, IllegalAction, saves
from starhall.engine.dice import Dice, Roll
from starhall.hall.packing import unpack
from starhall.hall.schema import component_sets, moves, tables


class Verdict(NamedTuple):
    hashes: list[str]  # Of each secret: the first, then one for each rollback.
    rolls: int
    faults: list[str]


class _State(Struct):
    dice: Dice


class _Snapshot(Struct):
    """All that is read of one, so that this much needs no game's rules."""

    state: _State


def check(db: Connection, table_id: str) -> Verdict:
    """Withdrawn moves are checked too."""
    table = db.execute(select(tables, component_sets.c.data).join(component_sets).where(tables.c.id == table_id)).one()
    components, hashes, faults, count = unpack(table.data), list[str](), list[str](), 0
    before, earlier = b"", None
    for move in db.execute(select(moves).filter_by(table_key=table.key).order_by(moves.c.step)):
        try:
            snapshot = unpack(move.state, against=None if move.whole else before)
            dice = msgspec.json.decode(snapshot, type=_Snapshot).state.dice
            rolls = msgspec.json.decode(move.rolls or b"[]", type=list[Roll])
        except (BadSave, msgspec.DecodeError) as error:
            return Verdict(hashes, count, [*faults, f"Move {move.step}: it cannot be read. {error}"])
        if move.seat is None:  # The set-up and each rollback take a new secret.
            hashes.append(dice.commitment)
            earlier = Dice(dice.secret, dice.tick - len(rolls))
        found = list(_faults(earlier, rolls, dice))
        if rolls and move.seat and not found and not _told_truly(before, components, move):
            found = ["what the players were told is not what the rules, as they now stand, make of its dice"]
        faults += [f"Move {move.step}: {fault}." for fault in found]
        before, earlier, count = snapshot, dice, count + len(rolls)
    return Verdict(hashes, count, faults)


def _faults(earlier: Dice | None, rolls: list[Roll], dice: Dice) -> Iterator[str]:
    if earlier is None or dice.secret != earlier.secret:
        yield "the secret changed, and not at a rollback"
    elif [roll.tick for roll in rolls] != list(range(earlier.tick, dice.tick)) or dice.tick < earlier.tick:
        yield "a roll was skipped or made twice"
    if dice.script:
        yield "the dice were scripted"
    for roll in rolls:
        if not dice.gives(roll):
            what = f"the roll {', '.join(map(str, roll.faces))}" if roll.sides else "a shuffle"
            yield f"{what} is not what the secret gives"


def _told_truly(before: bytes, components: bytes, move: Row[Any]) -> bool:
    """The one place where a stored move is played again. The hall may have told of a clock first."""
    try:
        game = saves.restore(before, components, catalog.rules)
        told = saves.load_events(game.rules, unpack(move.events)) if move.events else []
        played = game.apply(move.seat, msgspec.json.decode(move.action))
        events = saves.load_events(game.rules, saves.dump_events(game.rules, played))
    except (BadSave, IllegalAction, msgspec.DecodeError):
        return False
    return told[len(told) - len(events) :] == events

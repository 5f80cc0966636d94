"""Checking every stored roll of a finished game against the secret that was in force."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, Row, select

from starhall import catalog
from starhall.engine import BadSave, Game, saves
from starhall.engine.dice import Dice, Roll
from starhall.hall.packing import unpack
from starhall.hall.schema import component_sets, moves, tables


class Verdict(Struct):
    hashes: list[str] = []  # Of each secret: the first, then one for each rollback.
    rolls: int = 0
    unplayed: int = 0  # Moves of another format, or of a game that is not installed. Only their rolls are checked.
    faults: list[str] = []


class _State(Struct):
    dice: Dice


class _Snapshot(Struct):
    """All that is read of one, so that this much needs no game's rules."""

    state: _State


def check(db: Connection, table_id: str) -> Verdict:
    """Withdrawn moves are checked too."""
    table = db.execute(select(tables, component_sets.c.data).join(component_sets).where(tables.c.id == table_id)).one()
    rules = catalog.rules(table.game) if table.game in catalog.game_ids() else None
    verdict, before, earlier = Verdict(), b"", None
    game: Game[Any] | None = None
    for move in db.execute(select(moves).filter_by(table_key=table.key).order_by(moves.c.step)):
        try:
            snapshot = unpack(move.state, against=None if move.whole else before)
            dice = msgspec.json.decode(snapshot, type=_Snapshot).state.dice
            rolls = msgspec.json.decode(move.rolls or b"[]", type=list[Roll])
            if move.seat is None:  # The set-up and each rollback take a new secret.
                verdict.hashes.append(dice.commitment)
                earlier = Dice(dice.secret, dice.tick - len(rolls))
            found = list(_faults(earlier, rolls, dice))
            if move.seat is None or found:
                game = None
            elif rules and saves.is_current(before, rules) and saves.is_current(snapshot, rules):
                game = game or saves.restore(before, unpack(table.data), catalog.rules)
                if not _follows(game, move, rolls, snapshot):
                    found, game = ["what came of it is not what this release's rules make of it and of the dice"], None
            else:
                verdict.unplayed, game = verdict.unplayed + 1, None
        except (BadSave, msgspec.DecodeError) as error:
            verdict.faults.append(f"Move {move.step}: it cannot be read. {error}")
            break
        verdict.faults += [f"Move {move.step}: {fault}." for fault in found]
        verdict.rolls += len(rolls)
        before, earlier = snapshot, dice
    return verdict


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


def _follows(game: Game[Any], move: Row[Any], rolls: list[Roll], snapshot: bytes) -> bool:
    """The one place where a stored move is played again. The hall may have told of a clock first."""
    told = saves.load_events(game.rules, unpack(move.events)) if move.events else []
    try:
        played = game.apply(move.seat, msgspec.json.decode(move.action))
    except Exception:  # A position that has been tampered with can make any rule fail.
        return False
    events = saves.load_events(game.rules, saves.dump_events(game.rules, played))
    same_state = (state := saves.snapshot(game)) == snapshot or json.loads(state) == json.loads(snapshot)
    return same_state and game.rolls == rolls and told[len(told) - len(events) :] == events

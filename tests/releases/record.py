"""Pins what is new in the public surface, and stores games of the present format if there are none."""

import gzip
import json
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from alembic.script import ScriptDirectory

import starhall
from starhall.hall import Hall, Pace, archive
from starhall.hall.requests import KeepNotes, Say
from tests.releases.shapes import shapes
from tests.releases.surface import PINNED, surface

# For each game: its options, and the decision at which the running one is stopped.
GAMES = {
    "stellar-conquest": ({}, lambda view: view.turn >= 12 and view.draft and view.draft.lines),
    "stelcon": ({"round_limit": 6}, lambda view: view.galaxy.turn.round >= 3 and view.galaxy.battle),
    "starfall": ({}, lambda view: view.turn >= 8 and view.can_undo),
    "quantum": (
        {"galaxy": 12, "home_gap": 4, "black_holes": 2, "end_year": 10},
        lambda view: view.year >= 5 and view.draft.lines,
    ),
}


def present_format():
    """Each new format comes with a migration."""
    return ScriptDirectory(str(files("starhall.hall") / "migrations")).get_current_head()


def seen(hall, table_id, seat):
    look = hall.look(table_id, seat)
    talk = [remark.text for remark in hall.talk(look, 100)]
    shown = {"view": look.view, "log": hall.log(look), "names": look.names, "dice": look.dice_commitment, "talk": talk}
    return starhall.to_json(shown | {"notes": hall.notes(table_id, seat) if seat else ""})


def play(hall, game_id, stop):
    """Teal is a person who plays as `normal` would."""
    made = hall.create(game_id, ["human", "easy"], GAMES[game_id][0], ["Zoë", None], pace=Pace("correspondence"))
    token, bot = made.places[0].token, starhall.bot("normal", 1)
    hall.ask(token, Say("Good luck ☄"))
    hall.ask(token, KeepNotes("Mind the flank."))
    hall.settle()
    while (view := hall.look(made.id, "teal").view).result is None and not stop(view):
        hall.act(made.id, "teal", view.decision_id, bot.choose(view))
        hall.settle()
    return {"id": made.id, "token": token, "seen": {seat or "": seen(hall, made.id, seat) for seat in ("teal", None)}}


def store_games(folder):
    tables = {}
    folder.mkdir()
    with TemporaryDirectory() as scratch, Hall(Path(scratch), strict_bots=True) as hall:
        for game_id, (_, stop) in GAMES.items():
            for name, until in ((f"{game_id}-running", stop), (f"{game_id}-finished", lambda view: False)):
                tables[name] = play(hall, game_id, until)
                game = hall.room.table(tables[name]["id"]).game
                assert (game.result is None) == (until is stop), f"{name} did not come to its moment. Try again."
                (folder / f"{name}.save").write_bytes(starhall.dumps(game))
        archive.write(hall.store.database, Path(scratch, "backup"))
        archive.write(hall.store.database, Path(scratch, "export"), tables["stelcon-finished"]["id"], public=True)
        for name in ("backup", "export"):
            (folder / f"{name}.gz").write_bytes(gzip.compress(Path(scratch, name).read_bytes(), mtime=0))
    (folder / "shapes.txt").write_text(shapes(), encoding="utf-8")
    (folder / "expected.json.gz").write_bytes(gzip.compress(json.dumps(tables).encode(), mtime=0))


if __name__ == "__main__":
    lines = surface() | set(PINNED.read_text(encoding="utf-8").splitlines() if PINNED.exists() else ())
    PINNED.write_text("".join(f"{line}\n" for line in sorted(lines)), encoding="utf-8")
    if not (stored := PINNED.with_name(f"format-{present_format()}")).exists():
        store_games(stored)

"""Games that each release stored open whole, and play on. These files are never written again."""

import gzip
import json
from pathlib import Path

import pytest

import starhall
from starhall.hall import Hall, archive
from starhall.hall.database import FILE_NAME
from starhall.hall.replay import Replay, every_event
from tests.releases.record import GAMES, present_format, seen
from tests.releases.shapes import shapes
from tests.support.halls import answer
from tests.support.visitor import replayed

FORMATS = sorted(Path(__file__).parent.glob("format-*"))
every_game = pytest.mark.parametrize("name", [f"{game}-{stage}" for game in GAMES for stage in ("running", "finished")])


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def stored(request):
    return request.param


def unzipped(stored, name):
    return gzip.decompress((stored / f"{name}.gz").read_bytes())


def lost(then, now, path=""):
    """What was there and is now gone or different. A later release may add keys, and kinds of action to an offer."""
    if isinstance(then, dict) and isinstance(now, dict):
        return [it for key in then for it in lost(then[key], now.get(key, ...), f"{path}.{key}")]
    if path.endswith(".kinds"):
        return [f"{path}: {kind}" for kind in then if kind not in now]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [it for place, pair in enumerate(zip(then, now, strict=True)) for it in lost(*pair, f"{path}[{place}]")]
    return [] if then == now else [path]


def test_whatever_changes_the_shape_of_what_is_stored_has_a_new_format():
    pinned = (Path(__file__).with_name(f"format-{present_format()}") / "shapes.txt").read_text(encoding="utf-8")
    assert sorted(set(shapes().splitlines()) ^ set(pinned.splitlines())) == [], "See docs/compatibility.md."


def test_a_loss_is_noticed_and_an_addition_is_not():
    assert lost({"a": [{"b": 1}], "c": None}, {"a": [{"b": 2, "new": 3}]}) == [".a[0].b", ".c"]


@every_game
def test_a_save_opens_as_it_was_and_is_played_to_its_end(stored, name):
    game, then = starhall.loads((stored / f"{name}.save").read_bytes()), json.loads(unzipped(stored, "expected.json"))
    for seat, shown in then[name]["seen"].items():
        assert lost(shown["view"], starhall.to_json(game.view(seat or None))) == []
    assert bool(game.waiting) == name.endswith("running")
    bot = starhall.bot("easy", 1)
    while game.result is None:
        game.apply(game.waiting[0], bot.choose(game.view(game.waiting[0])))
    assert starhall.loads(starhall.dumps(game)).result == game.result


@every_game
def test_a_data_folder_opens_as_it_was_and_is_replayed_and_played_on(stored, name, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(unzipped(stored, "backup"))
    then = json.loads(unzipped(stored, "expected.json"))[name]
    with Hall(tmp_path, strict_bots=True) as hall:
        table_id, seat = hall.find_seat(then["token"])
        assert lost(then["seen"], {it or "": seen(hall, table_id, it) for it in (seat, None)}) == []
        table = hall.room.table(table_id)
        assert all(hall.store.game_at(table, step).seats for step in range(0, table.step, 7))
        assert len(every_event(hall.store, table)) >= len(then["seen"][seat]["log"])
        moments = len(Replay(hall.store, table, seat, seat).moments)
        for place in (0, moments // 2, moments - 1):
            assert "Replay," in replayed(hall, table_id, seat, viewer=seat, place=place)["chrome"]
        heard = hall.look(table_id, seat).heard
        for _ in range(12):
            if hall.look(table_id, seat).view.decision:
                answer(hall, table_id, seat)
                hall.settle()
        assert (hall.look(table_id, seat).heard > heard) == name.endswith("running")


@pytest.mark.parametrize(("file", "games"), [("backup", 2 * len(GAMES)), ("export", 1)])
def test_a_backup_and_an_export_are_imported_into_postgresql(stored, file, games, tmp_path, postgres):
    (tmp_path / file).write_bytes(unzipped(stored, file))
    then = {it["id"]: it["seen"][""] for it in json.loads(unzipped(stored, "expected.json")).values()}
    with Hall(postgres.new_database(), strict_bots=True) as hall:
        imported = archive.read(hall.store.database, tmp_path / file, hall.clock())
        assert len(imported) == games
        for table in imported:
            assert lost(then[table.id], seen(hall, table.id, None)) == []

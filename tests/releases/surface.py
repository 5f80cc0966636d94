"""The public surface as lines of text, one for each thing that a program may rely on."""

import inspect
import json
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import typer

import starhall
from starhall import catalog, components, engine, screen
from starhall.cli import app
from starhall.engine import Action, Event, Question, Step
from starhall.engine.records import kind_of
from starhall.games.quantum.sheets import parse
from starhall.lab import conformance, pettingzoo
from starhall.screen import telling
from tests.quantum.test_language import EVERY_FORM, HEADER
from tests.support.server import Server

PINNED = Path(__file__).with_name("surface.txt")
MEMBERS = {
    engine.Game: "waiting result view apply clone world roll shuffled tell finish start",
    engine.View: "decision anytime footing progress",
    engine.Decision: "id kinds choices default question terms",
    engine.Choice: "field domain",
    engine.Event: "kind seen_by",
    engine.Result: "winners scores",
    engine.Rules: "load_components set_up view reshuffle variants",
    screen.Screen: "board extent tidy draw automatic render",
    screen.Scene: "name names waiting_line refusal",
}


def callable_(name, it):
    """Only what is new and optional, at the end, leaves the earlier lines as they are."""
    yield f"python {name}"
    if not callable(it) or (inspect.isclass(it) and issubclass(it, Exception)):
        return
    parameters = inspect.signature(it).parameters.values()
    yield f"python {name} needs {[each.name for each in parameters if _is_needed(each)]}"
    for place, each in enumerate(parameters):
        where = place if each.kind is each.POSITIONAL_OR_KEYWORD else each.kind.description
        default = f" = {each.default!r}" if isinstance(each.default, str | int | float | None) else ""
        yield f"python {name} takes {each.name} ({where}){default}"


def _is_needed(parameter):
    return parameter.default is parameter.empty and "VAR" not in parameter.kind.name


def python():
    for name in starhall.__all__:
        yield from callable_(name, getattr(starhall, name))
    for error in (starhall.BadSave, starhall.BadSetup, starhall.IllegalAction):
        yield f"python {error.__name__} is a {error.__base__.__name__}"
    yield from callable_("lab.pettingzoo.env", pettingzoo.env)
    for name in ("variants", "mixed_variant", "play_defaults", "play_at_random", "audit_of"):
        yield from callable_(f"lab.conformance.{name}", getattr(conformance, name))
    yield from callable_("catalog.rules", catalog.rules)
    exported = {module: module.__all__ for module in (engine, screen, components)}
    for module, names in (exported | {telling: ("Line", "Voice")}).items():
        yield from (f"python {module.__name__}.{name}" for name in names if hasattr(module, name))
    for name in ("Advice", "Chance", "Chronicle", "Drawing", "Guide", "Lesson", "Pointer", "Reaction"):
        yield from callable_(f"starhall.screen.{name}", getattr(screen, name))
    for owner, members in MEMBERS.items():
        for member in members.split():
            yield from callable_(f"{owner.__name__}.{member}", getattr(owner, member))
    sheets = starhall.order_sheets("quantum")
    for member in ("recognises", "parse", "write", "receipt", "reported", "report"):
        yield from callable_(f"order_sheets.{member}", getattr(sheets, member))


def commands(command=None, path="starhall"):
    command = command or typer.main.get_command(app)
    yield f"command {path} needs {[it.name for it in command.params if it.required]}"
    for it in command.params:
        default = it.default if isinstance(it.default, str | int | float) else None
        for spelling in it.opts:
            yield f"command {path} {spelling} = {default!r}" + (f", or ${it.envvar}" if it.envvar else "")
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{path} {name}")


def keys(value, path, depth=2):
    if isinstance(value, list) and value:
        yield from keys(value[0], path, depth)
    for key, inner in value.items() if isinstance(value, dict) and depth else ():
        if key not in engine.records.SEATS:
            yield f"{path}.{key}"
            yield from keys(inner, f"{path}.{key}", 0 if key in ("view", "default", "question") else depth - 1)


def routes():
    with TemporaryDirectory() as folder, Server(Path(folder)) as server:
        http = server.http
        described = http.get("/openapi.json").json()
        for path, methods in described["paths"].items():
            for method, about in methods.items():
                yield f"route {method.upper()} {path}"
                yield from (f"route {method.upper()} {path} takes {it['name']}" for it in about.get("parameters", ()))
        for name, schema in described["components"]["schemas"].items():
            if "Validation" not in name:
                yield f"body {name} needs {schema.get('required', [])}"
                yield from (f"body {name}.{field}" for field in schema.get("properties", ()))

        made = http.post("/api/tables", json={"game": "stellar-conquest", "seats": ["human", "open"]}).json()
        yield from keys(made, "answer /api/tables ")
        seat, at = made["seats"][0], f"/api/tables/{made['id']}"
        for route in ("", "/view", "/desk"):
            shown = http.get(at + route, headers={"Authorization": f"Bearer {seat['token']}"}).json()
            yield from keys(shown, f"answer /api/tables/ID{route} ")
        pages = {
            "/": "",
            "/new/": "stelcon",
            "/rules/": "stelcon",
            "/host/": made["host_token"],
            "/play/": seat["token"],
        }
        pages |= {"/watch/": made["id"], "/replay/": made["id"], "/join/": made["seats"][1]["url"].rpartition("/")[2]}
        yield from (f"page {page}" for page, rest in pages.items() if http.get(page + rest).is_success)


def games():
    for game_id in catalog.game_ids():
        rules = catalog.rules(game_id)
        yield from (f"{game_id} players {count}" for count in rules.players)
        yield from (f"{game_id} bot {name}" for name in (*catalog.bots(game_id), *catalog.sparring_partners(game_id)))
        for name, schema in rules.describe_options().items():
            yield f"{game_id} option {name} = {json.dumps(schema.get('default'))}"
            yield from (f"{game_id} option {name} may be {value}" for value in schema.get("enum", ()))
        for name, file in catalog.part(game_id, "components").FILES.files.items():
            yield f"{game_id} file {name} needs {[it.name for it in file.columns.values() if it.required]}"
            yield from (f"{game_id} file {name} has {column}" for column in file.columns)
        view = starhall.new_game(game_id, seed=1).view("teal")
        yield from (f"{game_id} view.{key}" for key in starhall.to_json(view))
        records = [it for base in (Action, Step, Event) for it in rules.union_of(base).__args__]
        for record in set(records) - {base for it in records for base in it.__bases__}:
            if issubclass(record, Step) and not (issubclass(record, Question) and record.actions):
                continue
            what = "action" if issubclass(record, Action) else "event" if issubclass(record, Event) else "question"
            named = record.__struct_fields__
            if what == "action":
                needed = [field.name for field in msgspec.structs.fields(record) if field.required]
                yield f"{game_id} action {kind_of(record)} needs {needed}"
                named = [field for field in named if field not in needed]
            else:
                yield f"{game_id} {what} {kind_of(record)}"
            yield from (f"{game_id} {what} {kind_of(record)}.{field}" for field in named if field != "audience")


def order_language():
    for text in EVERY_FORM:
        [line] = parse(f"{HEADER}\n{text}\nend").lines
        for field, value in starhall.to_json(line.order).items():
            yield f"order {text} -> {field} = {json.dumps(value)}"


def surface():
    return {*python(), *commands(), *routes(), *games(), *order_language()}


def pinned():
    return set(PINNED.read_text(encoding="utf-8").splitlines())

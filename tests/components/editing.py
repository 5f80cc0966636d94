"""Editing exported files, as an owner would and as nobody would."""

import csv
from io import StringIO
from random import Random

from msgspec import inspect

from starhall import catalog
from starhall.components.cells import spelt

GAMES = ("stellar-conquest", "starfall", "stelcon", "quantum")
MARKUP = "<x-owned a='\"{{7*7}}"


def files_of(game):
    return catalog.component_files(game)


def cells_of(text):
    return list(csv.reader(StringIO(text.removeprefix("\ufeff"), newline="")))


def text_of(rows, **dialect):
    text = StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def with_cells(text, /, *key, **values):
    """Change every row that begins with `key`."""
    header, *rows = cells_of(text)
    chosen = [row for row in rows if row[: len(key)] == list(map(str, key))]
    assert chosen
    for row in chosen:
        for column, value in values.items():
            row[header.index(column)] = value
    return text_of([header, *rows])


def edited(game, name, /, *key, **values):
    return {name: with_cells(files_of(game).export()[name], *key, **values)}


def faults(game, texts):
    return [str(fault) for fault in files_of(game).read(texts).faults]


def in_folder(folder, texts):
    folder.mkdir(exist_ok=True)
    for name, text in texts.items():
        (folder / name).write_bytes(text.encode())
    return folder


def _wild(kind, usual, random):
    """Mostly a bound."""
    match kind:
        case inspect.Metadata():
            return random.choice(usual)
        case inspect.UnionType():
            return _wild(random.choice(kind.types), usual, random)
        case inspect.IntType():
            return random.choice([kind.ge, kind.le, random.randint(kind.ge, kind.le)])
        case inspect.BoolType():
            return random.random() < 0.5
        case inspect.LiteralType():
            return random.choice(kind.values)
        case inspect.StrType() if not kind.pattern:
            return f"{random.randrange(10, 99)}{MARKUP}"[: kind.max_length]
        case inspect.VarTupleType():
            return tuple(_wild(kind.item_type, usual, random) for _ in range(random.randint(1, 2)))
        case inspect.StructType():
            field = random.choice(kind.fields)
            return f"{random.choice(usual)} {field.name}={spelt(_wild(field.type, [''], random))}"
    return random.choice(usual) if not isinstance(kind, inspect.NoneType) else None


def wild_edition(game, seed, tries):
    """Files with as many extreme values as the check lets through, of that many tries."""
    random, files = Random(seed), files_of(game)
    texts = files.export()
    tables = {name: cells_of(text) for name, text in texts.items()}
    changed = {}
    for _ in range(tries):
        file = files.files[name := random.choice(list(tables))]
        header, *rows = [list(row) for row in tables[name]]
        column = random.choice([it for it in file.values[file.key :] if it not in file.fixed])
        place = header.index(column)
        usual = [row[place] for row in rows]
        chosen = random.sample([row for row in rows if row[place]] or rows, 1) + random.sample(rows, 1)
        value = spelt(_wild(file.columns[column].type, usual, random))
        for row in random.choices([chosen[:1], chosen[1:], rows], [5, 3, 2])[0]:
            row[place] = value
        if file.most_rows and random.random() < 0.1:
            rows.remove(chosen[0])
        attempt = changed | {name: text_of([header, *rows])}
        if not files.read(attempt).faults:
            changed, tables[name] = attempt, [header, *rows]
    return changed

"""Component files as spreadsheets and people save them, and as they get them wrong."""

import re
import shutil
import subprocess
import time
from random import Random
from typing import Annotated

import pytest
from msgspec import Meta, Struct

from starhall import catalog
from starhall.components import ComponentFiles, File, Id, Row, Sentence, folders
from tests.components.editing import GAMES, cells_of, edited, faults, files_of, in_folder, text_of, wild_edition


def each_cell(change):
    return lambda rows: text_of([rows[0], *([change(cell) for cell in row] for row in rows[1:])], delimiter=";")


def numbers(spelling):
    return each_cell(lambda cell: spelling(int(cell)) if re.fullmatch(r"-?\d+", cell) else cell)


VARIANTS = {
    "semicolons": lambda rows: text_of(rows, delimiter=";"),
    "tabs": lambda rows: text_of(rows, delimiter="\t"),
    "all quoted, with a byte-order mark": lambda rows: "\ufeff" + text_of(rows, delimiter=";", quoting=1),
    "old Mac line ends": lambda rows: text_of(rows, lineterminator="\r"),
    "upper case": lambda rows: text_of(rows).upper(),
    "headers in words": lambda rows: text_of([[it.replace("_", " ").title() for it in rows[0]], *rows[1:]]),
    "empty rows": lambda rows: text_of(rows).replace("\r\n", "\n\n,,,\n"),
    "a title": lambda rows: 'sep=;\n"My" copy, 1984; second printing\n;;\n' + text_of(rows, delimiter=";"),
    "empty columns at both sides": lambda rows: text_of(["", *row, "", ""] for row in rows),
    "no trailing separators": lambda rows: re.sub(",+\r", "\r", text_of(rows)),
    "columns and rows in another order": lambda rows: text_of(row[::-1] for row in [rows[0], *rows[:0:-1]]),
    "the header again": lambda rows: text_of([*rows[:3], rows[0], *rows[3:]]),
    "a column of remarks": lambda rows: text_of([[*rows[0], "Checked"], *([*row, "=A1"] for row in rows[1:])]),
    "spaces and line breaks": each_cell(lambda cell: " \xa0" + cell.replace(" ", " \n") + " "),
    "decimal commas": numbers("{},00".format),
    "decimal points": numbers("{}.0".format),
    "signs and leading zeros": numbers(lambda number: f"{number:+04}".replace("-", "−")),
    "spaces for thousands": numbers(lambda number: f"{number:,}".replace(",", "\u202f")),
    "TRUE for yes": each_cell(lambda cell: "TRUE" if cell == "yes" else cell),
}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_reads_as_the_clean_files_do(game, variant):
    texts = {name.title(): VARIANTS[variant](cells_of(text)) for name, text in files_of(game).export().items()}
    edition = files_of(game).read(texts)
    assert (list(edition.faults), edition.changes) == ([], [])
    assert edition.components == catalog.rules(game).components


@pytest.mark.parametrize("game", GAMES)
def test_every_exported_value_is_read_back_and_no_cell_is_a_formula_or_looks_like_a_date(game):
    for name, text in files_of(game).export().items():
        header, *rows = cells_of(text)
        assert [cell for row in rows for cell in row if re.match(r"[=+@]|-\D|-$|0\d|\d+[-/:. ]\d+$", cell)] == []
        for column in files_of(game).files[name].values:
            place = header.index(column)
            spoilt = [*rows[0][:place], "x" * 400, *rows[0][place + 1 :]]
            assert any(f"{name}, row 2: {column} " in it for it in faults(game, {name: text_of([header, spoilt])}))


def libreoffice(folder, *jobs):
    """Each job is a format to convert to, a folder to read, a folder to write, and how to read CSV."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    for target, source, into, *reading in jobs:
        command = [shutil.which("soffice"), profile, "--headless", *reading, "--convert-to", target, "--outdir", into]
        subprocess.run([*command, *sorted(source.iterdir())], check=True, capture_output=True, timeout=300)


def test_files_survive_libreoffice(tmp_path):
    """Opened in German, with formulas and dates detected; stored as a spreadsheet; saved with semicolons."""
    sets = {(game, "default"): files_of(game).export() for game in GAMES}
    sets["stelcon", "wild"] = wild_edition("stelcon", 1, 30)
    exported = {f"{game} {kind} {name}": text for (game, kind), texts in sets.items() for name, text in texts.items()}
    notes = notes_game(tmp_path, FORMULAS)
    clean, ods, saved = tmp_path / "clean", tmp_path / "ods", tmp_path / "saved"
    in_folder(clean, exported | notes.export() | {"control.csv": "a,b\n=1+1,x\n"})
    libreoffice(
        tmp_path,
        (
            "ods",
            clean,
            ods,
            "--infilter=Text - txt - csv (StarCalc):44,34,76,1,,1031,false,true,false,false,false,0,true",
        ),
        ("csv:Text - txt - csv (StarCalc):59,34,76", ods, saved),
    )

    def back(name):
        return (saved / name).read_text(encoding="utf-8")

    assert back("control.csv").splitlines()[1].startswith("2;")
    for (game, kind), texts in sets.items():
        returned = {name: back(f"{game} {kind} {name}") for name in texts}
        assert all(";" in text.partition("\n")[0] for text in returned.values())
        assert files_of(game).read(returned).components == files_of(game).read(texts).components
    assert [it.text for it in notes.read({"notes.csv": back("notes.csv")}).components.notes] == FORMULAS


class Note(Row, frozen=True):
    note: Id
    text: Sentence
    worth: Annotated[int, Meta(ge=-9, le=9)]


class Notes(Struct, frozen=True):
    notes: tuple[Note, ...]


NOTES = File("notes.csv", Note, most_rows=20)
FORMULAS = ["=1+1", "+1", "-1+2", "@SUM(A1)", "'=1+1", "a;=1+1", "a, =1", "'tis"]


def notes_game(folder, texts):
    """Another author's component files, in as few lines as it takes."""
    package = folder / f"notes_{folder.name}"
    rows = [[f"n{number}", "'" * text.startswith("'=") + text, -1] for number, text in enumerate(texts)]
    in_folder(package, {"__init__.py": "", "notes.csv": text_of([["note", "text", "worth"], *rows])})
    files = ComponentFiles(package.name, [NOTES], lambda rows: Notes(rows[NOTES]))
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        assert [it.text for it in files.default.notes] == texts
    return files


def test_exported_text_never_becomes_a_formula_and_reads_back_the_same(tmp_path):
    files = notes_game(tmp_path, FORMULAS)
    rows = cells_of(files.export()["notes.csv"])[1:]
    assert [row[1] for row in rows] == ["'=1+1", "'+1", "'-1+2", "'@SUM(A1)", "''=1+1", "a;'=1+1", "a, =1", "'tis"]
    assert {row[2] for row in rows} == {"-1"}
    edition = files.read(files.export())
    assert (edition.changes, edition.components) == ([], files.default)


HULLS = "hull,name,symbol\nprobe,Probe,¤\ncorvette,Corvette,‡\ncruiser,Cruiser,∆\ndreadnaught,Dreadnaught,Ω\n"
FLAGSHIP = "flagship,Flagship,∞\n"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "hulls.csv: it has no header. A row must name the columns hull, name, symbol."),
        ("Mine\nhull,name,symbol\n", "hulls.csv, row 2: there are no rows below the header."),
        (HULLS.replace("symbol", "sign"), "hulls.csv, row 1: the header lacks symbol."),
        (HULLS.replace("symbol", "symbol,Name"), "hulls.csv, row 1: the header has name twice."),
        (HULLS, "hulls.csv: it has no row for flagship, and none can be left out of this file."),
        (HULLS + FLAGSHIP + "\nPROBE,P,p", "hulls.csv, row 8: row 2 has the same hull."),
        (HULLS + FLAGSHIP + "tug,Tug,t", "hulls.csv, row 7: the game has no hull 'tug', and no row can be added"),
        (HULLS + "flagship,Flag, ship,∞", "hulls.csv, row 6: '∞' is under no column."),
        (HULLS + 'flagship,"Flagship,∞\n', "hulls.csv, row 6: a quotation mark is not closed"),
        ("Mine\n\n" + HULLS + "flagship,,∞", "hulls.csv, row 8: name is empty."),
        (HULLS + f"flagship,{'x' * 41},∞", "hulls.csv, row 6: name may be at most 40 characters long, not 41."),
        (HULLS + "flagship,\x1b[2J,∞", "hulls.csv, row 6: name holds a character that cannot be shown, U+001B."),
        (HULLS + "flagship,a\u202eb,∞", "hulls.csv, row 6: name holds a character that cannot be shown, U+202E."),
        (HULLS + "x" * 100_000, "hulls.csv: a file may hold at most 100,000 characters."),
        (HULLS + FLAGSHIP * 1000, "hulls.csv: a file may have at most 1,000 rows."),
    ],
    ids=lambda it: it[-24:],
)
def test_a_fault_names_the_file_the_row_and_the_cause(text, fault):
    [found] = faults("stelcon", {"hulls.csv": text})
    assert found.startswith(fault)


@pytest.mark.parametrize(
    ("cell", "advice"),
    [
        *((it, "") for it in ("many", "0", "5001", "2.5", "2,5", "=1+1", "9" * 5000, "٣", "TRUE")),
        *((it, " Scientific notation drops digits") for it in ("1e3", "5.00E+02")),
        *((it, " The mark could stand for thousands or") for it in ("1,000", "1.000")),
        *((it, " If a spreadsheet has made a date") for it in ("01/02/2024", "2024-03-04", "3/4", "2-Jan")),
    ],
    ids=lambda it: it[:12],
)
def test_a_number_is_never_guessed(cell, advice):
    [fault] = faults("quantum", edited("quantum", "prices.csv", "colony", price=cell))
    assert fault.startswith("prices.csv, row 4: price must be a whole number from 1 to 5000, not ")
    assert advice in fault
    assert len(fault) < 200


def test_a_column_that_is_not_read_is_named():
    edition = files_of("stelcon").read({"hulls.csv": (HULLS + FLAGSHIP).replace("symbol", "symbol,Speed")})
    assert (edition.notes[0], edition.changes) == ("hulls.csv: these columns are not read: 'speed'.", [])


def test_every_fault_is_told_at_once_with_those_between_files():
    texts = edited("stelcon", "ships.csv", "ze", "probe", fuel="-1", slots="x")
    texts |= edited("stelcon", "sectors.csv", "murk", bridged_to="nowhere") | {"ship.csv": "", "SHIPS.CSV": ""}
    assert [it.partition(": ")[0] for it in faults("stelcon", texts)] == [
        "'ship.csv'", "sectors.csv, row 18", "ships.csv", "ships.csv, row 22", "ships.csv, row 22",
    ]  # fmt: skip


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_is_refused_with_the_remedy(tmp_path, encoding):
    (tmp_path / "races.csv").write_bytes(files_of("stelcon").export()["races.csv"][1:].encode(encoding))
    [fault] = faults("stelcon", folders.read(tmp_path))
    assert fault.startswith("races.csv: it is not text in UTF-8. In the spreadsheet, save it as")


@pytest.mark.parametrize("filler", ["\n", ",", '"', "'", ";'", " ", "a,", '"\n', "1 ", "a=1 ", "-"])
def test_the_largest_files_are_refused_quickly(filler):
    header = files_of("stelcon").export()["modes.csv"].partition("\n")[0]
    text = f"{header}\na,b,c,crew,turn," + filler * (99_000 // len(filler))
    began = time.process_time()
    assert faults("stelcon", {"modes.csv": text, "cards.csv": filler * (99_000 // len(filler))})
    assert "250,000 characters in all" in faults("stelcon", dict.fromkeys("abc", text))[0]
    assert time.process_time() - began < 2


@pytest.mark.parametrize("game", GAMES)
def test_damaged_files_are_read_or_refused_but_break_nothing(game):
    random, texts, refused = Random(1), files_of(game).export(), 0
    for _ in range(120):
        text = texts[name := random.choice(list(texts))]
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(text))
            text = text[:at] + random.choice([*',;"\n-=0 9\ud800', ""]) + text[at + random.choice([0, 1, 1, 40]) :]
        edition = files_of(game).read({name: text})
        assert bool(edition.faults) == (edition.assembled is None)
        refused += bool(edition.faults)
    assert 40 < refused < 120

"""`starhall components`, and simulations with an owner's files."""

import json

from tests.components.editing import edited, files_of, in_folder
from tests.support.commands import complaint, output, run
from tests.support.games import with_toys


def test_export_edit_and_check(tmp_path):
    folder = tmp_path / "new" / "mine"
    assert "races.csv, hulls.csv" in output(f"components export StelCon {folder}")
    assert {it.name: it.read_bytes().decode() for it in folder.iterdir()} == files_of("stelcon").export()
    assert output(f"components check stelcon {folder}") == "Ready to play, with no changes from the defaults.\n"

    (folder / "cards.csv").unlink()
    in_folder(folder, edited("stelcon", "races.csv", "ze", name="Zé") | {"._races.csv": "\0", "races.ods": ""})
    assert output(f"components check stelcon {folder}").splitlines() == [
        "races.csv, row 6 (ze): name is Zé, was Zé Conglomerate",
        "Left out, and so kept at the defaults: cards.csv.",
        "Ready to play, with 1 change from the defaults.",
    ]

    assert "Nothing was written" in complaint(f"components export stelcon {folder}")
    assert not (folder / "cards.csv").exists()
    assert "Conglomerate" not in (folder / "races.csv").read_text(encoding="utf-8")

    in_folder(folder, edited("stelcon", "ships.csv", fuel="x"))
    done = run(f"components check stelcon {folder}")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 30)
    assert done.stderr.startswith("error: ships.csv, row 2: fuel must be a whole number from 1 to 9, not 'x'.\n")
    assert done.stdout.endswith("30 errors. These files cannot be played yet.\n")


def test_a_missing_folder_fails_the_check(tmp_path):
    done = run(f"components check quantum {tmp_path / 'lost'}")
    assert (done.returncode, "No such file or directory" in done.stderr) == (1, True)


def test_a_game_without_component_files_says_so(tmp_path):
    done = run(f"components export beacons {tmp_path / 'mine'}", env=with_toys(tmp_path))
    assert done.stderr == "starhall: Beacons has no component files, so it is played only as it comes.\n"
    assert (done.returncode, (tmp_path / "mine").exists()) == (2, False)


def test_a_series_is_played_and_reproduced_with_the_files_and_resumed_only_with_the_same(tmp_path):
    folder, records = in_folder(tmp_path / "mine", edited("stelcon", "races.csv", guns=0)), tmp_path / "records"
    series = f"simulate stelcon --bots easy,easy --games 2 --jobs 2 --records {records} --components {folder}"
    output(series)
    record = json.loads(records.read_text().splitlines()[0])
    again = f"reproduce stelcon --bots easy,easy --seed {record['seed']}"
    assert json.loads(output(f"{again} --components {folder}")) == record
    assert json.loads(output(again))["decisions"] != record["decisions"]

    in_folder(folder, edited("stelcon", "races.csv", guns=1))
    assert "it differs in 'components'" in complaint(series)

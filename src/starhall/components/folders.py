"""Component files in a folder, or in a zip file."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from starhall.components.grid import LARGEST_FILE
from starhall.components.sets import MOST_FILES
from starhall.engine import BadSetup


def read(folder: Path) -> dict[str, str]:
    """The text of its CSV files, or enough to show that there is too much. The reader refuses what is not UTF-8."""
    try:
        # Spreadsheets and file systems leave hidden files and locks beside those that they work on.
        paths = [it for it in sorted(folder.iterdir()) if it.suffix.lower() == ".csv" and it.name[0] not in ".~"]
        texts = {path.name: _text(path) for path in paths[: MOST_FILES + 1] if path.is_file()}
    except OSError as error:
        raise BadSetup(f"The components cannot be read from {error.filename}: {error.strerror}.") from None
    if not texts:
        raise BadSetup(f"{folder} holds no CSV file. `starhall components export` writes a game's.")
    return texts


def _text(path: Path) -> str:
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        return file.read(LARGEST_FILE + 1)


def write(folder: Path, texts: Mapping[str, str]) -> None:
    """Nothing is written if any of the files is there already."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if there := sorted(it.name for it in folder.iterdir() if it.name.casefold() in texts):
            raise BadSetup(f"{folder} already holds {', '.join(there)}. Nothing was written: choose another folder.")
        for name, text in texts.items():
            with (folder / name).open("x", encoding="utf-8", newline="") as file:
                file.write(text)
    except OSError as error:
        raise BadSetup(f"The components cannot be written to {folder}: {error.strerror}.") from None


def zipped(texts: Mapping[str, str]) -> bytes:
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, text in texts.items():
            archive.writestr(name, text)
    return packed.getvalue()

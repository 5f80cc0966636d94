"""A series on disk, a line of JSON to a game. It is also how an interrupted series resumes."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import msgspec

from starhall.engine import BadSetup
from starhall.lab.matches import Match, Played

LONGEST_LINE = 2**16  # Bytes.
OPENING = b'{"number":'


class Records:
    def __init__(self, path: Path, file: BinaryIO) -> None:
        self.path, self.file = path, file

    def resume(self, matches: Iterator[Match]) -> Iterator[Played]:
        """The games already played, each taken from `matches`. The file is not changed if it is another series'."""
        self.file.seek(0)
        for number, line in enumerate(iter(lambda: self.file.readline(LONGEST_LINE), b""), start=1):
            try:
                if not (text := line.decode("utf-8-sig").strip()):
                    continue
                played = msgspec.json.decode(text, type=Played)
            except (UnicodeDecodeError, msgspec.DecodeError, RecursionError) as error:
                if self._is_torn(line):
                    self.file.truncate(self.file.tell() - len(line))
                    return
                raise BadSetup(f"Line {number} of {self.path} is not the record of a game: {error}.") from None
            if (match := next(matches, None)) is None:
                return
            if played.match != match:
                field = next(name for name in match.__struct_fields__ if getattr(played, name) != getattr(match, name))
                raise BadSetup(
                    f"Line {number} of {self.path} is not game {match.number} of this series: it differs in {field!r}. "
                    "Resume with the command that wrote it, or name another file."
                )
            if not len(played.bots) == len(played.wins) == len(played.scores):
                raise BadSetup(f"Line {number} of {self.path} does not have a win and a score for each bot.")
            if not line.endswith(b"\n"):
                self.file.write(b"\n")
            yield played

    @staticmethod
    def _is_torn(line: bytes) -> bool:
        """Whether it is what a crash leaves of a last line."""
        unended = not line.endswith(b"\n") and len(line) < LONGEST_LINE
        return unended and OPENING.startswith(line[: len(OPENING)])

    def add(self, played: Played) -> None:
        self.file.write(msgspec.json.encode(played) + b"\n")
        self.file.flush()
        os.fsync(self.file.fileno())


@contextmanager
def opened(path: Path) -> Iterator[Records]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.open("a+b")
    except OSError as error:
        raise BadSetup(f"{path} cannot be written: {error.strerror}.") from None
    with file:
        yield Records(path, file)

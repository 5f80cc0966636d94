"""The words of a line: how they are cut apart, matched to keywords, and quoted."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import NamedTuple

from starhall.games.quantum.galaxy import COORDINATES
from starhall.games.quantum.orders.choices import SHIP_NUMBER

SHORTEST_START = 3

# Straight quotes may hold curly ones, and the other way about. A mixed pair is taken only if there is no better,
# and none can follow on a line that carries this one on.
_TOKEN = re.compile(
    r"""
      (?P<comment> ; .* )
    | (?P<gap> [,:] )
    | " (?P<straight> (?: \\. | [^"\\] )*+ ) "
    | [“”„«] (?P<curly> (?: \\. | [^“”»\\] )*+ ) [“”»]
    | ["“”„«] (?P<mixed> (?: \\. | [^"“”»\\] )*+ ) ["“”»] (?! .* \\ $ )
    | (?P<unclosed> ["“”„«] .* )
    | ['\u2018] (?P<single> [^;"]{1,60}? ) ['’] (?! [^\s,:;] )
    | (?P<square> [0-9]{1,4} \s* / \s* [0-9]{1,4} ) (?! [^\s,:;] )
    | (?P<thousands> [0-9]{1,3} (?: ,[0-9]{3} )+ ) (?! [^\s,:;] )
    | (?P<sum> [A-Za-z]+ \s* \+ \s* [A-Za-z]+ ) (?! [^\s,:;] )
    | (?P<word> [^\s,:;"“”„«]+ )
    """,
    re.VERBOSE,
)
_ESCAPE = re.compile(r"""\\(["“”\\])""")
_PLAIN = re.compile(r"[^\W\d_][\w'’.-]*")
_IDLE_MARKS = re.compile(r"[\s.\u2010-\u2015-]")


class Token(NamedTuple):
    text: str
    quoted: bool = False
    parted: bool = False  # A comma or colon comes before it.
    unclosed: bool = False


def uncommented(line: str) -> str:
    return next((line[: it.start()] for it in _TOKEN.finditer(line) if it.lastgroup == "comment"), line)


def tokens(line: str, goes_on: bool = False) -> list[Token]:
    """Of a line with no comment. If it `goes_on`, its last character is the backslash that says so."""
    found, parted = [], False
    for match in _TOKEN.finditer(line):
        group = match.lastgroup or ""
        text = match[group]
        if group in ("straight", "curly", "mixed", "single"):
            found.append(Token(" ".join(_ESCAPE.sub(r"\1", text).split()), True, parted))
        elif group in ("square", "thousands", "sum"):
            found.append(Token(re.sub(r"[\s,]", "", text), False, parted))
        elif group in ("word", "unclosed"):
            text = text[:-1] if goes_on and match.end() == len(line) else text
            found += [Token(text, False, parted, group == "unclosed")] * bool(text)
        parted = group == "gap"
    return found


def folded(word: str) -> str:
    return _IDLE_MARKS.sub("", word.casefold()).replace("armour", "armor")


class Keywords:
    """The words that may stand at one place in an order, with any other spellings of them."""

    def __init__(self, words: Iterable[str], others: Mapping[str, str] | None = None) -> None:
        self.words = tuple(words)
        spellings = {it: meant for it, meant in (others or {}).items() if meant in self.words}
        self.spellings = {folded(it): meant for it, meant in (spellings | {it: it for it in self.words}).items()}

    def exactly(self, word: str) -> str | None:
        """In any case, and singular or plural."""
        word = folded(word)
        forms = (word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word))
        return next((self.spellings[it] for it in forms if it in self.spellings), None)

    def meanings(self, word: str) -> list[str]:
        """More than one if it is cut too short to tell."""
        if meant := self.exactly(word):
            return [meant]
        word = folded(word)
        starts = (meant for it, meant in self.spellings.items() if it.startswith(word))
        return list(dict.fromkeys(starts)) if len(word) >= SHORTEST_START else []


def nearest(word: str, spellings: Mapping[str, str]) -> str | None:
    """What the most alike of these spellings means, if any is alike."""
    folds = {folded(it): meant for it, meant in spellings.items()}
    return next((folds[it] for it in get_close_matches(folded(word), folds, n=1)), None)


def canonical(word: str) -> str:
    """A bare name. Squares lose their noughts, and a ship's number has a capital."""
    if square := COORDINATES.fullmatch(word):
        return "/".join(str(int(it)) for it in square.groups())
    return word.upper() if SHIP_NUMBER.fullmatch(word) else word


def printable(text: str) -> str:
    """On one line, and with nothing that a terminal would obey."""
    return "".join(it if it.isprintable() else "\ufffd" for it in " ".join(text.split()))


def quoted(text: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", printable(text)) + '"'


def is_plain(word: str) -> bool:
    """Whether it is read back the same without quotes."""
    return bool(_PLAIN.fullmatch(word) or COORDINATES.fullmatch(word)) and canonical(word) == word

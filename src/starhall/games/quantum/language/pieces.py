"""The pieces that orders are made of. Each reads itself, writes itself and says how it is used."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from starhall.engine.offers import defaults_of
from starhall.games.quantum.language.words import Keywords, Token, canonical, folded, is_plain, nearest, quoted
from starhall.games.quantum.orders import Line

Values = dict[str, Any]

# A name that could be taken for one of these is written in quotes.
_BESIDE_NAMES = Keywords(
    ("via", "named", "into", "pay", "escort", "for", "vs", "auto", "new", "all", "best", "random", "unknown", "year")
)
_NUMBER = re.compile(r"[0-9]{1,9}")


class Misread(Exception):
    def __init__(self, reason: str, suggestion: str | None = None) -> None:
        super().__init__(reason)
        self.reason, self.suggestion = reason, suggestion


class Cursor:
    """A place in a line's words. It remembers all that was looked for at the furthest place that it has reached."""

    def __init__(self, words: Sequence[Token]) -> None:
        self.words, self.at, self.furthest = words, 0, 0
        self.wanted: list[Keywords | str] = []

    @property
    def next(self) -> Token | None:
        return self.words[self.at] if self.at < len(self.words) else None

    def take(self) -> Token:
        self.at += 1
        return self.words[self.at - 1]

    def missed(self, wanted: Keywords | str) -> None:
        if self.at > self.furthest:
            self.furthest, self.wanted = self.at, []
        if self.at == self.furthest:
            self.wanted.append(wanted)

    def keyword(self, keywords: Keywords, bare: bool = False) -> str | None:
        """Take the next word if it is one of these. So too two words, such as "light gun", that spell one."""
        first, second = [*self.words[self.at : self.at + 2], None, None][:2]
        if first and not (bare and first.quoted):
            # A name may follow a whole fixed word, and must not be taken for its ending.
            ending = second.text if second and not second.parted and not second.quoted else ""
            whole = bare and keywords.exactly(first.text)
            if len(folded(ending)) > 2 and not whole and (pair := keywords.exactly(first.text + ending)):
                self.at += 2
                return pair
            if len(meanings := keywords.meanings(first.text)) == 1:
                self.at += 1
                return meanings[0]
        self.missed(keywords)
        return None

    def number(self) -> int | None:
        if self.next and not self.next.quoted and _NUMBER.fullmatch(self.next.text):
            return int(self.take().text)
        self.missed("a whole number")
        return None

    def fault(self) -> Misread:
        lists = [it for it in self.wanted if isinstance(it, Keywords)]
        wanted = [word for it in self.wanted for word in (it.words if isinstance(it, Keywords) else (it,))]
        wanted = list(dict.fromkeys(wanted))
        options = " or ".join(filter(None, (", ".join(wanted[:-1]), wanted[-1])))
        if self.furthest >= len(self.words):
            return Misread(f"The order stops short. Next comes {options}.")
        word = self.words[self.furthest].text
        if len(meanings := list(dict.fromkeys(meant for it in lists for meant in it.meanings(word)))) > 1:
            return Misread(f"{quoted(word)} could be {' or '.join(meanings)}.")
        suggestion = nearest(word, {it: meant for keywords in lists for it, meant in keywords.spellings.items()})
        if self.furthest == 0:
            return Misread(f"No order begins with {quoted(word)}.", suggestion)
        return Misread(f"Found {quoted(word)} in place of {options}.", suggestion)


def spell_name(name: str) -> str:
    return name if is_plain(name) and not _BESIDE_NAMES.meanings(name) else quoted(name)


def spell_word(word: object) -> str:
    return str(word) if re.fullmatch(r"[A-Za-z0-9.+/]+", str(word)) else quoted(str(word))


class Piece:
    usage: str
    fields: tuple[str, ...] = ()

    def read(self, cursor: Cursor, values: Values) -> bool:
        """False if it is not there, or is there only in part."""
        raise NotImplementedError

    def write(self, order: Line) -> str:
        raise NotImplementedError


class Word(Piece):
    """A fixed word. With a `field`, that is true when the word is there."""

    def __init__(self, word: str, field: str | None = None, others: Sequence[str] = ()) -> None:
        self.usage, self.fields = word, (field,) if field else ()
        self.keywords = Keywords((word,), dict.fromkeys(others, word))

    def read(self, cursor: Cursor, values: Values) -> bool:
        if found := cursor.keyword(self.keywords, bare=True) is not None:
            values.update(dict.fromkeys(self.fields, True))
        return found

    def write(self, order: Line) -> str:
        return self.usage


class Field(Piece):
    def __init__(self, field: str, usage: str) -> None:
        self.field, self.fields, self.usage = field, (field,), usage

    def value(self, cursor: Cursor) -> Any:
        """None if it is not there."""
        raise NotImplementedError

    def spell(self, value: Any) -> str:
        return spell_word(value)

    def read(self, cursor: Cursor, values: Values) -> bool:
        if (value := self.value(cursor)) is not None:
            values[self.field] = value
        return value is not None

    def write(self, order: Line) -> str:
        return self.spell(getattr(order, self.field))


class Choice(Field):
    def __init__(
        self, field: str, words: Sequence[str], usage: str = "", others: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(field, usage or "|".join(words))
        self.keywords = Keywords(words, others)

    def value(self, cursor: Cursor) -> Any:
        return cursor.keyword(self.keywords)


class Switch(Choice):
    def __init__(self, field: str) -> None:
        super().__init__(field, ("on", "off"))

    def value(self, cursor: Cursor) -> bool | None:
        word = super().value(cursor)
        return None if word is None else word == "on"

    def spell(self, value: bool) -> str:
        return "on" if value else "off"


class Number(Field):
    def __init__(self, field: str, usage: str = "<n>") -> None:
        super().__init__(field, usage)

    def value(self, cursor: Cursor) -> int | None:
        return cursor.number()


class Name(Field):
    """Anything that the game or a player has named, or the `special` word that may stand in its place."""

    def __init__(self, field: str, usage: str, special: str = "") -> None:
        super().__init__(field, f"{usage}|{special}" if special else usage)
        self.special = Keywords((special,) if special else ())

    def value(self, cursor: Cursor) -> Any:
        if cursor.next is None:
            cursor.missed(self.usage)
            return None
        word = cursor.take()
        return word.text if word.quoted else next(iter(self.special.meanings(word.text)), canonical(word.text))

    def spell(self, value: Any) -> str:
        return str(value) if value in self.special.words else spell_name(value)


class Text(Name):
    def __init__(self) -> None:
        super().__init__("text", '"<text>"')

    def spell(self, value: str) -> str:
        return quoted(value)


class Names(Name):
    """One or more, up to the end of the line or any of the words that can come next."""

    def __init__(self, field: str, usage: str, until: Sequence[str] = (), gap: str = " ") -> None:
        super().__init__(field, usage)
        self.until, self.gap = Keywords(until), gap

    def value(self, cursor: Cursor) -> tuple[str, ...] | None:
        names = []
        while (word := cursor.next) and (word.quoted or not self.until.meanings(word.text)):
            names.append(super().value(cursor))
        if not names:
            cursor.missed(self.usage.removesuffix(" ..."))
        return tuple(names) or None

    def spell(self, value: Sequence[str]) -> str:
        return self.gap.join(map(spell_name, value))


class Phrase(Piece):
    """Pieces in a row. A string stands for a fixed word, and ":" or "," is written but need not be read."""

    def __init__(self, *parts: Piece | str) -> None:
        self.parts = [Word(it) if isinstance(it, str) and it not in ":," else it for it in parts]
        self.pieces = [it for it in self.parts if isinstance(it, Piece)]
        self.fields = tuple(field for it in self.pieces for field in it.fields)
        self.usage = _joined([it if isinstance(it, str) else it.usage for it in self.parts])

    def read(self, cursor: Cursor, values: Values) -> bool:
        return all(piece.read(cursor, values) for piece in self.pieces)

    def write(self, order: Line) -> str:
        return _joined([it if isinstance(it, str) else it.write(order) for it in self.parts])


class Optional(Phrase):
    """Left out when its fields have their defaults."""

    def __init__(self, *parts: Piece | str) -> None:
        super().__init__(*parts)
        self.usage = f"[{self.usage}]"

    def read(self, cursor: Cursor, values: Values) -> bool:
        start = cursor.at
        return super().read(cursor, values) or cursor.at == start

    def write(self, order: Line) -> str:
        defaults = defaults_of(type(order))
        given = any(getattr(order, field) != defaults.get(field, False) for field in self.fields)
        return super().write(order) if given else ""


class Clauses(Phrase):
    """Optional phrases, each at most once and in any order."""

    def read(self, cursor: Cursor, values: Values) -> bool:
        left = list(self.pieces)
        while True:
            start = cursor.at
            for clause in left:
                if not clause.read(cursor, values):
                    return False
                if cursor.at > start:
                    left.remove(clause)
                    break
            else:
                return True


def _joined(parts: Sequence[str]) -> str:
    text = ""
    for part in filter(None, parts):
        text += part if part in (":", ",") or not text else f" {part}"
    return text.removesuffix(",")

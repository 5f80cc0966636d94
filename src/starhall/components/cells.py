"""One cell's text as a typed value, and back. The type is that of a row's field, with the bounds in its Meta."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from textwrap import shorten
from typing import Annotated, Any

from msgspec import Meta, Struct, inspect

Id = Annotated[str, Meta(pattern="^[a-z][a-z0-9_]{0,39}$", description="up to 40 letters a to z, digits and _")]
Name = Annotated[str, Meta(max_length=40)]
Sentence = Annotated[str, Meta(max_length=300)]

MOST_WORDS = 20

_JOINERS = "\u200c\u200d"  # Some scripts, and emoji, are spelt with them.
_TRUTHS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}
_WHOLE = re.compile(r"([+-]?) ?([0-9]{1,9}|[0-9]{1,3}(?: [0-9]{3}){1,2})(?:[.,]0{1,2})?")
_GROUPED = re.compile(r"[+-]?[0-9]{1,3}[.,][0-9]{3}")
_EXPONENT = re.compile(r"[+-]?[0-9.,]+e[+-]?[0-9]+", re.IGNORECASE)
_DATE = re.compile(r"[0-9]+[-/.][0-9]+[-/.][0-9]+|[0-9]+[-/][0-9]+|[0-9]+[-. ]+[a-z]{3}\.?", re.IGNORECASE)
# Where a spreadsheet would begin a formula. One that splits at semicolons sees a new cell after each.
_FORMULA = r"(?='*[=+\-@])"
_START = r"(?:^|(?<=;))"


class BadCell(ValueError):
    """The message goes on from the column's name."""


def folded(text: str) -> str:
    """Words are the same in any letter case, and with a space or a hyphen for an underscore."""
    return re.sub(r"[\s-]+", "_", text.strip().casefold())


def quoted(text: str) -> str:
    return repr(text if len(text) <= 40 else f"{text[:39]}…")


def listed(words: Iterable[object]) -> str:
    return shorten(", ".join(map(str, words)), 400, placeholder=" …")


def tidied(text: str) -> str:
    """A cell as it was meant: on one line, and without the apostrophe that kept it from being a formula."""
    return re.sub(f"{_START}'{_FORMULA}", "", " ".join(unicodedata.normalize("NFC", text).split()))


def read(text: str, kind: inspect.Type, wanted: str = "") -> Any:
    """`text` is tidied, and not empty. `wanted` says in words what a pattern allows."""
    match kind:
        case inspect.Metadata():
            return read(text, kind.type, (kind.extra_json_schema or {}).get("description", ""))
        case inspect.UnionType():
            return read(text, next(it for it in kind.types if not isinstance(it, inspect.NoneType)), wanted)
        case inspect.BoolType():
            return _one_of(text, _TRUTHS, "yes or no")
        case inspect.IntType():
            return _whole(text, kind)
        case inspect.LiteralType():
            word = "none" if text in ("-", "–") and "none" in kind.values else text  # As tables print it.
            return _one_of(word, {folded(str(it)): it for it in kind.values}, f"one of {listed(kind.values)}")
        case inspect.StrType():
            return _text(text, kind, wanted)
        case inspect.VarTupleType():
            return tuple(dict.fromkeys(read(word, kind.item_type) for word in _words(text)))
        case inspect.StructType():
            return kind.cls(**_amounts(text, {field.name: field.type for field in kind.fields}))
    raise TypeError(f"No cell can hold a {kind}.")


def spelt(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():  # Spreadsheets would turn true and false into their own language.
            return "yes" if value else "no"
        case tuple():
            return " ".join(map(spelt, value))
        case Struct():
            usual = type(value)()
            amounts = {it: getattr(value, it) for it in value.__struct_fields__}
            changed = {name: amount for name, amount in amounts.items() if amount != getattr(usual, name)}
            return " ".join(name if amount is True else f"{name}={spelt(amount)}" for name, amount in changed.items())
    return str(value)


def written(value: object) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    return spelt(value) if isinstance(value, int) else re.sub(_START + _FORMULA, "'", " ".join(spelt(value).split()))


def _one_of(text: str, values: Mapping[str, Any], wanted: str) -> Any:
    if folded(text) not in values:
        raise BadCell(f"must be {wanted}, not {quoted(text)}.")
    return values[folded(text)]


def _whole(text: str, kind: inspect.IntType) -> int:
    if kind.ge is None or kind.le is None:
        raise TypeError("A number in a component file needs both bounds, as Meta(ge=..., le=...).")
    wrong = f"must be a whole number from {kind.ge} to {kind.le}, not {quoted(text)}."
    if _GROUPED.fullmatch(text):
        raise BadCell(f"{wrong} The mark could stand for thousands or for decimals, so write it without.")
    if _DATE.fullmatch(text):
        raise BadCell(f"{wrong} If a spreadsheet has made a date of it, format the cell as a number.")
    if _EXPONENT.fullmatch(text):
        raise BadCell(f"{wrong} Scientific notation drops digits, so format the cell as a plain number.")
    found = _WHOLE.fullmatch(re.sub("[−–]", "-", text))
    if not found or not kind.ge <= (number := int(found[1] + found[2].replace(" ", ""))) <= kind.le:
        raise BadCell(wrong)
    return number


def _text(text: str, kind: inspect.StrType, wanted: str) -> str:
    if kind.pattern:
        for spelling in (text, text.lower(), text.upper(), folded(text)):
            if re.search(kind.pattern, spelling):
                return spelling
        raise BadCell(f"must be {wanted or f'like {kind.pattern}'}, not {quoted(text)}.")
    if hidden := next((it for it in text if not it.isprintable() and it not in _JOINERS), None):
        raise BadCell(f"holds a character that cannot be shown, U+{ord(hidden):04X}.")
    if kind.max_length is not None and len(text) > kind.max_length:
        raise BadCell(f"may be at most {kind.max_length} characters long, not {len(text)}.")
    return text


def _words(text: str) -> list[str]:
    words = re.findall(r"[^ ,;]+", re.sub(" ?= ?", "=", text))
    if not 0 < len(words) <= MOST_WORDS:
        raise BadCell(f"must list 1 to {MOST_WORDS} words, not {len(words)}.")
    return words


def _amounts(text: str, kinds: Mapping[str, inspect.Type]) -> dict[str, Any]:
    """Each is written `name=3`, or `name` alone for yes."""
    amounts: dict[str, Any] = {}
    for word in _words(text):
        name, _, amount = word.partition("=")
        name = _one_of(name, {it: it for it in kinds}, f"made of {listed(kinds)}")
        if name in amounts:
            raise BadCell(f"has {name} twice.")
        if not amount and not isinstance(kinds[name], inspect.BoolType):
            raise BadCell(f"needs an amount for {name}, as in {name}=1.")
        try:
            amounts[name] = read(amount or "yes", kinds[name])
        except BadCell as error:
            raise BadCell(f"has {name}, which {error}") from None
    return amounts

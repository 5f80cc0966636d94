"""The order language of the supplement, a form to an order. Reading and writing walk the same forms."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from starhall.games.quantum import components
from starhall.games.quantum import orders as o
from starhall.games.quantum.language.pieces import (
    Choice,
    Clauses,
    Cursor,
    Misread,
    Name,
    Names,
    Number,
    Optional,
    Phrase,
    Piece,
    Switch,
    Text,
    Values,
    Word,
    spell_name,
    spell_word,
)
from starhall.games.quantum.language.words import Keywords, Token, printable
from starhall.games.quantum.orders.covert import MISSIONS
from starhall.games.quantum.orders.politics import LADDER
from starhall.games.quantum.orders.tasks import Tasking
from starhall.games.quantum.orders.troops import TYPES
from starhall.games.quantum.reckoning.settings import VALUES

_CHARTS = components.load()
SYSTEMS = {spelling: key for key, it in _CHARTS.systems.items() for spelling in (it.title, it.short)} | {
    "shield": "abs",
    "absorptive shield": "abs",
    "tractor beam": "tractor",
    "laser beam": "laser",
}
TECHS = tuple(key for key, it in _CHARTS.systems.items() if it.research)
FITTINGS = tuple(key for key, it in _CHARTS.systems.items() if it.cost)
HULLS = {it.title: key for key, it in _CHARTS.hulls.items()}
WEAPONS = tuple(_CHARTS.weapons)


class Fittings(Piece):
    usage = "[n] <system>, ..."
    systems, weapons = Keywords(FITTINGS, SYSTEMS), Keywords(WEAPONS, SYSTEMS)

    def read(self, cursor: Cursor, values: Values) -> bool:
        counts, axial = Counter[str](), None
        while cursor.next or not (counts or axial):
            count = cursor.number()
            if (system := cursor.keyword(self.systems)) is None:
                return False
            counts[system] += 1 if count is None else count
            if system == "axial" and (axial := cursor.keyword(self.weapons)) is None:
                return False
        if twice := [it for it in ("axial", "abs", "tractor") if counts[it] > 1]:
            raise Misread(f"A ship has at most one {_CHARTS.systems[twice[0]].title}.")
        axial = axial if counts.pop("axial", 0) else None
        design = o.DrawUp.of("", "", counts, values.get("base", False), axial)
        values.update({field: getattr(design, field) for field in o.DrawUp.__struct_fields__[2:]})
        return True

    def write(self, order: Any) -> str:
        counts = order.systems.items()
        parts = [spell_word(it) if count == 1 else f"{count} {spell_word(it)}" for it, count in counts]
        return ", ".join(parts + [f"axial {spell_word(order.axial)}"] * bool(order.axial))


class Passengers(Piece):
    usage = "<n> <type> [, <n> <type>]"
    plurals: Mapping[str, str] = {"division": "divisions", "regiment": "regiments", "commando": "commandoes"}
    types = Keywords(plurals)

    def read(self, cursor: Cursor, values: Values) -> bool:
        start = cursor.at
        while (count := cursor.number()) is not None:
            if (type := cursor.keyword(self.types)) is None:
                return False
            values[self.plurals[type]] = values.get(self.plurals[type], 0) + count
        return cursor.at > start

    def write(self, order: o.Line) -> str:
        counts = ((getattr(order, plural), type, plural) for type, plural in self.plurals.items())
        return ", ".join(f"{count} {type if count == 1 else plural}" for count, type, plural in counts if count)


class TroopType(Choice):
    def __init__(self) -> None:
        super().__init__("type", TYPES, "<type>")

    def write(self, order: Any) -> str:
        return spell_word(order.type if order.count == 1 else Passengers.plurals.get(order.type, order.type))


class Setting(Piece):
    """The value of the standing order just named."""

    usage = "<value>"
    keywords: Mapping[str, Keywords] = {name: Keywords(filter(str.isalpha, it)) for name, it in VALUES.items()}
    numbers: Mapping[str, str] = {"odds": r"([0-9]{1,3}(?:\.[0-9])?)", "retreat": r"([0-9]{1,3})%?"}

    def read(self, cursor: Cursor, values: Values) -> bool:
        name, word = values["name"], cursor.next
        if name in self.numbers:
            if word and (number := re.fullmatch(self.numbers[name], word.text)):
                cursor.take()
                values["value"] = f"{float(number[1]):g}"
                return True
            cursor.missed("a number")
        if value := cursor.keyword(self.keywords[name], bare=name == "fallback"):
            values["value"] = value
            return True
        return name == "fallback" and Name("value", "<sys>").read(cursor, values)

    def write(self, order: Any) -> str:
        return spell_word(order.value) if order.name != "fallback" else self._fallback(order.value)

    def _fallback(self, value: str) -> str:
        mistakable = self.keywords["fallback"].meanings(value) and value not in VALUES["fallback"]
        return f'"{value}"' if mistakable and value.isalpha() else spell_name(value)


class Levelled(Phrase):
    """A technology and its level, which may be joined as a report writes them: "ion-3"."""

    def __init__(self, level: Piece) -> None:
        super().__init__(TECH, level)

    def read(self, cursor: Cursor, values: Values) -> bool:
        for at, word in enumerate(cursor.words[cursor.at : cursor.at + 2], cursor.at):
            if joined := re.fullmatch(r"([^0-9]+)-([0-9]+)", word.text):
                cursor.words = [*cursor.words[:at], Token(joined[1]), Token(joined[2]), *cursor.words[at + 1 :]]
                break
        return super().read(cursor, values)


def _system(field: str = "at", special: str = "") -> Name:
    return Name(field, "<sys>", special)


def _choice(field: str, words: str) -> Choice:
    return Choice(field, words.split())


NAME, RACE, SHIP, FLEET = (
    Name("name", "<name>"),
    Name("race", "<race>"),
    Name("ship", "<ship>"),
    Name("fleet", "<fleet>"),
)
TECH, LEVEL = Choice("tech", TECHS, "<tech>", SYSTEMS), Number("level", "<level>")
SETTING = Choice("name", tuple(VALUES), "<name>")
SCOPE = Clauses(
    Optional("for", FLEET), Optional(Word("vs", others=("versus",)), Name("versus", "<race>", special="unknown"))
)
VIA = Optional("via", Names("via", "<sys> ...", until=("named", "escort")))
ESCORT = Optional("escort", Name("escort", "<fleet>"))
LEADER = Name("leader", "<fleet>")

_PARTS: Mapping[type[o.Line], Sequence[Piece | str]] = {
    o.Pregame: ("pregame",),
    o.FirstYear: ("firstyear",),
    o.NameRace: ("race", NAME),
    o.Species: ("species", _choice("species", "human alien")),
    o.Government: ("government", _choice("government", "democracy autocracy hive xenophobic")),
    o.Describe: ("describe", Text()),
    o.Ranks: ("ranks", Names("titles", "<six titles>")),
    o.ChooseWeapon: ("weapon", Choice("weapon", WEAPONS, "<weapon>", SYSTEMS)),
    o.Set: ("set", SETTING, Setting(), SCOPE),
    o.Unset: ("unset", SETTING, SCOPE),
    o.Name: ("name", Name("thing", "<thing>"), NAME),
    o.Coup: ("coup",),
    o.Revolution: ("revolution",),
    o.Abdicate: ("resign",),
    o.DrawUp: (
        "design", NAME, Choice("hull", tuple(_CHARTS.hulls), "<hull>", HULLS), Optional(Word("base", "base")), ":",
        Fittings(),
    ),
    o.Build: (
        "build", Optional(Number("count", "n")), Name("design", "<design>"), "at", _system(),
        Clauses(
            Optional("named", Names("names", "<names>", until=("into", "pay"))),
            Optional("into", Name("into", "<fleet>")),
            Optional("pay", Number("pay", "<rp>")),
        ),
    ),
    o.Pay: ("pay", SHIP, Number("amount", "<rp>")),
    o.Cancel: ("cancel", SHIP),
    o.Scrap: ("scrap", SHIP),
    o.Scuttle: ("scuttle", SHIP),
    o.Mothball: ("mothball", SHIP),
    o.Renovate: ("renovate", SHIP),
    o.Refit: ("refit", Name("ship", "<ship>", special="all"), Switch("on")),
    o.Prize: ("prize", SHIP, _choice("fate", "destroy scrap mothball refit return")),
    o.Research: ("research", TECH),
    o.Halt: ("halt", TECH),
    o.HaltTerraforming: ("halt", Word("terraform", others=("terraforming",)), _system()),
    o.Colonize: (
        _choice("type", "colony dome"), "from", _system("origin"), "to", _system("to"),
        Clauses(VIA, Optional("named", NAME), ESCORT),
    ),
    o.Upgrade: ("upgrade", _system()),
    o.Terraform: ("terraform", _system()),
    o.Evacuate: ("evacuate", _system()),
    o.Approach: ("natives", _system(), _choice("how", "talk war")),
    o.Raise: ("raise", Number("count"), TroopType(), "at", _system()),
    o.Disband: ("disband", Number("count"), TroopType(), "at", _system()),
    o.Lift: ("lift", Passengers(), "from", _system(), "as", NAME, ESCORT),
    o.Ground: ("ground", _system(), _choice("order", "attack defend eradicate")),
    o.Form: ("fleet", NAME, ":", Name("first", "<ship or fleet>"), ",", Optional(Names("others", "...", gap=", "))),
    o.Post: ("commander", Name("commander", "<name>"), "to", SHIP, Optional(Word("second", "second"))),
    o.Commandeer: ("commandeer", RACE, FLEET),
    o.Tow: ("tow", SHIP, "by", Name("tug", "<ship>")),
    o.Release: ("release", SHIP),
    o.Move: ("move", FLEET, "to", _system("to"), VIA),
    o.Explore: ("explore", FLEET, _system("to", special="auto")),
    o.Transit: ("transit", FLEET, _system("to", special="new")),
    o.Orbit: ("orbit", FLEET),
    o.Hold: ("hold", FLEET, Optional("until", "day", Number("until"))),
    o.Follow: ("follow", FLEET, LEADER),
    o.Join: ("join", FLEET, LEADER),
    o.Repair: ("repair", FLEET, Optional("at", _system())),
    o.Bombard: ("bombard", FLEET, _choice("aim", "production troops both"), Optional("months", Number("months"))),
    o.Support: ("support", FLEET),
    o.Ecocide: ("ecocide", FLEET),
    o.Land: ("land", FLEET),
    o.Raid: ("raid", FLEET),
    o.Propose: ("offer", RACE, Choice("treaty", (*LADDER, "border"))),
    o.Refuse: ("refuse", RACE),
    o.Break: ("break", RACE, Optional(_choice("treaty", "trade alliance border"))),
    o.War: ("war", RACE),
    o.Port: ("port", RACE, _system()),
    o.GiveRp: ("give", RACE, Number("amount"), "rp"),
    o.GiveTech: ("give", RACE, Word("tech", others=("technology",)), Levelled(LEVEL)),
    o.GiveChart: ("give", RACE, "chart", Names("systems", "<sys> ...")),
    o.Petition: ("petition", RACE, Choice("treaty", LADDER, "<treaty>"), Optional("with", Levelled(LEVEL))),
    o.Sentence: ("prisoner", Name("prisoner", "<name>"), _choice("fate", "return execute")),
    o.Message: ("message", RACE, Text()),
    o.Broadcast: ("broadcast", Text()),
    o.Counterintel: ("counterintel", Switch("on")),
    o.SpyInfo: ("spy", RACE, "info", _choice("topic", "population diplomacy military")),
    o.SpyRebellion: ("spy", RACE, "rebellion", _system()),
    o.SpySteal: ("spy", RACE, "steal", Levelled(Optional(LEVEL))),
    o.SpyNavigation: ("spy", RACE, "navigation", _system()),
    o.SpyIndustry: (
        "spy", RACE, "industry", Name("planet", "<planet>", special="random"), Optional(Word("destroy", "destroy")),
    ),
    o.SpyComms: ("spy", RACE, "comms"),
    o.SpyFrame: ("spy", RACE, "frame", Name("framed", "<race>"), Choice("charge", MISSIONS, "<spy type>")),
    o.SpyAssassinate: ("spy", RACE, "assassinate", Name("commander", "<commander>", special="best")),
    o.SpySabotage: ("spy", RACE, "sabotage", Choice("tech", (*TECHS, "all"), "<tech>|all", SYSTEMS)),
}  # fmt: skip
FORMS = {order: Phrase(*parts) for order, parts in _PARTS.items()}


def _by_verb() -> dict[str, list[type[o.Line]]]:
    orders: dict[str, list[type[o.Line]]] = {}
    for order, form in FORMS.items():
        for verb in form.pieces[0].usage.split("|"):
            orders.setdefault(verb, []).append(order)
    return orders


_ORDERS = _by_verb()
_VERBS, _THEN = Keywords(_ORDERS), Keywords(("then",))


def spell(order: o.Line) -> str:
    """The order as one line, which `read` turns back into it. One that was never understood is a comment."""
    if isinstance(order, o.Unread):
        return f"; not understood: {printable(order.text)}"
    return "then " * getattr(order, "then", False) + FORMS[type(order)].write(order)


def read(words: Sequence[Token]) -> o.Line:
    """Or Misread."""
    if any(word.unclosed for word in words):
        raise Misread("A quote is never closed. To carry a text over to the next line, end this one with \\.")
    if len(words) > 1 and Cursor(words).keyword(_THEN, bare=True):
        task: Any = _read_form(words[1:])
        if not isinstance(task, Tasking):
            raise Misread('Only a fleet\'s task can follow "then".')
        return replace(task, then=True)
    return _read_form(words)


def _read_form(words: Sequence[Token]) -> o.Line:
    cursor = Cursor(words)
    orders = _ORDERS.get(cursor.keyword(_VERBS, bare=True) or "", ())
    reached = {}
    for order in orders:
        cursor.at, values = 0, Values()
        if FORMS[order].read(cursor, values):
            if cursor.next is None:
                return order(**values)
            cursor.missed("the end of the order")
        reached[order] = cursor.at
    fault = cursor.fault()
    if len(likeliest := [it for it in reached if reached[it] == cursor.furthest]) == 1:
        spaces = " A name with spaces goes in quotes." * (cursor.furthest < len(words) and not fault.suggestion)
        raise Misread(f"{fault.reason}{spaces} The form is: {FORMS[likeliest[0]].usage}", fault.suggestion)
    raise fault

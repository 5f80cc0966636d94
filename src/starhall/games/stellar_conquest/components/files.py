"""The component files, and what makes a set of them playable."""

from collections import Counter
from itertools import groupby
from typing import Annotated, get_args

import msgspec
from msgspec import Meta

from starhall.components import ComponentFiles, File, Name, Objections, Rows
from starhall.games.stellar_conquest.board import MapHex, StarColour
from starhall.games.stellar_conquest.components.model import (
    AttackCell,
    CardLine,
    Components,
    Item,
    Line,
    Piece,
    Technology,
)  # fmt: skip

FEWEST_STARS, MOST_STARS = 20, 80
MOST_PLANETS = 4
MOST_POSTS = 20


class MapLine(Line, frozen=True):
    hex: Name
    column: Annotated[int, Meta(ge=1, le=32)]
    row: Annotated[int, Meta(ge=1, le=21)]
    star: Annotated[str, Meta(max_length=20)] = ""
    colour: StarColour | None = None
    cloud: Annotated[int, Meta(ge=0, le=99)] = 0  # The number of its patch.
    entry: Annotated[int, Meta(ge=0, le=4)] = 0


MAP = File("map.csv", MapLine, fixed=("column", "row"))
STAR_CARDS = File("star_cards.csv", CardLine, key=2, most_rows=400)
ATTACK_TABLE = File("attack_table.csv", AttackCell, key=2)
PRICES = File("prices.csv", Item, fixed=("needs",))
RESEARCH = File("research.csv", Technology, fixed=("field", "speed"))
COUNTERS = File("counters.csv", Piece)


def _assemble(rows: Rows) -> Components:
    return Components(
        map=msgspec.convert(rows[MAP], tuple[MapHex, ...], from_attributes=True),
        star_cards=_in_order(rows[STAR_CARDS]),
        attack_table=rows[ATTACK_TABLE],
        prices={row.item: row for row in rows[PRICES]},
        research={row.technology: row for row in rows[RESEARCH]},
        counters={row.piece: row for row in rows[COUNTERS]},
        edited=rows.edited,
    )


def _in_order(lines: tuple[CardLine, ...]) -> tuple[CardLine, ...]:
    return tuple(sorted(lines, key=lambda line: (line.card, line.orbit)))


def _check(rows: Rows) -> Objections:
    for check in (_check_map, _check_cards, _check_attacks, _check_prices, _check_counters):
        yield from check(rows)


def _check_map(rows: Rows) -> Objections:
    corners = [line.hex for line in rows.defaults(MAP) if line.entry]
    names = Counter(line.star.casefold() for line in rows[MAP] if line.star)
    entries = Counter(line.entry for line in rows[MAP])
    for line in rows[MAP]:
        if bool(line.star) != bool(line.colour):
            yield line, "a star needs both a name and a colour."
        if names[line.star.casefold()] > 1:
            yield line, f"another star is called {line.star} too."
        if bool(line.entry) != (line.hex in corners) or (line.entry and entries[line.entry] > 1):
            yield line, f"the entries 1 to 4 go to the corners {', '.join(corners)}, one to each."
        if line.hex in corners and (line.star or line.cloud):
            yield line, "an entry can hold no star or cloud."
    if not FEWEST_STARS <= names.total() <= MOST_STARS:
        yield MAP, f"the map needs {FEWEST_STARS} to {MOST_STARS} stars, not {names.total()}."


def _check_cards(rows: Rows) -> Objections:
    decks = Counter[StarColour]()
    for card, grouped in groupby(_in_order(rows[STAR_CARDS]), lambda line: line.card):
        lines = list(grouped)
        decks[lines[0].colour] += 1
        if len(lines) > MOST_PLANETS:
            yield lines[-1], f"a card has at most {MOST_PLANETS} planets, and card {card} has {len(lines)}."
        for line in lines:
            planet = (line.orbit, line.type, line.capacity)
            if line.colour != lines[0].colour:
                yield line, f"card {card} is {lines[0].colour} in another row."
            if not all(planet) and (any(planet) or line.mineral_rich):
                yield line, "a planet needs an orbit, a type and a capacity. For an empty card, leave all three empty."
            elif not any(planet) and len(lines) > 1:
                yield line, f"this row says that card {card} is empty, but another gives it a planet."
    stars = Counter(line.colour for line in rows[MAP])
    for colour in get_args(StarColour):
        if decks[colour] < (needed := max(1, stars[colour])):
            yield STAR_CARDS, f"the {colour} deck has {decks[colour]} cards, and the stars of map.csv need {needed}."


def _check_attacks(rows: Rows) -> Objections:
    for cell in rows[ATTACK_TABLE]:
        if not cell.dice and (cell.lowest, cell.highest) not in ((0, 0), (1, 1)):
            yield cell, "with no dice, lowest and highest are both 0 for a sure kill, or both 1 for none."
        elif cell.dice and not cell.dice <= cell.lowest <= cell.highest <= 6 * cell.dice:
            yield cell, f"lowest and highest must be in order, and from {cell.dice} to {6 * cell.dice} for these dice."


def _check_prices(rows: Rows) -> Objections:
    technologies = {it.technology for it in rows[RESEARCH]}
    for row in (*rows[PRICES], *rows[RESEARCH]):
        if unknown := [it for it in row.lower_with.split() if it not in technologies]:
            yield row, f"lower_with names {unknown[0]}, which is no technology of research.csv."
        if bool(row.lower_price) != bool(row.lower_with):
            yield row, "lower_price and lower_with go together: give both, or neither."
        if row.lower_price and row.lower_price > row.price:
            yield row, f"lower_price is above the price of {row.price}."
    for item in rows[PRICES]:
        if item.item == "transport" and (item.pair_price or item.lower_price):
            yield item, "a transport has one price."
        elif item.pair_price and item.lower_price:
            yield item, "an item can have a pair_price or a lower_price, but not both."
        elif item.pair_price and not item.price < item.pair_price <= 2 * item.price:
            yield item, f"pair_price must be above the price of {item.price}, and at most twice that."
    levels = {(it.field, it.level) for it in rows[RESEARCH]}
    for it in rows[RESEARCH]:
        if it.level > 1 and (it.field, it.level - 1) not in levels:
            yield it, f"it can never be researched, as no {it.field} technology is of level {it.level - 1}."


def _check_counters(rows: Rows) -> Objections:
    for row in rows[COUNTERS]:
        if row.at_start > row.limit:
            yield row, f"at_start is above the limit of {row.limit}."
        if row.piece == "transport" and not row.at_start:
            yield row, "with no transports at the start, there could never be a colony."
        if row.piece == "command_post" and (row.at_start or row.limit > MOST_POSTS):
            yield row, f"there are no command posts at the start, and their limit is at most {MOST_POSTS}."


FILES = ComponentFiles(__package__, (MAP, STAR_CARDS, ATTACK_TABLE, PRICES, RESEARCH, COUNTERS), _assemble, _check)

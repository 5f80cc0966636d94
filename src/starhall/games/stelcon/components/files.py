"""The component files, and what makes a set of them playable."""

from collections import Counter
from collections.abc import Mapping
from typing import get_args

from starhall.components import ComponentFiles, File, Objections, Rows
from starhall.engine.records import SEATS
from starhall.games.stelcon.components.model import (
    Card,
    Category,
    Components,
    Effects,
    Hull,
    Mode,
    Race,
    SectorCard,
    ShipClass,
    VerbName,
)  # fmt: skip

FEWEST_RACES = 6  # One for each of six players.
FEWEST_SECTORS = 30  # Six boards have 24 places for them, and the deck must never run out.
FEWEST_CARDS = 60  # Six hands of nine.
LARGEST_DECK = 300

RACES = File("races.csv", Race, most_rows=12)
HULLS = File("hulls.csv", Hull)
SHIPS = File("ships.csv", ShipClass, key=2, most_rows=60)
SECTORS = File("sectors.csv", SectorCard, most_rows=100)
CARDS = File("cards.csv", Card, most_rows=150)
MODES = File("modes.csv", Mode, key=2, most_rows=300)

_ABOARD = "firepower wins_ties range sensors_here squad_moves upkeep"
_IN_SECTOR = (
    "firepower wins_ties slots fuel upkeep barren hand draw reach sensors_elsewhere squad_moves fighter_moves "
    "closes_bridges keeps_crew hostile"
)
# The windows in which each verb can work, and the effects that it reads.
GRAMMAR: Mapping[VerbName, tuple[str, str]] = {
    "crew": ("turn free pre", _ABOARD),
    "infiltrate": ("turn free pre", "firepower wins_ties hostile"),
    "to_ship": ("turn free pre", f"{_ABOARD} lightest heaviest"),
    "to_sector": ("turn free pre", _IN_SECTOR),
    "boost": ("post explore", "roll wins_ties"),
    "swap": ("post", "wins_ties"),
    "extra_die": ("post", "wins_ties"),
    "no_rolls": ("pre", "wins_ties"),
    "rally": ("pre", "firepower"),
    "scramble": ("turn free pre", "wins_ties"),
    "launch": ("turn", "fighters"),
    "dismiss": ("turn free pre", ""),
    "steal": ("turn free pre", ""),
    "sabotage": ("turn free pre", ""),
    "raze": ("turn", ""),
    "flare": ("turn", "fuel draw"),
    "supernova": ("turn", ""),
    "open_centre": ("turn", ""),
    "chart": ("turn", ""),
    "cancel": ("reply", ""),
    "copy": ("reply", ""),
    "peek": ("turn", ""),
    "salvage": ("dock", ""),
    "restore": ("turn", ""),
    "fire": ("pre", "firepower roll reach"),
    "spend": ("pre post", "firepower wins_ties"),
    "last_stand": ("pre", "firepower wins_ties"),
}
# The verbs of a card in play, and those by which such a card may be attached.
IN_PLAY: Mapping[VerbName, tuple[VerbName, ...]] = {
    "peek": ("crew", "to_ship", "to_sector"),
    "salvage": ("crew", "to_ship", "to_sector"),
    "restore": ("to_sector",),
    "fire": ("to_sector",),
    "spend": ("to_ship", "to_sector"),
    "last_stand": ("to_sector",),
}
ATTACHING = ("crew", "infiltrate", "to_ship", "to_sector")
MOST_MODES = 4


def _assemble(rows: Rows) -> Components:
    reworked = {change.key[0] for change in rows.changes if change.file == MODES.name}
    cards = (
        card.with_edits((*card.edited, "effect")) if card.card in reworked or "text" in card.edited else card
        for card in rows[CARDS]
    )
    return Components(
        {race.race: race for race in rows[RACES]},
        {hull.hull: hull for hull in rows[HULLS]},
        rows[SHIPS],
        {sector.sector: sector for sector in rows[SECTORS]},
        {card.card: card for card in cards},
        rows[MODES],
        rows.edited,
    )


def _check(rows: Rows) -> Objections:
    for check in (_check_races, _check_sectors, _check_cards, _check_modes):
        yield from check(rows)


def _check_races(rows: Rows) -> Objections:
    races, hulls = [it.race for it in rows[RACES]], [it.hull for it in rows[HULLS]]
    classes = {(ship.race, ship.hull) for ship in rows[SHIPS]}
    if len(races) < FEWEST_RACES:
        yield RACES, f"it needs at least {FEWEST_RACES} races, not {len(races)}."
    for race in rows[RACES]:
        if lacking := [hull for hull in hulls if (race.race, hull) not in classes]:
            yield race, f"ships.csv has no row for its {', '.join(lacking)}."
    for ship in rows[SHIPS]:
        if ship.race not in races:
            yield ship, f"races.csv has no race {ship.race}."
        if ship.hull not in hulls:
            yield ship, f"hulls.csv has no hull {ship.hull}."


def _check_sectors(rows: Rows) -> Objections:
    sectors = {it.sector: it for it in rows[SECTORS]}
    if not FEWEST_SECTORS <= (size := sum(it.copies for it in sectors.values())) <= LARGEST_DECK:
        yield SECTORS, f"the copies must add up to between {FEWEST_SECTORS} and {LARGEST_DECK}, not {size}."
    for it in sectors.values():
        if it.bridged_to and (it.bridged_to not in sectors or it.bridged_to == it.sector):
            yield it, f"bridged_to must be another sector of this file, and {it.bridged_to} is not."


def _check_cards(rows: Rows) -> Objections:
    if not FEWEST_CARDS <= (size := sum(it.copies for it in rows[CARDS])) <= LARGEST_DECK:
        yield CARDS, f"the copies must add up to between {FEWEST_CARDS} and {LARGEST_DECK}, not {size}."
    modes = Counter(mode.card for mode in rows[MODES])
    for card in rows[CARDS]:
        if card.card in SEATS:  # Pieces in play are named after their card, or else their seat.
            yield card, f"{card.card} is the name of a seat, so the card needs another id."
        if card.starters > card.copies:
            yield card, f"starters is above its {card.copies} copies."
        if not 1 <= modes[card.card] <= MOST_MODES:
            yield card, f"it needs 1 to {MOST_MODES} rows in modes.csv, and has {modes[card.card]}."


def _check_modes(rows: Rows) -> Objections:
    cards = {card.card for card in rows[CARDS]}
    for mode in rows[MODES]:
        windows, effects = (words.split() for words in GRAMMAR[mode.verb])
        verbs = [other.verb for other in rows[MODES] if other.card == mode.card]
        attached_by = {verb for verb in verbs if verb in ATTACHING}
        if mode.card not in cards:
            yield mode, f"cards.csv has no card {mode.card}."
        if untimely := [it for it in mode.windows if it not in windows]:
            yield mode, f"{mode.verb} cannot work in the window {untimely[0]}, only in {', '.join(windows)}."
        if idle := [it for it in Effects.__struct_fields__ if getattr(mode.effects, it) and it not in effects]:
            yield mode, f"{mode.verb} does not read {idle[0]}. It reads {', '.join(effects) or 'no effect'}."
        if mode.verb == "infiltrate" and not mode.effects.hostile:
            yield mode, "infiltrate needs the effect hostile."
        if mode.verb in IN_PLAY and not (attached_by and attached_by.issubset(IN_PLAY[mode.verb])):
            yield mode, f"{mode.verb} is for a card that is put in play by {' or '.join(IN_PLAY[mode.verb])}."
        if mode.verb == "copy" and len(verbs) > 1:
            yield mode, "a card that copies can have no other mode."
        if mode.names and mode.verb != "cancel":
            yield mode, "only cancel reads names."
        elif unknown := [it for it in mode.names if it not in cards and it not in get_args(Category)]:
            yield mode, f"names has {unknown[0]}, which is no card or category."


FILES = ComponentFiles(__package__, (RACES, HULLS, SHIPS, SECTORS, CARDS, MODES), _assemble, _check)

"""The words for values and figures in the panels."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from starhall.games.quantum import events, naming
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import COORDINATES, Square
from starhall.games.quantum.narration import Narrator
from starhall.games.quantum.reckoning import budget, settings
from starhall.games.quantum.reckoning.arrivals import Stop
from starhall.games.quantum.screen import wording
from starhall.games.quantum.screen.forms import Form
from starhall.games.quantum.screen.ui import Ui
from starhall.games.quantum.state import UNROLLED, Fleet, Race
from starhall.games.quantum.view import View
from starhall.screen import Scene
from starhall.screen.words import counted, opening


def label(say: Narrator, field: str, value: Any) -> str:
    view, charts = say.view, say.view.components
    if value is None:
        return wording.NOTHING.get(field, "None")
    if not isinstance(value, str):
        return wording.word(value)
    if view.world and field in ("race", "other", "winners") and value in view.world.races:
        return view.world.races[value].name
    if COORDINATES.fullmatch(value):
        return say.names.place(value)
    if field in wording.NAMED_BY_PLAYERS and value not in ("best", "random"):
        return value
    if field == "hull" and value in charts.hulls:
        return opening(charts.hulls[value].title)
    return charts.systems[value].title if value in charts.systems else wording.word(value)


def numbered(say: Narrator, field: str, values: Sequence[Any]) -> dict[int, str]:
    return {place: label(say, field, value) for place, value in enumerate(values)}


def places(say: Narrator, squares: Sequence[Square]) -> dict[Square, str]:
    return {square: say.names.place(square) for square in squares}


def subject(say: Narrator, form: Form, ui: Ui) -> str:
    """What the form was opened for."""
    return " · ".join(label(say, field.name, field.value) for field in form.fields if field.name in ui.fixed)


def setting_values(say: Narrator, name: str, present: str) -> Mapping[str, str]:
    values = (*wording.NUMBERS.get(name, settings.VALUES[name]), present)
    return {value: setting_value(say, name, value) for value in values}


def setting_value(say: Narrator, name: str, value: str) -> str:
    if name in wording.NUMBERS and value not in wording.SETTINGS[name]:
        return f"{value} to 1" if name == "odds" else f"{value}% of armor"
    return wording.SETTINGS.get(name, {}).get(value) or label(say, "value", value)


def figures(desk: Desk, system: str) -> str:
    """For a slot in the designer."""
    armor = desk.charts.systems[system].armor
    return " · ".join(filter(None, (f"Adds {armor} armor" if armor else "", wording.TECHNOLOGIES.get(system))))


def stance(natives: str) -> str:
    return {"war": "hostile", "alliance": "allied"}.get(natives, natives)


def makeup(desk: Desk, fleet: Fleet) -> str:
    """What a fleet is, in a few words."""
    if fleet.troops:
        return naming.troops(fleet.troops)
    if fleet.colonists:
        return "colonists"
    designs = [ship.design.name for ship in desk.ships_of(fleet)]
    return designs[0] if len(designs) == 1 else counted(len(designs), "ship") if designs else "an ally’s"


def output(desk: Desk, square: Square) -> str:
    it = desk.race.populations[square]
    income = desk.charts.populations[it.type].income
    if budget.producing(desk, square):
        text = f"{income:,} RP a year."
    elif desk.year < it.produces_from < UNROLLED:
        text = f"{income:,} RP a year from year {it.produces_from}."
    else:
        text = "Not producing."
    if it.terraforming is not None:
        of = f" of {it.terraformed_in}" if it.terraformed_in else ""
        text += f" Terraforming: {counted(it.terraforming, 'year')} paid{of}."
    return text + (f" It is evacuated in year {it.evacuated_in}." if it.evacuated_in else "")


def troubles(desk: Desk, square: Square) -> list[str]:
    it = desk.race.populations[square]
    found = {
        "An enemy controls the system.": it.blockaded,
        "Enemy troops have landed.": it.contested,
        "There is a Resistance.": it.resistance,
        "Its garrison is too small.": not budget.garrisoned(desk, square),
    }
    return [text for text, beset in found.items() if beset]


def player(scene: Scene[View, Ui], race: Race) -> str:
    """Who has a race, for a viewer who sees the whole galaxy."""
    if race.out or race.dropped:
        return "out" if race.out else "dropped"
    return scene.name(race.id) if race.id in scene.view.seats else "non-player"


def year_seen(date: int) -> int:
    """What was known before play counts as of year 1."""
    return naming.year_and_day(date)[0]


def accounts(books: events.Accounts) -> Iterator[tuple[str, int]]:
    credits = {"To spend" if books.pregame else "Reserve": books.reserve, "Production": books.income}
    credits |= {"Trade": books.trade, "Receipts": books.receipts}
    debits = {opening(naming.BILLS.get(bill, bill)): amount for bill, amount in books.bills.items()}
    debits |= {"These orders": books.spent, "Lost, over the reserve’s limit": books.lost}
    yield from ((name, amount) for name, amount in credits.items() if amount)
    yield from ((name, -amount) for name, amount in debits.items() if amount)


def short_date(view: View, stop: Stop) -> str:
    return f"day {stop.day}" if stop.year == view.year else f"year {stop.year}"


def long_date(view: View, stop: Stop) -> str:
    return f"day {stop.day}" + ("" if stop.year == view.year else f" of year {stop.year}")


def milestones(stops: Sequence[Stop]) -> list[Stop]:
    """Less the jumps that only lead to another."""
    onward = [*(stop.what for stop in stops[1:]), ""]
    return [stop for stop, after in zip(stops, onward, strict=False) if not stop.what == after == "jump"]

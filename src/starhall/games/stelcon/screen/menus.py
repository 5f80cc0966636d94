"""The choices that a panel lists and the map lights up: a card's modes and targets, or a question's answers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import isclose
from typing import Any, NamedTuple

from starhall.engine import Action, IllegalAction, OneOf, Seat
from starhall.games.stelcon import forecast, rehearsal
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.naming import TYPES, Names
from starhall.games.stelcon.rules import aftermath, crews, plays, retreat, warriors_fate
from starhall.games.stelcon.rules.choices import Compulsory
from starhall.games.stelcon.screen import fights, hand
from starhall.games.stelcon.screen.hand import Partial
from starhall.games.stelcon.screen.ui import Ui
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.view import View
from starhall.screen.asking import deciding
from starhall.screen.words import counted, listed, opening

ASKS = {
    ("steal", "target"): "Which crew defects?",
    ("steal", "second"): "To which ship?",
    ("chart", "target"): "From which sector?",
    ("chart", "second"): "To where?",
    ("scramble", "target"): "Which squad jumps, and where?",
    ("scramble", "second"): "And a second?",
}


class Option(NamedTuple):
    label: str
    action: Partial | Action | None = None  # If it completes one.
    aim: Partial = {}  # Otherwise, the fields so far.
    at: Location | None = None
    seat: Seat | None = None  # Whose piece or sector it concerns.
    note: str = ""
    unusual: bool = False  # A gift to another, or a blow at one's own.
    sway: str = ""  # How the battle would then stand, if it changes that.


class Menu(NamedTuple):
    title: str = ""
    options: Sequence[Option] = ()

    @property
    def lit(self) -> dict[Location, list[Option]]:
        """What a tap on the map may choose. A slip of the finger should give nothing away."""
        usual = [option for option in self.options if not option.unusual]
        return {it.at: [option for option in usual if option.at == it.at] for it in usual if it.at}


def _next(view: View, partial: Partial) -> tuple[Partial, str, Sequence[Any]]:
    """The next field that holds a choice, and its values. There is no field once the action is complete."""
    assert view.decision is not None
    while choice := view.decision.choices(partial):
        assert isinstance(choice.domain, OneOf)
        if (values := choice.domain.values) != (None,):
            return partial, choice.field, values
        partial = {**partial, choice.field: None}
    return partial, "", ()


def _option(view: View, partial: Partial, label: str) -> Option:
    partial, field, _ = _next(view, partial)
    return Option(label, aim=partial) if field else Option(label, partial, sway=_sway(view, partial))


def _sway(view: View, action: Partial) -> str:
    s, after = view.table, rehearsal.chance_after(view, rehearsal.played_by(view, action))
    changed = after is not None and not isclose(after, forecast.contest(s, s.battle).chance, abs_tol=1e-6)
    return fights.outlook(s, after) if changed else ""


def _targets(view: View, say: Names, partial: Partial, field: str, values: Sequence[str | None]) -> Iterator[Option]:
    s, mode = view.situation, hand.modes(view, partial)[partial["mode"]]
    for value in values:
        if value is None:
            yield _option(view, {**partial, field: None}, "No squad jumps" if field == "target" else "No second squad")
            continue
        option = _option(view, {**partial, field: value}, opening(say.thing(value)))
        first, _, second = value.partition(" ")
        if craft := s.galaxy.craft.get(first):
            yield option._replace(at=second, seat=craft.seat, note=f"from {say.place(craft.at)}")
        elif value in view.components.hulls:
            yield option
        else:
            at, seat, card = s.place_of(first), s.holder_of(first), s.galaxy.cards.get(first)
            note = "" if at == value else f"at {say.place(at)}"
            note = f"on {say.thing(card.host)}, {note}" if card and card.host != at else note
            yield option._replace(at=at, seat=seat, note=note, unusual=hand.unusual(view, mode, value))


def aiming(view: View, say: Names, start: Partial, chosen: Partial) -> Menu:
    """What has been chosen is kept only if it still fits."""
    assert view.decision is not None
    try:
        partial, field, values = _next(view, {**chosen, **start})
    except IllegalAction:
        field = ""
    if not field:
        partial, field, values = _next(view, start)
    legal = hand.modes(view, partial)
    if field == "mode":
        options = [_option(view, {**partial, "mode": name}, legal[name].label) for name in values]
        if options[1:] or options[0].action:
            return Menu("", options)
        partial, field, values = _next(view, options[0].aim)
    mode = legal[partial["mode"]]
    alike = {option[:1] + option[3:]: option for option in _targets(view, say, partial, field, values)}
    return Menu(ASKS.get((mode.verb, field), f"{mode.label}:"), list(alike.values()))


def fittings(s: Situation, say: Names, ship: str) -> str:
    """What would be lost with a ship, to follow its name."""
    mods = Counter(f"{'disabled ' * mod.disabled}{TYPES[mod.type]}" for mod in s.mods_on(ship))
    aboard = [counted(count, name) for name, count in mods.items()] + [say.card(it.design) for it in s.cards_on(ship)]
    return f", with {listed(aboard)}" if aboard else ""


def _answer(view: View, say: Names, action: Action) -> Option:
    s = view.table
    match action:
        case aftermath.LoseShip(ship=ship) | warriors_fate.Sacrifice(ship=ship):
            note = f"firepower {s.base(s.galaxy.ships[ship]).firepower}{fittings(s, say, ship)}"
            return Option(f"Lose {say.thing(ship)}", action, note=note)
        case warriors_fate.Disable(mod=mod):
            return Option(f"Disable {say.thing(mod)}", action)
        case aftermath.Claim(holder=seat):
            verb = "take" if seat == view.seat else "takes"
            return Option(f"{opening(say.who(seat))} {verb} {say.place(s.battle.at)}", action, seat=seat)
        case retreat.DriveTo(to=to) | retreat.Shelter(to=to):
            forced = isinstance(action, retreat.DriveTo) and not s.friendly(view.asked(retreat.Retreating).side[0], to)
            return Option(
                opening(say.place(to)), action, at=to, seat=s.holder(to), note="to attack it at once" * forced
            )
        case crews.StoreCrew(library=library):
            return Option(opening(say.place(s.place_of(library))), action, at=s.place_of(library))
        case crews.Reinfiltrate(ship=ship):
            return Option(opening(say.thing(ship)) if ship else "Discard it", action)
    raise NotImplementedError(action.kind)


def menu(view: View, ui: Ui, say: Names) -> Menu:
    question = deciding(view)
    if isinstance(question, plays.Aiming):
        return aiming(view, say, {"kind": "aim"}, ui.aim)
    if isinstance(question, Compulsory) and question.kind != "choosing_race":
        return Menu("", [_answer(view, say, action) for action in question.answers(view)])
    if ui.card and not hand.why_not(view, ui.card):
        return aiming(view, say, {"kind": "use" if ui.card in view.galaxy.cards else "play", "card": ui.card}, ui.aim)
    return Menu()

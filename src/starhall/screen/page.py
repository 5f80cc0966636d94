"""What a game's screen is given, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial, reduce
from operator import or_
from types import ModuleType
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Protocol, TypeVar
from urllib.parse import urlencode

import msgspec
from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from msgspec.structs import replace

from starhall.engine import Event, IllegalAction, Refusal, Rules, Seat, View
from starhall.engine.errors import DRAFT, FORM, TURN, UNDO
from starhall.engine.offers import NOT_NOW
from starhall.screen import words
from starhall.screen.gestures import Act, Gesture, SetAmount, Show, Ui
from starhall.screen.options import options_of
from starhall.sheets import Address

V = TypeVar("V", bound=View)
U = TypeVar("U", bound=Ui)

_GENERAL = {TURN: "Turn order", DRAFT: "Drafts", UNDO: "Undoing", FORM: "Malformed actions"}


class Sitter(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def bot(self) -> str | None: ...
    @property
    def unclaimed(self) -> bool: ...


@dataclass(frozen=True)
class Scene(Generic[V, U]):
    """All that a page may be drawn from."""

    rules: Rules[Any]
    view: V
    ui: U
    sitters: Mapping[Seat, Sitter]
    log: Callable[[int], Sequence[Event]]  # The last so many events that this viewer heard, oldest first.
    unseen: int  # How many of those the browser has yet to show.
    table_id: str
    dice_commitment: str
    dice_secret: str | None
    seconds_left: float | None = None  # Until the viewer's own deadline, if it has one.
    watched: bool = False  # Whether other people, who have not resigned, sit at the table.
    address: Callable[[], Address | None] = lambda: None  # For the header of the viewer's order sheets.
    former_dice: Sequence[Any] = ()  # The `commitment` and `secret` of those that rollbacks have replaced.
    preview: Literal["trial", "plan", "full plan", "replay"] | None = None  # The view is not of the game as it stands.
    advisor: bool = False  # Whether the viewer may ask for advice.
    guided: bool = False
    unveiled: bool = False  # A replay with the fog lifted.

    def name(self, seat: Seat) -> str:
        return self.sitters[seat].name

    def names(self, seats: Iterable[Seat]) -> str:
        return words.listed(map(self.name, seats))

    @property
    def thinking(self) -> list[Seat]:
        """The bots that are waited for. None is shown where either fact is a secret, even to a game master."""
        view = self.view
        if self.preview or self.rules.secret_resignation:
            return []
        rivals = (seat for seat in view.waiting if seat != view.seat)  # In a poll, a seat sees only itself waited for.
        return [seat for seat in rivals if self.sitters[seat].bot or seat in view.resigned]

    def waiting_line(self, otherwise: str) -> tuple[str, str]:
        """The prompt of a viewer who has nothing to decide: a headline, and what is going on."""
        view = self.view
        headline = f"Waiting for {self.names(view.waiting)}."
        if absent := [seat for seat in view.waiting if self.sitters[seat].unclaimed]:
            return headline, f"{self.names(absent)} {'has' if len(absent) == 1 else 'have'} yet to take a seat."
        return headline, "The computer plays your seat." if view.seat in view.resigned else otherwise

    def refusal(self, action: object) -> Refusal | None:
        """Why the viewer's decision would not accept that action."""
        if self.view.decision is None:
            return NOT_NOW
        try:
            self.view.decision.check(action)
        except IllegalAction as illegal:
            return illegal.refusal
        return None


class Motion(NamedTuple):
    """An element of the overlay that should glide to its place, through these offsets from it."""

    id: str
    offsets: Sequence[tuple[float, float]]


class Automatic(NamedTuple):
    """An answer that the player's page gives for them: at once, or after a pause in which to watch."""

    action: Any
    pause: int = 0  # Milliseconds.


class Drawing(NamedTuple):
    overlay: Mapping[str, Markup]  # Layers of SVG over the board, by id. The browser skips those that are unchanged.
    chrome: Markup  # HTML, around it.
    motions: Sequence[Motion] = ()


def _do(kind: str, **fields: Any) -> Markup:
    return Markup('data-do="{}"').format(msgspec.json.encode({"kind": kind, **fields}).decode())


def rule_url(game: str, rule: str = "") -> str:
    return f"/rules/{game}?{urlencode({'rule': _GENERAL.get(rule, rule)})}" if rule else f"/rules/{game}"


def environment(*packages: str) -> Environment:
    """Templates from these packages, with the shared ones behind them."""
    templates = Environment(
        loader=ChoiceLoader([PackageLoader(package) for package in (*packages, "starhall.screen")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters.update(
        opening=words.opening, percent=words.percent, first_or_none=lambda items: next(iter(items), None)
    )
    templates.globals.update(
        counted=words.counted,
        do=_do,
        options_of=options_of,
        show=lambda **changes: _do("show", changes=changes),
        act=lambda action, **changes: _do("act", action=action, changes=changes),
    )
    return templates


class Screen(ABC, Generic[V, U]):
    """A game's `screen` part. Its package holds `templates/`, and `static/` with `screen.css`."""

    game: ClassVar[str]  # Its id.
    package: ClassVar[str]
    ui_type: type[U]
    gestures: ClassVar[tuple[type[Gesture], ...]] = ()

    @abstractmethod
    def board(self, view: V) -> Markup:
        """The SVG that never changes. It is sent once."""

    @abstractmethod
    def extent(self, view: V) -> Mapping[str, Any]:
        """For the camera: the board's `box` as left, top, width and height, and the `home` point to start at."""

    @abstractmethod
    def tidy(self, view: V, ui: U) -> U:
        """Drop from `ui` whatever the game has left behind."""

    @abstractmethod
    def draw(self, scene: Scene[V, U]) -> Drawing: ...

    def automatic(self, view: V, ui: U, watched: bool) -> Automatic | None:
        """An answer to the viewer's decision. It is sought only while they have one and have not resigned.

        The engine asks even a seat with nothing to decide where not asking would betray a secret.
        Bots see no clock. But when the player is `watched` by other people, a prompt answer may betray it too.
        """
        return None

    @cached_property
    def templates(self) -> Environment:
        templates = environment(self.package)
        templates.globals.update(rule_url=partial(rule_url, self.game))
        return templates

    def offer_to_templates(self, *modules: ModuleType, **values: object) -> None:
        """Each module goes by the last part of its name."""
        self.templates.globals.update({module.__name__.rpartition(".")[2]: module for module in modules}, **values)

    def render(self, template: str, **context: Any) -> Markup:
        return Markup(self.templates.get_template(template).render(context))

    def settled(self, view: V, ui: U) -> U:
        """Tidied, but for what belongs to no game."""
        return replace(self.tidy(view, ui), advising=ui.advising, lesson=ui.lesson)

    def read_ui(self, view: V, given: object) -> U:
        """What an older or tampered page sends is dropped: it is only a selection."""
        try:
            return self.settled(view, msgspec.convert(given, self.ui_type))
        except msgspec.ValidationError:
            return self.tidy(view, self.ui_type())

    def read_gesture(self, given: object) -> Gesture:
        gesture: Gesture = msgspec.convert(given, reduce(or_, (Show, Act, SetAmount, *self.gestures)))
        return gesture

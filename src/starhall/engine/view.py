"""All that one seat, or a spectator, may know."""

from collections.abc import Mapping
from typing import Any, ClassVar, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from starhall.engine.anytime import ANYTIME, Delegate, OffTurn, StandingOrder
from starhall.engine.drafts import Draft
from starhall.engine.memo import lazy
from starhall.engine.offers import Decision, Offer
from starhall.engine.records import Seat
from starhall.engine.steps import Question

Q = TypeVar("Q", bound=Question)

# Left out of the JSON form: the components never change, and the offers carry the rest.
_UNLISTED = ("components", "question", "decision_id", "anytime_id", "can_undo")


class Result(Struct, frozen=True):
    winners: tuple[Seat, ...]
    scores: Mapping[Seat, int]


class View(Struct, frozen=True, kw_only=True, dict=True):
    """The part that every game shares. A game's view adds its own fields, by allow-list.

    A view holds no reference to its game, and later play does not change it. It shares immutable data with the
    state, so its mappings are for reading only.
    """

    delegable: ClassVar[Mapping[str, str]] = {}  # Each decision that may be delegated, and what then happens.
    off_turn: ClassVar[tuple[type[OffTurn], ...]] = ()  # The game's own, beside the engine's.

    game: str
    seat: Seat | None
    seats: tuple[Seat, ...]
    options: Any
    components: Any
    waiting: tuple[Seat, ...]
    resigned: tuple[Seat, ...]
    result: Result | None
    standing: Mapping[str, StandingOrder]
    draft: Draft[Any, Any] | None
    question: Question | None
    decision_id: str | None
    anytime_id: str | None
    can_undo: bool

    @property
    def decision(self) -> Decision | None:
        if self.decision_id is None or self.question is None:
            return None
        decision: Decision | None = self.findings.get(Decision)
        if decision is None:
            decision = self.findings[Decision] = Decision(self.decision_id, self, self.question)
        return decision

    @property
    def anytime(self) -> Offer | None:
        """The off-turn offer. A spectator has none, nor has anyone once the game is over."""
        return None if self.anytime_id is None else Offer(self.anytime_id, self, ANYTIME + self.off_turn)

    @lazy
    def findings(self) -> dict[Any, Any]:
        """What its offers have worked out, so that building an action and then checking it do the work once.

        That is the decision, each kind's obstacle, and the latest domain of each of its fields.
        """
        return {}

    @property
    def delegated(self) -> list[str]:
        return [order.decision for order in self.standing.values() if isinstance(order, Delegate) and order.enabled]

    @property
    def progress(self) -> str:
        """How far the game has come, in a few words that all may know."""
        return ""

    @property
    def footing(self) -> Mapping[str, object]:
        """What moves that are planned ahead rest on, as JSON values, each under the reason to give if it changes.

        From the end of the seat's turn to the first decision of its next, routine changes leave it as it is.
        """
        return {}

    def asked(self, kind: type[Q]) -> Q:
        """The question put to this seat, for code that knows its kind."""
        assert isinstance(self.question, kind)
        return self.question

    def to_json(self) -> dict[str, Any]:
        shown = {name: value for name, value in asdict(self).items() if name not in _UNLISTED}
        offers = {"decision": self.decision, "anytime": self.anytime}
        return shown | {name: offer and offer.to_json() for name, offer in offers.items()}

"""Playing a card for oneself or for another, and using one that is in play."""

from collections.abc import Sequence
from typing import ClassVar

from starhall.engine import Action, OneOf, Refusal, Seat, Step
from starhall.games.stelcon import events
from starhall.games.stelcon.rules import chain, decks, legality
from starhall.games.stelcon.rules.choices import Compulsory
from starhall.games.stelcon.rules.legality import Proposals
from starhall.games.stelcon.rules.table import announce, edit, look
from starhall.games.stelcon.rules.timing import DOCK_FIRST, Deed, dock_first, unsound_plan, window_of
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import MILITIA, Game, Played
from starhall.games.stelcon.view import View

NOT_HELD = Refusal("Conquest Cards", "You do not hold that card.")
NO_GIFT = Refusal("3.5", "That card cannot be played for them.")


def _own(view: View, card: str) -> Proposals:
    return legality.own_plays(view.situation, view.me, card, window_of(view))


class Play(Deed, frozen=True):
    """A card that attaches may go on anyone's ship or sector."""

    weight: ClassVar[float] = 0.35
    card: str
    mode: str
    target: str | None = None
    second: str | None = None

    @staticmethod
    def card_choices(view: View) -> OneOf[str]:
        return OneOf(dict.fromkeys(view.hand), NOT_HELD, lambda card: legality.why_none(_own(view, card), NOT_HELD))

    @staticmethod
    def mode_choices(view: View, card: str) -> OneOf[str]:
        return legality.mode_choices(_own(view, card))

    @staticmethod
    def target_choices(view: View, card: str, mode: str) -> OneOf[str | None]:
        return legality.target_choices(view.situation, _own(view, card)[mode][0])

    @staticmethod
    def second_choices(view: View, card: str, mode: str, target: str | None) -> OneOf[str | None]:
        return legality.second_choices(view.situation, _own(view, card)[mode][0], target)

    def perform(self, game: Game, seat: Seat) -> Sequence[Step]:
        s = look(game)
        played, _ = legality.own_plays(s, seat, self.card, game.question.window)[self.mode]
        decks.take_from_hand(game, seat, self.card)
        return chain.make_pending(game, legality.aimed(s, played, self.target, self.second))


class PlayFor(Deed, frozen=True):
    """3.5: the beneficiary then picks the mode and the targets. For militia, the player does."""

    weight: ClassVar[float] = 0.07
    card: str
    beneficiary: str

    @staticmethod
    def card_choices(view: View) -> OneOf[str]:
        nobody = Refusal("3.5", "It can be played for nobody else now.")
        return OneOf(
            dict.fromkeys(view.hand), NOT_HELD, lambda card: None if PlayFor.beneficiary_choices(view, card) else nobody
        )

    @staticmethod
    def beneficiary_choices(view: View, card: str) -> OneOf[str]:
        s = view.situation
        return OneOf(
            (actor for actor in (*s.seats, MILITIA) if actor != view.me),
            Refusal("3.5", "Name another player, or the militia."),
            lambda actor: legality.why_none(legality.gifts(s, view.me, card, actor, window_of(view)), NO_GIFT),
        )

    def perform(self, game: Game, seat: Seat) -> Sequence[Step]:
        offered = Played("", self.card, self.card, seat, self.beneficiary, game.question.window)
        decks.take_from_hand(game, seat, self.card)
        edit(game, offered=offered)
        announce(game, events.CardOffered(offered))
        return (Aiming(seat if self.beneficiary == MILITIA else self.beneficiary),)


def offered_modes(s: Situation) -> Proposals:
    offered = s.galaxy.offered
    assert offered is not None
    return legality.gifts(s, offered.player, offered.card, offered.beneficiary, offered.window)


class Aim(Action, frozen=True):
    mode: str
    target: str | None = None
    second: str | None = None

    @staticmethod
    def mode_choices(view: View) -> OneOf[str]:
        return legality.mode_choices(offered_modes(view.table))

    @staticmethod
    def target_choices(view: View, mode: str) -> OneOf[str | None]:
        return legality.target_choices(view.table, offered_modes(view.table)[mode][0])

    @staticmethod
    def second_choices(view: View, mode: str, target: str | None) -> OneOf[str | None]:
        return legality.second_choices(view.table, offered_modes(view.table)[mode][0], target)

    def apply(self, game: Game, seat: Seat) -> Sequence[Step]:
        s = look(game)
        edit(game, offered=None)
        return chain.make_pending(game, legality.aimed(s, offered_modes(s)[self.mode][0], self.target, self.second))


class Aiming(Compulsory, frozen=True):
    actions: ClassVar = (Aim,)


def _uses(view: View, card: str) -> Proposals:
    s = view.situation
    proposals = legality.uses(s, view.me, s.galaxy.cards[card], window_of(view))
    if not dock_first(view):
        return proposals
    return {mode: (it, why if it.window == "dock" else DOCK_FIRST) for mode, (it, why) in proposals.items()}


class Use(Deed, frozen=True):
    card: str
    mode: str
    target: str | None = None

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        return unsound_plan(view)

    @staticmethod
    def card_choices(view: View) -> OneOf[str]:
        refusal = Refusal("Conquest Cards", "Choose a card of yours that is in play and has a use.")
        cards = (card.id for card in view.situation.cards_of(view.me))
        return OneOf(cards, refusal, lambda card: legality.why_none(_uses(view, card), refusal))

    @staticmethod
    def mode_choices(view: View, card: str) -> OneOf[str]:
        return legality.mode_choices(_uses(view, card))

    @staticmethod
    def target_choices(view: View, card: str, mode: str) -> OneOf[str | None]:
        return legality.target_choices(view.situation, _uses(view, card)[mode][0])

    def ends_dock_moves(self, game: Game) -> bool:
        return "dock" not in game.components.modes_of[game.world.galaxy.cards[self.card].design][self.mode].windows

    def perform(self, game: Game, seat: Seat) -> Sequence[Step]:
        s = look(game)
        played, _ = legality.uses(s, seat, s.galaxy.cards[self.card], game.question.window)[self.mode]
        played = legality.aimed(s, played, self.target, None)
        announce(game, events.CardUsed(played))
        return legality.verb_of(s, played).act(game, played)


PLAYS = (Play, PlayFor, Use)

"""Uses of cards that are already in play. `Played.id` is then that of the attached card."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from starhall.engine import Action, Ask, Refusal, Seat, Step
from starhall.games.stelcon import events
from starhall.games.stelcon.components import Mode
from starhall.games.stelcon.rules import decks
from starhall.games.stelcon.rules.table import announce, edit_empire, edit_sector, look, use_up
from starhall.games.stelcon.rules.verbs.base import Verb, add_bonus, aim
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import DECKS, MILITIA, Attached, Game, Played
from starhall.games.stelcon.view import View


class Skill(Verb):
    in_play = selfish = True

    def barred(self, s: Situation, played: Played) -> Refusal | None:
        return Refusal("SI-41", "It has been used this turn.") if played.id in s.turn.used else None


def using(card: Attached, mode: Mode, actor: str) -> Played:
    return Played(card.id, card.card, card.design, actor, actor, mode.windows[0], mode.mode)


class Peek(Skill):
    def act(self, game: Game, played: Played) -> Sequence[Step]:
        use_up(game, played.id)
        side = look(game).sides[played.player]
        tops = {deck: card for deck in DECKS if (card := decks.top(game, deck))}
        before = game.world.foreseen
        seers = {deck: tuple(dict.fromkeys(before.get(deck, ()) + side)) for deck in tops}
        game.world = replace(game.world, foreseen=seers)
        game.tell(events.TopsSeen(tops), to=side)
        return (Peeking(played.player),)


class KeepTops(Action, frozen=True):
    def apply(self, game: Game, seat: Seat) -> Sequence[Step]:
        announce(game, events.TopsKept(seat))
        return ()


class DiscardTops(Action, frozen=True):
    def apply(self, game: Game, seat: Seat) -> Sequence[Step]:
        tops = {deck: card for deck in DECKS if game.world.decks[deck] and (card := decks.take(game, deck))}
        announce(game, events.TopsDiscarded(seat, tops))
        decks.pile(game, "sector", tops["sector"])
        if "conquest" in tops:
            decks.discard(game, tops["conquest"], "deck", seat)
        return ()


class Peeking(Ask, frozen=True):
    actions: ClassVar = (KeepTops, DiscardTops)

    def default(self, view: View) -> Action:
        return KeepTops()


class Salvage(Skill):
    wants = Refusal("SI-36", "It needs a wreck in the Salvage Yard, during your dock moves.")

    def targets(self, s: Situation, played: Played) -> Sequence[str | None]:
        budget, docked = s.turn.budgets.get(played.player), s.galaxy.empires[played.player].docked
        return [hull for hull in budget.may_move if docked[hull] == "salvage_yard"] if budget else ()

    def act(self, game: Game, played: Played) -> Sequence[Step]:
        seat, hull = played.player, aim(played)
        use_up(game, played.id)
        edit_empire(game, seat, docked={**game.world.galaxy.empires[seat].docked, hull: "shipyard"})
        announce(game, events.DockMoved(seat, hull, "shipyard", 0))
        return ()


class Restore(Skill):
    wants = Refusal("Exploration", "It needs an under-producer of yours.")

    def targets(self, s: Situation, played: Played) -> Sequence[str | None]:
        return [at for at in s.held(played.player) if s.galaxy.sectors[at].explored < 0]

    def act(self, game: Game, played: Played) -> Sequence[Step]:
        edit_sector(game, aim(played), explored=0)
        decks.discard_attached(game, [played.id])
        return ()


class Fire(Skill):
    def needed(self, s: Situation, played: Played) -> int | None:
        effects, jumps = s.effects(played), s.distances(s.place_of(played.id)).get(s.battle.at)
        return effects.roll + jumps - 1 if jumps and jumps <= effects.reach else None

    def barred(self, s: Situation, played: Played) -> Refusal | None:
        if not s.ships_at(s.battle.at, (played.player,)) or not self.needed(s, played):
            return Refusal("SI-44", "It supports a ship of yours, in another sector within its reach.")
        return super().barred(s, played)

    def act(self, game: Game, played: Played) -> Sequence[Step]:
        s = look(game)
        [die], needed = game.roll(1), self.needed(s, played)
        assert needed is not None
        use_up(game, played.id)
        announce(game, events.CannonFired(played.player, die, needed))
        if die >= needed:
            add_bonus(game, played, s.effects(played).firepower, 0)
        return ()


class Spend(Skill):
    """The card is given up for a greater bonus, which replaces its own."""

    def barred(self, s: Situation, played: Played) -> Refusal | None:
        return None if s.place_of(played.id) == s.battle.at else Refusal("Combat", "It is not in this battle.")

    def act(self, game: Game, played: Played) -> Sequence[Step]:
        effects = look(game).effects(played)
        add_bonus(game, played, effects.firepower, effects.wins_ties)
        decks.discard_attached(game, [played.id])
        return ()


class LastStand(Spend):
    def barred(self, s: Situation, played: Played) -> Refusal | None:
        if s.galaxy.cards[played.id].since == s.turn.number:
            return Refusal("SI-46", "It must have been attached before this turn began.")
        return super().barred(s, played)


def resist(game: Game) -> None:
    """SI-35: militia make every last stand that they can."""
    s, verb = look(game), LastStand()
    for card in s.cards_on(s.battle.at):
        for mode in s.components.modes_of[card.design].values():
            if mode.verb == "last_stand" and not verb.barred(s, played := using(card, mode, MILITIA)):
                announce(game, events.CardUsed(played))
                verb.act(game, played)

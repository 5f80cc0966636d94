"""Cards that answer another (supplement 3.4). `chain` carries them out."""

from starhall.engine import Refusal
from starhall.games.stelcon.rules.verbs.base import Verb
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Played


class Cancel(Verb):
    selfish = True

    def barred(self, s: Situation, played: Played) -> Refusal | None:
        """While pending, Clones counts as Clones."""
        names, card = s.mode(played).names, s.components.cards[s.galaxy.pending[-1].card]
        if names and not {card.card, *card.categories}.intersection(names):
            return Refusal("SI-40", f"It cannot cancel {card.name}.")
        return None


class Copy(Verb):
    selfish = True

    def barred(self, s: Situation, played: Played) -> Refusal | None:
        opposed = s.opposed(played.player, s.galaxy.pending[-1].player)
        return None if opposed else Refusal("SI-55", "Only an opponent's card can be copied.")

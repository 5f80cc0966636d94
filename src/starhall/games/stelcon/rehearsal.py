"""Trying a move out, on the real rules, in a game that is imagined from the view."""

from collections.abc import Mapping
from statistics import fmean
from typing import Any

from msgspec.structs import replace

from starhall.engine.imagining import imagine
from starhall.games.stelcon import RULES
from starhall.games.stelcon.forecast import contest
from starhall.games.stelcon.imagination import IMAGINATION
from starhall.games.stelcon.odds import FACES
from starhall.games.stelcon.rules import legality, plays
from starhall.games.stelcon.rules.table import look
from starhall.games.stelcon.rules.timing import window_of
from starhall.games.stelcon.state import Game, Played
from starhall.games.stelcon.view import View


def stage(view: View) -> Game:
    return imagine(RULES, IMAGINATION, view, seed=0)


def proposals(view: View, fields: Mapping[str, Any]) -> legality.Proposals:
    """For an action that plays, uses or aims a card."""
    s = view.situation
    if fields["kind"] == "aim":
        return plays.offered_modes(s)
    if fields["kind"] == "use":
        return legality.uses(s, view.me, s.galaxy.cards[fields["card"]], window_of(view))
    return legality.own_plays(s, view.me, fields["card"], window_of(view))


def played_by(view: View, fields: Mapping[str, Any]) -> Played:
    played, _ = proposals(view, fields)[fields["mode"]]
    return legality.aimed(view.situation, played, fields.get("target"), fields.get("second"))


def chance_after(view: View, played: Played) -> float | None:
    """That the attacker wins, if this card takes effect and no other does. None unless a battle hangs on it."""
    galaxy = view.galaxy
    if not galaxy.battle or galaxy.battle.outcome or galaxy.pending:
        return None
    game, chances = stage(view), []
    for face in FACES:
        trial = game.clone()
        trial.state.dice = replace(trial.state.dice, script=(face,))
        legality.verb_of(view.table, played).act(trial, played)
        chances.append(contest(look(trial), look(trial).battle).chance)
        if not trial.rolls:
            break
    return round(fmean(chances), 9)

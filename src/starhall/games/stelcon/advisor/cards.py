"""Playing, keeping and discarding cards, in words."""

from msgspec import to_builtins
from msgspec.structs import replace

from starhall.games.stelcon import forecast, fuel, rehearsal
from starhall.games.stelcon.advisor import facts
from starhall.games.stelcon.narration import YIELDS, Narrator
from starhall.games.stelcon.rules import exploration, legality
from starhall.games.stelcon.rules.deeds import Discard, Transfer
from starhall.games.stelcon.rules.plays import PLAYS, Aim, Play, PlayFor, Use
from starhall.games.stelcon.rules.polls import Pass
from starhall.games.stelcon.state import Played
from starhall.screen.words import counted, percent


def told(say: Narrator, action: Play | Use | Aim | PlayFor | Pass | Discard | Transfer) -> tuple[str, str]:
    view, s = say.view, say.view.table
    match action:
        case Pass():
            return "Pass.", _passing(say)
        case Discard(card=card):
            draws = s.hand_limit(view.me) - len(view.hand) + 1
            gain = f"you will then draw {counted(draws, 'card')}" if draws > 0 else "your hand is over its limit"
            return f"Discard {say.card(card)}.", f"It is the least useful of your cards, and {gain}."
        case Transfer(crew=crew, ship=ship):
            return f"Put {say.thing(crew)} aboard {say.thing(ship)}.", "It does nothing while it is in the libraries."
        case PlayFor(card=card, beneficiary=beneficiary):
            return f"Play {say.card(card)} for {say.who(beneficiary)}.", _at_stake(say) or view.components.cards[
                card
            ].text
    played = rehearsal.played_by(view, to_builtins(action))
    move = f"{'Use' if isinstance(action, Use | Aim) else 'Play'} {say.card(played.card)}"
    how = "" if s.mode(played).verb == "cancel" else say.played(replace(played, player=played.beneficiary))
    how = f" on {say.thing(played.target)}" if played.target and legality.verb_of(s, played).attaches else how
    return facts.briefly(f"{move}{how}.", f"{move}."), _gain(say, played)


def _at_stake(say: Narrator) -> str | None:
    """How the roll or the battle under way stands."""
    s = say.view.table
    if roll := s.galaxy.exploration:
        return f"With a total of {roll.total}, {say.place(roll.at)} {YIELDS[exploration.shift(roll.total)]}."
    battle = s.galaxy.battle
    if not battle or battle.outcome:
        return None
    contest = forecast.contest(s, battle)
    scores, place = f"{contest.attacker.score} to {contest.defender.score}", say.place(battle.at)
    if contest.chance in (0, 1) and (contest.rolled or contest.no_rolls):
        return f"The attack on {place} is {'winning' if contest.chance else 'losing'}, {scores}."
    return f"The attack on {place} stands at {scores}, and its chance is {percent(contest.chance)}."


def _passing(say: Narrator) -> str:
    view = say.view
    helpless = all(kind.obstacle(view) for kind in PLAYS)
    own = "You have nothing to play now." if helpless else f"You keep {counted(len(view.hand), 'card')} for later."
    if view.galaxy.pending and not helpless:
        return f"{say.card(view.galaxy.pending[-1].card)} is not worth an answer. {own}"
    return f"{stake} {own}" if (stake := _at_stake(say)) else own


def _gain(say: Narrator, played: Played) -> str:
    view, s = say.view, say.view.table
    mode, effects, text = s.mode(played), s.effects(played), view.components.cards[played.design].text
    if mode.verb == "cancel":
        victim = s.galaxy.pending[-1]
        stops = f"It stops {say.whose(victim.player)} {say.card(victim.card)}"
        return facts.briefly(f"{stops}{say.played(victim)}.", f"{stops}.")
    if (roll := s.galaxy.exploration) and mode.verb == "boost":
        total = roll.total + effects.roll
        return f"It lifts {roll.total} to {total}, so {say.place(roll.at)} {YIELDS[exploration.shift(total)]}."
    if (after := rehearsal.chance_after(view, played)) is not None:
        before = forecast.contest(s, s.battle).chance
        if percent(before) != percent(after):
            return f"It takes the attack’s chance from {percent(before)} to {percent(after)}."
        if mode.verb in ("boost", "swap", "extra_die"):
            return f"{_at_stake(say)} It will take another card as well to turn that."
    if mode.verb in ("to_sector", "crew", "to_ship", "infiltrate") and played.target:
        return _attached(say, played, played.target) or facts.briefly(text, f"{mode.label}.")
    return facts.briefly(text, f"{mode.label}.")


def _attached(say: Narrator, played: Played, host: str) -> str | None:
    s, effects = say.view.table, say.view.table.effects(played)
    if ship := s.galaxy.ships.get(host):
        if effects.range:
            return f"Its range goes from {s.range(ship)} to {s.range(ship) + effects.range}, and it uses no more fuel."
        return None
    if effects.fuel or effects.barren:
        now = fuel.yield_of(s, host)
        return f"{say.place(host)} will make {0 if effects.barren else now + effects.fuel} fuel a turn, not {now}."
    if effects.firepower:
        now, slot = forecast.defence(s, host), ", and it gains a slot" * bool(effects.slots)
        return f"The defence of {say.place(host)} goes from {now} to {now + effects.firepower}{slot}."
    return None

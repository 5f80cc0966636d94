"""Step 3's order of business, and the questions that battles and cards raise, in words."""

from starhall.engine import Action
from starhall.games.stelcon import fuel, surveys
from starhall.games.stelcon.forecast import forecast
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.naming import Names
from starhall.games.stelcon.rules import aftermath, crews, operations, retreat, scouting, warriors_fate
from starhall.games.stelcon.rules.deeds import Done
from starhall.games.stelcon.rules.endings import Stop
from starhall.games.stelcon.rules.setup import ChooseRace
from starhall.games.stelcon.rules.verbs import cosmic, skills
from starhall.screen.words import counted, percent


def told(say: Names, action: Action) -> tuple[str, str]:
    found = _business(say, action) or _discovery(say, action) or _aftermath(say, action)
    if found is None:
        raise NotImplementedError(action.kind)
    return found


def _business(say: Names, action: Action) -> tuple[str, str] | None:
    view, s = say.view, say.view.table
    match action:
        case ChooseRace(race=name):
            race = view.components.races[name]
            return (
                f"Play {race.name}.",
                f"Any race can win. This one starts with {race.fuel} fuel and {race.guns} guns.",
            )
        case operations.Fight(at=at):
            it = forecast(view, s, at)
            order = " A sector won is one more to retreat to." if len(s.attacks) > 1 else ""
            return (
                f"Fight at {say.place(at)}.",
                f"At {it.attack} against {it.defence}, you win {percent(it.chance)} of the time.{order}",
            )
        case Done() if s.attacks or s.scoutings:
            return "Say that you are done.", f"{say.who(s.turn.seats[0])} leads this turn, and orders the battles."
        case Done():
            draws = max(0, s.hand_limit(view.me) - len(view.hand))
            return "End your turn.", f"Nothing is left to resolve, and you will draw {counted(draws, 'card')}."
        case Stop():
            points, most = s.galaxy.empires[view.me].points, max(it.points for it in s.galaxy.empires.values())
            return (
                "Stop, and count the points.",
                f"After {s.turn.round} rounds you have {points}, and the most is {most}.",
            )
    return None


def _discovery(say: Names, action: Action) -> tuple[str, str] | None:
    view, s = say.view, say.view.table
    match action:
        case operations.Scout(at=at):
            return f"Scout {say.place(at)}.", "Every battle is over, and only your side will see the card."
        case scouting.LeaveSector() | scouting.DiscardSector():
            [card] = surveys.possible(view, s, view.asked(scouting.Scouting).at)
            move = (
                f"Leave {card.name} face down." if isinstance(action, scouting.LeaveSector) else f"Discard {card.name}."
            )
            return (
                move,
                f"It makes {card.fuel} fuel, and a fresh card {surveys.mean_fuel(surveys.drawn(view)):.1f} on average.",
            )
        case operations.ExploreAgain(at=at):
            now = fuel.yield_of(s, at)
            return f"Explore {say.place(at)} again.", f"It makes {now} fuel. {_exploring(say, at)}"
        case cosmic.Explore() | cosmic.TakePrinted():
            at = view.asked(cosmic.Resettling).at
            return f"Explore {say.place(at)}." if isinstance(
                action, cosmic.Explore
            ) else "Take the base fuel.", _exploring(say, at)
        case skills.KeepTops() | skills.DiscardTops():
            keep, top = isinstance(action, skills.KeepTops), view.foreseen.get("conquest")
            worth = (
                f"{say.card(top)} is drawn next, and is {'as good as' if keep else 'weaker than'} most cards."
                if top
                else ""
            )
            return "Leave both on top." if keep else "Discard both.", worth or "The conquest deck is empty."
    return None


def _exploring(say: Names, at: Location) -> str:
    it = surveys.exploring(say.view.table, say.view.me, at)
    return f"A roll over-produces {percent(it.over)} of the time, and under-produces {percent(it.under)}."


def _aftermath(say: Names, action: Action) -> tuple[str, str] | None:
    view, s = say.view, say.view.table
    match action:
        case aftermath.LoseShip(ship=ship) | warriors_fate.Sacrifice(ship=ship):
            firepower = s.base(s.galaxy.ships[ship]).firepower
            return (
                f"Lose {say.thing(ship)}.",
                f"With {firepower} firepower of its own, it is the least that you can lose.",
            )
        case warriors_fate.Disable(mod=mod):
            owed = counted(view.asked(warriors_fate.Paying).mods, "MOD")
            return f"Disable {say.thing(mod)}.", f"You owe {owed} for the extra die, and this costs you least."
        case aftermath.Claim(holder=seat):
            made = fuel.production(s, seat)
            return (
                f"Make {say.place(s.battle.at)} part of {say.whose(seat)} empire.",
                f"With {made} fuel a turn, that one needs it more.",
            )
        case retreat.DriveTo(to=to):
            return f"Send the fleet to {say.place(to)}.", _refuge(say, view.asked(retreat.Retreating).side[0], to)
        case retreat.Shelter(to=to):
            craft = s.galaxy.craft[view.asked(retreat.Sheltering).craft]
            return f"Send {say.thing(craft.id)} to {say.place(to)}.", _refuge(say, craft.seat, to)
        case crews.StoreCrew(library=library):
            return f"Keep the crew at {say.place(s.place_of(library))}.", _refuge(say, view.me, s.place_of(library))
        case crews.Reinfiltrate(ship=str(ship)):
            firepower = s.base(s.galaxy.ships[ship]).firepower
            return (
                f"Hide on {say.thing(ship)}.",
                f"With {firepower} firepower and its fittings, it is likely to last longest.",
            )
        case crews.Reinfiltrate():
            return "Discard the infiltrator.", "No ship there can take it."
    return None


def _refuge(say: Names, seat: str, to: Location) -> str:
    s = say.view.table
    if not s.friendly(seat, to):
        return (
            f"It has no sector to fall back on, and must attack {say.side(s.sides.get(s.holder(to) or '', ()))} there."
        )
    jumps = s.distances(to).get(s.home(seat))
    if jumps is None:
        return f"No way leads from there to {say.whose(seat)} homeworld."
    return (
        f"That is {counted(jumps, 'jump')} from {say.whose(seat)} homeworld."
        if jumps
        else f"That is {say.whose(seat)} homeworld."
    )

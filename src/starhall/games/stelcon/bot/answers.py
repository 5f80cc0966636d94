"""The small decisions: step 3's order of business, and the questions that battles and cards raise."""

from starhall.engine import Action
from starhall.games.stelcon import fuel, odds
from starhall.games.stelcon.bot.cards import FRESH_CARD, Appraiser, in_hand
from starhall.games.stelcon.bot.worth import AVERAGE_FUEL, expected_shift
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules import aftermath, crews, retreat, scouting, warriors_fate
from starhall.games.stelcon.rules.choices import Compulsory
from starhall.games.stelcon.rules.combat import battle_at
from starhall.games.stelcon.rules.deeds import Transfer, crews_of
from starhall.games.stelcon.rules.exploration import sensors
from starhall.games.stelcon.rules.operations import ExploreAgain, Fight, Scout, not_lead
from starhall.games.stelcon.rules.verbs import cosmic, skills
from starhall.games.stelcon.situation import WEIGHT

FAR = 9  # Jumps to a location that is cut off.


def resolve(judge: Appraiser) -> Action | None:
    """The surest battles go first, since each sector won is one more to retreat to."""
    s = judge.s
    if not_lead(judge.view):
        return None
    if len(s.attacks) > 1:
        return Fight(max(s.attacks, key=lambda at: odds.chance(s, battle_at(s, at, s.attacks[at]))))
    if s.attacks:
        return Fight(next(iter(s.attacks)))
    return Scout(next(iter(s.scoutings))) if s.scoutings else None


def explore_again(judge: Appraiser) -> Action | None:
    s, me = judge.s, judge.me
    if not s.race(me).traits.explores_again:
        return None
    for at in ExploreAgain.at_choices(judge.view).values:
        barren = any(s.effects(card).barren for card in s.cards_on(at))
        if barren or expected_shift(sensors(s, me, at)) > s.galaxy.sectors[at].explored:
            return ExploreAgain(at)
    return None


def collect_crew(judge: Appraiser) -> Action | None:
    s = judge.s
    for crew in crews_of(s, judge.me):
        stored = crew.host in s.galaxy.cards and crew.since != s.turn.number
        if stored and (ships := Transfer.ship_choices(judge.view, crew.id).values):
            return Transfer(crew.id, ships[0])
    return None


def scouted(judge: Appraiser, at: Location) -> Action:
    """A poor sector is thrown back, in the hope of a better one."""
    s = judge.s
    card = s.components.sectors[s.galaxy.sectors[at].card or judge.view.scouted[at]]  # SI-34: all may know it.
    poor = card.fuel < AVERAGE_FUEL and not s.cards_on(at)
    return scouting.DiscardSector() if poor else scouting.LeaveSector()


def peeked(judge: Appraiser) -> Action:
    """It is likely to draw that conquest card itself."""
    s, card = judge.s, judge.view.foreseen.get("conquest")
    if card is None:
        return skills.KeepTops()
    attached = max(abs(judge.worth.attached(mode.effects, "")) for mode in s.components.modes_of[card].values())
    return skills.KeepTops() if max(attached, in_hand(s, card)) >= FRESH_CARD else skills.DiscardTops()


def resettle(judge: Appraiser, at: Location) -> Action:
    return cosmic.Explore() if expected_shift(sensors(judge.s, judge.me, at)) > 0 else cosmic.TakePrinted()


def compulsory(judge: Appraiser, question: Compulsory) -> Action:
    return max(question.answers(judge.view), key=lambda answer: _merit(judge, answer))


def _merit(judge: Appraiser, answer: Action) -> float:
    s, view, worth = judge.s, judge.view, judge.worth
    match answer:
        case aftermath.LoseShip(ship) | warriors_fate.Sacrifice(ship):
            return -worth.ship(s.galaxy.ships[ship])
        case warriors_fate.Disable(mod):  # It goes on costing fuel, and another must follow it.
            kind = mod.split()[1]
            return (
                -warriors_fate.MODS * judge.temperament.horizon * (2 if kind == "production" else WEIGHT.get(kind, 1))
            )
        case aftermath.Claim(holder):
            return -fuel.production(s, holder)
        case retreat.DriveTo(to):
            return _refuge(judge, view.asked(retreat.Retreating).side[0], to)
        case retreat.Shelter(to):
            return _refuge(judge, s.galaxy.craft[view.asked(retreat.Sheltering).craft].seat, to)
        case crews.StoreCrew(library):
            return -s.distances(s.home(judge.me)).get(s.place_of(library), FAR)
        case crews.Reinfiltrate(host):
            return worth.ship(s.galaxy.ships[host]) if host else -FAR
    return 0


def _refuge(judge: Appraiser, seat: str, to: Location) -> float:
    """Friends go towards their homeworld. Enemies go away from theirs and from this seat's, and never to a win."""
    s = judge.s
    jumps = s.distances(to)
    if seat in judge.worth.side:
        return -jumps.get(s.home(seat), FAR)
    if not s.friendly(seat, to):
        if judge.worth.conquest_wins(seat, to):
            return -judge.temperament.defeat
        return -FAR if s.friendly(judge.me, to) else FAR * bool(s.holder(to))
    return min(2, jumps.get(s.home(seat), FAR)) + min(3, jumps.get(s.home(judge.me), FAR))

"""Combat: each side's sum, line by line."""

from collections.abc import Iterator

from starhall.engine import Seat
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.situation import WEIGHT, Situation
from starhall.games.stelcon.state import Attached, Battle, Role, Side, Tally, Term, other


def tally(s: Situation, battle: Battle, role: Role) -> Tally:
    """As things stand, or as they stood when the battle was decided. Any battle may be tried, fought or not."""
    if battle.outcome:
        return battle.outcome.attacker if role == "attacker" else battle.outcome.defender
    force, enemy = battle.force(role), battle.force(other(role))
    terms = list(sector_terms(s, battle.at)) if role == "defender" else []
    terms += _fleet_terms(s, battle.at, force.side, enemy.side)
    if role == "attacker" and not s.ships_at(battle.at, enemy.side) and not s.craft_at(battle.at, enemy.side):
        terms.append(Term("superiority", firepower=1, wins_ties=1))
    for mine, theirs in zip(force.dice, enemy.dice, strict=True):
        terms.append(Term("die", firepower=mine))
        if mine < theirs and (underdog := s.printed(battle.at).underdog):  # SI-27
            terms.append(Term("underdog", s.printed(battle.at).sector, underdog))
    terms += force.bonuses
    terms += [Term("tie_die", wins_ties=die) for die in force.tie_dice]
    rate = tie_die_rate(s, battle, role)
    if rate and (gained := sum(term.wins_ties for term in terms) // rate) > 0:
        terms.append(Term("converted", firepower=gained, wins_ties=-gained * rate))
    return Tally(tuple(terms), sum(term.firepower for term in terms), sum(term.wins_ties for term in terms))


def present(s: Situation, battle: Battle, role: Role) -> tuple[Seat, ...]:
    """The seats of a side that have a piece there, or hold the sector."""
    return tuple(
        seat
        for seat in battle.force(role).side
        if seat == battle.holder or s.ships_at(battle.at, (seat,)) or s.craft_at(battle.at, (seat,))
    )


def combatants(s: Situation) -> tuple[Seat, ...]:
    battle = s.galaxy.battle
    if battle is None:
        return ()
    return battle.combatants or present(s, battle, "attacker") + present(s, battle, "defender")


def tie_die_rate(s: Situation, battle: Battle, role: Role) -> int:
    """SI-55: the Brotherhood's ability, or 0 if it is not in this side's battle."""
    return max((s.race(seat).traits.tie_die for seat in present(s, battle, role)), default=0)


def sector_terms(s: Situation, at: Location) -> Iterator[Term]:
    """SI-21, SI-35. An empty location, or a card that not all have seen, gives none."""
    if s.known(at):
        yield Term("sector", firepower=s.printed(at).guns)
        if guns := sum(s.working(host, "gun") for host in s.sector_hosts(at)):
            yield Term("guns", firepower=guns)
        for card in s.cards_on(at):
            yield from _card_terms(s, card, s.holder(at))


def _fleet_terms(s: Situation, at: Location, side: Side, enemy: Side) -> Iterator[Term]:
    for seat in side:
        ships = s.ships_at(at, (seat,))
        yield from (Term("ship", ship.hull, s.base(ship).firepower, seat=seat) for ship in ships)
        if guns := sum(s.working(ship.id, "gun") for ship in ships):
            yield Term("guns", firepower=guns, seat=seat)
        if squads := s.squads_at(at, seat):
            firepower = sum(WEIGHT[squad.type] for squad in squads)
            yield Term("squads", "", firepower, len(squads) * s.turn.scrambled.get(seat, 0), seat)
        if fighters := len(s.craft_at(at, (seat,))) - len(squads):
            yield Term("fighters", firepower=fighters, seat=seat)
        for card in (card for ship in ships for card in s.cards_on(ship.id)):
            if card.owner is None or card.owner in enemy:  # SI-42
                yield from _card_terms(s, card, seat)


def _card_terms(s: Situation, card: Attached, seat: Seat | None) -> Iterator[Term]:
    effects = s.effects(card)
    if effects.firepower or effects.wins_ties:
        yield Term("card", card.design, effects.firepower, effects.wins_ties, seat)

"""6.5 and C12: a year of ground combat, and conquest."""

from dataclasses import dataclass

from msgspec.structs import replace

from starhall.games.quantum import events
from starhall.games.quantum.components import look_up
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square, xy
from starhall.games.quantum.rules import control, missions, natives, populations, surveys
from starhall.games.quantum.rules.battle import surrender
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import Primitives, Troops

SUPPORT_DAYS = 180
MOST_TECH_EDGE = 3
OVERRUN, HOPELESS, DEMAND = 10, 7, 5  # Odds.


@dataclass(eq=False)
class Host:
    """One side's troops that are fit to fight this year. Primitives have no `lead`."""

    ref: Referee
    square: Square
    members: list[Desk]
    natives: int = 0

    def troops(self, desk: Desk) -> Troops:
        ready = desk.troops_at(self.square).plus(self.ref.late.get((self.square, desk.race.id), Troops()), -1)
        return Troops(max(0, ready.regiment), max(0, ready.commando), max(0, ready.militia))

    @property
    def strength(self) -> int:
        return self.natives + sum(self.troops(desk).strength for desk in self.members)

    @property
    def lead(self) -> Desk | None:
        """The larger contingent."""
        return max(self.members, key=lambda desk: self.troops(desk).strength, default=None)

    @property
    def can_attack(self) -> bool:
        """2.2: Primitive militia attack only beside other troops."""
        return self.strength > sum(desk.levies(self.square) for desk in self.members)

    def edge(self) -> tuple[int, int]:
        """Its GFT, and its bonus for orbital support."""
        ref, lead = self.ref, self.lead
        if lead is None:
            return 0, 0
        friends = (it for it in ref.around(self.square) if ref.friendly(lead, it))
        days = set[int]().union(*(ref.support.get((self.square, it.race.id), ()) for it in friends))
        return lead.race.tech["gft"], (1 if missions.airless(ref, self.square) else 2) * (len(days) >= SUPPORT_DAYS)

    def lose(self, losses: int) -> None:
        """In proportion, the largest remainders first."""
        total, self.natives = self.strength, max(0, self.natives - losses)
        shares = [divmod(losses * self.troops(desk).strength, total) for desk in self.members]
        odd = sorted(range(len(shares)), key=lambda index: -shares[index][1])[: losses - sum(it for it, _ in shares)]
        for index, desk in enumerate(self.members):
            self._reduce(desk, self.troops(desk).less(shares[index][0] + (index in odd)), "killed")

    def give_in(self, how: str) -> None:
        """Commandoes neither surrender nor are overrun."""
        self.natives = 0
        for desk in self.members:
            self._reduce(desk, Troops(commando=self.troops(desk).commando), how)

    def _reduce(self, desk: Desk, left: Troops, how: str) -> None:
        if left != self.troops(desk):
            desk.set_troops(self.square, desk.troops_at(self.square).plus(self.troops(desk), -1).plus(left), how)


def fight_everywhere(ref: Referee) -> None:
    for square in sorted({at for desk in ref.living() for at in desk.race.armies}, key=xy):
        fight(ref, square)


def _landed(ref: Referee, square: Square) -> list[Desk]:
    landed = [desk for desk in ref.around(square) if desk.troops_at(square).strength]
    return sorted(landed, key=lambda desk: (desk.race.armies[square].since, -desk.troops_at(square).strength))


def fight(ref: Referee, square: Square) -> None:
    """Each invader in turn, with its allies, against the holder with its own. Without a population, the first there."""
    done: list[Desk] = []
    for invader in _landed(ref, square):
        landed = _landed(ref, square)
        holder = ref.holder(square) or (landed[0] if landed else None)
        if holder is None or invader in done or invader not in landed or not ref.at_war(invader, holder):
            continue
        invaders = Host(ref, square, [it for it in landed if ref.friendly(invader, it) and ref.at_war(it, holder)])
        defenders = Host(ref, square, [it for it in landed if ref.friendly(holder, it) and ref.at_war(it, invader)])
        done += invaders.members
        if invaders.strength and defenders.strength:
            _contest(ref, square, invaders, defenders)
        if invaders.can_attack and not any(desk.troops_at(square).strength for desk in defenders.members):
            _conquer(ref, square, invaders)
    if ref.system(square).natives == "primitive":
        for desk in _landed(ref, square):
            _subdue_natives(ref, square, desk)
    control.mark(ref, square)


def _attacks(ref: Referee, host: Host, enemy: Host, invading: bool) -> bool:
    lead = host.lead
    if lead is None or not host.can_attack:
        return False
    order = lead.race.armies[host.square].order or ref.order(lead, "ground", versus=enemy.lead)
    return order != "defend" and (order != "auto" or invading or host.strength >= 2 * enemy.strength)


def _contest(ref: Referee, square: Square, invaders: Host, defenders: Host) -> None:
    """6.5.2. QT-49: with equal strength and both attacking, the invader attacks."""
    assault, sortie = _attacks(ref, invaders, defenders, True), _attacks(ref, defenders, invaders, False)
    if assault or sortie:
        attacking = assault and (not sortie or invaders.strength >= defenders.strength)
        _combat(ref, square, *((invaders, defenders) if attacking else (defenders, invaders)))


def _combat(ref: Referee, square: Square, attacker: Host, defender: Host) -> None:
    leads = {host: host.lead for host in (attacker, defender)}
    before = {host: (host.strength, [host.troops(desk) for desk in host.members]) for host in leads}
    weak, strong = sorted(leads, key=lambda host: host.strength)
    outcome = "fought"
    if strong.strength >= OVERRUN * weak.strength:
        outcome = "overrun"
        weak.give_in("overrun")
    elif strong.strength >= DEMAND * weak.strength and _yields(ref, strong, weak):
        outcome = "surrender"
        weak.give_in("surrendered")
    if weak.strength:
        outcome = "fought"
        _roll(ref, attacker, defender)
        if holder := ref.holder(square):
            populations.knock_out(ref, holder, square, "fought over")
        natives.knock_out(ref, square)
    for host, enemy in ((attacker, defender), (defender, attacker)):
        (_, troops), (theirs, _), foe = before[host], before[enemy], leads[enemy]
        for desk, own in zip(host.members, troops, strict=True):
            losses, label = own.strength - host.troops(desk).strength, ref.label(desk, foe) if foe else None
            desk.tell(
                events.GroundBattle(
                    square, label, host is attacker, own, theirs, losses, theirs - enemy.strength, outcome
                )
            )


def _yields(ref: Referee, strong: Host, weak: Host) -> bool:
    demander, of = strong.lead, weak.lead
    if demander is None or of is None or ref.order(demander, "demand", versus=of) == "no":
        return False
    regulars = any(weak.troops(desk).strength > weak.troops(desk).commando for desk in weak.members)
    if not regulars or not all(surrender.may_demand(ref, demander, desk) for desk in weak.members):
        return False
    return surrender.answer(ref, demander, of, None, strong.strength >= HOPELESS * weak.strength) == "surrenders"


def _roll(ref: Referee, attacker: Host, defender: Host) -> None:
    tables, own, theirs = ref.charts.tables, attacker.strength, defender.strength
    (tech, support), (their_tech, their_support) = attacker.edge(), defender.edge()
    edge = max(-MOST_TECH_EDGE, min(MOST_TECH_EDGE, tech - their_tech)) + support - their_support
    total = ref.roll_for(attacker.lead, "assault", 2) + look_up(tables.odds, 2 * own // theirs) + edge
    attacker.lose(-(-look_up(tables.attacker_losses, total) * min(own, 2 * theirs) // 100))
    defender.lose(-(-look_up(tables.defender_losses, total) * min(theirs, 2 * own) // 100))


def _conquer(ref: Referee, square: Square, invaders: Host) -> None:
    """6.11. A population goes back to its own people, and needs no garrison, when they or their allies take it."""
    holder, victor = ref.holder(square), invaders.lead
    if holder is None or victor is None:
        return
    people = populations.people_of(ref, holder, square)
    freed = people is not holder and not people.race.out and any(ref.friendly(it, people) for it in invaders.members)
    if freed or invaders.strength >= ref.charts.populations[holder.race.populations[square].type].garrison:
        populations.hand_over(ref, holder, square, people if freed else victor, "retaken" if freed else "conquered")
        for near in () if freed else (square, *ref.galaxy.within(square, 1)):
            surveys.copy_chart(ref, people, near, victor, "conquest")


def _subdue_natives(ref: Referee, square: Square, desk: Desk) -> None:
    if not control.assails_natives(ref, desk, square):
        return
    holder, people = ref.holder(square), ref.world.primitives.get(square, Primitives())
    master = ref.desks[people.conqueror] if people.conqueror else None
    guarded = master is not None and master.troops_at(square).strength > 0
    barred = (
        holder is not None
        and holder is not desk
        and (holder.race.government == "democracy" or not ref.allied(desk, holder))
    )
    host = Host(ref, square, [desk])
    if guarded or barred or not host.can_attack:
        return
    militia = Host(ref, square, [], ref.charts.populations["primitive"].militia)
    _combat(ref, square, host, militia)
    if not militia.strength and host.strength >= ref.charts.populations["primitive"].garrison:
        if master and (theirs := master.race.natives.get(square)):
            theirs.stance, theirs.resistance = "war", False
            master.tell(events.NativesNews(square, "lost"))
        desk.race.natives[square].stance = "conquered"
        ref.world.primitives[square] = replace(ref.world.primitives.get(square, people), conqueror=desk.race.id)
        ref.dossier(desk).conquests.setdefault(f"{square} natives", ref.year)
        desk.tell(events.NativesNews(square, "conquered"))

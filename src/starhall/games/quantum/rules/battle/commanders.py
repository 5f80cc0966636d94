"""5.11 and QT-45: who commands, what befalls them, and promotion."""

from starhall.games.quantum import events, phrases
from starhall.games.quantum.desk import Desk, unique
from starhall.games.quantum.reckoning import gunnery
from starhall.games.quantum.rules.battle.field import Battle, Officer, Side, Unit, range_between
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import Commander, Prisoner, Ship

HIVE_LEVEL = 3
BATTLES_TO_RISE = (1, 1, 2, 2, 3)  # From each level to the next.
WOUNDED, KILLED = 5, 6
WRECKED = ("destroyed", "scuttled")


def _hive(desk: Desk) -> bool:
    return desk.race.government == "hive"


def muster(ref: Referee, side: Side) -> None:
    """The best commander leads, a second only failing others. On a joint side ties go to the costlier contingent."""

    def cost(desk: Desk) -> int:
        return sum(unit.ship.design.cost for unit in side.units if unit.desk is desk)

    for desk in side.races:
        own = {unit.ship.number: unit for unit in side.units if unit.desk is desk}
        aboard = [it for it in desk.race.commanders.values() if it.ship in own]
        officers = [Officer(it, own[it.ship or ""], it.wounded_through < ref.year) for it in aboard]
        if not any(officer.fit for officer in officers):
            # A Hive has no commander. This one only stands for its level.
            flagship = max(own.values(), key=lambda unit: (not unit.ship.prize, unit.ship.design.cost))
            officers.append(Officer(Commander("", HIVE_LEVEL * _hive(desk), ship=flagship.ship.number), flagship))
        side.officers += officers
    side.officers.sort(key=lambda it: (not it.fit, it.commander.second, -it.commander.level, -cost(it.unit.desk)))
    side.leader = side.officers[0].unit


def active(side: Side) -> Officer | None:
    def able(it: Officer) -> bool:
        if _hive(it.unit.desk):
            return any(unit.desk is it.unit.desk for unit in side.fighting)
        return it.fit and it.unit.fate is None

    return next(filter(able, side.officers), None)


def level(battle: Battle, side: Side) -> int:
    """A mixed fleet loses one (2.1)."""
    officer = active(side)
    own = -1 if side.leaderless_in == battle.round else officer.commander.level if officer else 0
    return own - (len(side.races) > 1)


def _reaches(enemy: Unit, flagship: Unit) -> bool:
    weapons, tech, bracket = enemy.desk.charts.weapons, enemy.ship.tech, range_between(enemy, flagship)
    return any(gunnery.base_number(weapons[it], tech[it], enemy.is_axial(slot), bracket) for slot, it in enemy.mounts())


def note_exposure(side: Side) -> None:
    if officer := active(side):
        officer.led = True
        officer.exposed = officer.exposed or any(_reaches(enemy, officer.unit) for enemy in side.enemy.fighting)


def _casualty(ref: Referee, destroyed: bool) -> tuple[str | None, bool]:
    """5.11.1: the commander's fate, and whether wounded."""
    die = ref.roll()
    if destroyed:
        return "pod" if die <= 3 else "killed", die in (2, 3)
    return "killed" if die == KILLED else None, die == WOUNDED


def _befall(ref: Referee, officer: Officer) -> None:
    commander, unit = officer.commander, officer.unit
    officer.fate, wounded = _casualty(ref, unit.fate in WRECKED)
    if wounded:
        commander.wounded_through = max(ref.year, commander.wounded_through)
        if commander.name:
            unit.desk.tell(events.CommanderNews(commander.name, "wounded", commander.level))
    officer.fit = officer.fit and not wounded and officer.fate is None


def roll_casualties(battle: Battle, side: Side, leading: Officer | None) -> None:
    for officer in side.officers:
        if officer.fate is None and officer.unit.hurt and not _hive(officer.unit.desk):
            _befall(battle.ref, officer)
    if leading and leading is not active(side):
        side.leaderless_in = battle.round + 1


def under_ground_fire(ref: Referee, desk: Desk, ship: Ship, destroyed: bool) -> None:
    for commander in [it for it in desk.race.commanders.values() if it.ship == ship.number]:
        fate, wounded = _casualty(ref, destroyed)
        if fate == "killed":
            strike_off(desk, commander, "killed")
        elif wounded:
            commander.wounded_through = max(ref.year, commander.wounded_through)
            desk.tell(events.CommanderNews(commander.name, "wounded", commander.level))


def strike_off(desk: Desk, commander: Commander, how: str) -> None:
    if desk.race.commanders.pop(commander.name, None):
        desk.tell(events.CommanderNews(commander.name, how, commander.level))


def _name(desk: Desk, commander: Commander) -> None:
    if not commander.name:
        race = desk.race
        commander.name = unique(
            phrases.OFFICERS[(sum(map(ord, race.name)) + race.officers) % len(phrases.OFFICERS)], race.commanders
        )
        race.commanders[commander.name] = commander
        race.officers += 1


def settle(battle: Battle, side: Side, captor: Desk | None) -> None:
    """After the battle. `captor` has won it, and picks up the pods."""
    worthy = 4 * sum(it.ship.design.cost for it in side.enemy.units) >= sum(it.ship.design.cost for it in side.units)
    for officer in side.officers:
        desk, commander, unit = officer.unit.desk, officer.commander, officer.unit
        if _hive(desk):
            continue
        if officer.fate is None and unit.fate in WRECKED and (commander.name or officer.led):
            _befall(battle.ref, officer)  # It was scuttled, executed or run down, after the round's casualties.
        taker = unit.victor if unit.fate == "surrendered" else captor if officer.fate == "pod" else None
        if officer.fate == "killed":
            strike_off(desk, commander, "killed")
        elif taker:
            _imprison(battle.ref, taker, desk, commander)
        elif officer.led and officer.exposed and worthy:
            _name(desk, commander)
            _promote(desk, commander)


def _imprison(ref: Referee, captor: Desk, desk: Desk, commander: Commander) -> None:
    _name(desk, commander)
    strike_off(desk, commander, "captured")
    name, label = unique(commander.name, captor.race.prisoners), ref.label(captor, desk)
    captor.race.prisoners[name] = Prisoner(label, commander.name, commander.level)
    captor.tell(events.CommanderNews(name, "taken prisoner", commander.level, label))
    contact = ref.contact(captor, desk)
    contact.commanders_known = tuple(dict.fromkeys((*contact.commanders_known, commander.name)))


def _promote(desk: Desk, commander: Commander) -> None:
    if commander.level < len(BATTLES_TO_RISE):
        commander.battles += 1
        if commander.battles >= max(1, BATTLES_TO_RISE[commander.level] - desk.enjoys("autocracy", "xenophobic")):
            commander.level, commander.battles = commander.level + 1, 0
            desk.tell(events.CommanderNews(commander.name, "promoted", commander.level))

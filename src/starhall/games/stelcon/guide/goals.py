"""What each lesson asks for: when it is done, and how to go about it.

A goal also counts as done once it has become impossible, and all of them do after a few rounds.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from starhall.engine import Event
from starhall.games.stelcon import events, odds
from starhall.games.stelcon.guide.pointers import (
    Sortie,
    Table,
    Wish,
    in_panel,
    to_discard,
    to_play,
    to_resolve,
    to_send,
    toward,
)
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules.building import BuildMod, BuildShip, BuildSquad, FixedMod, too_dear
from starhall.games.stelcon.rules.movement import Movement
from starhall.games.stelcon.rules.operations import Fight, Operations, Scout
from starhall.games.stelcon.rules.scouting import Scouting
from starhall.games.stelcon.rules.star_dock import StarDock
from starhall.games.stelcon.screen import moves
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.view import View
from starhall.screen import Pointer
from starhall.screen.telling import not_undone

E = TypeVar("E", bound=Event)

LAST_ROUND = 4
WHOLE_LOG = 1000


class Goal(NamedTuple):
    done: Callable[[Table], bool]
    point: Callable[[Table], Pointer]


def _goal(done: Callable[[Table], object], wish: Wish = lambda _: None) -> Goal:
    return Goal(lambda scene: scene.view.galaxy.turn.round > LAST_ROUND or bool(done(scene)), toward(wish))


def _heard(scene: Table, kind: type[E]) -> list[E]:
    return [event for event in not_undone(scene.log(WHOLE_LOG)) if isinstance(event, kind)]


def _buying(bought: Callable[[Table], object], purchase: Callable[[View], Pointer | None]) -> Goal:
    def shopping(view: View) -> bool:
        return isinstance(view.question, StarDock) and not view.question.unfinished(view)

    def wish(scene: Table) -> Pointer | None:
        pointer = purchase(scene.view) if shopping(scene.view) else None
        return pointer and in_panel(scene, *pointer)

    return _goal(lambda scene: bought(scene) or (shopping(scene.view) and not purchase(scene.view)), wish)


def _launch(view: View, largest: bool = False) -> Pointer | None:
    hulls = () if BuildShip.barred(view) else BuildShip.hull_choices(view).values
    hull = hulls[-1 if largest else 0] if hulls else None
    return Pointer(f"Build the {view.components.hulls[hull].name}.", f"#build-{hull}") if hull else None


def build_ship(count: int, largest: bool = False) -> Goal:
    """Until the learner has built so many."""
    return _buying(
        lambda scene: sum(it.seat == scene.view.me for it in _heard(scene, events.ShipBuilt)) >= count,
        lambda view: _launch(view, largest),
    )


def build_mod(kind: FixedMod, text: str) -> Goal:
    def purchase(view: View) -> Pointer | None:
        # The lesson that built it has passed even if it was undone, and the two battles need a ship each.
        if len(view.situation.ships_of(view.me)) < 2 and (ship := _launch(view)):
            return Pointer(f"You need a second ship first. {ship.text}", ship.target)
        hosts = () if too_dear(view, 1) else BuildMod.host_choices(view, kind).values
        return Pointer(text, f"#build-{kind}-{hosts[0]}") if hosts else None

    return _buying(
        lambda scene: any((it.seat, it.type) == (scene.view.me, kind) for it in _heard(scene, events.ModBuilt)),
        purchase,
    )


def build_squad() -> Goal:
    def purchase(view: View) -> Pointer | None:
        possible = not BuildSquad.barred(view) and "squad" in BuildSquad.type_choices(view).values
        return Pointer("Build a squad.", "#build-squad") if possible else None

    def built(scene: Table) -> bool:
        me = scene.view.me
        return any((it.seat, it.at) == (me, scene.view.situation.home(me)) for it in _heard(scene, events.CraftPlaced))

    return _buying(built, purchase)


def _spent(scene: Table, card: str) -> bool:
    me = scene.view.me
    played = any((it.played.player, it.played.card) == (me, card) for it in _heard(scene, events.CardPlayed))
    return played or card not in scene.view.hand


def play(card: str) -> Goal:
    return _goal(lambda scene: _spent(scene, card), lambda scene: to_play(scene, card))


def discard(card: str) -> Goal:
    def done(scene: Table) -> bool:
        mine = (it.card for it in _heard(scene, events.CardDiscarded) if it.seat == scene.view.me)
        return card in mine or _spent(scene, card)

    return _goal(done, lambda scene: to_discard(scene, card))


def _attacked(scene: Table, rival: bool) -> bool:
    return any(scene.view.me in it.attacker and bool(it.defender) == rival for it in _heard(scene, events.BattleBegan))


def _waiting(view: View, rival: bool) -> list[Location]:
    """The learner's attacks, planned or made, on the rival or on militia."""
    s = view.situation
    return [at for at, side in s.attacks.items() if view.me in side and bool(s.holder(at)) == rival]


def _sorties(view: View, pieces: list[str], wanted: Callable[[Situation, Location], bool]) -> Iterator[Sortie]:
    galaxy = view.situation.galaxy
    for piece in pieces if isinstance(view.question, Movement) else ():
        at = (galaxy.ships.get(piece) or galaxy.craft[piece]).at
        for to, trip in moves.trips(view, at, [piece]).items():
            if trip.after and not trip.fault and wanted(trip.after, to):
                yield Sortie(at, [piece], to)


def _sending(sent: Callable[[Table], object], sorties: Callable[[View], Iterator[Sortie]]) -> Goal:
    def impossible(view: View) -> bool:
        return isinstance(view.question, Movement) and not view.question.fault(view) and not any(sorties(view))

    def wish(scene: Table) -> Pointer | None:
        sortie = next(sorties(scene.view), None)
        return sortie and to_send(scene, sortie)

    return _goal(lambda scene: sent(scene) or impossible(scene.view), wish)


def send_ship(rival: bool) -> Goal:
    """The strongest ship against the rival, or the weakest against militia."""

    def sorties(view: View) -> Iterator[Sortie]:
        s = view.situation
        ships = sorted(s.ships_of(view.me), key=lambda ship: s.base(ship).firepower, reverse=rival)
        return _sorties(
            view, [it.id for it in ships], lambda plan, to: to in plan.attacks and bool(plan.holder(to)) == rival
        )

    return _sending(lambda scene: _waiting(scene.view, rival) or _attacked(scene, rival), sorties)


def _scouted(scene: Table) -> bool:
    return any(it.seat == scene.view.me for it in _heard(scene, events.Scouted))


def _scouts(view: View) -> list[Location]:
    return [at for at, scout in view.situation.scoutings.items() if scout.seat == view.me]


def send_scout() -> Goal:
    def sorties(view: View) -> Iterator[Sortie]:
        return _sorties(
            view, [it.id for it in view.situation.squads_of(view.me)], lambda plan, to: to in plan.scoutings
        )

    return _sending(lambda scene: _scouts(scene.view) or _scouted(scene), sorties)


def commit() -> Goal:
    def done(scene: Table) -> bool:
        moved = any(it.seat == scene.view.me for it in _heard(scene, events.Moved))
        return moved or not isinstance(scene.view.question, Movement)

    return _goal(done)


def _in_battle(view: View, rival: bool) -> bool:
    battle = view.galaxy.battle
    return bool(battle and view.me in battle.attacker.side and bool(battle.holder) == rival and not battle.outcome)


def fight(rival: bool) -> Goal:
    """Against militia it lasts to the verdict. Against the rival, until the dice are down."""

    def done(scene: Table) -> bool:
        view = scene.view
        if _in_battle(view, rival):
            return rival and bool(view.table.battle.attacker.dice)
        return _attacked(scene, rival) or not _waiting(view, rival)

    def wish(scene: Table) -> Pointer | None:
        if isinstance(scene.view.question, Operations) and (places := _waiting(scene.view, rival)):
            return to_resolve(scene, Fight(places[0]))
        return None

    return _goal(done, wish)


def explore() -> Goal:
    return _goal(lambda scene: not scene.view.galaxy.exploration)


def scout() -> Goal:
    def wish(scene: Table) -> Pointer | None:
        if isinstance(scene.view.question, Scouting):
            return in_panel(scene, "Leave the card, to take it later.", "#panel-moment .choices button")
        if isinstance(scene.view.question, Operations) and (places := _scouts(scene.view)):
            return to_resolve(scene, Scout(places[0]))
        return None

    return _goal(lambda scene: not _scouts(scene.view) and not isinstance(scene.view.question, Scouting), wish)


def turn_battle(card: str) -> Goal:
    """The card is kept if the attack is already ahead."""

    def wish(scene: Table) -> Pointer | None:
        s = scene.view.table
        return to_play(scene, card) if odds.chance(s, s.battle) < 1 else None

    def done(scene: Table) -> bool:
        battle = scene.view.galaxy.battle
        return not (battle and battle.holder and scene.view.me in battle.attacker.side)

    return _goal(done, wish)


def end_turn() -> Goal:
    """The turn in which the learner first moved."""

    def done(scene: Table) -> bool:
        me, moved = scene.view.me, False
        for event in scene.log(WHOLE_LOG):
            if moved and isinstance(event, events.TurnBegan) and me in event.seats:
                return True
            moved |= isinstance(event, events.Moved) and event.seat == me
        return False

    return _goal(done)

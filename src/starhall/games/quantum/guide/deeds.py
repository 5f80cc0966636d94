"""What each lesson asks for: whether it is done or has become impossible, and what to click next."""

from collections.abc import Callable

from starhall.games.quantum import orders
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.guide import position
from starhall.games.quantum.guide.pointing import (
    Scene,
    agenda_of,
    at_system,
    battles,
    cover,
    in_id,
    on_page,
    to_buy,
    to_seal,
    uncovered,
)
from starhall.games.quantum.screen import chart, expeditions
from starhall.games.quantum.screen.agenda import Site
from starhall.games.quantum.screen.forms import Form
from starhall.games.quantum.screen.ui import writing
from starhall.games.quantum.state import Fleet
from starhall.screen import Pointer
from starhall.screen.guide import CLOSE_DIALOG

FIRST_SHIPS = len(position.SCOUTS) + position.CRUISERS
PATIENCE = 4  # Years, after which a purchase that was never afforded is let go.


def unless_over(done: Callable[[Scene], object], by_year: int | None = None) -> Callable[[Scene], bool]:
    def test(scene: Scene) -> bool:
        view = scene.view
        return bool(view.result or view.desk.race.out or (by_year and view.year > by_year) or done(scene))

    return test


# Colonies.


def _site(scene: Scene) -> Site | None:
    return next((it for it in agenda_of(scene).sites if it.type == "colony" and it.origin), None)


def has_sent(count: int) -> Callable[[Scene], bool]:
    return unless_over(lambda scene: scene.view.desk.race.convoys >= count or not _site(scene), PATIENCE)


def to_settle(scene: Scene) -> Pointer:
    site = _site(scene)
    assert site is not None
    line = {"kind": "colonize", "type": site.type, "origin": site.origin, "to": site.at}
    return to_buy(scene, line, "year", Pointer(f"Send a colony to {site.at}.", f"#settle-{in_id(site.at)}"))


# Scouts.


def _scout(scene: Scene) -> Fleet | None:
    agenda = agenda_of(scene)
    idle = (agenda.race.fleets[name] for name in agenda.idle_scouts)
    return min(idle, key=lambda it: it.name != scene.ui.fleet, default=None)


def is_exploring(scene: Scene) -> bool:
    tasks = (task for fleet in scene.view.desk.race.fleets.values() for task in fleet.tasks)
    return _scout(scene) is None or any(task.verb == "explore" for task in tasks)


@uncovered
def to_send_a_scout(scene: Scene) -> Pointer:
    scout, ui, desk = _scout(scene), scene.ui, scene.view.desk
    assert scout is not None
    if ui.fleet != scout.name or ui.form:
        return on_page(scene, "fleets", Pointer(f"Choose {scout.name}.", f"[data-fleet={scout.ships[0]}]"))
    if not ui.sending:
        return Pointer("Choose “Send to a system”.", "#send")
    unsurveyed = chart.shortlist(desk, scout, chart.destinations(desk, scout, ui.queueing)).get("Unsurveyed")
    if not unsurveyed:
        return on_page(scene, "year", Pointer("Let it find its own way.", "#explore-all"))
    to = min(unsurveyed, key=lambda it: it != position.beside(desk, position.HIDDEN))
    return Pointer(f"Send it to {to}.", f'[data-to="{to}"]')


@uncovered
def to_keep_exploring(scene: Scene) -> Pointer:
    return on_page(scene, "year", Pointer("Choose “Keep them exploring”.", "#explore-all"))


# Science and ships.


def to_research(scene: Scene) -> Pointer:
    return to_buy(scene, orders.Research("fusion"), "science", Pointer("Begin Fusion.", "#research-fusion"))


def researches(scene: Scene) -> bool:
    race = scene.view.desk.race
    return bool(race.projects) or race.tech["fusion"] > 1


@uncovered
def to_design(scene: Scene) -> Pointer:
    if scene.ui.form != "draw_up":
        return on_page(scene, "ships", Pointer("Start from the Destroyer.", "#pattern-destroyer"))
    form = Form(scene.view, scene.ui)
    if isinstance(form.action, orders.DrawUp) and form.action.name not in scene.view.desk.race.designs:
        return Pointer("Change it if you like, then add it to your orders.", "#submit")
    return Pointer("That makes no new design. Cancel, and start again.", "#cancel")


def has_designed(scene: Scene) -> bool:
    return len(scene.view.desk.race.designs) > len(position.DESIGNS)


def to_build(scene: Scene) -> Pointer:
    agenda, ui = agenda_of(scene), scene.ui
    *_, design = agenda.race.designs
    line = orders.Build(design, ui.yard if ui.yard in agenda.yards else agenda.yards[0])
    return to_buy(scene, line, "ships", Pointer(f"Build one {design}.", f"#build-{len(agenda.race.designs)}"))


def has_built(scene: Scene) -> bool:
    return scene.view.desk.race.serial > FIRST_SHIPS or not agenda_of(scene).yards


# The battle.


def _lair(scene: Scene) -> Square:
    return position.beside(scene.view.desk, position.LAIR)


def _attacking(scene: Scene) -> bool:
    warships = agenda_of(scene).roles.get("Warships", ())
    return any(task.to == _lair(scene) for fleet in warships for task in fleet.tasks)


def _attacker(scene: Scene) -> Fleet | None:
    return next((it for it, _ in expeditions.within_reach(agenda_of(scene), _lair(scene)) if it.ships), None)


def has_fought(scene: Scene) -> bool:
    agenda, lair = agenda_of(scene), _lair(scene)
    arrived = any(fleet.at == lair for fleet in agenda.roles.get("Warships", ()))
    hopeless = writing(scene.view) and not (_attacking(scene) or _attacker(scene))
    return lair not in agenda.fronts or arrived or hopeless or bool(battles(scene))


def has_looked(scene: Scene) -> bool:
    return has_fought(scene) or _attacking(scene) or scene.ui.square == _lair(scene)


def _at_lair(scene: Scene, then: Pointer) -> Pointer:
    return at_system(scene, _lair(scene), f"Choose the enemy’s dome at {_lair(scene)}, on the map.", then)


@uncovered
def to_guess(scene: Scene) -> Pointer:
    return _at_lair(scene, Pointer("Suppose that they have one more.", '#odds [data-step="1"]'))


def has_guessed(scene: Scene) -> bool:
    return has_fought(scene) or _attacking(scene) or any(key.startswith(f"{_lair(scene)} ") for key in scene.ui.amounts)


def to_attack(scene: Scene) -> Pointer:
    if _attacking(scene):
        return to_seal(scene, "Seal your orders, and the fleet goes in.")
    if (covered := cover(scene)) or (fleet := _attacker(scene)) is None:
        return covered or to_seal(scene)
    return _at_lair(scene, Pointer(f"Send {fleet.name}.", f"[data-dispatch={fleet.ships[0]}]"))


@uncovered
def to_watch(scene: Scene) -> Pointer:
    return on_page(scene, "year", Pointer("Watch the battle.", "#watch-0"))


def to_last_round(scene: Scene) -> Pointer:
    if scene.ui.dialog:
        return Pointer("Close this to go on.", CLOSE_DIALOG.target)
    return Pointer("Step through the rounds, to the end.", "#next-round")


@uncovered
def to_ask(scene: Scene) -> Pointer:
    return Pointer("Cancel this form.", "#cancel") if scene.ui.form else Pointer("Choose Suggest.", "#suggest")

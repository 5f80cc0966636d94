"""What is open and selected on a Stellar Conquest screen."""

from msgspec.structs import replace

from starhall.games.stellar_conquest.rules import accounts, fleets
from starhall.games.stellar_conquest.rules.movement import Movement, undirected
from starhall.games.stellar_conquest.state import PlanetId
from starhall.games.stellar_conquest.view import View
from starhall.screen.picking import MapUi


class Ui(MapUi, frozen=True, omit_defaults=True):
    by_hand: bool = False
    all_stars: bool = False  # In the list of destinations.
    range: bool = False
    stop_on_turn: int = 0  # A turn that must not end by itself: the player has asked so, or has fought in it.
    fight_on: str = ""  # The battle that is left to run.
    editing: bool = False  # Targets, or which ships withdraw or land.
    colony: PlanetId | None = None
    pooled: bool = False  # Research is paid by all the colonies together.
    on_research: bool = False  # Which half of the sheet a phone shows.


def battle_key(view: View) -> str:
    return f"{view.turn} {view.fight.star} {' '.join(view.fight.sides)}"


def moving(view: View) -> bool:
    return isinstance(view.question, Movement) and view.seat not in view.resigned


def tidy(view: View, ui: Ui) -> Ui:
    moment: str = view.phase if view.result else ""
    if view.decision and view.question:
        moment = f"{view.turn} {view.question.kind} {view.battle.round if view.battle else 0}"
    if moment and moment != ui.moment:
        ui = Ui(moment=moment, refusal=ui.refusal, range=ui.range, stop_on_turn=ui.stop_on_turn, fight_on=ui.fight_on)
        if view.battle and view.battle.attacker == view.seat:
            ui = replace(ui, stop_on_turn=view.turn)
        if moving(view) and (entering := undirected(view)):
            ui = replace(ui, hex=view.me.entry, picked=fleets.counts(entering))

    hex = ui.hex if ui.hex in view.board.index else None
    here = fleets.counts(view.me.at(hex)) if hex and moving(view) else {}
    producers = accounts.producers(view) if view.draft else []
    return replace(
        ui,
        hex=hex,
        picked=ui.picked_among(here),
        destination=ui.destination if ui.destination in view.board.index else None,
        colony=ui.colony if ui.colony in producers else next(iter(producers), None),
    )

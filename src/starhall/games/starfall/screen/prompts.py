"""The one line that says whose move it is and what to do."""

from markupsafe import Markup

from starhall.games.starfall.naming import THINGS, Names
from starhall.games.starfall.rules.avoidance import Avoidance
from starhall.games.starfall.rules.combat import Targeting
from starhall.games.starfall.rules.construction import Building
from starhall.games.starfall.rules.enemy import Command, Raiding, Steering
from starhall.games.starfall.rules.losses import Losses
from starhall.games.starfall.rules.movement import Emerged, Movement
from starhall.games.starfall.rules.outfitting import Outfitting
from starhall.games.starfall.screen import sailing, yards
from starhall.games.starfall.screen.idle import idle_fleets
from starhall.games.starfall.screen.selection import Selection
from starhall.games.starfall.screen.ui import Ui
from starhall.games.starfall.view import View
from starhall.screen import Scene
from starhall.screen.asking import deciding, prompt_line
from starhall.screen.words import counted, listed, opening


def prompt(scene: Scene[View, Ui], say: Names, selection: Selection) -> Markup:
    view = scene.view
    if view.result:
        winners = opening(listed(map(say.whom, view.result.winners))) if view.result.winners else "Nobody"
        headline, advice = "The game is over.", f"{winners} won."
        if view.seat in view.resigned and view.seat in view.result.winners:
            advice = "The computer won in your place."
    elif deciding(view):
        headline, advice = _own_move(view, say, selection)
    else:
        headline, advice = scene.waiting_line(_meanwhile(view))
    return prompt_line(headline, advice)


def _meanwhile(view: View) -> str:
    if view.draft:
        return "Your purchases are sealed."
    if view.seat and view.footprint.out:
        return "You are out of the game."
    if view.seat and view.seat == view.enemy_player:
        return "You lead the Enemy Fleets, which appear by chance and move at the start of a turn."
    return "" if view.seat else "You are watching."


def _own_move(view: View, say: Names, selection: Selection) -> tuple[str, str]:
    match view.question:
        case Outfitting():
            return "Outfit your empire.", f"Spend {view.scenario.points} RP in secret, then seal your purchases."
        case Building() if yards.could_buy(view):
            return "Build.", f"You have {yards.unspent(view)} Resource Points (RP). What you do not spend is lost."
        case Building():
            return "Build.", "Nothing more can be bought. Go on to your movement."
        case Movement():
            return "Move.", _movement_advice(view, say, selection)
        case Emerged(fleet=fleet):
            return f"You came out at {view.me.fleets[fleet].hex}.", "Go on to a lit hex, or stop here."
        case Losses(hex=hex, count=count):
            return f"Losses at {hex}.", f"Choose {counted(count, 'ship')} to lose." if count else "You have none."
        case Avoidance(hex=hex):
            return f"Fleets meet at {hex}.", "Stand and fight, or try to slip away."
        case Targeting(hex=hex):
            return f"Battle at {hex}.", "Choose whom to fire at."
        case Steering(fleet=fleet):
            return f"Steer {say.side(fleet)}.", "Its ways are equally short. Choose a lit hex."
        case Command(fleet=fleet):
            return f"Command {say.side(fleet)}.", "Choose a lit hex." if len(selection.reach) > 1 else "It has moved."
        case Raiding(fleet=fleet):
            return f"{say.side(fleet)} is at a system.", "Attack it, or hold your fire."
    return "Fight and settle.", "Combat comes first, then colonizing, then developing."


def _movement_advice(view: View, say: Names, selection: Selection) -> str:
    if voyages := sailing.clear(view, selection.ui):
        return f"Carry on with {counted(len(voyages), 'voyage')}, or choose a fleet and then a hex."
    if selection.sought:
        return f"Choose a hex to search for {THINGS[selection.sought]}. Each shows its chance."
    if selection.dummy:
        return "Choose any hex for this dummy."
    if selection.reach:
        return f"Choose a lit hex for {say.ships(selection.ships)}."
    if idle := idle_fleets(view, selection.ui.bound):
        return f"{counted(len(idle), 'fleet')} could still be put to work. Choose a fleet, then a hex."
    if any(fleet.moved for fleet in view.me.fleets.values()):
        return "Move any other ships, then end your movement."
    return "Choose a fleet and then a hex, or end your movement."

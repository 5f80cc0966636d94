"""211, 301, 305 and 306: where the mover must fight, and what he may attack."""

from starhall.engine import Refusal
from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.state import Aim, kind_at
from starhall.games.starfall.view import View

AIMS: tuple[Aim, ...] = ("conquer", "destroy", "exterminate")


def battles_due(view: View) -> list[Hex]:
    """SF-28. It is public: no dummy is ever left alone with opposing pieces, so these hexes hold real ships."""
    contested = (hex for hex in view.footprint.stacks if hex in view.opposed and hex not in view.me.done.fought)
    return [hex for hex in contested if view.options.avoiding_combat or kind_at(view.features, hex) != "cloud"]


def revolts_due(view: View) -> list[Hex]:
    return [hex for hex in view.held if view.features[hex].revolt and hex not in view.revolts_fought]


def systems_visited(view: View) -> list[Hex]:
    """Those where the seat has real ships."""
    return [hex for hex in view.footprint.stacks if hex in view.me.surveys and view.me.has_ships(hex)]


def attack_bar(view: View, hex: Hex) -> Refusal | None:
    """Why the seat's ships at a system cannot attack its defense, with any aim."""
    if view.features[hex].holder == view.seat:
        return Refusal("SF-44", "You cannot attack a system of your own.")
    if hex in view.opposed:
        return Refusal("SF-34", "Every opposing ship in the hex must be destroyed first.")
    if hex in view.me.done.attacked:
        return Refusal("211 C4", "You may attack a system's defense only once in a turn.")
    if not view.components.combat_factor(view.me.force(hex)):
        return Refusal("SF-34", "An attack needs at least 1 Combat Factor.")
    return aim_bar(view, hex, "conquer") if all(aim_bar(view, hex, aim) for aim in AIMS) else None


def aim_bar(view: View, hex: Hex, aim: Aim) -> Refusal | None:
    survey, declared = view.me.surveys[hex], view.me.sieges.get(hex)
    if aim == "destroy":
        return None if view.options.system_destruction else Refusal("301", "Systems cannot be destroyed in this game.")
    if aim == "conquer":
        if declared and survey.natives:
            return Refusal("305 B2", "You have declared against its natives, and cannot take that back.")
        defended = view.features[hex].holder or (survey.natives and not survey.conquered)
        return None if defended else Refusal("211 F1", "There is nothing there to conquer.")
    if not view.options.life_form_destruction:
        return Refusal("305", "Life forms cannot be destroyed in this game.")
    if not survey.natives:
        return Refusal("SF-52", "That system has no living natives.")
    return Refusal("305 B1", "That had to be declared before your first attack there.") if declared is False else None

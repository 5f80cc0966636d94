"""The passage of the rulebook that explains each event."""

from collections.abc import Mapping

from starhall.engine import AnsweredFor, Event, GameEnded, TimeRanOut, Undone
from starhall.games.stelcon import events as e
from starhall.games.stelcon.components import Components, VerbName

BY_VERB: Mapping[VerbName, str] = {
    "crew": "SI-41", "infiltrate": "SI-42", "to_ship": "SI-37", "boost": "SI-23", "swap": "SI-27",
    "extra_die": "SI-33", "no_rolls": "SI-28", "rally": "SI-46", "last_stand": "SI-46", "scramble": "SI-47",
    "sabotage": "SI-10", "raze": "SI-50", "flare": "SI-48", "supernova": "SI-49", "open_centre": "SI-18",
    "chart": "SI-18", "cancel": "3.4", "copy": "3.4", "peek": "SI-41", "salvage": "Star Dock", "fire": "SI-44",
    "restore": "Exploration",
}  # fmt: skip

_EXPLAINS: Mapping[str, tuple[type[Event], ...]] = {
    "Setting up": (e.RolledForRaces, e.RaceChosen),
    "Star Dock": (e.DockMoved,),
    "Building": (e.ShipBuilt, e.ModBuilt, e.CraftPlaced),
    "Movement": (e.Moved,),
    "Scouting": (e.Scouted, e.SectorSeen, e.SectorLeft),
    "Combat": (e.BattleBegan, e.DiceRolled, e.BattleDecided),
    "Exploration": (e.ExplorationRolled, e.Explored),
    "Conquest Cards": (e.CardDiscarded,),
    "Winning": (e.Scored, e.Ended, GameEnded),
    "Six Players": (e.Said,),
    "Undoing": (Undone,),
    "3.3": (AnsweredFor, TimeRanOut),
    "3.4": (e.CardCancelled, e.CardWasted),
    "SI-10": (e.ModDisabled,),
    "SI-16": (e.SectorTurnedUp,),
    "SI-18": (e.LaneLaid,),
    "SI-25": (e.PieceLost,),
    "SI-30": (e.SectorTaken,),
    "SI-33": (e.DieAdded,),
    "SI-34": (e.SectorAbandoned,),
    "SI-38": (e.CardsDrawn, e.CardsReceived),
    "SI-39": (e.Reshuffled,),
    "SI-41": (e.CrewMoved, e.TopsSeen, e.TopsKept, e.TopsDiscarded),
    "SI-44": (e.CannonFired,),
    "SI-53": (e.Eliminated,),
    "SI-56": (e.NeutralPlaced,),
    "SI-57": (e.DrawOffered,),
}
BY_KIND = {kind: rule for rule, kinds in _EXPLAINS.items() for kind in kinds}


def rule_of(event: Event, before: Event | None, components: Components) -> str:
    """Only the event `before` tells why a sector was discarded."""
    match event:
        case e.CardPlayed(played=it) | e.CardUsed(played=it):
            return BY_VERB.get(components.modes_of[it.design][it.mode].verb, "Conquest Cards")
        case e.Moved(how="retreat" | "forced"):
            return "Retreating"
        case e.Moved(how="scramble"):
            return "SI-47"
        case e.PieceLost(how="scuttled"):
            return "Scuttle"
        case e.PieceLost(how="stranded"):
            return "SI-14"
        case e.DiceRolled(tie_break=True):
            return "SI-24"
        case e.Scored(why="occupation"):
            return "SI-52"
        case e.SectorDiscarded():
            return _discarded_by(before)
    return BY_KIND[type(event)]


def _discarded_by(before: Event | None) -> str:
    if isinstance(before, e.Scouted | e.SectorSeen):
        return "Scouting"
    return "SI-32" if isinstance(before, e.Moved | e.BattleDecided | e.PieceLost | AnsweredFor) else "SI-49"

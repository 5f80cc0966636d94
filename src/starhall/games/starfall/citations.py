"""The passage of the rulebook that explains each event."""

from collections.abc import Mapping

from starhall.engine import AnsweredFor, Event
from starhall.games.starfall import events as e

PASSAGES: Mapping[str, tuple[type[Event], ...]] = {
    "Attacks on a system": (e.SystemAttacked, e.DefenseChanged),
    "Attempts": (e.AttemptRolled, e.AttemptMade),
    "Avoiding combat": (e.AvoidanceChosen, e.AvoidanceRolled),
    "Battles": (e.BattleBegan, e.ForcesShown),
    "Charting": (e.Charted,),
    "Colonizing": (e.Colonized,),
    "Conquest": (e.SystemTaken,),
    "Developing": (e.Developed,),
    "Dummies": (e.MarkerRemoved,),
    "Enemy Fleets": (e.EnemyAppeared, e.EnemyMustered, e.EnemyDestroyed, e.ControllerChosen),
    "Exchanges": (e.Exchanged,),
    "Exploding points": (e.PointEliminated, e.PointTested),
    "Fighting a revolt": (e.RevoltEnded,),
    "Going out": (e.PlayerOut,),
    "Home System": (e.HomeChosen,),
    "Income": (e.IncomeCounted,),
    "Infinity ships": (e.ShipsOrdered, e.OrdersShown, e.DeliveryFailed),
    "Losses": (e.ShipsLost,),
    "Moving": (e.Moved,),
    "Natives": (e.NativesConquered,),
    "Order of play": (e.GameTurnBegan,),
    "Raiders": (e.Struck,),
    "Revolts": (e.RevoltQuadrantRolled, e.RevoltBegan),
    "Scrapping": (e.Scrapped,),
    "Shipyards": (e.ShipsPlaced,),
    "Standing orders": (AnsweredFor, e.SearchOrderLapsed),
    "Starfall Points": (e.Fell,),
    "Surveys": (e.Surveyed,),
    "System Defense": (e.DefenseBuilt,),
    "System destruction": (e.SystemDestroyed,),
    "Technological improvement": (e.ImprovementAttempted,),
    "The ban on arms": (e.BanLifted,),
    "The chance of a find": (e.Searched,),
    "The Enemy player": (e.EnemyScored,),
}
_BY_TYPE = {kind: passage for passage, kinds in PASSAGES.items() for kind in kinds}


def rule_of(event: Event) -> str:
    match event:
        case e.Searched(found=found) if found:
            return "Finds"
        case e.Searched(probe=True):
            return "Probes"
        case e.ShipsLost(cause="range"):
            return "Pi range"
        case e.ShipsLost(cause="blast") | e.SystemDestroyed(by=None) | e.MarkerRemoved(reason="blast"):
            return "Exploding points"
        case e.Struck(shot=e.Shot(firer="storm")):
            return "Ion Storms"
        case e.DeliveryFailed(lost=False):
            return "Under attack"
        case e.DefenseBuilt(source="natives"):
            return "Friendly systems"
        case e.ShipsPlaced(source="set_up"):
            return "Scenarios"
        case e.Exchanged(shots=(e.Shot(target="revolt"), *_)):
            return "Fighting a revolt"
    return _BY_TYPE[type(event)]

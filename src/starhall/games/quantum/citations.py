"""The passage of the rulebook that explains each event."""

from collections.abc import Mapping

from starhall.games.quantum import events as e

BY_KIND: Mapping[type[e.Dated], str] = {
    e.YearEnded: "The year", e.Accounts: "1.1", e.Lapsed: "1.1.1", e.Paid: "QT-9", e.Credited: "QT-9",
    e.ShipGained: "1.4", e.ShipLost: "5.7", e.ShipChanged: "1.4", e.ConvoyLost: "QT-13", e.ConvoyTaken: "QT-13",
    e.YardRaided: "6.1", e.Jumped: "3.2", e.Orbited: "3.2.1", e.Hindered: "Hindrances", e.FleetLent: "QT-26",
    e.Sighted: "3.3", e.PopulationSeen: "3.3", e.Surveyed: "4.3", e.NativesNews: "2.2", e.PopulationNews: "6.11",
    e.TroopNews: "6.5", e.GroundBattle: "6.5.2", e.GroundFire: "6.6", e.BattleReport: "5.1",
    e.TelemetryCensored: "Standing orders", e.CommanderNews: "5.11.1", e.Discovered: "1.6", e.Aided: "2.6.2",
    e.Met: "3.3", e.RelationChanged: "2.1", e.Offered: "2.1", e.OfferRefused: "2.1", e.MessageHeard: "QT-36",
    e.SpyReported: "2.7", e.SpyDetected: "2.7", e.RaceNews: "QT-53", e.Plague: "QT-58", e.FinalStandings: "QT-55",
    e.Intervened: "Game master",
}  # fmt: skip
_HOWS = {  # These rules come before that of an event's kind.
    "Game master": ("game master", "changed", "appointed", "removed"),
    "QT-38": ("black hole",),
    "QT-10": ("mothballed",),
    "1.1.1": ("unpaid",),
    "1.1.2": ("out of supply", "stranded"),
    "1.2": ("founded", "producing"),
    "1.2.4": ("evacuated",),
    "1.3.1": ("terraformed",),
    "1.5.3": ("repaired",),
    "1.5.5": ("scrapped",),
    "1.5.6": ("renovating",),
    "QT-5": ("forestalled",),
    "QT-6": ("alien",),
    "QT-14": ("upgraded",),
    "QT-19": ("cancelled",),
    "2.2": ("raided by natives",),
    "2.5": ("surrendered",),
    "2.7.6": ("sabotaged",),
    "2.7.9": ("assassinated",),
    "5.11": ("promoted",),
    "Control": ("blockaded", "relieved"),
    "6.1": ("destroyed in the yard",),
    "6.2": ("bombarded", "recruits bombarded", "reduced"),
    "6.4": ("ecosystem destroyed",),
    "6.5.2": ("fought over", "overrun", "cleared"),
    "6.7": ("lifted",),
    "6.8": ("raided",),
    "6.9": ("landed", "invaded", "shot down"),
    "QT-53": ("purged",),
    "QT-57": ("out", "abandoned", "freed"),
    "QT-58": ("no sheet", "dropped", "taken over", "plague", "salvaged"),
}
BY_HOW = {how: rule for rule, hows in _HOWS.items() for how in hows}


def rule_of(event: e.Dated) -> str:
    match event:
        case e.Skipped():
            return event.rule
        case e.ShipGained(how="captured" | "returned") | e.ShipLost(how="captured" | "returned"):
            return "2.5.2"
        case e.TroopNews(how="killed"):
            return "6.5.2"
    return BY_HOW.get(getattr(event, "how", "")) or BY_KIND[type(event)]

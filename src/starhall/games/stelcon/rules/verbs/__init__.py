"""The vocabulary of effects. Each row of `modes.csv` names a verb, so a new card of a known kind needs no code."""

from collections.abc import Mapping

from starhall.games.stelcon.components import VerbName
from starhall.games.stelcon.rules.verbs import attaching, cosmic, fortune, raids, replies, skills, sorties
from starhall.games.stelcon.rules.verbs.base import Verb

VERBS: Mapping[VerbName, Verb] = {
    "crew": attaching.Crew(),
    "infiltrate": attaching.Infiltrate(),
    "to_ship": attaching.ToShip(),
    "to_sector": attaching.ToSector(),
    "boost": fortune.Boost(),
    "swap": fortune.Swap(),
    "extra_die": fortune.ExtraDie(),
    "no_rolls": fortune.NoRolls(),
    "rally": fortune.Rally(),
    "scramble": sorties.Scramble(),
    "launch": sorties.Launch(),
    "dismiss": raids.Dismiss(),
    "steal": raids.Steal(),
    "sabotage": raids.Sabotage(),
    "raze": raids.Raze(),
    "flare": cosmic.SolarFlare(),
    "supernova": cosmic.Supernova(),
    "open_centre": cosmic.OpenCentre(),
    "chart": cosmic.Chart(),
    "cancel": replies.Cancel(),
    "copy": replies.Copy(),
    "peek": skills.Peek(),
    "salvage": skills.Salvage(),
    "restore": skills.Restore(),
    "fire": skills.Fire(),
    "spend": skills.Spend(),
    "last_stand": skills.LastStand(),
}

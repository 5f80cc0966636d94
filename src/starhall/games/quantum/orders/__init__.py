"""The order language, a class to a line. Each docstring gives the line as a sheet writes it."""

from functools import reduce
from operator import or_
from typing import Any

import msgspec

from starhall.games.quantum.orders.covert import (
    Counterintel,
    SpyAssassinate,
    SpyComms,
    SpyFrame,
    SpyIndustry,
    SpyInfo,
    SpyNavigation,
    SpyRebellion,
    SpySabotage,
    SpySteal,
)
from starhall.games.quantum.orders.fleets import Commandeer, Form, Post, Release, Tow
from starhall.games.quantum.orders.founding import (
    ChooseWeapon,
    Describe,
    FirstYear,
    Government,
    NameRace,
    Pregame,
    Ranks,
    Species,
)
from starhall.games.quantum.orders.general import Abdicate, Coup, Name, Revolution, Set, Unread, Unset
from starhall.games.quantum.orders.line import Line
from starhall.games.quantum.orders.politics import (
    Break,
    Broadcast,
    GiveChart,
    GiveRp,
    GiveTech,
    Message,
    Petition,
    Port,
    Propose,
    Refuse,
    Sentence,
    War,
)
from starhall.games.quantum.orders.science import Halt, Research
from starhall.games.quantum.orders.tasks import (
    Bombard,
    Ecocide,
    Explore,
    Follow,
    Hold,
    Join,
    Land,
    Move,
    Orbit,
    Raid,
    Repair,
    Support,
    Transit,
)
from starhall.games.quantum.orders.troops import Disband, Ground, Lift, Raise
from starhall.games.quantum.orders.worlds import Approach, Colonize, Evacuate, HaltTerraforming, Terraform, Upgrade
from starhall.games.quantum.orders.yards import (
    Build,
    Cancel,
    DrawUp,
    Mothball,
    Pay,
    Prize,
    Refit,
    Renovate,
    Scrap,
    Scuttle,
)

ORDERS: tuple[type[Line], ...] = (
    Pregame, FirstYear, NameRace, Species, Government, Describe, Ranks, ChooseWeapon,
    Set, Unset, Name, Coup, Revolution, Abdicate, Unread,
    DrawUp, Build, Pay, Cancel, Scrap, Scuttle, Mothball, Renovate, Refit, Prize,
    Research, Halt,
    Colonize, Upgrade, Terraform, HaltTerraforming, Evacuate, Approach,
    Raise, Disband, Lift, Ground,
    Form, Post, Commandeer, Tow, Release,
    Move, Explore, Transit, Orbit, Hold, Follow, Join, Repair, Bombard, Support, Ecocide, Land, Raid,
    Propose, Refuse, Break, War, Port, GiveRp, GiveTech, GiveChart, Petition, Sentence, Message, Broadcast,
    Counterintel, SpyInfo, SpyRebellion, SpySteal, SpyNavigation, SpyIndustry, SpyComms, SpyFrame,
    SpyAssassinate, SpySabotage,
)  # fmt: skip
_SHEET: Any = list[reduce(or_, ORDERS)]  # type: ignore[misc]


def decode(text: str) -> list[Line]:
    """Orders from their JSON form."""
    lines: list[Line] = msgspec.json.decode(text, type=_SHEET)
    return lines


__all__ = [
    "ORDERS",
    "Abdicate",
    "Approach",
    "Bombard",
    "Break",
    "Broadcast",
    "Build",
    "Cancel",
    "ChooseWeapon",
    "Colonize",
    "Commandeer",
    "Counterintel",
    "Coup",
    "Describe",
    "Disband",
    "DrawUp",
    "Ecocide",
    "Evacuate",
    "Explore",
    "FirstYear",
    "Follow",
    "Form",
    "GiveChart",
    "GiveRp",
    "GiveTech",
    "Government",
    "Ground",
    "Halt",
    "HaltTerraforming",
    "Hold",
    "Join",
    "Land",
    "Lift",
    "Line",
    "Message",
    "Mothball",
    "Move",
    "Name",
    "NameRace",
    "Orbit",
    "Pay",
    "Petition",
    "Port",
    "Post",
    "Pregame",
    "Prize",
    "Propose",
    "Raid",
    "Raise",
    "Ranks",
    "Refit",
    "Refuse",
    "Release",
    "Renovate",
    "Repair",
    "Research",
    "Revolution",
    "Scrap",
    "Scuttle",
    "Sentence",
    "Set",
    "Species",
    "SpyAssassinate",
    "SpyComms",
    "SpyFrame",
    "SpyIndustry",
    "SpyInfo",
    "SpyNavigation",
    "SpyRebellion",
    "SpySabotage",
    "SpySteal",
    "Support",
    "Terraform",
    "Tow",
    "Transit",
    "Unread",
    "Unset",
    "Upgrade",
    "War",
    "decode",
]  # fmt: skip

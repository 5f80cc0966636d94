"""What the page calls orders, their fields and their values."""

from collections.abc import Mapping
from typing import Any

FORMS: Mapping[str, tuple[str, str]] = {
    "draw_up": ("Design a ship", "Each slot holds armor, a weapon or gear. A design of the same name is replaced."),
    "build": ("Build", "Ships are finished at a year’s end. Work starts when they are paid for."),
    "pay": ("Pay an instalment", ""),
    "name": ("Rename", ""),
    "colonize": ("Send colonists", "A Colony needs a habitable planet. A dome can stand anywhere, even unsurveyed."),
    "raise": ("Raise troops", "A Division is four Regiments. They are ready at the year’s end."),
    "disband": ("Disband troops", ""),
    "lift": ("Load a transport", "It becomes a fleet, which is paid for each year. Give it an escort."),
    "form": ("Form a fleet", "Ships in one system go under one name. An existing fleet takes them in."),
    "post": ("Post a commander", "A posting to another system takes the year."),
    "commandeer": ("Commandeer an ally’s fleet", ""),
    "tow": ("Tow", "Towing halves the tug’s speed."),
    "prize": ("Dispose of a prize", ""),
    "move": ("Move by a route of your own", ""),
    "transit": ("Go through the black hole", ""),
    "hold": ("Hold", "With day 0 it holds until it has new orders."),
    "follow": ("Follow a fleet", ""),
    "join": ("Join a fleet", ""),
    "repair": ("Repair", ""),
    "bombard": ("Bombard", "With 0 months it goes on until it has new orders."),
    "coup": (
        "Stage a coup",
        "You become an Autocracy, for 1,000 RP and a year without offensives, treaties or new surveys.",
    ),
    "revolution": (
        "Start a revolution",
        "You become a Democracy, for 1,000 RP and a year without offensives, treaties or new surveys.",
    ),
    "set": ("Standing order", ""),
    "propose": ("Offer a treaty", "An offer stays open through next year. Two open offers make the lower treaty."),
    "petition": ("Petition", "An offer with a gift of 100 RP or a technology, which may change a race’s mind."),
    "break": ("Break a treaty", ""),
    "port": ("Name a Trade Port", ""),
    "give_rp": ("Give RP", "They arrive next year."),
    "give_tech": ("Give a technology", "It takes two years off their research."),
    "give_chart": ("Give charts", ""),
    "message": ("Send a message", "It is delivered at the year’s end."),
    "broadcast": ("Broadcast", "Every race hears it, and learns your name."),
    "spy_info": ("Gather information", "It always succeeds, but may be noticed."),
    "spy_rebellion": ("Incite a rebellion", "On a world that they occupy."),
    "spy_steal": ("Steal a technology", "Level 0 stands for your own next level."),
    "spy_navigation": ("Steal charts", "Of a system and those beside it."),
    "spy_industry": ("Sabotage industry", "The planet stops producing for one to six years."),
    "spy_comms": ("Steal their codes", "You read this year’s messages."),
    "spy_frame": ("Frame a third race", ""),
    "spy_assassinate": ("Assassinate a commander", ""),
    "spy_sabotage": ("Sabotage research", ""),
    "set_reserve": ("Set a reserve", ""),
    "set_tech": ("Set a technology", ""),
    "set_government": ("Set a government", ""),
    "add_ship": ("Add a ship", ""),
    "remove_ship": ("Remove a ship", ""),
    "set_armor": ("Set a ship’s armor", ""),
    "place_fleet": ("Place a fleet", ""),
    "rule_urgency": ("Rule on urgent orders", "Whether an ally may commandeer the fleet this year."),
    "set_troops": ("Set troops", ""),
    "set_population": ("Set a population", ""),
    "grant_chart": ("Grant a survey", ""),
    "set_commander": ("Set a commander", "A new name makes a new commander."),
    "set_relation": ("Set a relation", ""),
    "veto_demands": ("Veto demands to surrender", ""),
    "write_sheet": ("Write a non-player’s orders", "In the order language, with that race’s own names for things."),
    "swap_homeworld": ("Swap a Homeworld and its dome", ""),
    "reinstate": ("Give a dropped seat a new player", ""),
    "set_deadline": ("Set the deadline", "With 0 the table’s own clock holds."),
    "set_last_year": ("Set the last year", ""),
    "end_game": ("End the game", "With no winner named, the standings decide."),
}
FIELDS = {
    "at": "System", "to": "Destination", "origin": "From", "via": "By way of", "base": "Orbital base",
    "axial": "Axial mount", "arms": "Armor and weapons", "shield": "Absorbtive Shield", "count": "How many",
    "names": "Ships’ names", "into": "Into the fleet called", "pay": "Pay for each now (0 pays all)", "amount": "RP",
    "first": "Ship or fleet", "others": "And also", "second": "As second in command", "then": "After its other tasks",
    "until": "Until day", "leader": "Fleet", "tech": "Technology", "versus": "Against", "framed": "Race to frame",
    "destroy": "Destroy it, if a dome", "other": "Other race", "delay": "Years before it produces", "lines": "Orders",
}  # fmt: skip
NOTHING = {"escort": "No escort", "treaty": "All of them", "tech": "100 RP", "at": "The nearest", "versus": "Anyone"}
WORDS = {
    "nonaggression": "Non-Aggression", "alliance+trade": "Alliance and trade", "pointblank": "Point Blank",
    "fastfirst": "Fast ships first", "slowfirst": "Slow ships first", "none": "None", "new": "A new one",
    "info": "Information", "comms": "Stealing codes",
}  # fmt: skip
NAMED_BY_PLAYERS = frozenset(
    "race other framed winners fleet leader escort first others ship tug design commander planet thing text".split()  # noqa: SIM905
)

DARK_MAP = (
    "Every world, ship and chart is some race’s secret, and a spectator could pass it on. "
    "When the game ends the whole map opens, and can be replayed year by year."
)
GOVERNMENTS = {
    "democracy": "Research is a year quicker. It keeps its treaties and wages only restrained war.",
    "autocracy": "Commanders rise sooner, and nothing is forbidden. Colonies take a year longer.",
    "hive": "It always fights as under a great commander, and never surrenders. Research is a year slower.",
    "xenophobic": "An autocracy that never trades or allies, and occupies nothing.",
}
TECHNOLOGIES = {
    "fusion": "Faster ships, longer jumps and a wider supply range",
    "gravitic": "A faster drive, which takes a slot and survives black holes",
    "electronics": "Hit more often, and be hit less",
    "laser": "Two light shots a round; ignores EM shields",
    "ion": "A good all-round beam, with more critical hits",
    "particle": "Deadly at close range",
    "missile": "Reaches Extreme range, but can be shot down",
    "lightgun": "Cheap to research, and good against missiles",
    "heavygun": "Very heavy shots, every other round",
    "axial": "A battleship’s one weapon of triple damage",
    "reflective": "Armor that halves laser damage",
    "abs": "A shield that absorbs whole hits, but blinds its ship",
    "tractor": "Tows bases and cripples",
    "repair": "Repairs ships away from home",
    "bombardment": "Bombards planets, and supports troops",
    "gft": "Better troops; level 2 allows Commandoes",
}
TREATIES = {
    "peace": "It ends the war.",
    "nonaggression": "Neither may attack the other without first breaking it.",
    "trade": "Non-Aggression, and 250 RP a year for each of you.",
    "alliance": "You fight as one side against a common enemy, and may share supply, passage and fleets.",
    "alliance+trade": "An Alliance, and 250 RP a year for each of you.",
    "border": "Surveyed systems on your side of it count as your territory in the final score.",
}
DOCTRINE: Mapping[str, Mapping[str, str]] = {
    "Meeting others": {
        "contact": "Offer at first meeting", "hail": "Worlds with no ships reveal themselves",
        "natives": "On finding Primitives", "intruders": "Strangers at your worlds",
        "block": "Stop the surveys and departures of",
    },
    "Choosing battle": {
        "engage": "Battle", "odds": "Avoid it at odds worse than", "defend": "Defend a system",
        "speed": "Mixed speeds fight", "retreat": "Retreat on losing", "fallback": "When beaten",
        "afterwin": "After winning", "cripples": "Crippled ships",
    },
    "In battle": {
        "cpa": "Closest approach", "range": "Range to hold", "target": "Fire first at",
        "antimissile": "Fire at missiles",
        "intensive": "Heavy guns fire every round, at a risk", "shields": "Raise shields", "ram": "Ram",
        "evade": "Evade rams", "demand": "Demand surrender", "surrender": "When it is demanded of you",
        "prizes": "Surrendered ships",
    },
    "Planets": {
        "warfare": "Warfare", "domes": "Enemy domes", "yards": "Enemy ships in the yard", "ground": "Ground troops",
        "colonyblocked": "Colonists who find their site taken", "unsupplied": "Ships a year out of supply",
    },
    "Allies": {
        "telemetry": "Battle reports", "passage": "May pass through", "settle": "May settle nearby",
        "supply": "May draw supply", "lend": "May commandeer idle fleets",
    },
}  # fmt: skip
SETTINGS: Mapping[str, Mapping[str, str]] = {  # The values whose keywords do not speak for themselves.
    "contact": {"none": "No treaty"},
    "block": {"war": "Enemies at war", "never": "Nobody", "all": "Any race"},
    "engage": {"auto": "Seek it if armed", "seek": "Seek it", "accept": "Accept it", "avoid": "Avoid it"},
    "odds": {"off": "Any odds will do"},
    "defend": {"system": "By meeting arrivals", "orbit": "Beside the bases"},
    "retreat": {"never": "Never retreat"},
    "fallback": {"supply": "Fall back to supply", "hold": "Hold", "continue": "Go on with tasks"},
    "afterwin": {"continue": "Go on with tasks"},
    "cripples": {"leave": "Leave them", "stay": "Stay with them", "tow": "Tow them"},
    "cpa": {"auto": "Whichever is best"},
    "range": {"auto": "Whichever is best"},
    "target": {"threat": "Most guns per armor", "spread": "All alike"},
    "antimissile": {"idle": "With idle guns"},
    "intensive": {"losing": "When losing"},
    "shields": {"approach": "Until in range"},
    "ram": {"desperate": "With no weapon left"},
    "surrender": {"roll": "The crews decide"},
    "prizes": {"keep": "Keep as prizes", "execute": "Kill the crews too"},
    "domes": {"fire": "Fire on them"},
    "ground": {"auto": "As the odds suggest"},
    "colonyblocked": {"nearest": "Try the nearest"},
}
NUMBERS = {"odds": ("1", "1.5", "2", "3", "5", "off"), "retreat": ("10", "25", "40", "50", "75", "never")}


def word(value: Any) -> str:
    """For a keyword of the rules."""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return WORDS.get(value, str(value).capitalize())

"""Standing orders: their values, and which applies."""

from collections.abc import Mapping

from starhall.games.quantum.state import Fleet, Label, Race

BRACKETS = ("pointblank", "short", "medium", "long", "extreme")
PERMISSIONS = ("passage", "settle", "supply", "lend")

# The first value is the default. `odds` and `retreat` also take a number, and `fallback` a system.
VALUES: Mapping[str, tuple[str, ...]] = {
    "contact": ("nonaggression", "none", "trade", "alliance", "war"),
    "hail": ("yes", "no"),
    "engage": ("auto", "seek", "accept", "avoid"),
    "odds": ("2", "off"),
    "intruders": ("watch", "block", "attack"),
    "block": ("war", "never", "all"),
    "defend": ("system", "orbit"),
    "speed": ("together", "fastfirst", "slowfirst"),
    "cpa": ("auto", "short", "pointblank"),
    "range": ("auto", *BRACKETS),
    "target": ("threat", "weakest", "largest", "smallest", "spread"),
    "domes": ("spare", "fire"),
    "yards": ("destroy", "spare"),
    "antimissile": ("idle", "always", "never"),
    "intensive": ("no", "yes", "losing"),
    "shields": ("approach", "never", "always"),
    "ram": ("never", "desperate", "always"),
    "evade": ("yes", "no"),
    "retreat": ("50", "never"),
    "fallback": ("supply", "hold", "continue"),
    "afterwin": ("continue", "hold"),
    "cripples": ("leave", "stay", "tow"),
    "demand": ("yes", "no"),
    "surrender": ("roll", "yield"),
    "prizes": ("keep", "destroy", "execute"),
    "warfare": ("restrained", "unrestrained"),
    "ground": ("auto", "attack", "defend"),
    "natives": ("talk", "ignore"),
    "colonyblocked": ("wait", "return", "nearest"),
    "unsupplied": ("mothball", "scuttle"),
    "telemetry": ("share", "censor"),
    **dict.fromkeys(PERMISSIONS, ("no", "yes")),
}


def key(name: str, versus: Label | None) -> str:
    return f"{name} {versus}" if versus else name


def setting(race: Race, name: str, fleet: Fleet | None = None, versus: Label | None = None) -> str:
    """The most specific applies: fleet and race, fleet, race, general."""
    against = key(name, versus)
    for table in (fleet.settings, race.settings) if fleet else (race.settings,):
        if table and (value := table.get(against) or table.get(name)):
            return value
    return VALUES[name][0]


def restrained(race: Race, versus: Label, fleet: Fleet | None = None) -> bool:
    """2.4. A Democracy has no choice until the enemy has broken the code (7.1)."""
    contact = race.contacts.get(versus)
    if race.government == "democracy" and not (contact and contact.unrestrained):
        return True
    return setting(race, "warfare", fleet, versus) == "restrained"

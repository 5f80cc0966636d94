"""What a game master would have chosen: every ruling marked Opt."""

from typing import Annotated, Literal

from msgspec import Meta, Struct


def _about(title: str, description: str, **labels: str) -> Meta:
    return Meta(title=title, description=description, extra_json_schema={"labels": labels} if labels else None)


_COMMON = Meta(extra_json_schema={"common": True})
_Side = Annotated[int, Meta(ge=12, le=100)]


class Options(Struct, frozen=True):
    galaxy: Annotated[_Side, _COMMON, _about("Galaxy", "Systems from west to east. The map wraps around.")] = 32
    galaxy_height: Annotated[
        _Side | None, _about("Galaxy height", "Systems from south to north.", null="As the width")
    ] = None
    home_gap: Annotated[
        int, Meta(ge=2, le=40), _about("Gap between homeworlds", "Homeworlds are more than this far apart.")
    ] = 10
    black_holes: Annotated[
        Annotated[int, Meta(ge=0, le=100)] | None,
        _about("Black holes", "They destroy Fusion ships, and link up for Gravitic ones.", null="One in 50, 20 to 100"),
    ] = None
    start_tech: Annotated[
        int,
        Meta(ge=1, le=3),
        _about("Starting technology", "The level of Fusion, Electronics, ground forces and each race's weapon."),
    ] = 1
    choose_weapon: Annotated[
        bool, _about("Choose weapons", "Each race may swap the weapon dealt to it for another, before play.")
    ] = False
    start_rp: Annotated[
        Annotated[int, Meta(ge=0, le=50_000)] | None,
        _about("Starting RP", "For the pre-game purchase. Up to 2,000 may be saved.", null="8,000; quick start 10,000"),
    ] = None
    pregame_hull: Annotated[
        Literal["FF", "DD", "CA", "BC", "BB", "LV"],
        _about(
            "Largest pre-game hull",
            "The largest class that can be bought before play. Quick start has its own limit.",
            FF="Frigate", DD="Destroyer", CA="Cruiser", BC="Battlecruiser", BB="Battleship", LV="Leviathan",
        ),
    ] = "CA"  # fmt: skip
    quick_start: Annotated[
        bool,
        _COMMON,
        _about("Quick start", "Nearby systems are charted, colonies can be bought, and the game is shorter."),
    ] = False
    campaign: Annotated[
        Literal["I", "II", "III"],
        _about("Campaign", "Who may be human.", I="I: one human race at most", II="II: all human", III="III: any"),
    ] = "III"
    max_nonplayers: Annotated[
        Annotated[int, Meta(ge=0, le=16)] | None,
        _COMMON,
        _about("Non-player races", "The most starfaring races that can be found.", null="As many as players"),
    ] = None
    xenophobes: Annotated[bool, _about("Xenophobic players", "Players may choose a Xenophobic government.")] = False
    size_modifier: Annotated[bool, _about("Small ships are harder to hit", "It keeps frigates worth building.")] = True
    blockade: Annotated[
        Literal["strict", "speed"],
        _about("Blockades", "Who can leave past an armed blocker.", strict="Nobody", speed="Engine Superior ships"),
    ] = "strict"
    yard_ships: Annotated[
        bool, _about("Ships in the yard fight", "In its last 90 days a unit fights, immobile, with half its weapons.")
    ] = False
    messages: Annotated[
        Literal["free", "stock", "none"],
        _about("Messages", "Stock phrases hide non-players best.", free="Free text", stock="Stock phrases"),
    ] = "free"
    spy_telemetry: Annotated[
        bool, _about("Stolen codes show battles", "A code thief also reads that year's battle reports.")
    ] = True
    end_year: Annotated[
        Annotated[int, Meta(ge=1, le=200)] | None,
        _COMMON,
        _about("Last year", "A year named here is known to all.", null="Secret: 30 + 2D6; quick start 20 + 2D6"),
    ] = None
    victory: Annotated[
        Literal["all", "economic", "territory", "military", "scientific"],
        _about("Victory", "The categories that give points. All four are announced.", all="All four"),
    ] = "all"
    dropout: Annotated[
        Literal["isolationist", "computer", "plague", "salvage"],
        _about(
            "Dropouts",
            "What becomes of a race that resigns or misses three sheets running.",
            isolationist="It turns isolationist", computer="The computer plays it", salvage="Plague, leaving its ships",
        ),
    ] = "isolationist"  # fmt: skip

    game_master: Annotated[
        bool,
        Meta(
            title="Game master",
            description="The last seat plays no race. It sees everything, and may edit the galaxy between years.",
            extra_json_schema={"common": True, "value_players": {"true": [3, 4, 5, 6, 7, 8]}},
        ),
    ] = False

    @property
    def purse(self) -> int:
        """QT-4 and QT-5: the RP for the pre-game purchase."""
        return self.start_rp if self.start_rp is not None else 10_000 if self.quick_start else 8000

    @property
    def possible_ends(self) -> tuple[int, int]:
        """QT-55."""
        least = 20 if self.quick_start else 30
        return (self.end_year, self.end_year) if self.end_year else (least + 2, least + 12)

"""400 and 300: the scenario, and a switch for each optional rule."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

_SCENARIO = Meta(
    title="Scenario",
    description="Where the empires begin, and what wins. One player alone can play 1, 2, 3 or 7.",
    extra_json_schema={
        "labels": {
            "1": "1. Two footholds: race to ten developed systems (20 turns)",
            "2": "2. Even start: buy your fleet, with no natives to meet (20 turns)",
            "3": "3. Uneven start: buy your fleet, with natives and rolled wealth (20 turns)",
            "4": "4. The long war: the uneven start, fought to the last empire (48 turns)",
            "5": "5. Close quarters: four linked homes and no exploring (20 turns)",
            "6": "6. The Enemy: one player leads raiders against the rest (30 turns)",
            "7": "7. The campaign: one home and an empty sky (48 turns)",
        },
        "value_players": {"4": [2, 3, 4], "5": [4], "6": [3, 4]},
    },
)


class Options(Struct, frozen=True):
    scenario: Annotated[Literal[1, 2, 3, 4, 5, 6, 7], _SCENARIO] = 1
    system_destruction: Annotated[
        bool, Meta(title="System destruction (301)", description="An attacker may wipe a system out for good.")
    ] = False
    enemy_fleets: Annotated[
        bool,
        Meta(
            title="Enemy Fleets (302)",
            description="Raiders roam the map and destroy systems. Always on in solitaire and in scenario 6.",
            extra_json_schema={"players": [2, 3, 4]},
        ),
    ] = False
    technological_improvement: Annotated[
        bool,
        Meta(
            title="Technological improvement (303)",
            description="Spend on a chance to raise the output of every system in a quadrant.",
        ),
    ] = False
    avoiding_combat: Annotated[
        bool,
        Meta(
            title="Avoiding combat (304)",
            description="Away from systems a fleet may try to slip off. Star Clouds no longer forbid combat.",
        ),
    ] = False
    life_form_destruction: Annotated[
        bool,
        Meta(
            title="Life form destruction (305)",
            description="An attacker may kill a system's natives, though its defense then rises by half.",
        ),
    ] = False
    revolts: Annotated[
        bool, Meta(title="Revolts (306)", description="From turn 10, conquered natives may rise against their ruler.")
    ] = False
    friendly_systems: Annotated[
        bool,
        Meta(
            title="Friendly systems (307)",
            description="Welcoming natives halve the work of colonizing and developing, and bring their defenses.",
        ),
    ] = False


OPTIONAL_RULES = Options.__struct_fields__[1:]

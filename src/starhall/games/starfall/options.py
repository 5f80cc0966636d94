"""400 and 300: the scenario, and a switch for each optional rule."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

_SCENARIO = Meta(
    title="Scenario",
    description="Where the empires begin, and what wins.",
    extra_json_schema={
        "labels": {
            "1": "1. Two footholds",
            "2": "2. Even start",
            "3": "3. Uneven start",
            "4": "4. The long war",
            "5": "5. Close quarters",
            "6": "6. The Enemy",
            "7": "7. The campaign",
        },
        "notes": {
            "1": "Short: 20 turns. A race to ten developed systems, with a fleet ready. The best first game.",
            "2": "Shortest: 20 turns, often fewer. Six systems each, a fleet of your choice, and no natives.",
            "3": "Short: 20 turns, often fewer. As 2, with natives and rolled wealth.",
            "4": "Long: 48 turns. The uneven start, with no quick win, so it comes to war.",
            "5": "Short: 20 turns. All war: four linked homes, and no exploring.",
            "6": "Middling: 30 turns. One player, chosen by dice, leads raiders against the rest.",
            "7": "Long: 48 turns. One home and an empty sky. The whole game.",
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

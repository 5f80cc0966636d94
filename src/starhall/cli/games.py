"""`starhall games`."""

import json
from typing import Annotated

import typer

from starhall import catalog


def games(as_json: Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")] = False) -> None:
    """List the games, with their players, bots and options."""
    every = [catalog.rules(game_id) for game_id in catalog.game_ids()]
    if as_json:
        listed = [
            {"id": rules.id, "name": rules.name, "players": rules.players, "options": rules.describe_options()}
            for rules in every
        ]
        print(json.dumps(listed, indent=2))
        return
    for rules in every:
        print(f"{rules.id}: {rules.name}\n  {rules.summary}")
        print(f"  Players: {', '.join(map(str, rules.players))}")
        print(f"  Bots: {', '.join(catalog.bots(rules.id))}")
        if partners := catalog.sparring_partners(rules.id):
            print(f"  Bots with one idea, for simulations: {', '.join(partners)}")
        for name, option in rules.describe_options().items():
            print(f"  Option {name}={json.dumps(option['default'])}: {option.get('description', '')}")

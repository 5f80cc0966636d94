"""Every installed game passes the conformance suite, for every number of players and every option."""

import pytest

from starhall import catalog
from starhall.lab import conformance

CASES = [
    pytest.param(
        game, players, options, seed, id="-".join([game, str(players), *(f"{k}={v}" for k, v in options.items())])
    )
    for game in catalog.game_ids()
    for seed, (players, options) in enumerate(conformance.variants(catalog.rules(game)))
]
every_variant = pytest.mark.parametrize(("game", "players", "options", "seed"), CASES)


@every_variant
def test_random_play(game, players, options, seed):
    rules = catalog.rules(game)
    coverage = conformance.play_at_random(rules, players, options, seed, conformance.audit_of(game), scrutiny=0.002)
    assert coverage.events["game_ended"] == 1


@every_variant
def test_defaults_end_the_game(game, players, options, seed):
    coverage = conformance.play_defaults(catalog.rules(game), players, options, seed, conformance.audit_of(game))
    assert coverage.events["game_ended"] == 1

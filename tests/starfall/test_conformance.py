"""What the conformance suite is given for Starfall, and positions that its random play seldom reaches."""

import pytest

from starhall.games.starfall import RULES, Starfall, events
from starhall.games.starfall.audit import AUDIT
from starhall.games.starfall.options import OPTIONAL_RULES
from starhall.games.starfall.rules import fleets, systems
from starhall.games.starfall.rules.sequence import GameTurn
from starhall.games.starfall.state import Natives, change, mark
from starhall.lab import conformance
from tests.starfall.scenes import TEAL, new_game

VARIANTS = conformance.variants(RULES)


def test_the_variants_cover_every_scenario_rule_and_number_of_players():
    settings, every_rule = [options for _, options in VARIANTS], dict.fromkeys(OPTIONAL_RULES, True)
    assert all({"scenario": n} in settings and {"scenario": n, **every_rule} in settings for n in range(1, 8))
    assert all({rule: True} in settings for rule in OPTIONAL_RULES)
    assert {players for players, _ in VARIANTS} == set(RULES.players)


class Turmoil(Starfall):
    """Turn 10, with restless natives on every system and everyone's ships overhead: random play seldom gets there."""

    def set_up(self, game):
        super().set_up(game)
        for hex, holder in [(hex, game.world.features[hex].holder) for hex in game.world.systems]:
            systems.alter(game, hex, natives=Natives("R", 6, 1, 3), conquered=True)
            systems.fortify(game, holder, hex, game.roll(1)[0] - 1, "natives")
            for seat in game.seats:
                if seat == holder or game.roll(1)[0] < 4:
                    fleets.place(game, seat, hex, {"carrier": game.roll(1, 3)[0], "development": 1}, "set_up", None)
                    systems.visit(game, seat, hex)
        return (GameTurn(10),)


def test_random_play_amid_revolts_and_many_sided_battles():
    rules, options = Turmoil(), dict.fromkeys(OPTIONAL_RULES, True)
    games = [conformance.play_at_random(rules, 4, options, seed, AUDIT, scrutiny=0.02) for seed in range(4)]
    assert all(sum(game.actions[kind] for game in games) for kind in ("suppress", "target", "attack"))
    assert all(sum(game.events[kind] for game in games) for kind in ("revolt_ended", "system_taken"))


def untold(game, home):
    fleets.lose(game, TEAL, home, {"military": 1}, "storm")
    game.events.pop()


TAMPERINGS = {
    "Ships differ": untold,
    "Markers are not": lambda game, home: change(game, TEAL, fleets={"B": game.world.empires[TEAL].fleets["A"]}),
    "Features differ": lambda game, home: mark(game, home, holder=None),
    "Developed systems differ": lambda game, home: systems.alter(game, home, developed=False),
    "System Defense differs": lambda game, home: systems.alter(game, home, defense=1),
    "spent more": lambda game, home: systems.fortify(game, TEAL, home, 10, "bought"),
    "has a gap": lambda game, home: game.tell(events.Moved(TEAL, ("1111", "6666"), loose={"military": 1}), None),
}


@pytest.mark.parametrize("fault", TAMPERINGS)
def test_the_audit_notices(fault):
    game = new_game()
    assert not list(AUDIT(game).after(game.events).faults(game))
    TAMPERINGS[fault](game, game.world.empires[TEAL].home)
    assert fault in " ".join(AUDIT(game).after(game.events).faults(game))

"""The conformance suite, from tangled positions that random play from the start seldom reaches."""

from collections import Counter
from random import Random

import pytest

from starhall.games.stelcon import StelCon
from starhall.lab import conformance
from tests.stelcon.figures import HULLS, PINNED
from tests.stelcon.scenes import Scene, books_of

RARE = {"eliminated", "sector_abandoned", "drive_to", "lose_ship"}


class AtWar(StelCon):
    """Sectors are held by lot, so fleets have few ways back. In the variant, half the seats have lost their homes."""

    def load_components(self):
        return PINNED

    def set_up(self, game):
        random, seats = Random(game.roll(1, 10**9)[0]), game.seats
        scene = Scene(len(seats), seed=random.randrange(10**9))
        places = [at for at in scene.table.layout.locations if at[0] in "LRT"]
        random.shuffle(places)
        for number, seat in enumerate(seats):
            held = places[number :: len(seats)][:2]
            for at in held:
                scene.sector(at, seat, next(it for it in scene.game.world.decks["sector"] if it != "papathan_node"))
            dispossessed = game.options.victory_points and number % 2
            if dispossessed:
                scene.sector(scene.table.home(seat), seats[number - 1])
            for hull in HULLS[: 1 if dispossessed else 5]:
                at = random.choice(places[1:3]) if number == 0 else held[0]  # The first seat is attacking.
                scene.ship(seat, hull, at, random.choice(("squad", "gun", "engine")))
            scene.hand(seat, *scene.game.world.decks["conquest"][-5:])
        game.world = scene.start(step="operations").game.world
        return [pending.step for pending in reversed(scene.game.state.stack)]


def test_random_play_at_war_is_sound_and_reaches_the_rare_events():
    rules, reached = AtWar(), Counter()
    for seed in range(20):
        options = {"victory_points": seed % 4 > 0, "round_limit": 2}
        coverage = conformance.play_at_random(rules, rules.players[seed % 5], options, seed, books_of, scrutiny=0)
        reached += coverage.actions + coverage.events
    assert RARE - set(reached) == set()


@pytest.mark.parametrize("players", StelCon.players)
def test_defaults_end_a_war(players):
    coverage = conformance.play_defaults(AtWar(), players, {"victory_points": True}, seed=players, audit=books_of)
    assert coverage.events["game_ended"] == 1

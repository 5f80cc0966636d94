"""The conformance suite, from a crowded late position that random play from turn 1 does not reach."""

from collections import Counter
from random import Random

import pytest

from starhall.games.stellar_conquest import StellarConquest
from starhall.games.stellar_conquest.audit import AUDIT
from starhall.games.stellar_conquest.rules import control
from starhall.games.stellar_conquest.rules.sequence import GameTurn
from starhall.lab import conformance
from tests.stellar_conquest.scenes import CANIS, DENEB, DIPHDA, INDI, KAPETYN, OPHIUCHI, Scene

STARS = (CANIS, DIPHDA, DENEB, INDI, KAPETYN, OPHIUCHI)
ARSENAL = ("speed_3", "missile_base", "advanced_missile_base", "fighter_ship", "death_star", "industrial_technology")
MARVELS = ("improved_weaponry", "planet_shield", "robotic_industry", "unlimited_range", "unlimited_communications")


class AtWar(StellarConquest):
    """Neighbouring stars, each with a fleet and with colonies that are fortified or conquered."""

    def set_up(self, game):
        random = Random(game.roll(1, 10**9)[0])
        scene = Scene(len(game.seats), turn=35)
        for seat in game.seats:
            scene.technologies(seat, *ARSENAL, *random.sample(MARVELS, 3))
        for number, star in enumerate(STARS):
            holder = game.seats[number % len(game.seats)]
            rival = random.choice([seat for seat in game.seats if seat != holder])
            scene.ships(holder, star, **{ship: random.randint(1, 2) for ship in ("corvette", "fighter", "death_star")})
            scene.ships(holder, star, scout=1, transport=3, cet=True)
            scene.ships(holder, star, transport=2, people=rival)
            for planet in scene.card(star):
                if random.random() < 0.3:
                    scene.colony(holder, planet, 10, people=rival, factories=5)
                else:
                    owner = random.choice(game.seats)
                    scene.colony(owner, planet, 10, factories=5, missile_base=2, advanced_base=random.randint(0, 2))
        control.update_sieges(scene.game)
        game.world = scene.game.world
        return [GameTurn(35)]


def test_random_play_at_war_is_sound_and_reaches_the_rare_actions():
    rules, reached = AtWar(), Counter()
    for seed, (players, options) in enumerate(conformance.variants(rules)):
        coverage = conformance.play_at_random(rules, players, options, seed, AUDIT, scrutiny=0.005)
        reached += coverage.actions + coverage.optional_fields + coverage.events
    rare = {"scuttle", "destroy_factories", "destroy_population", "proceed", "fight", "transports_reverted"}
    rare |= {"move.captives", "aim.death_star", "aim.missile_base", "aim.advanced_base"}
    assert rare <= set(reached)


@pytest.mark.parametrize("players", StellarConquest.players)
def test_defaults_end_a_war(players):
    assert conformance.play_defaults(AtWar(), players, {}, seed=players, audit=AUDIT).events["game_ended"] == 1

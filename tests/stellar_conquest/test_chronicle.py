"""Growth, luck and the map with the fog lifted."""

from math import sqrt

import pytest
from lxml import html

from starhall.engine.dice import Dice
from starhall.games.stellar_conquest.chronicle import CHRONICLE
from starhall.games.stellar_conquest.rules.barrage import Fire
from starhall.games.stellar_conquest.rules.exploration import Exploration
from starhall.screen import Scene as Page
from starhall.screen.chronicle import luck_of
from tests.stellar_conquest.battles import INNER, battle
from tests.stellar_conquest.scenes import BARNARD, CANIS, CETI, HAMAL, ROSE, SCORPII, TEAL, Scene
from tests.support.reader import Reader


def luck_in(scene, *steps, trials=1500):
    chances = []
    for seed in range(trials):
        game = scene.game.clone()
        game.state.dice, game.events = Dice.from_seed(seed), []
        for step in steps:
            step.run(game)
        chances += CHRONICLE.chances(game.events, game)
    luck = luck_of(chances)
    for it in (each for seats in luck.values() for each in seats.values()):
        assert it.actual == pytest.approx(it.expected, abs=3.5 * sqrt(it.variance))
    return luck


def test_hits_are_expected_as_often_as_they_come():
    scene = battle({"corvette": 2, "death_star": 1}, {"fighter": 2}, technologies={TEAL: ("improved_weaponry",)})
    scene.do(scene.view(TEAL).decision.default)
    scene.view(ROSE).decision.default.apply(scene.game, ROSE)
    hits = luck_in(scene, Fire())["Hits scored"]
    assert hits[TEAL].throws > 3 * 1500 > hits[ROSE].throws > 1500


def test_explorers_and_cards_are_expected_as_they_come_and_only_a_first_draw_counts():
    scene = Scene()
    scene.card(CANIS, 24)
    scene.explored(ROSE, CANIS)
    scene.ships(TEAL, CANIS, scout=2)
    for seat, star in ((TEAL, SCORPII), (TEAL, CETI), (ROSE, CETI)):
        scene.ships(seat, star, corvette=1)
    luck = luck_in(scene, Exploration(TEAL), Exploration(ROSE))
    assert luck["Ships that survived exploring"][TEAL].expected == pytest.approx(2500)
    draws = luck["Points on the star cards drawn"]
    assert {seat: it.throws for seat, it in draws.items()} == {TEAL: 3000}
    assert draws[TEAL].expected / 3000 == pytest.approx(44 / 19, abs=0.01)


def test_an_empire_is_measured():
    scene = Scene()
    scene.colony(TEAL, INNER, 20, factories=4)
    scene.technologies(TEAL, "industrial_technology")
    scene.ships(TEAL, BARNARD, scout=1, transport=3, corvette=2, fighter=1)
    scene.start_production().produce()
    assert list(CHRONICLE.measures(scene.view(TEAL)).values()) == [3, 27, 28, 36, 1]


def test_with_the_fog_lifted_every_panel_shows_the_secrets():
    scene = Scene(private_battles=True)
    scene.colony(ROSE, INNER, 17, missile_base=2)
    scene.technologies(ROSE, "speed_3")
    scene.ships(ROSE, SCORPII, fighter=3, destination=HAMAL)
    scene.ships(TEAL, SCORPII, corvette=2)
    scene.start().end_movement()
    page = Reader(scene.game, None, None, scene.log)

    def text(view, **ui):
        shown = Page(scene.game.rules, view, page.screen.read_ui(view, ui), page.sitters, lambda _: [], 0, "", "", "")
        return html.tostring(html.fromstring(page.screen.draw(shown).chrome), encoding="unicode")

    for ui, secret in (
        ({}, "Battle at Scorpii"),
        ({"hex": SCORPII}, "3 fighters, bound for Hamal"),
        ({"hex": SCORPII}, "17 million people"),
        ({"tab": "account"}, "17 million, 2 missile bases"),
        ({"tab": "account"}, "3 fighters for Hamal"),
        ({"tab": "empire"}, "Speed 3"),
    ):
        assert secret in text(CHRONICLE.unveiled(scene.game), **ui)
        assert secret not in text(scene.view(), **ui)

"""Growth, luck, and the table with its secrets shown."""

from math import sqrt

import pytest
from lxml import html

from starhall import screen
from starhall.games.stelcon import rehearsal
from starhall.games.stelcon.chronicle import CHRONICLE
from starhall.games.stelcon.rules import combat, exploration
from starhall.games.stelcon.rules.verbs import VERBS
from starhall.games.stelcon.screen import SCREEN
from starhall.screen.chronicle import luck_of
from tests.stelcon.scenes import AMBER, ROSE, TEAL, Scene
from tests.stelcon.test_forecast import TIMES, trials
from tests.stelcon.test_screen import reader


def skirmish(*dice):
    scene = Scene()
    scene.sector("L1", ROSE, "murk")
    scene.sector("T1", TEAL, "kestrel")
    cannon = scene.attach("T1", "planetary_cannon")
    scene.ship(TEAL, "probe", "L1", "gun")
    scene.hand(TEAL, "warriors_fate")
    scene.dice(*dice)
    return scene.start_battle("L1"), cannon


def test_every_kind_of_throw_has_the_mean_and_the_variance_of_real_ones():
    scene, cannon = skirmish()
    shot = rehearsal.played_by(scene.view(TEAL), {"kind": "use", "card": cannon, "mode": "fire"})
    fate = rehearsal.played_by(scene.view(TEAL), {"kind": "play", "card": "warriors_fate", "mode": "extra_die"})
    thrown = []
    for trial in trials(scene.game):
        VERBS["fire"].act(trial, shot)
        combat.roll(trial)
        VERBS["extra_die"].act(trial, fate)
        exploration.explore(trial, TEAL, "L1")
        thrown += CHRONICLE.chances(trial.events, trial)
    luck = luck_of(thrown)
    assert len(luck) == 4
    for what, seats in luck.items():
        for seat, it in seats.items():
            assert it.throws == TIMES
            assert abs(it.actual - it.expected) < 4 * sqrt(it.variance)
            squares = sum((one.actual - one.expected) ** 2 for one in thrown if one[:2] == (seat, what))
            assert squares == pytest.approx(it.variance, rel=0.05)


def test_one_sides_good_die_is_the_others_bad_luck():
    scene, _ = skirmish(6, 2)
    scene.pass_to("post")
    assert [it[:4] for it in CHRONICLE.chances(scene.log, scene.game)] == [
        (TEAL, "Pips ahead of the enemy’s die", 4, 0),
        (ROSE, "Pips ahead of the enemy’s die", -4, 0),
    ]


def test_an_empire_is_measured():
    scene, _ = skirmish()
    assert CHRONICLE.measures(scene.view(TEAL)) == {
        "Fuel made": 6,
        "Firepower": 3,
        "Places held": 2,
        "Victory points": 0,
    }


@pytest.mark.parametrize(
    ("ui", "secrets"),
    [
        ({"at": "L0"}, ["Stronghold"]),
        ({"tab": "account"}, ["face down: Stronghold", "1 card: Hubris"]),
        ({"tab": "empire"}, ["on top: Nebula", "on top: Murk", "Holds Hubris"]),
    ],
)
def test_with_the_fog_lifted_the_panels_tell_each_secret(ui, secrets):
    scene = Scene()
    scene.face_down("L0", "stronghold", AMBER)
    scene.hand(ROSE, "hubris")
    scene.top("conquest", "nebula")
    scene.top("sector", "murk")
    sitters = reader(scene.start()).sitters

    def panel(view):
        shown = view, SCREEN.read_ui(view, ui), sitters, lambda _: [], 0, "", "", None
        chrome = SCREEN.draw(screen.Scene(scene.game.rules, *shown, preview="replay")).chrome
        return " ".join(html.fromstring(f"<main>{chrome}</main>").get_element_by_id("side").text_content().split())

    assert [it for it in secrets if it in panel(CHRONICLE.unveiled(scene.game))] == secrets
    assert [it for it in secrets if it in panel(scene.view())] == []

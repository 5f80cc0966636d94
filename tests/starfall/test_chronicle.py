"""Growth, luck and the open map."""

from statistics import fmean

import pytest
from lxml import html
from msgspec.structs import replace

from starhall.engine.dice import Dice
from starhall.games.starfall.chronicle import CHRONICLE
from starhall.games.starfall.rules import colonization, discovery, siege
from starhall.games.starfall.rules.encounters import Strike
from starhall.games.starfall.rules.improvement import Improve
from starhall.games.starfall.rules.operations import Fight
from starhall.games.starfall.screen import SCREEN
from starhall.screen import Scene as Page
from tests.starfall.scenes import AMBER, FAR, HOME, ROSE, TEAL, Scene, d66, totals
from tests.starfall.test_screen import reading

RUNS = 2000


def test_an_empire_is_measured():
    scene = Scene().system(FAR, TEAL, 4, defense=5).system("1126", known={TEAL: 0}).fleet(TEAL, HOME, carrier=2)

    assert list(CHRONICLE.measures(scene.start().view()).values()) == [16, 1, 3, 26, 5]


def test_each_expectation_and_variance_is_that_of_many_real_rolls():
    scene = Scene(technological_improvement=True).system(FAR, ROSE, defense=8).system("3311", TEAL, 5)
    scene.fleet(TEAL, FAR, "A", military=3).fleet(TEAL, "3311", "B", development=3).start()
    game, view, world = scene.game, scene.view(), scene.game.world
    game.state.dice, game.events = Dice.from_seed(2), []
    for _ in range(RUNS):
        game.world = world
        discovery.search(game, view, TEAL, "3366", "system")
        colonization.attempt(game, TEAL, "3311", "develop")
        Strike(TEAL, FAR, "storm").run(game)
        siege.Bombardment(TEAL, FAR, "conquer", ROSE).run(game)
        Improve("11", None, 12).apply(game, TEAL)
    chances = list(CHRONICLE.chances(game.events, game))

    kinds = {it.what for it in chances}
    assert len(kinds) == 7
    for what in kinds:
        throws = [it for it in chances if it.what == what]
        variance = fmean(it.variance for it in throws)
        assert abs(fmean(it.actual - it.expected for it in throws)) < 4 * (variance / len(throws)) ** 0.5, what
        assert fmean((it.actual - it.expected) ** 2 for it in throws) == pytest.approx(variance, rel=0.2), what


def test_a_battles_luck_is_good_for_one_side_and_bad_for_the_other():
    scene = Scene(3, controller=AMBER, scenario=6).enemy(FAR, 3).fleet(TEAL, FAR, military=3).operate()

    scene.dice(*totals(2, 7)).do(Fight(FAR))

    luck = {(it.seat, it.what): it.actual > it.expected for it in CHRONICLE.chances(scene.log, scene.game)}
    assert luck == {
        (seat, f"Hits {how} in combat"): seat == TEAL for seat in (TEAL, AMBER) for how in ("scored", "escaped")
    }


def replayed(scene, view, **ui):
    heard = [event for event in scene.log if event.seen_by(view.seat)]
    page = Page(
        scene.game.rules,
        view,
        SCREEN.read_ui(view, ui),
        reading(scene).sitters,
        lambda _: heard,
        0,
        "",
        "",
        "",
        preview="replay",
    )
    return " ".join(" ".join(html.fromstring(f"<main>{SCREEN.draw(page).chrome}</main>").itertext()).split())


@pytest.mark.parametrize(
    ("ui", "secrets"),
    [
        ({"hex": FAR}, ["7 Military ships", "Fleet B a dummy", "Cold 9", "System Defense 4"]),
        ({"hex": "1124"}, ["quadrant 55"]),
        ({"tab": "account"}, ["7 Military ships", "Cold 9", "defense 4", "quadrant 55", "Score 15"]),
    ],
)
def test_with_the_fog_lifted_the_panels_tell_every_secret(ui, secrets):
    scene = Scene().system(FAR, ROSE, planets=("C9",), defense=4).point("1124", "55")
    scene.fleet(ROSE, FAR, "A", military=7).fleet(ROSE, FAR, "B").start()

    unveiled, fogged = (replayed(scene, view, **ui) for view in (CHRONICLE.unveiled(scene.game), scene.view(None)))

    assert [it for it in secrets if it not in unveiled or it in fogged] == []


def test_a_replay_tells_a_find_and_does_not_stop_for_it():
    scene = Scene().fleet(TEAL, FAR, "A", explorer=1).move().dice(*d66(22, 33, 12, 12))
    scene.do(discovery.Search("A", "system"))

    text = replayed(scene, replace(scene.view(), decision_id=None, anytime_id=None, question=None))

    assert f"You found a system at {FAR}" in text
    assert "has found" not in text

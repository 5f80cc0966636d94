"""The guided game, for a learner who goes badly astray."""

import pytest

from starhall.games.stellar_conquest.guide import GUIDE, LAST_LESSON_TURN
from starhall.hall import Hall, sequels
from tests.stellar_conquest.scenes import BARNARD, CANIS, SCORPII, TEAL
from tests.support.visitor import Visitor
from tests.test_guides import follow


@pytest.fixture
def learner(tmp_path):
    with Hall(tmp_path, strict_bots=True) as hall:
        yield Visitor(hall, hall.found(sequels.guided("stellar-conquest")).id, TEAL)


def view_of(learner):
    return learner.hall.look(learner.table_id, TEAL).view


def follow_to(learner, title):
    while title not in (coach := learner.find("#coach")).text_content():
        learner.click(coach.get("data-target"))


def order_the_fleet(learner, kind, **fields):
    origin, groups = next(iter(view_of(learner).me.stacks.items()))
    action = {"kind": kind, "origin": origin, "ships": {group.id: group.count for group in groups}, **fields}
    learner.send({"kind": "act", "action": action})


def test_each_lesson_is_short():
    assert max(len(lesson.text.split()) for lesson in GUIDE.lessons) <= 35


@pytest.mark.parametrize("mistake", ["barnard", "held"])
def test_a_fleet_that_is_sent_astray_or_held_is_still_brought_to_settle_and_produce(learner, mistake):
    follow_to(learner, "Send a scout")
    order_the_fleet(learner, "send", destination=BARNARD if mistake == "barnard" else SCORPII)
    learner.click("#actions .primary")
    if mistake == "held":
        order_the_fleet(learner, "hold")
    follow(learner, 90)
    view = view_of(learner)
    assert view.turn < LAST_LESSON_TURN
    assert SCORPII in view.me.home_stars
    assert "industrial_technology" in view.me.technologies


def test_a_dialog_is_closed_before_the_panel_beneath_it(learner):
    follow_to(learner, "Send a scout")
    learner.click("[aria-label='Your empire']")
    learner.click(f"#target-{CANIS}")
    assert learner.find("#coach").get("data-target").startswith("#dialog")


def test_lessons_that_a_fleet_stalled_for_good_can_never_finish_are_let_go(learner):
    follow_to(learner, "Send a scout")
    order_the_fleet(learner, "send", destination=CANIS)
    learner.click("#actions .primary")
    follow(learner, 5)
    assert learner.find("#farewell") is not None


def test_a_win_by_the_computer_is_not_put_down_to_the_learner_who_resigned(learner):
    follow(learner, 70)
    learner.send({"kind": "act", "action": {"kind": "resign"}})
    assert view_of(learner).result.winners == (learner.seat,)
    assert "The computer won in your place." in learner.find("#prompt").text_content()
    assert "You rule" not in learner.find("#scores").text_content()

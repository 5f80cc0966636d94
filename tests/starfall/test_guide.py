"""What the guided game promises beyond the tests of every guide."""

import pytest

from starhall.games.starfall.guide import LESSONS
from starhall.games.starfall.guide.position import COLONY, NATIVES, PRIZE
from starhall.hall import Hall, sequels
from tests.support.visitor import Visitor
from tests.test_guides import follow


@pytest.fixture
def learner(tmp_path):
    with Hall(tmp_path, strict_bots=True) as hall:
        made = hall.found(sequels.guided("starfall"))
        yield Visitor(hall, made.id, made.places[0].seat)


def view_of(learner):
    return learner.hall.look(learner.table_id, learner.seat).view


def test_a_lesson_fits_on_a_phone():
    assert max(len(lesson.text.split()) for lesson in LESSONS) <= 35


def test_a_learner_who_does_as_told_finds_charts_conquers_and_settles_in_two_turns(learner):
    follow(learner, 60)

    view = view_of(learner)
    assert len(view.me.charts) == 3
    assert view.me.surveys[NATIVES].conquered
    assert COLONY in view.developed
    learner.send({"kind": "show", "changes": {"tab": "log"}})
    assert "You found a system" in learner.find("#panel-log").text_content()
    [turn] = [it for it in learner.page.cssselect("#panel-log section") if f"colonize {PRIZE}" in it.text_content()]
    assert turn.find("h3").text_content().startswith("Turn 2")


@pytest.mark.parametrize("ships", [{"explorer": 3}, {"military": 4}, {"development": 4}])
def test_lessons_pass_when_their_ships_have_been_scrapped(learner, ships):
    learner.send({"kind": "act", "action": {"kind": "scrap", "fleet": "A", "ships": ships}})

    assert len(follow(learner, 70)) < len(LESSONS)
    assert learner.find("#farewell") is not None


def test_a_win_by_the_computer_is_not_put_down_to_the_learner_who_resigned(learner):
    follow(learner, 70)
    learner.send({"kind": "act", "action": {"kind": "resign"}})
    assert view_of(learner).result.winners == (learner.seat,)
    assert "The computer won in your place." in learner.find("#prompt").text_content()
    assert "You rule" not in learner.find("#scores").text_content()

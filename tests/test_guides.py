"""Each guided game can be finished by clicking what it points at, whatever else is clicked on the way."""

from random import Random

import pytest

from starhall import catalog
from starhall.hall import Hall, sequels
from starhall.screen.rulebook import rulebook_of
from tests.support.visitor import Visitor

every_game = pytest.mark.parametrize("game_id", catalog.game_ids())
MOST_CLICKS = 150  # About ten minutes, with the reading.


@pytest.fixture
def learner(game_id, tmp_path):
    with Hall(tmp_path, strict_bots=True) as hall:
        made = hall.found(sequels.guided(game_id))
        yield Visitor(hall, made.id, made.places[0].seat)


def follow(learner, most, meddle=lambda: None):
    """Returns the lessons that were shown."""
    shown, trail = set(), []
    while (coach := learner.find("#coach")) is not None:
        trail.append((learner.frame["ui"]["lesson"], coach.get("data-target")))
        assert len(trail) <= most, trail[-12:]
        assert coach.get("data-target"), f"Nobody else is playing, yet it says to wait: {coach.text_content()}"
        assert learner.find(coach.get("data-target")) is not None, trail[-3:]
        shown.add(learner.frame["ui"]["lesson"])
        refusal = learner.frame["ui"].get("refusal")
        learner.click(coach.get("data-target"))
        assert learner.frame["ui"].get("refusal") in (None, refusal), trail[-3:]
        meddle()
    return shown


@every_game
def test_following_the_guide_passes_every_lesson_by_doing_it(game_id, learner):
    lessons, book = catalog.part(game_id, "guide").GUIDE.lessons, rulebook_of(catalog.rules(game_id).package)
    assert follow(learner, MOST_CLICKS) == set(range(len(lessons)))
    assert learner.find("#farewell") is not None
    assert sum(lesson.done is not None for lesson in lessons) >= 5
    assert [lesson.rule for lesson in lessons if not book.cited(lesson.rule)] == []


@every_game
@pytest.mark.parametrize("seed", range(3))
def test_it_survives_wrong_clicks_and_a_page_that_has_lost_its_place(learner, seed):
    random, left = Random(seed), [6]

    def meddle():
        if left[0] and random.random() < 0.15:
            left[0] -= 1
            wrong = [it for it in learner.within_reach() if "resign" not in it.get("data-do", "")]
            learner.click(random.choice([it for it in wrong if it.get("id") != "lesson-next"]))
            if left[0] == 3:
                learner.frame["ui"] = {}
                learner.send()

    follow(learner, 3 * MOST_CLICKS, meddle)
    assert learner.find("#farewell") is not None
    assert left[0] < 6

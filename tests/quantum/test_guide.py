"""The guided game, beyond what every game's guide is held to."""

import pytest

from starhall.games.quantum import orders
from starhall.games.quantum.guide import GUIDE
from starhall.hall import Hall, sequels
from tests.support.visitor import Visitor
from tests.test_guides import follow

MOST_WORDS = 35  # On a phone, a lesson takes its room from the map.


@pytest.fixture
def learner(tmp_path):
    with Hall(tmp_path, strict_bots=True) as hall:
        made = hall.found(sequels.guided("quantum"))
        yield Visitor(hall, made.id, made.places[0].seat)


def race_of(learner):
    return learner.hall.look(learner.table_id, learner.seat).view.desk.race


def write(learner, *lines):
    for line in lines:
        learner.send({"kind": "act", "action": line})


def test_lessons_are_short():
    assert [it.title for it in GUIDE.lessons if len(it.text.split()) > MOST_WORDS] == []


def test_the_learner_settles_explores_researches_builds_and_wins_a_battle(learner):
    follow(learner, 50)

    race = race_of(learner)
    assert [it.type for it in race.populations.values()] == ["homeworld", "colony", "colony"]
    assert (list(race.projects), race.ships["S7"].design.hull, race.kills) == (["fusion"], "DD", 1)
    assert len(race.charts) >= 8


def test_with_the_money_spent_it_goes_on_to_the_next_years_income(learner):
    write(learner, orders.Build("Cruiser", race_of(learner).home, 3), orders.Research("electronics"))
    learner.click("#lesson-next")
    assert "You cannot pay for it this year" in learner.find("#coach").text_content()

    follow(learner, 80)

    assert race_of(learner).convoys >= 1


def test_with_every_ship_scuttled_it_still_comes_to_its_end(learner):
    write(learner, *map(orders.Scuttle, race_of(learner).ships))

    follow(learner, 80)

    assert learner.find("#farewell") is not None

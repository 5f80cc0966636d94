"""The guided game tells the story that its lessons promise, in the learner's own time."""

import pytest

from starhall.games.stelcon import events
from starhall.games.stelcon.guide import GUIDE
from starhall.hall import Hall, fairness, sequels
from tests.support.visitor import Visitor
from tests.test_guides import follow


@pytest.fixture
def learner(tmp_path, clock):
    with Hall(tmp_path, strict_bots=True, clock=lambda: clock.now) as hall:
        made = hall.found(sequels.guided("stelcon"))
        yield Visitor(hall, made.id, made.places[0].seat)


def heard(learner, kind):
    log = learner.hall.log(learner.hall.look(learner.table_id, learner.seat))
    return [entry.event for entry in log if isinstance(entry.event, kind)]


def read_on(learner):
    while learner.find("#coach").get("data-target") == "#lesson-next":
        learner.click("#lesson-next")


def test_the_lessons_are_short():
    assert [lesson.title for lesson in GUIDE.lessons if len(lesson.text.split()) > 35] == []


def test_on_fair_dice_militia_fall_and_changing_fate_turns_the_battle_with_no_clock_running(learner):
    timed = []

    def look_for_a_clock():
        timed.append(learner.hall.look(learner.table_id, learner.seat).desk.own.deadline)

    follow(learner, 70, look_for_a_clock)
    assert not any(timed)
    militia, rival, *_ = heard(learner, events.BattleDecided)
    assert (militia.defender, militia.outcome.winner) == ((), "attacker")
    assert (rival.outcome.attacker.score, rival.outcome.defender.score) == (10, 9)
    assert "changing_fate" in [term.name for term in rival.outcome.attacker.terms]
    with learner.hall.store.database.reading() as db:
        assert fairness.check(db, learner.table_id).faults == []


def test_a_learner_who_ends_the_first_turn_at_once_is_taught_in_the_next(learner):
    read_on(learner)
    learner.click("#actions [data-key=e]")
    follow(learner, 150)
    assert [it.ship for it in heard(learner, events.ShipBuilt) if it.seat == learner.seat][:1] == ["teal-probe"]


def test_a_learner_who_undoes_the_wrong_ship_misses_no_lesson(learner):
    read_on(learner)
    learner.click("#build-corvette")
    learner.click("#actions [data-key=u]")
    titles = [lesson.title for lesson in GUIDE.lessons]
    assert follow(learner, 70) == set(range(titles.index("Production"), len(titles)))


def test_the_battle_that_the_main_button_fights_is_listed_first(learner):
    while learner.find("#panel-operations") is None:
        learner.click(learner.find("#coach").get("data-target"))
    fights = [it.get("aria-label") for it in learner.page.cssselect("#panel-operations [id^=fight-]")]
    assert fights == [learner.find("#actions [data-key=e]").text_content().strip(), "Fight at Kestrel"]


def test_one_squad_is_enough_for_the_lesson_on_guarding(learner):
    follow(learner, 70)
    assert len([it for it in heard(learner, events.CraftPlaced) if (it.seat, it.at) == (learner.seat, "H0")]) == 1

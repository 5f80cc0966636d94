"""Simultaneous drafts: teams, faults in the whole plan, interrupts and whole order sheets."""

import pytest
from msgspec.structs import replace

from starhall.engine import Commit, RemoveLine, Reopen, Rewrite, Undo, redraft
from starhall.engine.drafts import MOST_LINES
from tests.engine.toys import council, ledger, reloaded
from tests.engine.toys.council import Hire, Launch, Nap, Raid, Sheet, Yield
from tests.engine.toys.helpers import AMBER, ROSE, TEAL, VIOLET, refused, seen
from tests.engine.toys.ledger import Books, Build, Design, Skipped


def play(game, seat, *actions):
    for action in actions:
        game.apply(seat, action)


def test_teammates_share_a_draft_of_which_rivals_see_nothing():
    game = council.planning()
    before = {seat: seen(game, seat) for seat in (ROSE, VIOLET, None)}
    teammates_id = game.view(AMBER).decision.id
    assert game.apply(TEAL, Launch(1)) == []
    assert game.view(AMBER).decision.id == teammates_id
    game.apply(AMBER, Hire())
    assert game.view(TEAL).draft.lines == game.view(AMBER).draft.lines == (Launch(1), Hire())
    assert {seat: seen(game, seat) for seat in before} == before
    game.apply(AMBER, Commit())
    assert {seat: seen(game, seat) for seat in before} == before
    game.apply(TEAL, Commit())
    assert game.waiting == game.view(None).waiting == (ROSE, VIOLET)


def test_an_edit_asks_a_teammate_who_had_committed_again():
    game = council.planning()
    game.apply(AMBER, Commit())
    assert game.view(TEAL).waiting == (TEAL, ROSE, VIOLET)
    game.apply(TEAL, Hire())
    game.apply(TEAL, Commit())
    assert game.waiting == (AMBER, ROSE, VIOLET)


def test_a_fault_in_the_whole_plan_bars_the_commit_and_the_default_repairs_it():
    game = council.planning()
    play(game, TEAL, Hire(), Launch(1), Launch(2))
    assert "commit" not in game.view(AMBER).decision.kinds
    assert refused(game, AMBER, Commit()) == "7.3"
    while game.result is None:
        game.apply(game.waiting[0], game.view(game.waiting[0]).decision.default)
    assert game.result.scores == {TEAL: 1, AMBER: 1, ROSE: 0, VIOLET: 0}


def test_drafts_wait_under_an_interrupt_and_are_rechecked_after_it():
    game = council.planning()
    play(game, ROSE, Hire(), Hire(), Hire(), Launch(3), Commit())
    play(game, TEAL, Hire(), Raid())
    assert game.waiting == (ROSE,)
    assert refused(game, AMBER, Hire()) == "turn"
    game = reloaded(game)
    game.apply(ROSE, Yield(2))

    assert game.view(TEAL).draft.lines == (Hire(),)
    draft = game.view(VIOLET).draft
    assert (draft.sheet, list(draft.struck), draft.committed) == (Sheet(unspent=1, crews=3), [3], False)
    assert refused(game, VIOLET, Commit()) == "7.1"
    assert game.view(VIOLET).decision.default == RemoveLine(3)


@pytest.mark.parametrize(("tribute", "still_sealed"), [(0, True), (1, False)])
def test_a_commit_survives_an_interrupt_only_if_the_whole_plan_is_still_sound(tribute, still_sealed):
    game = council.planning()
    play(game, ROSE, Hire(), Hire(), Launch(2), Commit())
    game.apply(VIOLET, Commit())
    game.apply(TEAL, Raid())
    game.apply(ROSE, Yield(tribute))
    assert game.view(ROSE).draft.struck == {}
    assert game.view(ROSE).draft.committed is still_sealed


def test_a_private_action_during_drafting_does_not_show_in_rivals_ids():
    game = council.planning()
    before = seen(game, ROSE)
    game.apply(TEAL, Nap())
    assert game.view(TEAL).naps == 1
    assert seen(game, ROSE) == before


def test_reopening_keeps_the_draft_and_gives_a_new_id():
    game = council.planning()
    assert refused(game, TEAL, Reopen()) == "draft"
    game.apply(TEAL, Hire())
    ids = {seat: game.view(seat).decision.id for seat in game.seats}
    game.apply(TEAL, Commit())
    assert refused(game, TEAL, Hire()) == "turn"
    assert refused(game, AMBER, Reopen()) == "draft"
    game.apply(TEAL, Reopen())
    assert game.view(TEAL).draft.lines == (Hire(),)
    assert [seat for seat in game.seats if game.view(seat).decision.id != ids[seat]] == [TEAL]


def test_reopening_an_empty_draft_gives_a_blank_sheet_whatever_sealed_it(monkeypatch):
    game, seal = ledger.start(), Commit.edit
    blank = game.view(TEAL).draft
    monkeypatch.setattr(Commit, "edit", lambda self, view: replace(seal(self, view), sheet="marked"))
    game.apply(TEAL, Commit())
    assert game.view(TEAL).draft.sheet == "marked"
    game.apply(TEAL, Reopen())
    assert game.view(TEAL).draft == blank


def test_the_last_commit_cannot_be_reopened():
    game = ledger.start()
    game.apply(TEAL, Commit())
    game.apply(ROSE, Commit())
    assert game.view(ROSE).year == 2
    assert refused(game, ROSE, Reopen()) == "draft"


def test_undo_steps_back_through_a_draft_whatever_rivals_write():
    game = council.planning()
    play(game, TEAL, Hire(), Launch(1), RemoveLine(0))
    play(game, ROSE, Hire(), Commit())
    game = reloaded(game)
    for lines in [(Hire(), Launch(1)), (Hire(),), ()]:
        game.apply(TEAL, Undo())
        assert game.view(TEAL).draft.lines == lines
    assert refused(game, TEAL, Undo()) == "undo"
    assert game.view(ROSE).draft.lines == (Hire(),)
    assert game.view(ROSE).draft.confirmed == (ROSE,)


def test_a_teammates_edit_closes_undo():
    game = council.planning()
    game.apply(TEAL, Hire())
    game.apply(AMBER, Launch(1))
    assert refused(game, TEAL, Undo()) == "undo"
    game.apply(AMBER, Undo())
    assert game.view(TEAL).draft.lines == (Hire(),)


SHEET = [
    {"kind": "design", "name": "  Scout  "},
    {"kind": "build", "design": "Hammer"},
    {"kind": "build", "design": "Scout", "count": 2},
    {"kind": "build", "design": "Scout", "count": 2},
    {"kind": "build", "design": "Scout"},
]


def test_a_bad_line_of_a_whole_sheet_is_struck_and_the_rest_stands():
    game = ledger.start()
    play(game, TEAL, {"kind": "rewrite", "lines": SHEET}, {"kind": "commit"})
    game = reloaded(game)
    assert game.view(TEAL).draft.standing_lines == (Design("Scout"), Build("Scout", 2), Build("Scout", 1))
    assert game.apply(ROSE, Commit()) == [Skipped(2, "Q2", audience=(TEAL,)), Skipped(4, "Q3", audience=(TEAL,))]
    assert game.view(TEAL).books == Books(reserve=11, designs=("Scout",), ships=3)
    assert game.view(TEAL).draft.lines == ()


def test_the_last_sheet_replaces_earlier_ones_whole():
    game = ledger.start()
    play(game, TEAL, Rewrite(tuple(SHEET)), Commit(), Reopen(), Rewrite((Design("Fort"),)), Commit())
    game.apply(ROSE, Commit())
    assert game.view(TEAL).books == Books(reserve=20, designs=("Fort",))


def test_reordering_lines_rechecks_them():
    game = ledger.start()
    game.apply(TEAL, Rewrite((Build("Scout"), Design("Scout"))))
    assert list(game.view(TEAL).draft.struck) == [0]
    game.apply(TEAL, Rewrite(game.view(TEAL).draft.lines[::-1]))
    assert (game.view(TEAL).draft.struck, game.view(TEAL).draft.sheet.ships) == ({}, 1)


def test_a_forecast_stores_nothing():
    game = ledger.start()
    before = seen(game, TEAL)
    assert redraft(game.view(TEAL), [Design("Scout"), Build("Scout", 3)]).sheet.reserve == 1
    assert seen(game, TEAL) == before


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


@pytest.mark.parametrize(
    "lines",
    [
        None,
        "design",
        {"kind": "design"},
        [None],
        [{"name": "Scout"}],
        [{"kind": "commit"}],
        [Commit()],
        [{"kind": "design"}],
        [{"kind": "design", "name": 7}],
        [{"kind": "design", "name": "\ud800"}],
        [{"kind": "design", "name": "x" * 5000}],
        [{"kind": "design", "name": object()}],
        [{"kind": "design", "name": nested(5000)}],
        [{"kind": "design", "name": "Scout", "colour": "red"}],
        [{"kind": "build", "design": "Scout", "count": 10**5000}],
    ],
    ids=range(15),
)
def test_a_sheet_with_something_that_is_no_order_is_refused_whole(lines):
    game = ledger.start()
    game.apply(TEAL, Design("Kept"))
    assert refused(game, TEAL, {"kind": "rewrite", "lines": lines}) == "form"


def test_a_full_draft_offers_no_more_lines():
    game = ledger.start()
    assert refused(game, TEAL, Rewrite((Build("None"),) * (MOST_LINES + 1))) == "draft"
    game.apply(TEAL, Rewrite((Build("None"),) * MOST_LINES))
    assert game.view(TEAL).decision.kinds == ("rewrite", "remove_line", "commit")
    assert refused(game, TEAL, Design("One more")) == "draft"

"""Moves queued ahead, and turns that need no defender."""

import pytest

import starhall
from starhall import IllegalAction, to_json
from starhall.engine import Delegate
from starhall.hall import Declined, TooMany, ahead
from tests.hall.test_pace import SMALL, TAKING_TURNS
from tests.support.halls import Party


def idle_seat(hall, game):
    """A table in its second turn, with a seat that has yet to play it."""
    party = Party(hall, game)
    party.play(
        lambda: party.view().progress.split()[1:2] == ["2"] and ahead._is_turn(party.view(party.game.waiting[0]))
    )
    [idle] = set(party.seats) - set(party.game.waiting)
    return party, idle


def plan(party, seat):
    """Queue what a bot would do, as far as can be foreseen."""
    bot, hall = starhall.bot("normal", seed=1), party.hall
    while not (preview := hall.preview(party.id, seat)).closed:
        hall.queue(party.id, seat, bot.choose(preview.look.view))
    return party.own(seat).queue


def until_dropped_or_played(party, seat):
    party.play(lambda: not party.own(seat).queue)
    return party.talk(seat)


@pytest.mark.parametrize("game", TAKING_TURNS)
def test_queued_moves_are_a_secret_and_are_played_when_the_turn_comes(hall, game):
    party, idle = idle_seat(hall, game)
    active = party.game.waiting[0]
    version = party.look(active).version
    queued = plan(party, idle)
    assert party.look(active).version == version
    acted = party.game.state.anytime_serials[idle]

    assert until_dropped_or_played(party, idle) == ["Your queued moves were played."]

    assert party.game.state.anytime_serials[idle] >= acted + len(queued) > acted
    assert party.talk(active) == []


@pytest.mark.parametrize("game", TAKING_TURNS)
def test_they_are_dropped_with_the_reason_when_the_position_has_changed(hall, monkeypatch, game):
    party, idle = idle_seat(hall, game)
    plan(party, idle)
    footing = party.view(idle).footing
    reason = next(iter(footing))
    monkeypatch.setattr(type(party.view(idle)), "footing", {**footing, reason: "otherwise"})
    assert until_dropped_or_played(party, idle) == [f"Your queued moves were dropped: {reason}."]
    assert party.view(idle).decision


def test_one_that_has_become_illegal_is_dropped_with_its_rule(hall):
    party, idle = idle_seat(hall, "stellar-conquest")
    party.ask(idle, "queue_moves", actions=[{"kind": "commit"}, {"kind": "end_turn"}])
    assert until_dropped_or_played(party, idle) == [
        "Your queued moves were dropped: “commit” is no longer legal. That cannot be done now."
    ]


def test_a_rehearsal_refuses_what_is_illegal_and_can_be_undone(hall):
    party, idle = idle_seat(hall, "stellar-conquest")
    with pytest.raises(IllegalAction):
        hall.queue(party.id, idle, {"kind": "commit"})
    queued = plan(party, idle)
    with pytest.raises(Declined, match="cannot be known yet"):
        hall.queue(party.id, idle, queued[-1])
    hall.queue(party.id, idle, {"kind": "undo"})
    assert party.own(idle).queue == queued[:-1]
    with pytest.raises(TooMany):
        party.ask(idle, "queue_moves", actions=[to_json(queued[0])] * (ahead.MOST_ACTIONS + 1))


def test_nothing_is_queued_on_ones_own_turn_or_in_quantum(hall):
    party, _ = idle_seat(hall, "stellar-conquest")
    with pytest.raises(Declined):
        party.ask(party.game.waiting[0], "queue_moves", actions=[{"kind": "end_turn"}])
    party = Party(hall, "quantum", options=SMALL["quantum"])
    party.answer("teal")
    with pytest.raises(Declined):
        party.ask("teal", "queue_moves", actions=[{"kind": "commit"}])


IN_RIVALS_TURN = {
    "stellar-conquest": lambda view: view.active not in (None, view.seat),
    "starfall": lambda view: view.active not in (None, view.seat),
    "stelcon": lambda view: view.galaxy.turn.round and view.seat not in view.galaxy.turn.seats,
}


@pytest.mark.parametrize("game", TAKING_TURNS)
def test_a_defender_who_has_delegated_is_never_handed_an_attackers_turn(game):
    def handovers(delegating):
        players, options = (4, {"scenario": 5}) if game == "starfall" else (2, {})
        played = starhall.new_game(game, players, seed=3, **options)
        bots = {seat: starhall.bot("normal", seed=1) for seat in played.seats}
        for seat in played.seats if delegating else ():
            for decision in played.view(seat).delegable:
                played.apply(seat, Delegate(decision))
            if "ask_level" in played.view(seat).anytime.kinds:
                played.apply(seat, {"kind": "ask_level", "level": "never"})
        while not played.result:
            view = played.view(played.waiting[0])
            if IN_RIVALS_TURN[game](view):
                yield view.question.kind
            played.apply(view.seat, bots[view.seat].choose(view))

    assert next(handovers(delegating=False))
    assert list(handovers(delegating=True)) == []


def test_polls_that_pass_by_themselves_do_not_cut_a_plan_short():
    game = starhall.new_game("stelcon", players=2, seed=1, pace="correspondence")
    while game.question.kind != "star_dock":
        game.apply(game.waiting[0], game.view(game.waiting[0]).decision.default)
    [idle] = set(game.seats) - set(game.waiting)

    rehearsal = ahead.rehearse(game.view(idle), [{"kind": "done"}])

    assert (rehearsal.closed, rehearsal.game.question.kind) == (False, "movement")

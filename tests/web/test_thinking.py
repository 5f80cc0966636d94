"""The table shows that a bot is thinking only where all may know both that it is a bot and that it is waited for."""

import re

import pytest

import starhall
from starhall.engine import Poll
from starhall.hall.seating import Occupant
from tests.support.reader import Reader


def shown_to(viewer, game, bots):
    reader = Reader(game, viewer, game.apply, [])
    reader.sitters |= {seat: Occupant(seat.capitalize(), "hard") for seat in bots}
    return re.findall(r'class="thinking[^>]*aria-label="([^"]*)"', reader.draw().chrome)


def played_until(game, reached):
    bot = starhall.bot("random", seed=1)
    while not reached(game):
        game.apply(game.waiting[0], bot.choose(game.view(game.waiting[0])))
    return game


@pytest.mark.parametrize("game_id", ["stellar-conquest", "starfall", "stelcon"])
def test_a_bot_on_its_turn_is_thinking_and_a_person_is_not(game_id):
    game = played_until(starhall.new_game(game_id, 3, seed=1), lambda it: it.view(None).waiting == ("rose",))
    for viewer in ("teal", None):
        assert shown_to(viewer, game, bots=["rose", "amber"]) == ["Rose is thinking"]
        assert shown_to(viewer, game, bots=["amber"]) == []
    game.apply("rose", {"kind": "resign"})
    assert shown_to("teal", game, bots=[]) == ["Rose is thinking"]


def test_nobody_is_thinking_in_a_stelcon_poll():
    game = starhall.new_game("stelcon", 3, seed=1)
    played_until(game, lambda it: isinstance(it.question, Poll) and len(it.waiting) > 1)
    assert [shown_to(viewer, game, game.seats) for viewer in (*game.seats, None)] == [[]] * 4


def test_nobody_is_thinking_in_quantum_even_to_a_game_master_who_sees_who_is_waited_for():
    game = starhall.new_game("quantum", 3, seed=1, game_master=True)
    played_until(game, lambda it: it.view("amber").waiting == ("teal", "rose"))
    assert [shown_to(viewer, game, ["teal", "rose"]) for viewer in (*game.seats, None)] == [[]] * 4

"""A reader who clicks anything at all, in games that bots keep lively."""

import re
from random import Random

import pytest

import starhall
from tests.support.reader import Gathering

RAW = re.compile(r"\b[HLRTC][0-5]\b|\w_\w|\b(teal|rose|amber|violet|lime|sky)-|\bNone\b|[{}]")


def wander(players, seed, steps, **options):
    """Returns the kinds of action that were played by clicking."""
    game, random = starhall.new_game("stelcon", players, seed, **options), Random(seed)
    table, bot = Gathering(game), starhall.bot("normal", seed=seed)
    for _ in range(steps):
        table.let_play(bot, random.randrange(12))
        reader = table.readers[random.choice([*game.waiting * 5, *table.readers])]
        for _ in range(4):
            assert not RAW.search(reader.text), reader.text
            controls = [it for it in reader.controls() if "resign" not in str(it.gesture).lower()]
            acts = [it for it in controls if it.gesture["kind"] == "act" and "offer_draw" not in str(it.gesture)]
            gesture = random.choice(acts if acts and random.random() < 0.4 else controls).gesture
            values = {"set_field": random.choice(list(game.components.cards)), "speak": "Hello", "set_amount": 2}
            value = None if "value" in gesture else values.get(gesture["kind"])
            reader.do(**gesture, **({"value": value} if value else {}))  # Whatever is drawn must be legal.
        if game.result:
            break
    assert not RAW.search(table.readers[None].text)
    return table.clicked


@pytest.mark.parametrize(
    ("players", "options"),
    [(2, {"neutral_boards": True}), (3, {"victory_points": True}), (4, {"round_limit": 3}), (6, {})],
)
def test_all_that_is_drawn_is_legal_and_in_words(players, options):
    assert len(wander(players, players, 50, **options)) >= 5

"""A reader who clicks anything at all, in games that bots keep lively."""

import re
from random import Random

import pytest

import starhall
from starhall.games.starfall.mapboard import HEXES
from starhall.games.starfall.options import OPTIONAL_RULES
from tests.support.reader import Gathering

RAW = re.compile(r"\w_\w|\benemy \d|\b(teal|rose|amber|violet)\b|\bNone\b[^.]|[{}]")
EVERY_RULE = dict.fromkeys(OPTIONAL_RULES, True)


def wander(players, seed, steps, **options):
    """Returns the kinds of action that were played by clicking."""
    game, random = starhall.new_game("starfall", players, seed, **options), Random(seed)
    table, bot = Gathering(game), starhall.bot("normal", seed=seed)
    for step in range(steps):
        table.let_play(bot, random.randrange(24) if step else 0)
        reader = table.readers[random.choice([*game.waiting * 8, *table.readers])]
        for _ in range(5):
            assert not RAW.search(text := reader.text.replace("None with", "")), text
            controls = [it for it in reader.controls() if "resign" not in str(it.gesture).lower()]
            kind = random.choice(sorted({it.gesture["kind"] for it in controls}))
            control = random.choice([it for it in controls if it.gesture["kind"] == kind])
            value = {} if control.most is None else {"value": random.randint(0, control.most)}
            if kind == "type_hex":
                value = {"value": random.choice(HEXES)}
            reader.do(**control.gesture, **value)  # Whatever is drawn must be legal.
        if game.result:
            break
    assert not RAW.search(table.readers[None].text)
    return table.clicked


@pytest.mark.parametrize(
    ("players", "options"),
    [(2, {}), (1, {"scenario": 2}), (4, {"scenario": 5, **EVERY_RULE}), (3, {"scenario": 6, **EVERY_RULE})],
)
def test_all_that_is_drawn_is_legal_and_in_words(players, options):
    assert len(wander(players, players, 30, **options)) >= 5

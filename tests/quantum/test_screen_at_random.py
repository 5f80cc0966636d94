"""A reader who clicks anything at all, in games that bots keep lively."""

import re
from random import Random

import pytest

import starhall
from starhall import IllegalAction
from tests.support.reader import Gathering

RAW = re.compile(r"[a-z]_[a-z]|\b(teal|amber|violet)\b|[{}]|\(None|None\)|\bundefined\b")
SMALL = {"galaxy": 12, "home_gap": 2, "black_holes": 4, "quick_start": True, "end_year": 14}
TYPED = {"write": "Word", "set_field": "Word", "set_rank": "Word", "add_to_field": "Word", "choose_field": "1"}
TYPED |= {"paste": "research laser\nfly", "type_lines": "research laser", "choose_yard": "1/1", "locate": "2 2"}


def wander(players, seed, clicks, **options):
    """Returns the kinds of action and of order that were played by clicking."""
    game, random = starhall.new_game("quantum", players, seed, **SMALL | options), Random(seed)
    table, bot = Gathering(game), starhall.bot("normal", seed=seed)
    while game.result is None:
        reader = table.readers[random.choice([*game.waiting * 12, *table.readers])]
        for _ in range(clicks):
            assert not RAW.search(text := reader.text), text
            controls = [it for it in reader.controls() if not re.search("resign|end_game", str(it.gesture))]
            kind = random.choice(sorted({it.gesture["kind"] for it in controls}))
            control = random.choice([it for it in controls if it.gesture["kind"] == kind])
            use(reader, control, random)
        for _ in range(random.randrange(5 * players)):
            if game.result is None:
                table.apply(game.waiting[0], bot.choose(game.view(game.waiting[0])))
    for reader in table.readers.values():
        assert not RAW.search(reader.text)
    return table.clicked


def use(reader, control, random):
    """A button that writes or acts must be legal. What is typed, pointed at or half filled in may be refused."""
    gesture = control.gesture
    typed = {"value": TYPED[gesture["kind"]]} if gesture["kind"] in TYPED and "value" not in gesture else {}
    value = typed if control.most is None else {"value": random.randint(0, control.most)}
    try:
        reader.do(**gesture | value)
    except IllegalAction:
        if gesture["kind"] not in ("submit", "tap", "locate") and not gesture.get("field"):
            raise


@pytest.mark.parametrize(("players", "options"), [(2, {"choose_weapon": True}), (4, {"game_master": True})])
def test_all_that_is_drawn_is_legal_and_in_words(players, options):
    assert len(wander(players, players, 8, **options)) >= 5

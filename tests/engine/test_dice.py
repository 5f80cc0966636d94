import os
import subprocess
import sys
from collections import Counter
from hashlib import sha256
from itertools import permutations
from pathlib import Path

from starhall.engine.dice import Dice
from tests.engine.toys import trek
from tests.engine.toys.helpers import TEAL, seen


def chi_squared(counts, outcomes):
    expected = counts.total() / len(outcomes)
    return sum((counts[outcome] - expected) ** 2 / expected for outcome in outcomes)


def test_successive_throws_are_fair_and_independent():
    dice, faces = Dice.from_seed(1), []
    for _ in range(3600):
        pair, dice = dice.roll(2, 6)
        faces += pair
    pairs = [(first, second) for first in range(1, 7) for second in range(1, 7)]
    for offset in (0, 1):  # Within a throw, and from one throw to the next.
        counts = Counter(zip(faces[offset::2], faces[offset + 1 :: 2], strict=False))
        assert chi_squared(counts, pairs) < 66.6  # 35 degrees of freedom, p = 0.001.


def test_shuffles_are_fair():
    dice, counts = Dice.from_seed(1), Counter()
    for _ in range(2400):
        order, dice = dice.shuffle("abcd")
        counts[tuple(order)] += 1
    assert chi_squared(counts, list(permutations("abcd"))) < 49.7  # 23 degrees of freedom, p = 0.001.


def test_scripted_faces_come_first():
    plain = Dice.from_seed(1)
    first, dice = Dice(plain.secret, script=(6, 5, 4)).roll(2, 6)
    second, dice = dice.roll(3, 6)
    assert first == (6, 5)
    assert second == (4, *plain.roll(2, 6)[1].roll(3, 6)[0][1:])
    assert dice.script == ()


def test_the_size_of_a_throw_does_not_shift_later_ones():
    dice = Dice.from_seed(1)
    assert dice.roll(1, 6)[1].roll(20, 6) == dice.roll(9, 6)[1].roll(20, 6)


def test_without_a_seed_the_secret_is_fresh_and_its_hash_is_the_commitment():
    one, other = Dice.from_seed(None), Dice.from_seed(None)
    assert one.secret != other.secret
    assert len(one.secret) >= 16
    assert one.commitment == sha256(one.secret).hexdigest()


def test_a_view_holds_no_trace_of_the_secret():
    assert seen(trek.start(seed=1), TEAL) == seen(trek.start(seed=2), TEAL)


PLAY = """
import hashlib, starhall
from starhall.bots import RandomBot
from tests.engine.toys import council, trek
for game in (trek.start(3, seed=7, rounds=3), council.start()):
    bot = RandomBot(7)
    while game.result is None:
        game.apply(game.waiting[0], bot.choose(game.view(game.waiting[0])))
        print(hashlib.sha256(starhall.dumps(game)).hexdigest())
"""


def test_the_same_seed_gives_the_same_game_in_any_process():
    def play(hash_seed):
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        return subprocess.check_output([sys.executable, "-c", PLAY], env=environment, cwd=Path(__file__).parents[2])

    assert play("1") == play("2") != b""

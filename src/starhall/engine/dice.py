"""Dice and shuffles: a keyed BLAKE2b of a counter."""

import secrets
from collections.abc import Sequence
from hashlib import blake2b, sha256
from typing import Self, TypeVar

from msgspec import Struct

T = TypeVar("T")


class Roll(Struct, frozen=True, array_like=True):
    """One throw or shuffle, kept so that it can be checked once the secret is known."""

    tick: int
    sides: int  # 0 for a shuffle.
    faces: tuple[int, ...]  # For a shuffle: the place that each item came from.


class Dice(Struct, frozen=True):
    """A throw or shuffle of any size takes one tick, so a secret number of dice does not shift later throws."""

    secret: bytes
    tick: int = 0
    script: tuple[int, ...] = ()  # Faces that tests want thrown first.

    @classmethod
    def from_seed(cls, seed: int | None) -> Self:
        if seed is None:
            return cls(secrets.token_bytes(32))
        return cls(blake2b(str(seed).encode(), digest_size=32).digest())

    @property
    def commitment(self) -> str:
        """Shown before play, so that the secret shown afterwards can be checked against it."""
        return sha256(self.secret).hexdigest()

    def roll(self, count: int, sides: int) -> tuple[tuple[int, ...], "Dice"]:
        if not count:
            return (), Dice(self.secret, self.tick + 1, self.script)
        scripted = self.script[:count]
        thrown = tuple([number % sides + 1 for number in self._numbers(range(len(scripted), count))])
        return scripted + thrown, Dice(self.secret, self.tick + 1, self.script[count:])

    def shuffle(self, items: Sequence[T]) -> tuple[list[T], "Dice"]:
        order = sorted(range(len(items)), key=self._numbers(range(len(items))).__getitem__)
        return [items[index] for index in order], Dice(self.secret, self.tick + 1, self.script)

    def gives(self, roll: Roll) -> bool:
        dice, count = Dice(self.secret, roll.tick), len(roll.faces)
        return roll.faces == tuple(dice.roll(count, roll.sides)[0] if roll.sides else dice.shuffle(range(count))[0])

    def _numbers(self, indices: range) -> list[int]:
        keyed = blake2b(b"%d:" % self.tick, key=self.secret, digest_size=16)
        numbers = []
        for index in indices:
            hashed = keyed.copy()
            hashed.update(b"%d" % index)
            numbers.append(int.from_bytes(hashed.digest()))
        return numbers

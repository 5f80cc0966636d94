"""Flat-topped hexes in axial coordinates."""

from math import sqrt
from typing import NamedTuple

_DIRECTIONS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))  # Clockwise from north.


class Axial(NamedTuple):
    q: int
    r: int

    @classmethod
    def from_offset(cls, column: int, row: int) -> "Axial":
        """Columns and rows count from 0, and odd columns sit half a hex lower."""
        return cls(column, row - column // 2)

    def neighbours(self) -> list["Axial"]:
        return [Axial(self.q + dq, self.r + dr) for dq, dr in _DIRECTIONS]

    def distance(self, other: "Axial") -> int:
        dq, dr = self.q - other.q, self.r - other.r
        return (abs(dq) + abs(dr) + abs(dq + dr)) // 2

    def within(self, radius: int) -> list["Axial"]:
        """Every hex at that distance or nearer, this one included."""
        span = range(-radius, radius + 1)
        return [Axial(self.q + dq, self.r + dr) for dq in span for dr in span if abs(dq + dr) <= radius]

    def centre(self, radius: float) -> tuple[float, float]:
        """Where to draw it, with y growing southward."""
        return radius * 1.5 * self.q, radius * sqrt(3) * (self.r + self.q / 2)

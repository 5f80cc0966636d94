"""A view as numbers, for programs that learn. A game's module `observation` has `observe(view, features)`."""

from collections.abc import Iterable, Sequence
from math import prod

from starhall.engine import Seat, View


class Block:
    """A named array within the features. Every cell starts at 0."""

    def __init__(self, cells: dict[int, float], start: int, shape: tuple[int, ...]) -> None:
        self.cells, self.start, self.shape = cells, start, shape

    def add(self, *index: int, value: float = 1) -> None:
        offset = 0
        for place, length in zip(index, self.shape, strict=True):
            if not 0 <= place < length:
                raise IndexError(f"{index} is outside a block of shape {self.shape}.")
            offset = offset * length + place
        self.cells[self.start + offset] = self.cells.get(self.start + offset, 0) + value


class Features:
    """One flat vector, of which only the cells that were written are kept, since a map is mostly empty.

    The blocks and their shapes may depend on the number of players, the options and the components, but on nothing
    that happens in play. Values are scaled so that most lie between 0 and 1.
    """

    def __init__(self) -> None:
        self.blocks: dict[str, Block] = {}
        self.cells: dict[int, float] = {}
        self.size = 0

    def block(self, name: str, *shape: int) -> Block:
        if name in self.blocks:
            raise ValueError(f"There is already a block {name!r}.")
        self.blocks[name] = block = Block(self.cells, self.size, shape)
        self.size += prod(shape)
        return block

    def numbers(self, name: str, values: Iterable[float]) -> None:
        listed = list(values)
        start = self.block(name, len(listed)).start
        self.cells.update((start + place, value) for place, value in enumerate(listed) if value)

    def one_of(self, name: str, value: object, among: Iterable[object]) -> None:
        """A 1 in the value's place, or all 0 if it has none."""
        self.numbers(name, (candidate == value for candidate in among))


def own_first(view: View) -> Sequence[Seat]:
    """The seats, turned so that the viewer's is first. One policy can then play any seat."""
    place = view.seats.index(view.seat) if view.seat else 0
    return view.seats[place:] + view.seats[:place]

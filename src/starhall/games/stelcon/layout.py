"""The printed map: boards in a ring, with their jump lanes and wormholes.

A location is a letter and a board's number. H is the homeworld; L, R and T are left, right and top; C is the centre.
"""

from collections.abc import Container, Iterable, Mapping
from functools import cache
from typing import Literal, NamedTuple

Location = str
Adjacency = Mapping[Location, tuple[Location, ...]]

PLACES = "HLRTC"


class Link(NamedTuple):
    a: Location
    b: Location
    kind: Literal["lane", "red", "blue", "bridge", "token"]


class Layout(NamedTuple):
    boards: int
    seated: tuple[int, ...]  # Each seat's board.
    locations: tuple[Location, ...]
    links: tuple[Link, ...]


def board_of(location: Location) -> int:
    return int(location[1:])


@cache
def layout(players: int, neutral_boards: bool) -> Layout:
    """Two players sit opposite on four boards. Of the other two only the tops are in play, unless they are neutral."""
    boards, seated = (4, (0, 2)) if players == 2 else (players, tuple(range(players)))
    whole = range(boards) if neutral_boards else seated
    links = []
    for i in whole:
        links += [Link(f"{a}{i}", f"{b}{i}", "lane") for a, b in ("HL", "HR", "LT", "RT")]
        links += [Link(f"R{i}", f"T{(i - 1) % boards}", "red"), Link(f"L{i}", f"T{(i + 1) % boards}", "blue")]
    locations = tuple(f"{place}{i}" for i in range(boards) for place in (PLACES if i in whole else "T"))
    return Layout(boards, seated, locations, tuple(links))


def adjacency(locations: tuple[Location, ...], links: Iterable[Link]) -> Adjacency:
    joined: dict[Location, set[Location]] = {location: set() for location in locations}
    for a, b, _ in links:
        joined[a].add(b)
        joined[b].add(a)
    return {location: tuple(other for other in locations if other in joined[location]) for location in locations}


def distances(adjacent: Adjacency, start: Location, through: Container[Location] | None = None) -> dict[Location, int]:
    """SI-20: jumps by the shortest way, anywhere or only `through` those. What cannot be reached is left out."""
    jumps = {start: 0}
    queue = [start]
    for here in queue:
        for there in adjacent[here]:
            if there not in jumps and (through is None or there in through):
                jumps[there] = jumps[here] + 1
                queue.append(there)
    return jumps

"""The map, the decks and the counters, against the totals published with them."""

from collections import Counter

import pytest

from tests.stellar_conquest.scenes import ALCOR, CANIS, CANOPUS, CETI, DRACONIS, INDI, new_game

COMPONENTS = new_game().view(None).components
BOARD = COMPONENTS.board
POINTS = {"terran": 3, "sub_terran": 1}


def planets_of(colour):
    return [planet for card in COMPONENTS.decks[colour] for planet in COMPONENTS.planets("", card)]


def test_the_map_has_32_columns_of_21_and_20_hexes():
    columns = Counter(hex.rstrip("0123456789") for hex in BOARD.hexes)
    assert len(set(BOARD.hexes)) == 656
    assert list(columns) == [*"ABCDEFGHIJKLMNOPQRSTUVWXYZ", "AA", "BB", "CC", "DD", "EE", "FF"]
    assert list(columns.values()) == [21, 20] * 16


def test_there_are_54_stars_in_five_colours():
    colours = Counter(star.colour for star in BOARD.stars.values())
    assert colours == {"blue": 7, "green": 8, "yellow": 15, "orange": 9, "red": 15}


def test_the_blue_stars_and_no_others_lie_in_clouds():
    assert BOARD.clouds.intersection(BOARD.stars) == {hex for hex, star in BOARD.stars.items() if star.colour == "blue"}


def test_only_canopus_and_draconis_are_adjacent():
    assert {hex for hex in BOARD.stars if BOARD.stars.keys() & BOARD.neighbours[hex]} == {CANOPUS, DRACONIS}


def test_63_cloud_hexes_form_eight_patches():
    patch = {line.hex: line.cloud for line in COMPONENTS.map if line.cloud}
    assert (len(BOARD.clouds), len(set(patch.values()))) == (63, 8)
    for hex, number in patch.items():
        assert {patch[near] for near in BOARD.neighbours[hex] if near in patch} == {number}


def test_the_entries_run_clockwise_from_the_south_east():
    assert BOARD.entries == {1: "FF20", 2: "A21", 3: "A1", 4: "FF1"}


@pytest.mark.parametrize(
    ("hex", "near"), [("A1", "A2 B1"), ("D4", "D3 D5 C4 C5 E4 E5"), ("E17", "E16 E18 D16 D17 F16 F17")]
)
def test_neighbours(hex, near):
    assert set(BOARD.neighbours[hex]) == set(near.split())


def test_distances():
    assert (BOARD.distance(INDI, CANIS), BOARD.distance(CETI, ALCOR), BOARD.distance("A1", "FF20")) == (3, 7, 35)
    assert BOARD.post_distances("A1", ())[CANIS] == 8


@pytest.mark.parametrize(
    ("entry", "within_8", "within_12"),
    [
        (1, {"Scorpii": 6, "Barnard": 6}, 8),
        (2, {"Lalande": 4, "Ceti": 7, "Mira": 8}, 8),
        (3, {"Indi": 6, "Canis": 8, "Ophiuchi": 8}, 9),
        (4, {"Bootis": 7, "Wolf": 8}, 7),
    ],
)
def test_the_stars_near_each_corner(entry, within_8, within_12):
    steps = {star: BOARD.distance(BOARD.entries[entry], hex) + 1 for hex, star in BOARD.stars.items()}
    assert {star.name: count for star, count in steps.items() if count <= 8} == within_8
    colours = [star.colour for star, count in steps.items() if count <= 12]
    assert (len(colours), colours.count("yellow")) == (within_12, 2)


@pytest.mark.parametrize(
    ("colour", "first", "last", "empty", "types", "rich", "capacity"),
    [
        ("blue", 1, 11, 2, (0, 2, 6, 8), 9, 290),
        ("green", 12, 23, 2, (3, 4, 3, 8), 5, 510),
        ("yellow", 24, 43, 0, (15, 3, 4, 6), 2, 1370),
        ("orange", 44, 56, 2, (2, 8, 5, 8), 4, 630),
        ("red", 57, 78, 1, (1, 8, 12, 13), 3, 840),
    ],
)
def test_each_deck(colour, first, last, empty, types, rich, capacity):
    deck, planets = COMPONENTS.decks[colour], planets_of(colour)
    counted = Counter(planet.type for planet in planets)
    assert deck == tuple(range(first, last + 1))
    assert sum(not COMPONENTS.planets("", card) for card in deck) == empty
    assert tuple(counted[type] for type in ("terran", "sub_terran", "minimal_terran", "barren")) == types
    assert sum(planet.mineral_rich for planet in planets) == rich
    assert sum(planet.capacity for planet in planets) == capacity
    assert len(deck) > sum(star.colour == colour for star in BOARD.stars.values())


def test_a_deal_is_worth_63_points_on_average():
    worth = {
        colour: sum(POINTS.get(planet.type, 0) for planet in planets_of(colour)) / len(deck)
        for colour, deck in COMPONENTS.decks.items()
    }
    assert sum(worth[star.colour] for star in BOARD.stars.values()) == pytest.approx(63.1, abs=0.05)


def test_the_limits_in_play_are_marked_as_ours():
    limits = {name: piece.limit for name, piece in COMPONENTS.counters.items()}
    assert limits == {
        "scout": 34,
        "transport": 158,
        "corvette": 70,
        "fighter": 50,
        "death_star": 30,
        "command_post": 10,
    }
    assert {piece.limit_provenance for piece in COMPONENTS.counters.values()} == {"reconstructed"}

"""The map, and the tables with their provenance."""

from collections import Counter
from typing import get_args

import msgspec
import pytest

from starhall.games.starfall import RULES, naming
from starhall.games.starfall.components import FILES, Components, Table, rows
from starhall.games.starfall.mapboard import HEXES, around, column_and_row, distance, neighbours, shortest_path
from tests.components.editing import cells_of

TABLES = RULES.components


def test_the_maps_test_values():
    assert [column_and_row(hex) for hex in ("1111", "5246", "4265", "6666")] == [(0, 0), (29, 9), (22, 11), (35, 35)]
    assert neighbours("1111") == ("1112", "1114")
    assert neighbours("1166") == ("1163", "1165", "1222", "1223", "2154", "2211")
    assert neighbours("3344") == ("3336", "3341", "3345", "3353", "3361", "3362")
    assert [distance("1111", "6666"), distance("1144", "1124"), distance("5234", "5252")] == [53, 2, 2]


def test_the_codes_fill_the_rectangle_once():
    assert sorted(map(column_and_row, HEXES)) == [(x, y) for x in range(36) for y in range(36)]


def test_rings_and_paths_agree_with_distance():
    assert around("1166", 6) == {hex: distance("1166", hex) for hex in HEXES if distance("1166", hex) <= 6}
    assert len(shortest_path("1111", "6666")) == 53


def test_no_two_systems_or_points_of_the_sample_in_105_touch():
    systems = "1633 1621 1661 1643 1663 5234 5252 5224 5245 4514 4553 4545 4566 2314 2352 2313 2341"
    for hexes in (systems.split(), ["1653", "5214", "5261", "4525", "2321", "2365"]):
        assert not any(near in hexes for hex in hexes for near in neighbours(hex))


def test_each_file_says_how_its_cells_were_reconstructed_or_pinned_or_where_they_were_published():
    for name, text in FILES.export().items():
        lines = cells_of(text)[1:]
        letters, notes = {letter for line in lines for letter in line[-2]}, " ".join(line[-1] for line in lines)
        assert {letter for letter in "EUR" if f"{letter}: " in notes} == letters - {"P"}, name


def test_the_files_allow_the_planets_and_life_forms_that_have_names():
    assert set(get_args(rows.Life)) == set(naming.LIFE)
    assert set(get_args(rows.LifeTable)) == {*naming.CLIMATES, "MS"}


def test_every_cell_has_its_provenance():
    fields = msgspec.structs.astuple(TABLES)
    tables = [*(it for it in fields if isinstance(it, Table)), *TABLES.life.values()]
    assert Counter("".join(row for table in tables for row in table.src)) == {"P": 427, "E": 48, "U": 52, "R": 370}
    assert (TABLES.discovery.provenance(0, 0), TABLES.discovery.provenance(4, 0)) == ("printed", "reconstructed")


def test_a_replaced_table_must_give_every_cells_provenance():
    data = msgspec.json.decode(msgspec.json.encode(TABLES))
    data["t505_resources"]["src"][5] = "RRRRR"
    with pytest.raises(msgspec.ValidationError, match=r"for each cell.*t505_resources"):
        msgspec.convert(data, Components)


def test_the_examples_of_510():
    assert [TABLES.combat_factor({ship: 6}) for ship in ("explorer", "military", "pi_military")] == [30, 60, 18]
    for ships, factors in (({"development": 4}, (8, 16)), ({"pi_development": 3}, (0, 6))):
        assert (TABLES.combat_factor(ships), TABLES.development_factor(ships)) == factors


def test_above_the_top_column_one_roll_reads_several():
    """SF-32."""
    assert [TABLES.combat.result(strength, 7) for strength in (100, 101, 115, 200, 231)] == [6, 6, 7, 12, 14]
    assert [TABLES.development.result(strength, 2) for strength in (18, 19, 36, 46)] == [8, 10, 16, 20]

"""Each domain validates, samples and describes the same set of values."""

from collections import Counter
from enum import StrEnum
from random import Random

import pytest

from starhall import IllegalAction, to_json
from starhall.engine import Between, Counts, OneOf, Path, Refusal, Several, Text
from starhall.engine.hexes import Axial

NO, WHY = Refusal("no", "No."), Refusal("why", "Because.")
FORKS = {"a": {"b": "b", "c": "c"}, "b": {"d": "d"}, "c": {"d": "d"}, "d": {}}

ONE_OF = OneOf((0, 1, 2, None), NO, unless=lambda value: WHY if value == 2 else None)
BETWEEN = Between(1, 3, NO)
COUNTS = Counts({"x": 2, "y": 1, "z": 0}, NO, high=2, barred={"w": WHY})
PATH = Path("a", FORKS.__getitem__, NO, why_not=lambda node, step: WHY if step == "a" else None)
TEXT = Text(5, NO)


@pytest.mark.parametrize(
    ("domain", "values", "described"),
    [
        (ONE_OF, [0, 1, None], {"type": "one_of", "values": [0, 1, None]}),
        (BETWEEN, [1, 2, 3], {"type": "between", "low": 1, "high": 3}),
        (
            COUNTS,
            [{"x": 1}, {"x": 2}, {"y": 1}, {"x": 1, "y": 1}],
            {"type": "counts", "limits": {"x": 2, "y": 1, "z": 0}, "low": 1, "high": 2},
        ),
        (
            PATH,
            [("b",), ("c",), ("b", "d"), ("c", "d")],
            {"type": "path", "nodes": [{"b": 1, "c": 2}, {"d": 3}, {"d": 3}, {}]},
        ),
    ],
)
def test_sampling_reaches_every_value_and_no_other(domain, values, described):
    random = Random(1)
    samples = [domain.sample(random) for _ in range(200)]
    assert all(value in samples for value in values)
    assert all(sample in values and domain.admit(to_json(sample)) == sample for sample in samples)
    assert to_json(domain) == described


@pytest.mark.parametrize(
    ("domain", "value", "rule"),
    [
        *[(ONE_OF, value, "no") for value in (3, True, False, 1.0, "1")],
        (ONE_OF, 2, "why"),
        (OneOf((True, False), NO), 1, "no"),
        *[(BETWEEN, value, "no") for value in (0, 4, True, 2.0, "2")],
        *[(COUNTS, value, "no") for value in ({}, {"x": 3}, {"z": 1}, {"x": 2, "y": 1}, {"x": 2, "y": -1}, {"v": 1})],
        (COUNTS, {"w": 1}, "why"),
        *[(PATH, value, "no") for value in ([], "b", ["d"], ["b", "c"], ["b", "d", "d"], [["b"]])],
        (PATH, ["b", "a"], "why"),
        *[(TEXT, value, "no") for value in ("sixsix", "a\0", "\u202e", 5)],
    ],
)
def test_a_value_outside_is_refused_with_the_nearest_reason(domain, value, rule):
    with pytest.raises(IllegalAction) as caught:
        domain.admit(value)
    assert caught.value.rule == rule


def test_weights_steer_sampling_and_nothing_else():
    domain, random = OneOf("ab", NO, weight={"a": 0.5, "b": 0.05}.get), Random(1)
    assert 60 < [domain.sample(random) for _ in range(1100)].count("b") < 140
    assert 450 < sum(domain.tempts(random) for _ in range(1000)) < 550
    assert (domain.admit("b"), to_json(domain)["values"]) == ("b", ["a", "b"])


@pytest.mark.parametrize("weight", [None, {"a": 1, "b": 0.2, "c": 0.2}.get])
def test_a_barred_candidate_is_never_drawn_and_favours_no_other(weight):
    domain, random = OneOf("abc", NO, {"a": WHY}.get, weight), Random(1)
    drawn = Counter(domain.sample(random) for _ in range(2000))
    assert drawn == pytest.approx({"b": 1000, "c": 1000}, abs=100)
    assert sum(domain.tempts(random) for _ in range(1000)) == pytest.approx(200 if weight else 1000, abs=50)


def test_a_draw_does_not_depend_on_what_was_asked_before():
    for seed in range(20):
        fresh, used = (OneOf("abcd", NO, {"b": WHY}.get) for _ in range(2))
        assert (used.values, used.admit("d")) == (("a", "c", "d"), "d")
        assert fresh.sample(Random(seed)) == used.sample(Random(seed))


def test_each_thing_is_as_likely_to_be_counted_in_as_any_other():
    domain, random, taken = Counts({"x": 1, "y": 3, "z": 2}, NO, low=3, high=3), Random(1), Counter()
    for _ in range(2000):
        taken.update(domain.admit(domain.sample(random)))
    assert taken == pytest.approx({"x": 1000, "y": 3000, "z": 2000}, abs=90)


def test_values_are_made_canonical():
    assert list(COUNTS.admit({"z": 0, "y": 1, "x": 1}).items()) == [("x", 1), ("y", 1)]
    assert TEXT.admit(" a\n\xa0b") == "a b"


def test_an_enum_is_admitted_in_its_json_form():
    hull = StrEnum("Hull", ["scout"])
    assert OneOf(hull, NO).admit("scout") is hull.scout


def test_an_empty_domain_is_false():
    empty = [OneOf((), NO), OneOf((1,), NO, lambda _: WHY), Between(1, 0, NO), Counts({"x": 0}, NO)]
    assert not any([*empty, Path("d", FORKS.__getitem__, NO)])
    assert all([ONE_OF, BETWEEN, COUNTS, PATH, TEXT, Counts({}, NO, low=0)])


def test_hexes_in_odd_columns_sit_half_a_hex_lower():
    here = Axial.from_offset(3, 3)
    offsets = [(3, 2), (4, 3), (4, 4), (3, 4), (2, 4), (2, 3)]
    assert here.neighbours() == [Axial.from_offset(*offset) for offset in offsets]
    assert {here.distance(near) for near in here.neighbours()} == {1}
    assert Axial.from_offset(0, 0).distance(Axial.from_offset(31, 19)) == 35
    assert Axial.from_offset(1, 0).centre(2) == pytest.approx((3, 3**0.5))


def test_a_name_may_be_required_and_must_be_free():
    taken = Refusal("names", "That is taken.")
    names = Text(8, Refusal("names", "Give a name."), required=True, unless=lambda n: taken if n == "Alpha" else None)
    assert names.admit(" Beta ") == "Beta"
    for bad, reason in ((" ", "Give a name"), ("Alpha", "taken")):
        with pytest.raises(IllegalAction, match=reason):
            names.admit(bad)
    assert {"", "Alpha"}.isdisjoint(names.sample(Random(seed)) for seed in range(30))


def test_several_values_keep_their_order_and_are_each_checked():
    stops = Several(OneOf("abc", Refusal("stop", "No such stop.")), 1, 3, Refusal("route", "One to three stops."))
    assert stops.admit(["c", "a", "c"]) == ("c", "a", "c")
    for bad, reason in (([], "One to three"), (["a"] * 4, "One to three"), ("ab", "One to three"), (["z"], "No such")):
        with pytest.raises(IllegalAction, match=reason):
            stops.admit(bad)
    assert {len(stops.admit(stops.sample(Random(seed)))) for seed in range(80)} == {1, 2, 3}
    assert not Several(OneOf("", stops.refusal), 1, 3, stops.refusal)

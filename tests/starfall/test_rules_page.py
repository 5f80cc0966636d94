"""The rules page keeps up with the rules."""

import re
from pathlib import Path

from starhall.engine import Action
from starhall.engine.records import kind_of
from starhall.games import starfall
from starhall.games.starfall.options import OPTIONAL_RULES

PAGE = (Path(__file__).parents[2] / "docs" / "starfall.md").read_text(encoding="utf-8")
RULE = r"SF-\d+|\b[1-5]\d\d\b"


def test_it_has_every_ruling_and_option_and_each_section_that_a_refusal_cites():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(*starfall.__path__).rglob("*.py"))
    cited = set(re.findall(rf'Refusal\(\s*"({RULE})', source))
    assert len(cited) > 30
    assert (cited | {f"SF-{number}" for number in range(1, 67)}) - set(re.findall(RULE, PAGE)) == set()
    assert all(f"`{option}`" in PAGE for option in OPTIONAL_RULES)


def test_it_lists_every_action_with_its_fields_in_order():
    listed = {kind: tuple(re.findall(r"\w+", fields)) for kind, fields in re.findall(r"`(\w+)\((.*?)\)`", PAGE)}
    own = (it for it in starfall.RULES.union_of(Action).__args__ if it.__module__.startswith(starfall.__name__))
    assert listed == {kind_of(action): action.__struct_fields__ for action in own if not action.__subclasses__()}

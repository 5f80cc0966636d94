"""The rules page keeps up with the rules: a player must find there whatever a refusal cites."""

import re
from pathlib import Path

from starhall.engine import Action
from starhall.engine.records import kind_of
from starhall.games import stellar_conquest

PAGE = (Path(__file__).parents[2] / "docs" / "stellar-conquest.md").read_text(encoding="utf-8")
RULE = r"SC-\d+|\d\.\d+\.\d+"


def test_it_has_all_52_rulings_and_every_rule_that_a_refusal_cites():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(*stellar_conquest.__path__).rglob("*.py"))
    cited = set(re.findall(f'"({RULE})"', source))
    assert len(cited) > 40
    assert (cited | {f"SC-{number}" for number in range(1, 53)}) - set(re.findall(RULE, PAGE)) == set()


def test_it_lists_every_action_with_its_fields_in_order():
    rows = [line.split("|") for line in PAGE.partition("## Actions for bot authors")[2].splitlines() if "|" in line]
    listed = {kind: tuple(re.findall(r"`(\w+)", row[3])) for row in rows for kind in re.findall(r"`(\w+)`", row[2])}
    actions = stellar_conquest.RULES.union_of(Action).__args__
    concrete = [action for action in actions if not action.__subclasses__()]
    assert listed == {kind_of(action): action.__struct_fields__ for action in concrete}

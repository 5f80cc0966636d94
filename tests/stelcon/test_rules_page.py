"""The rules page keeps up with the rules: a player must find there whatever a refusal cites."""

import re
from pathlib import Path

from starhall.engine import Action
from starhall.engine.records import kind_of
from starhall.games import stelcon
from starhall.games.stelcon.components import Effects, Traits
from starhall.games.stelcon.rules.verbs import VERBS
from starhall.games.stelcon.state import Options

PAGE = (Path(__file__).parents[2] / "docs" / "stelcon.md").read_text(encoding="utf-8")


def test_it_has_all_59_rulings_and_every_rule_that_a_refusal_cites():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(*stelcon.__path__).rglob("*.py"))
    cited = set(re.findall(r'Refusal\(\s*"([^"]+)"', source))
    headings = " ".join(re.findall(r"^#.*|\*\*[^*]+\*\*", PAGE, re.MULTILINE))
    assert len(cited) > 30
    rules = cited | {f"SI-{number}" for number in range(1, 60)}
    assert [rule for rule in rules if not re.search(rf"\b{re.escape(rule)}\b", headings)] == []


def test_it_names_every_verb_effect_trait_option_and_decision():
    fields = (*Effects.__struct_fields__, *Traits.__struct_fields__, *Options.__struct_fields__)
    pages = PAGE + (Path(__file__).parents[2] / "docs" / "components.md").read_text(encoding="utf-8")
    assert {*VERBS, *fields, *stelcon.View.delegable} - set(re.findall(r"`(\w+)`", pages)) == set()


def test_it_lists_every_action_with_its_fields_in_order():
    rows = [line.split("|") for line in PAGE.partition("## Actions for bot authors")[2].splitlines() if "|" in line]
    listed = {kind: tuple(re.findall(r"`(\w+)", row[3])) for row in rows for kind in re.findall(r"`(\w+)`", row[2])}
    concrete = [action for action in stelcon.RULES.union_of(Action).__args__ if not action.__subclasses__()]
    assert listed == {kind_of(action): action.__struct_fields__ for action in concrete}

"""The rules page and the game master's guide keep up with the rules."""

import re
from pathlib import Path

from starhall.engine import Action
from starhall.engine.records import kind_of
from starhall.games import quantum
from starhall.games.quantum.reckoning import settings

DOCS = Path(__file__).parents[2] / "docs"
PAGE, GUIDE = ((DOCS / name).read_text(encoding="utf-8") for name in ("quantum.md", "quantum-game-master.md"))
RULE = r"QT-\d+|\bC\d+|\b\d+(?:\.\d+)*"


def test_it_has_every_ruling_and_option_and_each_section_that_a_refusal_cites():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(*quantum.__path__).rglob("*.py"))
    cited = set(re.findall(rf'"({RULE})",\s+f?"[A-Z]', source))
    assert len(cited) > 40
    assert (cited | {f"QT-{number}" for number in range(1, 59)}) - set(re.findall(RULE, PAGE)) == set()
    assert [name for name in quantum.RULES.describe_options() if f"`{name}`" not in PAGE] == []


def test_it_has_every_standing_order_with_its_values():
    for name, values in settings.VALUES.items():
        assert re.search(rf"`{name}`[^|]*\| {', '.join(values)} \|", PAGE), name


def test_they_list_every_action_with_its_fields_in_order():
    listed = {kind: tuple(re.findall(r"\w+", fields)) for kind, fields in re.findall(r"`(\w+)\((.*?)\)`", PAGE + GUIDE)}
    own = (it for it in quantum.RULES.union_of(Action).__args__ if it.__module__.startswith(quantum.__name__))
    assert listed == {kind_of(action): action.__struct_fields__ for action in own if not action.__subclasses__()}

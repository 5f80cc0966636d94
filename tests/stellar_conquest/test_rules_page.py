"""The rulebook and the developers' page keep up with the rules."""

import re
from pathlib import Path

import pytest

from starhall.engine import Action, Event
from starhall.engine.records import kind_of
from starhall.games import stellar_conquest
from starhall.games.stellar_conquest import events, narration
from starhall.games.stellar_conquest.state import Options
from starhall.games.stellar_conquest.view import View
from starhall.screen.rulebook import rulebook_of

BOOK = rulebook_of(stellar_conquest.__name__)
PAGE = (Path(__file__).parents[2] / "docs" / "stellar-conquest.md").read_text(encoding="utf-8")
RULE = r"SC-\d+|\d\.\d+\.\d+"


def test_each_ruling_and_each_rule_that_the_code_cites_is_set_out_in_one_passage():
    paths = (path for path in Path(*stellar_conquest.__path__).rglob("*") if path.suffix in (".py", ".html"))
    cited = set(re.findall(f'"({RULE})"', "".join(path.read_text(encoding="utf-8") for path in paths)))
    assert len(cited) > 70
    for rule in cited | {f"SC-{number}" for number in range(1, 53)}:
        homes = [passage for passage in BOOK.passages if rule.lower() in passage.bold]
        assert homes == [BOOK.cited(rule)] or (not homes and BOOK.cited(rule).level), rule


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("3.6.2", "one to a star"),
        ("3.7.1", "cannot change its mind between stars"),
        ("4.2.3", "is immune"),
        ("4.3.2", "cannot build ships"),
        ("4.4.3", "never share a planet"),
        ("6.1.3", "every colony that a player controls"),
        ("6.5.1", "within its output"),
        ("SC-52", "off-turn decisions"),
        ("Stalled", "edge of range"),
    ],
)
def test_a_rule_that_is_mentioned_twice_is_found_where_it_is_explained(rule, words):
    assert words in BOOK.cited(rule).words


def test_every_event_with_a_line_has_a_rule_and_every_item_a_term():
    silent = {events.TurnBegan, events.ProductionBegan, events.Barrage}  # Headings, and dice.
    kinds = {kind for kind in stellar_conquest.RULES.union_of(Event).__args__ if kind.__module__ == events.__name__}
    assert kinds - silent <= narration.RULES.keys()
    items = (item.replace("_", " ") for item in stellar_conquest.RULES.components.prices)
    assert [rule for rule in (*narration.RULES.values(), *items) if not BOOK.cited(rule)] == []


def test_the_rulebook_holds_no_code_or_links_and_the_page_lists_every_key():
    assert [passage.source for passage in BOOK.passages if re.search(r"`|\]\(|_", passage.source)] == []
    keys = (*stellar_conquest.RULES.components.research, *Options.__struct_fields__, *View.delegable)
    assert [key for key in keys if f"`{key}`" not in PAGE] == []


def test_the_page_lists_every_action_with_its_fields_in_order():
    rows = [line.split("|") for line in PAGE.partition("## Actions for bot authors")[2].splitlines() if "|" in line]
    listed = {kind: tuple(re.findall(r"`(\w+)", row[3])) for row in rows for kind in re.findall(r"`(\w+)`", row[2])}
    actions = stellar_conquest.RULES.union_of(Action).__args__
    concrete = [action for action in actions if not action.__subclasses__()]
    assert listed == {kind_of(action): action.__struct_fields__ for action in concrete}

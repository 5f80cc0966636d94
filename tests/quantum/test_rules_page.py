"""The rulebook, the developers' page and the game master's guide keep up with the rules."""

import re
from pathlib import Path

import pytest

from starhall.engine import Action
from starhall.engine.records import kind_of
from starhall.games import quantum
from starhall.games.quantum import citations, events
from starhall.games.quantum.reckoning import settings
from starhall.games.quantum.screen import wording
from starhall.screen.rulebook import rulebook_of

DOCS, PACKAGE = Path(__file__).parents[2] / "docs", Path(*quantum.__path__)
PAGE, GUIDE = ((DOCS / name).read_text(encoding="utf-8") for name in ("quantum.md", "quantum-game-master.md"))
BOOK, TEXT = rulebook_of(quantum.__name__), (PACKAGE / "rulebook.md").read_text(encoding="utf-8")
RULE = r"QT-\d+|\bC\d+|\b\d+(?:\.\d+)*"


def test_every_ruling_and_each_section_that_is_cited_heads_one_passage():
    source = "".join(path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py"))
    cited = {*re.findall(rf'"({RULE})",\s+f?"[A-Z]', source), *re.findall(rf'words\(.*, "({RULE})"\)', source)}
    assert len(cited) > 40
    told = {it for it in (*citations.BY_KIND.values(), *citations.BY_HOW.values()) if re.fullmatch(RULE, it)}
    for rule in cited | told | {f"QT-{number}" for number in range(1, 59)}:
        headed = [it for it in BOOK.passages if it.bold and rule.lower() in re.split(r"[(), ]+", it.bold[0])[1:]]
        assert [it for it in headed if "(" in it.bold[0]] == [BOOK.cited(rule)], rule


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("1.1", "cannot pay for"), ("Pre", "wraps around"), ("QT-14", "only to a surveyed"), ("7.1", "assassinates"),
        ("Game master", "game master"), ("Hindrances", "impossible"), ("Supply", "year's jumps"), ("6", "only a hive"),
    ],
)  # fmt: skip
def test_a_citation_lands_on_its_explanation(rule, words):
    assert words in BOOK.cited(rule).words


def test_every_kind_of_event_has_its_rule():
    assert set(citations.BY_KIND) == set(events.Dated.__subclasses__()) - {events.Skipped}
    assert all(map(BOOK.cited, (*citations.BY_KIND.values(), *citations.BY_HOW.values())))


def test_the_rulebook_is_in_the_players_words():
    assert not re.search(r"`|\]\(|\w_\w", TEXT)
    assert [it for orders in wording.DOCTRINE.values() for it in orders.values() if it not in TEXT] == []


def test_the_page_has_every_option():
    assert [name for name in quantum.RULES.describe_options() if f"`{name}`" not in PAGE] == []


def test_the_page_has_every_standing_order_with_its_values():
    for name, values in settings.VALUES.items():
        assert re.search(rf"`{name}`[^|]*\| {', '.join(values)} \|", PAGE), name


def test_they_list_every_action_with_its_fields_in_order():
    listed = {kind: tuple(re.findall(r"\w+", fields)) for kind, fields in re.findall(r"`(\w+)\((.*?)\)`", PAGE + GUIDE)}
    own = (it for it in quantum.RULES.union_of(Action).__args__ if it.__module__.startswith(quantum.__name__))
    assert listed == {kind_of(action): action.__struct_fields__ for action in own if not action.__subclasses__()}

"""The players' rulebook and the developers' page keep up with the rules."""

import re
from pathlib import Path

import pytest

from starhall.engine import Action
from starhall.engine.records import kind_of
from starhall.games import starfall
from starhall.games.starfall.options import OPTIONAL_RULES
from starhall.screen.rulebook import rulebook_of

PACKAGE = Path(*starfall.__path__)
PAGE = (Path(__file__).parents[2] / "docs" / "starfall.md").read_text(encoding="utf-8")
BOOK = rulebook_of(starfall.__name__)


def found_in(files, pattern):
    return {it for path in PACKAGE.rglob(files) for it in re.findall(pattern, path.read_text(encoding="utf-8"))}


def test_every_ruling_and_each_number_that_a_refusal_cites_is_set_out_in_one_passage():
    cited = found_in("*.py", r'Refusal\(\s*"([^"]*\d[^"]*)"')
    assert len(cited) > 70
    for rule in cited | {f"SF-{number}" for number in range(1, 67)}:
        assert [it for it in BOOK.passages if re.search(rf"[( ]{rule.lower()}[,)]", it.words)] == [BOOK.cited(rule)]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("SF-1", "then colonization"),
        ("202", "pi ships move first"),
        ("204 B5", "10 explorers"),
        ("208 A", "up to three"),
        ("211 C4", "once a turn"),
        ("305", "kill its natives"),
        ("502", "a crowded hex"),
    ],
)
def test_a_refusal_leads_to_the_passage_that_explains_it(rule, words):
    assert words in BOOK.cited(rule).words


def test_every_term_and_each_rule_of_the_log_opens_a_passage():
    terms = found_in("*.html", r'term\((?:"[^"]+", )?"([^"]+)"\)')
    logged = found_in("citations.py", r'(?:return |    )"(\w[^"]+)"')
    assert min(len(terms), len(logged)) > 30
    assert [it for it in terms | logged if not BOOK.cited(it).words.startswith(it.lower())] == []


def test_the_rulebook_has_nothing_that_only_a_developer_could_use():
    assert not re.search(r"`|\]\(|\w_\w", (PACKAGE / "rulebook.md").read_text(encoding="utf-8"))


def test_the_page_lists_every_option_and_every_action_with_its_fields_in_order():
    listed = {kind: tuple(re.findall(r"\w+", fields)) for kind, fields in re.findall(r"`(\w+)\((.*?)\)`", PAGE)}
    own = (it for it in starfall.RULES.union_of(Action).__args__ if it.__module__.startswith(starfall.__name__))
    assert listed == {kind_of(action): action.__struct_fields__ for action in own if not action.__subclasses__()}
    assert all(f"`{option}`" in PAGE for option in OPTIONAL_RULES)

"""The rulebook and the developers' page keep up with the rules."""

import re
from pathlib import Path

import pytest

from starhall.engine import Action, Event
from starhall.engine.records import kind_of
from starhall.games import stelcon
from starhall.games.stelcon import citations, events
from starhall.games.stelcon.components import Effects, Traits
from starhall.games.stelcon.rules.verbs import VERBS
from starhall.games.stelcon.state import Options
from starhall.screen.rulebook import rulebook_of

PAGE = (Path(__file__).parents[2] / "docs" / "stelcon.md").read_text(encoding="utf-8")
BOOK = rulebook_of(stelcon.RULES.package)


def test_each_of_the_59_rulings_is_found_where_it_is_set_out():
    rulings = [f"si-{number}" for number in range(1, 60)]
    assert [rule for rule in rulings if rule not in BOOK.cited(rule).bold] == []


@pytest.mark.parametrize(
    "rule",
    ["Star Dock", "Fuel Check", "Building", "MODs", "Scuttle", "Scouting", "Combat", "Retreating", "Exploration"],
)
def test_a_heading_that_is_cited_is_that_very_heading(rule):
    assert (BOOK.cited(rule).level, BOOK.cited(rule).words) == (3, rule.lower())


def test_every_term_on_a_page_and_every_event_has_its_passage():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(*stelcon.__path__).rglob("*.html"))
    terms = {rule or words for words, rule in re.findall(r'term\("([^"]+)"(?:, "([^"]+)")?\)', source)}
    assert len(terms) > 20
    assert [it for it in (*terms, *citations.BY_KIND.values(), *citations.BY_VERB.values()) if not BOOK.cited(it)] == []
    kinds = {it for it in vars(events).values() if isinstance(it, type) and it.__module__ == events.__name__}
    untold = {events.TurnBegan, events.CardOffered, events.CardResolved}
    by_their_fields = {events.CardPlayed, events.CardUsed, events.SectorDiscarded}
    assert {it for it in kinds if issubclass(it, Event)} - set(citations.BY_KIND) == untold | by_their_fields


def test_the_rulebook_has_no_code_names_or_links():
    assert [it.source for it in BOOK.passages if re.search(r"`|\]\(|\w_\w|\b[HLRTC]\d\b", it.source)] == []


def test_the_page_names_every_verb_effect_trait_option_and_decision():
    fields = (*Effects.__struct_fields__, *Traits.__struct_fields__, *Options.__struct_fields__)
    pages = PAGE + (Path(__file__).parents[2] / "docs" / "components.md").read_text(encoding="utf-8")
    assert {*VERBS, *fields, *stelcon.View.delegable} - set(re.findall(r"`(\w+)`", pages)) == set()


def test_the_page_lists_every_action_with_its_fields_in_order():
    rows = [line.split("|") for line in PAGE.partition("## Actions for bot authors")[2].splitlines() if "|" in line]
    listed = {kind: tuple(re.findall(r"`(\w+)", row[3])) for row in rows for kind in re.findall(r"`(\w+)`", row[2])}
    concrete = [action for action in stelcon.RULES.union_of(Action).__args__ if not action.__subclasses__()]
    assert listed == {kind_of(action): action.__struct_fields__ for action in concrete}

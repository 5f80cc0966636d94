"""What each game gives its players beside the rules themselves: a rulebook, an account, an advisor and a chronicle."""

import re
from functools import cache
from math import sqrt
from pathlib import Path
from random import Random

import msgspec
import pytest
from lxml import html

import starhall
from starhall import catalog
from starhall.screen import Scene
from starhall.screen.chronicle import luck_of
from starhall.screen.rulebook import rulebook_of
from tests.support.games import SHORT
from tests.support.reader import Reader
from tests.support.visitor import rules_linked

every_game = pytest.mark.parametrize("game_id", catalog.game_ids())


@cache
def played(game_id):
    """A finished game, its log, and positions at every kind of question, each with the length of its log."""
    game, random = starhall.new_game(game_id, 3, seed=2, **SHORT.get(game_id, {})), Random(1)
    bots = dict(zip(game.seats, (starhall.bot(name, 1) for name in ("normal", "normal", "random")), strict=True))
    log, positions, asked = list(game.events), [], set()
    while game.result is None:
        if game.question.kind not in asked or random.random() < 0.015:
            positions.append((game.clone(), len(log)))
        asked.add(game.question.kind)
        seat = game.waiting[0]
        log += game.apply(seat, bots[seat].choose(game.view(seat)))
    return game, log, positions


def names(game):
    return {seat: seat.capitalize() for seat in game.seats}


def page_of(game, seat, log, **ui):
    reader = Reader(game, seat, None, log)
    reader.kept = msgspec.to_builtins(reader.ui) | ui
    return html.fromstring(f"<main>{reader.draw().chrome}</main>")


@every_game
def test_every_rule_that_a_refusal_cites_is_in_the_rulebook(game_id):
    package = catalog.rules(game_id).package
    source = "".join(
        path.read_text("utf-8") for path in Path(*catalog.part(game_id, "rules").__path__).parent.rglob("*.py")
    )
    cited = set(re.findall(r'Refusal\(\s*"([^"]+)"', source))
    assert len(cited) > 30
    assert [rule for rule in cited if not rulebook_of(package).cited(rule)] == []


@every_game
def test_every_line_of_the_log_and_every_term_leads_to_its_rule(game_id):
    (end, log, positions), book, linked = played(game_id), rulebook_of(catalog.rules(game_id).package), set()
    for seat in (*end.seats, None):
        page = page_of(end, seat, log, tab="log", log_length=len(log))
        lines = page.cssselect("#panel-log .story")
        assert len(lines) > 3
        assert [line.text_content() for line in lines if not line.cssselect("a.cite")] == []
        linked |= rules_linked(page)
    terms = set()
    for game, heard in positions[::3]:
        for tab in ("", "help"):
            page = page_of(game, game.waiting[0], log[:heard], tab=tab)
            terms |= {term.text_content() for term in page.cssselect("a.term")}
            linked |= rules_linked(page)
    assert len(terms) > 10
    assert [rule for rule in linked if not book.cited(rule)] == []


@every_game
def test_the_account_tells_every_position_and_only_what_the_view_holds(game_id):
    _, log, positions = played(game_id)
    for number, (game, heard) in enumerate(positions[::3]):
        seat = game.waiting[0]
        worlds = game, starhall.imagine(game.view(seat), number)
        one, other = (page_of(it, seat, log[:heard], tab="account").get_element_by_id("panel-account") for it in worlds)
        assert html.tostring(one) == html.tostring(other)
        assert one.cssselect(".told li")
        assert page_of(game, None, log[:heard], tab="account").cssselect(".told li")


@every_game
def test_advice_is_legal_in_words_and_the_same_in_twin_worlds(game_id):
    advise = catalog.part(game_id, "advisor").advise
    for number, (game, _) in enumerate(played(game_id)[2]):
        seat, tried = game.waiting[0], game.clone()
        advice = advise(game.view(seat), names(game))
        assert advice == advise(starhall.imagine(game.view(seat), number).view(seat), names(game))
        for sentence in (advice.move, advice.reason):
            assert re.fullmatch(r"[A-Z0-9][^_{}\[\]]{2,160}[.!]", sentence)
        assert advice.actions
        for action in advice.actions:
            tried.apply(seat, msgspec.json.decode(msgspec.json.encode(action)))


@every_game
def test_following_the_advisor_beats_random_play(game_id):
    game, rival = starhall.new_game(game_id, 2, seed=3, **SHORT.get(game_id, {})), starhall.bot("random", 3)
    advise, reasons = catalog.part(game_id, "advisor").advise, set()
    while game.result is None:
        view = game.view(game.waiting[0])
        if view.seat != game.seats[0]:
            game.apply(view.seat, rival.choose(view))
            continue
        advice = advise(view, names(game))
        reasons.add(advice.reason)
        for action in advice.actions:
            game.apply(view.seat, action)
    assert game.result.winners == game.seats[:1]
    assert len(reasons) > 8


@every_game
def test_luck_is_within_reason_and_every_empire_is_measured(game_id):
    (end, log, positions), chronicle = played(game_id), catalog.part(game_id, "chronicle").CHRONICLE
    luck = [it for seats in luck_of(chronicle.chances(log, end)).values() for it in seats.values()]
    assert sum(it.throws for it in luck) > 10
    assert all(abs(it.actual - it.expected) < 4 * sqrt(it.variance) + 1 for it in luck)
    first, last = (chronicle.measures(game.view(end.seats[0])) for game in (positions[0][0], end))
    assert first != last
    assert 2 <= len(last) <= 6


@every_game
def test_with_the_fog_lifted_the_map_shows_more_than_a_spectator_sees(game_id):
    (end, log, positions), chronicle = played(game_id), catalog.part(game_id, "chronicle").CHRONICLE
    screen, sitters, more = catalog.part(game_id, "screen").SCREEN, Reader(end, None, None, log).sitters, 0

    def drawn(view, heard):
        public = [event for event in log[:heard] if event.seen_by(None)]
        ui = screen.read_ui(view, {})
        return screen.draw(Scene(end.rules, view, ui, sitters, lambda n: public[-n:], 0, "", "", "", preview="replay"))

    for game, heard in positions[::3]:
        more += drawn(chronicle.unveiled(game), heard) != drawn(game.view(None), heard)
    assert more > len(positions[::3]) / 2

"""Sound toys pass the suite, and each of its checks fails on a toy that is broken in that way."""

from itertools import count
from typing import Literal

import pytest
from msgspec import defstruct
from msgspec.structs import replace

from starhall.engine import Between, Refusal, Result, Rewrite
from starhall.engine.errors import IllegalAction
from starhall.lab import conformance
from starhall.lab.conformance import Nonconformance, play_at_random, play_defaults, variants
from tests.engine.toys import barn, council, ledger, trek
from tests.engine.toys.trek.audit import AUDIT
from tests.engine.toys.trek.bot import BOTS

NO = Refusal("0", "No.")


def suite(toy, scrutiny=1, seeds=range(6)):
    audit = AUDIT if toy is trek else None
    for seed in seeds:
        play_at_random(toy.RULES, max(toy.RULES.players), {}, seed, audit, scrutiny=scrutiny)
        play_defaults(toy.RULES, max(toy.RULES.players), {}, seed, audit)


@pytest.mark.parametrize("toy", [trek, council, ledger, barn])
def test_sound_toys_pass(toy):
    suite(toy, scrutiny=0.3)


def test_random_play_reaches_every_kind_of_action():
    reached = set()
    for seed in range(20):
        reached |= set(play_at_random(trek.RULES, 2, {}, seed, scrutiny=0).actions)
    assert set(conformance.everything(trek.RULES).actions) - reached == {"reopen"}  # Trek has no drafts.
    assert set(conformance.everything(trek.RULES).events) == {"walked", "spotted", "peeked", "paid"}


def test_optional_fields_count_only_when_they_are_used():
    assert set(conformance.everything(trek.RULES).optional_fields) == {"pay.coins", "delegate.enabled"}
    games = [play_at_random(trek.RULES, 3, {"rounds": 3}, seed, scrutiny=0) for seed in range(8)]
    assert 0 < sum(game.optional_fields["pay.coins"] for game in games) < sum(game.actions["pay"] for game in games)


def test_a_guide_takes_most_decisions():
    actions = play_at_random(trek.RULES, 3, {"rounds": 3}, 1, scrutiny=0, guide=BOTS["miser"](0)).actions
    assert actions["rest"] > actions.total() / 2


def test_scrutiny_does_not_change_the_game():
    assert play_at_random(trek.RULES, 2, {}, 5, scrutiny=0) == play_at_random(trek.RULES, 2, {}, 5, scrutiny=0.5)


def test_variants_come_from_the_schema():
    settings = [{}, {"rounds": 1}, {"rounds": 3}, {"weather": "foul"}, {"tolls": False}]
    settings.append({"rounds": 3, "weather": "foul", "tolls": False})
    assert variants(trek.RULES) == [(players, options) for players in (2, 3) for options in settings]
    assert variants(ledger.RULES) == [(2, {}), (3, {})]


def test_an_option_without_bounds_is_not_passed_over(monkeypatch):
    monkeypatch.setattr(trek.Trek, "options_type", defstruct("Loose", [("size", Literal[1] | None, None)]))
    assert variants(trek.RULES)[:2] == [(2, {}), (2, {"size": 1})]
    monkeypatch.setattr(trek.Trek, "options_type", defstruct("Loose", [("size", int, 1)]))
    with pytest.raises(Nonconformance, match="size must be"):
        variants(trek.RULES)


class Lenient(Between):
    def admit(self, value):
        return value if value == self.high + 1 else super().admit(value)


class Boastful(Between):
    def to_json(self):
        return super().to_json() | {"high": self.high + 1}


class Marking(Between):
    """Its refusals leave a mark on the mapping that it is given."""

    def admit(self, value):
        if value == 0:
            self.marked["figs"] = self.marked.get("figs", 0) + 1
        return super().admit(value)


def marking(view, purse):
    domain = Marking(1, view.me.coins, NO)
    domain.marked = view.me.pack
    return domain


def refuse(*_):
    raise IllegalAction(NO)


def pack_in_place(self, game, seat):
    game.world.walkers[seat] = replace(game.world.walkers[seat], pack=self.food)


def misreport(self, game):
    game.finish(Result(("nobody",), {}))
    return []


def favour_the_last(self, game, answers):
    game.world = replace(game.world, pending=(), discards=(list(game.state.stack[-1].answers)[-1],))
    return []


def showing(toy, **fields):
    """The toy's view, with some fields worked out from the game in another way."""
    sound = type(toy.RULES).view

    def view(self, game, seat, shared):
        return replace(sound(self, game, seat, shared), **{name: show(game) for name, show in fields.items()})

    return toy, type(toy.RULES), "view", view


def pending(game):
    return game.state.stack[-1:]


def coins(domain):
    return trek, trek.Pay, "coins_choices", staticmethod(domain)


def tick(self, game, seat, clock=count()):  # noqa: B008
    """Keeps state outside the game."""
    trek.change(game, seat, motto=str(next(clock)))


BREAKAGES = [
    ("crash", trek, trek.Peek, "apply", lambda *_: 1 / 0),
    ("dead end", trek, trek.Turn, "default", lambda *_: trek.Throw()),
    ("dead end", ledger, ledger.Year, "default", lambda *_: Rewrite(())),
    ("default", trek, trek.Toll, "default", lambda *_: trek.Peek()),
    ("result", trek, trek.Score, "run", misreport),
    ("offered", trek, trek.Peek, "apply", refuse),
    ("completion", *coins(lambda view, purse: Boastful(1, view.me.coins, NO))),
    ("completion", *coins(lambda view, purse: Between(1, 0, NO))),
    ("not offered", *coins(lambda view, purse: Lenient(1, view.me.coins, NO))),
    ("refusal", *coins(lambda view, purse: Between(1, view.me.coins, Refusal("", "No rule.")))),
    ("refusal", *coins(marking)),
    ("isolation", trek, trek.Pack, "apply", pack_in_place),
    ("json", trek, trek.Rest, "to_json", lambda self: {"kind": "throw"}),
    ("save", trek, trek.Pack, "apply", lambda self, game, seat: trek.change(game, seat, motto=["not", "text"])),
    ("save", trek, trek.Throw, "apply", tick),
    ("save", *showing(trek, pot=lambda game: id(game.options))),
    ("commit order", council, council.Window, "answered", favour_the_last),
    ("privacy", *showing(council, naps=lambda game: sum(len(top.answers) for top in pending(game)))),
    ("privacy", *showing(ledger, year=lambda game: sum(len(d.lines) for top in pending(game) for d in top.drafts))),
    ("privacy", *showing(trek, pot=lambda game: sum(map(len, game.state.standing.values())))),
    ("conservation", trek, trek.Pay, "apply", lambda self, game, seat: game.tell(trek.Paid(1), to=None)),
]


@pytest.mark.parametrize(("check", "toy", "owner", "name", "broken"), BREAKAGES, ids=[row[0] for row in BREAKAGES])
def test_each_check_can_fail(monkeypatch, check, toy, owner, name, broken):
    monkeypatch.setattr(conformance, "MOST_DECISIONS", 500)
    monkeypatch.setattr(owner, name, broken, raising=False)
    with pytest.raises(Nonconformance, match=rf"\[{toy.RULES.id}, \d players, options {{}}, seed \d") as caught:
        suite(toy)
    assert caught.value.check == check


def test_an_action_that_cannot_be_played_again_fails_the_check_of_undo(monkeypatch):
    for action in (trek.Throw, trek.Peek, trek.Demand):
        monkeypatch.setattr(action, "apply", tick)
    monkeypatch.setattr(conformance.checks, "reloading", lambda *_: None)
    monkeypatch.setattr(conformance, "OFF_TURN_CHANCE", 0.5)
    with pytest.raises(Nonconformance, match=r"^undo"):
        suite(trek)

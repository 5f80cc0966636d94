"""Whole games: the bots are legal everywhere, keep no memory, and repeat themselves for a seed."""

from collections import Counter
from random import Random

import pytest

import starhall
from starhall import catalog
from starhall.engine import Commit, Rewrite
from starhall.games.quantum import RULES, bot, events, orders, phrases
from starhall.games.quantum.reckoning.forecast import forecast
from starhall.games.quantum.rules.master import Proceed
from tests.quantum.scenes import TEAL, new_game
from tests.support.games import actions_under_two_hash_seeds

SMALL = {"galaxy": 14, "home_gap": 4, "black_holes": 2}


def play(game, choose, until=99):
    """Returns the actions and the events."""
    actions, log, taken = [], [], Counter()
    while game.result is None and (year := game.world.year) < until:
        seat = game.waiting[0]
        actions.append(choose(game.view(seat)))
        log += game.apply(seat, actions[-1])
        taken[seat, year] += 1
        assert taken[seat, year] < 1000
    return actions, log


def careful(player):
    """The bot, checked: no line of a sheet that it commits is struck, skipped or cut down."""

    def choose(view):
        if isinstance(action := player.choose(view), Commit):
            assert not forecast(view).skipped
        return action

    return choose


def table(game, *names, seed=0):
    bots = {seat: starhall.bot(names[n % len(names)], seed=seed + n) for n, seat in enumerate(game.seats)}
    choosers = {
        seat: it.choose if names[n % len(names)] == "random" else careful(it)
        for n, (seat, it) in enumerate(bots.items())
    }
    return lambda view: choosers[view.seat](view)


def test_the_catalog_lists_the_bots_weakest_first():
    assert list(catalog.bots("quantum"))[:3] == ["random", "easy", "normal"]


def test_a_bot_refuses_a_view_without_a_decision():
    with pytest.raises(ValueError, match="no decision"):
        starhall.bot("normal").choose(new_game().view(None))


def test_a_game_ranks_the_bots_and_reaches_every_part_of_the_rules():
    game = new_game(3, seed=1, end_year=24, **SMALL | {"galaxy": 18})
    _, log = play(game, table(game, "normal", "easy", "random"))

    normal, easy, random = game.seats
    assert game.result.winners == (normal,)
    assert game.result.scores[easy] > game.result.scores[random]
    told = [event for event in log if isinstance(event, events.Dated) and event.reader == normal]
    assert {type(it) for it in told} >= {events.SpyReported, events.Discovered}
    assert {it.how for it in told if isinstance(it, events.PopulationNews)} >= {"founded", "terraformed", "conquered"}
    assert any(it.trade for it in told if isinstance(it, events.Accounts))
    assert not any(isinstance(it, events.Lapsed) for it in told)


def test_a_year_is_one_rewrite_and_a_commit():
    game = new_game(2, **SMALL)
    actions, _ = play(game, table(game, "normal", "easy"), until=5)

    assert [type(action) for action in actions] == [Rewrite, Commit] * 8


@pytest.mark.parametrize(("players", "options"), RULES.variants())
def test_both_bots_settle_under_every_option(players, options):
    game = new_game(players, seed=players, **options)
    play(game, table(game, "normal", "easy"), until=7)

    normal, easy, *_ = game.world.races.values()
    assert len(normal.populations) > 1
    assert len(easy.populations) > 1


@pytest.mark.parametrize("purse", [0, 700, 50_000])
def test_any_purse_gives_a_legal_first_sheet_with_scouts(purse):
    game = new_game(2, start_rp=purse, **SMALL)
    play(game, table(game, "normal", "easy"), until=2)

    assert all(any(it.design.name == "Scout" for it in race.ships.values()) for race in game.world.races.values())


def test_in_the_game_masters_seat_a_bot_proceeds():
    game = new_game(3, game_master=True)
    view = game.view(game.seats[-1])

    assert starhall.bot("normal").choose(view) == Proceed()
    assert bot.plan(view) == ()


@pytest.mark.parametrize("seed", range(4))
def test_a_bot_takes_over_from_random_play_and_a_half_written_draft(seed):
    game, dice = new_game(3, seed=seed, end_year=14, **SMALL), Random(seed)
    random = starhall.bot("random", seed=seed)
    while game.result is None:
        seat, year = game.waiting[0], game.world.year
        for _ in range(dice.choice((0, 5, 40))):
            if (game.world.year, game.waiting[:1]) == (year, (seat,)):
                game.apply(seat, random.choose(game.view(seat)))
        heir = careful(starhall.bot(dice.choice(("easy", "normal")), seed=1))
        for _ in range(2):
            if (game.world.year, game.waiting[:1]) == (year, (seat,)):
                game.apply(seat, heir(game.view(seat)))
        assert game.world.year > year or seat not in game.waiting


def test_a_bot_restarted_at_every_decision_plays_the_same_game():
    game, twin = new_game(2, seed=2, **SMALL), new_game(2, seed=2, **SMALL)

    def newcomer(view):
        return starhall.bot("normal", seed=view.seats.index(view.seat)).choose(view)

    assert play(game, table(game, "normal"), until=8) == play(twin, newcomer, until=8)


def test_seeds_play_differently():
    view = new_game().view(TEAL)

    assert len({repr(starhall.bot("normal", seed=seed).choose(view)) for seed in range(4)}) == 4


@pytest.mark.parametrize("name", ["normal", "hard"])
def test_a_seed_gives_the_same_game_under_any_hash_seed(name):
    first, second = actions_under_two_hash_seeds(
        "quantum", [name, "easy", "easy"], seed=1, galaxy=14, home_gap=4, black_holes=2, end_year=20
    )

    assert b"Lift(" in first
    assert first == second


def test_the_suggested_sheet_keeps_the_race_that_a_person_designed_and_changes_nothing():
    game = new_game(choose_weapon=True)
    design = (orders.NameRace("Terrans"), orders.Government("autocracy"), orders.ChooseWeapon("laser"))
    game.apply(TEAL, Rewrite((*design, orders.Research("tractor"))))
    before = starhall.dumps(game)

    suggested = bot.plan(game.view(TEAL))

    assert starhall.dumps(game) == before
    assert suggested[:3] == design
    assert orders.Research("tractor") not in suggested
    game.apply(TEAL, Rewrite(suggested))
    assert bot.plan(game.view(TEAL)) == suggested
    assert not forecast(game.view(TEAL)).skipped


def test_a_bot_keeps_the_name_dealt_to_it_and_says_only_what_non_players_say():
    game = new_game(3, seed=1, end_year=8, **SMALL)
    dealt = {seat: (race.name, race.description, race.ranks) for seat, race in game.world.races.items()}
    _, log = play(game, table(game, "normal", "easy"))

    races = game.world.races
    assert {seat: (races[seat].name, races[seat].description, races[seat].ranks) for seat in dealt} == dealt
    assert {it.text for it in log if isinstance(it, events.MessageHeard)} == {phrases.GREETING}

"""The audit notices a state that its events do not explain, and events that break the rules."""

import pytest
from msgspec.structs import replace

import starhall
from starhall.games.stellar_conquest import events
from starhall.games.stellar_conquest.audit import AUDIT
from starhall.games.stellar_conquest.state import Ledger, change

TEAL, ROSE = "teal", "rose"


@pytest.fixture(scope="module")
def played():
    """A random game, stopped at a production in which teal has a colony and ships."""
    for seed in range(20):
        game, bot = starhall.new_game("stellar-conquest", players=2, seed=seed), starhall.bot("random", seed)
        books = AUDIT(game).after(game.events)
        while game.result is None:
            me = game.world.empires[TEAL]
            if game.world.phase == "production" and len(me.colonies) == 1 and me.groups:
                assert list(books.faults(game)) == []
                return game, books
            books = books.after(game.apply(game.waiting[0], bot.choose(game.view(game.waiting[0]))))
    raise AssertionError("No colony was ever founded.")


def colony_of(game):
    [colony] = game.world.empires[TEAL].colonies.values()
    return colony


def with_colony(seat=TEAL, **changes):
    def tamper(game):
        colony = replace(colony_of(game), **changes)
        change(game, seat, colonies={**game.world.empires[seat].colonies, colony.planet.id: colony})

    return tamper


def with_group(**changes):
    def tamper(game):
        groups = game.world.empires[TEAL].groups
        change(game, TEAL, groups=(*groups, replace(groups[0], hex="P1", **changes)))

    return tamper


def redeal(game):
    game.world = replace(game.world, cards={star: card + 1 for star, card in game.world.cards.items()})


@pytest.mark.parametrize(
    ("tamper", "fault"),
    [
        (with_group(), "teal's ships are"),
        (with_group(count=0), "impossible group"),
        (with_group(type="transport", people=ROSE, count=1), "without a warship"),
        (with_group(type="transport", people=TEAL, count=999), "embarked"),
        (with_colony(factories=99), "teal's colonies are"),
        (with_colony(population=999), "with room for"),
        (with_colony(missile_base=99), "99 of missile_base"),
        (with_colony(ROSE), "rose's colonies are"),
        (redeal, "Star cards are"),
        (lambda game: change(game, TEAL, surveys={}), "explored stars are"),
        (lambda game: change(game, TEAL, research={"speed_8": 1}), "teal's research"),
        (lambda game: change(game, TEAL, technologies=("speed_8",)), "teal's technologies"),
        (lambda game: change(game, TEAL, posts=("P10",)), "without a free colony"),
        (lambda game: change(game, TEAL, posts=(colony_of(game).planet.star,) * 11), "too many posts"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_tampered_state_is_noticed(played, tamper, fault):
    game, books = played[0].clone(), played[1]
    tamper(game)
    assert fault in " ".join(books.faults(game))


def bonus(unspent=0, output=25, acquired=(), **spending):
    return events.Produced(TEAL, 0, (Ledger("fleet", 0, 0, output, unspent, **spending),), {}, acquired)


@pytest.mark.parametrize(
    ("event", "fault"),
    [
        (bonus(unspent=15, built={"scout": 4}), None),
        (bonus(unspent=16, built={"scout": 4}), "does not add up"),
        (bonus(unspent=13, built={"scout": 4}), "does not add up"),
        (bonus(unspent=-7, built={"corvette": 4}), "does not add up"),
        (bonus(unspent=26, output=26), "does not add up"),
        (bonus(unspent=5, built={"fighter": 1}), "cannot build fighter"),
        (bonus(built={"scout": 31}), "overbuilt scouts"),
        (bonus(unspent=10, invested={"speed_3": 15}, acquired=("speed_3",)), None),
        (bonus(unspent=9, invested={"speed_3": 16}, acquired=("speed_3",)), "overpaid"),
        (bonus(unspent=11, invested={"speed_3": 14}, acquired=("speed_3",)), "paid for []"),
        (events.Discovered("G5", 1, ()), "colour"),
        (events.Barrage("G5", 1, False, {}, (), {ROSE: {"scout": 1}}), "the losses were"),
    ],
)
def test_an_event_that_does_not_add_up_is_noticed(event, fault):
    books = AUDIT(starhall.new_game("stellar-conquest", seed=1))
    objections = " ".join(books.after([event]).objections)
    assert fault in objections if fault else not objections
    assert books.objections == []


def test_events_about_a_colony_are_held_against_its_entry(played):
    game, books = played
    colony = colony_of(game)
    planet, (star, card) = colony.planet, next(iter(game.world.cards.items()))
    ledger = Ledger(planet.id, 0, 0, 0, 0, emigrants=999, bonus=99)
    for event, fault in [
        (events.Landed(ROSE, planet, ROSE, 1, founded=True), "another's colony"),
        (events.ColonyTaken(ROSE, planet, TEAL, colony.population + 1, colony.factories), "other figures"),
        (events.ColonyEmptied(planet, TEAL), "abandoned with"),
        (events.Produced(TEAL, 4, (), {}, ()), "has ledgers for []"),
        (events.Produced(TEAL, 4, (ledger,), {}, ()), "took a bonus of 99"),
        (events.Produced(TEAL, 4, (ledger,), {}, ()), "more people than it had"),
        (events.Discovered(star, card + 1, ()), "two cards"),
        (events.Discovered("P10", card, ()), "drawn twice"),
    ]:
        assert fault in " ".join(books.after([event]).objections)

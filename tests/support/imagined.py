"""Positions to imagine games from, and what must hold of every imagined game."""

import json
from collections import Counter
from random import Random

import starhall
from starhall.bots import RandomBot
from starhall.games.quantum import audit as quantum
from starhall.games.starfall import audit as starfall
from starhall.games.starfall.ships import summed, unloaded
from starhall.games.stellar_conquest import audit as stellar_conquest
from starhall.games.stellar_conquest.state import tally
from tests.stelcon.scenes import books_of

OFF_TURN_CHANCE = 0.03


def positions(game, bot, seed, met, share=0.002, most=10**5):
    """Play on, and give a copy at each shape of stack that is not yet in `met`, at a share of the rest, and at the end.

    The random bot's games have off-turn actions mixed in.
    """
    random, player, meddler = Random(seed), starhall.bot(bot, seed), RandomBot(seed)
    for _ in range(most):
        if game.result:
            break
        seat = random.choice(game.waiting)
        top = game.state.stack[-1]
        kinds = [pending.step.kind for pending in game.state.stack[:-4:-1]]
        shape = (*kinds, bool(top.answers), any(it.confirmed for it in top.drafts), game.view(seat).can_undo)
        if random.random() < share or shape not in met:
            met.add(shape)
            yield game.clone()
        meddling = bot == "random" and random.random() < OFF_TURN_CHANCE
        game.apply(seat, (meddling and meddler.sample(game.view(seat).anytime)) or player.choose(game.view(seat)))
    yield game.clone()


def disguised(game, seat):
    """What the seat sees of the game, as a saved game that holds nothing else."""
    return starhall.dumps(starhall.imagine(game.view(seat), seed=1))


def many(view, count=30):
    return [starhall.imagine(view, seed).world for seed in range(count)]


def rehearsed(view, seed, begun):
    """The imagined game, played on by defaults until `begun(view)` holds of the seat's view."""
    game = starhall.imagine(view, seed)
    while not game.result and not begun(game.view(view.seat)):
        play(game, None, most=1)
    return game


def changed(before, view):
    """The reasons under which a footing differs, once it has been stored as JSON."""
    stored, now = (json.loads(json.dumps(footing)) for footing in (before, view.footing))
    assert stored.keys() == now.keys()
    return {reason for reason in stored if stored[reason] != now[reason]}


def checked(view, seed):
    """The imagined game, which agrees with the view and keeps the game's invariants."""
    game = starhall.imagine(view, seed)
    assert game.view(view.seat) == view
    assert starhall.to_json(game.view(view.seat)) == starhall.to_json(view)
    assert bool(game.waiting) == (view.result is None)
    assert list(FAULTS[view.game](game)) == []
    return game


def play(game, bot, most=10**5):
    """With no bot, by defaults."""
    for _ in range(most):
        if game.result:
            break
        view = game.view(game.waiting[0])
        game.apply(view.seat, bot.choose(view) if bot else view.decision.default)
    return game


def _stellar_conquest(game):
    books = stellar_conquest.Books(game)
    if not game.result and getattr(game.question, "landing", False):
        books.landed_on.update(game.world.empires[game.world.active].colonies)
    yield from books.faults(game)
    cards, components = game.world.cards, game.components
    if len(set(cards.values())) < len(cards):
        yield "A card lies at two stars."
    if any(card not in components.decks[components.board.stars[star].colour] for star, card in cards.items()):
        yield "A card is of the wrong colour."
    for empire in game.world.empires.values():
        if any(
            it.planet not in components.planets(it.planet.star, cards[it.planet.star])
            for it in empire.colonies.values()
        ):
            yield "A colony's planet is not on its star's card."
        if any(
            count > components.counters[ship].limit
            for ship, count in tally(empire.groups).items()
            if ship != "transport"
        ):
            yield f"{empire.seat} has more ships than counters."


def _stelcon(game):
    books = books_of(game)
    books.points = Counter({seat: empire.points for seat, empire in game.world.galaxy.empires.items()})
    return books.faults(game)


def _starfall(game):
    world, counters = game.world, game.components.counters.ships
    if set(world.systems) != {hex for hex, feature in world.features.items() if feature.kind == "system"}:
        yield "Systems are not where their markers are."
    for seat, empire in world.empires.items():
        yield from starfall._out_of_order(world, seat, empire, not game.result and game.question.kind == "building")
        owned = summed([*(fleet.ships for fleet in empire.fleets.values()), *({it.ship: 1} for it in empire.orders)])
        if any(count > counters[ship] * (1 + (len(game.seats) == 2)) for ship, count in unloaded(owned).items()):
            yield f"{seat} has more ships than counters."


def _quantum(game):
    yield from quantum._between(game.world)
    for race in game.world.races.values():
        yield from quantum._within(game, race)


FAULTS = {"stellar-conquest": _stellar_conquest, "stelcon": _stelcon, "starfall": _starfall, "quantum": _quantum}

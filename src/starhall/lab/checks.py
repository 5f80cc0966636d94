"""The conformance suite's checks of one position. They try things on clones, and leave the game as it is."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any

from starhall.bots import RandomBot
from starhall.engine import (
    Action,
    BadSave,
    Drafting,
    Game,
    IllegalAction,
    Jointly,
    Offer,
    Seat,
    StandingOrder,
    saves,
    to_json,
)
from starhall.engine.drafts import Edit
from starhall.lab import probes

VALUES_TRIED = 3  # Of each field, beside the one that is followed further.
FUTURE = 8  # Decisions played on after a reload.
EDITS_TRIED = 6
LONGEST_REPAIR = 2000  # Defaults in a row before a draft must be committed.


class Nonconformance(AssertionError):
    """A game broke one of the engine's promises, which `check` names."""

    def __init__(self, check: str, detail: str) -> None:
        super().__init__(check, detail)
        self.check, self.detail = check, detail

    def __str__(self) -> str:
        return f"{self.check}: {self.detail}"


def require(holds: object, check: str, detail: str) -> None:
    if not holds:
        raise Nonconformance(check, detail)


@contextmanager
def accepted(what: object, check: str = "offered") -> Iterator[None]:
    try:
        yield
    except IllegalAction as illegal:
        raise Nonconformance(check, f"{what} was refused: {illegal}") from illegal


def offers(game: Game[Any], seat: Seat, random: Random) -> None:
    """What is offered is accepted, in JSON form too. Nothing else is, and a refusal changes nothing."""
    view = game.view(seat)
    assert view.decision is not None
    assert view.anytime is not None
    before = saves.snapshot(game), _views(game, [seat])

    def unchanged(check: str, detail: str) -> None:
        require((saves.snapshot(game), _views(game, [seat])) == before, check, detail)

    default = view.decision.default
    typed, plain = game.clone(), game.clone()
    with accepted(f"The default {default}", "default"):
        typed.apply(seat, default)
    unchanged("isolation", f"Playing {default} in a clone changed the original.")
    with accepted(f"The JSON form of {default}", "json"):
        plain.apply(seat, to_json(default))
    require(_outcome(typed) == _outcome(plain), "json", f"{default} and its JSON form have different effects.")

    for offer in (view.decision, view.anytime):
        kinds = to_json(offer)["kinds"]
        for kind in offer.types:
            good, bad = _variations(offer, kind, random) if kind in kinds else ([], [{"kind": kind}])
            for action in good:
                with accepted(action):
                    game.clone().apply(seat, action)
            if good:
                unchanged("isolation", f"Playing {kind} in a clone changed the original.")
            for action in bad:
                require(_refused(game.clone(), seat, action), "not offered", f"{action} was accepted.")
            unchanged("refusal", f"A refused {kind} changed the game.")


def _variations(offer: Offer, kind: str, random: Random) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """Actions of one kind that must be accepted, and others that must be refused."""
    whole = _completed(offer, {"kind": kind}, random)
    good, bad = [whole], []
    partial: dict[str, Any] = {"kind": kind}
    while choice := to_json(offer.choices(partial)):
        field, domain = choice["field"], choice["domain"]
        values = probes.inside(domain, random)
        tried = random.sample(values, min(len(values), VALUES_TRIED))
        good += [_completed(offer, partial | {field: value}, random) for value in tried]
        bad += [whole | {field: value} for value in probes.outside(domain, random)]
        partial[field] = whole[field]
    return good, bad


def _completed(offer: Offer, partial: dict[str, Any], random: Random) -> dict[str, Any]:
    while True:
        with accepted(f"The offered beginning {partial}", "completion"):
            choice = to_json(offer.choices(partial))
        if choice is None:
            return partial
        partial = partial | {choice["field"]: random.choice(probes.inside(choice["domain"], random))}


def _refused(game: Game[Any], seat: Seat, action: dict[str, Any]) -> bool:
    state = game.state
    try:
        game.apply(seat, action)
    except IllegalAction as illegal:
        require(illegal.rule and illegal.reason, "refusal", f"The refusal of {action} cites no rule or no reason.")
        require(game.state is state, "refusal", f"The refusal of {action} changed the game.")
        return True
    return False


def reloading(game: Game[Any], random: Random) -> None:
    """A save opens with the same views, and goes on to the same future."""
    original = game.clone()
    try:
        loaded = saves.loads(saves.dumps(game), lambda _: game.rules)
    except BadSave as error:
        raise Nonconformance("save", str(error)) from error
    everyone = [*game.seats, None]
    require(_views(loaded, everyone) == _views(original, everyone), "save", "A view differs after a reload.")
    bot = RandomBot(random.getrandbits(32))
    for _ in range(FUTURE):
        if original.result is not None:
            break
        seat = random.choice(original.waiting)
        action = bot.choose(original.view(seat))
        with accepted(action):
            events = original.apply(seat, action)
        with accepted(f"After a reload, {action}", "save"):
            loaded.apply(seat, action)
        require(_outcome(loaded) == _outcome(original), "save", f"{action} has another effect after a reload.")
        stored = saves.load_events(game.rules, saves.dump_events(game.rules, events))
        require(to_json(stored) == to_json(events), "save", f"The events of {action} differ once stored.")


def simultaneous_play(game: Game[Any], random: Random) -> None:
    """Nothing of a draft or a poll's answer shows until all are in, and their order does not matter."""
    sides = list(dict.fromkeys(_side(game, seat) for seat in game.waiting))
    if len(sides) < 2 or isinstance(game.question, Jointly):
        return
    scripts = [_private_reply(game.clone(), side, random) for side in sides]
    outcomes = []
    for order in (scripts, scripts[::-1]):
        twin = game.clone()
        for script in order:
            for seat, action in script:
                with accepted(f"Once others had replied, {action}", "commit order"):
                    twin.apply(seat, action)
        outcomes.append(_outcome(twin))
    require(outcomes[0] == outcomes[1], "commit order", "The same replies in another order gave another game.")


def _private_reply(game: Game[Any], side: tuple[Seat, ...], random: Random) -> list[tuple[Seat, Action]]:
    """Play one side's whole reply, which the others must not see. Interrupts are left out, being public."""
    others = [other for other in (*game.seats, None) if other not in side]
    drafting = isinstance(game.question, Drafting)
    bot = RandomBot(random.getrandbits(32))
    before = _views(game, others)
    actions: list[tuple[Seat, Action]] = []
    while seat := next((member for member in side if member in game.waiting), None):
        decision = game.view(seat).decision
        assert decision is not None
        require(len(actions) < LONGEST_REPAIR, "dead end", "The default never commits the draft.")
        action = bot.sample(decision) if len(actions) < EDITS_TRIED else None
        if action is None or (drafting and not isinstance(action, Edit)):
            action = decision.default
        with accepted(action):
            events = game.apply(seat, action)
        actions.append((seat, action))
        heard = any(event.seen_by(other) for event in events for other in others)
        require(not heard, "privacy", f"Others heard of {action}.")
        finished = set(side).isdisjoint(game.waiting)
        if len(actions) <= EDITS_TRIED or seat not in game.waiting:
            after = _views(game, others)
            for other, new, old in zip(others, after, before, strict=True):
                # That a side has finished may be public, and a game master may always know it.
                if finished and (not decision.terms.secret or (other and other == game.rules.master(game))):
                    new["waiting"] = old["waiting"]
            require(after == before, "privacy", f"{action} shows in another's view.")
    return actions


def standing_orders(game: Game[Any], random: Random) -> None:
    """A standing order shows to nobody else, unless it answers a question."""
    seat, twin = random.choice(game.seats), game.clone()
    offer = twin.view(seat).anytime
    assert offer is not None
    action = RandomBot(random.getrandbits(32)).sample(offer)
    if isinstance(action, StandingOrder) and not twin.apply(seat, action):
        others = [other for other in (*game.seats, None) if other != seat]
        require(_views(twin, others) == _views(game, others), "privacy", f"{action} shows in another's view.")


def _side(game: Game[Any], seat: Seat) -> tuple[Seat, ...]:
    draft = game.view(seat).draft
    return draft.seats if draft else (seat,)


def _views(game: Game[Any], seats: Iterable[Seat | None]) -> Sequence[dict[str, Any]]:
    fresh = game.clone()  # The game's own cached views would hide a change.
    return [to_json(fresh.view(seat)) for seat in seats]


def _outcome(game: Game[Any]) -> tuple[bytes, bytes]:
    return saves.snapshot(game), saves.dump_events(game.rules, game.events)

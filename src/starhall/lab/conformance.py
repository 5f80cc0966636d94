"""One suite for every game: it plays seeded games, and raises Nonconformance at the first broken promise."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any, Protocol, get_args

from msgspec import Struct, field

from starhall import catalog
from starhall.bots import Bot, RandomBot
from starhall.engine import Action, AnsweredFor, Event, Game, Question, Resign, Rules, Seat, Step, Undo, to_json
from starhall.engine.offers import defaults_of
from starhall.engine.records import kind_of
from starhall.lab import checks
from starhall.lab.checks import Nonconformance, accepted, require

__all__ = [
    "Audit",
    "Coverage",
    "Nonconformance",
    "audit_of",
    "everything",
    "mixed_variant",
    "play_at_random",
    "play_defaults",
    "variants",
]

MOST_DECISIONS = 50_000
OFF_TURN_CHANCE = 0.08
GUIDED_CHANCE = 0.9
RESIGNING_CHANCE = 0.3  # Of a game in which a seat means to resign, after 1 to 4,096 actions.


class Audit(Protocol):
    """A game's own books, kept from its events alone. It is immutable, so that undo can turn it back."""

    def after(self, events: Sequence[Event]) -> "Audit": ...

    def faults(self, game: Game[Any]) -> Iterable[str]:
        """Where the true state disagrees with the books, or breaks an invariant."""


OpenAudit = Callable[[Game[Any]], Audit]  # Given the game as it starts, before the events of its set-up are booked.


class Coverage(Struct):
    """How often each kind of action was played, and each kind of event told."""

    actions: Counter[str] = field(default_factory=Counter)
    events: Counter[str] = field(default_factory=Counter)
    optional_fields: Counter[str] = field(default_factory=Counter)  # As "kind.field", when not left at the default.


def audit_of(game_id: str) -> OpenAudit | None:
    module = catalog.part(game_id, "audit")
    return module.AUDIT if module else None


def variants(rules: Rules[Any]) -> list[tuple[int, dict[str, Any]]]:
    """For each number of players: the default options, each other value of each option alone, and all changed.

    Those that do not fit the number of players are left out. A game may name its own list instead.
    """
    if named := rules.variants():
        return [(players, dict(options)) for players, options in named]
    every = ((players, options) for players in rules.players for options in _settings(rules, players))
    return [(players, options) for players, options in every if not rules.misfit(players, rules.read_options(options))]


def mixed_variant(rules: Rules[Any], seed: int) -> tuple[int, dict[str, Any]]:
    """Any value of each option, and any number of players that they fit: the combinations that `variants` lacks."""
    random, schemas = Random(f"variant {seed}"), rules.describe_options()
    options = {name: random.choice(_values(name, schema)) for name, schema in schemas.items()}
    fitting = [count for count in rules.players if not rules.misfit(count, rules.read_options(options))]
    if not fitting:
        return mixed_variant(rules, random.getrandbits(32))
    players = random.choice(fitting)
    return players, {name: options[name] for name in options if players in schemas[name].get("players", rules.players)}


def _settings(rules: Rules[Any], players: int) -> list[dict[str, Any]]:
    changes = {
        name: [value for value in _values(name, schema) if value != schema.get("default")]
        for name, schema in rules.describe_options().items()
        if players in schema.get("players", rules.players)
    }
    settings: list[dict[str, Any]] = [{}, *({name: value} for name in changes for value in changes[name])]
    if (together := {name: values[-1] for name, values in changes.items() if values}) not in settings:
        settings.append(together)
    return settings


def _values(name: str, schema: Mapping[str, Any]) -> list[Any]:
    match schema:
        case {"enum": values}:
            return list(values)
        case {"anyOf": members}:
            return [value for member in members for value in _values(name, member)]
        case {"type": "boolean"}:
            return [False, True]
        case {"type": "null"}:
            return [None]
        case {"minimum": low, "maximum": high}:
            return [low, high]
    raise Nonconformance("options", f"{name} must be a bool, a Literal or a number with both bounds.")


def everything(rules: Rules[Any]) -> Coverage:
    """Each kind of action and event that the game has, once."""
    questions = [step for step in get_args(rules.union_of(Step)) if issubclass(step, Question)]
    game = Game.start(rules, rules.players[0], seed=0)
    anytime = game.view(game.seats[0]).anytime
    actions = {kind_of(action): action for question in questions for action in question.actions}
    actions |= anytime.types if anytime else {}
    optional = [f"{kind}.{name}" for kind, action in actions.items() for name in defaults_of(action)]
    events = [event for event in get_args(rules.union_of(Event)) if not event.__subclasses__()]
    own_events = [kind_of(event) for event in events if not event.__module__.startswith("starhall.engine.")]
    return Coverage(Counter(list(actions)), Counter(own_events), Counter(optional))


def play_defaults(
    rules: Rules[Any], players: int, options: Mapping[str, Any], seed: int, audit: OpenAudit | None = None
) -> Coverage:
    """Answering only with defaults ends the game."""
    with _trial(rules, players, options, seed, audit) as trial:
        while trial.going_on():
            seat = trial.game.waiting[0]
            decision = trial.game.view(seat).decision
            assert decision is not None
            trial.play(seat, decision.default, "default")
        return trial.coverage


def play_at_random(
    rules: Rules[Any],
    players: int,
    options: Mapping[str, Any],
    seed: int,
    audit: OpenAudit | None = None,
    scrutiny: float = 0.01,
    guide: Bot | None = None,
) -> Coverage:
    """The random bot ends the game, with off-turn actions mixed in, and the audit holds after every action.

    The checks of a position run at the first question of each kind, and then at this share of the decisions. They
    have their own random numbers, so a seed gives the same game under any scrutiny. A `guide` takes most of the
    decisions, so that the random ones come in positions that only good play reaches.
    """
    random, bot, inspector = Random(f"seats {seed}"), RandomBot(seed), Random(f"checks {seed}")
    inspected = set()
    resigning_after = 2 ** random.uniform(0, 12) if random.random() < RESIGNING_CHANCE else MOST_DECISIONS
    with _trial(rules, players, options, seed, audit) as trial:
        game = trial.game
        while trial.going_on():
            seat = random.choice(game.waiting)
            if game.question.kind not in inspected or inspector.random() < scrutiny:
                inspected.add(game.question.kind)
                checks.offers(game, seat, inspector)
                checks.simultaneous_play(game, inspector)
                checks.standing_orders(game, inspector)
                checks.reloading(game, inspector)
            if trial.coverage.actions.total() >= resigning_after and not game.state.resigned:
                trial.play(random.choice(game.seats), Resign())
            elif random.random() < OFF_TURN_CHANCE:
                seat = random.choice([seat, *game.seats])
                anytime = game.view(seat).anytime
                if anytime and (action := bot.sample(anytime)):
                    trial.play(seat, action)
            else:
                player = guide if guide and random.random() < GUIDED_CHANCE else bot
                trial.play(seat, player.choose(game.view(seat)))
        checks.reloading(game, inspector)
        return trial.coverage


class _Trial:
    """A game under the checks that are cheap enough for every action."""

    def __init__(self, game: Game[Any], audit: OpenAudit | None) -> None:
        self.game = game
        self.audit = audit(game) if audit else None
        self.coverage = Coverage()
        self.undoable: list[tuple[Any, Audit | None]] = []  # The world and the books before each open action.
        self._book(game.events)

    def going_on(self) -> bool:
        game = self.game
        if game.result is None:
            require(game.waiting, "dead end", "Nobody is waited for.")
            require(self.coverage.actions.total() < MOST_DECISIONS, "dead end", "The game does not end.")
            return True
        result = to_json(game.result)
        sound = set(result["scores"]) == set(game.seats) and set(result["winners"]) <= set(game.seats)
        require(sound, "result", f"{result} must score every seat, and only seats can win.")
        return False

    def play(self, seat: Seat, action: Action, check: str = "offered") -> None:
        game = self.game
        before, checkpoint = (game.world, self.audit), game.state.checkpoint
        undoing = isinstance(action, Undo) and checkpoint is not None
        with accepted(action, check):
            events = game.apply(seat, action)
        self.coverage.actions[action.kind] += 1
        used = (name for name, default in defaults_of(type(action)).items() if getattr(action, name) != default)
        self.coverage.optional_fields.update(f"{action.kind}.{name}" for name in used)
        if undoing:
            world, self.audit = self.undoable.pop()
            answered_since = any(isinstance(event, AnsweredFor) for event in events)
            require(answered_since or game.world == world, "undo", "Undo did not bring back the world as it was.")
        elif game.state.checkpoint is not checkpoint:
            self.undoable = (
                [*self.undoable, before][-len(game.state.checkpoint.deeds) :] if game.state.checkpoint else []
            )
        self._book(events)

    def _book(self, events: Sequence[Event]) -> None:
        self.coverage.events.update(event.kind for event in events)
        if self.audit is not None:
            self.audit = self.audit.after(events)
            faults = list(self.audit.faults(self.game))
            require(not faults, "conservation", " ".join(faults))


@contextmanager
def _trial(
    rules: Rules[Any], players: int, options: Mapping[str, Any], seed: int, audit: OpenAudit | None
) -> Iterator[_Trial]:
    """Every failure leaves as a Nonconformance that says how to meet it again."""
    trial = None
    try:
        trial = _Trial(Game.start(rules, players, seed, options), audit)
        yield trial
    except Exception as error:
        check, detail = error.args if isinstance(error, Nonconformance) else ("crash", repr(error))
        played = trial.coverage.actions.total() if trial else 0
        where = f"{rules.id}, {players} players, options {dict(options)}, seed {seed}, after {played} actions"
        raise Nonconformance(check, f"{detail} [{where}]") from error

"""Importing this registers each game with OpenSpiel, as `starhall_` and its id. docs/research.md describes them."""

from collections.abc import Callable, Mapping
from hashlib import sha256
from math import prod
from typing import Any

import numpy
import pyspiel

from starhall import catalog
from starhall.engine import BadSetup, Rules, saves
from starhall.lab.episode import MAX_STEPS, Episode, checked_limit
from starhall.lab.walk import ACTIONS

__all__: list[str] = []

SEED_BYTES = 4  # Chance moves first, once for each, and so picks the seed of all the game's dice.
NULL = -1  # OpenSpiel's parameters have one type each, so this stands for None in a whole number's place.


def _defaults(rules: Rules[Any]) -> dict[str, Any]:
    return {name: NULL if it["default"] is None else it["default"] for name, it in rules.describe_options().items()}


def _game_type(rules: Rules[Any], solitaire: bool = False) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name=f"starhall_{rules.id.replace('-', '_')}",
        long_name=f"Starhall's {rules.name}",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.GENERAL_SUM if solitaire else kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=max(rules.players),
        min_num_players=min(rules.players),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"players": rules.usual_players, "max_steps": MAX_STEPS, **_defaults(rules)},
    )


class Game(pyspiel.Game):  # type: ignore[misc]
    game_id: str

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        rules, given = catalog.rules(self.game_id), dict(params or {})
        self.players = given.pop("players", rules.usual_players)
        self.max_steps = checked_limit(given.pop("max_steps", MAX_STEPS))
        self.options = {name: None if value == NULL else value for name, value in given.items()}
        sample = self.deal(0)
        self.seats, self.layout = sample.game.seats, sample.features(sample.game.seats[0])
        info = pyspiel.GameInfo(
            num_distinct_actions=ACTIONS,
            max_chance_outcomes=256,
            num_players=self.players,
            min_utility=-1 / max(1, self.players - 1),
            max_utility=1.0,
            utility_sum=0.0 if self.players > 1 else None,
            max_game_length=self.max_steps,
        )
        super().__init__(_game_type(rules, self.players == 1), info, dict(params or {}))

    def __reduce__(self) -> tuple[Any, ...]:
        return _load, (str(self),)

    def deal(self, seed: int) -> Episode:
        return Episode(catalog.new_game(self.game_id, self.players, seed, **self.options), self.max_steps)

    def new_initial_state(self) -> "State":
        return State(self)

    def max_chance_nodes_in_history(self) -> int:
        return SEED_BYTES

    def make_py_observer(self, iig_obs_type: Any = None, params: Mapping[str, Any] | None = None) -> "Observer":
        if params:
            raise BadSetup("Observers take no parameters.")
        own = pyspiel.PrivateInfoType.SINGLE_PLAYER
        if iig_obs_type and not (iig_obs_type.public_info and iig_obs_type.private_info == own):
            raise BadSetup("An observer sees what one seat does: the public facts, and its own secrets.")
        return Observer(self, recalls=bool(iig_obs_type and iig_obs_type.perfect_recall))


class State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.seed = b""
        self.episode: Episode | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return _load, (str(self.get_game()), self.serialize())

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def current_player(self) -> Any:
        if self.episode is None:
            return pyspiel.PlayerId.CHANCE
        seat = self.episode.seat
        return pyspiel.PlayerId.TERMINAL if seat is None else self.episode.game.seats.index(seat)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(byte, 1 / 256) for byte in range(256)]

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self._labels(player))

    def _labels(self, player: int) -> dict[int, str]:
        return self.episode.legal(self.episode.game.seats[player]) if self.episode else {}

    def _apply_action(self, action: int) -> None:
        if self.episode:
            self.episode.step(action)
            return
        self.seed += bytes([action])
        if len(self.seed) == SEED_BYTES:
            self.episode = self.get_game().deal(int.from_bytes(self.seed))

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"seed byte {action}"
        if self.episode and (label := self._labels(player).get(action)) is not None:
            return f"{self.episode.walk.menu.field}={label}"
        return f"pick {action}"

    def is_terminal(self) -> bool:
        return self.episode is not None and self.episode.seat is None

    def returns(self) -> list[float]:
        return list(self.episode.returns.values()) if self.episode else [0.0] * self.num_players()

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "State":
        """It has fresh dice, and no history."""
        twin = State(self.get_game())
        if self.episode:
            twin.episode = self.episode.resampled(self.episode.game.seats[player], int(sampler() * 2**53))
        return twin

    def __str__(self) -> str:
        if self.episode is None:
            return f"seed {self.seed.hex()}"
        game = self.episode.game
        picks = self.episode.walk.trail if self.episode.seat else []
        return f"{game.view(None).progress}: position {sha256(saves.snapshot(game)).hexdigest()[:16]}, picks {picks}"


class Observer:
    """An information state is a string alone."""

    def __init__(self, game: Game, recalls: bool) -> None:
        self.seats, self.recalls = game.seats, recalls
        self.tensor = numpy.zeros(0 if recalls else game.layout.size, numpy.float32)
        blocks = {} if recalls else game.layout.blocks
        self.dict = {name: self.tensor[it.start :][: prod(it.shape)].reshape(it.shape) for name, it in blocks.items()}

    def set_from(self, state: State, player: int) -> None:
        if state.episode and not self.recalls:
            state.episode.write(self.seats[player], self.tensor)
        else:
            self.tensor.fill(0)

    def string_from(self, state: State, player: int) -> str:
        if state.episode is None:
            return f"{self.seats[player]}, before the deal"
        return (state.episode.recalled if self.recalls else state.episode.observed)(self.seats[player])


def _load(name: str, state: str | None = None) -> Any:
    """For pickles, since OpenSpiel's own way loses what a class written in Python holds."""
    game = pyspiel.load_game(name)
    return game if state is None else game.deserialize_state(state)


for _id in catalog.game_ids():
    if catalog.part(_id, "observation"):
        pyspiel.register_game(_game_type(catalog.rules(_id)), type("Game", (Game,), {"game_id": _id}))

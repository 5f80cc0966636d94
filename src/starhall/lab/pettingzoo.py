"""The games as PettingZoo environments. docs/research.md describes them."""

import json
import operator
from collections.abc import Mapping
from random import Random
from typing import Any

import numpy
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import OrderEnforcingWrapper

from starhall import catalog
from starhall.engine import BadSetup, Game, Seat, to_json
from starhall.lab import entrants
from starhall.lab.episode import LARGEST, MAX_STEPS, Episode, checked_limit
from starhall.lab.walk import ACTIONS

__all__ = ["env"]


def env(
    game: str,
    players: int | None = None,
    *,
    max_steps: int = MAX_STEPS,
    bots: Mapping[Seat, str] | None = None,
    render_mode: str | None = None,
    **options: Any,
) -> AECEnv:
    """An environment whose agents are the seats, less those that `bots` gives to bots by name."""
    return OrderEnforcingWrapper(Environment(game, players, max_steps, bots or {}, render_mode, options))


class Environment(AECEnv):  # type: ignore[misc]
    def __init__(
        self,
        game: str,
        players: int | None,
        max_steps: int,
        bots: Mapping[Seat, str],
        render_mode: str | None,
        options: Mapping[str, Any],
    ) -> None:
        super().__init__()
        sample = Episode(catalog.new_game(game, players, 0, **options), checked_limit(max_steps))
        self._rules, self._seats, self._options = sample.game.rules, sample.game.seats, options
        self._max_steps, self._bot_names, self._seeds = max_steps, bots, Random()
        for seat, name in bots.items():
            if seat not in self._seats:
                raise BadSetup(f"There is no seat {seat!r}. The seats are {', '.join(self._seats)}.")
            entrants.check(game, name)
        self.possible_agents = [seat for seat in self._seats if seat not in bots]
        if not self.possible_agents:
            raise BadSetup("Leave at least one seat to an agent.")
        if render_mode not in (None, "ansi"):
            raise BadSetup(f"The only render mode is 'ansi', not {render_mode!r}.")
        self.render_mode = render_mode
        name = f"starhall_{game.replace('-', '_')}_v0"
        self.metadata = {"name": name, "render_modes": ["ansi"], "is_parallelizable": False}

        features = sample.features(self._seats[0])
        self._size = features.size
        self.blocks = {name: (block.start, block.shape) for name, block in features.blocks.items()}
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._space() for agent in self.possible_agents}

    def _space(self) -> spaces.Dict:
        numbers = spaces.Box(-LARGEST, LARGEST, (self._size,), numpy.float32)
        return spaces.Dict({"observation": numbers, "action_mask": spaces.Box(0, 1, (ACTIONS,), numpy.int8)})

    def observation_space(self, agent: Seat) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: Seat) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def game(self) -> Game[Any]:
        """For looking only. It holds every secret."""
        return self._episode.game

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """A seed gives the game that `new_game` gives for it, and decides those of later resets without one."""
        if seed is None:
            seed = self._seeds.getrandbits(128)
        else:
            self._seeds = Random(seed := operator.index(seed))
        self._episode = Episode(Game.start(self._rules, len(self._seats), seed, self._options), self._max_steps)
        self._bots = {
            seat: entrants.entrant(self._rules.id, name, seed + self._seats.index(seat))
            for seat, name in self._bot_names.items()
        }
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._go_on()

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._episode.step(-1 if action is None else operator.index(action))
        self._go_on()

    def _go_on(self) -> None:
        episode = self._episode
        while episode.seat in self._bots:
            episode.play(self._bots[episode.seat].choose(self.game.view(episode.seat)))
        result, returns = self.game.result, episode.returns
        self.agent_selection: Seat = episode.seat or self.agents[0]
        self.rewards = {agent: returns[agent] for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, result is not None and not episode.truncated)
        self.truncations = dict.fromkeys(self.agents, episode.truncated)
        self.infos: dict[Seat, dict[str, Any]] = {
            agent: {"score": result.scores[agent]} if result else {} for agent in self.agents
        }
        if episode.seat:
            self.infos[episode.seat] = {"field": episode.walk.menu.field, "labels": episode.legal(episode.seat)}
        self._accumulate_rewards()

    def observe(self, agent: Seat) -> dict[str, NDArray[Any]]:
        numbers, mask = numpy.empty(self._size, numpy.float32), numpy.zeros(ACTIONS, numpy.int8)
        self._episode.write(agent, numbers)
        mask[list(self._episode.legal(agent))] = 1
        return {"observation": numbers, "action_mask": mask}

    def render(self) -> str | None:
        """What a spectator sees, as JSON."""
        return json.dumps(to_json(self.game.view(None))) if self.render_mode else None

    def close(self) -> None:
        """It holds nothing but memory."""

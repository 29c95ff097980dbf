"""The interface of the StarCraft Multi-Agent Challenge, which PyMARL, EPyMARL and their forks call."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from hb_env.battles.arguments import integers, whole_number
from hb_env.engine.terms import ACTIONS
from hb_env.envs.batch import Endings, Step, TeamBatch, make_batch
from hb_env.envs.host import TALLIES, Floats, Info, Masks
from hb_env.errors import InputError
from hb_env.observation.layout import OBSERVATION_SIZES, STATE_SIZE

__all__ = ["SmacEnv"]

_against_planner = partial(make_batch, opponent="shipped:planner")


class SmacEnv:
    """One match, whose agents are red's heroes. `map_name` is these trainers' word for `scenario`.

    `make(scenario, 1, **options)` builds the match: `make_batch` against the planner, or the suite's `make_task`.

    `step` gives SMAC's `(reward, ended, info)`. EPyMARL expects `(observations, reward, terminated, truncated, info)`,
    and gets that, since it alone passes `common_reward`. A team has one reward, so `reward_scalarisation` does nothing.

        REGISTRY["hb_env"] = partial(SmacEnv, make=make_task)
    """

    def __init__(
        self,
        scenario: Any = "hero_battle",
        *,
        map_name: str | None = None,
        seed: int | None = None,
        make: Callable[..., TeamBatch] = _against_planner,
        common_reward: bool | None = None,
        reward_scalarisation: str | None = None,
        **options: Any,
    ) -> None:
        self._team = make(scenario if map_name is None else map_name, 1, **options)
        if self._team._host.opponents is None:
            raise InputError("SmacEnv needs an opponent, since its agents share one reward")
        self.n_agents, self.n_actions, self.episode_limit = len(self._team.heroes), ACTIONS, self._team.max_steps
        self._common_reward, self._seed = common_reward, seed
        self._now: Step | Endings | None = None
        self._results: Counter[int] = Counter()

    def reset(self, seed: int | None = None, options: Info | None = None) -> tuple[list[Floats], Floats | Info]:
        """Gives the observations and the state; for EPyMARL, an empty info in the state's place."""
        self._now = self._team.reset(self._seed if seed is None else seed, options)
        self._seed = None
        return self.get_obs(), self.get_state() if self._common_reward is None else {}

    def step(self, actions: Any) -> tuple[Any, ...]:
        """Takes an integer for each agent, in a list, an array or a tensor on any device. The info holds numbers."""
        if not isinstance(self._now, Step):
            raise InputError("no match is under way: call reset() first")
        listed = actions.tolist() if hasattr(actions, "tolist") else actions
        step = self._team.step(integers("actions", listed, (self.n_agents,))[None])
        terminated, truncated = step.terminated.item(), step.truncated.item()
        self._now, info = step, {}
        if terminated or truncated:
            self._now, info = step.last, _last_info(step.last, truncated)
            self._results[info["result"]] += 1
        reward = step.rewards[0].tolist() if self._common_reward is False else step.rewards.item(0)
        if self._common_reward is None:
            return reward, terminated or truncated, info
        return self.get_obs(), reward, terminated, truncated, info

    def seed(self, seed: int | None = None) -> None:
        """For the next `reset`."""
        self._seed = seed

    def get_obs(self) -> list[Floats]:
        return list(self._seen().observations[0])

    def get_obs_agent(self, agent_id: int) -> Floats:
        return self.get_obs()[self._agent(agent_id)]

    def get_state(self) -> Floats:
        state: Floats = self._seen().state[0]
        return state

    def get_avail_actions(self) -> list[Masks]:
        return list(self._seen().masks[0])

    def get_avail_agent_actions(self, agent_id: int) -> Masks:
        return self.get_avail_actions()[self._agent(agent_id)]

    def get_obs_size(self) -> int:
        return OBSERVATION_SIZES[self._team._host.kind]

    def get_state_size(self) -> int:
        return STATE_SIZE

    def get_total_actions(self) -> int:
        return self.n_actions

    def get_env_info(self) -> dict[str, int]:
        return {
            "state_shape": self.get_state_size(),
            "obs_shape": self.get_obs_size(),
            "n_actions": self.n_actions,
            "n_agents": self.n_agents,
            "episode_limit": self.episode_limit,
        }

    def get_stats(self) -> dict[str, float]:
        """Over all finished episodes."""
        games, won = self._results.total(), self._results[1]
        return {
            "battles_game": games,
            "battles_won": won,
            "battles_draw": self._results[0],
            "win_rate": won / max(games, 1),
        }

    def render(self) -> Any:
        return self._team.render()

    def save_replay(self) -> None:
        raise InputError("SmacEnv keeps no replays: record a trained policy with `hb match --record`")

    def close(self) -> None:
        self._team.close()

    def _seen(self) -> Step | Endings:
        """After a match's last step, its own last observations, not those of the next."""
        if self._now is None:
            raise InputError("no match is under way: call reset() first")
        return self._now

    def _agent(self, agent_id: int) -> int:
        return whole_number("agent_id", agent_id, 0, self.n_agents - 1)


def _last_info(last: Endings, truncated: bool) -> Info:
    """The trainers average each key over episodes, and bootstrap where `episode_limit` is true."""
    team = {name: (values.sum() if name in TALLIES else values[0, 0]).item() for name, values in last.results.items()}
    return {"battle_won": team.pop("is_success"), "episode_limit": truncated, **team}

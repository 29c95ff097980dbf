"""The suite's tasks, as BenchMARL takes them."""

from collections.abc import Callable
from typing import Any

from benchmarl.environments import TaskClass
from torchrl.data import Composite

from hb_baselines.suite import make_task
from hb_baselines.torchrl import TeamEnv

__all__ = ["SuiteTask"]


class SuiteTask(TaskClass):  # type: ignore[misc]
    """A task's training side, natively batched. `config` holds the options of `make_task`.

    Experiment(SuiteTask("skirmish", {"reward": "shaped"}), algorithm, model, seed, config).run()
    """

    def __init__(self, name: str, config: dict[str, Any] | None = None) -> None:
        super().__init__(name, config)

    def get_env_fun(self, num_envs: int, continuous_actions: bool, seed: int | None, device: Any) -> Callable[[], Any]:
        return lambda: TeamEnv(make_task(self.name, num_envs, seed=seed, **self.config), device)

    @staticmethod
    def env_name() -> str:
        return "herobattle"

    def supports_continuous_actions(self) -> bool:
        return False

    def supports_discrete_actions(self) -> bool:
        return True

    def has_render(self, env: Any) -> bool:
        return False

    def max_steps(self, env: Any) -> int:
        return int(env.batch.max_steps)

    def group_map(self, env: Any) -> dict[str, list[str]]:
        return dict(env.group_map)

    def observation_spec(self, env: Any) -> Any:
        return _of_red(env, "observation")

    def action_mask_spec(self, env: Any) -> Any:
        return _of_red(env, "action_mask")

    def state_spec(self, env: Any) -> Any:
        return Composite(state=env.full_observation_spec_unbatched["state"])

    def action_spec(self, env: Any) -> Any:
        return env.full_action_spec_unbatched

    def info_spec(self, env: Any) -> None:
        return None

    @staticmethod
    def log_info(batch: Any) -> dict[str, float]:
        """The share of wins among the matches that ended, a draw counting half."""
        results = batch["next", "red", "result"][batch["next", "done"].squeeze(-1)]
        return {"collection/score": (results.mean().item() + 1) / 2} if len(results) else {}


def _of_red(env: Any, name: str) -> Any:
    red = env.full_observation_spec_unbatched["red"]
    return Composite(red=Composite({name: red[name]}, shape=red.shape))

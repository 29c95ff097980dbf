"""A run's whole state in one safetensors file, which is written whole or not at all."""

from dataclasses import dataclass, field
from pathlib import Path

from pydantic import Field

from hb_baselines.learned.saved import Arrays, Description, check_weights, read_arrays, write_arrays
from hb_baselines.training.settings import Settings
from hb_env.errors import InputError
from hb_env.files import Checked, validate

CHECKPOINT_FILE = "checkpoint.safetensors"


class Point(Checked):
    """A row of the learning curve."""

    samples: int
    cpu_s: float
    opponent: str
    score: float
    low: float
    high: float


class Header(Checked):
    policy: Description
    """Its recipe holds the settings."""
    cpu_s: float = Field(ge=0)
    pool: int = Field(ge=0, le=64)
    curve: list[Point]


@dataclass
class Checkpoint:
    description: Description
    weights: Arrays
    momentum: Arrays
    """The optimiser's state, by layer."""
    pool: list[Arrays] = field(default_factory=list)
    """Past weights, oldest first."""
    curve: list[Point] = field(default_factory=list)
    cpu_s: float = 0.0

    def write(self, path: Path) -> None:
        header = Header(policy=self.description, cpu_s=self.cpu_s, pool=len(self.pool), curve=self.curve)
        groups = dict(zip(_group_names(len(self.pool)), [self.weights, self.momentum, *self.pool], strict=True))
        arrays = {f"{group}/{name}": array for group, layers in groups.items() for name, array in layers.items()}
        write_arrays(path, "checkpoint", header.model_dump(mode="json"), arrays)

    @classmethod
    def read(cls, path: Path) -> "Checkpoint":
        data, arrays = read_arrays(path, "checkpoint")
        header, groups = validate(Header, data, path), []
        for group in _group_names(header.pool):
            groups.append(
                {name.partition("/")[2]: array for name, array in arrays.items() if name.startswith(f"{group}/")}
            )
            check_weights(f"{path}, {group}", header.policy, groups[-1])
        return cls(header.policy, groups[0], groups[1], groups[2:], list(header.curve), header.cpu_s)

    def check_continues(self, settings: Settings, path: Path) -> None:
        """Refuses settings that would not have led here. Stages that have not begun are free to change."""
        earlier = validate(Settings, self.description.recipe, f"{path}, recipe")
        free = {"stage", "evaluation", "threads", "precision", "temperature"}
        changed = [
            key for key in Settings.model_fields if key not in free and getattr(earlier, key) != getattr(settings, key)
        ]
        begins = 0
        for number, stage in enumerate(earlier.stage):
            if begins < self.description.samples and settings.stage[number : number + 1] != [stage]:
                changed.append(f"stage[{number}]")
            begins += stage.samples
        if changed:
            raise InputError(
                f"{path}: its run has other settings for {', '.join(changed)}; restore them, or train into a new folder"
            )


def _group_names(pool: int) -> list[str]:
    return ["weights", "momentum", *(f"pool.{number}" for number in range(pool))]

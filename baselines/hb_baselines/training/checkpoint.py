"""A run's whole state in one safetensors file, which is written whole or not at all."""

from dataclasses import dataclass, field
from pathlib import Path

from pydantic import Field

from hb_baselines.learned.saved import Arrays, Description, check_weights, read_arrays, write_arrays
from hb_env.files.formats import Format
from hb_env.files.reading import Checked, validate

CHECKPOINT_FILE = "checkpoint.safetensors"
CHECKPOINT = Format("checkpoint", lambda first: (first[0] | {"digests": None}, first[1]))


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
    exploiters: int = Field(default=0, ge=0, le=100)
    curve: list[Point]
    digests: dict[str, str] | None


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
    digests: dict[str, str] | None = None
    """What each scenario and policy of the settings was, by its place in them."""
    exploiters: list[Arrays] = field(default_factory=list)
    """One for each exploiter's stage that has begun."""

    def write(self, path: Path) -> None:
        counts = {"pool": len(self.pool), "exploiters": len(self.exploiters)}
        header = Header(policy=self.description, cpu_s=self.cpu_s, curve=self.curve, digests=self.digests, **counts)
        members = [self.weights, self.momentum, *self.pool, *self.exploiters]
        groups = dict(zip(_group_names(header), members, strict=True))
        arrays = {f"{group}/{name}": array for group, layers in groups.items() for name, array in layers.items()}
        write_arrays(path, CHECKPOINT, header.model_dump(mode="json"), arrays)

    @classmethod
    def read(cls, path: Path) -> "Checkpoint":
        data, arrays = read_arrays(path, CHECKPOINT)
        header, groups = validate(Header, data, path), []
        for group in _group_names(header):
            groups.append(
                {name.partition("/")[2]: array for name, array in arrays.items() if name.startswith(f"{group}/")}
            )
            check_weights(f"{path}, {group}", header.policy, groups[-1])
        weights, momentum, *league = groups
        pool, exploiters = league[: header.pool], league[header.pool :]
        return cls(header.policy, weights, momentum, pool, list(header.curve), header.cpu_s, header.digests, exploiters)


def _group_names(header: Header) -> list[str]:
    counts = {"pool": header.pool, "exploiter": header.exploiters}
    return ["weights", "momentum", *(f"{kind}.{number}" for kind, count in counts.items() for number in range(count))]

"""The memory that a batch takes, and the time from starting Python to the first step, without and with a cache.

python scripts/benchmarks/footprint.py
"""

import os
import subprocess
import sys
import tempfile
import time
import tracemalloc

import numpy as np

from hb_env import Battles
from hb_env.engine.state import Match
from hb_env.jit.records import dtype_of

FIRST_STEPS = {
    "parallel_env()": "from hb_env import herobattle_v0 as v0; env = v0.parallel_env(); env.reset(); env.step({})",
    "HeroBattle-v0, with the planner": (
        "import gymnasium, hb_env; env = gymnasium.make('hb_env/HeroBattle-v0'); env.reset(); env.step([0] * 4)"
    ),
}


def peak_bytes(matches: int) -> int:
    """Kernels allocate nothing, so Python's tracer sees all of it."""
    tracemalloc.start()
    battles = Battles("hero_battle", matches)
    battles.step(np.zeros((matches, 8), np.int64))
    battles.observe()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def seconds(program: str, cache: str) -> float:
    start, environment = time.perf_counter(), {**os.environ, "NUMBA_CACHE_DIR": cache}
    subprocess.run([sys.executable, "-c", program], env=environment, check=True)
    return time.perf_counter() - start


def main() -> None:
    for label, program in FIRST_STEPS.items():
        with tempfile.TemporaryDirectory() as cache:
            cold, *warm = (seconds(program, cache) for _ in range(4))
        print(f"{label}: {cold:.1f} s the first time, then {np.median(warm):.2f} s", flush=True)
    print(f"state of one match: {dtype_of(Match).itemsize:,} bytes")
    peak_bytes(1)
    for matches in (1024, 65536):
        print(f"{matches:,} matches with observations and masks: {peak_bytes(matches) / matches:,.0f} bytes each")


if __name__ == "__main__":
    main()

"""What only another process can show: imports, the compile cache, forks and memory."""

import gc
import json
import multiprocessing
import os
import subprocess
import sys
import threading
import tracemalloc

import gymnasium as gym
import numpy as np
import pytest

from hb_env import Battles, herobattle_v0

PLAY = """
import hashlib, numpy as np, hb_env
battles, digest = hb_env.Battles("random_builds", 6, seed=3, threads=threads), hashlib.sha256()
red, blue = hb_env.make_policy("utility"), hb_env.make_policy("random", seed=1)
for _ in range(150):
    battles.step(np.hstack([red.act(battles, 0), blue.act(battles, 1)]))
    digest.update(battles.observe()[0].tobytes())
"""


def run(code, **variables):
    """What `code` prints last, as JSON, in a new process with no display."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    variables |= {name: value for name, value in os.environ.items() if name not in hidden}
    done = subprocess.run([sys.executable, "-c", code], env=variables, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def test_importing_the_package_loads_no_heavy_library():
    code = "import hb_env, json, sys; print(json.dumps(list(sys.modules)))"
    assert not {"numba", "torch", "pygame"} & set(run(code))


def test_a_second_process_compiles_nothing_and_plays_the_same_matches():
    here = {"threads": 1}
    exec(PLAY, here)
    code = f"""
import json
from numba.core import event
threads = 2
with event.install_recorder("numba:compile") as compiles:
    exec({PLAY!r})
print(json.dumps([digest.hexdigest(), len(compiles.buffer)]))
"""
    assert run(code, PYTHONHASHSEED="7") == [here["digest"].hexdigest(), 0]


def test_without_a_display_all_works_and_graphics_load_only_for_a_frame():
    code = """
import json, sys, gymnasium as gym, hb_env
envs = [gym.make("hb_env/HeroBattle-v0", opponent="idle", allies="idle", render_mode=m) for m in ("ansi", "rgb_array")]
for env in envs:
    env.reset()
    env.step([0, 0, 0, 0])
text = envs[0].render()
loaded = [name for name in ("pygame", "torch") if name in sys.modules]
print(json.dumps([loaded, "red_0" in text, envs[1].render().shape[2]]))
"""
    assert run(code) == [[], True, 3]


def step_and_send(battles, pipe):
    battles.step(np.full((8, 8), 10))
    pipe.send(battles.observe()[0])


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_batch_whose_threads_have_run_survives_a_fork():
    battles = Battles("skirmish", 8, threads=2)
    battles.step(np.full((8, 8), 3))
    context = multiprocessing.get_context("fork")
    here, there = context.Pipe()
    child = context.Process(target=step_and_send, args=(battles, there), daemon=True)
    child.start()
    assert here.poll(120)
    from_child = here.recv()
    child.join()
    step_and_send(battles, here)
    assert np.array_equal(from_child, battles.observe()[0])


def growth(work, rounds):
    """The bytes and threads that `rounds` more calls leave behind."""
    tracemalloc.start()
    try:
        for _ in range(5):
            work()
        gc.collect()
        before = tracemalloc.get_traced_memory()[0], threading.active_count()
        for _ in range(rounds):
            work()
        gc.collect()
        return tracemalloc.get_traced_memory()[0] - before[0], threading.active_count() - before[1]
    finally:
        tracemalloc.stop()


def test_memory_and_threads_are_flat_over_100_000_resets():
    battles, actions = Battles("random_builds", 1000, threads=2), np.zeros((1000, 8), int)

    def work():
        battles.reset(red=["monk", "warrior"])
        battles.step(actions)

    grown, threads = growth(work, 100)
    assert grown < 4000
    assert threads <= 0


@pytest.mark.parametrize("kind", ["parallel", "vector"])
def test_an_environment_keeps_nothing_of_past_matches(kind):
    if kind == "parallel":
        env, actions = herobattle_v0.parallel_env("duel", max_cycles=1), {}
    else:
        env = gym.make_vec("hb_env/HeroBattle-v0", 2, scenario="duel", opponent="idle", max_cycles=1)
        actions = np.zeros((2, 4), int)
    grown, threads = growth(lambda: (env.reset(), env.step(actions)), 600)
    assert grown < 4000  # less than a pointer for each reset
    assert threads <= 0

"""The HeroBattle suite: named tasks to train on. `hb suite` scores methods on them, and compares the results."""

from hb_baselines.suite.tasks import load_task, make_task

__all__ = ["load_task", "make_task"]

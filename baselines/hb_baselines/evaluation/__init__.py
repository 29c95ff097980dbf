"""The evaluation protocol: fixed seeds, each played to its end from both sides."""

from hb_baselines.evaluation.protocol import evaluate
from hb_baselines.evaluation.results import Evaluation
from hb_baselines.evaluation.standings import Tournament, tournament

__all__ = ["Evaluation", "Tournament", "evaluate", "tournament"]

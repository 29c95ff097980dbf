"""A run's results as plain data, and as one self-contained page."""

from pathlib import Path

import numpy as np
from jinja2 import StrictUndefined, Template

from hb_baselines.meta.runs import Run
from hb_env.rosters.cbr.cases import Json
from hb_env.rosters.party.files import template_of
from hb_env.rosters.party.library import Library
from hb_env.rosters.party.parties import Party, stored_form

TITLE = "The game of parties"
_COUNTERS = 3
_EVEN = 0.5
_POOLS = {False: "training", True: "held_out"}


def summary(library: Library, run: Run) -> Json:
    """A party's `number` is its row and column in `payoffs`."""
    payoffs = run.payoffs
    scores, leads, mixture = payoffs.scores, payoffs.leads.mean(axis=2), payoffs.mixture()

    def described(party: Party) -> Json:
        return stored_form(party) | {"templates": [template_of(library, build) for build in party]}

    def counters(place: int) -> list[int]:
        best = np.lexsort([-leads[:, place], -scores[:, place]])[:_COUNTERS].tolist()
        return [each for each in best if scores[each, place] > _EVEN]

    parties = [
        {
            "number": place,
            **described(party),
            "share": float(mixture[place]),
            "score": float(scores[place] @ mixture),
            "counters": counters(place),
        }
        for place, party in enumerate(payoffs.parties)
    ]
    rounds = [
        {
            "number": number,
            "party": each.party,
            "exploitability": each.score - _EVEN,
            "interval": [end - _EVEN for end in each.interval],
        }
        for number, each in enumerate(run.rounds, 1)
    ]
    facts = {
        "arenas": library.own_arenas,
        "matches": run.terms.matches * len(library.own_arenas),
        "seed": run.terms.seed,
    }
    pools = {_POOLS[side]: list(map(described, pool)) for side, pool in run.pools.items()}
    return facts | {"parties": parties, "pools": pools, "payoffs": scores.tolist(), "rounds": rounds}


def page(report: Json) -> str:
    source = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    template: Template = Template(source, autoescape=True, trim_blocks=True, undefined=StrictUndefined)
    ranked = sorted(report["parties"], key=lambda party: (-party["share"], -party["score"]))
    return template.render(report, title=TITLE, ranked=ranked)

"""The edits of `Party-v0`, and parties drawn at random."""

from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from hb_env.content.builds import Build
from hb_env.content.professions import PROFESSIONS
from hb_env.engine.terms import SLOTS, TEAM_SIZE
from hb_env.rosters.cbr.cycle import NEIGHBOURS
from hb_env.rosters.party.bars import Bar, Workshop
from hb_env.rosters.party.parties import Party

ALTERNATIVES = 4
ACTION_SIZES = [1 + (NEIGHBOURS - 1) * TEAM_SIZE, *[1 + ALTERNATIVES] * SLOTS] * TEAM_SIZE
"""For each hero: whose build it takes, then each skill's alternative. 0 keeps."""


def swapped(workshop: Workshop, build: Build, choices: Iterable[int]) -> Build:
    """With each slot's n-th alternative, slot by slot. A slot that has fewer keeps its skill."""
    bar = Bar(workshop, build)
    before = list(bar.slots)
    for slot, choice in enumerate(choices):
        if choice:
            offered = bar.alternatives(slot, keeps_bonuses=False)
            bar.slots[slot] = next(islice(offered, choice - 1, None), bar.slots[slot])
    return build if bar.slots == before else bar.build()


def edited(workshop: Workshop, seed: Party, donors: Sequence[Build], action: Sequence[int]) -> Party:
    """`donors` are the heroes of the other retrieved cases. A choice past their number keeps the hero."""
    rows = np.reshape(action, (TEAM_SIZE, -1)).tolist()
    return tuple(
        swapped(workshop, donors[take - 1] if 0 < take <= len(donors) else build, choices)
        for build, (take, *choices) in zip(seed, rows, strict=True)
    )


def random_build(workshop: Workshop, rng: np.random.Generator) -> Build:
    """Any primary profession, then any skills that fit, with its points spent on them."""
    library = workshop.library
    bar = Bar(workshop, Build(primary=str(rng.choice(list(PROFESSIONS)))))
    names = [str(name) for name in rng.permutation(list(library.usual))]
    for slot in range(SLOTS):
        obstacle = bar.judge(slot)
        bar.slots[slot] = next((name for name in names if obstacle(name) is None), "")
    return bar.build().model_copy(update={"name": "random"})


def stock_party(workshop: Workshop, rng: np.random.Generator) -> Party:
    """Four of the builds that are at hand."""
    stock = workshop.stock
    return tuple(stock[each] for each in rng.integers(len(stock), size=TEAM_SIZE))

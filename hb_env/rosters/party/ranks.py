"""Spending a build's attribute points on what its skills and weapon use."""

from collections import Counter

from hb_env.content.builds import TOP_BOUGHT_RANK, Build
from hb_env.content.professions import ATTRIBUTES
from hb_env.rosters.party.library import Library

# Beside each skill that scales with an attribute, which counts 1.
_WEAPON_USES = 3
_PERK_USES = 1


def uses_of(build: Build, library: Library) -> Counter[str]:
    """How much the build uses each attribute that is open to it."""
    uses = Counter(attribute for name in build.bar if name for attribute in library.traits[name].skill.attributes)
    uses.update(dict.fromkeys(library.game.attributes, _PERK_USES))
    if attribute := library.game.weapons[str(build.weapon)].attribute:
        uses[attribute] += _WEAPON_USES
    return Counter({name: count for name, count in uses.items() if _is_open(name, build)})


def _is_open(name: str, build: Build) -> bool:
    attribute = ATTRIBUTES[name]
    return attribute.profession == build.primary or (
        attribute.profession == build.secondary and not attribute.is_primary
    )


def spend_points(build: Build, library: Library) -> dict[str, int]:
    """Buys one rank at a time, always the one that gives most use for its points."""
    figures, uses = library.game.heroes, uses_of(build, library)
    totals = (0, *figures.rank_costs)
    ranks, left = dict.fromkeys(sorted(uses), 0), figures.attribute_points
    while True:
        prices = {name: totals[rank + 1] - totals[rank] for name, rank in ranks.items() if rank < TOP_BOUGHT_RANK}
        affordable = [name for name, price in prices.items() if price <= left]
        if not affordable:
            return {name: rank for name, rank in sorted(ranks.items(), key=lambda each: -each[1]) if rank}
        best = min(affordable, key=lambda name: prices[name] / uses[name])
        ranks[best] += 1
        left -= prices[best]

"""Spending a build's attribute points on what its skills and weapon use."""

from collections import defaultdict

from hb_env.content.builds import TOP_BOUGHT_RANK, Build
from hb_env.content.professions import is_open
from hb_env.engine.terms import SkillType
from hb_env.rosters.party.library import Library

# Beside each skill that scales with an attribute, which counts 1.
_WEAPON_USES = 3
_PERK_USES = 1
_GIFT_USES = 0.5
"""For each skill that the attribute's perk makes better."""


def uses_of(build: Build, library: Library) -> dict[str, float]:
    """How much the build uses each attribute that is open to it."""
    bar, game = [library.traits[name] for name in build.bar if name], library.game
    uses = defaultdict[str, float](float)
    for name in (name for each in bar for name in each.scales):
        uses[name] += 1
    if mastery := game.weapons[str(build.weapon)].attribute:
        uses[mastery] += _WEAPON_USES
    for name, perks in game.attributes.items():
        if is_open(name, build.primary, build.secondary):
            attacks = any(each.skill.type == SkillType.ATTACK for each in bar)
            uses[name] += (
                _PERK_USES * bool(perks.energy or perks.reaping or (perks.penetration and attacks))
                + _WEAPON_USES * bool(perks.critical_chance and mastery)
                + _GIFT_USES * sum(name in each.perks for each in bar)
            )
    return {name: count for name, count in uses.items() if count and is_open(name, build.primary, build.secondary)}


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

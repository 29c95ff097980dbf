"""What a hero's primary attribute does to one of its skills."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from hb_env.content.game import Game
from hb_env.content.marks import describes
from hb_env.content.professions import ATTRIBUTES
from hb_env.content.skills import Skill
from hb_env.engine.terms import Target


@dataclass(frozen=True)
class Gifts:
    healing: float = 0
    """For the ally on whom it is cast."""
    # Factors on its figures:
    cast: float = 1
    cost: float = 1
    duration: float = 1
    energy_per_ally: float = 0
    most_energy: float = 0


def gifts_to(skill: Skill, ranks: Mapping[str, int], game: Game) -> Gifts:
    ranked = [(name, perks, ranks[name]) for name, perks in game.attributes.items() if ranks.get(name)]
    is_blessed = skill.is_spell and skill.properties.target != Target.FOE
    own = [(perks, rank) for name, perks, rank in ranked if ATTRIBUTES[name].profession == skill.profession]
    fitting = [
        (perks, rank)
        for _, perks, rank in ranked
        if any(describes(words, skill.marks, skill.attribute) for words in perks.skills)
    ]
    return Gifts(
        healing=sum(perks.healing * rank for perks, rank in own) * is_blessed,
        cast=2 ** -sum(rank / (perks.ranks_to_halve_cast or math.inf) for perks, rank in fitting),
        cost=max(1 - sum(perks.discount * rank for perks, rank in fitting), 0),
        duration=1 + sum(perks.duration * rank for perks, rank in fitting),
        energy_per_ally=sum(perks.energy_per_ally for perks, _ in fitting),
        most_energy=sum(math.floor(perks.most_energy * rank) for perks, rank in fitting),
    )

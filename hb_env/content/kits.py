"""What a build fixes about a hero, as the fields of `Kit`, `Slot` and `Figures`."""

from collections.abc import Mapping

from hb_env.components.alter import MOST_RANKS, Alter, Figure
from hb_env.components.values import state_bits
from hb_env.content.builds import Build
from hb_env.content.game import Game, Weapon
from hb_env.content.marks import describes
from hb_env.content.perks import Gifts
from hb_env.content.professions import ATTRIBUTES
from hb_env.content.skills import Skill
from hb_env.engine.terms import NEVER, NOBODY, SkillType, Status, Target

EMPTY_SLOT: dict[str, float] = {"identity": NOBODY, "attribute": NOBODY, "target": Target.SELF}


def _weapon_fields(weapon: Weapon, ranks: Mapping[str, int], game: Game) -> dict[str, float]:
    fields = {
        "least_damage": weapon.damage[0],
        "top_damage": weapon.damage[1],
        "interval_s": weapon.interval_s,
        "reach": game.length(weapon.range),
        "sweep": weapon.sweep,
        "sweep_range": game.length("adjacent"),
        "status": weapon.is_melee * Status.MELEE | (weapon.attribute is not None) * Status.PHYSICAL,
    }
    if weapon.attribute is None:
        return fields | {"strike": dict(game.rules)["spell_strike"]}
    figures, rank = game.heroes, ranks.get(weapon.attribute, 0)
    high_ranks = max(rank - figures.high_rank, 0)
    return fields | {
        "strike": figures.strike_per_rank * (rank - high_ranks) + figures.strike_per_high_rank * high_ranks,
        "critical_chance": min(figures.critical_chance + figures.critical_chance_per_rank * rank, 1.0),
        "double_chance": weapon.double_chance_per_rank * rank,
    }


def kit_fields(build: Build, skills: list[Skill], ranks: Mapping[str, int], game: Game) -> dict[str, float]:
    profession, weapon = game.professions[build.primary], game.weapons[str(build.weapon)]
    perks = [(each, ranks.get(name, 0)) for name, each in game.attributes.items()]
    count = max(len(skills), 1)
    armed = _weapon_fields(weapon, ranks, game)
    return armed | {
        "weapon": list(game.weapons).index(str(build.weapon)),
        "critical_chance": armed.get("critical_chance", 0) + sum(each.critical_chance * rank for each, rank in perks),
        "critical_energy": sum(rank >= least for each, rank in perks for least in each.critical_energy_ranks),
        "reaping": sum(each.reaping * rank for each, rank in perks),
        "has_upkeep": any(skill.properties.upkeep for skill in skills),
        "health": game.heroes.health + bool(build.shield) * game.heroes.shield_health,
        "energy": profession.energy + weapon.energy + sum(each.energy * rank for each, rank in perks),
        "energy_pips": profession.energy_pips,
        "armour": profession.armour + bool(build.shield) * game.heroes.shield_armour,
        "penetration": min(sum(each.penetration * rank for each, rank in perks), 1.0),
        "spell_share": sum(skill.is_spell for skill in skills) / count,
        "support_share": sum(skill.properties.target in (Target.ALLY, Target.OTHER_ALLY) for skill in skills) / count,
    }


def is_equipped(skill: Skill, build: Build, game: Game) -> bool:
    """Whether a completed build holds the weapon or shield that the skill needs."""
    held = {"melee": game.weapons[str(build.weapon)].is_melee, "shield": bool(build.shield), None: True}
    return held.get(skill.properties.weapon, skill.properties.weapon == build.weapon)


def _reach(skill: Skill, build: Build, game: Game) -> float:
    if skill.properties.target == Target.SELF:
        return 0.0
    usual = game.weapons[str(build.weapon)].range if skill.type == SkillType.ATTACK else "casting"
    return game.length(skill.properties.range or usual)


def top_boost(skill: Skill, bar: list[Skill]) -> int:
    """The most ranks that buffs from a bar can add to one of its skills."""
    alters = [
        each for other in bar for each in other.components if isinstance(each, Alter) and each.what == Figure.RANK
    ]
    fitting = [each for each in alters if describes(each.skills or "all", skill.marks, skill.attribute)]
    return min(sum(max(int(max(each.amount.values)), 0) for each in fitting), MOST_RANKS) if skill.attribute else 0


def slot_fields(skill: Skill, build: Build, gifts: Gifts, game: Game) -> dict[str, float]:
    properties = skill.properties
    return {
        "energy": properties.energy * gifts.cost,
        "base_energy": properties.energy,
        "adrenaline": properties.adrenaline,
        "cast_s": properties.cast * gifts.cast,
        "recharge_s": NEVER if properties.recharges_on_morale else properties.recharge,
        "marks": skill.marks,
        "needs": state_bits(properties.needs),
        "chain": properties.chain or 0,
        "follows": properties.followed,
        "upkeep": properties.upkeep,
        "reach": _reach(skill, build, game),
        "type": properties.type,
        "target": properties.target,
        "attribute": ATTRIBUTES[skill.attribute].id if skill.attribute else NOBODY,
        "is_equipped": is_equipped(skill, build, game),
        "is_spell": skill.is_spell,
        "spends_all": properties.spends_all,
    }

"""What each of a hero's skills costs, how long it takes and whom it admits, and the `Bar` that keeps all that ready."""

from hb_env.engine.state import Hero
from hb_env.engine.tables import Rules, Slot
from hb_env.engine.terms import SLOTS, TEAM_SIZE, SkillType, Status, Target
from hb_env.jit.compile import kernel
from hb_env.jit.memory import clear


@kernel
def energy_cost(hero: Hero, skill: Slot) -> float:
    return max(skill.energy - (hero.traits.discount if skill.is_spell else 0.0), 0.0)


@kernel
def is_instant(skill: Slot) -> bool:
    return skill.cast_s == 0.0 and skill.type != SkillType.ATTACK


@kernel
def swing_time(hero: Hero) -> float:
    return hero.kit.interval_s * hero.traits.interval


@kernel
def activation_time(rules: Rules, hero: Hero, skill: Slot) -> float:
    if skill.type == SkillType.ATTACK:
        return skill.cast_s * hero.traits.interval if skill.cast_s > 0.0 else swing_time(hero)
    return skill.cast_s * (rules.dazed_cast_time if skill.is_spell and hero.traits.status & Status.DAZED else 1.0)


@kernel
def aftercast_time(rules: Rules, skill: Slot) -> float:
    return rules.aftercast_s if skill.cast_s > 0.0 and skill.type != SkillType.ATTACK else 0.0


@kernel
def admits_target(kind: int, number: int) -> bool:
    """Whether a skill for this kind of target can be used on target `number`, if that hero lives."""
    return kind != Target.OTHER_ALLY if number == 0 else kind != Target.SELF


@kernel
def lay_out_bar(rules: Rules, hero: Hero) -> None:
    """What only the kit decides."""
    bar = hero.bar
    clear(bar)
    for slot in range(SLOTS):
        skill = hero.kit.slots[slot]
        bar.aftercast_s[slot], bar.adrenaline[slot] = aftercast_time(rules, skill), skill.adrenaline
        bar.recharge_s[slot], bar.reach[slot] = skill.recharge_s, skill.reach
        bar.hostility[slot] = float(int(skill.target == Target.FOE) - int(skill.target > Target.FOE))
        bar.equipped |= int(skill.is_equipped) << slot
        bar.instants |= int(is_instant(skill)) << slot
        bar.stances |= int(is_instant(skill) and skill.type == SkillType.STANCE) << slot
        for number in range(TEAM_SIZE):
            action = int(admits_target(skill.target, number)) << (slot * TEAM_SIZE + number)
            if skill.target == Target.FOE:
                bar.foe_actions |= action
            else:
                bar.ally_actions |= action


@kernel
def price_bar(rules: Rules, hero: Hero) -> None:
    """What the traits change."""
    for slot in range(SLOTS):
        skill = hero.kit.slots[slot]
        hero.bar.cost[slot], hero.bar.activation_s[slot] = energy_cost(hero, skill), activation_time(rules, hero, skill)

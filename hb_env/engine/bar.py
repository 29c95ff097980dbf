"""What each of a hero's skills costs, how long it takes and whom it admits, and the `Bar` that keeps all that ready."""

from hb_env.engine.state import Hero
from hb_env.engine.tables import Rules
from hb_env.engine.terms import NEVER, SLOTS, TEAM_SIZE, SkillType, Target
from hb_env.jit.abreast import abreast_of
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import equal, most, spread, where
from hb_env.jit.memory import clear
from hb_env.jit.records import Lanes8, Row, f32

_by_slot = abreast_of(SLOTS)


@kernel
def is_instant(hero: Hero, slot: int) -> bool:
    return hero.bar.instants >> slot & 1 != 0


@kernel
def spells_of(hero: Hero) -> Lanes8:
    """1 for each spell."""
    return spread(_by_slot(hero.kit.slots, 0).is_spell)


@kernel
def admits_target(kind: int, number: int) -> bool:
    """Whether a skill for this kind of target can be used on target `number`, whatever that hero's state."""
    return kind < Target.OTHER_ALLY if number == 0 else kind != Target.SELF


@kernel
def lay_out_bar(rules: Rules, hero: Hero) -> None:
    """What only the kit decides."""
    bar, figures = hero.bar, hero.kit.figures
    clear(bar)
    bar.adrenaline, bar.reach = figures.adrenaline, figures.reach
    for slot in range(SLOTS):
        skill = hero.kit.slots[slot]
        is_cast, takes_time = skill.type != SkillType.ATTACK, figures.cast_s[slot] > 0.0
        bar.aftercast_s[slot] = rules.aftercast_s if is_cast and takes_time else 0.0
        bar.hostility[slot] = float(int(skill.target == Target.FOE) - int(skill.target > Target.FOE))
        bar.equipped |= int(skill.is_equipped) << slot
        bar.instants |= int(is_cast and not takes_time) << slot
        bar.stances |= int(not takes_time and skill.type == SkillType.STANCE) << slot
        for number in range(TEAM_SIZE):
            action = int(admits_target(skill.target, number)) << (slot * TEAM_SIZE + number)
            if skill.target == Target.FOE:
                bar.foe_actions |= action
            elif skill.target == Target.DEAD_ALLY:
                bar.dead_actions |= action
            else:
                bar.ally_actions |= action


@kernel
def begin_prices(hero: Hero) -> None:
    """As they are before conditions and buffs."""
    bar, figures = hero.bar, hero.kit.figures
    bar.cost, bar.activation_s, bar.recharge_s = figures.energy, figures.cast_s, figures.recharge_s


@kernel
def finish_prices(hero: Hero) -> None:
    """An attack skill takes its own time at the hero's attack speed, or else one swing."""
    bar, is_attack = hero.bar, equal(_by_slot(hero.kit.slots, 0).type, SkillType.ATTACK)
    attack_s = where(bar.activation_s, bar.activation_s * hero.traits.interval, hero.traits.swing_s)
    bar.cost, bar.activation_s = most(bar.cost, 0.0), most(where(is_attack, attack_s, bar.activation_s), 0.0)
    bar.recharge_s = where(hero.kit.figures.recharge_s < NEVER, most(bar.recharge_s, 0.0), NEVER)


@kernel
def boost_of(hero: Hero, boosts: Row[f32], slot: int) -> float:
    """`boosts` is a field of `hero.boosts`."""
    return boosts[slot] if hero.traits.has_boosts else 0.0


@kernel
def ranks_added(hero: Hero, slot: int) -> int:
    if not hero.traits.has_boosts:
        return 0
    return max(min(int(hero.boosts.rank[slot]), hero.kit.slots[slot].top_boost), 0)


@kernel
def recharge_by_morale(hero: Hero) -> None:
    hero.ready_at = where(hero.bar.recharge_s < NEVER, hero.ready_at, 0.0)

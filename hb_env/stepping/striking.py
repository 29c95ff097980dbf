"""The strikes of one attack, plain or with a skill."""

from hb_env.engine.attacks import land_hit, roll_attack
from hb_env.engine.dice import happens
from hb_env.engine.notices import notify
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Impact
from hb_env.engine.terms import NOBODY, Chain, Event
from hb_env.engine.zones import heroes_near, nearest_to
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import kernel
from hb_env.jit.memory import clear
from hb_env.jit.records import Row
from hb_env.stepping.parts import judge_tests, run_parts, tell_skill
from hb_env.stepping.settling import hear, settle


@kernel
def _strike(match: Match, impacts: Row[Impact], use: Use, impact: Impact, hero: Hero, foe: Hero) -> None:
    clear(match.attempt)
    notify(match, hero, Event.STRIKE, foe.index, hero.index, use.slot, 0.0)
    if match.notice_count:
        hear(match, impacts)
    tell_skill(match, use, impact, Event.STRIKE)
    fate = roll_attack(match, hero, foe, use.slot)
    if fate == Event.HIT:
        if impact.count:
            run_parts(match, use, impact, impact.costs, impact.count)
        if land_hit(match, hero, foe, use.slot):
            tell_skill(match, use, impact, Event.CRITICAL)
    else:
        tell_skill(match, use, impact, Event.MISS)
        if fate == Event.BLOCKED:
            tell_skill(match, use, impact, Event.BLOCKED)
    settle(match, impacts)


@kernel
def _is_double(match: Match, hero: Hero, slot: int) -> bool:
    if slot == NOBODY:
        return match.attempt.is_twice or happens(match.dice, hero.kit.double_chance)
    return match.attempt.is_twice or hero.kit.slots[slot].chain == Chain.DUAL


@kernel
def _attack_one(match: Match, impacts: Row[Impact], use: Use, impact: Impact, hero: Hero, foe: Hero) -> None:
    for number in range(2):
        if number == 0 or _is_double(match, hero, use.slot):
            _strike(match, impacts, use, impact, hero, foe)


@kernel
def attack(match: Match, impacts: Row[Impact], use: Use, impact: Impact) -> None:
    """A plain attack has no slot, and the empty impact. A skill works on each foe that its weapon sweeps."""
    hero, foe = match.heroes[use.caster], match.heroes[use.target]
    _attack_one(match, impacts, use, impact, hero, foe)
    if hero.kit.sweep:
        beside = heroes_near(match, foe.team, foe.x, foe.y, hero.kit.sweep_range, 0) & ~(1 << foe.index)
        for index in each_bit(nearest_to(match, foe, beside, hero.kit.sweep)):
            use.target = index
            judge_tests(match, use, impact, 0, impact.count, False)
            _attack_one(match, impacts, use, impact, hero, match.heroes[index])

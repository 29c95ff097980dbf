"""Putting buffs on heroes, and taking them off."""

from hb_env.engine.bar import boost_of
from hb_env.engine.clock import time_in
from hb_env.engine.credit import origin_of
from hb_env.engine.marks import matches
from hb_env.engine.notices import notify
from hb_env.engine.state import Effect, Hero, Match, Use
from hb_env.engine.tables import Part, Slot
from hb_env.engine.terms import MAX_EFFECTS, NEVER, SLOTS, TEAM_SLOTS, EffectKind, Event, SkillType
from hb_env.jit.compile import kernel, outlined

_MOST_TIMES = 10_000.0


@kernel
def mark_stale(match: Match, hero: Hero) -> None:
    match.stale |= 1 << hero.index


@kernel
def source_of(match: Match, effect: Effect) -> Hero:
    return match.heroes[effect.origin // SLOTS]


@kernel
def slot_of(match: Match, effect: Effect) -> Slot:
    return source_of(match, effect).kit.slots[effect.origin % SLOTS]


@kernel
def end_effect(match: Match, hero: Hero, effect: Effect) -> None:
    effect.kind = EffectKind.ENDED
    mark_stale(match, hero)


@kernel
def drop_effect(hero: Hero, position: int) -> None:
    hero.effect_count -= 1
    for later in range(position, hero.effect_count):
        hero.effects[later] = hero.effects[later + 1]


@kernel
def _is_side_effect(skill: Slot, kind: int) -> bool:
    """What a hex puts on its caster is no hex, and what an enchantment puts on a foe no enchantment."""
    return kind == EffectKind.OTHER and (skill.type == SkillType.HEX or skill.type == SkillType.ENCHANTMENT)


@kernel
def announce(match: Match, hero: Hero, event: int, effect: Effect, buff: Part) -> None:
    """Tells a hero's buffs that another has come or gone."""
    if not _is_side_effect(slot_of(match, effect), buff.option):
        notify(match, hero, event, effect.origin // SLOTS, effect.origin // SLOTS, effect.origin % SLOTS, 0.0)


@kernel
def begin_effect(match: Match, effect: Effect, use: Use, buff: Part) -> None:
    caster = match.heroes[use.caster]
    effect.until = time_in(match, buff.duration_s * (1.0 + boost_of(caster, caster.boosts.duration, use.slot)))
    effect.since, effect.times, effect.boost = match.time, int(min(use.times + 0.5, _MOST_TIMES)), use.boost
    effect.origin, effect.part = origin_of(use.caster, use.slot), buff.index
    effect.uses, effect.kind = buff.uses, buff.option


@kernel
def is_let_go(buff: Part) -> bool:
    """A hero drops an item, or a maintained enchantment, by casting it again."""
    return buff.option == EffectKind.ITEM or buff.duration_s >= NEVER


@kernel
def add_effect(match: Match, hero: Hero, use: Use, buff: Part) -> None:
    """A skill renews its own buff, or lets it go. One of a kind that is borne one at a time ends any other."""
    identity = match.heroes[use.caster].kit.slots[use.slot].identity
    for position in range(hero.effect_count - 1, -1, -1):
        old = hero.effects[position]
        is_own = slot_of(match, old).identity == identity
        is_same = is_own and old.part == buff.index
        if is_same and not is_let_go(buff):
            drop_effect(hero, position)
        elif is_same or (not is_own and old.kind == buff.option >= EffectKind.STANCE):
            end_effect(match, hero, old)
    if hero.effect_count < MAX_EFFECTS:
        effect = hero.effects[hero.effect_count]
        hero.effect_count += 1
        begin_effect(match, effect, use, buff)
        announce(match, hero, Event.EFFECT_GAINED, effect, buff)
        match.stale |= 1 << hero.index | int(slot_of(match, effect).upkeep > 0) << use.caster


@kernel
def is_chosen(match: Match, part: Part, effect: Effect, kind: int) -> bool:
    """Whether a buff is of this kind, or of any for `EffectKind.OTHER`, and comes from a skill that a part is about."""
    is_any = kind == EffectKind.OTHER and effect.kind != EffectKind.ENDED
    fits = (is_any or effect.kind == kind) and matches(part, source_of(match, effect), effect.origin % SLOTS)
    return fits and not _is_side_effect(slot_of(match, effect), effect.kind)


@outlined
def count_effects(match: Match, part: Part, hero: Hero, kind: int) -> int:
    count = 0
    for position in range(hero.effect_count):
        count += is_chosen(match, part, hero.effects[position], kind)
    return count


@kernel
def buff_bit(match: Match, effect: Effect) -> int:
    """There is a bit for each skill (`Slot.twin`) of red's, then for each of blue's."""
    return 1 << (source_of(match, effect).team * TEAM_SLOTS + slot_of(match, effect).twin)


@kernel
def buffs_outlasting(match: Match, hero: Hero, time: float) -> int:
    """The `buff_bit` of each buff on the hero, and each zone around it, that ends later."""
    buffs = 0
    for position in range(hero.effect_count):
        effect = hero.effects[position]
        buffs |= buff_bit(match, effect) * (effect.until > time)
    for position in range(match.zone_count):
        zone = match.zones[position]
        buffs |= buff_bit(match, zone.effect) * (zone.effect.until > time) * (zone.inside >> hero.index & 1)
    return buffs


@kernel
def expire_effects(match: Match, hero: Hero) -> None:
    for position in range(hero.effect_count):
        if hero.effects[position].until <= match.time:
            hero.effects[position].kind = EffectKind.ENDED
    mark_stale(match, hero)


@outlined
def maintain(match: Match, caster: Hero, goes_on: bool) -> float:
    """The energy pips that a hero's upkeep takes. Unless it `goes_on`, all that it maintains ends."""
    pips = 0
    for bearer in match.heroes:
        for position in range(bearer.effect_count):
            effect = bearer.effects[position]
            upkeep = slot_of(match, effect).upkeep * (effect.origin // SLOTS == caster.index)
            if upkeep and not goes_on and bearer.health > 0.0:  # Death takes the buffs of the dying.
                end_effect(match, bearer, effect)
            pips += upkeep * (effect.kind != EffectKind.ENDED)
    return float(pips)

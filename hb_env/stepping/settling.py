"""Settling what follows from a skill or an attack: triggers, ended buffs and traits."""

from hb_env.engine.clock import ROUNDING_S, time_in, time_of
from hb_env.engine.effects import announce, buff_bit, drop_effect, end_effect, mark_stale, slot_of, source_of
from hb_env.engine.marks import is_choosy, matches
from hb_env.engine.state import Effect, Hero, Match, Notice, Use
from hb_env.engine.tables import Impact, Part
from hb_env.engine.terms import ECHOING, NOBODY, SLOTS, EffectKind, Event
from hb_env.engine.traits import begin_traits, finish_traits
from hb_env.jit.bits import lowest_bit
from hb_env.jit.compile import inlined, kernel, outlined
from hb_env.jit.memory import blank, clear, scratch
from hb_env.jit.records import Row
from hb_env.stepping.parts import judge_tests, run_parts

_HEARD_ONCE_MORE = sum(1 << event for event in ECHOING)


@kernel
def _impact_of(match: Match, impacts: Row[Impact], effect: Effect) -> Impact:
    return impacts[slot_of(match, effect).impact + effect.boost]


@kernel
def _begin_use(match: Match, use: Use, bearer: Hero, effect: Effect, buff: Part) -> None:
    clear(use)
    use.caster, use.slot, use.target = source_of(match, effect).index, effect.origin % SLOTS, bearer.index
    use.base_times, use.age_s = float(effect.times), match.time - effect.since
    use.spent = float(buff.uses - effect.uses)


@kernel
def _heeds(match: Match, part: Part, notice: Notice) -> bool:
    """Whether an event is the one that a trigger, or a buff with uses, waits for."""
    if part.event != notice.event or not is_choosy(part):
        return part.event == notice.event
    return notice.slot != NOBODY and matches(part, match.heroes[notice.actor], notice.slot)


@kernel
def _spend_use(match: Match, bearer: Hero, effect: Effect) -> None:
    if effect.kind != EffectKind.ENDED:
        effect.uses -= 1
        if effect.uses <= 0:
            end_effect(match, bearer, effect)
        elif bearer.traits.is_watched:
            mark_stale(match, bearer)


@kernel
def _spend_echoes(match: Match, impacts: Row[Impact], first: int, heard: int) -> None:
    """What a trigger causes spends buffs' uses, but stays in the queue only if its event has a bit in `heard`."""
    end, match.notice_count = match.notice_count, first
    for number in range(first, end):
        notice = match.notices[number]
        bearer, notice.is_echo = match.heroes[notice.hero], True
        if heard >> notice.event & 1:
            match.notices[match.notice_count] = notice
            match.notice_count += 1
            continue
        for position in range(bearer.effect_count):
            effect = bearer.effects[position]
            if _heeds(match, _impact_of(match, impacts, effect).parts[effect.part], notice):
                _spend_use(match, bearer, effect)


@kernel
def _pulses_due(match: Match, effect: Effect, period_s: float) -> int:
    """How many fell in the tick that has just ended."""
    start = effect.since - ROUNDING_S
    before_s, age_s = max(time_of(match, match.tick - 1) - start, 0.0), min(match.time, effect.until) - start
    return int(age_s / period_s) - int(before_s / period_s)


@outlined
def _fire(match: Match, impacts: Row[Impact], effect: Effect, notice: Notice) -> None:
    """Tells one buff of one event."""
    bearer, impact = match.heroes[notice.hero], _impact_of(match, impacts, effect)
    buff, use = impact.parts[effect.part], scratch(Use)
    index = buff.index + 1
    while index < buff.end:
        part = impact.parts[index]
        firings = int(_heeds(match, part, notice))
        for _ in range(_pulses_due(match, effect, part.limit) if firings and part.event == Event.PULSE else firings):
            _begin_use(match, use, bearer, effect, buff)
            use.cause, waiting = notice, match.notice_count
            judge_tests(match, use, impact, index + 1, part.end, True)
            run_parts(match, use, impact, index + 1, part.end)
            if notice.event < Event.EXPIRE:
                _spend_echoes(match, impacts, waiting, 0 if notice.is_echo else _HEARD_ONCE_MORE)
            if use.renews and effect.kind != EffectKind.ENDED:
                effect.until = max(effect.until, time_in(match, buff.duration_s))
            if use.spends:
                _spend_use(match, bearer, effect)
        index = part.end
    if _heeds(match, buff, notice):
        _spend_use(match, bearer, effect)


@outlined
def fire_plain(match: Match, impacts: Row[Impact], hero: Hero, effect: Effect, event: int) -> None:
    """Tells one buff of an event that involves no other hero."""
    notice = blank(Notice)
    notice.event, notice.hero, notice.actor = event, hero.index, hero.index
    notice.other = notice.slot = NOBODY
    _fire(match, impacts, effect, notice)


@kernel
def fire_ending(match: Match, impacts: Row[Impact], hero: Hero, effect: Effect) -> None:
    if _impact_of(match, impacts, effect).parts[effect.part].is_payoff:
        fire_plain(match, impacts, hero, effect, Event.END)
        fire_plain(match, impacts, hero, effect, Event.EXPIRE if effect.until <= match.time else Event.REMOVED)


@kernel
def _sweep(match: Match, impacts: Row[Impact], hero: Hero) -> None:
    for position in range(hero.effect_count - 1, -1, -1):
        effect = hero.effects[position]
        if effect.kind == EffectKind.ENDED:
            fire_ending(match, impacts, hero, effect)
            announce(match, hero, Event.EFFECT_LOST, effect, _impact_of(match, impacts, effect).parts[effect.part])
            drop_effect(hero, position)


@kernel
def _add_to_traits(match: Match, impacts: Row[Impact], hero: Hero, effect: Effect) -> None:
    """The `run` of a lasting component adds its share to the bearer's traits."""
    impact, use = _impact_of(match, impacts, effect), scratch(Use)
    buff = impact.parts[effect.part]
    hero.traits.next_expiry = min(hero.traits.next_expiry, effect.until)
    hero.traits.listens |= 1 << buff.event
    _begin_use(match, use, hero, effect, buff)
    if buff.is_watched:
        hero.traits.is_watched = True
        judge_tests(match, use, impact, buff.index + 1, buff.end, False)
    run_parts(match, use, impact, buff.index + 1, buff.end)


@kernel
def _refresh(match: Match, impacts: Row[Impact], hero: Hero) -> None:
    """Where zones of one skill overlap, only one adds to the traits."""
    begin_traits(match, hero)
    for position in range(hero.effect_count):
        _add_to_traits(match, impacts, hero, hero.effects[position])
    counted = 0
    for position in range(match.zone_count):
        zone = match.zones[position]
        if zone.inside >> hero.index & 1 and not counted & buff_bit(match, zone.effect):
            counted |= buff_bit(match, zone.effect)
            _add_to_traits(match, impacts, hero, zone.effect)
    finish_traits(match, hero)


@outlined
def hear(match: Match, impacts: Row[Impact]) -> None:
    """Fires the triggers that wait. A buff that this uses up goes on working until the next `settle`."""
    number = 0
    while number < match.notice_count:
        notice = match.notices[number]
        bearer, number = match.heroes[notice.hero], number + 1
        for position in range(bearer.effect_count):
            if bearer.effects[position].kind != EffectKind.ENDED:
                _fire(match, impacts, bearer.effects[position], notice)
    match.notice_count = 0


@outlined
def _settle(match: Match, impacts: Row[Impact]) -> None:
    """It comes to an end because no trigger adds a buff."""
    while match.notice_count | match.stale:
        hear(match, impacts)
        index = NOBODY
        while match.stale >> (index + 1):
            index += 1 + lowest_bit(match.stale >> (index + 1))
            match.stale &= ~(1 << index)
            _sweep(match, impacts, match.heroes[index])
            _refresh(match, impacts, match.heroes[index])


@inlined
def settle(match: Match, impacts: Row[Impact]) -> None:
    """Fires the triggers that wait, sweeps ended buffs away, and brings all traits up to date."""
    if match.notice_count | match.stale:
        _settle(match, impacts)

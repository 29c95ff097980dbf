"""Running a skill's parts on their recipients."""

from hb_env.components import run_component
from hb_env.components.when import holds
from hb_env.engine.state import Match, Use
from hb_env.engine.tables import Impact, Part
from hb_env.engine.terms import NOBODY, Recipient
from hb_env.engine.zones import heroes_near, nearest_to
from hb_env.jit.bits import each_bit, lowest_bit
from hb_env.jit.compile import kernel, outlined


@kernel
def _named(use: Use, recipient: int) -> int:
    """A bit for each hero that a recipient other than an area stands for."""
    if recipient == Recipient.OTHER:
        return 0 if use.cause.other == NOBODY else 1 << use.cause.other
    target = int(recipient == Recipient.TARGET or recipient == Recipient.BOTH) << use.target
    return target | int(recipient == Recipient.CASTER or recipient == Recipient.BOTH) << use.caster


@outlined
def _in_area(match: Match, use: Use, part: Part) -> int:
    centres, team, heroes = _named(use, part.around), match.heroes[use.caster].team ^ part.is_on_foes, 0
    for index in each_bit(centres):
        heroes |= heroes_near(match, team, match.heroes[index].x, match.heroes[index].y, part.radius, part.only)
    heroes &= ~(centres * part.skips_centre)
    return nearest_to(match, match.heroes[lowest_bit(centres)], heroes, part.most) if heroes else 0


@outlined
def judge_tests(match: Match, use: Use, impact: Impact, first: int, end: int, is_deferred: bool) -> None:
    """Those that are inside a buff's trigger, or those that are not. One of a new target is judged anew."""
    for index in range(first, end):
        part = impact.parts[index]
        if part.is_test and part.is_deferred == is_deferred and not use.judged >> index & 1:
            subjects = _named(use, part.recipient)
            passes = subjects != 0 and holds(match, use, part, match.heroes[lowest_bit(subjects)]) != part.is_negated
            use.passed = use.passed & ~(1 << index) | int(passes) << index
            use.judged |= int(part.recipient != Recipient.TARGET) << index


@outlined
def run_parts(match: Match, use: Use, impact: Impact, first: int, end: int) -> None:
    """What a part holds is skipped, unless its `run` steps into it."""
    use.next_part, use.repeats_until = first, 0
    while use.next_part < end:
        part = impact.parts[use.next_part]
        if part.index >= use.repeats_until:
            use.times = use.base_times
        use.next_part = part.end
        is_area = part.recipient >= Recipient.FOES
        for index in each_bit(_in_area(match, use, part) if is_area else _named(use, part.recipient)):
            if match.heroes[index].is_alive != part.is_for_dead:
                run_component(part.component, match, use, part, match.heroes[index])


@outlined
def _run_triggers(match: Match, use: Use, impact: Impact, event: int) -> None:
    index = 0
    while index < impact.count:
        part = impact.parts[index]
        if part.event == event and part.recipient == NOBODY:
            run_parts(match, use, impact, index + 1, part.end)
        index = part.end


@kernel
def tell_skill(match: Match, use: Use, impact: Impact, event: int) -> None:
    """Fires the triggers that a skill has outside its buffs."""
    if impact.events >> event & 1:
        _run_triggers(match, use, impact, event)

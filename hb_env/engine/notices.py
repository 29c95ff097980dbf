"""Telling buffs what happens to their bearer. A queue stands in for recursion."""

from hb_env.engine.state import MAX_NOTICES, Hero, Match
from hb_env.engine.terms import NOBODY
from hb_env.jit.compile import kernel


@kernel
def listens_for(hero: Hero, event: int) -> bool:
    return hero.traits.listens & (1 << event) != 0


@kernel
def notify(match: Match, hero: Hero, event: int, other: int, actor: int, slot: int, amount: float) -> None:
    """Queues an event for the hero's buffs, if any of them listens."""
    if listens_for(hero, event) and match.notice_count < MAX_NOTICES:
        notice = match.notices[match.notice_count]
        match.notice_count += 1
        notice.event, notice.hero, notice.other = event, hero.index, other
        notice.actor, notice.slot, notice.amount, notice.is_echo = actor, slot, amount, False


@kernel
def tell(match: Match, hero: Hero, event: int) -> None:
    """Of an event that involves no other hero and no skill."""
    notify(match, hero, event, NOBODY, hero.index, NOBODY, 0.0)

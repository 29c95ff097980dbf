"""Block: a chance to stop attacks or spells."""

from enum import auto
from typing import Annotated

from hb_env.components.base import Lasting
from hb_env.components.scene import ATTACKS_PER_S, Scene, Side
from hb_env.components.values import Percent, member_of
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import Channel, Term
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import unit
from hb_env.jit.records import Lanes


class Blocked(Term):
    ATTACK = auto()
    ATTACK_SKILL = auto()
    SPELL = auto()
    MELEE_ATTACK = auto()


class Block(Lasting):
    """A chance to block every `attack`, only an `attack_skill` or a `melee_attack`, or a foe's `spell`.

    Each block rolls on its own.
    """

    tag = "block"
    channel = Channel.PROTECTION
    against: Annotated[Blocked, member_of(Blocked)] = Blocked.ATTACK
    chance: Percent

    def phrase(self) -> str:
        return f"{self.chance}% to block {self.against.label.replace('_', ' ')}s"


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    traits, passes = recipient.traits, 1.0 - part.amount
    if part.option == Blocked.SPELL:
        traits.spell_unblocked *= passes
        return
    if part.option == Blocked.MELEE_ATTACK:
        traits.melee_unblocked *= passes
        return
    traits.skill_unblocked *= passes
    if part.option == Blocked.ATTACK:
        traits.attack_unblocked *= passes


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """`(p × d / 1.5) × (p × n) / 2` for chance p, duration d, and n foes attacking the recipient or casting at it.

    A block of attack skills alone lasts, if it has a number of uses, no longer than that many attacks. It is 0
    where they are all blocked already.
    """
    foes = side.casters if part.option == Blocked.SPELL else side.attackers
    is_spent = part.option == Blocked.ATTACK_SKILL and part.uses > 0
    duration_s = min(part.life_s, float(part.uses) / ATTACKS_PER_S) if is_spent else part.life_s
    unblocked = side.skill_unblocked if part.option == Blocked.ATTACK_SKILL else side.attack_unblocked
    is_open = (side.spell_unblocked if part.option == Blocked.SPELL else unblocked) > 0.0
    return unit(is_open * foes * (part.amount * duration_s * ATTACKS_PER_S * part.amount / 2.0))

"""What can be counted, for `<for_each>` and for the tests of `<when>`."""

from enum import auto
from typing import Annotated, Self

from pydantic import model_validator

from hb_env.components.base import Choosing, Context
from hb_env.components.scene import (
    HORIZON_S,
    TYPICAL_HIT,
    TYPICAL_SPELL_COST,
    Scene,
    Side,
    energy_after_cost,
    lanes_scored,
)
from hb_env.components.values import member_of, state_bits, state_phrase
from hb_env.engine.conditions import conditions_of
from hb_env.engine.effects import count_effects
from hb_env.engine.geometry import heroes_of
from hb_env.engine.marks import is_choosy, matching_slots
from hb_env.engine.orders import is_fallen
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import NOBODY, TEAM_SIZE, EffectKind, Event, Recipient, Term
from hb_env.engine.vitals import overcast_of
from hb_env.engine.zones import heroes_near
from hb_env.jit.bits import count_bits, each_bit
from hb_env.jit.compile import kernel, outlined
from hb_env.jit.lanes import bits_of, least, most, only, spread
from hb_env.jit.records import Lanes

_TYPICAL_USES = 2.0


class Count(Term):
    CONDITION = auto()
    HEX = auto()
    ENCHANTMENT = auto()
    EFFECT = auto()
    SKILL = auto()
    RECHARGING = auto()
    HEALTH = auto()
    ENERGY = auto()
    OVERCAST = auto()
    DEAD_ALLY = auto()
    FOE = auto()
    OTHER_FOE = auto()
    ALLY = auto()
    OTHER_ALLY = auto()
    # Those of the buff:
    SECOND = auto()
    USE = auto()
    # Those of the skill or the event:
    ENERGY_LOST = auto()
    ENERGY_COST = auto()
    DAMAGE = auto()


COUNT_PHRASES = {
    Count.CONDITION: "condition",
    Count.HEX: "hex",
    Count.ENCHANTMENT: "enchantment",
    Count.EFFECT: "buff",
    Count.SKILL: "skill on its bar",
    Count.RECHARGING: "other skill of its that is recharging",
    Count.HEALTH: "point of its health",
    Count.ENERGY: "point of its energy",
    Count.OVERCAST: "point of its overcast",
    Count.DEAD_ALLY: "dead ally",
    Count.FOE: "foe",
    Count.OTHER_FOE: "foe other than it",
    Count.ALLY: "ally",
    Count.OTHER_ALLY: "ally other than the caster",
    Count.SECOND: "second that the buff has lasted",
    Count.USE: "use of the buff that is spent",
    Count.ENERGY_LOST: "point of energy lost",
    Count.ENERGY_COST: "point of energy cost",
    Count.DAMAGE: "point of the damage",
}


class Counting(Choosing):
    """Counts something on one hero."""

    count: Annotated[Count, member_of(Count)] | None = None

    @model_validator(mode="after")
    def _counts_on_one_hero(self) -> Self:
        if self.on >= Recipient.BOTH:
            raise ValueError(f"a {'count' if self.count is not None else 'test'} is of one hero")
        if self.skills and self.count is not None and not Count.HEX <= self.count <= Count.RECHARGING:
            raise ValueError(f"a count of {self.count.label} takes no `skills`")
        return self

    def has_area(self) -> bool:
        return super().has_area() or Count.FOE <= (self.count or 0) <= Count.OTHER_ALLY

    def counted(self) -> str:
        near = f" within {self.within} range" if self.within else ""
        state = f" that {state_phrase(self.only)}" if self.only else ""
        return f"{COUNT_PHRASES[self.count or Count.CONDITION]}{self.of_skills()}{near}{state}"

    def count_fields(self, context: Context) -> dict[str, float]:
        reach = context.length(self.within) if self.within else 0.0
        return {"count": self.count or 0, "reach": reach, "bits": state_bits(self.only), **context.skills(self.skills)}


@kernel
def _count_heroes(match: Match, part: Part, caster: Hero, hero: Hero) -> int:
    if part.count == Count.DEAD_ALLY:
        dead = 0
        for ally in heroes_of(match, caster.team):
            dead += is_fallen(ally)
        return dead
    near = heroes_near(match, caster.team ^ (part.count < Count.ALLY), hero.x, hero.y, part.reach, part.bits)
    left_out = int(part.count == Count.OTHER_FOE) << hero.index | int(part.count == Count.OTHER_ALLY) << caster.index
    return count_bits(near & ~left_out)


@outlined
def _count_on(match: Match, part: Part, caster: Hero, slot: int, hero: Hero) -> float:
    count = part.count
    if count == Count.CONDITION:
        return float(count_bits(conditions_of(hero)))
    if count <= Count.EFFECT:
        kind = EffectKind.HEX if count == Count.HEX else EffectKind.ENCHANTMENT
        return float(count_effects(match, part, hero, EffectKind.OTHER if count == Count.EFFECT else kind))
    if count == Count.SKILL:
        return float(count_bits(matching_slots(part, hero)))
    if count == Count.RECHARGING:
        others = matching_slots(part, hero) & ~(int(hero.index == caster.index) << slot)
        return float(count_bits(others & bits_of(hero.ready_at > match.time)))
    if count == Count.OVERCAST:
        return overcast_of(match, hero.overcast_until)[0]
    if count <= Count.ENERGY:
        return max(hero.health if count == Count.HEALTH else hero.energy, 0.0)
    return float(_count_heroes(match, part, caster, hero))


@kernel
def take_count(match: Match, use: Use, part: Part, hero: Hero) -> float:
    if part.count < Count.SECOND:
        return _count_on(match, part, match.heroes[use.caster], use.slot, hero)
    if part.count <= Count.USE:
        return use.age_s if part.count == Count.SECOND else use.spent
    if part.count == Count.ENERGY_COST:
        cause = use.cause
        return 0.0 if cause.slot == NOBODY else match.heroes[cause.actor].kit.figures.base_energy[cause.slot]
    return use.energy_lost if part.count == Count.ENERGY_LOST else use.cause.amount


@kernel
def _expected_of_event(match: Match, scene: Scene, part: Part) -> float:
    if part.count == Count.ENERGY_COST:
        figures = match.heroes[scene.caster].kit.figures
        return TYPICAL_SPELL_COST if part.is_deferred else figures.base_energy[scene.slot]
    if part.count == Count.SECOND:
        is_last = Event.END <= part.event <= Event.EXPIRE
        return part.duration_s if is_last else min(part.duration_s, HORIZON_S) / 2.0
    return _TYPICAL_USES if part.count == Count.USE else TYPICAL_HIT


@kernel
def expected_count(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """When its turn comes."""
    if part.count == Count.ENERGY_LOST:
        return least(most(energy_after_cost(scene, side), 0.0), part.earlier)
    if part.count >= Count.SECOND:
        return spread(_expected_of_event(match, scene, part))
    if part.count == Count.ENERGY:
        return energy_after_cost(scene, side)
    if part.count <= Count.ENCHANTMENT and not is_choosy(part):
        buffs = side.hexes if part.count == Count.HEX else side.enchantments
        return most((side.conditions if part.count == Count.CONDITION else buffs) + part.earlier, 0.0)
    counts = spread(part.earlier)
    for lane in each_bit(lanes_scored(match, scene, part)):
        hero = match.heroes[side.team * TEAM_SIZE + lane]
        counts += only(lane) * _count_on(match, part, match.heroes[scene.caster], scene.slot, hero)
    return most(counts, 0.0)

"""When: holds components behind a test."""

from enum import auto
from typing import Annotated, Self

from pydantic import model_validator

from hb_env.components.base import Component, Context
from hb_env.components.scene import (
    TYPICAL_SPELL_DAMAGE,
    Scene,
    Side,
    energy_after_cost,
)
from hb_env.components.values import Scale, member_of, one_of, scaled
from hb_env.engine.activity import status_of
from hb_env.engine.geometry import heroes_of
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import (
    NOBODY,
    SLOTS,
    Condition,
    Event,
    Recipient,
    Role,
    Status,
    Term,
)
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import has_bits, lanes, spread, total, unit
from hb_env.jit.records import Lanes


class Test(Term):
    STATUS = auto()
    HEALTH_BELOW = auto()
    MORE_ENERGY = auto()
    WEAPON = auto()
    ATTRIBUTE = auto()
    DAMAGE_ABOVE = auto()


TESTS: dict[str, tuple[Test, int, str]] = {
    "health_below": (Test.HEALTH_BELOW, 0, "it is below {}% health"),
    "more_energy": (Test.MORE_ENERGY, 0, "the caster has more energy than it"),
    "has_condition": (Test.STATUS, Status.ANY_CONDITION, "it has {}"),
    "hexed": (Test.STATUS, Status.HEXED, "it is hexed"),
    "enchanted": (Test.STATUS, Status.ENCHANTED, "it is enchanted"),
    "casting_spell": (Test.STATUS, Status.CASTING_SPELL, "it is casting a spell"),
    "using_skill": (Test.STATUS, Status.USING_SKILL, "it is using a skill"),
    "attacking": (Test.STATUS, Status.ATTACKING, "it is attacking"),
    "casting_or_attacking": (
        Test.STATUS,
        Status.CASTING_SPELL | Status.ATTACKING,
        "it is casting a spell or attacking",
    ),
    "moving": (Test.STATUS, Status.MOVING, "it is moving"),
    "knocked_down": (Test.STATUS, Status.KNOCKED_DOWN, "it is knocked down"),
    "melee": (Test.WEAPON, Status.MELEE, "the attack is melee"),
    "physical": (Test.WEAPON, Status.PHYSICAL, "the attack is physical"),
    "attribute": (Test.ATTRIBUTE, 0, "the skill is of {}"),
    "damage_above": (Test.DAMAGE_ABOVE, 0, "the damage is above {}"),
}
"""Each test's kind, the status bits of which it needs one, and its phrase."""
_ACTIVITIES = Status.CASTING_SPELL | Status.USING_SKILL | Status.ATTACKING | Status.MOVING | Status.KNOCKED_DOWN
_NAMED = ("has_condition", "attribute")
_MEASURED = {"health_below": 100, "damage_above": 10_000}


class When(Component):
    """Runs what it holds if a `test` of the recipient held before any of the skill's components ran.

    `health_below` (percent) and `damage_above` take a number as `value`, `attribute` a name, and `has_condition`
    may take a condition. `melee`, `physical`, `attribute` and `damage_above` test the event that fired a trigger.
    """

    tag = "when"
    role = Role.GATE
    test: Annotated[str, one_of(*TESTS)]
    value: str | None = None

    @model_validator(mode="after")
    def _value_fits_the_test(self) -> Self:
        if self.on >= Recipient.FOES:
            raise ValueError("a test is of one hero")
        if self.value is None and (self.test in _MEASURED or self.test == "attribute"):
            raise ValueError(f"the test {self.test} needs a value")
        if self.value is not None and self.test not in (*_NAMED, *_MEASURED):
            raise ValueError(f"the test {self.test} takes no value")
        self._threshold(), self._bits()
        return self

    def _threshold(self) -> Scale:
        threshold: Scale = scaled(0, _MEASURED.get(self.test, 0)).func(self.value if self.test in _MEASURED else 0)  # type: ignore[call-arg]
        return threshold

    def _bits(self) -> int:
        if self.test == "has_condition" and self.value is not None:
            return 1 << int(member_of(Condition).func(self.value))  # type: ignore[call-arg]
        return TESTS[self.test][1]

    def pack(self, context: Context) -> dict[str, float]:
        bits = context.attribute(str(self.value)) if self.test == "attribute" else self._bits()
        return {
            "is_test": True,
            "option": TESTS[self.test][0],
            "bits": bits,
            "amount": context.value(self._threshold()),
        }

    def phrase(self) -> str:
        return "if " + TESTS[self.test][2].format(self.value or "a condition")


@kernel
def holds(match: Match, use: Use, part: Part, hero: Hero) -> bool:
    actor = match.heroes[use.cause.actor]
    if part.option == Test.STATUS:
        return status_of(hero) & part.bits != 0
    if part.option == Test.HEALTH_BELOW:
        return hero.health * 100.0 < hero.traits.max_health * part.amount
    if part.option == Test.MORE_ENERGY:
        return match.heroes[use.caster].energy > hero.energy
    if part.option == Test.WEAPON:
        return actor.kit.status & part.bits != 0
    if part.option == Test.ATTRIBUTE:
        return use.cause.slot != NOBODY and actor.kit.slots[use.cause.slot].attribute == part.bits
    return use.cause.amount > part.amount


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    if use.passed & (1 << part.index):
        use.next_part = part.index + 1


@kernel
def _attribute_share(hero: Hero, attribute: int) -> float:
    count = 0
    for skill in hero.kit.slots:
        count += skill.attribute == attribute
    return float(count) / float(SLOTS)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """1 where the test will hold and 0 where not; for a test of an event to come, its chance."""
    if part.option == Test.STATUS:
        return _status_chance(scene, part, side)
    if part.option == Test.HEALTH_BELOW:
        return side.health * 100.0 < side.max_health * part.amount
    if part.option == Test.MORE_ENERGY:
        return energy_after_cost(scene, side) < scene.sides[scene.team].energy[scene.lane] - scene.cost
    if part.option == Test.WEAPON:
        return _weapon_chance(scene, part, side)
    if part.option == Test.ATTRIBUTE:
        a, b, c, d = heroes_of(match, side.team)
        return lanes(
            _attribute_share(a, part.bits),
            _attribute_share(b, part.bits),
            _attribute_share(c, part.bits),
            _attribute_share(d, part.bits),
        )
    return unit((1.0 + side.casters) * (0.25 * TYPICAL_SPELL_DAMAGE / max(part.amount, 1.0)))


@kernel
def _status_chance(scene: Scene, part: Part, side: Side) -> Lanes:
    """A skill may be over before this one lands, and the caster drops whatever it is doing in order to cast."""
    is_fleeting = part.bits == Status.CASTING_SPELL or part.bits == Status.USING_SKILL
    is_dropped = part.bits & _ACTIVITIES != 0 and side.team == scene.team and scene.delay_s > 0.0
    lasts = (side.busy_s >= (scene.delay_s if is_fleeting else 0.0)) * (1.0 - scene.is_caster * float(is_dropped))
    return has_bits(side.status.of, part.bits) * lasts


@kernel
def _weapon_chance(scene: Scene, part: Part, side: Side) -> Lanes:
    if not part.is_deferred:
        return spread(has_bits(scene.sides[scene.team].status.of, part.bits)[scene.lane])
    if part.event < Event.BLOCK:
        return has_bits(side.status.of, part.bits)
    foes = scene.sides[1 - side.team]
    return spread(total(has_bits(foes.status.of, part.bits) * foes.alive) / max(total(foes.alive), 1.0))

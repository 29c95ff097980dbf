"""When: holds components behind a test."""

from enum import auto
from typing import Annotated, NamedTuple, Self

from pydantic import model_validator

from hb_env.components.base import Context, Place
from hb_env.components.counts import Counting, expected_count, take_count
from hb_env.components.scene import TYPICAL_SPELL_DAMAGE, Scene, Side, energy_after_cost, lanes_scored
from hb_env.components.values import STATES, Scale, member_of, one_of, scaled, state_bits, state_phrase
from hb_env.engine.activity import status_of
from hb_env.engine.dice import happens
from hb_env.engine.marks import matches
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import NOBODY, SLOTS, TEAM_SIZE, Condition, Event, Role, Status, Term
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import kernel, outlined
from hb_env.jit.lanes import has_bits, most, only, spread, total, unit
from hb_env.jit.records import Lanes

_COMES_TO_HOLD = 0.25
"""The chance that a test in a buff comes to hold, though it does not now."""


class Test(Term):
    STATUS = auto()
    HEALTH_BELOW = auto()
    MORE_ENERGY = auto()
    MORE_HEALTH = auto()
    AT_LEAST = auto()
    USING = auto()
    WIELDING = auto()
    # Those of no hero's state:
    CHANCE = auto()
    WEAPON = auto()
    ATTRIBUTE = auto()
    DAMAGE_ABOVE = auto()
    BY_CASTER = auto()


class Meaning(NamedTuple):
    kind: Test
    phrase: str
    bits: int = 0
    """The status bits of which it needs one."""
    top: float = 0
    """The highest `value`, if that is a number."""


TESTS = {
    "health_below": Meaning(Test.HEALTH_BELOW, "it is below {value}% health", top=100),
    "more_energy": Meaning(Test.MORE_ENERGY, "the caster has more energy than it"),
    "more_health": Meaning(Test.MORE_HEALTH, "it has more health than the caster"),
    **{name: Meaning(Test.STATUS, f"it {phrase}", bits) for name, (bits, phrase) in STATES.items() if name.islower()},
    "has_condition": Meaning(Test.STATUS, "it has {value}", Status.ANY_CONDITION),
    "casting_or_attacking": Meaning(
        Test.STATUS, "it is casting a spell or attacking", Status.CASTING_SPELL | Status.ATTACKING
    ),
    "is": Meaning(Test.STATUS, "it {value}"),
    "any": Meaning(Test.AT_LEAST, "there is any {count}"),
    "at_least": Meaning(Test.AT_LEAST, "there are at least {value} of: {count}", top=10_000),
    "using": Meaning(Test.USING, "it is using a skill ({skills})"),
    "wielding": Meaning(Test.WIELDING, "its weapon is the {value}"),
    "chance": Meaning(Test.CHANCE, "a {value}% chance comes up", top=100),
    "melee": Meaning(Test.WEAPON, "the attack is melee", Status.MELEE),
    "physical": Meaning(Test.WEAPON, "the attack is physical", Status.PHYSICAL),
    "attribute": Meaning(Test.ATTRIBUTE, "the skill is of {value}"),
    "damage_above": Meaning(Test.DAMAGE_ABOVE, "the damage is above {value}", top=10_000),
    "by_caster": Meaning(Test.BY_CASTER, "the caster did it"),
}
_NOT = "not_"
_ACTIVITIES = Status.CASTING_SPELL | Status.USING_SKILL | Status.ATTACKING | Status.MOVING | Status.KNOCKED_DOWN
_ANY = 1e-3


class When(Counting):
    """Runs what it holds if a [`test`](#tests) of the recipient held before any of the skill's components ran.

    `not_` before a test reverses it. Directly in a buff, what it holds works while the test holds.
    """

    tag = "when"
    role = Role.GATE
    stands_in = Place.AT_ONCE | Place.BUFF
    test: Annotated[str, one_of(*TESTS, *(_NOT + name for name in TESTS))]
    value: str | None = None

    @property
    def name_of_test(self) -> str:
        return self.test.removeprefix(_NOT)

    @property
    def meaning(self) -> Meaning:
        return TESTS[self.name_of_test]

    @model_validator(mode="after")
    def _has_what_the_test_takes(self) -> Self:
        for key in ("value", "count", "skills"):
            is_taken, is_given = f"{{{key}}}" in self.meaning.phrase, getattr(self, key) is not None
            if is_taken and not is_given and self.name_of_test != "has_condition":
                raise ValueError(f"the test {self.test} needs {'' if key == 'skills' else 'a '}{key}")
            if is_given and not is_taken and not (key == "skills" and self.count is not None):
                raise ValueError(f"the test {self.test} takes no {key}")
        self.threshold(), self._bits()
        return self

    def threshold(self) -> Scale:
        top = self.meaning.top
        return scaled(0, top).func(self.value) if top else Scale((_ANY,))  # type: ignore[call-arg]

    def _bits(self) -> int:
        if self.name_of_test == "has_condition" and self.value is not None:
            return 1 << int(member_of(Condition).func(self.value))  # type: ignore[call-arg]
        return state_bits(self.value if self.name_of_test == "is" else self.only) | self.meaning.bits

    def pack(self, context: Context) -> dict[str, float]:
        number_of = {Test.ATTRIBUTE: context.attribute, Test.WIELDING: context.weapon}.get(self.meaning.kind)
        return self.count_fields(context) | {
            "is_test": True,
            "is_negated": self.test != self.name_of_test,
            "option": self.meaning.kind,
            "bits": number_of(str(self.value)) if number_of else self._bits(),
            "amount": context.value(self.threshold()),
        }

    def phrase(self) -> str:
        value = state_phrase(str(self.value)) if self.name_of_test == "is" else self.value or "a condition"
        value = str(self.threshold()) if self.meaning.top else value
        told = self.meaning.phrase.format(value=value, count=self.counted(), skills=self.skills)
        return f"{'if' if self.test == self.name_of_test else 'unless'} {told}"


@kernel
def _holds_on_kit(part: Part, hero: Hero) -> bool:
    if part.option == Test.WIELDING:
        return hero.kit.weapon == part.bits
    return hero.slot != NOBODY and matches(part, hero, hero.slot)


@kernel
def _holds_of_event(match: Match, use: Use, part: Part) -> bool:
    actor = match.heroes[use.cause.actor]
    if part.option == Test.CHANCE:
        return happens(match.dice, part.amount / 100.0)
    if part.option == Test.WEAPON:
        return actor.traits.status & part.bits != 0
    if part.option == Test.ATTRIBUTE:
        return use.cause.slot != NOBODY and actor.kit.slots[use.cause.slot].attribute == part.bits
    return use.cause.amount > part.amount if part.option == Test.DAMAGE_ABOVE else actor.index == use.caster


@kernel
def holds(match: Match, use: Use, part: Part, hero: Hero) -> bool:
    if part.option == Test.STATUS:
        return status_of(hero) & part.bits != 0
    if part.option == Test.HEALTH_BELOW:
        return hero.health * 100.0 < hero.traits.max_health * part.amount
    if part.option == Test.MORE_ENERGY:
        return match.heroes[use.caster].energy > hero.energy
    if part.option == Test.MORE_HEALTH:
        return hero.health > match.heroes[use.caster].health
    if part.option == Test.AT_LEAST:
        return take_count(match, use, part, hero) >= part.amount
    return _holds_on_kit(part, hero) if part.option < Test.CHANCE else _holds_of_event(match, use, part)


@kernel
def run(match: Match, use: Use, part: Part, recipient: Hero) -> None:
    if use.passed & (1 << part.index):
        use.next_part = part.index + 1


@kernel
def _status_chance(scene: Scene, part: Part, side: Side) -> Lanes:
    """A skill may be over before this one lands, and the caster drops whatever it is doing in order to cast."""
    is_fleeting = part.bits == Status.CASTING_SPELL or part.bits == Status.USING_SKILL
    is_dropped = part.bits & ~_ACTIVITIES == 0 and side.team == scene.team and scene.delay_s > 0.0
    lasts = (side.busy_s >= (scene.delay_s if is_fleeting else 0.0)) * (1.0 - scene.is_caster * float(is_dropped))
    return has_bits(side.status.of, part.bits) * lasts


@outlined
def _chance_by_kit(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """For a skill's attribute, the share of the hero's bar that has it."""
    chances = spread(0.0)
    for lane in each_bit(lanes_scored(match, scene, part)):
        hero, count = match.heroes[side.team * TEAM_SIZE + lane], 0
        for skill in hero.kit.slots:
            count += skill.attribute == part.bits
        is_share = part.option == Test.ATTRIBUTE
        chances += only(lane) * (float(count) / float(SLOTS) if is_share else float(_holds_on_kit(part, hero)))
    return chances


@kernel
def _chance_of_state(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    own = scene.sides[scene.team]
    if part.option == Test.STATUS:
        return _status_chance(scene, part, side)
    if part.option == Test.HEALTH_BELOW:
        return side.health * 100.0 < side.max_health * part.amount
    if part.option == Test.MORE_ENERGY:
        return energy_after_cost(scene, side) < own.energy[scene.lane] - scene.cost
    if part.option == Test.MORE_HEALTH:
        return side.health > own.health[scene.lane]
    if part.option == Test.AT_LEAST:
        return expected_count(match, scene, part, side) >= part.amount
    return _chance_by_kit(match, scene, part, side) * (
        side.busy_s >= (scene.delay_s if part.option == Test.USING else 0.0)
    )


@kernel
def _weapon_chance(scene: Scene, part: Part, side: Side) -> Lanes:
    if not part.is_deferred:
        return spread(has_bits(scene.sides[scene.team].status.of, part.bits)[scene.lane])
    if part.event < Event.BLOCK:
        return has_bits(side.status.of, part.bits)
    foes = scene.sides[1 - side.team]
    return spread(total(has_bits(foes.status.of, part.bits) * foes.alive) / max(total(foes.alive), 1.0))


@kernel
def _chance_of_event(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    if part.option == Test.WEAPON:
        return _weapon_chance(scene, part, side)
    if part.option == Test.ATTRIBUTE:
        return _chance_by_kit(match, scene, part, side)
    if part.option == Test.DAMAGE_ABOVE:
        return unit((1.0 + side.casters) * (0.25 * TYPICAL_SPELL_DAMAGE / max(part.amount, 1.0)))
    return spread(part.amount / 100.0 if part.option == Test.CHANCE else _COMES_TO_HOLD)


@kernel
def score(match: Match, scene: Scene, part: Part, side: Side) -> Lanes:
    """1 where the test will hold and 0 where not; for a test in a buff, its chance."""
    is_state = part.option < Test.CHANCE
    chance = _chance_of_state(match, scene, part, side) if is_state else _chance_of_event(match, scene, part, side)
    chance = 1.0 - chance if part.is_negated else chance
    return most(chance, _COMES_TO_HOLD if part.duration_s > 0.0 and part.option < Test.WIELDING else 0.0)

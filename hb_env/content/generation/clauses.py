"""The pieces of XML from which new skills are composed."""

from collections.abc import Callable

from lxml import etree
from lxml.etree import _Element as Element

from hb_env.content.generation.chance import Chance

Maker = Callable[[], Element]

_CONDITION_SECONDS = {
    "Bleeding": (10, 22),
    "Poison": (8, 16),
    "Burning": (2, 5),
    "Crippled": (5, 12),
    "Dazed": (3, 7),
    "Deep Wound": (8, 18),
    "Blind": (4, 8),
    "Weakness": (8, 16),
}
_FOE_TESTS = ("has_condition", "hexed", "enchanted", "attacking", "moving", "casting_or_attacking", "health_below")
_ALLY_TESTS = ("has_condition", "hexed", "enchanted", "casting_or_attacking", "moving", "health_below", "health_below")
_REPEATED = 0.35
"""The size of what runs many times, beside what runs once."""


def element(tag: str, *children: Element, **attributes: object) -> Element:
    made = etree.Element(tag, {key: str(value) for key, value in attributes.items()})
    made.extend(children)
    return made


def aimed(clause: Element, on: str, within: str | None = None) -> Element:
    clause.set("on", on)
    if within:
        clause.set("within", within)
    return clause


class Clauses:
    """Each method draws one clause. `size` shrinks its amounts."""

    def __init__(self, chance: Chance, damage_type: str | None) -> None:
        self.chance, self._damage_type = chance, {"type": damage_type} if damage_type else {}

    def one_of(self, *makers: Maker) -> Element:
        return self.chance.pick(makers)()

    def some_of(self, least: int, most: int, *makers: Maker) -> list[Element]:
        """Different makers' clauses."""
        return [make() for make in self.chance.shuffled(makers)[: self.chance.between(least, most)]]

    def line(self, low: int, high: int, size: float = 1) -> str:
        """A value that scales up to between `low` and `high`."""
        top = max(round(self.chance.between(low, high) * abs(size)), 2)
        sign = -1 if size < 0 else 1
        return f"{sign * max(round(top * 0.3), 1)}..{sign * top}"

    def damage(self, size: float = 1) -> Element:
        return element("damage", **self._damage_type, amount=self.line(50, 110, size))

    def bonus_damage(self) -> Element:
        return element("bonus_damage", amount=self.line(15, 45))

    def steal(self, size: float = 1) -> Element:
        return element("steal", amount=self.line(35, 70, size))

    def heal(self, size: float = 1) -> Element:
        return element("heal", amount=self.line(70, 150, size))

    def energy(self, size: float = 1) -> Element:
        return element("energy", amount=self.line(4, 8, size))

    def energy_loss(self, size: float = 1) -> Element:
        return element("energy_loss", amount=self.line(4, 10, size))

    def adrenaline(self) -> Element:
        return element("adrenaline", amount=self.line(2, 3))

    def condition(self, size: float = 1) -> Element:
        name = self.chance.pick(list(_CONDITION_SECONDS))
        return element("condition", name=name, duration=self.line(*_CONDITION_SECONDS[name], size))

    def cleanse(self) -> Element:
        return element("remove", what=self.chance.pick(("condition", "hex")))

    def harm(self) -> Element:
        """A lesser blow, to go with a skill's main effect."""
        return self.one_of(
            self.condition,
            self.condition,
            self.energy_loss,
            lambda: self.damage(0.5),
            lambda: self.steal(0.5),
            lambda: element("remove", what="enchantment"),
            lambda: element("knock_down"),
            lambda: element("interrupt"),
            lambda: element("disable", skills="last", duration=self.line(6, 15)),
        )

    def repeated_harm(self) -> Element:
        makers = (self.damage, self.damage, self.steal, self.energy_loss, self.condition)
        return self.chance.pick(makers)(_REPEATED)

    def repeated_help(self) -> Element:
        return self.chance.pick((self.heal, self.heal, self.energy))(_REPEATED * 0.6)

    def refund(self) -> Element:
        """Something for the caster."""
        refund = self.one_of(self.energy, lambda: self.heal(0.4), lambda: element("recharge", percent=50))
        return aimed(refund, "caster")

    def if_foe(self, *clauses: Element) -> Element:
        return self._when(self.chance.pick(_FOE_TESTS), clauses)

    def if_ally(self, *clauses: Element) -> Element:
        return self._when(self.chance.pick(_ALLY_TESTS), clauses)

    def _when(self, test: str, clauses: tuple[Element, ...]) -> Element:
        value = {"value": self.chance.pick((35, 50, 65))} if test == "health_below" else {}
        return element("when", *clauses, test=test, **value)

    def for_each(self, make: Callable[[float], Element]) -> Element:
        return element(
            "for_each", make(_REPEATED), count=self.chance.pick(("condition", "hex", "enchantment")), limit=4
        )

    def on(self, events: str, clause: Element) -> Element:
        return element("on", clause, event=self.chance.pick(events.split()))

    def buff(self, low: int, high: int, *inside: Element) -> Element:
        return element("buff", *inside, duration=self.line(low, high))

    def protection(self) -> Element:
        return self.one_of(
            lambda: element("block", against="attack", chance=self.chance.pick((33, 50, 75))),
            lambda: element("block", against=self.chance.pick(("attack_skill", "spell")), chance=50),
            lambda: element("armour", amount=self.line(15, 40)),
            lambda: element("reduce_damage", amount=self.line(6, 16)),
            lambda: element("cap_damage", percent=self.chance.pick((8, 10, 12))),
            lambda: element("immune", to=self.chance.pick(("knock_down", "critical"))),
        )

    def regeneration(self, sign: int = 1) -> Element:
        return element("regeneration", pips=self.line(3, 7, sign))

    def speed(self, sign: int = 1) -> Element:
        return element("speed", percent=sign * self.chance.pick((20, 25, 33) if sign > 0 else (25, 33, 50)))

    def attack_speed(self, sign: int = 1) -> Element:
        return element("attack_speed", percent=sign * self.chance.pick((20, 25, 33) if sign > 0 else (25, 33, 50)))

    def hindrance(self) -> Element:
        return self.one_of(
            lambda: self.speed(-1),
            lambda: self.attack_speed(-1),
            lambda: element("armour", amount=self.line(10, 25, -1)),
        )

"""The forms that a new skill can take, and the attributes that have each."""

from collections.abc import Callable
from dataclasses import dataclass

from lxml.etree import _Element as Element

from hb_env.content.generation.clauses import Clauses, aimed, element


def _strike(draw: Clauses) -> list[Element]:
    riders = draw.some_of(
        0,
        2,
        draw.condition,
        lambda: draw.if_foe(draw.harm()),
        lambda: draw.if_foe(draw.bonus_damage()),
        lambda: draw.if_foe(draw.refund()),
        lambda: aimed(draw.adrenaline(), "caster"),
        lambda: aimed(draw.damage(0.3), "foes", "adjacent"),
        lambda: draw.buff(3, 6, draw.hindrance()),
    )
    return [draw.one_of(draw.bonus_damage, draw.bonus_damage, draw.bonus_damage, draw.harm), *riders]


def _blast(draw: Clauses) -> list[Element]:
    def burst() -> Element:
        return aimed(draw.damage(0.8), "foes", draw.chance.pick(("adjacent", "nearby", "area")))

    riders = draw.some_of(
        0,
        2,
        draw.harm,
        lambda: draw.if_foe(draw.harm()),
        lambda: draw.if_foe(draw.refund()),
        lambda: draw.for_each(draw.damage),
        lambda: aimed(draw.condition(0.6), "foes", "nearby"),
        lambda: element("when", element("interrupt"), draw.repeated_harm(), test="casting_spell"),
    )
    return [draw.one_of(draw.damage, draw.damage, draw.damage, burst, draw.steal), *riders]


def _curse(draw: Clauses) -> list[Element]:
    inside = draw.some_of(
        1,
        2,
        draw.hindrance,
        lambda: draw.regeneration(-1),
        lambda: draw.on("attack spell skill hit", draw.repeated_harm()),
        lambda: draw.on("end", draw.damage()),
    )
    riders = draw.some_of(
        0,
        1,
        draw.harm,
        lambda: draw.damage(0.5),
        lambda: draw.if_foe(draw.refund()),
        lambda: aimed(draw.buff(6, 12, draw.one_of(draw.regeneration, draw.speed)), "caster"),
    )
    return [draw.buff(6, 14, *inside), *riders]


def _ambush(draw: Clauses) -> list[Element]:
    return [element("teleport"), *draw.some_of(1, 2, draw.harm, draw.damage, lambda: draw.buff(3, 7, draw.hindrance()))]


def _mending(draw: Clauses) -> list[Element]:
    riders = draw.some_of(
        0,
        2,
        draw.cleanse,
        lambda: draw.if_ally(draw.heal(0.7)),
        lambda: draw.if_ally(draw.refund()),
        lambda: draw.for_each(draw.heal),
        lambda: draw.buff(4, 8, draw.one_of(draw.protection, draw.regeneration, draw.speed)),
    )
    return [draw.one_of(draw.heal, draw.heal, draw.heal, lambda: aimed(draw.heal(0.6), "allies", "area")), *riders]


def _ward(draw: Clauses) -> list[Element]:
    extras = draw.some_of(
        0,
        1,
        draw.regeneration,
        lambda: draw.on("end", draw.heal(0.6)),
        lambda: draw.on("damaged", draw.repeated_help()),
        lambda: draw.on("damaged", aimed(draw.damage(0.2), "other")),
    )
    reversal = element("reverse_damage", amount=draw.line(30, 70))
    ward = draw.buff(5, 10, reversal if draw.chance.happens(0.15) else draw.protection(), *extras)
    if ward[0] is reversal:
        ward.attrib.update({"until": "damaged", "uses": str(draw.chance.between(1, 3))})
    return [ward, *draw.some_of(0, 1, draw.cleanse, lambda: draw.heal(0.5), lambda: draw.if_ally(draw.heal(0.7)))]


def _aura(draw: Clauses) -> list[Element]:
    inside = draw.some_of(1, 2, draw.protection, draw.regeneration, lambda: draw.on("spell", draw.repeated_help()))
    return [draw.buff(10, 25, *inside), *draw.some_of(0, 1, draw.cleanse, lambda: draw.heal(0.6))]


def _stance(draw: Clauses) -> list[Element]:
    inside = draw.some_of(
        1,
        2,
        draw.attack_speed,
        draw.speed,
        draw.protection,
        lambda: draw.on("hit", draw.one_of(draw.repeated_help, lambda: element("adrenaline", amount=0.5))),
    )
    drawback = [element("armour", amount=-15)] if draw.chance.happens(0.2) and "armour" not in _tags(inside) else []
    return [draw.buff(6, 14, *inside, *drawback)]


def _tags(clauses: list[Element]) -> list[str]:
    return [clause.tag for clause in clauses]


def _recovery(draw: Clauses) -> list[Element]:
    riders = draw.some_of(0, 2, draw.cleanse, draw.adrenaline, draw.energy, lambda: draw.if_ally(draw.heal(0.5)))
    return [draw.heal(0.9), *riders]


def _rally(draw: Clauses) -> list[Element]:
    rally = draw.buff(5, 10, *draw.some_of(1, 2, draw.speed, draw.attack_speed, draw.protection, draw.regeneration))
    return [aimed(rally, "allies", "spear") if draw.chance.happens(0.5) else rally]


def _glyph(draw: Clauses) -> list[Element]:
    inside = draw.some_of(
        1, 2, lambda: element("discount", amount=draw.line(8, 15)), lambda: draw.on("spell_start", draw.heal(0.4))
    )
    return [element("buff", *inside, duration=15, until="spell_start", uses=draw.chance.between(1, 3))]


def _preparation(draw: Clauses) -> list[Element]:
    coating = aimed(
        draw.one_of(lambda: draw.damage(0.15), lambda: draw.steal(0.15), lambda: draw.condition(0.3)), "other"
    )
    return [draw.buff(15, 24, draw.on("hit", coating), *draw.some_of(0, 1, draw.speed, draw.regeneration))]


@dataclass(frozen=True)
class Form:
    types: tuple[str, ...]
    """One is drawn, so a repeated one is likelier."""
    target: str
    nouns: tuple[str, ...]
    compose: Callable[[Clauses], list[Element]]


STRIKE = Form(("attack",), "foe", ("Strike", "Blow", "Assault"), _strike)
BLAST = Form(("spell",) * 7 + ("signet",), "foe", ("Bolt", "Lance", "Gaze"), _blast)
CURSE = Form(("hex",), "foe", ("Curse", "Burden", "Mark"), _curse)
AMBUSH = Form(("spell",), "foe", ("Step", "Leap"), _ambush)
MENDING = Form(("spell",) * 7 + ("signet",), "ally", ("Touch", "Prayer", "Light"), _mending)
WARD = Form(("enchantment",), "ally", ("Ward", "Veil", "Blessing"), _ward)
AURA = Form(("enchantment",), "self", ("Aura", "Mantle"), _aura)
STANCE = Form(("stance",), "self", ("Stance", "Guard", "Fury"), _stance)
RECOVERY = Form(("skill", "signet"), "self", ("Resolve", "Respite"), _recovery)
RALLY = Form(("shout",), "ally", ("Cry", "Anthem"), _rally)
GLYPH = Form(("glyph",), "self", ("Glyph",), _glyph)
PREPARATION = Form(("preparation",), "self", ("Coating", "Oil"), _preparation)


@dataclass(frozen=True)
class School:
    """An attribute, and the forms of its skills."""

    attribute: str
    forms: tuple[Form, ...]
    damage_type: str | None = None
    weapon: str | None = None


SCHOOLS = (
    School("Swordsmanship", (STRIKE,), "physical", "sword"),
    School("Axe Mastery", (STRIKE,), "physical", "axe"),
    School("Hammer Mastery", (STRIKE,), "physical", "hammer"),
    School("Spear Mastery", (STRIKE,), "physical", "spear"),
    School("Strength", (STANCE, RECOVERY, STANCE)),
    School("Command", (RALLY, RECOVERY)),
    School("Wilderness Survival", (PREPARATION, STANCE)),
    School("Deadly Arts", (AMBUSH, CURSE)),
    School("Fire Magic", (BLAST,), "fire"),
    School("Air Magic", (BLAST,), "lightning"),
    School("Water Magic", (BLAST, CURSE), "cold"),
    School("Energy Storage", (AURA, GLYPH)),
    School("Blood Magic", (BLAST, BLAST, CURSE)),
    School("Curses", (CURSE,)),
    School("Domination Magic", (BLAST, CURSE)),
    School("Healing Prayers", (MENDING,)),
    School("Protection Prayers", (WARD,)),
    School("Restoration Magic", (MENDING, MENDING, WARD)),
)

"""The components that skills are built from. A new one is a file here, and a line in `_MODULES`."""

from importlib import import_module
from typing import Any

from hb_env.components.base import Component
from hb_env.jit.compile import switch

_MODULES: list[Any] = [
    import_module(f"{__name__}.{name}")
    for name in (
        "damage",
        "bonus_damage",
        "steal",
        "heal",
        "energy",
        "energy_loss",
        "adrenaline",
        "condition",
        "remove",
        "interrupt",
        "knock_down",
        "disable",
        "recharge",
        "teleport",
        "block",
        "armour",
        "reduce_damage",
        "cap_damage",
        "reverse_damage",
        "immune",
        "regeneration",
        "speed",
        "attack_speed",
        "discount",
        "buff",
        "trigger",
        "when",
        "for_each",
    )
]

COMPONENTS: dict[str, type[Component]] = {
    each.tag: each
    for module in _MODULES
    for each in vars(module).values()
    if isinstance(each, type) and issubclass(each, Component) and each.__module__ == module.__name__
}
"""By XML tag. A component's position is its number in compiled tables."""
TAGS = tuple(COMPONENTS)

run_component = switch([module.run for module in _MODULES])
score_component = switch([module.score for module in _MODULES])

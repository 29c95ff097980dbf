"""A scene with one of each thing that pictures and descriptions must show: zones, a form, a body and so on."""

from staging import hero, skill

_ARMOUR = '<armour amount="10"/>'
_LASTS = f'<buff duration="20">{_ARMOUR}</buff>'
_SPRINGS = '<on event="enter"><damage amount="10"/></on>'
SKILLS = "".join([
    skill("Haven", f'<zone duration="20" on="allies" within="400">{_ARMOUR}</zone>', type="ward", target="self"),
    skill("Pit", f'<zone duration="30" until="enter" on="foes" within="250">{_SPRINGS}</zone>', target="self"),
    skill("Bear Shape", _LASTS, type="form", target="self"),
    skill("Keen Edge", _LASTS, type="weapon_spell", target="ally"),
    skill("Urn", _LASTS, type="item", target="self"),
    skill("Bond", f"<buff>{_ARMOUR}</buff>", type="enchantment", target="ally", upkeep=1),
    skill("Strain", '<damage amount="30"/>', type="spell", overcast=10, range=9000),
    skill("Raise", '<resurrect health="50" energy="25"/>', target="dead_ally", cast=1, recharges_on_morale="true"),
    skill("Fell", '<damage amount="9000"/>', range=9000),
    skill("Opener", '<bonus_damage amount="5"/>', type="attack", chain="lead", range=9000),
    skill("Martyr's Blow", '<damage amount="200"/><damage amount="900" on="caster"/>', range=9000),
])  # fmt: skip
RAISER = hero("Monk", "Raise", "Haven", "Bear Shape", "Bond", "Strain", "Keen Edge", "Urn", "Opener", at=(-1000, 0))
ALLY = hero("Monk", "Martyr's Blow", at=(-1000, -900))
FOE = hero("Monk", "Fell", "Pit", at=(1000, 600))

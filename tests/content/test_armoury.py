import pickle

import pytest

from hb_env.components import TAGS
from hb_env.content.armoury import Armoury
from hb_env.content.builds import Build
from hb_env.engine.terms import Channel, EffectKind, Event, Recipient, Status
from hb_env.errors import InputError


def kit_of(armoury, build):
    row = armoury.enlist([build])[0]
    return armoury.kits[row]


def impact_of(armoury, build, name):
    kit = kit_of(armoury, build)
    return armoury.impacts[kit["slots"][armoury.builds[kit["build"]].bar.index(name)]["impact"]]


def parts_of(armoury, build, name):
    impact = impact_of(armoury, build, name)
    return impact["parts"][: impact["count"]]


@pytest.mark.parametrize(
    ("build", "figures"),
    [
        ("warrior", {"health": 630, "energy": 20, "armour": 96, "strike": 60, "penetration": 0.14, "reach": 1004}),
        ("warrior", {"critical_chance": 0.1696, "status": Status.PHYSICAL, "energy_pips": 2, "spell_share": 0}),
        ("elementalist", {"health": 600, "energy": 70, "armour": 60, "strike": 60, "critical_chance": 0, "status": 0}),
        ("monk", {"energy": 40, "spell_share": 5 / 8, "support_share": 6 / 8, "interval_s": 1.75}),
        ("hammerer", {"health": 600, "strike": 64, "status": Status.MELEE | Status.PHYSICAL, "top_damage": 35}),
    ],
)
def test_kits(armoury, build, figures):
    kit = kit_of(armoury, build)
    assert {name: kit[name] for name in figures} == pytest.approx(figures)


def test_slots_know_their_equipment_and_reach(armoury):
    bar = ("Gash", "Eviscerate", "", "Bull's Strike", "Shield Bash", "Siphon Speed")
    kit = kit_of(armoury, Build(primary="Warrior", secondary="Assassin", weapon="axe", shield=False, bar=bar))
    slots = kit["slots"]
    assert slots["is_equipped"].tolist() == [False, True, False, True, False, True, False, False]
    assert kit["figures"]["reach"][:6].tolist() == [144, 144, 0, 144, 0, 624]
    assert slots["identity"][2] == slots["attribute"][2] == -1
    assert armoury.impacts[slots["impact"][2]]["count"] == 0


def test_nesting_is_flattened(armoury):
    parts = parts_of(armoury, "warrior", "Shield Bash")
    assert [TAGS[number] for number in parts["component"]] == ["buff", "block", "on", "when", "knock_down", "disable"]
    assert parts["level"].tolist() == [0, 1, 1, 2, 3, 3]
    assert parts["end"].tolist() == [6, 2, 6, 6, 5, 6]
    assert parts["duration_s"].tolist() == [11, 11, 11, 11, 11, 15]
    assert parts["is_deferred"].tolist() == [False, False, False, True, True, True]
    assert parts["event"].tolist() == [Event.BLOCK_SKILL, 0, *[Event.BLOCK_SKILL] * 4]
    assert parts["option"][0] == EffectKind.STANCE


def test_a_buff_on_the_caster_is_scored_there_and_is_no_hex(armoury):
    parts = parts_of(armoury, "hexer", "Life Siphon")
    assert parts["option"][[0, 2]].tolist() == [EffectKind.HEX, EffectKind.OTHER]
    assert (parts["recipient"][3], parts["scored_on"][3]) == (Recipient.TARGET, Recipient.CASTER)
    assert parts["channel"][[1, 3]].tolist() == [Channel.DAMAGE, Channel.HEALING]


def test_what_an_area_buff_holds_is_scored_on_the_area(catalogue, game, skill):
    rally = skill('<buff duration="5" on="allies" within="nearby"><speed percent="20"/></buff>')
    speed = parts_of(Armoury(catalogue.extended([rally]), game), Build(primary="Monk", bar=("Scorch",)), "Scorch")[1]
    assert (speed["scored_on"], speed["radius"], speed["is_drawback"]) == (Recipient.ALLIES, 252, False)


def test_drawbacks_have_no_size(armoury):
    assert parts_of(armoury, "warrior", "Flail")["is_drawback"].tolist() == [False, False, True]
    sizes = impact_of(armoury, "warrior", "Flail")["sizes"]
    assert sizes.nonzero()[0].tolist() == [Channel.BOOST]


def test_divine_favor_adds_a_heal_to_monk_spells_on_allies_only(armoury):
    bar = ("Guardian", "Signet of Rejuvenation", "Aura of Restoration")
    build = Build(primary="Monk", secondary="Elementalist", attributes={"Divine Favor": 8}, bar=bar)
    assert parts_of(armoury, build, "Guardian")["amount"].tolist() == pytest.approx([0, 0.5, 32])
    assert len(parts_of(armoury, build, "Signet of Rejuvenation")) == 3
    assert len(parts_of(armoury, build, "Aura of Restoration")) == 5
    assert len(parts_of(armoury, "monk", "Guardian")) == 2


def test_rows_are_shared_and_copies_grow_apart(armoury):
    assert armoury.enlist(["monk", "warrior", "MONK"]) == [1, 2, 1, 0]
    impacts = len(armoury.impacts)
    for twin in (armoury.copy(), pickle.loads(pickle.dumps(armoury))):
        assert twin.enlist([{"build": "monk", "bar": ["Guardian"]}, "warrior"]) == [3, 2, 0, 0]
        assert len(twin.impacts) == impacts
    assert len(armoury.kits) == len(armoury.builds) + 1 == 3


def test_a_refused_party_adds_nothing(armoury):
    with pytest.raises(InputError):
        armoury.enlist(["monk", "nobody"])
    assert (len(armoury.kits), armoury.builds) == (1, [])


def test_the_limit_on_effects_counts_what_can_reach_one_hero(catalogue, game, skill):
    buff = '<buff duration="5"><armour amount="1"/></buff>'
    eights = [skill(buff * 8, 'type="spell" target="ally"', f'name="{number}"') for number in range(8)]
    ones = [skill(buff, f'type="spell" target="{target}"', f'name="{target}"') for target in ("self", "foe")]
    armoury = Armoury(catalogue.extended([*eights, *ones]), game)
    bars = [tuple("01234567"), ("self",), ("foe",)]
    full, on_self, on_foe, _ = armoury.enlist([Build(primary="Monk", bar=bar) for bar in bars])
    armoury.check_lineup([full, full, on_foe, 0, on_self, 0, 0, 0])
    with pytest.raises(InputError, match="65 effects on red_1, and the limit is 64"):
        armoury.check_lineup([full, on_self, 0, 0, on_self, 0, 0, 0])
    with pytest.raises(InputError, match="65 effects on blue_0"):
        armoury.check_lineup([[full, 0, 0, 0, full, 0, 0, 0], [on_foe, 0, 0, 0, full, 0, 0, 0]])

"""What `"full"` and the state add. The staged arena reaches ±6000 by ±4000."""

import math

import numpy as np
from pytest import approx
from staging import hero, skill, stage

from hb_env import feature_names

SKILLS = (
    skill("Curse", '<buff duration="15"><speed percent="-10"/></buff>', type="hex", range="casting", overcast=5)
    + skill("Zap", '<damage amount="30"/>', type="spell", range="casting", cast=2)
    + skill(
        "Snare", '<zone duration="12" on="foes" within="nearby"><block chance="5"/></zone>', type="trap", target="self"
    )
    + skill("Lead", '<damage amount="1"/>', type="attack", chain="lead")
    + skill("Second", '<damage amount="1"/>', type="attack", chain="off_hand", follows="lead")
)


def caster(x, y, **more):
    return hero("monk", "Curse", "Zap", "Snare", "Lead", "Second", at=(x, y), **more)


def named(scene, index, kind="full"):
    values = scene.battles.state(index)[0] if kind == "state" else scene.battles.observe(kind=kind)[0][0, index]
    return dict(zip(feature_names(kind), values, strict=True))


def test_full_begins_with_utility(fight):
    (full, masks), (plain, plain_masks) = fight.observe(kind="full"), fight.observe()
    assert feature_names("full")[:458] == feature_names("utility")
    assert np.array_equal(full[..., :458], plain) and np.array_equal(masks, plain_masks)
    assert np.abs(full).max() <= 1


def test_times_left_overcast_and_what_a_foe_casts():
    scene = stage([caster(0, 0, conditions={"Cracked Armor": 6})], [caster(500, 0)], skills=SKILLS)
    scene.act(red_0="Curse > blue_0", blue_0="Zap > red_0")
    seen = named(scene, 0)
    assert (seen["self/cracked_armor_left"], seen["foe_0/hex_left"]) == approx((5.75 / 30, 14.75 / 30))
    assert seen["self/overcast"] == approx(5 / 40, abs=0.005) and seen["foe_0/enchantment_left"] == 0
    assert (seen["foe_0/casting_spell"], seen["foe_0/casting_target"], seen["foe_0/casting_healing"]) == (1, 1, 0)
    assert seen["foe_0/casting_damage"] == named(scene, 4, "raw")["size/slot_1/damage"] > 0
    assert (seen["foe_0/seen"], seen["foe_1/seen"], seen["match/sight"]) == (1, 0, 1)


def test_chains():
    scene = stage([caster(0, 0)], [caster(900, 0), caster(100, 0)], skills=SKILLS)
    scene.use("red_0", "Lead > blue_1")
    seen = named(scene, 0)
    assert [seen[name] for name in ("foe_0/chain", "foe_1/chain", "slot_4/chain", "slot_4/follows")] == approx(
        [0, 1 / 3, 2 / 3, 1 / 3]
    )


def test_walls_nearby_and_clear_lines():
    arena = {"walls": [{"position": [0, 0], "size": [200, 800]}]}
    scene = stage([caster(-400, 0)], [caster(400, 0), caster(-400, 3700)], arena=arena, skills=SKILLS)
    seen, blue = named(scene, 0), named(scene, 5)
    rooms = [seen[f"room/{way}"] * 1248 for way in ("east", "north_east", "north", "west")]
    assert rooms == approx([300, 300 * math.sqrt(2), 1248, 1248], abs=0.2)
    assert (seen["foe_0/in_line"], seen["foe_1/in_line"], seen["foe_2/in_line"]) == (0, 1, 0)
    assert blue["room/south"] * 1248 == approx(300, abs=0.2)  # The northern edge, on its turned map.
    state = named(scene, 0, "state")
    assert [state[f"wall_0/{field}"] for field in ("x", "width", "height")] == approx([0, 1 / 60, 0.1], abs=1e-4)


def test_zones_come_nearest_first_and_fog_hides_them():
    scene = stage([caster(0, 0)], [caster(0, 416), caster(1248, 0)], skills=SKILLS, rules={"sight": 1000})
    scene.act(red_0="Snare > red_0", blue_0="Snare > blue_0", blue_1="Snare > blue_1")
    seen, fields = named(scene, 0), ("east", "north", "distance", "radius", "owner", "works_on", "is_trap", "time_left")
    zones = [[seen[f"zone_{number}/{field}"] for field in fields] for number in range(3)]
    assert zones[0] == approx([0, 0, 0, 252 / 1500, 1, -1, 1, 11.75 / 30])
    assert zones[1] == approx([0, 416 / 417, 0.25, 252 / 1500, -1, 1, 1, 11.75 / 30])
    assert not any(zones[2]) and named(scene, 0, "state")["zone_2/distance"] == 0.5


def test_the_state_has_the_orders_after_its_earlier_entries():
    assert feature_names("state")[717:719] == ["blue_3/slot_7/range", "red_0/to_place"]
    scene = stage([caster(0, 0), caster(0, 0)], [caster(900, 0), caster(4000, 0)], skills=SKILLS)
    scene.battles.move_to((3000, -1000), "red_1")
    scene.act(red_0="Zap > blue_1", blue_0="Zap > red_1", blue_1="attack red_0")
    red, blue = named(scene, 0, "state"), named(scene, 1, "state")
    assert (red["red_1/to_place"], red["red_1/order_x"], red["red_1/order_y"]) == (1, 0.5, -0.25)
    assert (blue["blue_1/to_place"], blue["blue_1/order_x"], blue["blue_1/order_y"]) == (1, -0.5, 0.25)
    ones = {
        name for name, value in red.items() if value and any(f"/{word}_" in name for word in ("waiting", "attacks"))
    }
    assert ones == {"red_0/waiting_slot_1", "red_0/waiting_target_1", "blue_1/attacks_0"}
    assert red["blue_0/using_slot_1"] == red["blue_0/using_target_1"] == blue["red_0/using_slot_1"] == 1

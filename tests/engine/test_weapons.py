"""Bows, daggers and scythes, and the chains of dagger attacks."""

import pytest
from pytest import approx
from staging import hero, skill, stage
from trials import dummy, trial

_MARK = '<bonus_damage amount="100"/>'
CHAIN = "".join(
    skill(name, _MARK, type="attack", chain=name.lower(), recharge=9) for name in ("Lead", "Off_hand", "Dual")
)


def armed(profession, attribute, weapon, *bar):
    return hero(profession, *bar, attributes={attribute: 10}, weapon=weapon)  # Rank 12, with equipment.


def test_a_bow_shoots_from_1273_every_2_4_s():
    scene = trial([armed("Ranger", "Marksmanship", "bow")], [dummy(at=(1273, 0))])
    scene.act(red_0="attack blue_0")
    scene.until(24)
    assert (scene.red_0.position, scene.blue_0.health) == ([0, 0], 600 - 10 * 20)


def test_daggers_strike_twice_with_2_percent_for_each_rank():
    scene = stage([armed("Assassin", "Dagger Mastery", "daggers")], [hero("Monk")], matches=4000)
    scene.act(red_0="attack blue_0")
    scene.until(1.5)
    lost = 600 - scene.across_matches("blue_0", "health")
    assert set(lost) == {20, 40} and (lost == 40).mean() == approx(0.24, abs=0.02)


def test_a_scythe_and_its_skill_also_hit_the_two_nearest_foes_adjacent_to_the_target():
    for last, losses in ((166, [120, 120, 120, 0]), (50, [120, 120, 0, 120])):
        foes = [dummy(at=(100, y)) for y in (0, 100, -160, last)]
        scene = trial(
            [armed("Dervish", "Scythe Mastery", "scythe", "Cut")], foes, skills=skill("Cut", _MARK, type="attack")
        )
        scene.use("red_0", "Cut > blue_0")
        assert [600 - getattr(scene, f"blue_{number}").health for number in range(4)] == losses


def test_a_scythe_spares_a_foe_beyond_adjacent_range():
    scene = trial(
        [armed("Dervish", "Scythe Mastery", "scythe")], [dummy(), dummy(at=(100, 167)), dummy(at=(100, -166))]
    )
    scene.act(red_0="attack blue_0")
    scene.until(1.5)
    assert (scene.blue_0.health, scene.blue_1.health, scene.blue_2.health) == (580, 600, 580)


@pytest.mark.parametrize(
    ("orders", "lost"),
    [
        (["Lead > blue_0", "Off_hand > blue_0", "Dual > blue_0"], 120 + 120 + 2 * 120),
        (["Off_hand > blue_0"], 0),
        (["Lead > blue_0", "Dual > blue_0"], 120),
        (["Lead > blue_1", "Off_hand > blue_0"], 0),
        (["Lead > blue_0", "Lead2 > blue_1", "Off_hand > blue_0"], 240),
    ],
)
def test_a_chain_attack_needs_the_one_before_it_on_the_same_foe(orders, lost):
    skills = CHAIN + skill("Lead2", _MARK, type="attack", chain="lead")
    assassin = armed("Assassin", "Dagger Mastery", "daggers", "Lead", "Off_hand", "Dual", "Lead2")
    scene = trial([assassin], [dummy(), dummy(at=(0, 100))], skills=skills)
    for order in orders:
        scene.use("red_0", order)
    assert scene.blue_0.health == 600 - lost


def test_an_allys_lead_attack_opens_no_chain_and_a_failed_attack_need_not_recharge():
    pair = [armed("Assassin", "Dagger Mastery", "daggers", name) for name in ("Lead", "Off_hand")]
    scene = trial(pair, skills=CHAIN)
    scene.use("red_0", "Lead > blue_0")
    scene.use("red_1", "Off_hand > blue_0", red_0="stop")
    assert (scene.blue_0.health, scene.red_1.recharge) == (480, {"Off_hand": 0})
    assert set(scene.scores("red_1", "Off_hand > blue_0").values()) == {0}


def test_a_chain_ends_with_the_foes_death():
    assassin = armed("Assassin", "Dagger Mastery", "daggers", "Lead", "Off_hand", "Slay")
    scene = trial([assassin], skills=CHAIN, rules={"respawn_s": 1}, arena={"spawn": [-100, 0]})
    scene.use("red_0", "Lead > blue_0")
    scene.use("red_0", "Slay > blue_0")
    scene.wait(2)
    scene.use("red_0", "Off_hand > blue_0")
    assert scene.blue_0.health == 600

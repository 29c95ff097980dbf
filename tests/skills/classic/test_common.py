"""The real skills of no profession."""

from trials import checks, dummy, trial, unchecked, user


@checks("Resurrection Signet")
def test_resurrection_signet(name):
    shrine = {"centre_pips": 1}
    scene = trial([user(name), dummy(at=(0, 500))], [dummy(at=(900, 0))], arena=shrine, rules={"morale_s": 10})
    assert not [action for action in scene.legal("red_0") if name in action]
    scene.use("blue_0", "Slay > red_1")
    scene.use("red_0", f"{name} > red_1")
    assert scene.time == 0.25 + 3
    assert (scene.red_1.health, scene.red_1.energy, scene.red_1.position) == (600, 40 / 4, [0, 500])
    scene.use("blue_0", "Slay > red_1")
    scene.until(11 + 10 - 0.25)  # The capture, and all but the last tick of a morale bar.
    assert f"{name} > red_1" not in scene.legal("red_0")
    scene.wait(0.25)
    assert f"{name} > red_1" in scene.legal("red_0")


def test_every_skill_has_a_check():
    assert not unchecked(__name__)

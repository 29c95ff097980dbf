"""Each legal action takes effect, and each masked one equals action 0."""

import numpy as np
from pytest import approx
from staging import hero, stage

from hb_env.engine.terms import ACTIONS, HERO_NAMES, Action, Walk


def test_carrying_on_is_always_legal_and_observe_gives_the_same_masks(fight):
    masks = fight.masks()
    assert masks[:, :, 0].all() and not fight._batch.matches["heroes"]["is_alive"].all()
    assert np.array_equal(masks, fight.observe()[1]) and np.array_equal(masks, fight.observe(kind="raw")[1])


def test_each_masked_action_equals_carrying_on(fight):
    start, masks = fight.snapshot(), fight.masks()

    def after(actions):
        fight.restore(start)
        fight.step(actions)
        return fight._batch.matches.tobytes()

    carried_on = after(np.zeros(masks.shape[:2], int))
    assert [action for action in range(ACTIONS) if after(action * (1 - masks[:, :, action])) != carried_on] == []


def test_each_legal_action_gives_the_order_that_it_is_named_for(fight):
    fight._batch.matches["rules"]["ticks_per_step"] = 0  # Orders are then given, and no time passes.
    start, masks = fight.snapshot(), fight.masks()[:12]
    names = [[fight.action_names(match, index) for index in range(8)] for match in range(len(masks))]
    for action in range(1, ACTIONS):
        fight.restore(start)
        fight.step(np.full((fight.num_matches, 8), action))
        for match, index in np.argwhere(masks[:, :, action]):
            record, name = fight._batch.matches[match], names[match][index][action].split()[-1]
            orders = record["heroes"]["orders"][index]
            if action >= Action.SKILL:
                held = [orders[["slot", "target"]].item(), orders[["instant_slot", "instant_target"]].item()]
                assert ((action - Action.SKILL) // 4, HERO_NAMES.index(name)) in held
            elif action >= Action.ATTACK:
                assert orders[["foe", "walk", "slot"]].item() == (HERO_NAMES.index(name), Walk.NOWHERE, -1)
            else:
                walk, place = expected_walk(fight.describe(match), HERO_NAMES[index], name)
                assert orders[["walk", "foe", "slot"]].item() == (walk, -1, -1)
                assert [orders["x"], orders["y"]] == approx(place)


def expected_walk(described, name, last_word):
    if last_word == "stop":
        return Walk.NOWHERE, [0, 0]
    if last_word == "spawn":
        return Walk.PLACE, described["arena"]["spawns"][name.split("_")[0]]
    if last_word.isdigit():
        return Walk.PLACE, described["shrines"][int(last_word)]["position"]
    heading = np.array([("east" in last_word) - ("west" in last_word), ("north" in last_word) - ("south" in last_word)])
    return Walk.HEADING, heading / np.linalg.norm(heading)


def test_no_two_legal_actions_lead_to_the_same_match():
    builds = ("warrior", "warrior", "elementalist", "monk")
    red = [hero(build, at=(-300, 100 * number + 9), health=400, adrenaline=10) for number, build in enumerate(builds)]
    blue = [hero(build, at=(300, 200 * number + 7), health=400, adrenaline=10) for number, build in enumerate(builds)]
    arena = {"centre_pips": 2, "pairs": [{"position": [-900, -500]}, {"position": [-200, 900]}]}
    battles = stage(red, blue, arena=arena, rules={"ticks_per_step": 2}).battles
    start = battles.snapshot()
    for index, mask in enumerate(battles.masks()[0]):
        legal, outcomes = [action for action in np.flatnonzero(mask) if action != Action.STOP], set()
        for action in legal:
            battles.restore(start)
            battles.step(action * np.eye(8, dtype=int)[[index]])
            begun = str(battles.describe(0))
            for _ in range(2):
                battles.step(np.zeros((1, 8), int))
            outcomes.add(begun + str(battles.describe(0)))
        assert len(outcomes) == len(legal) > 30

"""Nothing hidden leaks: two matches that differ only in what a side cannot see look alike to it, and it acts alike."""

import copy
import math
import tempfile

import numpy as np
import pytest
from staging import hero, play_lively, skill, stage, write_scenario
from ways import boxes_of, is_blocked

from hb_baselines.scripted.policies import Planner
from hb_env import Battles, make_policy
from hb_env.policies import Seat

KINDS = "utility", "raw", "full"
SCRIPTED = "random", "utility", "capper", "brawler", "camper", "planner-easy", "planner", "planner-hard"
MATCHES, SIGHT = 24, 500
ARENA = {
    "width": 3200,
    "height": 2000,
    "spawn": [-1200, 100],
    "spawn_radius": 300,
    "centre_pips": 2,
    "pairs": [{"position": [-700, -600]}],
    "walls": [{"position": [-400, 200], "size": [80, 700]}, {"position": [-100, -500], "size": [500, 80]}],
}
SKILLS = (
    skill("Storm", '<zone duration="9" on="foes" within="area"><on event="pulse"><damage amount="20"/></on></zone>')
    + skill("Ward", '<zone duration="9" on="allies" within="area"><block chance="50"/></zone>', target="self")
    + skill("Blast", '<damage amount="150" on="foes" within="1000"/>', cast=1, range="casting")
)
ZONERS = [{"build": "elementalist", "bar": ["Storm", "Ward", "Blast", "Immolate"]}] * 2 + [{"build": "monk"}] * 2
SETTINGS = {"drawn": ("random_builds", None), "real": ("classic_builds", None), "zones": ("hero_battle", ZONERS)}


@pytest.fixture(scope="module", params=SETTINGS)
def setting(request):
    return SETTINGS[request.param]


def in_mid_fight(setting, shared_sight):
    """The scripted AI plays for a while, so that both teams have memories."""
    base, party = setting
    rules = {"sight": SIGHT, "shared_sight": shared_sight, "start_jitter": 150, "ticks_per_step": 2, "respawn_s": 10}
    with tempfile.TemporaryDirectory() as folder:
        path = write_scenario(folder, party, party, exact=False, skills=SKILLS, base=base, arena=ARENA, rules=rules)
        battles, policy = Battles(path, MATCHES, seed=1), make_policy("utility")
    for _ in range(50):
        battles.step(np.hstack([policy.act(battles, 0), policy.act(battles, 1)]))
    for _ in range(4):  # Some scatter.
        battles.step(np.where(np.arange(8) % 3 == np.arange(MATCHES)[:, None] % 4, 2 + np.arange(8), 0))
    return play_lively(battles, 4)


def with_other_secrets(battles, watchers, known):
    """A twin in which all that the watchers cannot see, by plain geometry, is taken from another time and place.

    The heroes in `known` stay as they are. Also returns how many heroes were changed.
    """
    twin, later, chance = copy.deepcopy(battles), play_lively(copy.deepcopy(battles), 25), np.random.default_rng(0)
    boxes, changed = boxes_of(battles.describe(0)), 0
    for match, other in zip(twin._batch.matches, later._batch.matches, strict=True):
        heroes = match["heroes"]
        eyes = [(float(each["x"]), float(each["y"])) for each in heroes[watchers] if each["is_alive"]]

        def is_hidden(*place, eyes=eyes):
            return all(math.dist(eye, place) > SIGHT or is_blocked(boxes, eye, place) for eye in eyes)

        def hiding_place(is_hidden=is_hidden):
            return next(each for each in chance.uniform(-1, 1, (999, 2)) * (1600, 1000) if is_hidden(*each))

        hidden = [each for each in range(8) if each not in known and is_hidden(*heroes[["x", "y"]][each].tolist())]
        for index in hidden:
            heroes[index], match["plans"][index] = other["heroes"][index], other["plans"][index]
            heroes["x"][index], heroes["y"][index] = hiding_place()
        for aims in (heroes["target"], heroes["orders"]["target"], heroes["orders"]["foe"]):
            for index in np.flatnonzero(np.isin(aims, hidden)):
                aims[index] = chance.choice([each for each in hidden if each // 4 == aims[index] // 4])
        for zone in match["zones"][: match["zone_count"]]:
            if zone["effect"]["origin"] // 8 not in known and is_hidden(float(zone["x"]), float(zone["y"])):
                (zone["x"], zone["y"]), zone["effect"]["until"] = hiding_place(), zone["effect"]["until"] + 5
        match["dice"], match["restless"] = other["dice"], match["restless"] ^ sum(1 << each for each in hidden)
        changed += len(hidden)
    return twin, changed


def assert_alike(battles, twin, heroes):
    for kind in KINDS:
        for seen, seen_in_twin in zip(battles.observe(kind=kind), twin.observe(kind=kind), strict=True):
            np.testing.assert_array_equal(seen[:, heroes], seen_in_twin[:, heroes])
    np.testing.assert_array_equal(battles.masks()[:, heroes], twin.observe()[1][:, heroes])
    np.testing.assert_array_equal(twin.masks()[:, heroes], battles.observe()[1][:, heroes])
    assert all(battles.utilities(0, hero) == twin.utilities(0, hero) for hero in heroes)


@pytest.mark.parametrize("shared_sight", [True, False])
@pytest.mark.parametrize("team", [0, 1])
def test_a_team_sees_and_does_the_same_whatever_is_hidden_from_it(setting, shared_sight, team):
    battles, heroes = in_mid_fight(setting, shared_sight), list(range(4 * team, 4 * team + 4))
    twin, changed = with_other_secrets(battles, heroes, heroes)
    twin._batch.matches["sightings"]["x"][:, heroes] += 300  # what the foes remember
    assert MATCHES / 2 < changed < 4 * MATCHES and not np.array_equal(battles.state(), twin.state())
    assert_alike(battles, twin, heroes)
    for name in SCRIPTED:
        actions = [make_policy(name).act(each, team) for each in (battles, twin)]
        np.testing.assert_array_equal(*actions, err_msg=name)
        assert np.take_along_axis(battles.masks(team), actions[0][..., None], axis=2).all()
    plans = [each._batch.matches["plans"][:, heroes] for each in (battles, twin)]
    assert np.array_equal(*plans)


@pytest.mark.parametrize("hero", [0, 2, 7])
def test_a_hero_with_only_its_own_eyes_sees_the_same_whatever_is_hidden_from_it(setting, hero):
    battles = in_mid_fight(setting, shared_sight=False)
    twin, changed = with_other_secrets(battles, [hero], [hero])
    assert 2 * MATCHES < changed < 7 * MATCHES
    assert_alike(battles, twin, [hero])


def test_the_same_changes_show_without_fog(setting):
    battles = in_mid_fight(setting, shared_sight=True)
    pair = battles, with_other_secrets(battles, [0, 1, 2, 3], [0, 1, 2, 3])[0]
    for each in pair:
        each._batch.matches["rules"]["sight"], each._batch.matches["heroes"]["unseen"] = 0, 0
    assert not np.array_equal(*(each.observe(team=0)[0] for each in pair))
    assert not np.array_equal(*(make_policy("planner").act(each, 0) for each in pair))


@pytest.mark.parametrize("name", ["utility", "brawler", "planner"])
def test_foes_that_were_never_met_may_be_anyone_anywhere(name):
    pair = Battles("ruins", 2), Battles("ruins", 2, blue=["hexer", "runner", "nuker", "protector"])
    pair[0].reset(seed=0)
    pair[1].reset(seed=0, start={"position": {"blue_0": [3100, 1700]}, "health": {"blue_1": 50}})
    for _ in range(12):
        assert_alike(*pair, [0, 1, 2, 3])
        actions = [make_policy(name).act(each, 0) for each in pair]
        assert np.array_equal(*actions)
        for each in pair:
            each.step(np.hstack([actions[0], np.zeros((2, 4), int)]))


def test_the_real_skills_of_foes_that_were_never_met_change_no_action():
    """Some scores count the skills on a foe's bar."""
    scenario = {"base": "classic_builds", "arena": ARENA, "rules": {"sight": 1}}
    pair = Battles(scenario, 32, 3), Battles(scenario, 32, 3, blue=[{"primary": "Warrior"}] * 4)
    policy = make_policy("utility")
    for _ in range(8):
        actions = [policy.act(each, 0) for each in pair]
        np.testing.assert_array_equal(*actions)
        for each in pair:
            each.step(np.hstack([actions[0], np.zeros((32, 4), int)]))


class Peeker:
    def act(self, battles, team, heroes=None):
        self.heroes, self.seen = battles.describe(0)["heroes"], battles.observe(team=team, kind="full")
        self.state = battles.state()
        return np.zeros((battles.num_matches, 4), int)


def test_a_seated_policy_gets_a_match_without_the_unseen(setting):
    battles, seat = in_mid_fight(setting, shared_sight=False), Seat(Peeker())
    seat.act(with_other_secrets(battles, [0, 1, 2, 3], [0, 1, 2, 3])[0], 0)
    state_of_twin = seat.policy.state
    seat.act(battles, 0)
    assert np.array_equal(seat.policy.state, state_of_twin)
    assert list(seat.policy.heroes) == battles.describe(0)["seen"]["red"]
    assert all(map(np.array_equal, seat.policy.seen, battles.observe(team=0, kind="full")))


def in_seat(battles, team, ask):
    """What a policy finds when it asks its batch."""

    class Asker:
        def act(self, battles, team, heroes=None):
            self.answer = ask(battles)
            return np.zeros((battles.num_matches, 4), int)

    seat = Seat(Asker())
    seat.act(battles, team)
    return seat.policy.answer


def test_a_seated_policy_cannot_read_the_builds_of_the_unseen():
    def ask(battles):
        arrays = battles.state(), battles.present, *battles.observe(kind="raw")
        return [each.tolist() for each in arrays], battles.action_names(0, "blue_0"), battles.utilities(0, "blue_0")

    pair = Battles("ruins"), Battles("ruins", blue=["hexer", "runner", "nuker"])
    assert ask(pair[0]) != ask(pair[1])
    assert in_seat(pair[0], 0, ask) == in_seat(pair[1], 0, ask)


def test_a_seated_policy_knows_a_hex_whose_caster_has_gone_and_can_play_on():
    def ask(battles):
        names = {name.split(" > ")[0] for name in battles.action_names(0, "blue_0")}
        for _ in range(4):
            battles.step(np.zeros((1, 8), int))
        return names, battles.describe(0)["heroes"]

    rot = skill("Rot", '<buff duration="60"><on event="pulse"><lose_health amount="5"/></on></buff>', range="casting")
    red, blue = hero("monk"), hero("elementalist", "Immolate", "Rot", at=(900, 0))
    scene = stage([red], [blue], skills=rot, rules={"sight": 1000})
    scene.use("blue_0", "Rot > red_0")
    scene.act(blue_0="walk east")
    scene.wait(1)
    names, heroes = in_seat(scene.battles, 0, ask)
    assert "Rot" in names and "Immolate" not in names and list(heroes) == ["red_0"]
    assert list(heroes["red_0"]["effects"]) == ["Rot"] and heroes["red_0"]["health"] == scene.red_0.health - 5


def test_a_foe_in_sight_gives_away_neither_its_hidden_leader_nor_what_it_did_unseen():
    """blue_1 rests out of sight. Red then walks to -68, and sees it set off from 772."""
    told = []
    for leader_x, first_order in ((3000, "stop"), (4000, "Rest > blue_1")):
        blue = [hero("monk", at=(leader_x, 0)), hero("monk", "Rest", at=(772, 0))]
        rest = skill("Rest", '<heal amount="1"/>', target="self")
        scene = stage([hero("monk", at=(-500, 0))], blue, skills=rest, rules={"sight": 1000})
        scene.act(red_0="walk east", blue_1=first_order)
        scene.wait(1)
        scene.battles.set_flags("follow", "blue_1")
        scene.act()
        assert scene.blue_1.order == f"go to ({leader_x}, 0)"
        told.append(in_seat(scene.battles, 0, lambda battles: battles.describe(0)["heroes"]))
    assert list(told[0]) == ["red_0", "blue_1"] and told[0] == told[1]


def test_an_explanation_does_not_tell_whether_an_unseen_foe_lives():
    explained = []
    for is_alive in (True, False):
        scene = stage([hero("elementalist")], [hero("monk", at=(900, 0))], rules={"sight": 1000})
        planner = make_policy("planner")._with(set_up_cost=1000)  # so that there are runners-up
        planner.act(scene.battles, 0)
        scene.act(blue_0="walk east")
        scene.act()
        scene.battles._batch.matches["heroes"]["is_alive"][0, 4] = is_alive
        explained.append(planner.explain(scene.battles, 0, "red_0"))
    plans = [explained[0]["chosen"], *explained[0]["runners_up"]]
    assert any(each["actions"][0].endswith("> blue_0") and each["components"] for each in plans)
    assert explained[0] == explained[1]


def test_a_subclass_of_the_planner_keeps_its_memory_in_a_seat():
    class Mine(Planner):
        pass

    pair, seats = (Battles("ruins", 2), Battles("ruins", 2)), (Seat(Mine("planner-easy")), Seat("planner-easy"))
    for _ in range(80):
        for battles, seat in zip(pair, seats, strict=True):
            battles.step(np.hstack([seat.act(battles, 0), make_policy("utility").act(battles, 1)]))
    assert pair[0]._batch.matches["sightings"]["was_met"][:, 4:].any()
    assert np.array_equal(pair[0].state(), pair[1].state())

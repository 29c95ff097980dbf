import copy
import json
import pickle
import warnings
from collections import Counter

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode

from hb_baselines.rosters import BASELINES, Estimate, Search, best_single, compare
from hb_env import Battles, InputError, herobattle_v0, make_policy
from hb_env.content.parties import write_party
from hb_env.rosters.cbr.casebase import CaseBase
from hb_env.rosters.cbr.cases import Case, write_cases
from hb_env.rosters.cbr.cycle import Reasoner
from hb_env.rosters.cbr.env import Trial
from hb_env.rosters.party.domain import PartyDomain
from hb_env.rosters.party.edits import Offers, stock_party
from hb_env.rosters.party.env import PartyEnv
from hb_env.rosters.party.files import violations
from hb_env.rosters.party.parties import skill_names, stored_form
from hb_env.rosters.party.referee import Referee
from hb_env.rosters.party.retrieval import read_case
from hb_env.rosters.party.search import known_for, variation

KEEP = np.zeros(36, int)


@pytest.fixture
def env():
    return gym.make("hb_env/Party-v0", matches=2, render_mode="ansi").unwrapped


class Watcher:
    """Plays as `utility`, and notes what it is given."""

    def __init__(self):
        self.policy, self.batches = make_policy("utility"), []

    def act(self, battles, team, heroes=None):
        if battles not in self.batches:
            self.batches.append(battles)
        return self.policy.act(battles, team, heroes)


def test_the_checker_has_no_warning(env):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env)


def test_the_zero_action_keeps_the_seed_which_goes_straight_into_a_battle(env):
    before, seed = env.reset(seed=0)
    after, reward, terminated, truncated, final = env.step(KEEP)
    assert (final["roster"], final["repairs"], terminated, truncated) == (seed["roster"], [], True, False)
    assert np.array_equal(before, after)
    assert -1 <= reward <= 1
    assert env.render().count("# Template: O") == 4

    battle = herobattle_v0.parallel_env(red=json.loads(json.dumps(final["roster"])), blue=final["opponent"])
    battle.reset(seed=0)
    for hero, table in enumerate(final["roster"] + final["opponent"]):
        assert {name.partition(" > ")[0] for name in battle.battles.action_names(0, hero)} >= set(table["bar"]) - {""}


def test_the_query_in_info_can_be_asked_again(env):
    _, first = env.reset(seed=0, options={"opponent": "mesmer,monk", "want": "Flail", "style": "Control"})
    _, again = env.reset(seed=1, options=first["query"])
    assert (again["query"], again["roster"]) == (first["query"], first["roster"])
    assert [(hero["primary"], len(hero["bar"])) for hero in again["opponent"]] == [("Mesmer", 8), ("Monk", 8)]


def test_every_action_gives_a_legal_party_with_the_wishes(env):
    rng, library = np.random.default_rng(0), env.domain.library
    owned = [*list(library.traits)[::2], "Gash"]
    for seed, options in enumerate([{}, {}, {"owned": owned}, {"want": ["Ranger", "Gash"], "owned": owned}]):
        env.reset(seed=seed, options=options)
        for action in [env.action_space.nvec - 1, *rng.integers(env.action_space.nvec, size=(50, 36))]:
            party = env.propose(action).roster
            assert (len(party), violations(library, party)) == (4, [])
            assert set(skill_names(party)) <= set(options.get("owned", library.traits))
            assert env.current().query.wishes_met(party) == len(options.get("want", ()))
            assert env.observe(env.current(), party) in env.observation_space


def test_the_builds_on_offer_are_the_winners_and_the_like_ones_come_first(party, query):
    seed, action = party("warrior,warrior,elementalist,monk"), KEEP.copy()
    offers = Offers(PartyDomain("hero_battle").workshop(query()), [party("axeman,protector,nuker,monk")])
    action[[0, 9, 18, 27]] = 1, 5, 1, 1
    assert [build.name for build in offers.edited(seed, action)] == ["axeman", "warrior", "nuker", "protector"]
    assert [len(offers.builds(seed, hero)) for hero in range(4)] == [4, 4, 4, 3]


def test_no_edit_adds_a_hero_past_the_limit_on_a_profession(domain, party, query):
    seed, action = party("warrior,warrior,elementalist,monk"), KEEP.copy()
    offers = Offers(domain.workshop(query()), [party("axeman,protector,nuker,hexer")])
    offered = [[build.name for build in offers.builds(seed, hero)] for hero in range(4)]
    assert offered == [["axeman", "hexer"], ["axeman", "hexer"], ["nuker", "hexer"], ["protector", "hexer"]]
    action[[0, 18]] = 2
    assert [build.name for build in offers.edited(seed, action)] == ["hexer", "warrior", "elementalist", "monk"]


@pytest.mark.parametrize("limit", [1, 2])
def test_drawn_and_varied_parties_reach_the_limit_and_keep_to_it(limit, party, query):
    workshop, rng = PartyDomain({"most_of_a_profession": limit}).workshop(query()), np.random.default_rng(0)
    offers, parties = Offers(workshop, [party("axeman,protector,nuker,hexer")]), []
    for _ in range(30):
        parties += [drawn := stock_party(workshop, rng), variation(offers, drawn, rng)]
    assert max(max(Counter(build.primary for build in each).values()) for each in parties) == limit


def test_no_search_starts_from_a_party_past_the_limit(domain, case, query):
    env = PartyEnv(opponents=["nuker,nuker,nuker,monk"], scenario={"base": "skirmish", "most_of_a_profession": 1})
    env.reasoner = Reasoner(domain, [case("axeman,axeman,hexer,monk")])
    known = known_for(env.reasoner, domain.workshop(query()), np.random.default_rng(0))
    assert {len({build.primary for build in each}) for each in (*known, best_single(env, races=1).party)} == {4}


def test_the_skills_on_offer_are_the_winners_if_they_have_a_use_against_this_opponent(domain, party, query):
    (healer,) = party([{"primary": "Monk", "attributes": {"Healing Prayers": 12}, "bar": ["Orison of Healing"]}])

    def offered(opponent, *winning):
        offers = Offers(domain.workshop(query(opponent)), [party([{"primary": "Monk", "bar": winning}])])
        return [offers.swapped(healer, [choice]).bar[0] for choice in (1, 2, 3, 4)]

    assert "Spotless Mind" not in offered("hexer", "Orison of Healing")
    assert offered("hexer", "Spotless Mind")[0] == "Spotless Mind"
    assert "Spotless Mind" not in offered("warrior", "Spotless Mind")


def test_the_opponents_may_be_ones_own(party, tmp_path):
    write_party(party("hexer,monk"), tmp_path / "foes.toml")
    env = PartyEnv(opponents=[tmp_path / "foes.toml", "axeman", ["nuker", "nuker"]])
    drawn = {tuple(build.name for build in env.draw({})[1]) for _ in range(100)}
    assert drawn == {("hexer", "monk"), ("axeman",), ("nuker", "nuker")}
    with pytest.raises(InputError, match=r"opponents\[1\]: .*axman"):
        PartyEnv(opponents=["monk", "axman"])
    with pytest.raises(InputError, match="does not go with"):
        PartyEnv(opponents="monk", held_out=True)


def test_an_illegal_party_in_a_pool_is_named_by_its_line(party, tmp_path):
    rosters = [stored_form(party("monk")), {"heroes": [{"primary": "Monk", "bar": ["Guardian", "Guardian"]}]}]
    write_cases(tmp_path / "pool.jsonl", "party", "mine", [Case("", {}, each) for each in rosters])
    with pytest.raises(InputError, match=r"pool.jsonl, line 3: .*Guardian"):
        PartyEnv(opponents=tmp_path / "pool.jsonl")


def test_the_best_single_party_is_the_one_that_wins(case, party):
    env = PartyEnv(scenario="skirmish", opponents="hexer,hexer,nuker")
    env.reasoner = Reasoner(env.domain, [case([{"primary": "Mesmer"}] * 4), case(id="2")])
    observation, _ = env.reset(seed=0)
    assert best_single(env, races=1)(env, observation, None) == party("warrior,warrior,elementalist,monk")


def test_the_observation_describes_the_query_and_both_parties(env):
    options = {"opponent": "warrior,monk", "arena": "causeway", "want": ["Mesmer", "Empathy"], "style": "control"}
    observation, info = env.reset(seed=0, options=options)
    named = dict(zip(env.feature_names, observation, strict=True))
    expected = {
        "query/shrines": 3 / 5,
        "query/style_control": 1,
        "query/wanted_mesmer": 1 / 4,
        "opponent/0/secondary_paragon": 1,
        "opponent/0/slot_0/adrenaline": 2 / 10,
        "opponent/1/slot_0/elite": 1,
        "opponent/1/slot_0/healing": (81 + 98) / 200,
        "opponent/2/present": 0,
    }
    assert {name: named[name] for name in expected} == pytest.approx(expected)
    for number, hero in enumerate(info["roster"]):
        assert named[f"own/{number}/primary_{hero['primary'].lower()}"] == 1
        for slot, name in enumerate(hero["bar"]):
            assert named[f"own/{number}/slot_{slot}/wanted"] == (name == "Empathy")


def test_one_seed_gives_one_result_and_a_copy_goes_on_alike(env):
    action, twin = np.random.default_rng(0).integers(env.action_space.nvec), PartyEnv(matches=2, threads=2)
    np.testing.assert_equal(env.reset(seed=3), twin.reset(seed=3))
    twins = [twin, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    np.testing.assert_equal([each.step(action) for each in twins], [env.step(action)] * 3)


def test_the_vector_form_plays_one_batch_and_matches_a_loop():
    watcher = Watcher()
    native = gym.make_vec("hb_env/Party-v0", 3, matches=3, policy=watcher)
    kwargs = {"autoreset_mode": AutoresetMode.SAME_STEP}
    looped = gym.make_vec("hb_env/Party-v0", 3, "sync", vector_kwargs=kwargs, matches=3)
    np.testing.assert_equal(native.reset(seed=0)[0], looped.reset(seed=0)[0])
    for actions in np.eye(36, dtype=int)[:6].reshape(2, 3, 36):
        stepped = native.step(actions)
        np.testing.assert_equal(stepped[:4], looped.step(actions)[:4])
        assert stepped[2].all()
    assert [battles.num_matches for battles in watcher.batches] == [9, 9]


def test_the_referee_plays_what_battles_would_from_both_sides_in_each_arena(domain, party, query):
    ours, theirs, watcher = party("nuker,hexer,axeman,monk"), query().opponent, Watcher()
    trials = [Trial(query(arena=arena), ours, theirs, 10) for arena in ("courtyard", "crossroads")]
    results = Referee(domain.library, watcher).play(trials, 2)
    assert [len(watcher.batches[0].describe(match)["shrines"]) for match in range(4)] == [1, 1, 5, 5]

    plain = Battles("hero_battle", 2, [10, 10], red=[ours, theirs], blue=[theirs, ours])
    while not plain.done.all():
        plain.step(np.hstack([watcher.policy.act(plain, team) for team in (0, 1)]))
    (a, b), (c, d) = plain.points
    assert results.leads[1].tolist() == [a - b, d - c]
    assert results.outcomes[1].tolist() == np.sign([a - b, d - c]).tolist()


def test_own_skills_leave_the_spaces_alone_and_results_are_retained_on_request(env, own_scenario, tmp_path):
    lone = {"opponent": "monk", "want": ["Scorch"]}
    own = PartyEnv(scenario=own_scenario, query=lone, matches=2, db=tmp_path / "cases.db", retain=True)
    assert (own.observation_space, own.action_space) == (env.observation_space, env.action_space)
    own.reset(seed=0)
    _, reward, _, _, info = own.step(KEEP)
    (case,) = CaseBase("party", tmp_path / "cases.db").retained()
    assert (reward, case.verdict, case.query["arena"]) == (1, "simulated victory", "mine 1")
    assert case.roster["heroes"] == info["roster"]
    assert "Scorch" in skill_names(read_case(case)[0])


@pytest.mark.parametrize(
    "options",
    [{"against": "monk"}, {"opponent": 3}, {"opponent": []}, {"arena": "moon"}, {"want": [1]}, {"owned": []}],
)
def test_a_bad_query_is_refused(env, options):
    with pytest.raises(InputError):
        env.reset(options=options)
    with pytest.raises(InputError):
        PartyEnv(query=options)


def test_the_seed_beats_a_random_party_on_held_out_opponents():
    builders = {name: BASELINES[name] for name in ("random roster", "CBR seed")}
    rewards = compare(PartyEnv(held_out=True, matches=2), builders, range(24))
    assert Estimate.of(rewards["CBR seed"] - rewards["random roster"]).low > 0.3


def test_the_search_baseline_proposes_a_legal_party():
    env = PartyEnv(scenario="skirmish", matches=2)
    observation, _ = env.reset(seed=0)
    assert violations(env.domain.library, Search(4, 2, 1)(env, observation, np.random.default_rng(0))) == []


def test_a_dict_is_the_scenario_that_its_file_would_be(tmp_path):
    (tmp_path / "quick.toml").write_text("version = 1\nrules.clock_s = 5\narena.spawn_radius = 123")
    tables = {"rules": {"clock_s": 5}, "arena": {"spawn_radius": 123}}
    filed, given = (gym.make("hb_env/Party-v0", matches=2, scenario=each) for each in (tmp_path / "quick.toml", tables))
    assert given.unwrapped.domain.library.digest == filed.unwrapped.domain.library.digest
    assert np.array_equal(given.reset(seed=0)[0], filed.reset(seed=0)[0])
    keep = np.zeros(given.action_space.shape, int)
    assert given.step(keep)[1] == filed.step(keep)[1]


def test_masks_and_the_margin():
    env = gym.make("hb_env/Party-v0", reward="margin", matches=2).unwrapped
    env.reset(seed=0)
    episode, sizes = env.current(), env.action_space.nvec
    masks = np.split(env.action_masks(), np.cumsum(sizes)[:-1])
    assert all(mask[0] for mask in masks)
    for part, mask in zip(np.eye(len(sizes), dtype=int), masks, strict=True):
        changes = [env.edit(episode, part * value) != episode.suggestion.roster for value in range(1, len(mask))]
        assert changes == mask[1:].tolist()
    assert env.action_gains().any() and not env.action_gains()[~env.action_masks()].any()
    trial = env.trial(episode.suggestion.roster, np.random.default_rng(0))
    assert env.judge([trial])[0] == pytest.approx(np.clip(env.referee.play([trial], 2).leads / 20, -1, 1).mean())

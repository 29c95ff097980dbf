"""A user's settings file, and a mixed team, wherever a policy is named."""

import json
import re
import shutil
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
from typer.testing import CliRunner

from hb_baselines.scripted.files import SHIPPED
from hb_baselines.scripted.settings import Settings
from hb_cli.main import app
from hb_env import Battles, InputError, make_policy
from hb_env.battles.access import records
from hb_env.play.game import Game
from hb_env.policies import Seat

MEDDLER = f"{__name__}:Meddler"


class Meddler:
    """Orders everybody to stop, and flags every hero."""

    def act(self, battles, team, heroes=None):
        battles.set_flags([0, 0])
        return np.ones((battles.num_matches, 4), int)


@pytest.fixture
def bot(tmp_path, monkeypatch):
    def bot(text, name="mine.toml"):
        Path(name).write_text(text)
        return make_policy(name)

    monkeypatch.chdir(tmp_path)
    return bot


def played(policy, scenario="skirmish"):
    battles, foe = Battles(scenario, 2), make_policy("utility")
    for _ in range(60):
        battles.step(np.hstack([Seat(policy).act(battles, 0), foe.act(battles, 1)]))
    return battles.state()


@pytest.mark.parametrize("name", ["utility", "camper", "planner", "planner-easy"])
def test_a_copy_of_a_shipped_file_plays_as_that_policy(name, tmp_path):
    assert np.array_equal(played(shutil.copy(SHIPPED / f"{name}.toml", tmp_path / "Mine.TOML")), played(name))


def test_a_file_changes_only_what_it_names(bot):
    assert np.array_equal(played(bot("[posting]\nstrategy = 'Pack'")), played("brawler"))
    assert bot("search.rollouts = 3")._settings["search"]["candidates"] == 3  # the rest of the table is the planner's
    bot("base = 'planner'\n[search]\ncandidates = 1\nrollouts = 3", "first.toml")
    assert np.array_equal(played(bot("base = 'first.toml'\nsearch.review_s = 9")), played("planner-easy"))


def test_the_version_follows_the_figures_and_not_the_comments(bot):
    first = bot("fighting.aggression = 2").version
    assert bot("version = 1\n# bold\n[fighting]\naggression = 2.0\n", "other.toml").version == first
    assert bot("base = 'other.toml'").version == first != bot("fighting.aggression = 3", "other.toml").version
    assert make_policy("mine.toml").version != first


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("fighting.agression = 1", r"\[fighting\]: .*nearest: aggression"),
        ("[fightng]", "nearest: fighting"),
        ("search.candidates = 10", "candidates: .*less than or equal to 9"),
        ("search.horizon_s = inf", "horizon_s"),
        ("fighting.pause_s = 0", "pause_s"),
        ("fighting.channels = [1, 2]", "channels: .*at least 8"),
        ("posting.strategy = 'rush'", "choose from: shrines, pack, camp"),
        ("base = 'ppo'", "base: unknown scripted policy 'ppo'"),
        ("base = 'mine.toml'", "its bases form a loop"),
        ("# to do", "holds no settings"),
        ("version = 2", "version '2' cannot be read"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_key(bot, text, message):
    with pytest.raises(InputError, match=f"mine.toml: .*{message}"):
        bot(text)


def test_the_manual_lists_every_key():
    sections = re.split(r"^### `\[(\w+)\]`", (Path(__file__).parents[2] / "docs/bots.md").read_text(), flags=re.M)
    listed = {
        name: re.findall(r"^\| `(\w+)` \|", text, re.M)
        for name, text in zip(sections[1::2], sections[2::2], strict=True)
    }
    assert {name: set(keys) for name, keys in listed.items()} == {
        name: set(kind.__annotations__) for name, kind in Settings.__annotations__.items()
    }


def test_a_team_of_one_policy_plays_as_that_policy():
    assert np.array_equal(played("planner, planner"), played("planner"))


def test_each_hero_gets_its_own_policys_action_and_a_users_policy_stays_guarded():
    battles = Battles("hero_battle", 2)
    actions = Seat(f"idle,{MEDDLER},utility,utility").act(battles, 1)
    assert (actions[:, :2] == [0, 1]).all() and (actions[:, 2:] > 1).all()
    assert np.flatnonzero(records(battles)["heroes"]["flag"][0]).tolist() == [5]


def test_a_mixed_team_needs_a_policy_for_each_hero_that_it_plays():
    team, battles = make_policy(f"idle,idle,{MEDDLER}"), Battles()
    assert team.act(battles, 0, heroes=[1, 2, 3]).tolist() == [[0, 0, 0, 1]]
    with pytest.raises(InputError, match="names 3 policies, and red has 4 heroes"):
        team.act(battles, 0)
    for spec in ("idle,,idle", "idle," * 4 + "idle"):
        with pytest.raises(InputError, match="a mixed team is 2 to 4 policies"):
            make_policy(spec)


@pytest.mark.parametrize(
    "allies", ["utility,idle,idle", "idle,utility", "idle,utility,idle,idle"], ids=["allies", "party", "full party"]
)
def test_the_one_ally_of_a_small_party_gets_the_policy_that_is_named_for_it(allies):
    env = gym.make("hb_env/HeroBattle-v0", scenario="skirmish", allies=allies, opponent="idle").unwrapped
    env.reset(seed=0)
    env.step([0, 0, 0, 0])
    assert env.battles.describe()["heroes"]["red_1"]["order"]


def test_a_match_explains_the_planners_of_a_mixed_team(bot):
    bot("base = 'planner-easy'")
    words = ["match", "utility,mine.toml", "utility", "--scenario", "skirmish", "--explain", "--json"]
    decisions = json.loads(CliRunner().invoke(app, words, catch_exceptions=False).stdout)["decisions"]
    assert {each["hero"] for each in decisions if each["plan"]} == {"red_1"}


def test_both_work_in_an_environment_and_in_live_play(bot):
    bot("base = 'brawler'")
    team = "idle,mine.toml,idle,planner"
    env = gym.make("hb_env/HeroBattle-v0", allies=team, opponent=team).unwrapped
    env.reset(seed=0)
    env.step([0, 0, 0, 0])
    game = Game(Battles(), ("red",), {"red": team, "blue": team}, {"red": team, "blue": team})
    game.step()
    for battles in (env.battles, game.battles):
        assert [bool(hero["order"]) for hero in battles.describe()["heroes"].values()] == [False, True] * 4

from itertools import product
from pathlib import Path

import numpy as np
import pytest

from hb_baselines.meta.regression import fitted
from hb_baselines.meta.survey import SURVEY, Batch, Survey
from hb_env import InputError
from hb_env.content.professions import PROFESSIONS
from hb_env.rosters.cbr.cycle import Reasoner
from hb_env.rosters.party.domain import PartyDomain
from hb_env.rosters.party.edits import ACTION_SIZES, RatedOffers
from hb_env.rosters.party.env import PartyEnv
from hb_env.rosters.party.ratings import RATINGS, RatingFile, Ratings, read_ratings

FORMATS = Path(__file__).parents[2] / "formats"


def row(alone=0, shrine=0, rank=0, beside=(), against=()):
    """`beside` and `against` are what each hero of a profession adds."""
    return [alone, shrine, *(dict(side).get(name, 0) for side in (beside, against) for name in PROFESSIONS), rank]


def rated(domain, skills, professions=()):
    return Ratings(domain.library, RatingFile(professions=dict(professions), skills=skills))


def healer(*bar, rank=12):
    return {"primary": "Monk", "attributes": {"Healing Prayers": rank}, "bar": bar}


def test_a_lead_is_one_sides_worths_less_the_others(domain, party, query):
    ratings = Ratings(domain.library, read_ratings(FORMATS / "party_ratings_v1.json"))
    own = party([healer("Heal Other", rank=10), healer("Heal Other", "Cure Hex")])
    asked = query([healer("Heal Other"), {"primary": "Mesmer"}], arena="causeway")
    # A monk is worth 1. Heal Other: 2, 0.5 a shrine, -1 a monk on its side, 3 a mesmer against it, -0.25 a rank short.
    ours, theirs = 2 * 1 + 2 * (2 + 1.5 - 2 + 3) - 0.5, 1 + (2 + 1.5 - 1)
    assert ratings.leads(ratings.tally(own)[None], [asked]) == pytest.approx([ours - theirs])


def test_the_skills_on_offer_are_the_best_rated_against_this_opponent_and_none_rated_lower(domain, party, query):
    seed = party([healer("Orison of Healing")])
    skills = {"Orison of Healing": row(1), "Heal Other": row(3), "Heal Party": row(against={"Mesmer": 5})}
    ratings = rated(domain, skills | {"Fireball": row(9)})

    def offered(opponent):
        offers = RatedOffers(domain.workshop(query(opponent)), [], ratings, seed)
        return [offers.swapped(seed[0], [choice]).bar[0] for choice in (1, 2)], offers.gains[1]

    assert offered("warrior") == (["Heal Other", "Orison of Healing"], [2])
    assert offered("any mesmer") == (["Heal Party", "Heal Other"], [4, 2])


def test_a_build_is_rated_with_the_party_that_it_would_join(domain, party, query):
    ratings = rated(domain, {}, {"Monk": row(9, beside={"Monk": -4})})
    winners, workshop = [party("axeman,protector")], PartyDomain("hero_battle").workshop(query("warrior"))
    # One monk is worth 5, and two are worth 1 each.
    for seed, names, gains in (("warrior", "protector axeman", [5, 0]), ("warrior,monk", "axeman protector", [0, -3])):
        offers = RatedOffers(workshop, winners, ratings, party(seed))
        assert [build.name for build in offers.builds(party(seed), 0)] == names.split()
        assert offers.gains[0] == pytest.approx(gains)


def test_the_environment_gives_the_gains_of_ones_own_ratings_as_margins(case, tmp_path):
    RATINGS.write_json(RatingFile(professions={}, skills={"Heal Other": row(5)}), tmp_path / "ratings.json")
    env = PartyEnv(ratings=tmp_path / "ratings.json")
    env.reasoner = Reasoner(env.domain, [case([healer("Orison of Healing")] * 4, "warrior", id="shipped-1")])
    env.reset(seed=0, options={"opponent": "warrior", "arena": "crossroads"})
    gains = np.split(env.action_gains(), np.cumsum(ACTION_SIZES)[:-1])
    assert gains[1].tolist() == [0, 5 / 20, 0, 0, 0]
    assert env.propose(np.eye(36, dtype=int)[1]).roster[0].bar[0] == "Heal Other"


def test_the_regression_finds_a_worth_that_depends_on_the_opponent(domain, party, query):
    builds = party([healer("Heal Other"), healer("Heal Party"), {"primary": "Mesmer"}, {"primary": "Warrior"}])
    sides = [[first, second, 3, 3] for first in (0, 1) for second in (2, 3)]

    def worth(own, other):
        """Heal Other gives 6 points, but only against a mesmer."""
        return 6 * (0 in own and 2 in other)

    matches = [(a, b, 0, worth(a, b) - worth(b, a)) for a, b in product(sides, sides)] * 2000
    ratings = Ratings(domain.library, fitted(domain.library, [Batch(builds=builds, matches=matches)]))
    own = np.array([ratings.tally([builds[place] for place in side]) for side in sides[1::2]])
    for other, gain in ((sides[2], 6), (sides[3], 0)):
        better, worse = ratings.leads(own, [query([builds[place] for place in other])])
        assert better - worse == pytest.approx(gain, abs=1)


def test_a_survey_of_version_1_gives_its_ratings(domain):
    rows = fitted(domain.library, SURVEY.read_json(Survey, FORMATS / "party_survey_v1.json").batches)
    assert rows.skills.keys() == {"Heal Other", "Heal Party"}
    assert rows.skills["Heal Other"][0] > 0 > rows.skills["Heal Party"][0]


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("ratings", ", -0.25]", "]", "skills.Heal Other: .*23 items"),
        ("ratings", "-0.25", "NaN", r"skills.Heal Other\[22\]"),
        ("ratings", "Monk", "Monc", "professions.*Monk"),
        ("survey", "[1, 1, 1, 1]", "[1, 1, 1, 2]", r"batches\[0\]: a match has build 2, and there are 2"),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, name, old, new, cause):
    (path := tmp_path / "file.json").write_text((FORMATS / f"party_{name}_v1.json").read_text().replace(old, new, 1))
    with pytest.raises(InputError, match=f"file.json: {cause}"):
        PartyEnv(ratings=path) if name == "ratings" else SURVEY.read_json(Survey, path)

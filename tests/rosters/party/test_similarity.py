from dataclasses import replace

import numpy as np
import pytest

from hb_env.errors import InputError
from hb_env.rosters.cbr.cases import Outcome
from hb_env.rosters.cbr.cycle import Reasoner
from hb_env.rosters.party.domain import PartyDomain
from hb_env.rosters.party.similarity import BuildTable


def similarities(domain, query, *cases):
    index = domain.index()
    for case in cases:
        index.add([case])
    return index(query).similarity.tolist()


def test_skill_similarity_is_symmetric_and_greatest_for_the_skill_itself(domain):
    table = np.array([domain.similarity.row(name) for name in domain.similarity.names])
    assert np.allclose(table, table.T)
    assert np.allclose(table.diagonal(), 1)
    assert 0 <= table.min() <= table.max() <= 1 + 1e-12


def test_two_skills_worked_by_hand(own_scenario):
    # No component or channel in common, and opposite targets. They share the type (1) and the pace (1), of 14.
    assert PartyDomain(own_scenario).similarity.between("Immolate", "Soothe") == pytest.approx(2 / 14)


@pytest.mark.parametrize(
    ("name", "nearest"),
    [("Sever Artery", "Barbed Spear"), ("Word of Healing", "Signet of Rejuvenation"), ("Dash", "Rush")],
)
def test_the_nearest_skill_does_the_same_job_whatever_its_profession(domain, name, nearest):
    assert next(each for each in domain.similarity.nearest(name) if each in domain.library.listed) == nearest


def test_a_resurrection_is_more_like_another_than_like_a_heal(domain):
    between = domain.similarity.between
    assert between("Resurrection Signet", "Flesh of My Flesh") > between(
        "Resurrection Signet", "Signet of Rejuvenation"
    )


def test_costs_drawbacks_and_chains_tell_skills_apart(tmp_path):
    made = {
        "Plain": ("", ""),
        "Lead": ('chain="lead"', ""),
        "Costly": ('sacrifice="10"', ""),
        "Painful": ("", '<lose_health sacrifice="10" on="caster"/>'),
        "Cruel": ("", '<lose_health sacrifice="10"/>'),
    }
    form = '<skill name="{}"><properties type="attack" target="foe" {}/><impact><interrupt/>{}</impact></skill>'
    skills = "".join(form.format(name, *parts) for name, parts in made.items())
    (tmp_path / "made.xml").write_text(f'<skills version="1">{skills}</skills>')
    between = PartyDomain({"skills": [tmp_path / "made.xml"]}).similarity.between
    assert between("Costly", "Painful") == pytest.approx(1)
    # They share the interrupt's two marks, and not the drawback's one or the chain's two. Components weigh 6 of 14.
    assert between("Plain", "Costly") == pytest.approx(1 - 6 / 14 / 3)
    assert between("Plain", "Lead") == pytest.approx(1 - 6 / 14 / 2)
    assert between("Painful", "Cruel") < between("Painful", "Plain")


def test_a_build_counts_its_skills_four_times_and_its_profession_and_weapon_once(domain, party):
    (monk,) = party("monk")
    others = [
        monk.model_copy(update={"bar": monk.bar[::-1]}),
        monk.model_copy(update={"weapon": "spear"}),
        monk.model_copy(update={"weapon": "spear", "primary": "Warrior"}),
    ]
    assert BuildTable(domain.similarity, others).compare(monk) == pytest.approx([1, 5 / 6, 4 / 6])


def test_a_case_is_the_weighted_mean_of_opponent_arena_wishes_and_outcome(domain, case, query):
    reordered = case(opponent="monk,warrior,elementalist,warrior")
    three_of_four = case(opponent="warrior,elementalist,monk")
    # Three shrines for five is 0.5, and spawn points 200 nearer the centre 0.9.
    cases = reordered, three_of_four, case(arena="causeway"), case(outcome=Outcome.DRAW)
    assert similarities(domain, query(), *cases) == pytest.approx([1, 0.85, 0.97, 0.95])
    # One of two professions and the one skill: wishes score 0.75.
    assert similarities(domain, query(want=["monk", "monk", "Flail"]), case()) == pytest.approx([0.95])
    # The Monk's bar is a quarter of the party's skills.
    assert similarities(domain, query(owned=case().roster["heroes"][3]["bar"]), case()) == pytest.approx([0.85])


def test_professions_alone_match_any_build_of_theirs(domain, case, query):
    asked = query("any warrior, any Warrior, mesmer, any monk")
    cases = case(opponent="axeman,hammerer,drainer,protector"), case()
    assert similarities(domain, asked, *cases) == pytest.approx([1, 0.85])


def test_retrieval_follows_the_opponent(domain, case, query):
    cases = [case(opponent="axeman,swordsman,hammerer,monk", id="melee"), case(opponent="nuker,hexer,drainer,monk")]
    reasoner = Reasoner(domain, cases)
    assert reasoner.suggest(query("axeman,axeman,warrior,protector")).adapted.id == "melee"
    assert reasoner.suggest(query("elementalist,interrupter,hexer,protector")).adapted.id == "1"


def test_a_damaged_case_is_named(domain, case, query):
    with pytest.raises(InputError, match="case 7: heroes"):
        Reasoner(domain, [replace(case(id="7"), roster={"heroes": []})]).suggest(query())

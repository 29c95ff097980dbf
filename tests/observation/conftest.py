import copy

import pytest
from staging import brawl, play_lively


@pytest.fixture(scope="session")
def fights():
    """Batches in mid-fight, with random parties and with the standard one. Tests change only copies of them."""
    bases = {"random_builds": 96, "unseen_skills": 48, "hero_battle": 24}
    return {base: play_lively(brawl(matches, base), 90) for base, matches in bases.items()}


@pytest.fixture(params=["random_builds", "hero_battle"])
def fight(request, fights):
    return copy.deepcopy(fights[request.param])

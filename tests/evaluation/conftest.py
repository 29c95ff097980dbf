import pytest
from evaluation.doubles import SUDDEN_DEATH


@pytest.fixture
def sudden_death(tmp_path):
    """Whoever lands the first hit wins, and hits that land together draw."""
    (tmp_path / "even.toml").write_text(SUDDEN_DEATH.format(red_health=1))
    return str(tmp_path / "even.toml")


@pytest.fixture
def red_favoured(tmp_path):
    """Only blue can die in time."""
    (tmp_path / "uneven.toml").write_text(SUDDEN_DEATH.format(red_health=600))
    return str(tmp_path / "uneven.toml")

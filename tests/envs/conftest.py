import pytest


@pytest.fixture(autouse=True)
def window_in_memory(monkeypatch):
    """The checkers try the "human" mode too."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")

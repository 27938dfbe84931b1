import pytest

from tests.screens.desk import Desk
from tests.support import saved
from tracker.files.shipped import find_sample
from tracker.screens.fight.gm_page import FightPage


@pytest.fixture
def sit(home, monkeypatch):
    """Opens a desk on a page. No test may leave a bug report behind unless it expects one."""
    monkeypatch.delenv("NO_COLOR", raising=False)
    desks = []

    def sit(first, size=(80, 24), **options):
        desks.append(Desk(first, size, **options))
        return desks[-1]

    yield sit
    for desk in desks:
        desk.close()
    assert [path.read_text() for path in home.glob("bugs/*")] == []


@pytest.fixture
def play(sit):
    """Opens a desk on a new fight, from a sample's name or a scenario."""

    def play(scenario, size=(80, 24), name="fight", **options):
        if isinstance(scenario, str):
            scenario = find_sample(scenario).path.read_text()
        encounter = saved(scenario, name, interactive=True)
        return sit(lambda: FightPage(encounter), size, **options)

    return play

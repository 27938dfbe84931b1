"""Shorthand for the importers' tests."""

import json
from pathlib import Path

import pytest

from tracker.engine.errors import Malformed
from tracker.files.importers import import_text
from tracker.files.scenario import open_scenario

FIXTURES = Path(__file__).parent / "fixtures"


def fixture(name):
    return (FIXTURES / name).read_text(encoding="utf-8")


def _imported(source, **terms):
    """From text, or from whatever JSON can hold."""
    return import_text(source if isinstance(source, str) else json.dumps(source), **terms)


def own_game(home, source):
    (home / "games").mkdir(parents=True)
    (home / "games" / "mine.yaml").write_text(source, encoding="utf-8")


def entries(source, **terms):
    return _imported(source, **terms).scenario["units"]


def units(source, **terms):
    return list(open_scenario(_imported(source, **terms).scenario, seed=0).fight.units.values())


def remarks(source, **terms):
    return "\n".join(_imported(source, **terms).remarks)


def refusal(source, **terms):
    with pytest.raises(Malformed) as caught:
        _imported(source, **terms)
    return str(caught.value)

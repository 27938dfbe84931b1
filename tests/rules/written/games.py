"""Small games for tests."""

from copy import deepcopy

import yaml

from tests.support import Game

LEAST = {
    "pools": {"hp": 10},
    "statuses": {"beaten": {"if": "hp is 0", "out": "down"}},
    "actions": {"attack": {"to hit": "d6", "needs": 4, "hit": "deal target d6"}},
}


def game_with(**sections):
    """`LEAST`, with these entries in its sections."""
    found = deepcopy(LEAST)
    for name, section in sections.items():
        found[name] = found[name] | section if name in found else section
    return found


def playing(one=(), other=(), **sections):
    units = [
        {"name": "Ann", "side": "us", **dict(one)},
        {"name": "Bo", "side": "them", **dict(other)},
    ]
    return Game({"rules": "mine", "game": game_with(**sections), "units": units})


def install(home, name="mine", game=LEAST):
    (home / "games").mkdir(parents=True, exist_ok=True)
    path = home / "games" / f"{name}.yaml"
    path.write_text(game if isinstance(game, str) else yaml.safe_dump(game), encoding="utf-8")
    return path

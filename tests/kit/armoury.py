"""In each game, Ana has a gun, a blade and a bomb, and acts first. Bo and Cy face her."""

import pytest

from tests.support import Game

GAMES = ("d10", "ugm", "snapshot", "tne", "uwom")
every_game = pytest.mark.parametrize("rules", GAMES)
_TRAVELLER = {"damage": "1D"}, {"damage": "2D", "size": "large"}, {"damage": "1D"}
_FIGURES = {
    "d10": ({"degree": 5}, {"degree": 3}, {"degree": 5}),
    "ugm": _TRAVELLER,
    "snapshot": _TRAVELLER,
    "tne": ({"dam": 1, "range": 50, "rof": 3}, {"dam": 2, "melee": True}, {"dam": 1, "range": 20}),
    "uwom": ({"damage": "1d4"}, {"damage": "1d8"}, {"damage": "1d4"}),
}
_UNITS = {
    "d10": [{"identified": True, "op": 9}] * 3,
    "ugm": [{"upp": "FFF777"}] * 3,
    "snapshot": [{"upp": "FFF777", "initiative": n} for n in (1, 5, 6)],
    "tne": [{"initiative": n, "skill": 6, "con": 12} for n in (5, 4, 3)],
    "uwom": [{"initiative": n, "hp": 30} for n in (9, 8, 7)],
}
MISS = {"d10": "10", "ugm": "1,1", "snapshot": "1,1", "tne": "20", "uwom": "2"}
HIT = {"d10": "2", "ugm": "6,6", "snapshot": "6,6", "tne": "1", "uwom": "18"}


def scenario(rules, ana=(), gun=(), **more):
    figures = _FIGURES[rules]
    weapons = [
        {"name": "Gun", **figures[0], "magazine": 2, "spares": 1, **dict(gun)},
        {"name": "Sabre", **figures[1]},
        {"name": "Bomb", **figures[2], "blast": 1},
    ]
    named = [
        {"name": "Ana", "side": "crew", "weapons": weapons, **dict(ana)},
        {"name": "Bo", "side": "foes"},
        {"name": "Cy", "side": "foes"},
    ]
    units = [usual | own for usual, own in zip(_UNITS[rules], named, strict=True)]
    setting = {"range": 2, "auto_kill": False} if rules == "tne" else {}
    return {"rules": rules, "units": units, **setting, **more}


def armed(rules, **terms):
    return Game(scenario(rules, **terms))


def miss(game):
    """One shot of Ana's, and on to her next turn."""
    return game.do(f"Ana: attack Bo roll={MISS[game.rules.id]}", "round")


def health(game, name):
    unit = next(each for each in game.board().units.values() if each.name == name)
    row = game.board().row(unit.id)
    return [pool.value for pool in (*row.health, *row.pools) if pool.name != "ap"]

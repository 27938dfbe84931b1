"""Small D10 fights to test with."""

from tests.support import Game
from tracker.engine.naming import find_unit
from tracker.rules.d10.detection.sight import sight
from tracker.rules.d10.position.ranges import distance


def unit(name, side, **fields):
    return {"name": name, "side": side, "op": 4, "identified": True, **fields}


def duel(ana=None, bo=None, more=(), seed=1, **scenario):
    """Ana of the crew against Bo of the raiders: 4 OP each, and revealed unless said otherwise."""
    units = [unit("Ana", "crew", **ana or {}), unit("Bo", "raiders", **bo or {}), *more]
    return Game({"rules": "d10", "units": units, **scenario}, seed)


CONCEALED = {"identified": False}


def field(columns, rows, **marks):
    """A map's text: open but for the marked hexes, as in `C2="#"`."""
    lines = (
        " ".join(marks.get(f"{chr(65 + column)}{row + 1}", ".") for column in range(columns))
        for row in range(rows)
    )
    return "\n".join(lines) + "\n"


def span(game, one, other):
    return distance(game.fight, find_unit(game.fight, one), find_unit(game.fight, other))


def view(game, observer, target):
    return sight(game.fight, find_unit(game.fight, observer), find_unit(game.fight, target))


def badges(game, name, side=None):
    return [str(each) for each in game.board(side).row(find_unit(game.fight, name).id).badges]


def sheet(game, name, side=None):
    sections = game.board(side).sheet(find_unit(game.fight, name).id)
    return {line.label: line.value for section in sections for line in section.lines}


def has(game, name, **pools):
    found = game.pools(name)
    assert {key: found[key] for key in pools} == pools

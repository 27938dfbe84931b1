"""Ana, with a gun, a blade and a bomb, is a door away from Bo. Cy is another door further."""

import pytest

from tests.kit.armoury import scenario
from tests.support import Game

on_squares = pytest.mark.parametrize("rules", ["ugm", "snapshot", "tne", "uwom"])
DECK = """\
+-+-+-+-+-+-+-+-+-+
|. . .|. . .|. . .|
+ + + + + + + + + +
|. . .D. . .I. # .|
+ + + + + + + + + +
|. . .|. . .|. _ .|
+-+-+-+-+-+-+-+-+-+
"""


def deck(rules, places=("C2", "E2", "I1"), drawing=DECK, **terms):
    terms = scenario(rules, map=drawing, **terms)
    for unit, at in zip(terms["units"], places, strict=True):
        unit["at"] = at
    if rules == "snapshot":
        terms["units"][0].setdefault("facing", "e")
    return terms


def aboard(rules, *places, **terms):
    return Game(deck(rules, *places, **terms))


def known(game, side="crew"):
    return {unit["name"]: unit.get("at") for unit in game.json(side)["units"]}

"""Wren, with a dagger and a bow, against an imp with a breath, and an ogre."""

from tests.support import Game

DAGGER = {"name": "Dagger", "bonus": 5, "damage": "1d4+3", "type": "piercing"}
BOW = {"name": "Bow", "bonus": 5, "damage": "1d6", "type": "piercing", "range": 20, "long": 40}
BREATH = {"name": "Breath", "save": "dex", "dc": 12, "half": True, "damage": "2d6", "type": "fire"}
BREATH |= {"recharge": 5, "range": 15, "blast": 1}


def fight(wren=(), imp=(), **scenario):
    units = [
        {"name": "Wren", "side": "party", "hero": True, "hp": 12, "ac": 14, "initiative": 15}
        | {"weapons": [DAGGER, BOW], **dict(wren)},
        {"name": "Imp", "side": "foes", "hp": 40, "ac": 13, "initiative": 9, "resist": ["fire"]}
        | {"weapons": [DAGGER, BREATH], **dict(imp)},
        {"name": "Ogre", "side": "foes", "hp": 60, "ac": 11, "dex": 8, "initiative": 4},
    ]
    return Game({"rules": "fifth", "units": units, **scenario})


def counts(game):
    return game.pools("Wren")["successes"], game.pools("Wren")["failures"]

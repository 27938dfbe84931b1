"""The `numbers` command."""

from tests.support import Game

UNITS = [
    {"name": "Ana", "side": "crew", "range": "short"},
    {"name": "Thug", "side": "gang", "count": 3, "upp": "999777", "range": "long"},
    {"name": "Boss", "side": "gang"},
]


def test_copies_are_unhurt_and_stand_where_the_original_does():
    game = Game({"rules": "ugm", "units": UNITS}).do("set Thug 1 end=2", "numbers 4 thug, 0 Boss")
    units = {unit.name: unit for unit in game.fight.units.values()}
    assert list(units) == ["Ana", "Thug 1", "Thug 2", "Thug 3", "Thug 4"]
    assert (units["Thug 4"].range_, game.pools("Thug 4")) == ("long", game.pools("Thug 2"))


def test_the_fallen_are_neither_counted_nor_removed():
    game = Game({"rules": "ugm", "units": UNITS}).do("damage Thug 3 99", "round", "numbers 1 Thug")
    assert [unit.name for unit in game.fight.units.values()] == ["Ana", "Thug 1", "Thug 3", "Boss"]
    assert "out of the fight" in game.refusal("numbers 2 Thug 3")
    assert "already" in game.refusal("numbers 1 Thug")
    assert "not a number and a name" in game.refusal("numbers Thug")

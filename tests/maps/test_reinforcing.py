"""Where reinforcements arrive."""

import pytest

from tests.rules.d10.fights import field
from tests.support import Game

SQUARES = "........\n" * 4


@pytest.mark.parametrize("rules", ["d10", "ugm", "snapshot", "tne", "cepheus", "fifth"])
def test_the_key_may_point_at_where_they_arrive(play, rules):
    units = [
        {"name": "Ana", "side": "crew", "at": "A1"},
        {"name": "Bo", "side": "foes", "at": "B1"},
    ]
    desk = play({"rules": rules, "map": field(8, 4) if rules == "d10" else SQUARES, "units": units})
    assert "@ where" in desk.press("+", "enter").bar
    assert "×2: where?" in desk.press("2", "@").bar
    new = desk.press("right", "right", "down", "enter").board["units"][2:]
    assert len(new) == 2 and "D2" in [each["at"] for each in new]


def test_a_template_of_several_words_needs_no_quotes():
    game = Game({"rules": "fifth", "map": SQUARES})
    game.do("reinforce bone walker", "reinforce bone walker 2 red team at=G3")
    found = [(each.name, each.side) for each in game.fight.units.values()]
    assert found == [("Bone walker", "foes"), *((f"Bone walker {n}", "red team") for n in (2, 3))]
    assert game.unit("Bone walker 2")["at"] == "G3"

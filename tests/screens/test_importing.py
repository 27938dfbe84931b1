"""The import page asks for a side only for units that have none."""

import pytest

from tracker.screens.home import HomePage


@pytest.mark.parametrize(
    "text",
    [
        "Name,Side,UPP\nAna,crew,777777\nBo,foes,888888\n",
        "rules: ugm\nunits:\n  - {name: Ana, side: crew}\n  - {name: Bo, side: foes}\n",
    ],
)
def test_no_side_is_asked_for_when_every_unit_has_one(sit, text):
    desk = sit(HomePage).press("I").paste(text)
    assert "side foes" in desk.text
    assert desk.press("enter").encounter.fight.sides == ["crew", "foes"]


def test_the_answer_moves_only_those_that_have_no_side(sit):
    desk = sit(HomePage).press("I").paste("Name,Side,UPP\nAna,,777777\nBo,foes,888888\n")
    assert "On which side?" in desk.press("enter").text
    desk.press("crew", "enter")
    assert [desk.unit(name)["side"] for name in ("Ana", "Bo")] == ["crew", "foes"]


def test_beside_a_party_the_others_are_foes_by_default(sit):
    desk = sit(HomePage).press("I").paste("creatures:\n  - Guide, 6, 12, ally\n  - Orc, 9, 13\n")
    desk.press("enter", "enter")
    assert [desk.unit(name)["side"] for name in ("Guide", "Orc")] == ["party", "foes"]

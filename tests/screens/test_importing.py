"""The import page: sides, the library, and a fight's own rules."""

import pytest

from tests.files.importing import fixture, own_game
from tests.support import saved
from tracker.encounter import Encounter
from tracker.files.games import source_of
from tracker.screens.fight.gm_page import FightPage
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


def test_what_is_kept_in_the_library_can_reinforce_the_fight(play):
    desk = play({"rules": "fifth", "units": [{"name": "Ana", "side": "party"}]})
    desk.press("I").paste(fixture("blocks.json"))
    assert "Kept 2 templates" in desk.press("l").text
    desk.press("escape", "+", "fen", "enter", "enter", "enter")
    assert desk.unit("Fen Wyrm")["pools"]["hp"] == 90


@pytest.mark.parametrize(
    "text",
    [
        "creatures:\n  - Newt, 5, 12\n",
        "Name,HP,Rules\nNewt,5,mine\n",
        "rules: mine\nunits:\n  - {name: Newt, hp: 5}\n",
    ],
)
def test_a_fight_imports_by_its_own_rules_when_their_file_is_gone(sit, home, text):
    own_game(home, source_of("fifth"))
    save = saved({"rules": "mine", "units": [{"name": "Ana", "side": "party"}]}).save
    (home / "games" / "mine.yaml").unlink()
    desk = sit(lambda: FightPage(Encounter(save, interactive=True))).press("I").paste(text)
    assert desk.press("enter", "enter").unit("Newt")["pools"]["hp"] == 5

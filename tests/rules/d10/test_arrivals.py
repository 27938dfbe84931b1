"""Surprise, and the AP of units that come or get up before the first attack."""

from itertools import permutations

import msgspec
import pytest

from tests.rules.d10.fights import CONCEALED, duel, has, sheet
from tests.support import Game


@pytest.mark.parametrize("unseen", ["cloaked", "dark"])
def test_an_attacker_that_its_target_cannot_see_surprises_it(unseen):
    def level(more=""):
        return duel().do(f"set Bo {unseen}=yes", f"Bo: attack Ana roll=10 {more}").last["level"]

    assert (level(), level("surprise=no")) == (5, 4)


def test_a_concealed_attacker_is_no_surprise():
    assert duel(bo=CONCEALED).do("Bo: attack Ana roll=10").last["level"] == 4


@pytest.mark.parametrize("mending", ["heal Ana 3", "set Ana hp=3"])
def test_a_unit_that_starts_out_has_ap_once_it_is_up(mending):
    has(duel({"hp": 0, "max_hp": 3}).do(mending), "Ana", ap=2)


def test_but_not_once_the_fight_has_begun():
    game = duel({"hp": 0, "max_hp": 3}).do("add Cy side=crew", "Cy: attack Bo roll=10")
    has(game.do("heal Ana 3"), "Ana", ap=0)


@pytest.mark.parametrize("offing", [2, 9])
def test_defence_ap_do_not_depend_on_who_was_added_first(offing):
    units = [{"name": "Ana", "side": "crew"}, {"name": "Bo", "side": "foes"}]
    together = Game({"rules": "d10", "offing": offing, "units": units})
    for order in permutations(units):
        game = Game({"rules": "d10", "offing": offing})
        game.do(*(f"add {each['name']} side={each['side']}" for each in order))
        assert [game.pools(n) for n in ("Ana", "Bo")] == [together.pools(n) for n in ("Ana", "Bo")]


def test_a_side_is_not_told_the_name_of_a_prisoner_that_it_never_saw():
    game = duel().do("set Ana betrayals=Shade")
    assert sheet(game, "Ana")["Its side betrayed"] == "Shade"
    assert sheet(game, "Ana", "crew")["Its side betrayed"] == "1 prisoner"


def test_the_state_grows_with_the_units_however_many_sides_they_are_on():
    def size(sides):
        units = [{"name": f"Hand{n}x", "side": f"side {n}", "count": 10} for n in range(sides)]
        game = Game({"rules": "d10", "units": units}).do("round", "round", "round")
        assert "dark" in game.status("Hand0x 1")
        return len(msgspec.json.encode(game.fight))

    assert size(12) < 3.2 * size(4)

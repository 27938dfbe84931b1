"""Building a fight in the app: arming a new party, and adding its enemies."""

import pytest

from tests.kit.armoury import armed, scenario
from tracker.engine.order import Order
from tracker.screens.home import HomePage


def party(sit, game):
    desk = sit(HomePage).press("n", game, "P", "Ana,Bo,Cy", "enter")
    return desk.press("*") if desk.encounter.waiting else desk


def held(desk):
    return [unit["held"] for unit in desk.board["units"]]


@pytest.mark.parametrize("game", ["s", "u"])
def test_a_new_party_of_travellers_is_seen_to_be_unarmed_and_one_key_arms_it(sit, game):
    desk = party(sit, game)
    assert desk.text.count("unarmed") == 3
    assert "no weapon yet: Ana, Bo and Cy" in desk.bar
    assert "W arm" in desk.bar
    desk.press("W", "rif", "enter", "enter", "no w", "enter")
    assert held(desk) == ["Rifle", "Rifle", None]
    assert "Bo Rifle" in " ".join(desk.text.split())
    assert "no weapon yet: Cy" in desk.bar
    assert held(desk.press("u")) == [None] * 3


@pytest.mark.parametrize("rules", ["uwom", "cepheus", "fifth"])
def test_so_is_a_party_in_any_game_whose_library_has_weapons(play, rules):
    desk = play({"rules": rules, "units": [{"name": "Ana", "side": "crew"}]})
    assert desk.press("W", "enter").unit("Ana")["held"]


def test_a_party_that_comes_armed_is_not_told_to_arm(sit):
    assert "W arm" not in party(sit, "t").bar


def test_once_the_fight_has_begun_only_whoever_acts_is_armed(sit):
    desk = party(sit, "u").press("+", "guard", "enter", "enter", "n")
    assert "W arm" not in desk.bar
    assert held(desk.press("W", "smg", "enter")) == [None, "SMG", None, "Pistol"]


def sides(desk):
    return [unit["side"] for unit in desk.board["units"]][3:]


def test_adding_units_asks_the_same_each_time_so_one_can_type_ahead(sit):
    desk = party(sit, "u").press("+", "gu", "enter", "2", "enter", "+", "th", "enter", "enter")
    assert (sides(desk), desk.encounter.waiting) == (["foes"] * 3, None)


def test_another_side_is_a_key_beside_the_count(sit):
    desk = party(sit, "u").press("+", "gu", "enter")
    assert "how many join foes?" in desk.bar
    assert "how many join party?" in desk.press("p").bar
    desk.press("enter", "+", "th", "enter", "/", "gang", "enter", "2", "enter")
    assert sides(desk) == ["party", "gang", "gang"]


@pytest.mark.parametrize("rules", ["ugm", "snapshot", "tne"])
@pytest.mark.parametrize("verb", ["flee", "damage", "condition"])
def test_the_dead_are_not_listed(rules, verb):
    game = armed(rules).do("set Bo dead=yes" if rules == "tne" else "damage Bo 99", "round")
    choices = game.question(Order(verb, guided=True)).choices
    assert [each.label for each in choices] == ["Ana", "Cy"]


def test_foes_who_are_added_before_the_map_are_not_in_the_players_log(sit):
    desk = party(sit, "u").press("+", "gu", "enter", "enter", "@", "enter", "escape", "v")
    assert "arrive" in desk.text and "Guard arrives" not in desk.text


def test_each_roll_of_a_wound_is_listed_beside_its_own_line(play):
    desk = play(scenario("snapshot", gun={"damage": "2D"}))
    desk.command("!Ana: attack Bo roll=6,5 damage=3,2").press("*", "z")
    rows = {
        row.split()[2]: row for row in desk.text.splitlines() if " 6 5 " in row or " 3 2 " in row
    }
    assert "6+5" in rows["roll"] and "3+2" in rows["damage"]


def test_a_new_d10_party_is_armed_by_the_same_key(sit):
    desk = party(sit, "d").press("W", "rifle", "enter", "enter", "enter")
    assert held(desk) == ["long rifle"] * 3

"""Spells that stay: an aura round their caster, or an area on the map."""

import pytest

from tests.rules.written.fifth import DAGGER, fight
from tests.rules.written.test_fifth_areas import field
from tracker.engine.order import Order

GUARDIANS = 'attack Mira with="Spirit guardians"'


def marked(game, side=None):
    ground = game.board(side).map
    places = [(x, y) for x in range(ground.columns) for y in range(ground.rows)]
    return {ground.name(each) for each in places if ground.cell(each).danger}


def hp(game, at):
    return game.pools(f"Orc{at}x")["hp"]


@pytest.mark.parametrize("casting", [GUARDIANS, "concentrate Spirit guardians"])
def test_an_aura_hurts_nobody_until_an_enemy_starts_a_turn_in_it(casting):
    game = field("Spirit guardians", "E3", "H3").do("add Bo side=party at=B3 initiative=0", casting)
    assert hp(game, "E3") == 99
    assert hp(game.do("next save=1 damage=1,2,3"), "E3") == 93
    game.do("next", "next")
    assert (game.json()["active"], hp(game, "H3"), game.pools("Bo")["hp"]) == ("Bo", 99, 10)


def test_its_key_asks_for_no_target_and_it_is_not_cast_twice():
    game = field("Mace, Spirit guardians", "H3", counters="3rd 1, 4th 1")
    game.do(Order("attack", None, {"with_": "Spirit guardians", "slot_": "4"}, guided=True))
    assert "up already" in game.refusal(GUARDIANS)
    game.do("set OrcH3x at=E3", "next save=20 damage=2,2,2,2")
    assert (hp(game, "H3"), game.pools("Mira")["3rd"], game.pools("Mira")["4th"]) == (95, 1, 0)


def test_one_who_walks_in_saves_once_in_its_turn():
    game = field("Spirit guardians", "H3").do(GUARDIANS, "next", "move F3 save=1 damage=1,1,1")
    assert hp(game.do("move G3", "move E3"), "H3") == 96


def test_auto_suffers_it_and_one_who_is_felled_gets_no_farther():
    game = field("Spirit guardians", "H3").do("set OrcH3x hp=1", GUARDIANS, "next", "auto")
    assert (game.status("OrcH3x"), game.unit("OrcH3x")["at"][0]) == (["dead"], "F")


def test_an_aura_goes_about_with_its_caster_and_hides_with_it():
    game = field("Spirit guardians", "H3").do(GUARDIANS)
    assert {"A1", "F5"} <= marked(game, "foes") and "G3" not in marked(game)
    assert "G3" in marked(game.do("move D3"))
    assert marked(game.do("set Mira hidden=yes"), "foes") == set()


@pytest.mark.parametrize("end", ["concentrate off", "damage Mira 99", "flee Mira", "remove Mira"])
def test_an_area_is_on_the_map_for_as_long_as_its_caster_keeps_it_up(end):
    game = field("Moonbeam", "H1").do("attack F3")
    assert marked(game) == {column + row for column in "EFG" for row in "234"}
    assert marked(game.do(end)) == set()


def test_a_beam_is_moved_for_nothing_but_a_web_is_cast_again():
    game = field("Moonbeam, Web", "H1", counters="2nd 3").do("attack F3 with=Moonbeam")
    assert marked(game.do("attack H5 with=Moonbeam")) == {"G4", "G5", "H4", "H5"}
    game.do("attack F3 with=Web", "attack H1 with=Web")
    assert (game.pools("Mira")["2nd"], "D5" in marked(game)) == (0, False)


def test_a_web_catches_a_friend_who_crosses_it_and_stops_it_there():
    game = field("Web", "H5").do("add Bo side=party at=C1 initiative=10", "attack G2", "next")
    game.do("move H1 save=1")
    assert (game.status("Bo"), game.unit("Bo")["at"][0]) == (["restrained"], "E")
    assert game.do("Mira: concentrate off").status("Bo") == []


def test_one_who_is_stuck_in_a_web_does_not_save_again():
    game = field("Web", "G3").do("attack G3", "next save=1", "next", "round")
    assert "save" not in game.do("next").said and game.status("OrcG3x") == ["restrained"]


def test_with_no_map_the_gm_is_reminded_and_p_leads_to_the_spell():
    game = fight({"weapons": [DAGGER, "Spirit guardians"], "counters": "3rd 1"})
    game.do('attack Wren with="Spirit guardians"', "next")
    assert game.json()["reminders"] == ["If Imp is in Wren's Spirit guardians, press p."]
    assert game.question(Order("reaction", guided=True)).default == "#u1"
    order = Order("reaction", "Wren", {"target": "Imp"}, {"roll": ["1"]}, guided=True)
    assert game.do(order).pools("Imp")["hp"] < 40 and game.pools("Wren")["3rd"] == 0


def test_auto_raises_an_aura_once_and_then_fights_on():
    game = field("Spirit guardians, Mace", "D3", counters="3rd 2").do("auto")
    assert "casts Spirit guardians" in game.said
    assert "Mace" in game.do("next", "round", "auto").said and game.pools("Mira")["3rd"] == 1


def test_a_caster_is_spared_by_its_own_aura_but_not_by_its_own_web():
    game = field("Spirit guardians, Web", "H5").do(GUARDIANS)
    assert "Spirit" not in game.do("round").said + game.do("move C2").said
    game.do("attack C2 with=Web", "round save=1")
    assert "Mira is in Mira's Web" in game.said and "restrained" in game.status("Mira")

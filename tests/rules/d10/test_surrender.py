import pytest

from tests.rules.d10.fights import CONCEALED, duel, field, has, sheet, span, unit
from tests.support import Game
from tracker.engine.roster.muster import entry_for


def captured(**scenario):
    game = duel(more=[unit("Di", "raiders")], **scenario)
    return game.do("Ana: attack Bo roll=10", "Bo: surrender Ana")


def test_an_offer_costs_any_ap_or_is_owed():
    game = duel(bo=CONCEALED).do("Bo: surrender Ana accept=no")
    has(game, "Bo", defence_ap=0, ap=2)
    has(game.do("Bo: move away", "Bo: surrender Ana accept=no", "round"), "Bo", ap=1)
    has(game.do("round"), "Bo", ap=2)


def test_a_prisoner_leaves_the_order_until_it_escapes():
    game = captured()
    assert game.order == ["Ana", "Di"]
    assert "is a prisoner" in game.refusal("Bo: move side")
    game.do("Ana: press Bo roll=4 regain=9")
    assert (game.order, span(game, "Ana", "Bo")) == (["Ana", "Bo", "Di"], 4)
    has(game, "Bo", op=4)


def test_a_captor_gains_once_for_each_prisoner():
    has(captured().do("press Bo roll=1", "Bo: surrender Ana"), "Ana", op=9)


def test_the_recon_roll_is_unmodified():
    game = captured().do("condition Bo dazed dm=-3", "set Bo suppressed=yes", "press Bo roll=5")
    assert (game.last["level"], game.last["outcome"]) == (5, "success")


def test_only_one_who_refuses_may_be_executed():
    game = captured()
    assert "neither refused" in game.refusal("execute Bo")
    assert game.do("press Bo roll=9 refuse=yes").status("Bo") == ["prisoner", "defiant"]
    assert game.do("Ana: execute Bo").status("Bo") == ["out"]


def test_a_pressed_unit_tries_to_revolt_when_newly_suppressed():
    game = captured().do("press Bo roll=9")
    assert game.unit("Bo")["side"] == "crew"
    game.do("!Di: attack Bo range=3 roll=5 revolt=9", "!Di: attack Bo roll=5 revolt=1")
    assert game.status("Bo") == ["pressed", "defiant", "suppressed"]
    game.do("round", "round", "!Di: attack Bo roll=5 revolt=2 regain=3")
    assert (game.unit("Bo")["side"], span(game, "Ana", "Bo")) == ("raiders", 2)
    has(game, "Bo", op=3)


def test_on_a_map_an_escape_moves_the_prisoner():
    game = duel({"at": "A1"}, {"at": "B1"}, map=field(8, 3))
    assert span(game.do("Bo: surrender Ana", "press Bo roll=5"), "Ana", "Bo") == 5


def test_a_betrayal_travels_with_the_party_and_not_with_a_template():
    game = captured().do("press Bo roll=1")
    ana = game.fight.units["u1"]
    carried = entry_for(game.rules, game.fight, ana, ["sheet", "lasting"])
    later = Game({"rules": "d10", "units": [carried]})
    assert sheet(later, "Ana")["Its side betrayed"] == "Bo"
    has(later, "Ana", op=9)
    rested = entry_for(game.rules, game.fight, ana, ["sheet"])
    assert ("betrayals" in rested, rested["op"]) == (False, "4")


def test_a_pressed_unit_has_its_captors_ranges():
    game = duel(more=[unit("Di", "raiders")]).do("Bo: move toward", "range Ana Di 5")
    game.do("Bo: surrender Ana", "press Bo roll=9")
    assert (span(game, "Bo", "Ana"), span(game, "Bo", "Di")) == (1, 5)
    game.do("Bo: surrender Di")
    assert (game.status("Bo"), span(game, "Bo", "Ana"), span(game, "Bo", "Di")) == ([], 5, 1)


def test_an_escape_is_from_all_of_the_captors_side():
    game = duel(more=[unit("Cy", "crew")]).do("Bo: surrender Ana", "press Bo roll=5")
    assert span(game, "Bo", "Ana") == span(game, "Bo", "Cy") == 5


@pytest.mark.parametrize("loss", ["damage Ana 99", "remove Ana"])
def test_a_fallen_captors_side_keeps_the_prisoner(loss):
    game = duel(more=[unit("Di", "raiders"), unit("Cy", "crew")]).do("Bo: surrender Ana", loss)
    assert "Cy presses Bo" in game.do("press Bo roll=9").said


def test_a_pressed_responder_leaves_the_role_to_its_own_side():
    game = captured().do("press Bo roll=9", "round")
    assert "Di is now the Responder" in game.said

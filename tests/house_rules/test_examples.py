"""The examples of docs/house-rules.md, played."""

import pytest

from tests.kit.armoury import every_game, health, scenario
from tests.support import Game
from tracker.engine.errors import Refusal


def fight(rules, name, ana=(), gun=(), bo=(), **more):
    written = scenario(rules, ana, gun, house_rules=name, **more)
    written["units"][1] |= bo
    return Game(written)


def test_a_cost_is_changed_and_an_action_is_added():
    game = fight("snapshot", "cutters")
    full = game.pools("Ana")["ap"]
    assert game.do("attack Bo aimed roll=1,1").pools("Ana")["ap"] == full - 6
    assert game.do("act cut-through-a-bulkhead").pools("Ana")["ap"] == full - 6 - 12
    assert "cut through a bulkhead" in game.said


@pytest.mark.parametrize(("damage", "lost"), [(3, 8), (4, 0)])
def test_only_a_small_first_wound_costs_ap(damage, lost):
    game = fight("snapshot", "cutters")
    full = game.pools("Bo")["ap"]
    assert game.do(f"damage Bo {damage}").pools("Bo")["ap"] == full - lost


def test_every_unit_gets_three_ap_and_melee_is_two_easier():
    game = fight("d10", "tuesday", range=0).do("round")
    plain = Game(scenario("d10", range=0)).do("round")
    assert game.pools("Bo")["ap"] == plain.pools("Bo")["ap"] + 1
    assert "+2 melee" in game.do("Ana: attack Bo roll=10").said


def test_hits_land_by_the_gms_own_table_and_wound_by_its_multiples():
    game = fight("tne", "anatomy").do("Ana: attack Bo roll=5 location=2 damage=4")
    assert "Hit in the neck" in game.said
    bo = game.fight.units["u2"]
    assert bo.thresholds("neck") == (3, 10, 19)
    assert "Hit in the right leg" in game.do("round", "Ana: attack Cy roll=5 location=12").said


@pytest.mark.parametrize(("armour", "taken"), [("mesh", 3), ("4", 1), ("cloth", 0), ("", 5)])
def test_armour_comes_off_the_damage(armour, taken):
    game = fight("ugm", "veterans", bo={"armour": armour}).do("Ana: attack Bo roll=6,6 damage=5")
    assert sum(game.fight.units["u2"].lost) == taken
    assert (f"−{5 - taken} armour" in game.said) == (taken < 5)


def test_a_stunner_suppresses_with_the_usual_save():
    game = fight("d10", "tuesday", gun={"traits": "stunner"}, bo={"op": 0})
    game.do("Ana: attack Bo roll=2 save=10")
    assert game.pools("Bo")["hp"] == 3
    assert "suppressed" in game.status("Bo")
    game.do("round", "Ana: draw Sabre", "Ana: attack Bo roll=2")
    assert "stunner" not in game.said


@pytest.mark.parametrize(("roll", "damage"), [(1, 2), (3, 3)])
def test_a_natural_one_does_double_damage(roll, damage):
    game = fight("d10", "tuesday").do(f"Ana: attack Bo roll={roll}")
    assert game.last["damage"] == damage


@every_game
def test_a_unit_burns_until_it_rolls_five_or_six(rules):
    game = fight(rules, "hazards").do("condition Bo burning")
    before = health(game, "Bo")
    game.do("round trait=1,4")
    assert health(game, "Bo") != before
    assert "burning" in game.status("Bo")
    game.do("round trait=1,5")
    assert "burning" not in game.status("Bo")
    assert sum("Bo (burning): " in line and " damage (" in line for line in game.log()) == 2


@pytest.mark.parametrize(
    ("band", "wound", "bonus"),
    [("long", 0, True), ("very-long", 0, True), ("medium", 0, False), ("long", 1, False)],
)
def test_a_marksman_is_better_far_off_until_wounded(band, wound, bonus):
    game = fight("ugm", "veterans", ana={"traits": "marksman"})
    game.do(f"damage Ana {wound}", f"Ana: attack Bo range={band} roll=1,1")
    assert ("+1 marksman" in game.said) == bonus


def test_a_troll_heals_unless_it_burns():
    game = fight("uwom", "trolls", bo={"traits": "troll"}).do("damage Bo 10", "round")
    assert game.pools("Bo")["hp"] == 23
    assert game.do("condition Bo burning", "round").pools("Bo")["hp"] == 23


def test_luck_rerolls_one_miss_in_a_fight():
    game = fight("snapshot", "luck", {"traits": "lucky", "counters": "luck 2"}, {"magazine": 9})
    assert (
        game.question("attack Bo snap roll=1,1").prompt
        == "Ana (lucky), 8 short (rolled 2): Roll again?"
    )
    assert game.do("attack Bo snap roll=1,1 choose=no").pools("Ana")["luck"] == 2
    game.do("attack Bo snap roll=1,1,6,6 choose=yes")
    assert (game.last["outcome"], game.pools("Ana")["luck"]) == ("hit", 1)
    assert "lucky" not in game.do("attack Bo snap roll=1,1").said


def test_a_medkit_is_used_on_somebody():
    game = fight("snapshot", "luck", {"traits": "medkit"}).do(
        "damage Bo 5", "use medkit on=Bo trait=4"
    )
    assert (sum(game.fight.units["u2"].lost), game.pools("Ana")["ap"]) == (1, 32 - 4)
    assert "Ana patches Bo up." in game.log("crew")


@every_game
def test_a_side_that_is_half_down_may_flee(rules):
    game = fight(rules, "hazards").do("add Di side=foes", "add Ed side=foes", "flee Ed")
    assert "morale" not in game.said
    game.do("flee Di trait=3,3,3,4")
    assert [unit.name for unit in game.fight.everyone.values() if not unit.away] == ["Ana", "Cy"]


def test_a_set_for_another_game_is_refused():
    with pytest.raises(Refusal, match="for d10, and this fight is ugm"):
        fight("ugm", "tuesday")

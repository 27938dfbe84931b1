"""Fifth edition: healing spells, regeneration and opportunity attacks."""

import pytest

from tests.rules.written.fifth import DAGGER, fight
from tests.support import Game
from tracker.engine.order import Order

CLERIC = {"weapons": ["Cure wounds 1d8+4", DAGGER, "Healing word"], "counters": "1st 2 night"}
TROLL = {"regenerates": 10, "stopped_by": "acid, fire", "rises": True, "resist": []}


def test_a_cure_heals_and_spends_its_slot():
    game = fight(CLERIC).do("damage Wren 9", "cure Wren healing=3")
    assert (game.pools("Wren")["hp"], game.pools("Wren")["1st"]) == (10, 1)
    assert "Wren uses Cure wounds on Wren." in game.said


def test_a_cure_takes_a_total_and_another_spell():
    game = fight(CLERIC).do("damage Wren 9", 'cure Wren with="Healing word" healing==6')
    assert game.pools("Wren")["hp"] == 9


def test_no_cure_without_a_slot():
    game = fight(CLERIC).do("spend 1st 2")
    assert "no 1st left" in game.refusal("cure Wren")


def test_an_attack_passes_over_what_heals():
    assert "Imp, Dagger" in fight(CLERIC).do("attack Imp roll=2").said
    assert "Imp, unarmed" in fight({"weapons": "Healing word"}).do("attack Imp roll=2").said
    assert "is for a friend" in fight(CLERIC).refusal('attack Imp with="Healing word"')


def test_a_cure_leaves_the_weapon_in_hand():
    game = fight({"weapons": [DAGGER, "Healing potion"]}).do("cure Wren healing=1,1")
    assert game.unit("Wren")["held"] == "Dagger"


def test_one_with_nothing_that_heals_cannot_cure():
    assert "carries nothing that heals" in fight().refusal("cure Wren")


def test_auto_cures_only_the_fallen():
    game = fight(CLERIC).do("add Bo side=party hero=yes initiative=1", "damage Bo 4", "auto")
    assert "Cure wounds" not in game.said
    game = fight(CLERIC).do("add Bo side=party hero=yes initiative=1", "damage Bo 10", "auto")
    assert game.pools("Bo")["hp"] > 4


def test_a_troll_regenerates_as_its_turn_starts():
    assert fight(imp=TROLL).do("damage Imp 15", "next").pools("Imp")["hp"] == 35


def test_fire_stops_it_for_one_turn():
    game = fight(imp=TROLL).do("damage Imp 15 type=fire")
    assert "seared" in game.status("Imp")
    assert game.do("next").pools("Imp")["hp"] == 25
    assert game.do("next", "next", "next", "next").pools("Imp")["hp"] == 35


def test_fire_to_which_it_is_immune_stops_nothing():
    game = fight(imp=TROLL | {"immune": "fire"}).do("damage Imp 15", "damage Imp 5 type=fire")
    assert game.do("next").pools("Imp")["hp"] == 35


def test_a_troll_gets_up_and_has_its_turn():
    game = fight(imp=TROLL).do("damage Imp 99")
    assert "dead" not in game.status("Imp")
    assert "gets up" in game.json()["reminders"][0]
    assert (game.do("next").active, game.pools("Imp")["hp"]) == ("Imp", 10)


def test_a_troll_that_is_burnt_while_down_dies_on_its_turn():
    game = fight(imp=TROLL).do("damage Imp 99", "damage Imp 1 type=fire", "next")
    assert (game.status("Imp"), game.active) == (["dead"], "Ogre")


def test_one_that_only_regenerates_is_dead_at_0():
    assert fight(imp={"regenerates": 5}).do("damage Imp 99").status("Imp") == ["dead"]


def beside_an_orc():
    units = [
        {"name": "Wren", "side": "party", "at": "B1", "initiative": 20, "hp": 30},
        {"name": "Orc", "side": "foes", "at": "A1", "initiative": 5, "weapons": "Sword"},
    ]
    return Game({"rules": "fifth", "map": (". " * 8 + "\n") * 2, "units": units})


def test_leaving_an_enemy_offers_it_an_attack_from_where_it_was():
    game = beside_an_orc().do("move F1")
    assert game.json()["reminders"] == ["Orc may make an opportunity attack on Wren: press p."]
    assert game.do("Orc: reaction Wren roll=15 damage=4").pools("Wren")["hp"] == 23


@pytest.mark.parametrize(
    "lines",
    [
        ["move B2"],
        ["condition Orc stunned", "move F1"],
        ["Orc: reaction Wren roll=1", "move F1"],
        ["move D1", "move F1"],
    ],
)
def test_no_opportunity_where_there_is_none(lines):
    assert beside_an_orc().do(*lines).json()["reminders"] == []


def test_the_rays_that_are_left_are_counted():
    game = fight({"weapons": "Scorching ray"}).do("attack Imp roll=2")
    assert game.json()["reminders"] == ["Scorching ray: 2 more to aim."]
    assert game.do("attack Imp roll=2", "attack Imp roll=2").json()["reminders"] == []


@pytest.mark.parametrize("typed", ["Ash storm dc 15", "Ash storm dc 15 2d6"])
def test_a_part_before_the_dice_is_not_lost_in_the_name(typed):
    refusal = fight().refusal(f'set Wren weapons="{typed}"')
    assert "Ash storm 2d6 dc 15" in refusal and "Ash storm is not in the library" in refusal


def test_a_name_with_a_colon_may_hold_anything():
    game = fight().do('set Wren weapons="Old range 9: 2d6"')
    assert game.unit("Wren")["held"] == "Old range 9"


def test_both_ranges_may_be_typed_as_printed():
    [bow] = fight({"weapons": "Longbow 1d8 range 150/600"}).fight.units["u1"].carried
    assert (bow.range_, bow.long_) == (150, 600)


def test_a_troll_that_will_get_up_is_a_target_and_has_not_lost():
    game = fight(imp=TROLL).do("damage Imp 99")
    assert [each.label for each in game.question(Order("attack", guided=True)).choices] == [
        "Ogre",
        "Imp",
    ]
    assert game.do("damage Ogre 99").board().victor is None
    assert game.do("damage Imp 1 type=fire").board().victor == "party"
    assert "stopped" not in game.said


def test_a_cure_is_first_offered_to_one_who_is_down():
    game = fight(CLERIC).do("add Bo side=party hero=yes", "damage Wren 1", "damage Bo 10")
    assert game.question(Order("cure", "Wren", guided=True)).choices[0].label == "Bo"


@pytest.mark.parametrize(("rest", "hp"), [("for=1h", 7), ("for=8h", 12), ("full", 12)])
def test_drained_hit_points_come_back_with_a_nights_rest(rest, hp):
    game = fight().do("drain Wren 5", "heal Wren 9")
    assert game.pools("Wren")["hp"] == 7
    assert "heals only to 7" in game.said
    assert game.do(f"rest Wren {rest}").pools("Wren")["hp"] == hp


def test_the_blessed_add_a_d4_to_a_save():
    game = fight().do("condition Wren blessed", "save Wren con 12 roll=9,3")
    assert "= 12 (bless) for 12+, success" in game.said
    assert "11 for 12+, failure" in game.do("save Wren con 12 roll==11").said


def test_instant_death_goes_by_the_drained_maximum():
    assert fight().do("drain Wren 2", "damage Wren 20").status("Wren") == ["dead"]


def test_hit_dice_heal_with_con_and_come_back_after_a_night():
    game = fight({"hp": 40, "level": 3, "hit_die": 10, "con": 14}).do("damage Wren 30")
    assert game.do("catch-breath Wren 2 healing=10,1").pools("Wren")["hp"] == 25
    assert "has 1 hit dice left" in game.refusal("catch-breath Wren 2")
    assert "3 of 3" in game.do("rest Wren for=8h", "catch-breath Wren 3").said


@pytest.mark.parametrize(("save", "most"), [(1, 8), (20, 12)])
def test_a_weapon_that_drains_does_so_by_its_damage_after_a_failed_save(save, most):
    game = fight(imp={"weapons": "Touch 1d6 necrotic then con drains"})
    game.do("next", f"attack Wren roll=19 damage=4 save={save}", "heal Wren 9")
    assert game.pools("Wren")["hp"] == most


def test_a_dying_hero_still_saves_against_a_condition():
    game = fight().do("next", "until-save Wren poisoned con 10", "damage Wren 12", "next", "next")
    assert "poisoned" not in game.do("next death=12 save=20").status("Wren")


def test_auto_reminds_of_whom_a_save_is_for():
    claw = 'Claw 1d4 bonus 30 then con inflicts prone only "no elf"'
    assert "only for no elf" in fight(imp={"weapons": claw}).do("next", "auto").said

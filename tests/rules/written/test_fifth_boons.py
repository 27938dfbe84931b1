"""Spells that do no damage."""

import pytest

from tests.rules.written.fifth import DAGGER, fight
from tests.rules.written.test_fifth_areas import field
from tracker.engine.order import Order


def caster(*spells, **more):
    return fight({"weapons": [DAGGER, *spells], "counters": "1st 2, 2nd 2, 3rd 2", **more})


@pytest.mark.parametrize(
    ("spell", "ac"), [("Shield of faith", 16), ("Haste", 16), ("Mage armor", 17)]
)
def test_a_ward_adds_to_the_armour_class_that_is_shown_and_rolled_against(spell, ac):
    game = caster(spell, dex=18).do(f'cure Wren with="{spell}"', "next")
    assert game.pools("Wren")["ac"] == ac
    assert f"for {ac}+, miss" in game.do(f"attack Wren roll={ac - 6}").said


def test_mage_armor_is_no_worse_than_armour_and_ends_overnight():
    game = caster("Mage armor").do("cure Wren")
    assert (game.pools("Wren")["ac"], game.status("Wren")) == (14, ["armoured"])
    assert game.do("rest Wren for=8h").status("Wren") == []


def test_the_hasted_go_twice_as_far():
    game = field("Haste", "A1", speed=10).do("cure Mira")
    assert game.do("move G3", "round", "move C3").unit("Mira")["at"] == "C3"


def test_bane_takes_a_die_off_attacks_and_saves():
    game = caster("Bane").do("attack Imp with=Bane roll=1", "next")
    assert "= 13 (bane) for 14+, miss" in game.do("attack Wren roll=10,2").said
    assert "= 9 (bane) for 10+, failure" in game.do("save Imp wis 10 roll=12,3").said


@pytest.mark.parametrize("spell", ["Misty step", "Blur", "Darkness 0 spends 2nd concentration"])
def test_a_spell_on_its_caster_asks_nothing_and_spends_its_slot(spell):
    game = caster(spell)
    name = game.fight.units["u1"].carried[1].name
    game.do(Order("attack", None, {"with_": name}, guided=True))
    assert (f"Wren casts {name}." in game.said, game.pools("Wren")["2nd"]) == (True, 1)
    assert game.fight.units["u1"].carried[0].name == "Dagger"
    assert ("blurred" in game.status("Wren")) == (name == "Blur")


def test_no_key_falls_back_on_such_a_spell_and_auto_casts_none():
    game = field("Misty step, Command, Mace", "G3", counters="2nd 1, 1st 0")
    assert "Mace" in game.do("auto").said and game.pools("Mira")["2nd"] == 1
    far = field("Misty step, Mace", "H3")
    assert "Mace reaches 5" in far.refusal(Order("attack", None, {"target": "#u2"}, guided=True))


def test_auto_closes_once_its_ranged_spell_has_no_slot():
    game = field("Guiding bolt, Mace", "G3", counters="1st 1").do("spend 1st", "auto")
    assert "Mace" in game.said


def test_a_bonus_action_is_none_of_the_turns_attacks():
    game = caster("Healing word", attacks=2).do("cure Wren", "attack Imp")
    assert game.json()["reminders"] == ["Wren has 1 of its 2 attacks left."]


@pytest.mark.parametrize("end", ["damage Imp 1", "Wren: concentrate off"])
def test_a_second_failure_against_sleep_is_the_last_save_and_lasts_until_it_is_woken(end):
    game = caster("Sleep").do("attack Imp,Ogre with=Sleep roll=1,1", "next")
    assert "incapacitated" in game.refusal("attack Wren")
    game.do("next save=1", "next save=20")
    assert (sorted(game.status("Imp")), game.status("Ogre")) == (["asleep", "unconscious"], [])
    assert "save" not in game.do("round", "next", "next").said
    assert game.do(end).status("Imp") == []


def test_invisibility_helps_one_attack_and_ends_with_it():
    game = caster("Invisibility").do("cure Wren")
    assert "(advantage" in game.do("attack Imp").said
    assert "(advantage" not in game.do("attack Imp").said


def test_only_the_dying_are_spared():
    game = caster("Spare the dying").do("add Bo side=party hero=yes")
    assert "not dying" in game.refusal("Wren: cure Bo")
    assert "stable" in game.do("damage Bo 10", "Wren: cure Bo").status("Bo")


def test_with_no_map_a_second_web_takes_a_slot_but_a_newcomer_to_the_first_does_not():
    game = caster("Web").do("attack Imp with=Web roll=1", "next")
    assert game.json()["reminders"] == []
    assert game.do("next", "Wren: reaction Ogre with=Web").pools("Wren")["2nd"] == 1
    assert game.do("round", "attack Imp with=Web").pools("Wren")["2nd"] == 0


def test_second_wind_is_for_nobody_else_and_the_key_goes_on_to_the_potion():
    game = caster("Second wind", "Healing potion").do("add Bo side=party", "damage Bo 9")
    assert "only for Wren" in game.refusal("Wren: cure Bo")
    order = Order("cure", "Wren", {"target": "Bo"}, guided=True)
    assert "uses Healing potion on Bo" in game.do(order).said


def test_between_rounds_the_spell_that_is_named_is_the_one_that_is_cast():
    game = caster("Bless", "Healing word").do("next", "next", "next")
    asked = game.question(Order("cure", "Wren", guided=True, forced=True))
    assert [each.label for each in asked.dials] == ["Healing word"]


def test_misty_step_gets_one_out_of_a_grapple_and_away_unopposed():
    game = field("Misty step", "B3", speed=5).do("condition Mira grappled")
    game.do('attack Mira with="Misty step"', "move H3")
    assert (game.unit("Mira")["at"], game.json()["reminders"]) == ("H3", [])


def test_a_spell_that_still_has_the_librarys_dc_is_queried_until_one_is_given():
    game = caster("Sacred flame", "Fire bolt 1d10 bonus 7", level=5, int=18)
    assert "DC may be 15" in game.do('attack Imp with="Sacred flame"').said
    assert "DC may" not in game.do('attack Imp with="Fire bolt"').said
    assert "DC may" not in game.do("spell-dc Wren 13", 'attack Imp with="Sacred flame"').said


def test_a_spell_is_described_without_its_lack_of_damage_and_with_its_sentence_last():
    asked = caster("Command").question(Order("attack", guided=True).asking("with_"))
    assert asked.choices[1].detail.startswith("range 60, save wis, dc 13, spell. It obeys")


def test_bless_does_not_help_the_spell_that_ends_it():
    game = caster("Bless", "Spiritual weapon").do("cure Wren")
    assert "3 +5 bonus = 8 for" in game.do('attack Imp with="Spiritual weapon" roll=3').said


def test_a_strength_check_gets_one_out_of_a_web():
    game = caster("Web").do("attack Imp with=Web roll=1", "ability-check Imp int 5 roll=19")
    assert game.do("ability-check Imp str 13 roll=2").status("Imp") == ["restrained"]
    assert game.do("ability-check Imp str 13 roll=19").status("Imp") == []

"""Fifth edition, by its keys."""

import pytest


def test_half_that_was_typed_can_be_switched_off(play):
    desk = play("kiln").command('save Drake dex 10 for="4d6 cold half"')
    assert "half: yes" in desk.bar
    assert "half: yes" not in desk.press("h").bar


def test_what_may_give_advantage_is_named_beside_its_key(play):
    desk = play("kiln").command("set party advantage_from=Ambush")
    bar = desk.press("a", "enter").bar
    assert "a advantage (Ambush)  d disadvantage" in bar and "()" not in bar


def test_initiative_takes_the_players_totals(play):
    desk = play("kiln").press("j", "enter", "=")
    assert "The totals of Brand, Wren and Ysolde" in desk.bar
    desk.press(*"4 27 9", "enter")
    assert "Wren's turn" in desk.text


def test_damage_takes_a_total_which_can_be_put_right(play):
    desk = play("kiln").command("!Brand: attack Drake roll=15")
    assert "= total" in desk.bar
    assert "♥34/45" in desk.press("=", "1", "1", "enter").text
    assert "♥36/45" in desk.press("z", "a", "9", "enter", "enter").text


def test_the_board_names_what_is_concentrated_on(play):
    assert "concentrating: Bless" in play("kiln").command("concentrate Ysolde Bless").text


def test_each_roll_to_put_right_has_its_own_line(play):
    desk = play("kiln").command("concentrate Ysolde Bless")
    desk.command("damage Ysolde 2d6 roll=3,4 concentration=3").press("z")
    [line] = [each for each in desk.text.splitlines() if "concentration 3" in each]
    assert "con save: 3" in line


def test_only_the_conditions_that_it_has_are_offered_for_clearing(play):
    desk = play("kiln").command("condition Wren prone", "condition Brand stunned")
    desk.press("C", desk.unit("Wren")["key"])
    assert "prone" not in desk.press("enter").unit("Wren")["status"]


def test_a_list_puts_first_what_begins_just_as_typed(play):
    desk = play("kiln").command("!Brand: attack Drake").press("w", *"fireb")
    assert desk.text.index("Fireball") < desk.text.index("Fire bolt")


def test_a_condition_is_not_hidden_behind_bloodied(play):
    desk = play("kiln").command("add Rat count=8", "damage Wren 13", "condition Wren incapacitated")
    assert "♥11/24 incapacitated" in desk.text


def test_a_space_between_two_small_dice_rolls_neither(play):
    for name, keys in ("spaced", "4 4"), ("listed", "4,4"):
        desk = play("kiln", name=name).command("!Brand: attack Drake roll=20").press(*keys)
        assert "Damage to Drake: 4+4 " in desk.text and "no answer" not in desk.text
    desk = play("kiln", name="rest").command("!Brand: attack Drake roll=20").press("4", " ")
    assert "Space rolls the rest" in desk.bar
    assert "Damage to Drake: 4+" in desk.press(" ").text


def test_totals_are_asked_with_every_name_and_slots_by_their_level(play):
    desk = play("kiln").command("party Odo, Sly side=party", "counter Brand slot3 2")
    assert "Ysolde, Odo and Sly" in " ".join(desk.press("j", "enter", "=").bar.split())
    desk.press("escape", "escape").command("!Brand: spend slot3")
    assert "Brand spends 1 of slot3, and has 1 left." in desk.text


def lair(play, **drake):
    breath = "Breath 2d6 fire save dex half recharge 5 range 15 blast 1"
    units = [
        {"name": "Drake", "side": "foes", "at": "A1", "initiative": 9} | drake,
        {"name": "Bo", "side": "party", "at": "D1", "initiative": 2, "hp": 90},
        {"name": "Cy", "side": "party", "at": "E1", "initiative": 1, "hp": 90},
    ]
    units[0].setdefault("weapons", f"Bite 1d6 piercing, {breath}")
    return play({"rules": "fifth", "map": ". . . . . .\n. . . . . .\n", "units": units})


def test_a_breath_is_placed_and_then_put_away(play):
    desk = lair(play).press("a", "b")
    assert "Map, 5 ft squares" in desk.text
    assert "It would catch Bo and Cy." in desk.bar and "So it is the Breath." in desk.text
    assert "Damage to Cy" in desk.press("enter", "*").text
    assert "Drake attacks whom?" in desk.press("a").bar


def test_a_spent_blast_in_hand_gives_way_to_a_weapon_that_needs_a_target(play):
    desk = lair(play, weapons="Fireball, Bow", counters="3rd 1").command("Drake: spend 3rd")
    assert "Drake uses the Bow on whom?" in desk.press("a").bar
    assert "Drake → Bo" in desk.press("b").bar


def test_a_bow_has_disadvantage_beside_an_enemy_unless_that_is_hidden(play):
    desk = lair(play, weapons="Bow", at="C1")
    assert "disadvantage: close quarters" in desk.press("a", "c").bar
    desk.press("escape").command("set Bo hidden=yes")
    assert "close quarters" not in desk.press("a", "c").bar


def test_a_space_between_dice_of_two_sizes_or_two_units_rolls_none(play):
    desk = lair(play, weapons="Bite 1d8 piercing extra 2d6 fire", at="C1")
    assert "Damage to Bo: 5 +2+3 = 10" in desk.press("a", "b", *"15", *"5 2 3").text
    desk.command("save party dex 12").press(*"15 7")
    assert "Bo, dex save: 15" in desk.text and "Cy, dex save: 7" in desk.text


def test_a_save_says_what_it_is_against_and_that_nobody_was_exempted(play):
    claws = 'Claws 1d4 slashing then con inflicts paralyzed only "no elf"'
    desk = lair(play, weapons=claws, at="C1").press("a", "b", *"15", "4", "y")
    assert "Bo counts as" in desk.text
    assert "Bo must save against the Claws." in desk.text
    assert "Is Bo " in desk.press("backspace").bar


def test_the_weapon_may_be_chosen_before_the_target(play):
    desk = play("kiln").press("a", "w", *"unarm", "enter")
    assert "attacks whom?" in desk.bar and "w unarmed" in desk.bar
    assert "unarmed" in desk.press("enter").bar


def test_cure_is_offered_only_to_one_who_can_and_attack_not_to_the_helpless(play):
    desk = play("kiln")
    assert "b cure" not in desk.bar
    assert "b cure" in desk.command('set Ysolde weapons="Sword, Healing potion"').bar
    bar = desk.command("damage Wren 9").press("b", "enter", "=", "5", "enter").bar
    assert "♥20/24" in desk.text and "a attack" in bar
    assert "a attack" not in desk.command("condition Ysolde paralyzed").bar


@pytest.mark.parametrize(("rules", "wolf", "key"), [("fifth", "o", "w"), ("ugm", "w", "W")])
def test_the_weapon_has_a_key_though_a_targets_name_begins_with_it(play, rules, wolf, key):
    units = [
        {"name": "Mira", "side": "party", "weapons": "Dagger"},
        {"name": "Wolf", "side": "foes"},
    ]
    desk = play({"rules": rules, "units": units}).press("!", "a", "m")
    assert (f"{wolf} Wolf" in desk.bar, f"{key} Dagger" in desk.bar) == (True, True)
    assert "which weapon" in desk.press(key).bar


def test_the_bar_says_when_one_who_falls_loses_the_turn(play):
    desk = play("kiln")
    name = desk.encounter.fight.units[desk.encounter.fight.active].name
    desk.press("d", desk.unit(name)["key"], "999", "enter")
    assert f"{name} is down, so its turn has ended." in desk.bar


def test_a_blast_that_is_chosen_first_goes_straight_to_its_square(play):
    orc = {"name": "Orc", "side": "foes", "initiative": 1, "at": "H1"}
    mira = {"name": "Mira", "side": "party", "initiative": 9, "weapons": "Mace, Fireball"}
    desk = play({"rules": "fifth", "map": "........\n" * 2, "units": [orc, mira | {"at": "A1"}]})
    assert "Where does the Fireball land" in desk.press("a", "w", "fireb", "enter").bar


def test_clearing_is_offered_to_one_who_has_a_condition(play):
    desk = play("kiln")
    assert "C clear" not in desk.bar
    assert "C clear" in desk.command("condition party,foes prone").bar


def test_a_long_prompt_leaves_every_dial_in_the_bar(play):
    desk = play("kiln").command(
        'set Drake resist="slashing (from nonmagical weapons that are not silvered)"',
        "condition Drake glimmering",
        "condition party poisoned",
        "!Brand: attack Drake",
    )
    assert "g waive" in desk.bar


def test_an_enter_typed_after_a_die_answers_no_yes_or_no(play):
    claw = 'Claw 1d4 bonus 9 then con inflicts prone only "a creature other than an elf or undead"'
    units = [{"name": "Ghoul", "side": "foes", "initiative": 9, "weapons": claw}]
    desk = play({"rules": "fifth", "units": [*units, {"name": "Mira", "side": "party"}]})
    desk.command("!Ghoul: attack Mira roll=15").press("2", "enter")
    assert all(each in desk.bar for each in ("Is Mira a creature", "undead", "y yes"))


def test_a_result_is_in_the_bar_while_the_map_hides_the_log(play):
    units = [{"name": "Mira", "side": "party"}, {"name": "Orc", "side": "foes"}]
    desk = play({"rules": "fifth", "map": ("." * 30 + "\n") * 20, "units": units})
    assert "HP 10 → 7" in desk.press("tab", "tab").command("damage Orc 3").bar


def test_a_count_typed_after_a_templates_name_goes_on_to_the_next_question(play):
    desk = play("kiln").press("+", "guard 3", "enter")
    assert "guard: how many join foes?" in desk.bar
    assert "Guard 3" in desk.press("enter").text


def test_the_blessed_may_still_be_given_advantage(play):
    desk = play("kiln").command("condition party blessed").press("a", "enter", "a")
    assert all(each in desk.bar for each in ("+d4", "bless", "Type 2d20"))


@pytest.mark.parametrize("typed", ["1216", "12 16", "3 17"])
def test_the_two_dice_of_advantage_need_no_enter(play, typed):
    assert "Damage to" in play("kiln").press("a", "enter", "a", typed).bar

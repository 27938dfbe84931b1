"""Putting right a die of some commands ago."""

import random

import pytest

from tests.contract.walking import SAMPLE_IDS, SAMPLES, steps
from tests.support import saved
from tracker.encounter import Encounter, Stale
from tracker.encounter.fixing import Fix
from tracker.engine.errors import Malformed
from tracker.files.shipped import find_sample

DAGGER = {"name": "Dagger", "bonus": 0, "damage": "1d6"}
DUEL = {
    "rules": "fifth",
    "units": [
        {"name": "Ann", "side": "us", "initiative": 9, "weapons": [DAGGER]},
        {"name": "Bo", "side": "them", "initiative": 1, "hp": 6, "weapons": [DAGGER]},
    ],
}


def after(*lines, scenario=DUEL):
    encounter = saved(scenario, interactive=True)
    for line in lines:
        encounter.do(line)
    return encounter


def hp(encounter):
    return [unit["pools"]["hp"] for unit in encounter.board().to_json()["units"]]


def fixed(encounter, index, *faces):
    fix = Fix(encounter)
    fix.correct(fix.rolls()[index], faces)
    return fix


def test_later_commands_keep_their_dice_and_nothing_is_saved_until_it_is_taken():
    encounter = after("attack Bo roll=15 damage=1", "next", "attack Ann roll=12 damage=3")
    fix = fixed(encounter, 2, "4")
    assert (list(fix.differences()), hp(Encounter(encounter.save))) == (
        ["Bo: hp 5 → 2, now bloodied"],
        [7, 5],
    )
    encounter.take_fix(fix)
    assert (hp(Encounter(encounter.save)), encounter.commands_done) == ([7, 2], 3)


def test_a_miss_that_is_now_a_hit_asks_for_its_damage():
    fix = fixed(encounter := after("attack Bo roll=5", "next"), 0, "15")
    assert fix.waiting.question.key == "damage"
    with pytest.raises(Malformed, match="cannot show '9'"):
        fix.answer("9")
    fix.answer("2")
    encounter.take_fix(fix)
    assert hp(encounter) == [10, 4]


def test_what_can_no_longer_be_done_is_named_and_left_out():
    encounter = after("attack Bo roll=15 damage=1", "next", "attack Ann roll=12 damage=3")
    fix = fixed(encounter, 2, "6")
    assert [command.summary[:14] for command, _ in fix.left_out] == ["Bo attacks Ann"]
    encounter.take_fix(fix)
    assert hp(encounter) == [10, 0]


def test_redo_brings_a_correction_back():
    encounter = after("attack Bo roll=15 damage=1", "note later")
    before = encounter.fight
    encounter.take_fix(fixed(encounter, 0, "6"))
    mended = encounter.fight
    for line, expected in [("undo", before), ("redo", mended)] * 2:
        encounter.do(line)
        assert Encounter(encounter.save).fight == expected


def test_undo_takes_the_correction_back_even_across_segments():
    encounter = after("attack Bo roll=15 damage=1", *["note later"] * 60)
    before, log = encounter.fight, list(encounter.log())
    encounter.take_fix(fixed(encounter, 0, "6"))
    encounter.do("undo")
    assert (encounter.fight, list(Encounter(encounter.save).log())) == (before, log)
    encounter.do("undo 61")
    assert hp(encounter) == [10, 6]


def test_a_face_that_the_die_lacks_and_a_changed_fight_are_refused():
    encounter = after("attack Bo roll=15 damage=1")
    with pytest.raises(Malformed, match="cannot show '7'"):
        fixed(encounter, 0, "7")
    fix = fixed(encounter, 0, "2")
    Encounter(encounter.save).do("note from elsewhere")
    with pytest.raises(Stale):
        encounter.take_fix(fix)


def test_only_dice_are_offered():
    encounter = after(scenario=find_sample("relay-station").path.read_text())
    encounter.do("remind later rounds=3")
    assert Fix(encounter).rolls() == []


@pytest.mark.parametrize("sample", SAMPLES, ids=SAMPLE_IDS)
def test_the_same_die_again_changes_nothing_whatever_followed(sample):
    chance, encounter = random.Random(5), saved(sample.path.read_text(), interactive=True)
    for _ in range(60):
        list(steps(chance, encounter))
    fix = Fix(encounter)
    roll = fix.rolls()[-1]
    fix.correct(roll, roll.faces)
    assert (fix.waiting, fix.left_out, fix.changed) == (None, [], [])
    assert fix.fight == encounter.fight


def test_the_turn_of_one_who_now_falls_is_not_taken_from_another():
    third = {"name": "Cy", "side": "them", "initiative": 0}
    scenario = DUEL | {"units": [*DUEL["units"], third]}
    encounter = after("attack Bo roll=15 damage=1", "next", "next", scenario=scenario)
    fix = fixed(encounter, 0, "6")
    assert [reason for _, reason in fix.left_out] == ["It would fall on another turn."]
    assert fix.fight.units[fix.fight.active].name == "Cy"


def test_each_victims_dice_are_a_roll_of_their_own():
    guards = [{"name": "Guard", "side": "them", "count": 2, "upp": "FFF777"}]
    units = [{"name": "Ann", "side": "us", "ap": 30}, *guards]
    encounter = saved({"rules": "snapshot", "units": units, "grenade": "2D"})
    encounter.do("!Ann: act toss-grenade")
    encounter.do("round catch=them damage=1,1,2,1 blood=2,5")
    rolls = [each for each in Fix(encounter).rolls() if each.key == "damage"]
    assert [(each.faces, each.line[:17]) for each in rolls] == [
        (["2", "1"], "Guard 2 takes 2+1"),
        (["1", "1"], "Guard 1 takes 1+1"),
    ]
    fix = Fix(encounter)
    fix.correct(rolls[0], ["1", "1"])
    assert [each.partition(":")[0] for each in fix.differences()] == ["Guard 2"]

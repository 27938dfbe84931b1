"""Slips of the hand, and fights that change under an open screen."""

import re

import pytest

from tests.contract.walking import SAMPLE_IDS, SAMPLES
from tests.support import saved, shell
from tracker.encounter import Encounter
from tracker.exports import export
from tracker.files.library import Library
from tracker.files.opening import parse_start
from tracker.screens.fight.watch import WatchPage
from tracker.storage.by_name import Saves

DUEL = {
    "rules": "d10",
    "units": [
        {"name": "Ana", "side": "crew", "op": 9, "identified": True},
        {"name": "Bo", "side": "red guards", "op": 9, "identified": True},
    ],
}


@pytest.mark.parametrize("slip", [["escape"], ["u"], [":", "note oops", "enter"]])
def test_redo_brings_back_a_dropped_attack_with_its_dice(play, slip):
    desk = play(DUEL).press("aab5")
    question = desk.bar
    assert "saves against suppression" in question
    assert "U brings it back" in desk.press(*slip).bar
    assert desk.press("U").bar == question
    assert "suppressed" in desk.press("9").unit("Bo")["status"]


def test_even_a_line_of_d20s_that_was_not_finished(play):
    desk = play("relay-station").command("fire Chief bursts=2").press("20 20 ", "escape", "U")
    assert "20 20" in desk.bar


def test_a_command_with_no_dice_leaves_redo_alone(play):
    desk = play(DUEL).command("note one").press("u", "aab", "escape", "U")
    assert "Redone: Note: one" in desk.bar


def test_the_late_correction_offers_what_it_announces_and_can_give_it_all(play):
    desk = play(DUEL).command("note a", "note b", "undo 2", "note abandoned")
    desk.command("damage Bo 1", "damage Ana 2", "damage Bo 3", "undo 3", "damage Bo 2")
    assert "U offers the 3 undone" in desk.bar
    assert "(3 left)" in desk.press("U").bar
    desk.press("*")
    assert [desk.unit(name)["pools"]["op"] for name in ("Ana", "Bo")] == [7, 4]
    assert "Nothing to redo" in desk.press("U").bar


def test_an_open_form_never_saves_onto_another_unit(play):
    desk = play(DUEL).command("add Cy").press("ec")
    elsewhere = Encounter(desk.encounter.save)
    elsewhere.do("undo")
    elsewhere.do("add Zed")
    assert "no longer in the fight" in desk.press("Cyril", "enter").text
    assert [unit["name"] for unit in desk.board["units"]] == ["Ana", "Bo", "Zed"]


def test_a_fight_that_takes_anothers_name_is_neither_written_nor_watched(play, sit):
    desk, saves = play(DUEL, name="A"), Saves()
    watcher = sit(lambda: WatchPage(Encounter(saves.find("A"), read_only=True), "crew"))
    saved({"rules": "d10", "units": [{"name": "Secret", "side": "crew"}]}, "B")
    saves.rename("A", "Old")
    saves.rename("B", "A")
    assert "Another has its name" in desk.command("note meant for Old").bar
    assert Encounter(saves.find("A")).commands_done == 0
    assert "Secret" not in watcher.wait_for("cannot be read just now").text


def test_a_watchers_warning_goes_when_the_fight_is_restored(sit):
    save = saved(DUEL).save
    watcher = sit(lambda: WatchPage(Encounter(save, read_only=True), "crew"))
    Saves().delete("fight")
    watcher.wait_for("cannot be read just now")
    Saves().restore("fight")
    assert "cannot be read" not in watcher.wait_for("cannot be read", gone=True).text


def test_a_sides_view_is_never_found_by_its_beginning():
    saved(DUEL)
    for command in ("show", "log", "export"):
        assert "Unknown side 'red'" in shell(command, "fight", "--side", "red", status=1).stderr
    assert "Cannot watch" in shell("watch", "fight", "--side", "red", status=1).stderr


def test_x_asks_before_it_chooses_for_a_player(play):
    desk = play("ambush").command("Ana: attack Guard 1 roll=10", "next")
    done = desk.encounter.commands_done
    assert "Let their side play itself?" in desk.press("X").bar
    assert desk.press("enter").encounter.commands_done == done
    assert "Let their side" not in desk.press("Xy").bar
    assert desk.encounter.commands_done > done or desk.encounter.waiting


def test_a_party_is_kept_again_under_the_name_that_it_came_by(play):
    play({"rules": "d10"}).command("party Joy, Kit").press("Kp", "enter", "Joy crew", "enter")
    desk = play({"rules": "d10"}, name="next").press("PJoy crew", "enter").command("damage Joy 5")
    assert "Enter Joy crew" in desk.press("Kp", "enter").bar
    desk.press("enter")
    parties = Library("d10").section("parties")
    assert (list(parties), parties["Joy crew"][0]["hp"]) == (["Joy crew"], "2")


def test_a_pressed_enemy_is_not_kept_with_the_party_and_is_reported_as_captured():
    encounter = saved(DUEL)
    encounter.do("Bo: surrender Ana")
    assert "Captured: Bo" in export(encounter, "report")
    encounter.do("press Bo roll=10 refuse=no")
    shell("keep", "fight", "party", "crew")
    assert [each["name"] for each in Library("d10").section("parties")["crew"]] == ["Ana"]


def test_an_export_in_the_middle_of_a_modifier_opens_at_that_question(play):
    desk = play(DUEL)
    for keys in (["aabm"], ["2", "enter"]):
        encounter = desk.press(*keys).encounter
        save = parse_start(export(encounter, "encounter").encode()).save_as(keys[0], Saves())
        again = Encounter(save, interactive=True)
        assert again.waiting.question.prompt == encounter.waiting.question.prompt


def test_a_library_that_cannot_be_listed_is_reported_and_is_no_bug(play, home):
    home.mkdir()
    (home / "library").write_text("a file, where the folder should be")
    desk = play(DUEL).wait_for("Skipped in the library")
    assert "Guard" in desk.command("reinforce guard").text


def test_every_stat_shows_at_80_columns(play):
    desk = play("warehouse").command("add Brigadier Hollingsworth upp=AAA777 end=1 count=6")
    assert re.search(r"S(TR )?10 +D(EX )?10 +E(ND )?1\b", desk.text)


def test_a_world_rules_value_is_set_off_from_its_help(play):
    assert "lowest-first  whether" in play("boarding").press("o").text


def test_a_correction_does_not_turn_the_choice_of_a_slot_into_a_hold(play):
    desk = play("ambush").press(*"aa19aa9ba2++9ch3h", "enter")
    desk.press("z", "a", "6", "enter", "enter")
    assert "Guard 4's turn" in desk.bar


@pytest.mark.parametrize("sample", SAMPLES, ids=SAMPLE_IDS)
def test_a_friends_key_is_no_target_until_overruled(play, sample):
    desk = play(sample.id)
    fight = desk.encounter.fight
    actor = fight.units[fight.active] if fight.active else next(iter(fight.units.values()))
    desk.command(f'add Pal side="{actor.side}"')
    if desk.encounter.waiting:  # for its initiative
        desk.press(" ")
    fight = desk.encounter.fight
    actor = fight.units[fight.active] if fight.active else actor
    if actor.name == "Pal":
        desk.command("next")
        actor = desk.encounter.fight.units[desk.encounter.fight.active]
    desk.command(f'set Pal side="{actor.side}" notes=friend')
    pal = desk.encounter.fight.units[next(reversed(desk.encounter.fight.units))]
    desk.press("a", *([] if fight.active else [actor.key]), pal.key)
    assert f"Pal is on {actor.name}'s own side. Press ! to overrule." in desk.text


def test_a_target_has_the_number_that_the_players_know_it_by(play):
    guards = {"name": "Guard", "side": "foes", "count": 3, "hidden": True}
    desk = play({"rules": "ugm", "units": [{"name": "Rhea", "side": "crew"}, guards]})
    desk.command("reveal Guard 2", "reveal Guard 1")
    assert "their no. 2" in desk.text.split("Log")[0]
    bar = desk.press("a").bar
    assert "1 Guard 1 = their Guard 2" in bar and "2 Guard 2 = their Guard" in bar
    assert "Guard 3 =" not in bar
    assert desk.encounter.board().to_json()["units"][1]["status"] == []


def test_the_players_may_be_given_the_gms_numbers(play):
    guards = {"name": "Guard", "side": "foes", "count": 4, "hidden": True}
    desk = play({"rules": "ugm", "units": [{"name": "Rhea", "side": "crew"}, guards]})
    desk.command("reveal Guard 2", "reveal Guard 1", "renumber", "reveal Guard 4")
    names = [each.name for each in desk.encounter.board("crew").units.values()]
    assert sorted(names) == ["Guard 1", "Guard 2", "Guard 4", "Rhea"]
    assert "Guard 2 is now called Guard 1." in [
        each.wording("crew") for _, each in desk.encounter.log()
    ]


def test_undoing_auto_says_how_far_it_went(play):
    desk = play("boarding").command("dice auto").press("x", "u")
    assert "Undone: auto, all from" in desk.text

"""Building, keeping, importing and exporting, by keys."""

import re

import pytest

from tests.support import saved
from tracker.files.library import Library
from tracker.rules import load_rules, rule_set_ids
from tracker.screens.home import HomePage
from tracker.storage.by_name import Saves

every_rule_set = pytest.mark.parametrize("rules", rule_set_ids())


def new_fight(desk, rules):
    desk.press("n")
    choices = desk.app.screen.input.question.choices
    return desk.press(next(each.key for each in choices if each.value == rules))


def roll_any_initiative(desk):
    """Some games ask for the players' as they join."""
    if desk.encounter.waiting:
        assert "initiative" in desk.bar
        desk.press("*")


def names(desk):
    return [unit["name"] for unit in desk.board["units"]]


def test_enter_starts_a_sample_and_later_resumes_it(sit):
    desk = sit(HomePage).press("enter", "'seen", "enter", "Q")
    assert "Resume" in desk.text
    assert "Note: seen" in desk.press("enter").text
    assert [each.name for each in Saves().listings()] == ["Dock ambush"]


def test_starting_a_sample_again_overwrites_nothing(sit):
    sit(HomePage).press("enter", "Q", "down", "enter")
    assert {each.name for each in Saves().listings()} == {"Dock ambush", "Dock ambush 2"}


@every_rule_set
def test_a_party_and_four_guards_from_nothing(sit, rules):
    desk = new_fight(sit(HomePage), rules).press("P", "Ana, Bo, Cy", "enter")
    roll_any_initiative(desk)
    before = desk.pressed
    desk.press("+", "gu", "enter", "4", "enter")
    assert desk.pressed - before <= 7
    assert names(desk) == ["Ana", "Bo", "Cy", "Guard 1", "Guard 2", "Guard 3", "Guard 4"]
    assert desk.encounter.fight.sides == ["party", "foes"]
    assert desk.board["active"] == next(iter(desk.board["order"]), None)


@every_rule_set
def test_a_form_creates_and_edits_a_unit(sit, rules):
    desk = new_fight(sit(HomePage), rules).press("A", "Rat", "down", "vermin", "down", "x", "enter")
    assert "whole number" in desk.bar
    roll_any_initiative(desk.press("backspace", "2", "enter"))
    assert [(unit["name"], unit["side"]) for unit in desk.board["units"]] == [
        ("Rat 1", "vermin"),
        ("Rat 2", "vermin"),
    ]
    desk.press("e", "2", "King Rat", "down", "end", "s", "enter")
    assert desk.unit("King Rat")["side"] == "vermins"
    assert names(desk.press("u")) == ["Rat 1", "Rat 2"]


def test_tab_always_moves_through_the_form_and_arrows_choose(play):
    desk = play("ambush").press("A", "Boss", "tab", "right", "tab", "tab", "gu", "right", "enter")
    assert desk.unit("Boss")["side"] == "crew"
    assert desk.unit("Boss")["pools"]["op"] == desk.unit("Guard 1")["pools"]["op"] > 0


def test_a_form_completes_choices_and_goes_to_a_fault(play):
    desk = play("warehouse").press("ei")
    fields = [blank.name for blank in desk.app.screen.items]
    desk.press(*["tab"] * fields.index("upp"), "12", *["tab"] * 3, "enter")
    assert desk.app.screen.current.name == "upp"
    steps = fields.index("weapons") - fields.index("upp")
    desk.press("9A8765", *["tab"] * steps, "rif", "enter")
    assert desk.unit("Ilse")["pools"]["dex"] == 10
    assert desk.encounter.fight.units[desk.app.screen.view.units[0]].weapon.name == "Rifle"


def test_a_party_carries_its_wounds_and_a_template_does_not(sit):
    desk = sit(HomePage).press("enter").command("set Ana op=0", "damage Ana 1")
    desk.press("Kp", "enter", "enter", "Kta", "enter", "Q")
    assert "ana" in Library("d10").section("templates")
    new_fight(desk, "d10").press("P", "cr", "tab", "enter", "+ana", "enter", "enter", "enter")
    assert desk.unit("Ana")["pools"]["hp"] == 2
    assert desk.unit("Ana 2")["pools"]["hp"] == 3


def test_saved_fights_are_searched_renamed_copied_deleted_and_restored(sit):
    for name in ("Bridge", "Cellar"):
        saved({"rules": "d10"}, name)
    desk = sit(HomePage).press("/", "cell")
    assert "Bridge" not in desk.text
    desk.press("tab", "r", "Crypt", "enter", "c", "enter")
    assert {each.name for each in Saves().listings()} == {"Bridge", "Crypt", "Crypt 2"}
    desk.press("d")
    assert [each.name for each in Saves().deleted()] == ["Crypt 2"]
    desk.press("u")
    assert len(Saves().listings()) == 3


def test_a_name_in_use_is_refused_and_can_be_mended(sit):
    saved({"rules": "d10"}, "Bridge")
    desk = sit(HomePage).press("n", "enter", "Q", "r", "bridge", "enter")
    assert "already an encounter" in desk.bar
    assert "Renamed to bridge two" in desk.press(" two", "enter").bar


def test_a_new_fight_asks_only_for_its_rules_and_offers_the_last(sit):
    saved({"rules": "tne"}, "Bridge")
    desk = sit(HomePage).press("n", "enter", "Q", "n", "enter")
    assert desk.encounter.rules.id == "tne"
    assert re.fullmatch(r"Fight of [0-9]+ \w+ 2", desk.encounter.name)


def test_a_paste_is_imported_as_one_step_with_what_was_not_understood(play):
    desk = play("warehouse").press("I")
    desk.paste(
        "Ilse Varga 787A96 Age 30\nRifle-2, Medical-1\n\nsome stray words\n\nOde Tam 6A5777\n"
    )
    assert "some stray words" in desk.text
    desk.press("enter", "crew", "enter")
    assert names(desk)[-2:] == ["Ilse Varga", "Ode Tam"]
    assert desk.unit("Ode Tam")["side"] == "crew"
    assert "Ode Tam" not in names(desk.press("u"))


def test_a_file_is_imported_from_home(sit, tmp_path):
    (tmp_path / "gang.csv").write_text("Name,Side,UPP\nVex,gang,077777\n")
    desk = sit(HomePage).press("I", f"{tmp_path}/nothing.csv", "enter")
    assert "No such file" in desk.text
    desk.press("ctrl+u", f"{tmp_path}/ga", "tab", "enter", "enter")
    assert desk.unit("Vex")["pools"]["str"] == 0


def test_exports_are_written_and_never_overwrite(play, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    desk = play("ambush").command("note secret", "Ana: attack Guard 1 roll=1")
    desk.press("Er", "g", "enter", "Er", "c", "enter")
    assert "secret" in (tmp_path / "fight.md").read_text()
    assert "secret" not in (tmp_path / "fight-crew.md").read_text()
    before = (tmp_path / "fight.md").read_text()
    desk.command("note more").press("Er", "g", "enter")
    assert (tmp_path / "fight.md").read_text() == before


def test_an_exported_encounter_opens_from_home(sit, tmp_path):
    desk = sit(HomePage).press("enter").command("note carried over")
    desk.press("Ee", f"{tmp_path}/whole.json", "enter", "Q", "o", f"{tmp_path}/whole.json", "enter")
    assert desk.encounter.name == "Dock ambush 2"
    assert "carried over" in desk.text


@every_rule_set
def test_every_key_leads_somewhere_that_escape_leaves(play, rules):
    """In an empty fight too, where there is nobody to choose."""
    for size, units in [((80, 24), []), ((40, 12), [{"name": "Ana", "side": "crew"}])]:
        desk = play({"rules": rules, "units": units}, size, name=f"of {len(units)}")
        page = desk.app.screen
        keys = [each.key for each in [*load_rules(rules).commands.values(), *page.actions()]]
        for key in (key for key in keys if key not in ("", "q", "Q", "S", "v")):
            desk.press(key).press("escape", "escape")
            assert desk.app.screen is page
            assert page.input is None


def test_an_import_from_home_can_be_for_other_rules(sit):
    desk = sit(HomePage).press("I").paste("Ilse Varga 787A96\nOde Tam 6A5777\n")
    assert desk.press("r", "s", "enter", "enter").board["rules"] == "snapshot"
    assert desk.encounter.fight.sides == ["party"]


def test_one_of_a_files_encounters_is_picked(sit):
    block = "```encounter\nname: {}\ncreatures:\n  - {}, 7, 15\n```\n"
    desk = sit(HomePage).press("I").paste(block.format("Gate", "Orc") + block.format("Pit", "Rat"))
    assert names(desk.press("p", "pit", "enter", "enter", "enter")) == ["Rat"]


def test_a_broken_library_file_is_reported_when_a_fight_opens(play, home):
    (home / "library/d10").mkdir(parents=True)
    (home / "library/d10/mine.yaml").write_text("templates:\n  thug: {opp: 3}\n")
    desk = play("ambush").wait_for("Skipped in the library")
    assert "mine.yaml,line2" in "".join(desk.text.replace("│", "").split())


def test_a_tall_home_screen_shows_the_chosen_fight(sit):
    saved({"rules": "d10", "units": [{"name": "Ana", "side": "crew"}]}, "Pit").do("note a cliff")
    desk = sit(HomePage, (160, 48))
    assert "Note: a cliff" in desk.text
    assert "Guard 4" in desk.press("down").text
    assert "Guard 4" not in desk.resize(80, 24).text

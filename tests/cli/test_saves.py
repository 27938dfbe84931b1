"""list, rename, duplicate, delete and restore."""

import pytest


def names(tracker, *arguments):
    return [each["name"] for each in tracker("list", "--json", *arguments).json["encounters"]]


def test_an_empty_list_says_what_to_do(tracker):
    assert tracker("list").out == "No saved encounters. Run tracker to start one.\n"
    assert tracker("list", "--deleted").out == "No deleted encounters.\n"


def test_list_searches_names_rule_sets_and_units(tracker, bridge):
    tracker("new", "Dock", "--rules", "ugm")
    assert names(tracker, "DOCK") == names(tracker, "ugm") == ["Dock"]
    assert names(tracker, "wren", "brid") == ["bridge"]
    assert tracker("list", "wren", "dock").out == "No encounter matches 'wren dock'.\n"
    assert tracker("list", "wren").out.endswith("round 1, 4 units\n")


def test_rename(tracker, bridge):
    assert tracker("rename", "BRIDGE", "The ford").out == "Renamed bridge to The ford.\n"
    assert tracker("show", "the ford", "--json").json["name"] == "The ford"
    assert names(tracker) == ["The ford"]


def test_duplicate_takes_a_number_unless_it_is_given_a_name(tracker, bridge):
    assert tracker("duplicate", bridge).out == "Copied bridge to bridge 2.\n"
    assert tracker("duplicate", bridge, "What if").out == "Copied bridge to What if.\n"
    assert "already" in tracker("duplicate", bridge, "what if", status=1).err


def test_delete_says_how_to_restore(tracker, bridge):
    tracker("rename", bridge, "The ford")
    assert tracker("delete", "the ford").out.endswith("tracker restore 'The ford'\n")
    assert (names(tracker), names(tracker, "--deleted")) == ([], ["The ford"])
    assert "has been deleted" in tracker("show", "the ford", status=1).err
    assert tracker("restore", "the ford").out == "Restored The ford.\n"
    assert (names(tracker), names(tracker, "--deleted")) == (["The ford"], [])


@pytest.mark.parametrize("command", [["rename", "x"], ["duplicate"], ["delete"], ["show"], ["log"]])
def test_a_misspelt_encounter_gets_a_suggestion(tracker, bridge, command):
    refused = tracker(command[0], "brigde", *command[1:], status=1)
    assert refused == ("", "Unknown encounter 'brigde'. Did you mean bridge?\n")


def test_restore_needs_a_deleted_encounter(tracker, bridge):
    assert tracker("restore", bridge, status=1).err == "Unknown deleted encounter 'bridge'.\n"


def test_a_fight_built_from_nothing_begins_with_the_first_in_order(tracker):
    tracker("new", "lair", "--rules", "fifth")
    lines = "add Slow side=party initiative=3", "add Quick side=foes initiative=20"
    assert tracker("do", "lair", *lines, "--json").json["active"] == "Quick"

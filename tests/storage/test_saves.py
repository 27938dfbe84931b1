"""Renaming, copying, deleting and listing saved encounters."""

import os
import shutil

import pytest
from msgspec.structs import replace

from tests.support import saved
from tracker.encounter import Encounter
from tracker.engine.errors import Refusal
from tracker.storage import save as save_module
from tracker.storage.by_name import Saves

DUEL = "{name: Duel, rules: uwom, units: [{name: Ana, side: a, hp: 50}, {name: Bo, side: b}]}"


def hp(save):
    return Encounter(save).board().to_json()["units"][0]["pools"]["hp"]


def names(listings):
    return sorted(each.name for each in listings)


@pytest.fixture
def fight():
    encounter = saved(DUEL, "Duel")
    encounter.do("damage Ana 1")
    return encounter


def test_a_new_name_is_the_title_and_outlasts_undo(fight):
    renamed = Encounter(Saves().rename("duel", "Second thoughts"))
    renamed.do("undo")
    assert (renamed.name, renamed.board().name) == ("Second thoughts", "Second thoughts")
    assert names(Saves().listings()) == ["Second thoughts"]
    with pytest.raises(Refusal, match="renamed or deleted"):
        fight.do("next")


def test_rename_may_change_only_the_letter_case(fight):
    assert Saves().rename("duel", "DUEL").read().name == "DUEL"


@pytest.mark.parametrize("action", [Saves.rename, Saves.duplicate])
def test_no_encounter_is_overwritten(fight, action):
    saved(DUEL, "Other")
    with pytest.raises(Refusal, match="already an encounter"):
        action(Saves(), "duel", "OTHER!")
    assert (hp(Saves().find("duel")), hp(Saves().find("other"))) == (49, 50)


def test_a_rename_that_the_disk_refuses_changes_nothing(fight, monkeypatch):
    def full(*arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(save_module, "write_document", full)
    with pytest.raises(Refusal, match="No space"):
        Saves().rename("duel", "New")
    assert names(Saves().listings()) == ["Duel"]


def test_a_duplicate_has_the_history_and_goes_its_own_way(fight):
    for _ in range(30):
        fight.do("damage Ana 1")
    copy = Encounter(Saves().duplicate("duel", "What if"))
    copy.do("undo 31")
    assert (hp(copy.save), hp(fight.save), copy.board().name) == (50, 19, "What if")


def test_each_deletion_of_a_name_can_be_restored_latest_first(fight):
    shelf = Saves()
    shelf.delete("duel")
    saved(DUEL, "Duel")
    shelf.delete("duel")
    assert (shelf.listings(), names(shelf.deleted())) == ([], ["Duel", "Duel"])
    assert hp(shelf.restore("duel")) == 50
    second = shelf.restore("duel")
    assert (hp(second), second.read().name, shelf.deleted()) == (49, "Duel 2", [])


@pytest.mark.parametrize("name", ["../../up", "/etc/x", "a/b", "..\\x", ".hidden", "a\0b", "~/x"])
def test_a_name_is_never_a_path(fight, home, name):
    shelf = Saves()
    assert shelf.rename("duel", name).folder.parent == home / "encounters"
    title = shelf.listings()[0].name
    shelf.delete(title)
    assert shelf.restore(title).folder.parent == home / "encounters"
    assert [each.name for each in home.parent.iterdir()] == ["home"]


@pytest.mark.parametrize("name", ["", "..", "/", " ", "x" * 500])
def test_a_name_that_could_be_no_folder_is_refused(fight, name):
    for action in Saves().delete, Saves().restore, lambda new: Saves().rename("duel", new):
        with pytest.raises(Refusal):
            action(name)
    assert names(Saves().listings()) == ["Duel"]


def test_the_longest_name_can_still_be_numbered():
    saved(DUEL, name := "x" * 120)
    assert Saves().duplicate(name, Saves().free_name(name)).read().name.endswith("x 2")


def emptied(save):
    shutil.rmtree(save.folder)
    save.folder.mkdir()


def garbled(save):
    for file in save.folder.rglob("*.json"):
        file.write_bytes(b"\xff[")


def head_is_a_folder(save):
    emptied(save)
    save.head_file.mkdir()


def newer(save):
    save.write(replace(save.read(), format=99))


def misshapen(save):
    save.write(replace(save.read(), state={"units": [1], "round": "x"}))


@pytest.mark.parametrize("spoil", [emptied, garbled, head_is_a_folder, newer, misshapen])
def test_a_bad_encounter_is_listed_and_can_be_deleted_and_restored(fight, spoil):
    shelf = Saves()
    spoil(saved(DUEL, "bad").save)
    assert {e.name: bool(e.problem) for e in shelf.listings()} == {"Duel": False, "bad": True}
    shelf.delete("bad")
    assert names(shelf.deleted()) == ["bad"]
    shelf.restore("bad")
    assert names(shelf.listings()) == ["Duel", "bad"]


def test_strays_in_the_folder_are_no_encounters(fight, home):
    (home / "encounters/notes.txt").write_text("x")
    (home / "encounters/loop").symlink_to("loop")
    (home / "trash/odd").mkdir(parents=True)
    assert (names(Saves().listings()), Saves().deleted()) == (["Duel"], [])


def test_a_folder_copied_by_hand_opens_by_the_name_that_is_listed(fight):
    shutil.copytree(fight.save.folder, fight.save.folder.with_name("Duel (copy)"))
    assert names(Saves().listings()) == ["Duel", "Duel (copy)"]
    assert Saves().find("Duel (copy)").folder != fight.save.folder


def test_a_draft_left_by_a_kill_is_cleared_away(fight, home):
    for name in ".new-old", ".new-live":
        (home / "encounters" / name).mkdir()
    os.utime(home / "encounters/.new-old", (0, 0))
    saved(DUEL, "next")
    assert [each.name for each in home.glob("encounters/.*")] == [".new-live"]

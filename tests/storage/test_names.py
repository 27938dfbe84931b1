"""A name finds its own encounter and no other, however its folder is spelt."""

import sys
import unicodedata
from pathlib import PureWindowsPath

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.faults.fights import noted
from tracker.engine.errors import Refusal
from tracker.files.writing import write_new
from tracker.storage.by_name import Saves, slug

LONG = "किला" * 25  # its folder fitted in the first release only because the marks were lost
# A name, its folder in the first release, and another name that had the same.
ALIKE = [
    ("किला", "क-ल", "कुल"),
    ("किला", "क-ल", "क ल"),
    ("कला", "कल", "कल"),
    ("ป่า", "ป-า", "ป้า"),
    ("கோட்டை", "க-ட-ட", "காட்டு"),
    ("عَلَم", "ع-ل-م", "عِلْم"),
    ("q̇", "q", "q"),
    (LONG, "-".join("कल" * 25), LONG[:-1] + "ी"),
]
alike = pytest.mark.parametrize(("name", "folder", "other"), ALIKE, ids=range(len(ALIKE)))


def listed(listings):
    return sorted(each.name for each in listings)


def title(name):
    return Saves().find(name).read().name


def from_the_first_release(name, folder):
    made = noted(0, name).save.folder
    return made.rename(made.with_name(folder))


@alike
def test_marks_tell_names_apart(name, folder, other):
    noted(0, name)
    with pytest.raises(Refusal, match="Unknown encounter"):
        Saves().delete(other)
    noted(0, other)
    assert (title(name), title(other)) == (name, other)


@alike
def test_an_older_folder_answers_to_its_own_name_alone(name, folder, other):
    saves, folder = Saves(), from_the_first_release(name, folder)
    assert (saves.find(name).folder, listed(saves.listings())) == (folder, [name])
    assert not saves.has(other)
    with pytest.raises(Refusal, match="already"):
        noted(0, name)
    noted(0, other)
    assert (title(name), title(other)) == (name, other)
    saves.delete(other)
    assert (listed(saves.listings()), listed(saves.deleted())) == ([name], [other])
    saves.restore(other)
    assert listed(saves.listings()) == sorted([name, other])


@alike
def test_an_older_folder_is_restored_by_its_own_name_alone(name, folder, other):
    saves = Saves()
    from_the_first_release(name, folder)
    saves.delete(name)
    assert listed(saves.deleted()) == [name]
    with pytest.raises(Refusal, match="Unknown deleted"):
        saves.restore(other)
    assert saves.restore(name).read().name == title(name) == name


@alike
def test_renaming_onto_and_from_an_older_folders_spelling(name, folder, other):
    saves = Saves()
    from_the_first_release(name, folder)
    noted(0)
    saves.rename("fight", other)
    assert (title(name), title(other)) == (name, other)
    saves.delete(other)
    saves.rename(name, other)
    assert (listed(saves.listings()), saves.has(name)) == ([other], False)


def test_an_older_folder_keeps_its_name_when_its_head_is_damaged():
    (from_the_first_release("किला", "क-ल") / "head.json").write_bytes(b"cut")
    assert (title("किला"), Saves().has("कुल")) == ("किला", False)


def test_an_older_folder_that_cannot_be_read_answers_only_to_what_is_listed():
    for file in from_the_first_release("किला", "क-ल").rglob("*.json"):
        file.write_bytes(b"cut")
    saves = Saves()
    assert (listed(saves.listings()), saves.has("क-ल"), saves.has("कुल")) == (["क-ल"], True, False)


@pytest.mark.parametrize(
    ("name", "same"),
    [
        ("Café", "CAFE\u0301"),
        ("Raid ⚔\ufe0f", "raid"),
        ("Bob\u00b4s", "Bob's"),
        ("ශ්\u200dරී", "ශ්රී"),
        ("葛\U000e0100城", "葛城"),
    ],
)
def test_what_only_looks_different_is_the_same_name(name, same):
    noted(0, name)
    assert title(same) == name


@pytest.mark.parametrize("name", ["con", "NUL", "Aux.", "prn", "COM1", "lpt²"])
def test_a_name_that_windows_keeps_for_a_device_can_be_a_fights(name):
    saves = Saves()
    assert not PureWindowsPath(noted(1, name).save.folder.name).is_reserved()
    saves.delete(name)
    assert saves.restore(name).read().name == title(name) == name


@pytest.mark.skipif(sys.platform == "win32", reason="Windows never had such a folder")
def test_an_older_folder_with_a_devices_name_is_still_found():
    folder = from_the_first_release("Con", "con")
    assert Saves().find("con").folder == folder


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere these are ordinary names")
@pytest.mark.parametrize("name", ["con", "NUL.md", "com1.tar.gz"])
def test_no_export_goes_to_a_device(tmp_path, name):
    with pytest.raises(Refusal, match="for a device"):
        write_new(tmp_path / name, b"text")


@settings(max_examples=500)
@given(st.text(st.characters(categories=["L", "M", "N", "P", "Cf", "Zs"]), max_size=120))
def test_any_name_has_one_spelling_that_fits_on_any_disk(name):
    assume(any(map(str.isalnum, unicodedata.normalize("NFKC", name))))
    spelt = slug(name)
    assert slug(spelt) == slug(unicodedata.normalize("NFD", name)) == spelt
    assert len(spelt.encode()) <= 200
    assert not set(spelt) & set('./\\<>:"|?* ')

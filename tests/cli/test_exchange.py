"""import, export and keep."""

from pathlib import Path

import pytest

CREW = "Irène Voss 8A6B97\nPilot-2\nCr 500\n"


def test_import_prints_a_scenario_and_its_remarks_apart(tracker):
    Path("crew.txt").write_text(CREW, encoding="utf-16")
    done = tracker("import", "crew.txt", "--side", "crew")
    assert done.err == "Line 3: Irène Voss: 'Cr 500' went to the notes.\n"
    Path("crew.yaml").write_text(done.out)
    board = tracker("check", "crew.yaml", "--json").json
    assert board == tracker("import", "crew.txt", "--side", "crew", "--json").json
    [unit] = board["units"]
    assert (unit["name"], unit["side"]) == ("Irène Voss", "crew")
    assert unit["pools"] == {"str": 8, "dex": 10, "end": 6}


def test_import_reads_standard_input_into_the_rules_asked_for(tracker):
    board = tracker("import", "-", "--rules", "snapshot", "--json", stdin=CREW.encode()).json
    assert board["rules"] == "snapshot"


def test_a_file_without_characters_is_refused(tracker):
    Path("list.txt").write_text("eggs\nmilk\n")
    refused = tracker("import", "list.txt", status=1)
    assert refused.out == "" and refused.err.startswith("list.txt: No characters were found.")


@pytest.mark.parametrize(
    ("file", "start"),
    [
        ("out.md", "# Toll bridge"),
        ("out", "# Toll bridge"),
        ("out.YML", "name: Toll bridge"),
        ("out.csv", "\ufeffname,side,"),
        ("out.json", '{"tracker_encounter"'),
    ],
)
def test_export_goes_by_the_files_ending_and_never_overwrites(tracker, bridge, file, start):
    assert tracker("export", bridge, file).out == f"Wrote {file}.\n"
    written = Path(file).read_text(encoding="utf-8")
    assert written.startswith(start)
    tracker("do", bridge, "damage Wren 1")
    assert "already exists" in tracker("export", bridge, file, status=1).err
    assert Path(file).read_text(encoding="utf-8") == written


def test_export_to_a_missing_folder_says_so(tracker, bridge):
    refused = tracker("export", bridge, "no/out.md", status=1)
    assert refused.err == f"Cannot write {Path('no/out.md')}: No such file or directory.\n"


@pytest.mark.parametrize("form", ["scenario", "csv", "encounter"])
def test_only_a_report_has_a_sides_version(tracker, bridge, form):
    refused = tracker("export", bridge, "--format", form, "--side", "party", status=1)
    assert refused.out == "" and "Only a report" in refused.err


def test_an_exported_encounter_goes_on_under_another_name(tracker, bridge):
    tracker("do", bridge, "damage Wren 5")
    Path("fight").write_text(tracker("export", bridge, "--format", "encounter").out, "utf-8")
    assert "takes no seed" in tracker("new", "copy", "--from", "fight", "--seed", 1, status=1).err
    assert "already" in tracker("new", bridge, "--from", "fight", status=1).err
    assert "whole encounter" in tracker("import", "fight", status=1).err
    tracker("new", "copy", "--from", "fight")
    assert tracker("log", "copy") == tracker("log", bridge)
    assert tracker("do", "copy", "undo", "--json") == tracker("do", bridge, "undo", "--json")


def test_keep_fills_the_library_for_the_next_fight(tracker, bridge, home):
    tracker("do", bridge, "damage Wren 5")
    kept = tracker("keep", bridge, "party", "party", "Heroes").out
    assert kept == f"Kept the party Heroes in {home / 'library/uwom/party-heroes.yaml'}\n"
    assert tracker("keep", bridge, "template", "thug2").out.startswith("Kept the template Thug in")
    tracker("new", "next", "--rules", "uwom")
    board = tracker("do", "next", "party heroes", "reinforce thug", "--json").json
    assert {unit["name"]: unit["pools"]["hp"] for unit in board["units"]} == {"Wren": 13, "Thug": 7}


def test_keep_names_a_weapon_after_itself(tracker):
    tracker("new", "x", "--rules", "ugm")
    tracker("do", "x", "add Ana weapon={name: Pike, damage: 4D}", "add Bo")
    assert tracker("keep", "x", "weapon", "Ana").out.startswith("Kept the weapon Pike in")
    assert "no weapon" in tracker("keep", "x", "weapon", "Bo", status=1).err


def test_a_broken_library_file_is_named_where_it_may_matter(tracker, bridge, scenario, home):
    (folder := home / "library/uwom").mkdir(parents=True)
    (folder / "mine.yaml").write_text("templates:\n  imp: {hp: few}\n")
    assert "mine.yaml, line 2: hp must be" in tracker("check", scenario).err
    assert "mine.yaml, line 2: hp must be" in tracker("do", bridge, "reinforce imp", status=1).err


def test_import_keeps_templates_in_a_new_file_each_time(tracker, home):
    Path("fen.md").write_text("creatures:\n  - 3: Newt, 5, 12\n  - Agent 47, 9, 13, ally\n")
    arguments = ("import", "fen.md", "--rules", "fifth", "--library")
    assert tracker(*arguments).out.startswith("Kept 2 templates in ")
    [first] = (home / "library" / "fifth").iterdir()
    kept = first.read_text()
    assert kept == "templates:\n  Newt: {hp: 5, ac: 12}\n  Agent 47: {hp: 9, ac: 13}\n"
    Path("fen.md").write_text("creatures:\n  - Newt, 7, 12\n")
    assert "in place of the earlier Newt" in tracker(*arguments).out
    assert first.read_text() == kept
    tracker("new", "lair", "--rules", "fifth")
    board = tracker("do", "lair", "reinforce newt 3", "--json").json
    assert [unit["pools"]["hp"] for unit in board["units"]] == [7, 7, 7]


@pytest.mark.parametrize("rules", ["d10", "uwom", "fifth"])
def test_templates_are_unhurt_and_have_names_of_their_own(tracker, rules):
    Path("orcs.csv").write_text("Name,HP\nHalf-Orc,1/3\nHalf Orc,2\n")
    tracker("import", "orcs.csv", "--rules", rules, "--library")
    tracker("new", "lair", "--rules", rules)
    board = tracker("do", "lair", "reinforce Half-Orc", 'reinforce "Half Orc 2"', "--json").json
    assert sorted(unit["pools"]["hp"] for unit in board["units"]) == [2, 3]


def test_nothing_is_kept_of_a_file_without_units(tracker, home):
    Path("empty.yaml").write_text("rules: fifth\nunits: []\n")
    assert "no units" in tracker("import", "empty.yaml", "--library", status=1).err
    assert not (home / "library").exists()

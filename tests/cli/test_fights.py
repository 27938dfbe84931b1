"""new, do, show, log and check."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import shell
from tracker.cli.sources import open_to_play
from tracker.files.shipped import samples

WINDOWS = sys.platform == "win32"


def hp(board):
    return {unit["name"]: unit["pools"].get("hp") for unit in board["units"]}


def test_new_says_what_it_made_and_never_overwrites(tracker, scenario):
    assert tracker("new", "Night 1", "--from", scenario).out.startswith("Created Night 1 (")
    tracker("do", "night 1", "damage Wren 5")
    refused = tracker("new", "NIGHT-1", "--from", scenario, status=1)
    assert refused == ("", "There is already an encounter called 'NIGHT-1'.\n")
    assert hp(tracker("show", "night 1", "--json").json)["Wren"] == 13


def test_new_without_a_file_is_an_empty_fight(tracker):
    tracker("new", "blank", "--rules", "UGM")
    board = tracker("show", "blank", "--json").json
    assert (board["name"], board["rules"], board["units"]) == ("blank", "ugm", [])


def test_new_takes_a_samples_name(tracker):
    sample = samples()[-1]
    tracker("new", "x", "--from", sample.id)
    assert tracker("show", "x", "--json").json["name"] == sample.name


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--from", "missing.yaml"], "missing.yaml: Cannot read it: No such file or directory."),
        (
            ["--from", "."],
            f"Cannot read it: {'Permission denied' if WINDOWS else 'Is a directory'}.",
        ),
        (["--rules", "ugn"], "Did you mean ugm?"),
        (["--from", "bridge.yaml", "--rules", "ugm"], "line 2: This file is for uwom, not ugm."),
    ],
)
def test_a_refused_new_saves_nothing(tracker, scenario, arguments, reason):
    assert reason in tracker("new", "x", *arguments, status=1).err
    assert tracker("list", "--json").json == {"encounters": []}


def test_the_same_seed_rolls_the_same_dice(tracker, scenario):
    def rolls(name, seed):
        tracker("new", name, "--from", scenario, "--seed", seed)
        return tracker("do", name, "roll 20d20").out

    assert rolls("a", 7) == rolls("b", 7) != rolls("c", 8)


def test_do_stops_at_the_first_refusal_and_keeps_what_came_before(tracker, bridge):
    done = tracker("do", bridge, "damage Wren 2", "damage Wern 3", "damage Wren 4", status=1)
    assert done.err == "Command 2: Unknown unit 'Wern'. Did you mean Wren?\n"
    assert "Wren" in done.out
    assert hp(tracker("show", bridge, "--json").json)["Wren"] == 16


def test_do_with_json_prints_only_the_board(tracker, bridge):
    board = tracker("do", bridge, "attack Thug 1 roll=15 damage=3", "--json").json
    assert hp(board)["Thug 1"] == 4
    assert (board["active"], board["last"]["outcome"]) == ("Thug 1", "hit")
    assert {"name", "rules", "round", "round_over", "chooser", "order"} <= board.keys()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_do_reads_lines_from_standard_input(tracker, bridge, encoding):
    script = "# set up\r\nrename Wren Zoé\r\n\r\ndamage Zoé 1\r\nfly\r\n".encode(encoding)
    assert tracker("do", bridge, "-", stdin=script, status=1).err.startswith("Line 5: Unknown")
    assert hp(tracker("show", bridge, "--json").json)["Zoé"] == 17


def test_nothing_to_undo_is_a_refusal(tracker, bridge):
    assert tracker("do", bridge, "undo", status=1) == ("", "Nothing to undo.\n")


def test_show_prints_a_line_for_each_unit(tracker, bridge):
    title, order, *rows = tracker("show", bridge).out.splitlines()
    assert title.startswith("Toll bridge · ") and "Round 1" in title
    assert order == "Order: Wren, Thug 1, Thug 2, Lurker"
    assert rows[0].startswith("> w  Wren") and "18/18" in rows[0]
    assert len(rows) == 4


@pytest.mark.parametrize(
    "command",
    [["show"], ["show", "--json"], ["log"], ["log", "--format", "md"], ["log", "--format", "json"]],
)
def test_a_side_is_told_nothing_of_a_hidden_unit(tracker, bridge, command):
    tracker("do", bridge, "damage Lurker 2", "condition Wren dazed")
    assert "Lurker" in tracker(*command, bridge).out
    seen = tracker(*command, bridge, "--side", "PARTY").out
    assert "dazed" in seen and "Lurker" not in seen and "bribable" not in seen


def test_an_unknown_side_is_refused_and_never_falls_back_to_the_gm(tracker, bridge):
    for command in "show", "log", "export":
        for side in "partu", "":
            assert tracker(command, bridge, "--side", side, status=1).out == ""


def test_the_log_runs_oldest_first_in_each_format(tracker, bridge):
    tracker("do", bridge, "note first", "round", "note second")
    text = tracker("log", bridge).out
    assert text.index("first") < text.index("Round 2") < text.index("second")
    lines = tracker("log", bridge, "--format", "json").json["log"]
    assert [line["text"] for line in lines] == text.splitlines()
    assert lines[-1]["round"] == 2
    assert tracker("log", bridge, "--format", "md").out == tracker("export", bridge).out


def test_check_prints_the_board_and_saves_nothing(tracker, scenario, home):
    assert hp(tracker("check", scenario, "--json").json)["Thug 2"] == 7
    assert tracker("check", scenario).out.startswith("Toll bridge")
    assert not home.exists()


def test_check_names_the_file_the_line_and_the_nearest_word(tracker):
    Path("bad.yaml").write_text("rules: uwom\nunits:\n  - {name: A, side: b, heero: yes}\n")
    reason = "bad.yaml, line 3: Unknown field 'heero'. Did you mean hero?\n"
    assert tracker("check", "bad.yaml", status=1) == ("", reason)


@pytest.mark.parametrize(
    "command", [["show"], ["log"], ["export"], ["do", "next"], ["keep", "party", "foes"]]
)
def test_the_gm_hears_of_a_recovery_once(tracker, bridge, home, command):
    (home / "encounters/bridge/head.json").write_text("{")
    assert "Recovered" in tracker(command[0], bridge, *command[1:]).err
    assert tracker("show", bridge).err == ""


@pytest.mark.parametrize("command", ["show", "log", "export"])
def test_a_side_neither_repairs_a_save_nor_hears_of_it(tracker, bridge, home, command):
    (head := home / "encounters/bridge/head.json").write_text("{")
    seen = tracker(command, bridge, "--side", "party")
    assert "Round 1" in seen.out and seen.err == ""
    assert head.read_text() == "{"


@pytest.mark.parametrize(
    "arguments",
    [
        ["dance"],
        ["new"],
        ["new", "x", "--seed", "many"],
        ["do", "x"],
        ["log", "x", "--format", "pdf"],
        ["export", "x", "--format", "pdf"],
        ["keep", "x", "hat", "y"],
        ["rename", "x"],
        ["import"],
    ],
)
def test_bad_shell_arguments_exit_with_2(tracker, arguments):
    assert "Usage:" in tracker(*arguments, status=2).err


def test_every_command_is_in_the_help(tracker):
    words = tracker("--help").out.split()
    shell_words = "new do show log check import export keep list rename duplicate delete restore"
    assert set(shell_words.split()) <= set(words)


def test_a_real_process_exits_with_1_and_the_reason():
    assert shell("show", "nothing", status=1).stderr == "Unknown encounter 'nothing'.\n"


def test_a_command_without_its_quotes_is_explained(tracker, bridge):
    assert "put quotes round" in tracker("do", bridge, "damage", "Wren", 3, status=1).err
    assert "quotes" not in tracker("do", bridge, "next", "damage Wrne 3", status=1).err


@pytest.mark.skipif(WINDOWS, reason="its arguments are text, and never bytes")
def test_bytes_that_the_locale_cannot_read_are_not_dropped(tracker, bridge):
    assert tracker("do", bridge, "note Zo\udceb").out == "Note: Zoë\n"


def test_a_slip_in_the_shell_names_the_nearest_word(tracker):
    assert "Did you mean show?" in tracker("shw", status=2).err
    assert "Did you mean duel?" in tracker("new", "x", "--from", "deul", status=1).err


def test_the_log_takes_json_either_way(tracker, bridge):
    assert tracker("log", bridge, "--json").json == tracker("log", bridge, "--format", "JSON").json


def test_an_exported_encounter_can_be_checked_and_simulated(tracker, bridge):
    tracker("do", bridge, "damage Wren 5")
    tracker("export", bridge, "whole.json")
    assert tracker("check", "whole.json", "--json").json == tracker("show", bridge, "--json").json
    played = [tracker("simulate", each, "-n", 5, "--json").json for each in ("whole.json", bridge)]
    assert played[0] == played[1]


def test_a_scenario_can_be_piped_in():
    assert "Ana" in shell("check", "-", stdin="units: [{name: Ana, side: crew}]").stdout


@pytest.mark.skipif(WINDOWS, reason="it takes a Unix shell to close a stream")
@pytest.mark.parametrize(("arguments", "status"), [("do bridge -", 0), ("import -", 1)])
def test_closed_input_is_empty_input(bridge, arguments, status):
    line = f"{sys.executable} -m tracker {arguments} <&-"
    done = subprocess.run(["sh", "-c", line], capture_output=True, text=True)
    assert (done.returncode, "bug" in done.stderr) == (status, False)


def test_a_reader_that_has_gone_is_not_taken_for_a_refusal(tracker, bridge):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "tracker", "do", bridge, "damage Wren 5"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
    assert "HP 13/18" in tracker("show", bridge).out


def test_playing_a_sample_again_by_the_same_words_resumes_it():
    assert [open_to_play("duel").name for _ in range(2)] == ["duel", "duel"]


def test_playing_a_file_again_says_that_the_first_fight_is_still_there(tracker, scenario):
    notices = [open_to_play(scenario).notice for _ in range(2)]
    assert notices == ["", "This is a new fight, Toll bridge 2. Toll bridge is still saved."]


def test_a_side_that_may_be_a_slip_is_pointed_out(tracker):
    Path("s.yaml").write_text("units: [{name: A, side: crew}, {name: B, side: crew.}]")
    for command in ["check"], ["import"], ["new", "x", "--from"]:
        assert tracker(*command, "s.yaml").err == "'crew.' is a new side, and not 'crew'.\n"

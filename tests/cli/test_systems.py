"""The shell's surroundings: encodings, pipes and the data folder."""

import json
import subprocess
import sys
from subprocess import PIPE

import pytest

from tests.support import shell

TRACKER = [sys.executable, "-m", "tracker"]
not_on_windows = pytest.mark.skipif(sys.platform == "win32", reason="a Unix shell's ways")


def piped(*arguments):
    done = subprocess.run([*TRACKER, *arguments], capture_output=True, timeout=120)
    return (done.stdout + done.stderr).strip()


def test_piped_output_keeps_its_minus_signs_and_its_alphabets(bridge, monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    assert piped("do", bridge, "note −2 किला") == "Note: −2 किला".encode()
    assert "'किला'".encode() in piped("show", "किला")


def test_an_encoding_with_no_minus_sign_gets_a_hyphen(bridge, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "latin-1")
    assert piped("do", bridge, "note Zoë → −2 五") == "Note: Zoë > -2 ??".encode("latin-1")


@not_on_windows
@pytest.mark.parametrize("command", ["", "list", "new x", "play duel", "check duel", "show x"])
def test_a_data_folder_in_nobodys_home_is_refused(tracker, monkeypatch, command):
    monkeypatch.setenv("TRACKER_HOME", "~nosuchuser/x")
    refused = tracker(*command.split(), status=1)
    assert refused.err == "~nosuchuser/x: No such home folder. Set TRACKER_HOME to a full path.\n"


@pytest.mark.skipif(sys.platform != "linux", reason="the manual's line for Linux")
def test_the_data_folder_follows_xdg_data_home(tracker, monkeypatch, tmp_path):
    monkeypatch.delenv("TRACKER_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    tracker("new", "dock")
    assert (tmp_path / "data/encounter-tracker/encounters/dock").is_dir()


@not_on_windows
@pytest.mark.parametrize("closed", [">&-", "2>&-"])
def test_a_simulation_needs_neither_output(closed):
    command = ["sh", "-c", f'"$@" {closed}', "sh", *TRACKER, "simulate", "duel", "-n", "2"]
    done = subprocess.run(command, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")


def test_workers_share_a_simulation_without_changing_it():
    one, two = (shell("simulate", "duel", "-n", 6, "--jobs", n, "--json").stdout for n in (1, 2))
    assert json.loads(one)["fights"] == 6
    assert one == two


@pytest.mark.parametrize("at_once", [False, True])
def test_a_simulation_stops_and_reports_when_its_input_ends(at_once):
    arguments = ["duel", "-n", "1000000000", "--progress", "--until-input-ends", "--json"]
    command = [*TRACKER, "simulate", *arguments]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE) as process:
        try:
            while not at_once and process.stderr.readline().startswith(b"0/"):
                pass
            output, errors = process.communicate(timeout=120)  # which closes its input
        finally:
            process.kill()
    found = json.loads(output)
    assert (process.returncode, found["complete"], b"Traceback" in errors) == (130, False, False)
    assert at_once or found["fights"] > 0

"""However the app ends, it does end, and the fight goes on from where it was."""

import signal
from pathlib import Path

import pytest

from tests.faults.fights import noted
from tests.terminal.driver import Terminal
from tests.terminal.playing import (
    DIE_WANTED,
    PLAY,
    WATCH,
    begin_attack,
    finish_attack,
    note,
    notes,
    opened,
    with_bug,
)

DEAF = ["sh", "-c", 'trap "" HUP; exec "$@"', "sh"]  # as under nohup
RESTORED = b"\x1b[?1049l", b"\x1b[?25h"  # the shell's screen, and its cursor


@pytest.fixture(autouse=True)
def fight(home):
    return noted(0)


def question(text):
    """The attack's arithmetic."""
    return [line.strip() for line in text.splitlines() if "Ana → Guard 1" in line]


@pytest.mark.parametrize(
    "how",
    [{}, {"command": [*DEAF, *PLAY]}, {"controlling": False}],
    ids=["sighup", "sighup-ignored", "no-sighup"],
)
def test_closing_the_terminal_mid_attack_and_resuming_at_that_question(how):
    with opened(**how) as terminal:
        begin_attack(terminal)
        terminal.wait_for(question)
        plain = question(terminal.text)
        terminal.press("+")
        terminal.wait_for(lambda text: question(text) != plain and DIE_WANTED in text)
        terminal.settle()
        (asked,) = question(terminal.text)
        terminal.hang_up()
        assert terminal.exit_status() in (-signal.SIGHUP, 128 + signal.SIGHUP)
    with opened() as terminal:
        terminal.wait_for(asked)
        finish_attack(terminal)


def test_a_watcher_ends_with_its_terminal():
    with opened(WATCH, controlling=False) as terminal:
        terminal.hang_up()
        assert terminal.exit_status() == 128 + signal.SIGHUP


@pytest.mark.parametrize("ending", ["q", "\x03", signal.SIGTERM], ids=["q", "ctrl-c", "sigterm"])
def test_leaving_restores_the_terminal(ending):
    with opened() as terminal:
        note(terminal, "kept")
        (terminal.press if isinstance(ending, str) else terminal.process.send_signal)(ending)
        assert terminal.exit_status() == 0
        assert all(code in terminal.output for code in RESTORED)
    assert notes() == ["kept"]


def test_a_crash_exits_1_and_names_the_file_with_the_details():
    patch = "from tracker.screens.fight.board import BoardPage; BoardPage.poll = lambda _: 1 / 0"
    with Terminal(with_bug(patch)) as terminal:
        assert terminal.exit_status() == 1
        assert all(code in terminal.output for code in RESTORED)
        assert b"Traceback" not in terminal.output
        path = terminal.output.decode().partition("The details are in ")[2].strip()
    assert "ZeroDivisionError" in Path(path).read_text()

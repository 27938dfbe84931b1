"""The app draws on whichever output is still the terminal."""

import pytest

from tests.faults.fights import noted
from tests.terminal.driver import Terminal
from tests.terminal.playing import PLAY, note, opened


def redirected(how, file):
    noted(0)
    return ["sh", "-c", f'exec "$@" {how}', file, *PLAY]


@pytest.mark.parametrize("how", ['2>"$0"', '>"$0"', "2>&-"])
def test_with_one_output_redirected_the_app_fills_the_terminal(tmp_path, how):
    (file := tmp_path / "output").touch()
    with opened(redirected(how, file), size=(120, 40)) as terminal:
        note(terminal, "seen")
        assert any(line.endswith("╮") for line in terminal.lines)
        terminal.press("q")
        assert terminal.exit_status() == 0
    assert file.read_bytes() == b""


def test_with_both_redirected_it_refuses_to_start(tmp_path):
    with Terminal(redirected('>"$0" 2>&1', tmp_path / "output")) as terminal:
        assert terminal.exit_status() == 1
    assert (tmp_path / "output").read_text().startswith("The app needs a terminal")

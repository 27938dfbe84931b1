"""Shortened output draws the same picture."""

import pyte
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.screens.terminal.wire import shorten

ATTRIBUTES = ["", "1;", "7;", "1;7;"]
COLOURS = [
    "38;2;1;2;3;48;2;7;1;0",
    "38;2;9;9;9;48;2;7;1;0",
    "38;5;1;48;5;7",
    "97;40",
    "31;107",
    "1",
]
RUNS = st.tuples(st.sampled_from(ATTRIBUTES), st.sampled_from(COLOURS)).map(
    lambda style: f"\x1b[{''.join(style)}mab\x1b[0m"
)
PIECES = st.one_of(RUNS, RUNS, st.sampled_from(["bare", "\x1b[2;3H", "\n\x1b[4;1H", "\x1b[1m"]))


def picture(output):
    screen = pyte.Screen(200, 40)
    pyte.Stream(screen).feed(output + "end")
    return {y: dict(row) for y, row in screen.buffer.items() if row}


@settings(max_examples=400)
@given(st.lists(PIECES, max_size=20).map("".join))
def test_the_picture_is_unchanged(output):
    assert picture(shorten(output)) == picture(output)


def test_a_change_of_foreground_sends_only_that():
    output = "\x1b[97;40mab\x1b[0m\x1b[31;40mcd\x1b[0m\n\x1b[2;1H\x1b[31;40mef\x1b[0m"
    assert shorten(output) == "\x1b[97;40mab\x1b[31mcd\x1b[2;1Hef\x1b[0m"

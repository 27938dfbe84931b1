"""A map as people write it."""

import random

import pytest

from tests.space.plans import random_sketch
from tests.support import Game
from tracker.engine.errors import Malformed
from tracker.space.drawing import SQUARES, trimmed

CLEAN = "+-+-+\n|. #|\n+ +D+\n .i. \n+-+-+\n"


@pytest.mark.parametrize(
    "typed",
    [
        "\n  +-+-+\n  |. #|\n  + +D+\n   .i.\n  +-+-+\n\n",
        "+---+\n|  #|\n|  D+\n .i.   \n+---+",
        "+|+|+\n-.\xa0#-\n+ +D+\n .i.\n+-+-+\n",
    ],
)
def test_margins_corners_and_blank_floors_do_not_matter(typed):
    assert SQUARES.read(typed) == CLEAN


def test_rows_of_marks_need_no_spaces():
    assert SQUARES.read(". # .\n~ . 3\n") == SQUARES.read(".#.\n~.3\n")


def test_what_is_written_reads_back():
    chance = random.Random(1)
    for _ in range(30):
        drawing = random_sketch(chance, chance.randint(1, 6), chance.randint(1, 6)).text
        assert SQUARES.read(trimmed(drawing)) == drawing


@pytest.mark.parametrize(
    ("lines", "line", "problem"),
    [
        (["+-+-+", "|. x|", "+-+-+"], 4, "Line 2 of the map, at column 4, has 'x'. A square"),
        (["+-+-+", "|.O.|", "+-+-+"], 4, "column 3, has 'O'. An edge"),
        (["+-+-+", "|. .|", "+-D-+"], 5, "column 3, has 'D'. That is a corner"),
        (["+-+-+", "|. .| ", "+-+-+-+"], 5, "column 6, is 7 characters long, and the first is 5"),
        (["+-+-+-+", "|. .|", "+-+-+-+"], 4, "column 6, is 5 characters long"),
        (["+-+-+", "|. .|"], 4, "needs a line of edges below it"),
        (["+-+-", "|. .", "+-+-"], 3, "must end in a +"),
        ([". . .", ". ."], 4, "Row 2 of the map, at column 4, has 2 squares"),
        (["+-" * 201 + "+"] * 3, 3, "at most 200 by 200"),
        (["+-+", "|.|"] * 201 + ["+-+"], 404, "at most 200 by 200"),
    ],
)
def test_a_misdrawn_map_names_its_line_and_column(lines, line, problem):
    with pytest.raises(Malformed) as caught:
        Game("rules: tne\nmap: |\n" + "".join(f"  {each}\n" for each in lines))
    assert (problem in str(caught.value), caught.value.line) == (True, line), caught.value


def test_damage_to_a_drawing_is_refused_or_read_and_never_a_bug():
    chance, outcomes = random.Random(2), set()
    for _ in range(500):
        text = list(CLEAN)
        for _ in range(chance.randint(1, 3)):
            text[chance.randrange(len(text))] = chance.choice(
                ["", "\n", "\t", "é", "  ", *"+-|.D#"]
            )
        try:
            drawing = SQUARES.read("".join(text))
            outcomes.add(SQUARES.read(drawing) == drawing)
        except Malformed:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}

import random

import pytest

from tests.rules.d10.fights import field
from tracker.space import cells
from tracker.space.hexes import geometry as hexes
from tracker.space.hexes.terrain import terrain_of

FIELD = terrain_of(field(12, 11))
ALL = list(cells.members(FIELD.everywhere))


def in_sight(one, other, walls):
    radius = hexes.distance(one, other)
    return cells.holds(hexes.in_view(one, walls, FIELD.columns, FIELD.rows, radius), other)


def clear(one, other, *obstacles):
    walls = sum(1 << FIELD.find(each) for each in obstacles)
    return in_sight(FIELD.find(one), FIELD.find(other), walls)


def test_even_rows_lie_half_a_hex_to_the_right():
    def around(name):
        return sorted(map(cells.name, hexes.neighbours(FIELD.find(name))))

    assert around("C3") == ["B2", "B3", "B4", "C2", "C4", "D3"]
    assert around("C2") == ["B2", "C1", "C3", "D1", "D2", "D3"]
    assert around("A1") == ["A2", "B1"]


@pytest.mark.parametrize("name", ["A1", "F5", "F6", "L11"])
def test_range_is_the_fewest_steps(name):
    start = FIELD.find(name)
    within = {start}
    for steps in range(14):
        assert {each for each in ALL if hexes.distance(start, each) <= steps} == within
        assert set(cells.members(hexes.disc(start, steps) & FIELD.everywhere)) == within
        within |= {near for each in within for near in hexes.neighbours(each) if near in ALL}


def test_an_obstacle_blocks_what_is_behind_it_and_is_itself_seen():
    assert not clear("A3", "E3", "C3")
    assert not clear("A1", "C5", "B3")
    assert clear("A3", "C3", "C3")
    assert clear("A3", "E3", "C2", "C4", "F3")


def test_a_line_along_an_edge_is_blocked_only_from_both_sides():
    assert clear("C3", "C5", "B4")
    assert clear("C3", "C5", "C4")
    assert not clear("C3", "C5", "B4", "C4")


def centre(hex_):
    column, row = cells.place(hex_)
    return complex(column + row % 2 / 2, row * 3**0.5 / 2)


def test_only_hexes_that_the_line_passes_through_can_block_it():
    chance, blocked = random.Random(1), 0
    for one, other in (chance.sample(ALL, 2) for _ in range(150)):
        start, along = centre(one), centre(other) - centre(one)
        for wall in set(ALL) - {one, other}:
            offset = (centre(wall) - start) / along
            aside, between = abs(offset.imag * along), 0 < offset.real < 1
            blocks = not in_sight(one, other, 1 << wall)
            blocked += blocks
            assert blocks == (not in_sight(other, one, 1 << wall))
            if between and aside < 0.4:
                assert blocks
            if not between or aside > 0.5:
                assert not blocks
    assert blocked > 500


def test_columns_go_on_past_z():
    wide = terrain_of((". " * 60 + "\n") * 2)
    assert [cells.place(wide.find(each)) for each in ("z1", "AA2", "BH1")] == [
        (25, 0),
        (26, 1),
        (59, 0),
    ]

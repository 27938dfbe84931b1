"""Universal VTT, and the other ways in which a map comes from outside the fight."""

import json
import math
import random
import tracemalloc

import pytest
import yaml

from tests.support import Game, saved, shell
from tracker.engine.errors import Malformed
from tracker.exports.to_library import keep_map
from tracker.files.importers import import_file
from tracker.files.vtt import read_vtt
from tracker.space.squares.plan import plan_of
from tracker.space.squares.routes import Gait, Routes

ROOM = [(0, 0), (3, 0), (3, 2), (0, 2), (0, 0)]
PLAN = "+-+-+-+\n|.|. .|\n+ + + +\n|.D. .|\n+-+-+-+\n"


def vtt(
    walls=(ROOM, [(1, 0), (1, 1)], [(9, 9), (20, 9)]),
    doors=([(1, 1), (1, 2)],),
    size=(3, 2),
    **more,
):
    def points(line):
        return [{"x": x + 10, "y": y + 4} for x, y in line]

    return json.dumps(
        {
            "format": 0.3,
            "resolution": {
                "map_origin": {"x": 10, "y": 4},
                "map_size": {"x": size[0], "y": size[1]},
            },
            "line_of_sight": list(map(points, walls)),
            "portals": [{"bounds": points(each), "closed": True} for each in doors],
            **more,
        },
        indent=1,
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_walls_and_doors_fall_on_the_nearest_edges(encoding):
    assert read_vtt(vtt().replace("\n", "\r\n").encode(encoding)) == (PLAN, [])


@pytest.mark.parametrize("door", [(1.1, 1.3), (1.55, 1.95), (0.7, 1.3), (0.5, 1.5)])
def test_a_narrow_door_or_one_across_a_corner_seals_no_room(door):
    walls = [ROOM, [(1, 0), (1, door[0])], [(1, door[1]), (1, 2)]]
    drawing = read_vtt(vtt(walls, [[(1, y) for y in door]]).encode()).drawing
    assert sorted(line[2] for line in drawing.splitlines()[1::2]) == ["D", "|"]


def test_a_closed_wall_of_any_shape_has_no_gap():
    chance = random.Random(4)
    for _ in range(40):
        turns = [n * math.tau / 9 for n in range(9)]
        ring = [
            (6 + r * math.cos(t), 6 + r * math.sin(t))
            for t in turns
            for r in [chance.uniform(2, 5)]
        ]
        ring = [(round(2 * x) / 2, round(2 * y) / 2) for x, y in ring]  # so through many centres
        plan = plan_of(read_vtt(vtt([[*ring, ring[0]]], [], (12, 12)).encode()).drawing)
        inside = Routes(plan, plan.find("G7"), Gait()).reach()
        assert (inside.bit_count() > 3, inside & 1) == (True, 0)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (vtt(size=(201, 2)), "It is 201 by 2"),
        (vtt(size=(0, 2)), "It is 0 by 2"),
        (vtt()[:-20], "not valid JSON"),
        (vtt().replace('"y": 6', '"y": 6,,', 1), r"line \d+: This is not valid JSON"),
        (vtt(walls=[[(0, 0), (1e300, 1)]]), "not a Universal VTT map.*line_of_sight"),
        ("{}", "missing required field `resolution`"),
        (vtt([[(0, 0), (200, 200)] * 3000], size=(200, 200)), "more than 1,000,000 squares long"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, text, problem):
    (path := tmp_path / "deck.dd2vtt").write_text(text)
    with pytest.raises(Malformed, match=problem):
        import_file(path)


def test_the_picture_is_never_copied():
    data = vtt(image="A" * 8_000_000).encode()
    tracemalloc.start()
    assert read_vtt(data).drawing == PLAN
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


def test_the_shell_prints_a_scenario_with_the_map(tmp_path):
    (path := tmp_path / "deck.json").write_text(vtt(image="A" * 6_000_000))
    printed = shell("import", path, "--rules", "tne").stdout
    assert yaml.safe_load(printed) == {"rules": "tne", "map": PLAN, "units": []}
    assert "D10 is not played on those" in shell("import", path, "--rules", "d10", status=1).stderr


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("my deck.uvtt", vtt()),
        ("deck.txt", PLAN),
        ("deck.yaml", yaml.dump({"rules": "ugm", "map": PLAN, "units": [{"name": "Unused"}]})),
    ],
    ids=range(3),
)
def test_a_fight_loads_a_file(tmp_path, name, text):
    (path := tmp_path / name).write_text(text)
    game = Game("{rules: tne, units: [{name: Ann, side: a}]}").do(f'map load "{path}"')
    assert (game.fight.map, game.unit("Ann")["at"]) == (PLAN, "A1")
    assert "Cannot read it" in game.refusal(f"map load {path}.gone")


def test_a_map_is_kept_in_the_library_with_its_scale():
    keep_map(saved({"rules": "ugm", "map": PLAN, "scale": "2"}), "Scout ship")
    for game in (
        Game("{rules: ugm}").do("map load scout ship"),
        Game("{rules: snapshot, map: Scout ship}"),
    ):
        assert (game.fight.map, game.fight.scale) == (PLAN, 2)
    assert "Did you mean Scout ship?" in game.refusal("map load scot ship")

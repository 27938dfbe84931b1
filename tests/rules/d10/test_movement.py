import random
from itertools import combinations

import pytest

from tests.rules.d10.fights import duel, field, has, span, unit
from tests.support import opening
from tracker.engine.errors import Malformed
from tracker.engine.order import Order


@pytest.mark.parametrize("suppressed", [0, 1])
@pytest.mark.parametrize(
    ("hexes", "way", "ap", "mp"),
    [
        (3, "side", 1, 2),
        (3, "toward", 2, 2),
        (3, "away", 2, 2),
        (1, "toward", 2, 1),
        (0, "side", 3, 2),
    ],
)
def test_what_a_hex_costs(hexes, way, ap, mp, suppressed):
    for rule, cost in [("ap", ap), ("mp", mp)]:
        game = duel(range=hexes, options={"movement": rule})
        game.do(f"set Ana ap=9 suppressed={suppressed}", f"Ana: move {way}")
        has(game, "Ana", ap=9 - cost - suppressed)


def test_melee_ap_come_once_a_round():
    game = duel(range=1).do(
        "set Ana ap=9", "Ana: move toward", "Ana: move away", "Ana: move toward"
    )
    has(game, "Ana", attack_ap=1)


@pytest.mark.parametrize("seed", range(6))
def test_ranges_match_a_plain_table_of_pairs(seed):
    chance = random.Random(seed)
    game = duel(more=[unit("Cy", "crew"), unit("Di", "raiders"), unit("Ed", "raiders")])
    sides = {each.name: each.side for each in game.fight.units.values()}
    pairs = {frozenset(p): 3 if sides[p[0]] != sides[p[1]] else 1 for p in combinations(sides, 2)}
    for _ in range(50):
        mover = chance.choice(list(sides))
        to = {each: pairs[frozenset((mover, each))] for each in sides if each != mover}
        foe = chance.choice([each for each in to if sides[each] != sides[mover]])
        way = chance.choice(["toward", "toward", "away", "side", "range"])
        if not to[foe] and way in ("toward", "range"):
            continue
        if way == "range":
            pairs[frozenset((mover, foe))] = hexes = chance.randint(1, 5)
            game.do(f"range {mover} {foe} {hexes}")
            continue
        game.do(f"!{mover}: move {way} {foe}")
        for other, before in to.items():
            change = {"toward": -1, "away": 1, "side": 0}[way] * (sides[other] != sides[mover])
            with_foe = other == foe or pairs[frozenset((other, foe))] == 0
            joins = way == "toward" and to[foe] == 1 and with_foe
            apart = max(1, before + change) if before else 1
            pairs[frozenset((mover, other))] = 0 if joins else apart
        assert {pair: span(game, *pair) for pair in pairs} == pairs


def test_a_newcomer_starts_at_the_scenarios_range():
    game = duel().do("Ana: move toward", "add Cy side=raiders")
    assert (span(game, "Ana", "Bo"), span(game, "Ana", "Cy"), span(game, "Bo", "Cy")) == (2, 3, 1)


def test_without_a_map_nothing_asks_for_a_hex():
    game = duel(more=[unit("Di", "raiders")], range=1)
    question = game.question(Order("move", "Ana", guided=True))
    assert [(each.key, each.label) for each in question.choices] == [
        ("t", "toward (2 AP)"),
        ("s", "side (1 AP)"),
        ("a", "away (2 AP)"),
    ]
    closing = game.question(Order("move", "Ana", {"direction": "toward"}, guided=True))
    assert [each.label for each in closing.choices] == ["Bo", "Di"]
    assert "no map" in game.refusal("Ana: move to B2")
    assert "no map" in game.refusal("set Ana at=B2")


def mapped(**marks):
    return duel({"at": "B3"}, {"at": "E3"}, map=field(6, 5, **marks))


def test_the_map_previews_each_move():
    question = mapped(A4="#").question(Order("move", "Ana", guided=True))
    assert (question.kind, question.pointing.start) == ("place", (1, 2))
    assert [
        question.pointing.preview(each) for each in [(2, 2), (1, 1), (0, 2), (0, 3), (3, 2), (9, 9)]
    ] == [
        "toward the enemy: 2 AP",
        "sideways: 1 AP",
        "away from the enemy: 2 AP",
        "A4 is an obstacle.",
        "D3 is 2 hexes away, and a move is one hex.",
        "That is off the map.",
    ]


def test_range_and_melee_follow_from_the_map():
    game = mapped().do("Ana: move to c3", "Bo: move toward", "round")
    assert (game.unit("Bo")["at"], span(game, "Ana", "Bo")) == ("D3", 1)
    game.do("Ana: move to D3")
    assert game.status("Bo") == ["melee"]
    assert game.board().map.cell((3, 2)).contested
    assert "On the map that range is 0" in game.refusal("Ana: attack Bo range=2")


def test_the_gm_can_overrule_a_move_but_not_leave_the_map():
    game = mapped()
    assert "a move is one hex" in game.refusal("Ana: move to F5")
    assert game.do("!Ana: move to F5").unit("Ana")["at"] == "F5"
    assert "from A1 to F5" in game.refusal("!Ana: move to G1")
    assert game.do("set Ana at=a1").unit("Ana")["at"] == "A1"


def test_there_is_no_moving_toward_an_enemy_that_is_not_known():
    assert "does not know where the enemy is" in mapped(C3="#").refusal("Ana: move toward")


def test_a_unit_with_no_hex_is_put_beside_its_side():
    game = mapped().do("add Cy side=crew")
    assert span(game, "Ana", "Cy") == 1


@pytest.mark.parametrize(
    ("rows", "at", "line", "words"),
    [
        ([". .", ". x"], "A1", 4, "Row 2 of the map, at column 3, has 'x'"),
        ([". .", ". .", ". . ."], "A1", 5, "has 3 hexes, and the first has 2"),
        ([". .", ".."], "A1", 4, "with spaces between"),
        ([". " * 201] * 2, "A1", 3, "at most 200 by 200"),
        ([". ."] * 201, "A1", 203, "at most 200 by 200"),
        ([". #", ". ."], "B1", 6, "B1 is an obstacle"),
        ([". .", ". ."], "C1", 6, "from A1 to B2"),
    ],
)
def test_a_malformed_map_names_its_line(rows, at, line, words):
    drawing = "".join(f"  {row}\n" for row in rows)
    with pytest.raises(Malformed, match=words) as caught:
        opening(f"rules: d10\nmap: |\n{drawing}units:\n  - {{name: Ana, side: crew, at: {at}}}\n")
    assert caught.value.line == line


def test_range_takes_lists_and_sides():
    game = duel(more=[unit("Cy", "crew")]).do("add Thug count=2 side=raiders")
    game.do("range Thug 1, Thug 2 crew 8")
    assert [span(game, "Cy", each) for each in ("Bo", "Thug 1", "Thug 2")] == [3, 8, 8]
    game.do("range crew Bo,Thug 1 0")
    assert {span(game, *pair) for pair in combinations(["Ana", "Cy", "Bo", "Thug 1"], 2)} == {0}
    assert "two different units" in game.refusal("range Ana Ana 2")


def test_a_move_tells_where_it_leaves_the_enemy():
    game = duel(more=[unit("Di", "raiders")]).do("Ana: move toward")
    assert game.said == "Ana moves toward the enemy: 2 AP. Both enemies are at range 2."
    game.do("round", "range Ana Bo 6", "Ana: move side")
    assert game.said == "Ana moves sideways: 1 AP. Enemies are at range 2 (Di) to 6."
    assert mapped().do("Ana: move to C3").said == "Ana moves to C3, toward the enemy: 2 AP."


def test_closing_on_a_far_enemy_need_not_mean_melee_with_a_near_one():
    game = duel(more=[unit("Di", "raiders")]).do("range Ana Di 1")
    question = game.question(Order("move", "Ana", {"direction": "toward"}, guided=True))
    assert [each.label for each in question.choices] == ["Di", "Bo"]
    assert game.do("Ana: move toward Bo").status("Ana") == []


def test_the_choice_of_way_shows_op_that_a_move_would_take():
    question = duel().do("set Ana hp=2", "round").question(Order("move", "Ana", guided=True))
    assert question.choices[0].label == "toward (1 AP + 1 OP)"


def test_under_mp_a_last_ap_can_still_enter_melee():
    game = duel(range=1, options={"movement": "mp"}).do("set Ana ap=1")
    question = game.question(Order("move", "Ana", guided=True))
    assert [each.value for each in question.choices if each.enabled] == ["toward"]

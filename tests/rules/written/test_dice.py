"""Every way of writing dice: what it comes to, and its odds against every throw."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.rules.written.games import playing
from tracker.engine.odds import bands, chances


def rolling(dice, needs=0, **more):
    attack = {"to hit": dice, "needs": needs, "hit": "deal target 10"} | more
    return playing(fields={"brawn": 2, "bite": "1d4+1"}, actions={"attack": attack})


@pytest.mark.parametrize(
    ("dice", "faces", "total", "working"),
    [
        ("2D + brawn - 1", "3,4", 8, "3+4 +2 brawn −1 = 8"),
        ("(brawn + 1)d6", "1,2,3", 6, "1+2+3 = 6"),
        ("brawn d6 - d4", "5,5,3", 7, "5+5 −3 = 7"),
        ("1d(brawn * 4) + 2 * brawn", "8", 12, "8 +4 2×brawn = 12"),
        ("3d6 edge 1", "1,4,5,6", 15, "15 of 1,4,5,6"),
        ("d20 edge -brawn", "9,4,17", 4, "4 of 9,4,17"),
        ("4d10 counting 8+", "8,10,7,1", 2, "2 of 8,10,7,1"),
        ("3d6 counting under (brawn)", "1,2,3", 2, "2 of 1,2,3"),
        ("2d6 exploding", "6,2,6,1", 15, "6!6!1+2 = 15"),
        ("2d6 exploding counting 5+", "6,2,5", 2, "2 of 6!5,2"),
        ("d2 exploding", "2,2,2,2,2,2", 12, "2!2!2!2!2!2 = 12"),
        ("bite twice + (3 if brawn > 1 else 0)", "1,2", 7, "1+2 +1 +3 brawn = 7"),
        ("max(d8!, d6!) + 1", "3,6,2", 9, "best of 3 and 6!2 +1 = 9"),
        ("min(bite, d6) + max(brawn, 1)", "3,2", 4, "worst of 3 and 2 +2 max(brawn, 1) = 4"),
        ("4d10 counting 6+ - ones", "6,7,1,3", 1, "2 of 6,7,1,3 −1 ones = 1"),
        ("(brawn - 9)d6 counting 5+", "", 0, "0 of no dice"),
    ],
)
def test_what_dice_come_to(dice, faces, total, working):
    game = rolling(dice).do("attack Bo" + f" roll={faces}" * bool(faces))
    assert game.last["total"] == total
    assert f": {working} for" in game.said


@pytest.mark.parametrize(
    ("dice", "sides", "needs", "outcomes"),
    [
        ("2d4 edge 1", [4] * 3, 6, {}),
        ("2d4 edge -1 + brawn", [4] * 3, 6, {}),
        ("4d3 counting 3+", [3] * 4, 2, {"botch": {"if": "ones > natural", "fails": True}}),
        ("3d4", [4] * 3, 7, {"stunt": {"if": "matches > 1 and margin >= 0"}}),
        ("3d4", [4] * 3, 7, {"twins": {"if": "tops > 1"}, "low": {"if": "highest - lowest is 1"}}),
        ("max(d6, d4) + d2", [6, 4, 2], 6, {}),
        ("3d4 counting 3+ - ones", [4] * 3, 1, {}),
        ("d4 + d6 - d2", [4, 6, 2], 5, {}),
    ],
)
def test_odds_are_those_of_every_throw(dice, sides, needs, outcomes):
    game, found = rolling(dice, needs, outcomes=outcomes), Counter()
    start, roll = game.fight, game.question("attack Bo").roll
    throws = list(product(*(range(1, each + 1) for each in sides)))
    for faces in throws:
        game.fight = start
        game.do(f"attack Bo roll={','.join(map(str, faces))}")
        found.update([game.last["outcome"], *game.status("Bo")])
    felled = Fraction(found.pop("beaten"), len(throws))
    assert {b.outcome: b.chance * len(throws) for b in bands(roll)} == found
    assert chances(game.rules, start, roll.stakes.fate)["beaten"] == felled


def test_the_odds_of_an_exploding_die():
    found = {
        b.outcome: b.chance for b in bands(rolling("d6 exploding", 9).question("attack Bo").roll)
    }
    assert found["hit"] == Fraction(1, 6) * Fraction(4, 6)


def test_odds_allow_for_the_dice_that_have_fallen():
    roll = rolling("2d6 counting 5+", 2).question("attack Bo roll=6").roll
    assert [(b.outcome, b.chance) for b in bands(roll)][-1] == ("hit", Fraction(1, 3))


def test_dice_that_fall_in_too_many_ways_have_no_odds_and_still_roll():
    game = rolling("30d20", 1, outcomes={"pair": {"if": "matches > 2"}})
    assert bands(game.question("attack Bo").roll) == []
    assert 30 <= game.do("attack Bo").last["total"] <= 600


def test_a_modifier_helps_whichever_way_the_roll_goes():
    pool = rolling("2d6 counting 5+", 1, modifiers="dice").do("condition Ann keen dm=1")
    assert pool.question("attack Bo dm=2").roll.count == 5
    low = playing(actions={"attack": {"to hit": "d100", "under": 40, "hit": "deal target 1"}})
    assert low.do("attack Bo dm=10 roll=50").last["outcome"] == "hit"
    assert "50 (+10 DM) for 50 or under" in low.said

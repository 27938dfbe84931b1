from collections import Counter
from fractions import Fraction

import icepool
import pytest

from tests.rules.ugm.table import body, fight
from tracker.engine.dice import read_dice
from tracker.engine.moments import PLAIN, Rolled, Verdict
from tracker.engine.odds import chances
from tracker.engine.questions import Ask
from tracker.engine.state import clone
from tracker.rules.shared.traveller.stakes import stakes
from tracker.rules.shared.traveller.wounds import roll_wound

HIT = "attack Bo roll=6,6"


@pytest.mark.parametrize(("face", "index"), [(1, 0), (2, 0), (3, 1), (4, 1), (5, 2), (6, 2)])
def test_first_blood_goes_whole_on_the_stat_that_a_die_picks(face, index):
    expected = [7, 7, 7]
    expected[index] = 1
    assert list(body(fight().do(f"{HIT} damage=1,2,3 blood={face}"))) == expected


@pytest.mark.parametrize(
    ("now", "more", "after"),
    [
        ({"str": 6}, "damage=2,3,1", (5, 4, 5)),  # END, DEX, STR: each the highest in turn
        ({"end": 6}, "damage=1,1,1", (6, 6, 5)),  # STR before DEX, and END before both
        ({"str": 6}, "damage=1,2,3 on=DEX", (6, 1, 7)),
        ({"str": 6}, "damage=1,2,3 on=STR,STR,END", (3, 7, 4)),
        ({"str": 6}, "damage=1,2,3 on=sde", (5, 5, 4)),
        ({"str": 1}, "damage=6,6,1 on=STR", (0, 1, 1)),  # overflow
        ({}, "damage=6,6,6 on=DEX", (3, 0, 0)),
        ({}, "damage=1,2,3 on=DEX,STR,END", (7, 1, 7)),  # first blood is never split
    ],
)
def test_where_the_dice_go(now, more, after):
    assert body(fight(bo=now).do(f"{HIT} {more}")) == after


@pytest.mark.parametrize(
    ("damage", "faces", "after"),
    [("2D+3", "1,2", (5, 5, 3)), ("2D-3", "1,6", (5, 7, 3)), ("2D-3", "1,1", (5, 7, 7))],
)
def test_a_damage_modifier_goes_on_the_first_dice(damage, faces, after):
    game = fight({"weapon": {"damage": damage}}, {"str": 5})
    assert body(game.do(f"{HIT} damage={faces}")) == after


def test_bad_places_are_refused_even_on_a_miss():
    assert "STR, DEX or END" in fight().refusal("attack Bo roll=1,1 on=INT")
    assert "each of the 3 dice" in fight().refusal("attack Bo roll=1,1 on=ssss")


def test_players_are_asked_where_later_wounds_go_and_others_only_by_option():
    game = fight({"str": 6}, {"str": 6})
    assert game.question("damage Ana 2").default == "END"
    assert game.do("damage Ana 2 spread=s").pools("Ana")["str"] == 4
    assert game._run("damage Bo 2", interactive=True).fight.units["u2"].end == 5
    assert game.do("option placing everyone").question("damage Bo 2").key == "spread"


def test_auto_stops_for_a_players_choice():
    game = fight({"str": 6}, {"skills": "Brawling-9"}).do("next")
    assert game.question("auto").key == "spread"


def test_auto_rolls_first_blood_itself():
    game = fight(bo={"skills": "Brawling-9"}).do("next")
    assert game._run("auto", interactive=True).fight.units["u1"].hurt


def test_stats_at_zero():
    game = fight()
    assert game.do("damage Bo 7 on=STR").status("Bo") == ["unconscious"]
    assert game.do("damage Bo 7").status("Bo") == ["seriously-wounded", "unconscious"]
    assert game.do("damage Bo 99").status("Bo") == ["dead"]


def test_one_on_serves_every_unit_damaged():
    game = fight().do("damage Ana,Bo 2 on=DEX")
    assert body(game, "Ana") == body(game, "Bo") == (7, 5, 7)


def test_healing_goes_to_the_most_damaged_or_the_one_named():
    game = fight(bo={"str": 5, "dex": 2})
    assert body(game.do("heal Bo 9 on=STR")) == (7, 2, 7)
    assert body(game.do("damage Bo 2 on=END", "heal Bo 6")) == (7, 7, 6)


def test_recovery_is_halfway_rounded_up_with_at_most_one_stat_at_zero():
    assert body(fight(bo={"str": 0, "dex": 6, "end": 3}).do("recover Bo")) == (4, 7, 5)
    assert "at most one stat at 0" in fight(bo={"str": 0, "dex": 0}).refusal("recover Bo")


def test_a_side_recovers_without_those_past_help():
    game = fight(bo={"str": 0, "dex": 0}).do("add Cy side=gang end=1", "recover gang")
    assert (body(game), body(game, "Cy")) == ((0, 0, 7), (7, 7, 4))
    assert "Bo is seriously wounded" in game.said


def test_recovery_is_offered_only_when_no_enemy_is_up():
    def offered(game):
        return game.rules.commands["recover"].available(game.fight, game.fight.units["u1"])

    assert [offered(fight({"str": 3}, bo)) for bo in ({}, {"str": 0})] == [False, True]


def test_one_key_places_a_single_die():
    assert [each.key for each in fight({"str": 6}).question("damage Ana 2").choices] == [*"sde"]


def test_the_stakes_of_first_blood_agree_with_icepool():
    game = fight({"skills": "Rifle-1"})
    hit = (2 @ icepool.d6 + 1 >= 8).probability(True)
    damage = 3 @ icepool.d6
    serious = damage.probability(">=", 14)
    found = chances(game.rules, game.fight, game.question("attack Bo").roll.stakes.fate)
    assert found["seriously wounded"] == hit * serious
    assert found["unconscious"] == hit * (damage.probability(">=", 7) - serious)


@pytest.mark.parametrize(
    ("damage", "shots", "victim"),
    [
        ("3D", 1, {"upp": "596777", "dex": 4}),
        ("2D-4", 1, {"upp": "324777"}),
        ("2D3-3", 2, {"upp": "122777"}),
        ("1D+2", 2, {"upp": "466777"}),
    ],
)
def test_the_stakes_are_those_of_playing_every_roll(damage, shots, victim):
    game, dice = fight(bo=victim), read_dice(damage)
    bo = game.fight.units["u2"]

    def played(table):
        unit = clone(bo)
        for _ in range(shots):
            if table.die(Ask("roll", "", 3), "") == 1:
                roll_wound(unit, dice, (), Verdict(True), table)
        return unit.body.state.replace("-", " ")

    expected = Counter(chances(game.rules, game.fight, played))
    one_in_three = stakes(bo, dice, PLAIN, lambda natural: Rolled(natural % 3 == 0), shots)
    assert Counter(chances(game.rules, game.fight, one_in_three.fate)) == expected
    assert 0 < expected[""] < Fraction(1)

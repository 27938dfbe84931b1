import icepool
import pytest

from tests.rules.snapshot.deck import KNIFE, SWORD, ap, fight
from tracker.engine.odds import bands, chances
from tracker.engine.order import Order
from tracker.engine.questions import Dial

DUELLIST = {"weapon": SWORD, "skills": "Blade-2"}


@pytest.mark.parametrize(
    ("mode", "dm"),
    {"aimed": 0, "snap": -2, "snap-burst": -2, "aimed-burst": 0, "lunge": -2, "swing": 0}.items(),
)
def test_snap_attacks_are_minus_two(mode, dm):
    assert fight({"weapon": KNIFE}).do(f"attack Bo {mode} roll=3,3,3,3").last["total"] == 6 + dm


def test_a_burst_throws_twice_and_each_hit_is_a_wound():
    game = fight().do("attack Bo aimed-burst roll=4,4,5,5 damage=1,1,1,1,1,2 blood=STR")
    assert game.last == {"outcome": "hit", "total": 10, "hits": 2, "damage": 7}
    assert game.pools("Bo") == {"str": 6, "dex": 8, "end": 6, "ap": 22}
    assert fight().do("attack Bo aimed-burst roll=4,4,1,1").last["hits"] == 1


def test_a_burst_wounds_shot_by_shot_and_stops_at_a_corpse():
    lines = fight().do("attack Bo aimed-burst roll=6,6,1,1 damage=1,1,1 on=STR").said.splitlines()
    assert (lines[2].split()[1], lines[-1]) == ("takes", "Ana attacks Bo: 1+1 = 2, miss.")
    game = fight(bo={"upp": "111777", "initiative": 1}).do("next")
    assert game.do("attack Bo aimed-burst roll=6,6,6,6").last["hits"] == 1


@pytest.mark.parametrize(
    ("ana", "modes"),
    [
        ({}, ["aimed", "snap", "aimed"]),
        ({"ap": 7}, ["snap", "snap"]),
        ({"weapon": KNIFE}, ["swing", "lunge", "hurl", "swing"]),
    ],
)
def test_a_key_steps_through_the_modes_that_suit_and_can_be_paid_for(ana, modes):
    game, order = fight(ana), Order("attack", None, {"target": "Bo"}, guided=True)
    for mode in modes:
        dial = next(dial for dial in game.question(order).dials if dial.key == "a")
        assert dial.label.split()[0] == mode
        order = order.setting(dial.sets)


@pytest.mark.parametrize(
    ("ap", "keys", "mode"),
    [
        (20, "b", "aimed-burst"),
        (20, "ba", "snap-burst"),
        (20, "abb", "snap"),
        (9, "b", "snap-burst"),
    ],
)
def test_a_burst_has_its_own_key(ap, keys, mode):
    game = fight({"ap": ap, "weapon": "SMG"})
    order = Order("attack", None, {"target": "Bo"}, guided=True)
    for key in keys:
        order = order.setting(next(e for e in game.question(order).dials if e.key == key).sets)
    assert order.arguments["mode"] == mode


def test_a_change_of_weapon_at_the_throw_drops_a_mode_that_no_longer_suits():
    arguments = {"target": "Bo", "mode": "lunge", "with_": "Pistol"}
    dials = fight({"weapon": KNIFE}).question(Order("attack", None, arguments, guided=True)).dials
    assert next(each.label for each in dials if each.key == "a") == "aimed 8 AP"


def test_a_gun_is_not_used_by_hand():
    game = fight({"skills": "Rifle-3, Brawling-1"}).do("attack Bo hand roll=3,4 damage=2")
    assert (game.last["total"], game.last["damage"]) == (8, 2)
    assert "size is small or large" in game.refusal("attack Bo swing")


def test_evading_lasts_until_the_next_turn_or_a_plain_move():
    game = fight().do("next", "move forward 1 evade", "round")
    assert game.do("attack Bo aimed roll=5,5").last["total"] == 7
    assert game.do("next").status("Bo") == []
    assert game.do("move forward 1 sneak", "act turn").status("Bo") == ["sneaking"]
    assert game.do("move forward 1").status("Bo") == []


def test_a_parry_takes_blade_skill_off_the_roll():
    game = fight({"weapon": KNIFE}, DUELLIST)
    assert game.question("attack Bo swing").dials[-1] == Dial("p", "parry 3 AP", {"parry": True})
    assert game.do("attack Bo swing roll=4,5 parry=yes").last["total"] == 7
    assert game.do("attack Bo swing roll=1,2").last["total"] == 3
    assert game.do("attack Bo hurl roll=1,2 parry=yes").last["total"] == 3
    assert "costs 3 AP" in game.do("set Bo ap=2").refusal("attack Bo swing parry=yes")


def test_a_player_is_asked_whether_to_parry_auto():
    game = fight({"weapon": KNIFE, "ap": 4}, DUELLIST)
    assert (game.question("auto").key, game.question("auto").default) == ("parry", "no")
    assert "Bo parries: 3 AP" in game.do("auto parry=yes").said


def test_a_blade_reaches_past_short_range_only_when_hurled():
    game = fight({"weapon": KNIFE})
    assert "cannot be used at medium" in game.refusal("attack Bo swing range=medium")
    assert ap(game.do("attack Bo hurl range=medium roll=1,1")) == 21


def test_points_left_from_a_turn_pay_for_a_parry():
    game = fight(DUELLIST, DUELLIST).do("next", "attack Ana lunge parry=yes roll=1,1")
    assert ap(game) == 21


def test_an_attack_without_a_mode_repeats_the_last_or_takes_what_it_can_pay_for():
    def mode(game):
        dials = game.question(Order("attack", None, {"target": "Bo"}, guided=True)).dials
        return next(dial.label for dial in dials if dial.key == "a")

    assert mode(fight()) == "aimed 8 AP"
    assert mode(fight({"ap": 7})) == "snap 4 AP"
    assert mode(fight({"weapon": SWORD})) == "swing 6 AP"
    assert mode(fight().do("attack Bo snap-burst roll=1,1,1,1")) == "snap-burst 6 AP"


@pytest.mark.parametrize(
    ("square", "band"), [("B1", "close"), ("D1", "short"), ("E1", "medium"), ("35,1", "long")]
)
def test_positions_give_the_range_of_an_attack_begun_by_key(square, band):
    game = fight({"at": "A1"}, {"at": square})
    dials = game.question(Order("attack", None, {"target": "Bo"}, guided=True)).dials
    assert f"range {band}" in [dial.label for dial in dials]


def test_a_bursts_odds_agree_with_icepool():
    game = fight({"weapon": {"damage": "2D"}}, {"upp": "333777"}).do("Ana: preempt")
    roll = game.question("attack Bo snap-burst").roll
    hit = 2 @ icepool.d6 - 2 >= 8
    assert {band.outcome: band.chance for band in bands(roll)}["hit"] == hit.probability(True)
    damage = (2 @ hit) @ (2 @ icepool.d6)
    assert chances(game.rules, game.fight, roll.stakes.fate)["dead"] == damage.probability(">=", 9)


def test_a_typed_attack_takes_its_range_from_the_squares():
    game = fight({"at": "A1", "weapon": SWORD}, {"at": "Z1"})
    assert game.refusal("attack Bo swing") == "Sword cannot be used at medium range."

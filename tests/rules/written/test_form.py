"""The parts of the form that the two shipped games leave unused."""

import pytest

from tests.rules.written.games import playing
from tests.support import everything_seen
from tracker.engine.errors import Malformed
from tracker.engine.roster.muster import entry_for


def act(do, **more):
    return {"act": {"target": "enemy", "do": do, **more}}


def test_by_default_a_turn_is_one_action_in_listed_order():
    game = playing(actions={"shout": {"free": True}}).do("shout")
    assert (game.active, game.do("attack Bo roll=1").active) == ("Ann", "Bo")


def test_the_lowest_may_go_first_by_any_value():
    turns = {"order": "rank", "first": "lowest", "can act": "rank < 9"}
    game = playing({"rank": 5}, {"rank": 3}, fields={"rank": 0}, turns=turns)
    assert game.order == ["Bo", "Ann"]
    assert game.do("set Ann rank=9", "next").json()["round_over"]


def test_initiative_may_be_rolled_each_round_for_a_side():
    game = playing(turns={"initiative": "d6", "rolled": "each-round", "together": "side"})
    game.do("add Cy side=us", "round initiative=2,5")
    assert game.order == ["Bo", "Ann", "Cy"]
    assert game.do("round initiative=3,3").order == ["Ann", "Cy", "Bo"]


@pytest.mark.parametrize(
    ("lasts", "kept_by", "reset_by"),
    [
        ("turn", ["next"], ["round"]),
        ("round", ["next"], ["round"]),
        ("campaign", ["round", "rest Ann for=8h"], ["rest Ann full"]),
    ],
)
def test_how_long_a_field_lasts(lasts, kept_by, reset_by):
    game = playing(fields={"fury": {"default": 1, "lasts": lasts}}, show={"pools": ["fury"]})
    assert game.do("set Ann fury=5", *kept_by).pools("Ann")["fury"] == 5
    assert game.do(*reset_by).pools("Ann")["fury"] == 1


def test_a_pool_follows_its_size():
    game = playing(fields={"con": 2}, pools={"hp": {"full": "10 + con"}})
    assert game.do("set Ann con=5").pools("Ann")["hp"] == 15
    assert game.do("damage Ann 1", "set Ann con=6").pools("Ann")["hp"] == 14
    assert game.do("set Ann con=1").pools("Ann")["hp"] == 11
    assert "at most 11" in game.refusal("set Ann hp=12")


def test_a_unit_that_is_written_with_no_points_left_keeps_its_size():
    game = playing({"hp": 25}).do("damage Ann 25")
    entry = entry_for(game.rules, game.fight, game.fight.units["u1"], ["sheet", "lasting"])
    assert playing(entry).do("heal Ann 99").pools("Ann")["hp"] == 25


def test_costs_may_be_worked_out_and_the_gm_may_overrule_them():
    pools = {"ap": {"full": 4, "refill": "turn"}, "mana": 3}
    spell = act("deal target power", cost="power ap, 1 mana", arguments={"power": "number"})
    game = playing(pools=pools, actions=spell, turns={"ends": "on next"}).do("act Bo 3")
    assert "That takes 2 AP, and Ann has 1" in game.refusal("act Bo 2")
    assert game.do("!act Bo 2").pools("Ann") == {"hp": 10, "mana": 1, "ap": 0}


def test_a_table_may_be_looked_up_by_a_roll_and_name_a_pool():
    game = playing(
        numbers={"spot": {"1-4": "leg", "5-6": "head"}},
        pools={"leg": 4, "head": 3},
        actions=act("roll d6 as where, take target 2 from spot[where]"),
    )
    game.do("act Bo where=4", "round", "act Bo where=6")
    assert game.pools("Bo") == {"hp": 10, "leg": 2, "head": 1}


def test_a_choice_is_asked_and_auto_takes_the_first():
    do = ["choose target loss from hp or nerve", "take target 1 from loss"]
    game = playing(pools={"nerve": 3}, actions=act(do, auto=9))
    assert [each.value for each in game.question("act Bo").choices] == ["hp", "nerve"]
    assert game.do("act Bo loss=nerve", "round", "auto").pools("Bo") == {"hp": 9, "nerve": 2}


def test_a_rule_may_be_repeated_with_its_own_dice_each_time():
    game = playing(actions=act({"times": 3, "do": "deal target d6"}))
    assert game.do("act Bo damage=1,2,3").pools("Bo")["hp"] == 4


def test_an_action_may_be_like_another():
    game = playing(actions={"lunge": {"like": "attack", "needs": 6}})
    assert game.do("lunge Bo roll=5").last["outcome"] == "miss"
    assert game.do("round", "lunge Bo roll=6 damage=2").pools("Bo")["hp"] == 8


def test_a_search_can_reveal_the_hidden():
    search = {"check": "d6", "needs": 5, "pass": {"each": "enemy", "do": "reveal them"}}
    game = playing(other={"hidden": True}, actions={"recon": search})
    assert "Bo" not in str(everything_seen(game.do("recon roll=4"), "us"))
    assert "Bo" in str(everything_seen(game.do("round", "recon roll=5"), "us"))


def test_a_status_may_be_kept_from_other_sides():
    game = playing(statuses={"rattled": {"if": "hp < 9", "players": False}}).do("damage Bo 2")
    assert game.status("Bo") == game.status("Bo", "them") == ["rattled"]
    assert "rattled" not in str(everything_seen(game, "us"))


def test_other_sides_read_no_number_of_a_blow():
    game = playing(other={"hp": 77}).do("attack Bo roll=5 damage=6")
    assert game.log("us")[-1] == "Ann attacks Bo: hit."
    assert "77 → 71" in game.log("them")[-1]


@pytest.mark.parametrize(
    ("sections", "reason"),
    [
        ({"damage": "damage 1"}, "call each other over 12 deep"),
        (
            {"effects": {"spin": "spin, spin"}, "damage": "spin"},
            "call each other over 12 deep",
        ),
        (
            {"damage": {"do": {"times": 999, "do": {"times": 999, "do": "let x = 1"}}}},
            "more than 200,000 steps",
        ),
        (
            {
                "fields": {"n": 0},
                "statuses": {
                    "odd": {"if": "hp < 10 and n % 2 is 1", "do": "change n by 1"},
                    "even": {"if": "hp < 10 and n % 2 is 0", "do": "change n by 1"},
                },
            },
            "set each other off",
        ),
    ],
)
def test_rules_that_never_end_are_refused_and_change_nothing(sections, reason):
    game = playing(**sections)
    assert reason in game.refusal("damage Bo 1")
    assert game.pools("Bo")["hp"] == 10


def test_a_rule_may_cost_a_pool_that_is_not_shown():
    game = playing(
        pools={"luck": 1},
        show={"health": ["hp"]},
        actions=act({"cost": "1 luck", "do": "deal target 5"}),
    )
    assert game.do("act Bo", "round", "act Bo").pools("Bo") == {"hp": 5}


def test_in_an_effect_the_weapon_is_its_own():
    game = playing(
        {"weapons": [{"name": "Axe", "heft": 5}]},
        {"weapons": [{"name": "Twig", "heft": 1}]},
        weapon={"heft": 0},
        effects={"riposte": "deal target weapon.heft"},
        actions=act("deal target weapon.heft, riposte target"),
    ).do("act Bo")
    assert [game.pools(each)["hp"] for each in ("Ann", "Bo")] == [9, 5]


def test_the_target_may_be_asked_for_a_number_and_first_names_for_all():
    do = "choose target bid from 0 to target.hp, deal target blast - bid"
    game = playing(actions=act(do, target="several", first="roll d6 as blast")).do("add Cy")
    game.do("act Bo,Cy blast=5 bid=2")
    assert [game.pools(each)["hp"] for each in ("Bo", "Cy")] == [7, 5]


def test_a_misspelt_pool_in_a_table_is_caught():
    with pytest.raises(Malformed, match="Did you mean right_arm"):
        playing(
            numbers={"spot": {1: "rigth arm"}}, pools={"right arm": 3}, damage="take 1 from spot[1]"
        )

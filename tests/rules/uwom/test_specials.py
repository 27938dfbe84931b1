"""What each special result gives, and how long it lasts."""

import pytest

from tests.rules.uwom.melee import FRIEND, OGRE, by_pools, melee, sheet
from tests.support import Game
from tracker.engine.roster.muster import entry_for


def next_fight(game, **options):
    """The hero goes on, as a saved party does, to meet another ogre."""
    hero = entry_for(game.rules, game.fight, game.fight.units["u1"], ["sheet", "lasting"])
    return Game({"rules": "uwom", "options": options, "units": [hero, OGRE | {"initiative": 20}]})


def test_violet_guards_for_this_round_and_the_next():
    game = melee().do("attack Ogre roll=20", "attack Hero roll=15")
    assert game.last["outcome"] == "miss"
    assert game.do("round", "next", "attack Hero roll=15").last["outcome"] == "miss"
    assert game.do("round", "next", "attack Hero roll=12").last["outcome"] == "hit"
    assert "guarded" not in game.status("Hero")


@pytest.mark.parametrize(("words", "damage"), [("damage=4,5", 11), ("damage=4 critical=yes", 10)])
def test_blue_hits_twice_or_doubles(words, damage):
    game = melee(hero={"damage": "1d6+1"}).do(f"attack Ogre roll=17 {words}")
    assert (game.last["damage"], game.pools("Ogre")["hp"]) == (damage, 18 - damage)
    assert "auto-strike" not in game.status("Ogre")


def test_critical_doubles_nothing_but_a_blue():
    assert melee().do("attack Ogre roll=16 damage=4 critical").last["damage"] == 4


def test_a_ranger_lasts_until_the_first_blow_of_the_next_combat():
    game = melee().do("attack Ogre roll=13", "attack Hero roll=2", "round", "attack Ogre roll=2")
    assert "ranger" in game.status("Hero")
    assert "as a ranger of level 4" in [line.value for line in sheet(game, "Hero")]
    later = next_fight(game)
    assert "ranger" in later.status("Hero")
    assert "ranger" not in later.do("attack Hero roll=2").status("Hero")


def test_auto_surprise_is_kept_for_an_encounter_of_the_figures_choosing():
    game = by_pools("4", "none").do("attack Ogre")
    assert "another encounter" in game.refusal("Hero: surprise")
    unspent = next_fight(game).do("attack Hero roll=2")
    later = next_fight(unspent).do("Hero: surprise")
    assert (later.active, later.status("Ogre"), later.status("Hero")) == ("Hero", ["surprised"], [])
    assert later.do("next").json()["round_over"]
    assert later.do("next").active == "Ogre"
    assert "no Auto-Surprise" in later.refusal("Hero: surprise")


def test_free_moves_add_up_and_end_with_the_round():
    assert 'Hero may move 4" more' in melee().do("attack Ogre roll=10").said
    game = by_pools("3,3", "none").do("attack Ogre")
    assert 'Hero may move 8" more' in game.said
    assert "free-move" in game.status("Hero")
    assert "free-move" not in game.do("round").status("Hero")


def test_focus_is_kept_until_spent_on_a_roll_or_a_thing():
    game = by_pools("2,2,2", "none").do("attack Ogre", "round", "option mode d20")
    assert game.pools("Hero")["focus"] == 3
    assert game.do("watch the east door").active == "Hero"
    assert "watching the east door" in [line.value for line in sheet(game, "Hero")]
    game.do("attack Ogre roll=8 focus=1")
    assert (game.last["outcome"], game.pools("Hero")["focus"]) == ("hit", 1)
    assert "0 Focus points" in game.refusal("Ogre: watch Hero")


@pytest.mark.parametrize(("face", "status"), [(20, "guarded"), (13, "ranger"), (10, "free-move")])
def test_a_helpful_result_can_go_to_a_friend(face, status):
    game = melee(FRIEND).do(f"attack Ogre roll={face} to=Friend")
    assert (game.status("Friend"), game.status("Hero")) == ([status], [])


def test_a_defeated_friend_is_past_helping():
    assert "past helping" in melee(FRIEND | {"hp": 0}).refusal("attack Ogre to=Friend")


def test_red_and_blue_never_go_to_the_friend():
    game = by_pools("6,5,2,1", "none", FRIEND).do("attack Ogre to=Friend check=1")
    assert (game.status("Friend"), game.pools("Friend")["focus"]) == (["auto-dodge"], 1)
    assert (game.status("Hero"), game.status("Ogre")) == (["weapon-lost"], ["auto-strike"])


@pytest.mark.parametrize(
    ("mode", "check", "lost"),
    [("d20", 1, True), ("d20", 2, False), ("percentile", 5, True), ("percentile", 6, False)],
)
def test_only_a_second_red_loses_the_weapon(mode, check, lost):
    game = melee(mode=mode).do(f"attack Ogre roll=1 check={check}")
    assert ("weapon-lost" in game.status("Hero")) == lost


def test_a_lost_weapon_takes_a_turn_to_recover():
    game = melee().do("attack Ogre roll=1 check=1 feet=5")
    assert "Hero loses its weapon, 5 feet away." in game.said
    assert "first recover" in game.do("round").refusal("attack Ogre")
    game.do("recover")
    assert (game.status("Hero"), game.active) == ([], "Ogre")
    assert "has not lost" in game.refusal("recover")


def test_an_unarmed_fumble_costs_two_on_the_next_attack_only():
    game = melee(hero={"unarmed": True}).do("attack Ogre roll=1 check=1")
    assert game.status("Hero") == ["off-balance"]
    assert game.do("round", "attack Ogre roll=10").last["outcome"] == "miss"
    assert game.do("round", "attack Ogre roll=9").last["outcome"] == "hit"


def test_a_fumble_while_off_balance_leaves_it_off_balance():
    game = melee(hero={"unarmed": True, "off_balance": True}).do("attack Ogre roll=1 check=1")
    assert game.status("Hero") == ["off-balance"]


@pytest.mark.parametrize(
    ("held", "pool", "outcome", "left"),
    [
        ("auto_dodge=yes", "3", "miss", []),
        ("auto_dodge=yes", "none", "miss", ["auto-dodge"]),
        ("auto_strike=yes", "none", "hit", []),
        ("auto_strike=yes", "3", "hit", []),
        ("auto_dodge=yes auto_strike=yes", "3", "miss", []),
        ("auto_dodge=yes auto_strike=yes", "none", "miss", []),
    ],
)
def test_auto_dodge_and_auto_strike(held, pool, outcome, left):
    game = by_pools(pool, "none").do(f"set Ogre {held}", "attack Ogre")
    assert (game.last["outcome"], game.status("Ogre")) == (outcome, left)
    assert ("free-move" in game.status("Hero")) == (pool == "3" and outcome == "hit")


def test_a_lost_weapons_distance_is_asked_for_like_any_die():
    assert melee().question("attack Ogre roll=1 check=1").key == "feet"

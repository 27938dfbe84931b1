"""How `auto` plays a figure."""

import pytest

from tests.rules.uwom.melee import FRIEND, by_pools, melee

RAT = {"name": "Rat", "side": "foes", "hp": 40, "initiative": 0}
both = pytest.mark.parametrize("tactic", ["aggressive", "cautious", "veteran"])


def test_aggressive_goes_for_the_worst_hurt_with_all_its_focus():
    game = melee(RAT, hero={"focus": 2}).do("damage Rat 20", "auto aggressive")
    assert game.said.startswith("Hero attacks Rat")
    assert "+2 focus" in game.said


def test_cautious_takes_the_sure_blow_keeps_its_focus_and_covers_a_friend():
    game = by_pools("6", "none", RAT, FRIEND, hero={"focus": 2})
    game.do("pool Rat none", "set Rat auto_strike=yes", "damage Ogre,Friend 2", "auto cautious")
    assert game.said.startswith("Hero attacks Rat")
    assert (game.status("Friend"), game.pools("Hero")["focus"]) == (["auto-dodge"], 2)


def test_cautious_does_not_attack_with_reds_alone():
    assert by_pools("1,1", "none").do("auto cautious").said == "Hero ends the turn."


@both
def test_it_recovers_a_lost_weapon(tactic):
    assert (
        melee(hero={"weapon_lost": True}).do(f"auto {tactic}").said == "Hero recovers its weapon."
    )


@both
def test_it_opens_with_surprise_and_then_attacks(tactic):
    game = melee(hero={"auto_surprise": True}).do(f"auto {tactic}")
    assert "Hero attacks Ogre" in game.said
    assert game.json()["round_over"]


@both
def test_it_searches_when_it_sees_nobody(tactic):
    assert melee(ogre={"hidden": True}).do(f"auto {tactic}").said.startswith("Hero searches")


@both
def test_a_leader_without_dice_lets_its_followers_fight(tactic):
    game = melee(FRIEND | {"leader": "Hero"}, mode="pools").do("damage Hero 20", "round")
    assert "Friend" in game.do(f"auto {tactic}").order


@both
def test_it_does_not_know_an_enemys_numbers(tactic):
    for rat in [{"hp": 1, "ac": 1}, {"hp": 99, "ac": 30}]:
        assert melee(RAT | rat).do(f"auto {tactic}").said.startswith("Hero attacks Ogre")

"""Heroes and followers."""

import pytest

from tests.rules.uwom.melee import FRIEND, SPEARS, by_pools, melee
from tests.support import Game
from tracker.engine.errors import Malformed
from tracker.engine.roster.muster import entry_for


def test_followers_have_no_turn_until_their_leader_falls():
    game = melee(SPEARS | {"initiative": 20})
    assert (game.order, game.active) == (["Hero", "Ogre"], "Hero")
    assert "no turn while it follows Hero" in game.refusal("Spear 1: attack Ogre")
    assert game.do("damage Hero 20").active == "Spear 1"
    assert game.do("heal Hero 1", "round").order == ["Hero", "Ogre"]


@pytest.mark.parametrize(
    ("words", "damage"),
    [
        ("roll=9 damage=8,3,4", 15),
        ("roll=17 damage=8,7,1,1", 17),
        ("roll=17 damage=7,1,2 critical", 17),
    ],
)
def test_each_follower_rolls_once_after_the_leader(words, damage):
    game = melee(SPEARS, hero={"damage": "1d8"}).do(f"attack Ogre {words}")
    assert game.last["damage"] == damage
    assert "Left over" not in game.said


@pytest.mark.parametrize(
    "lines",
    [
        ("lead Friend", "damage Hero 20", "next", "heal Hero 9"),
        ("next", "next", "Hero: lead Friend"),
    ],
)
def test_a_follower_finishes_the_turn_that_it_has_begun(lines):
    game = melee(FRIEND).do(*lines)
    assert (game.active, game.order[-1]) == ("Friend", "Friend")
    assert game.do("attack Ogre roll=2", "round").order == ["Hero", "Ogre"]


def test_followers_strike_with_pools_too_unless_defeated_or_disarmed():
    game = by_pools("3", "none", SPEARS | {"count": 3})
    game.do("set Spear 1 defeated=yes", "set Spear 2 weapon_lost=yes", "attack Ogre damage=2,5")
    assert "  Damage: 2 (1d6) +5 (Spear 3) = 7." in game.said


def test_the_leaders_die_says_that_more_will_follow():
    question = melee(SPEARS, hero={"damage": "1d8"}).question("attack Ogre roll=9")
    assert question.prompt == "Damage to Ogre: Hero 1d8 (then 2 more throws)"


def test_dice_of_a_kind_are_one_question():
    assert melee(SPEARS).question("attack Ogre roll=9").roll.count == 3


def test_a_hero_leads_up_to_its_own_hit_dice():
    game = melee(FRIEND | {"hd": 5})
    assert "5 Hit Dice, more than Hero's 4" in game.refusal("lead Friend")
    game.do("set Friend hd=4", "lead party")
    assert (game.order, game.active) == (["Hero", "Ogre"], "Hero")
    assert game.do("dismiss Friend").order == ["Hero", "Ogre", "Friend"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Friend: lead Spear 1", "Friend is not a hero"),
        ("lead Ogre", "not on Hero's side"),
        ("!lead Hero", "cannot be its own leader"),
        ("!Spear 1: lead Hero", "follows a leader"),
        ("set Ogre leader=Hero", "not on Hero's side"),
        ("add Giant side=party hd=9 leader=Hero", "more than Hero's 4"),
        ("dismiss Friend", "Nobody there has a leader"),
    ],
)
def test_any_other_leading_is_refused(line, reason):
    assert reason in melee(FRIEND, SPEARS).refusal(line)


def test_a_scenario_names_the_line_of_a_wrong_leader():
    with pytest.raises(Malformed, match="Al is not a hero") as caught:
        Game("rules: uwom\nunits:\n- {name: Al, side: a}\n- {name: Bo, side: a, leader: Al}")
    assert caught.value.line == 4


@pytest.mark.parametrize(
    "line",
    [
        "remove Hero",
        "set Hero hero=no",
        "set Friend side=foes",
        "set Friend hd=5",
        "set Friend leader=none",
    ],
)
def test_a_bond_ends_when_it_no_longer_can_hold(line):
    assert "Friend" in melee(FRIEND | {"leader": "Hero"}).do(line).order


def test_a_leader_who_joins_another_lets_its_own_followers_go():
    game = melee(SPEARS, FRIEND | {"hero": True, "hd": 4}).do("Friend: lead Hero", "round")
    assert sorted(game.order) == ["Friend", "Ogre", "Spear 1", "Spear 2"]


def test_a_party_keeps_its_leaders_by_name():
    game = melee(SPEARS).do("rename Hero Maren")
    units = [
        entry_for(game.rules, game.fight, u, ["sheet", "lasting"])
        for u in game.fight.units.values()
    ]
    assert Game({"rules": "uwom", "units": units[::-1]}).order == ["Maren", "Ogre"]

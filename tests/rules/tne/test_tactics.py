import random

import pytest

from tests.rules.tne.range_day import firefight
from tests.support import Game


def test_aggressive_fires_what_brings_most_hits_at_the_nearest():
    game = firefight(range=45).do("range Cy 30", "auto")
    assert game.said.startswith("Ana fires 2 bursts at Cy")


def test_aggressive_does_not_fish_for_natural_1s():
    game = firefight(weapon={"shotgun": True, "rof": "SA", "recoil": 9}, range=60).do("auto")
    assert game.said.startswith("Ana fires 1 shot")


def test_cautious_aims_and_then_fires_prone():
    game = firefight(range=60).do("auto cautious", "round", "auto cautious")
    assert (game.last["band"], game.last["target"]) == ("short", 20)


@pytest.mark.parametrize("tactic", ["aggressive", "cautious", "veteran"])
def test_a_unit_out_of_range_closes(tactic):
    assert firefight(range=400).do(f"auto {tactic}").said == "Ana advances 30 m, to 370 m from Bo."


def test_a_unit_that_has_run_past_its_enemy_turns_back_and_strikes():
    game = firefight({"weapon": "none"}, range=10).do("move 30", "round", "auto")
    assert game.said == "Ana falls back 18 m, to 2 m from Bo."
    assert "strikes at Bo" in game.do("round", "auto").said


def test_a_hidden_enemy_is_never_a_target():
    assert "at Cy" in firefight(bo={"hidden": True}, range=20).do("auto").said
    assert "Ana searches" in firefight(range=20).do("set gang hidden=yes", "auto").said


def test_with_nobody_in_view_it_first_stops_a_friends_bleeding():
    game = firefight(bo={"side": "crew", "wounds": {"abdomen": 49}}, range=20)
    assert "bleeding" in game.do("auto", "round").status("Bo")
    said = game.do("set Cy hidden=yes dead=no unconscious=no", "auto").said
    assert said.index("Bo is stabilised.") < said.index("Ana searches")


def test_the_unconscious_try_to_wake_when_their_side_plays():
    game = firefight(range=20).do("set Cy unconscious=yes", "next", "auto")
    assert "Cy tries to wake" in game.said


def test_auto_stops_for_a_players_own_roll():
    game = firefight(bo={"con": 30, "str": 0}, weapon={"dam": 1}, range=9)
    wounds = " ".join(f"{at}=60" for at in ["abdomen", "right-leg", "left-leg"])
    assert game.do(f"set Bo {wounds}").question("auto").key == "awake"


@pytest.mark.parametrize("seed", range(12))
def test_any_fight_is_finished(seed):
    chance = random.Random(seed)
    weapons = ["none", *firefight().library.section("weapons")]
    units = [
        {
            "name": "Npc",
            "side": side,
            "grade": chance.choice(["elite", "veteran", "experienced", "novice"]),
            "weapon": chance.choice(weapons),
            "armour": chance.randint(0, 2),
            "hidden": chance.random() < 0.4,
            "tactic": chance.choice(["aggressive", "cautious", "veteran"]),
        }
        for side in ["red", "blue"] * 2
    ]
    known = chance.choice([{}, {"range": 5}, {"range": 400}])
    game = Game({"rules": "tne", "units": units, **known}, seed)
    while len({unit.side for unit in game.fight.units.values() if unit.standing}) > 1:
        assert game.fight.round < 150
        game.do("next" if game.fight.round_over else "auto")

"""Cepheus, against its rules."""

from fractions import Fraction

import pytest

from tests.support import Game
from tracker.engine.odds import bands, chances

RIFLE = {"name": "Rifle", "skill": "Slug Rifle", "type": "rifle", "damage": "3D"}
BLADE = {"name": "Blade", "skill": "Blade", "type": "extended-reach", "damage": "2D"}


def duel(rhea=(), thug=(), **scenario):
    """Rhea shoots at +3, and goes first."""
    one = {"name": "Rhea", "side": "crew", "upp": "79A8C6", "initiative": 10}
    one |= {"skills": "Slug Rifle-2, Blade-1, Medicine-2", "weapons": [RIFLE, BLADE]}
    other = {"name": "Thug", "side": "gang", "upp": "876555", "initiative": 5, "armour": 3}
    other |= {"skills": "Blade-2", "weapons": [BLADE]}
    return Game({"rules": "cepheus", "units": [one | dict(rhea), other | dict(thug)], **scenario})


def stats(game, name="Thug"):
    return [game.pools(name)[each] for each in ("str", "dex", "end")]


def total(game, line="attack Thug"):
    return game.do(f"{line} roll=1,1 damage=1,1,1").last["total"] - 2


def test_effect_adds_and_armour_subtracts():
    game = duel().do("attack Thug range=medium roll=3,4 damage=2,3,4")
    assert game.last == {"outcome": "hit", "total": 10, "effect": 2, "damage": 8}
    assert (stats(game), game.status("Thug")) == ([6, 7, 0], ["wounded"])
    assert "2+3+4 +2 Effect −3 armour = 8" in game.said


def test_a_great_effect_always_wounds():
    assert duel(thug={"armour": 30}).do("attack Thug roll=6,5 damage=1,1,1").last["damage"] == 1
    assert duel(thug={"armour": 30}).do("attack Thug roll=5,5 damage=1,1,1").last["damage"] == 0


@pytest.mark.parametrize(
    ("band", "dm"),
    {"personal": -4, "close": -2, "short": 0, "long": 0, "very-long": -2, "distant": -4}.items(),
)
def test_a_rifles_difficulty(band, dm):
    assert total(duel(), f"attack Thug range={band}") == 3 + dm


def test_a_dash_cannot_be_tried_unless_the_gm_says_so():
    game = duel(rhea={"weapons": [BLADE]})
    assert "Blade cannot be used at short range" in game.refusal("attack Thug")
    assert game.do("!attack Thug roll=1,1").last["total"] == 2 + 1 + 1


def test_melee_takes_the_better_stat_and_no_skill_is_minus_three():
    strong = {"upp": "F37777", "weapons": [BLADE], "skills": "Pilot-1"}
    assert total(duel(rhea=strong, range="close")) == 3 - 3


@pytest.mark.parametrize(
    ("cover", "stance", "band", "dm"),
    [
        ("quarter", "standing", "short", 0),
        ("quarter", "crouched", "short", -1),
        ("three-quarters", "standing", "short", -2),
        ("full", "crouched", "short", -4),
        ("none", "prone", "medium", -2),
        ("none", "prone", "personal", 2 - 4),
    ],
)
def test_cover_and_stance(cover, stance, band, dm):
    assert total(duel(thug={"cover": cover, "stance": stance}, range=band)) == 3 + dm


def test_a_turn_is_three_actions():
    game = duel().do("attack Thug roll=1,1")
    assert "That takes 2 actions, and Rhea has 1" in game.refusal("attack Thug")
    assert game.do("stance prone").active == "Thug"


def test_aim_builds_over_turns_to_six_and_anything_else_loses_it():
    game = duel().do(*["aim Thug"] * 3, "round", *["aim Thug"] * 3, "round", "aim Thug")
    assert total(game) == 3 + 6
    assert total(game.do("round")) == 3
    for other in ("stance crouched", "move away", "draw Blade"):
        game = duel().do("aim Thug", other, "round", "set Rhea actions=4")
        game = game.do("draw Rifle") if other == "draw Blade" else game
        assert total(game) == 3


def test_a_dodge_costs_this_round_if_it_has_yet_to_act_and_else_the_next():
    game = duel(range="close")
    assert total(game, "attack Thug dodge") == 3 - 2 - 1
    assert game.pools("Thug")["initiative"] == 3
    game.do("next", "attack Rhea dodge roll=1,1")
    assert (game.last["total"], game.pools("Rhea")["initiative"]) == (2 + 2 - 1 - 1, 10)
    game.do("round")
    assert [game.pools(each)["initiative"] for each in ("Rhea", "Thug")] == [8, 5]
    assert game.do("round").pools("Rhea")["initiative"] == 10


def test_lost_initiative_changes_the_order():
    game = duel(rhea={"initiative": 6}, range="close")
    assert game.do("next", "attack Rhea dodge roll=1,1", "round").order == ["Thug", "Rhea"]


def test_a_dodge_in_cover_is_two_and_a_parry_is_the_skill():
    assert total(duel(thug={"cover": "quarter"}), "attack Thug dodge") == 3 - 2
    game = duel(rhea={"weapons": [BLADE]}, range="close")
    assert game.do("attack Thug parry roll=1,1").last["total"] == 2 + 1 + 1 - 2
    assert "Thug cannot parry" in duel().refusal("attack Thug parry")
    assert "Thug cannot dodge" in duel(thug={"unaware": True}).refusal("attack Thug dodge")


@pytest.mark.parametrize(("rounds", "dm", "dice"), [(4, 1, 1), (10, 2, 2), (20, 3, 3), (100, 4, 4)])
def test_a_burst_helps_the_roll_or_the_damage(rounds, dm, dice):
    armed = {"weapons": [RIFLE | {"burst": rounds, "magazine": 100}]}
    assert total(game := duel(rhea=armed), "attack Thug burst=hit") == 3 + dm
    assert game.pools("Rhea")["ammo"] == 100 - rounds
    faces = ",".join("2" * (3 + dice))
    game = duel(rhea=armed).do(f"attack Thug burst=damage roll=2,3 damage={faces}")
    assert game.last["damage"] == 2 * (3 + dice) - 3


def test_suppressing_fire_costs_initiative_and_does_no_damage():
    game = duel(rhea={"weapons": [RIFLE | {"burst": 4, "magazine": 30}]})
    game.do("suppress Thug roll=5,5")
    assert (game.pools("Thug")["initiative"], game.pools("Rhea")["ammo"]) == (5 - 3, 22)
    assert (stats(game), game.status("Thug")) == ([8, 7, 6], ["suppressed"])
    assert (game.do("round").status("Thug"), game.do("round").status("Thug")) == (
        ["suppressed"],
        [],
    )


def test_a_first_wound_goes_on_end_and_later_ones_where_the_victim_likes():
    assert stats(duel().do("damage Thug 8 on=dex")) == [8, 5, 0]
    assert stats(duel().do("damage Thug 1", "damage Thug 2 on=dex")) == [8, 5, 5]
    assert stats(duel().do("damage Thug 8", "damage Thug 2")) == [6, 5, 0]


def test_wounds_worsen_to_death():
    game = duel().do("damage Thug 8", "damage Thug 1", "next")
    assert (game.status("Thug")[0], game.pools("Thug")["actions"]) == ("seriously-wounded", 2)
    assert "1.5 metres" not in game.do("move toward").said
    assert "10.5 metres" in game.said
    assert "no farther" in game.refusal("move toward")
    assert game.do("damage Thug 6").status("Thug")[0] == "unconscious"
    assert game.do("damage Thug 6").status("Thug") == ["dead"]


def test_first_aid_and_rest():
    game = duel().do("damage Rhea 9", "aid Rhea roll=3,3")
    assert stats(game, "Rhea") == [7, 9, 1 + 2 * 2]
    assert stats(game.do("rest Rhea for=1d healing=4"), "Rhea") == [7, 9, 5 + 4 - 1]


def test_the_ready_take_twelve_and_ties_go_to_dex():
    game = duel(rhea={"initiative": None, "ready": True}, thug={"initiative": 13})
    assert (game.pools("Rhea")["initiative"], game.order) == (13, ["Rhea", "Thug"])
    assert game.do("set Thug upp=8C6555").order == ["Thug", "Rhea"]


def test_the_odds_are_those_of_every_throw():
    game = duel(rhea={"weapons": [RIFLE | {"damage": "1D+9"}]})
    roll = game.question("attack Thug").roll
    assert [(b.outcome, b.chance) for b in bands(roll)] == [
        ("miss", Fraction(6, 36)),
        ("hit", Fraction(30, 36)),
    ]
    throws = [(a + b - 5, die) for a in range(1, 7) for b in range(1, 7) for die in range(1, 7)]
    felled = sum(effect >= 0 and die + 9 + effect - 3 >= 6 + 8 for effect, die in throws)
    assert chances(game.rules, game.fight, roll.stakes.fate)["unconscious"] == Fraction(felled, 216)


def test_its_tables_are_world_rules():
    assert total(duel().do("option difficulty.rifle.short 2")) == 3 + 2
    assert total(duel().do("option bands.short 10", "range Rhea Thug medium")) == 3


def newcomer():
    zed = {"name": "Zed", "side": "crew", "skills": "Electronics-1, Engineering-2"}
    return Game({"rules": "cepheus", "units": [zed, {"name": "Guard", "side": "foes"}]})


def test_a_skill_is_known_by_its_beginning_and_any_other_is_untrained():
    assert "int Electronics: 5+5 +1 trained" in newcomer().do("Zed: throw int elec roll=5,5").said
    assert "int e: 5+5 −3 untrained" in newcomer().do("Zed: throw int e roll=5,5").said


def test_initiative_follows_a_dex_that_is_entered_before_anybody_acts():
    game = newcomer().do("initiative Zed,Guard roll=3,3,3,4")
    assert game.active == "Guard"
    assert "Initiative for Zed: 6 +2 = 8." in game.do("set Zed upp=7C7777").said
    assert game.active == "Zed"
    assert "Initiative" not in game.do("next", "set Zed upp=777777").said

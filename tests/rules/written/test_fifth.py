"""Fifth edition, against its rules."""

from fractions import Fraction

import pytest

from tests.rules.written.fifth import DAGGER, counts, fight
from tests.support import Game
from tracker.engine.errors import Malformed
from tracker.engine.odds import bands


def test_a_turn_holds_several_attacks_and_a_twenty_doubles_the_dice():
    game = fight().do("attack Imp roll=8 damage=2")
    assert (game.last, game.active) == ({"outcome": "hit", "total": 13, "damage": 5}, "Wren")
    assert game.do("attack Imp roll=20 damage=4,3").last["damage"] == 10
    assert game.do("set Imp ac=99", "attack Imp roll=20").last["outcome"] == "critical"
    assert game.do("set Imp ac=0", "attack Imp roll=1").last["outcome"] == "miss"


@pytest.mark.parametrize(
    ("own", "its", "words", "natural"),
    [
        ("", "", "advantage", 18),
        ("", "", "disadvantage", 3),
        ("poisoned", "", "", 3),
        ("frightened", "", "", 3),
        ("blinded", "", "", 3),
        ("invisible", "", "", 18),
        ("prone", "", "", 3),
        ("", "restrained", "", 18),
        ("", "invisible", "", 3),
        ("", "stunned", "", 18),
        ("", "petrified", "", 18),
        ("", "prone", "", 18),
        ("", "prone", "with=Bow", 3),
    ],
)
def test_advantage_and_disadvantage(own, its, words, natural):
    given = [f"condition {who} {name}" for who, name in (("Wren", own), ("Imp", its)) if name]
    for faces in ("3,18", "18,3"):
        assert fight().do(*given, f"attack Imp {words} roll={faces}").last["total"] == natural + 5


def test_any_of_each_cancel_out():
    game = fight().do("condition Wren poisoned", "condition Imp blinded", "condition Imp prone")
    assert game.question("attack Imp advantage").roll.count == 1


def test_the_odds_with_advantage():
    found = {b.outcome: b.chance for b in bands(fight().question("attack Imp advantage").roll)}
    assert (found["miss"], found["critical"]) == (Fraction(49, 400), Fraction(39, 400))


def test_a_hit_from_within_five_feet_on_the_paralyzed_is_critical():
    game = fight().do("condition Imp paralyzed")
    assert game.do("attack Imp roll=8,2").last["outcome"] == "critical"
    assert game.do("attack Imp roll=7,2").last["outcome"] == "miss"
    assert game.do("attack Imp with=Bow roll=8,2").last["outcome"] == "hit"
    assert "Imp is incapacitated" in game.do("next").refusal("attack Wren")


def test_the_helpless_fail_str_and_dex_saves_only():
    game = fight().do("condition Ogre stunned")
    assert game.do("save Ogre dex 5 roll=20").last["outcome"] == "failure"
    assert game.do("save Ogre wis 5 roll=20").last["outcome"] == "success"
    assert game.do("condition Imp restrained", "save Imp dex 5 roll=20,2").last["total"] == 2


@pytest.mark.parametrize(
    ("fields", "taken"),
    [
        ({}, 3),
        ({"vulnerable": "fire"}, 6),
        ({"immune": "Fire"}, 0),
        ({"resist": "none", "vulnerable": "fire"}, 14),
    ],
)
def test_types_of_damage(fields, taken):
    assert fight(imp=fields).do("damage Imp 7 type=fire").pools("Imp")["hp"] == 40 - taken


def test_each_type_in_a_blow_is_resisted_alone():
    game = fight(wren={"weapons": [DAGGER | {"extra": "1d6+1 fire + 1d8 cold"}]})
    assert game.do("attack Imp roll=10 damage=1,6,2").last["damage"] == 4 + 3 + 2


def test_only_a_resistance_with_a_proviso_is_waived():
    game = fight(imp={"resist": ["fire", "piercing (nonmagical)"]})
    assert "waive (nonmagical)" in [each.label for each in game.question("attack Imp").dials]
    assert game.do("attack Imp roll=10 damage=3").last["damage"] == 3
    assert game.do("attack Imp waive roll=10 damage=3").last["damage"] == 6
    assert game.do("damage Imp 10 type=fire waive").pools("Imp")["hp"] == 40 - 9 - 5


def test_temporary_points_go_first_and_do_not_add_up():
    game = fight().do("temp Wren 5", "temp Wren 3", "damage Wren 7")
    assert (game.pools("Wren")["hp"], game.pools("Wren")["temp"]) == (10, 0)
    assert game.do("heal Wren 9").pools("Wren")["hp"] == 12


def test_a_save_each_and_one_roll_of_damage():
    game = fight(imp={"saves": "dex -1"})
    game.do("save Imp,Ogre,Wren dex 15 for=2d6 type=fire half roll=16,15,15 damage=6,5")
    assert [game.pools(each)["hp"] for each in ("Imp", "Ogre", "Wren")] == [38, 49, 7]
    assert game.do("save Ogre dex 5 for=10 roll=6").pools("Ogre")["hp"] == 49


def test_a_breath_asks_for_saves_and_must_recharge():
    game = fight().do("next", "attack Wren,Ogre with=Breath roll=12,12 damage=3,4")
    assert (game.pools("Wren")["hp"], game.pools("Ogre")["hp"]) == (12 - 3, 60 - 7)
    assert "not recharged" in game.do("round", "next recharge=4").refusal("attack Wren")
    assert "Breath" in game.do("round", "next recharge=5", "attack Wren").said


def test_a_reaction_is_out_of_turn_and_once_a_round():
    game = fight()
    assert "Wren's turn" in game.refusal("Imp: attack Wren")
    assert game.do("Imp: attack Wren reaction roll=2").active == "Wren"
    assert "1 reaction" in game.refusal("Imp: reaction Wren")
    assert game.do("round", "Imp: reaction Wren roll=3").last["total"] == 8


def test_a_monster_dies_at_zero_and_a_hero_only_of_massive_damage():
    assert fight().do("damage Imp 20").status("Imp") == ["bloodied"]
    assert fight().do("damage Imp 40").status("Imp") == ["dead"]
    assert fight().do("damage Wren 23").status("Wren") == ["unconscious"]
    assert fight().do("damage Wren 24").status("Wren") == ["dead"]


@pytest.mark.parametrize(
    ("dice", "expected", "status"),
    [
        ([10, 9], (1, 1), ["unconscious"]),
        ([10, 10, 10, 1], (3, 0), ["unconscious", "stable"]),
        ([9, 1], (0, 3), ["dead"]),
        ([9, 20], (0, 0), ["bloodied"]),
    ],
)
def test_death_saves(dice, expected, status):
    game = fight().do("damage Wren 12", *(f"round death={each}" for each in dice))
    assert (counts(game), game.status("Wren")) == (expected, status)
    assert game.active == ("Wren" if dice[-1] == 20 else "Imp")


def test_damage_at_zero_is_a_failure_and_ends_stable():
    game = fight().do("damage Wren 12", *["round death=10"] * 3, "damage Wren 1")
    assert (counts(game), game.status("Wren")) == ((0, 1), ["unconscious"])
    assert game.do("attack Wren roll=15,15 damage=1,1").status("Wren") == ["dead"]
    assert game.do("heal Wren 5").status("Wren") == ["dead"]
    assert game.do("set Wren hp=5").status("Wren") == ["bloodied"]


def test_concentration_holds_conditions_until_a_save_is_failed():
    game = fight(wren={"hp": 99}).do("concentrate Wren bless", "hold Ogre paralyzed")
    game.do("condition Wren bless", "damage Wren 40 concentration=20")
    assert game.status("Ogre") == ["paralyzed"]
    game.do("damage Wren 3 concentration=9")
    assert (game.status("Ogre"), game.status("Wren")) == ([], [])


@pytest.mark.parametrize("ending", ["condition Imp stunned", "Imp: concentrate off", "flee Imp"])
def test_concentration_ends_in_other_ways(ending):
    game = fight().do("concentrate Imp fear", "Imp: hold Wren frightened", ending)
    assert game.status("Wren") == []


def test_copies_share_a_roll_of_initiative():
    game = fight().do("reinforce guard 5")
    assert len({unit.initiative for unit in list(game.fight.units.values())[3:]}) == 1


def test_on_a_map_speed_reach_and_long_range_are_in_feet():
    game = fight(wren={"at": "A1"}, imp={"at": "H1"}, map="\n".join(["." * 12] * 2))
    game.do("set Ogre at=L2")
    assert "35 feet away, and the Dagger reaches 5" in game.refusal("attack Imp with=Dagger")
    assert game.do("attack Imp with=Bow roll=18,3").last["total"] == 8
    game.do("move E1", "move G1", "attack Imp with=Dagger roll=10")
    assert "no farther" in game.refusal("move G2")


def test_auto_makes_a_units_attacks_with_each_weapon_so_often():
    game = Game({"rules": "fifth", "units": [
        {"template": "ember drake", "side": "a", "initiative": 9},
        {"name": "Post", "side": "b", "hp": 999, "initiative": 1},
    ]})  # fmt: skip
    assert "Cinders" in game.do("auto").said
    assert "Bite" not in game.said
    game.do("round recharge=1", "auto")
    assert (game.said.count("Bite"), game.said.count("Tail")) == (1, 1)


def test_house_rules_use_its_words_and_replace_its_traits():
    traits = {"poisoned": {"when": "attacks", "do": "subtract 2"}}
    traits |= {"flanker": {"when": "attacks", "if": "near", "do": "grant advantage"}}
    game = fight(wren={"traits": "flanker"}, traits=traits).do("condition Wren poisoned")
    assert game.do("attack Imp roll=3,18").last["total"] == 18 + 5 - 2
    assert "advantage: flanker" in game.said


def test_everybody_saves_before_the_damage_is_rolled():
    for command in ("save Wren,Ogre dex 14 for=2d6", "Imp: attack Wren,Ogre with=Breath reaction"):
        game = fight().do(f"{command} roll=1,2 damage=3,4")
        lines = game.log()
        saves = [at for at, line in enumerate(lines) if "dex save" in line]
        assert len(saves) == 2
        assert saves[1] < next(at for at, line in enumerate(lines) if "Damage to" in line)
        assert (game.pools("Wren")["hp"], game.pools("Ogre")["hp"]) == (5, 53)


def test_a_bonus_is_not_taken_for_part_of_a_weapons_name():
    with pytest.raises(Malformed, match=r"write Fire bolt 2d10 bonus \+7"):
        fight().do("set Wren weapons=Fire bolt +7 2d10 type fire")
    for typed in ("Sword +1: 1d8", "Sword +1 1d8 bonus 6"):
        game = fight().do(f"set Wren weapons={typed}", "attack Imp roll=1")
        assert "Sword +1:" in game.said


def test_a_new_party_are_heroes():
    game = fight().do("party Ana, Bo", "damage Ana 20")
    assert "unconscious" in game.status("Ana")


@pytest.mark.parametrize(("at", "hampered"), [("B2", True), ("C1", False)])
def test_in_a_crowd_only_an_enemy_on_the_next_square_hampers_a_bow(at, hampered):
    units = [
        {"name": "Wren", "side": "party", "at": "A1", "initiative": 30, "weapons": "Bow"},
        {"name": "Imp", "side": "foes", "at": at},
        *({"name": "Rat", "side": "foes", "at": f"{x}{y}"} for x in "FGHIJK" for y in range(1, 7)),
    ]
    game = Game({"rules": "fifth", "map": (". " * 11 + "\n") * 6, "units": units})
    assert ("close quarters" in game.do("attack Imp").said) == hampered

"""Fifth edition, against its rules."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

from tests.support import Game
from tracker.engine.errors import Malformed
from tracker.engine.fields import write_fields
from tracker.engine.odds import bands

DAGGER = {"name": "Dagger", "bonus": 5, "damage": "1d4+3", "type": "piercing"}
BOW = {"name": "Bow", "bonus": 5, "damage": "1d6", "type": "piercing", "range": 20, "long": 40}
BREATH = {"name": "Breath", "save": "dex", "dc": 12, "half": True, "damage": "2d6", "type": "fire"}
BREATH |= {"recharge": 5, "range": 15, "blast": 1}


def fight(wren=(), imp=(), **scenario):
    units = [
        {"name": "Wren", "side": "party", "hero": True, "hp": 12, "ac": 14, "initiative": 15}
        | {"weapons": [DAGGER, BOW], **dict(wren)},
        {"name": "Imp", "side": "foes", "hp": 40, "ac": 13, "initiative": 9, "resist": ["fire"]}
        | {"weapons": [DAGGER, BREATH], **dict(imp)},
        {"name": "Ogre", "side": "foes", "hp": 60, "ac": 11, "dex": 8, "initiative": 4},
    ]
    return Game({"rules": "fifth", "units": units, **scenario})


def counts(game):
    return game.pools("Wren")["successes"], game.pools("Wren")["failures"]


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


def test_a_hit_reminds_of_its_weapons_rider():
    game = fight({"weapons": [DAGGER | {"rider": "DC 10 CON or paralyzed"}]})
    assert "DC 10" not in game.do("attack Imp roll=2").said
    for dice in ("roll=15 damage=1", "roll=20 damage=1,1"):
        assert "Dagger: DC 10 CON or paralyzed" in game.do(f"attack Imp {dice}").said


STING = DAGGER | {"then": "con", "dc": 12, "for": "2d6 fire", "half": True, "inflicts": "poisoned"}


@pytest.mark.parametrize(
    ("dice", "lost", "poisoned"),
    [
        ("roll=10 damage=1,4,4 save=11", 4 + 4, True),
        ("roll=10 damage=1,4,4 save=12", 4 + 2, False),
        ("roll=20 damage=1,1,4,4 save=11", 5 + 4, True),
        ("roll=2", 0, False),
    ],
)
def test_a_save_follows_a_hit(dice, lost, poisoned):
    game = fight({"weapons": [STING | {"rider": "for an hour"}]}).do(f"attack Imp {dice}")
    assert game.pools("Imp")["hp"] == 40 - lost
    assert ("poisoned" in game.status("Imp")) == ("for an hour" in game.said) == poisoned
    assert game.last["outcome"] in ("hit", "critical", "miss")


def test_one_who_is_felled_by_the_hit_makes_no_save_and_fails_no_death_save():
    game = fight({"hp": 4}, {"weapons": [STING]}).do("next", "attack Wren roll=15 damage=1")
    assert counts(game) == (0, 0) and "save" not in game.said


def test_a_condition_comes_of_a_plain_hit_or_of_a_failed_save():
    net, glare = DAGGER | {"inflicts": "restrained"}, BREATH | {"inflicts": "blinded"}
    game = fight({"weapons": [net, glare]}).do("attack Imp roll=10")
    game.do("attack Imp,Ogre with=Breath roll=20,20,3")
    assert ["restrained" in game.status("Imp"), "blinded" in game.status("Imp")] == [True, False]
    assert "blinded" in game.status("Ogre")


@pytest.mark.parametrize("typed", ["4d6 fire half", "4d6 Fire, half"])
def test_half_may_be_typed_after_the_damage(typed):
    game = fight().do(f'save Imp dex 10 for="{typed}" roll=15 damage=5,5,5,5')
    assert game.pools("Imp")["hp"] == 40 - 5
    assert game.do('damage Ogre "12 half"').pools("Ogre")["hp"] == 60 - 6


@pytest.mark.parametrize(
    "command",
    [
        "damage Imp 8 type=fier",
        'damage Imp "8 fier"',
        'damage Imp "8 magical fire"',
        'save Imp dex 10 for="8d6 fier"',
        "set Ogre resist=fier",
        'set Ogre weapons="Torch 1d4 type fier"',
        'set Ogre weapons="Torch 1d4 fier"',
    ],
)
def test_a_misspelt_type_is_refused(command):
    with pytest.raises(Malformed, match="Did you mean fire"):
        fight().do(command)


def test_a_type_of_the_gms_own_is_taken():
    game = fight(imp={"resist": "hellfire"}).do("damage Imp 8 type=hellfire")
    assert game.pools("Imp")["hp"] == 36


def test_a_weapons_types_are_typed_bare():
    game = fight({"weapons": "Alchemist's fire 1d4 slashing extra 1d6 fire bonus 9"})
    assert "(2 slashing; 4 fire ÷2 resistant)" in game.do("attack Imp roll=4 damage=2,4").said


def test_players_may_give_their_totals_for_initiative():
    game = fight().do("initiative Wren,Ogre totals=3,23")
    assert game.active == "Ogre"
    with pytest.raises(Malformed, match="Give 2 totals: Wren and Ogre"):
        game.do("initiative Wren,Ogre totals=3")


CLAW = DAGGER | {"then": "con", "dc": 10, "inflicts": "paralyzed", "repeat": True, "only": "no elf"}


def test_a_save_with_a_proviso_is_asked_about():
    game = fight({"weapons": [CLAW]}).do("attack Imp roll=10 damage=1 choose=yes")
    assert "spared" in game.said and "con save" not in game.said
    assert "paralyzed" in game.do("attack Imp roll=10 damage=1 save=2").status("Imp")


@pytest.mark.parametrize(
    "given", ["attack Imp roll=10 damage=1 save=2", "until-save Imp paralyzed con 10"]
)
def test_a_save_is_repeated_as_each_of_its_turns_ends(given):
    game = fight({"weapons": [CLAW]}).do(given, "next")
    assert "paralyzed" in game.do("next save=9").status("Imp")
    assert "paralyzed" not in game.do("round", "next", "next save=10").status("Imp")
    assert "save" not in game.do("round", "next", "next").said


def test_no_save_is_made_against_a_condition_that_was_cleared():
    game = fight().do("until-save Imp stunned wis 15", "clear Imp", "next", "next")
    assert "save" not in game.said


def test_the_gm_makes_a_hero_stable_until_it_is_hurt_or_healed():
    game = fight().do("damage Wren 12", "condition Wren stable", "next", "next")
    assert "death save" not in game.said and "stable" in game.status("Wren")
    assert "stable" not in game.do("damage Wren 1").status("Wren")
    assert "stable" not in game.do("condition Wren stable", "heal Wren 1").status("Wren")


def test_those_who_rest_get_up():
    game = fight().do("condition Wren prone", "condition Wren poisoned", "rest Wren")
    assert game.status("Wren") == ["poisoned"]


def test_a_total_stands_for_the_damage_dice():
    game = fight({"weapons": [DAGGER, BREATH]}).do("attack Imp roll=10 damage==6")
    assert game.pools("Imp")["hp"] == 34
    game.do("attack Imp,Ogre with=Breath roll=1,20 damage==9")
    assert [game.pools(each)["hp"] for each in ("Imp", "Ogre")] == [34 - 4, 60 - 4]


def test_damage_of_two_types_takes_no_total():
    with pytest.raises(Malformed, match="several types"):
        fight({"weapons": [DAGGER | {"extra": "1d6 fire"}]}).do("attack Imp roll=10 damage==6")


def test_advantage_with_a_weapons_save_is_the_targets():
    game = fight({"weapons": [BREATH]}).do("attack Ogre advantage roll=2,19 damage=4,4")
    assert game.pools("Ogre")["hp"] == 56


def test_a_spell_holds_its_target_until_a_save_or_the_end_of_concentration():
    game = fight({"weapons": "Hold person dc 15"}).do("attack Imp roll=14")
    assert (game.status("Wren"), game.status("Imp")) == (["concentrating"], ["paralyzed"])
    assert "wis save" in game.do("next", "next save=3").said
    assert game.do("concentrate Wren off").status("Imp") == []


def test_a_sure_spell_rolls_only_its_damage():
    game = fight({"weapons": "Magic missile"}).do("attack Imp damage=1,2,3")
    assert game.pools("Imp")["hp"] == 31


def test_a_rest_ends_what_a_save_would():
    assert fight().do("until-save Wren paralyzed con 10", "rest Wren").status("Wren") == []


def test_a_unit_reminds_of_its_traits_at_its_turn_and_at_its_fall():
    game = fight(imp={"at_turn": "It mends.", "at_zero": "It bursts."})
    assert "Imp, It mends." in game.do("next").said
    assert "bursts" not in game.do("damage Imp 39").said
    assert "Imp, It bursts." in game.do("damage Imp 1").said


def test_a_total_stands_for_a_whole_save_but_not_for_a_death_save():
    game = fight({"weapons": [STING]}, {"con": 20}).do("attack Imp roll=10 damage=1,1,1 save==11")
    assert "con save: 11 for 12+, failure" in game.said
    with pytest.raises(Malformed, match="cannot show"):
        fight().do("damage Wren 12", "round death==20")


def test_a_modifier_moves_the_dc_of_a_weapons_save():
    assert "for 14+" in fight({"weapons": [BREATH]}).do("attack Ogre dm=2 roll=5").said


def test_no_death_save_opens_a_fight_and_a_rest_settles_them():
    game = fight({"hp": 0, "full_hp": 12, "failures": 2})
    assert (game.active, counts(game)) == ("Imp", (0, 2))
    assert counts(game.do("next death=12")) == (1, 2)
    assert "stable" in game.do("rest Wren").status("Wren")
    assert game.do("rest Wren for=8h").pools("Wren")["hp"] == 12


def test_a_typed_amount_needs_no_quotes():
    assert fight().do("damage Imp 4d6 fire half roll=6,6,6,6").pools("Imp")["hp"] == 34


def test_a_guiding_bolt_takes_a_slot_and_lights_its_target_for_one_attack():
    game = fight({"weapons": ["Guiding bolt", DAGGER], "counters": "1st 2 night"})
    game.do("attack Imp roll=15 damage=1,1,1,1")
    assert (game.pools("Wren")["1st"], game.status("Imp")) == (1, ["glimmering"])
    assert "advantage: glimmering" in game.do("attack Imp with=Dagger roll=2,3").said
    assert game.status("Imp") == []
    game.do("attack Imp with=Guiding bolt roll=15 damage=1,1,1,1")
    game.do("!attack Imp with=Guiding bolt roll=2,15 damage=1,1,1,1")
    assert game.status("Imp") == ["glimmering"]
    assert game.do("rest Wren for=8h").pools("Wren")["1st"] == 2


def test_a_monster_that_may_outlast_zero_can_be_healed():
    assert fight().do("damage Imp 40", "heal Imp 30").status("Imp") == ["dead"]
    assert (
        fight(imp={"at_zero": "It knits."}).do("damage Imp 40", "heal Imp 30").status("Imp") == []
    )


@pytest.mark.parametrize(
    "ending", ["damage Imp 99", "Imp: concentrate off", "clear Wren paralyzed"]
)
def test_a_repeated_save_ends_with_its_condition(ending):
    game = fight(imp={"weapons": ["Hold person"]}).do("next", "attack Wren roll=1", ending)
    game.do("condition Wren paralyzed")
    for _ in range(6):
        assert "save" not in game.do("next").said
    assert "paralyzed" in game.status("Wren")


def test_three_rays_take_one_slot_by_hand_or_by_auto():
    caster = {"weapons": ["Scorching ray"], "counters": "2nd 2"}
    game = fight(caster).do(*["attack Imp roll=1"] * 3)
    assert game.pools("Wren")["2nd"] == 1
    assert "no 2nd left" in game.do(*["attack Imp roll=1"] * 3).refusal("attack Imp roll=1")
    game = fight(caster).do("auto party")
    assert (game.said.count("Scorching ray"), game.pools("Wren")["2nd"]) == (3, 1)


MANUAL = (Path(__file__).parents[3] / "docs" / "fifth.md").read_text(encoding="utf-8")
TYPED = re.findall(r"^\| `(.+?)` \|", MANUAL.split("Type a weapon as")[1], re.MULTILINE)


@pytest.mark.parametrize("typed", [*TYPED, "Blowgun 1 piercing", "Gas 0 then con for 2d8 poison"])
def test_every_weapon_that_the_manual_types_is_read(typed):
    [weapon] = fight({"weapons": typed}).fight.units["u1"].carried
    name, figure, *_ = typed.split()
    assert weapon.name == name
    assert name == "Fireball" or write_fields(weapon)["damage"] == figure


def test_a_save_that_must_fail_asks_for_no_die():
    game = fight().do("condition Imp paralyzed", "save Imp,Ogre dex 5 roll=20")
    assert re.findall("success|failure", game.said) == ["failure", "success"]

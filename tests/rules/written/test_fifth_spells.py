"""Fifth edition's riders, spells and saves, and the totals that players call out."""

import re
from pathlib import Path

import pytest

from tests.rules.written.fifth import BREATH, DAGGER, counts, fight
from tests.support import Game
from tracker.engine.errors import Malformed
from tracker.engine.fields import write_fields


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
    game = fight({"weapons": [CLAW]}).do("attack Imp roll=10 damage=1 choose=no")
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


def test_extra_damage_of_the_same_type_takes_a_total():
    game = fight({"weapons": [DAGGER | {"extra": "3d6 piercing"}]}, {"resist": "piercing"})
    assert game.do("attack Imp roll=10 damage==20").last["damage"] == 10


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
    assert "Imp takes 1 damage. It bursts." in game.do("damage Imp 1").said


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
    name, figure = re.match(r"(.+?) (dc|[0-9]\S*)", typed).groups()
    assert weapon.name == name
    assert name == "Fireball" or write_fields(weapon)["damage"] == figure


def test_a_save_that_must_fail_asks_for_no_die():
    game = fight().do("condition Imp paralyzed", "save Imp,Ogre dex 5 roll=20")
    assert re.findall("success|failure", game.said) == ["failure", "success"]


@pytest.mark.parametrize("first", [True, False])
def test_a_condition_with_a_second_cause_outlasts_the_spell(first):
    game, other = fight(imp={"weapons": ["Hold person"]}).do("next"), "condition Wren paralyzed"
    game.do(*[other] * first, "attack Wren roll=1", *[other] * (not first))
    assert "paralyzed" in game.do("damage Imp 99").status("Wren")


@pytest.mark.parametrize(("friend", "cast"), [("A2", "Fireball"), ("J2", "Fire bolt")])
def test_on_a_map_auto_aims_a_blast_at_all_that_it_catches_and_no_friend(friend, cast):
    units = [
        {"name": "Mira", "side": "party", "at": "A1", "initiative": 30},
        {"name": "Bo", "side": "party", "at": friend},
        {"name": "Ogre", "side": "foes", "at": "K1", "hp": 90},
        {"name": "Imp", "side": "foes", "at": "L2", "hp": 90},
    ]
    units[0]["weapons"] = ["Fireball", "Fire bolt"]
    game = Game({"rules": "fifth", "map": (". " * 12 + "\n") * 2, "units": units}).do("auto")
    assert cast in game.said
    assert (game.pools("Imp")["hp"] < 90, game.pools("Bo")["hp"]) == (cast == "Fireball", 10)


def test_a_cantrip_takes_a_casters_own_dice():
    [bolt] = fight({"weapons": "Fire bolt 2d10 bonus 7"}).fight.units["u1"].carried
    assert write_fields(bolt).items() >= {"damage": "2d10", "bonus": "7", "type": "fire"}.items()


def twice_paralyzed():
    """By a claw, with a CON save, and by a spell, with a WIS save."""
    game = fight({"weapons": "Hold person"}).do("until-save Imp paralyzed con 10")
    return game.do("attack Imp roll=2")


def test_a_spells_save_ends_with_the_spell_and_an_earlier_one_stands():
    game = twice_paralyzed().do("concentrate off")
    assert "still paralyzed" in game.said
    game.do("next", "next save=10")
    assert ("con save" in game.said, "wis save" in game.said) == (True, False)
    assert game.status("Imp") == []


@pytest.mark.parametrize(("first", "left"), [("20,1", "wis"), ("1,20", "con")])
def test_each_cause_of_a_condition_has_its_own_save(first, left):
    game = twice_paralyzed().do("next", f"next save={first}")
    assert game.status("Imp") == ["paralyzed"]
    game.do("next", "next", "next", "next save=20")
    assert (game.said.count(" save:"), f"{left} save" in game.said) == (1, True)
    assert game.status("Imp") == []


def test_two_conditions_each_have_their_save():
    game = fight().do("until-save Imp poisoned con 10", "until-save Imp frightened wis 15")
    assert game.do("next", "next save=12,12").status("Imp") == ["frightened"]


def test_a_condition_that_two_hold_lasts_until_both_let_go():
    game = fight().do("add Bo side=party", "Wren: concentrate Web", "Bo: concentrate Vines")
    game.do("Wren: hold Imp restrained", "Bo: hold Imp restrained", "Bo: concentrate off")
    assert game.status("Imp") == ["restrained"]
    assert game.do("Wren: concentrate off").status("Imp") == []

"""What gets past a monster's defences, and what does not."""

import json

import pytest

from tests.files.importing import entries
from tests.files.test_import_stat_blocks import beast
from tests.rules.written.fifth import DAGGER, fight
from tracker.engine.order import Order

PLAIN, SILVER = "from nonmagical weapons", "from nonmagical attacks that aren't silvered"


@pytest.mark.parametrize(
    ("kind", "proviso", "lost"),
    [
        ("magical", PLAIN, 6),
        ("magical", SILVER, 6),
        ("silvered", SILVER, 6),
        ("silvered", PLAIN, 3),
        ("adamantine", SILVER, 3),
        ("magical", "from magic weapons wielded by good creatures", 3),
    ],
)
def test_a_weapon_waives_the_proviso_that_speaks_of_it(kind, proviso, lost):
    game = fight({"weapons": [DAGGER | {kind: True}]}, {"resist": [f"piercing ({proviso})"]})
    assert 40 - game.do("attack Imp roll=15 damage=3").pools("Imp")["hp"] == lost


def test_a_resistance_with_no_proviso_holds_against_magic():
    game = fight({"weapons": "Dagger 1d4+3 magical"}, {"resist": "piercing"})
    assert game.do("attack Imp roll=15 damage=3").pools("Imp")["hp"] == 37


def test_magic_resistance_is_advantage_against_a_spell_and_its_repeats_but_not_a_breath():
    weapons = ["Hold person", "Breath 2d6 cold save dex"]
    game = fight({"weapons": weapons}, {"resists_magic": True})
    assert "of 1,2" in game.do("attack Imp roll=1,2").said
    assert "of 3,4" in game.do("next", "next save=3,4").said
    assert " of " not in game.do("round", "clear Imp", "attack Imp with=Breath roll=5").said
    assert "of 5,6" in game.do("save Imp wis 12 magic roll=5,6").said


def test_legendary_resistance_turns_so_many_failures_in_a_day():
    game = fight({"weapons": "Hold person"}, {"legendary": 1})
    assert game.do("attack Imp roll=1 choose=no").status("Imp") == ["paralyzed"]
    assert game.do("concentrate off", "attack Imp roll=1").status("Imp") == []
    assert game.do("attack Imp roll=1").status("Imp") == ["paralyzed"]
    assert game.do("rest Imp for=8h", "save Imp con 20 for=9 roll=1").pools("Imp")["hp"] == 40


def test_those_traits_are_imported_as_fields():
    traits = {
        "Legendary Resistance (3/Day)": "If it fails a saving throw, it can succeed instead.",
        "Magic Resistance": "It has advantage on saving throws against spells and other magic.",
        "Magic Weapons": "Its weapon attacks are magical.",
        "Sneak Attack (1/Turn)": "It deals an extra 7 (2d6) damage when it has advantage.",
    }
    claw = "Claw", "Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 5 (1d6 + 2) slashing damage."
    listed = [{"name": name, "desc": text} for name, text in traits.items()]
    (unit,) = entries(json.dumps([beast(claw, special_abilities=listed)]))
    assert [unit[key] for key in ("legendary", "resists_magic", "sneak")] == ["3", "yes", "2"]
    assert unit["weapons"][0]["magical"] == "yes"


def test_the_key_that_spends_offers_the_only_counter_and_no_hit_points():
    asked = fight({"counters": "surge 1 rest"}).question(Order("spend", "Wren", guided=True))
    assert asked.default == "surge"
    assert [each.value for each in asked.choices] == ["surge", "feet", "reactions"]


@pytest.mark.parametrize(
    "blow", ["damage Imp 3 radiant", "damage Imp 3 type=radiant", "attack Imp roll=15"]
)
def test_any_radiant_damage_gets_past_undead_fortitude(blow):
    imp = {"hp": 1, "fortitude": True, "con": 30}
    game = fight({"weapons": [DAGGER | {"extra": "1 radiant"}]}, imp)
    assert "save" not in game.do(blow).said and game.status("Imp") == ["dead"]


def test_an_ability_check_has_the_modifier_and_not_the_saves_bonus():
    game = fight({"str": 18, "saves": "str 7"})
    assert "8 +4 modifier = 12 for 13+, failure" in game.do("ability-check Wren str 13 roll=8").said
    assert "success" in game.do("ability-check Wren str 13 dm=3 roll=8").said
    assert (
        "2 of 19,2"
        in game.do("condition Wren poisoned", "ability-check Wren str 13 roll=19,2").said
    )


def test_adding_a_bare_name_that_is_a_templates_says_that_it_is_not_that():
    assert "undo and reinforce guard" in fight().do("add Guard").said
    assert "undo" not in fight().do("add Guard hp=30").said + fight().do("add Groom").said

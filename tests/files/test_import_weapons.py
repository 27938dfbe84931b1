"""Imports bring all of a character's weapons."""

import pytest

from tests.files.importing import remarks, units
from tests.files.test_import_foundry import mgt2e, twodsix, weapon
from tests.files.test_import_initiative import block
from tests.support import saved
from tracker.exports import export


def names(unit):
    return [each.name for each in unit.carried]


def ammunition(gun):
    return gun.magazine, gun.rounds, gun.spares


def test_twodsix_keeps_a_magazines_size_under_ammo():
    [actor] = units(
        twodsix(items=[weapon("Gun", ammo="30", magazineSize=0), weapon("Axe", ammo=0)])
    )
    assert list(map(ammunition, actor.weapons)) == [(30, 30, None), (None, None, None)]


def test_twodsix_counts_rounds_and_spares_in_the_loaded_magazine():
    clip = {"_id": "c", "name": "Clip", "type": "consumable"}
    clip["system"] = {"max": 20, "currentCount": 7, "quantity": 3}
    ration = {"_id": "r", "name": "Ration", "type": "consumable", "system": {"max": 1}}
    [actor] = units(
        twodsix(items=[clip, ration, weapon("Gun", ammo=30, useConsumableForAttack="c")])
    )
    assert (ammunition(actor.weapon), actor.notes) == ((20, 7, 2), "Ration")


@pytest.mark.parametrize(
    ("magazine", "ammo", "expected"),
    [
        (6, 2, (6, 2)),
        (6, 0, (6, 0)),
        (6, 9, (6, 6)),
        (6, -1, (6, 0)),
        (0, 0, (None, None)),
        ("x", 1, (None, None)),
    ],
)
def test_mgt2e_keeps_the_rounds_left_under_ammo(magazine, ammo, expected):
    data = {"status": "equipped", "weapon": {"damage": "3D", "magazine": magazine, "ammo": ammo}}
    actor = mgt2e() | {"items": [{"name": "Gun", "type": "weapon", "system": data}]}
    assert ammunition(units(actor)[0].weapon)[:2] == expected
    assert ("'Gun' is empty" in remarks(actor)) == (expected[1] == 0)


def test_twins_are_told_apart_and_keep_their_skill():
    text = "Ana 777777\nPistol-2\nWeapons: Pistol, pistol, Dagger, Dagger"
    [ana] = units(text)
    assert names(ana) == ["Pistol", "Pistol 2", "Dagger", "Dagger 2"]
    assert [ana.skill_with(each)[1] for each in ana.weapons] == ["Pistol"] * 2 + ["Blade"] * 2
    assert ana.weapons[1].range_dm == ana.weapons[0].range_dm != {}
    assert "another 'Pistol' is called 'Pistol 2'" in remarks(text)


def test_a_twin_does_not_take_a_name_that_is_in_use():
    [actor] = units(twodsix(items=[weapon("Axe"), weapon("Axe", "3d6"), weapon("Axe 2")]))
    assert names(actor) == ["Axe", "Axe 3", "Axe 2"]


@pytest.mark.parametrize(
    ("rules", "columns", "cells", "carried"),
    [
        ("d10", "Weapons", "gamma gun; sling 2", ["gamma gun", "sling"]),
        ("d10", "Weapon", '"gamma gun 5, fists 2"', ["gamma gun", "fists"]),
        ("d10", "Weapon,Weapons", "6,blade", ["weapon", "blade"]),
        ("d10", "Weapons", '"6, blade"', ["weapon", "blade"]),
        ("tne", "Weapon,Weapons", 'carbine,"knife, grenade"', ["carbine", "knife", "grenade"]),
        ("ugm", "Weapons", "none", []),
        ("uwom", "Weapon", "sword", ["sword"]),
        ("uwom", "Weapons", '"bow, frob, club 1d4"', ["bow", "club"]),
    ],
)
def test_weapon_columns(rules, columns, cells, carried):
    assert names(units(f"Name,{columns}\nAna,{cells}\n", rules=rules)[0]) == carried


@pytest.mark.parametrize(
    ("rules", "weapons"),
    [
        ("d10", "blade"),
        ("ugm", "Rifle magazine 9 ammo 2, Dagger"),
        ("tne", "knife"),
        ("uwom", "bow"),
    ],
)
def test_an_exported_list_imports_as_it_was(rules, weapons):
    encounter = saved({"rules": rules, "units": [{"name": "Ana", "side": "a", "weapons": weapons}]})
    assert units(export(encounter, "csv"))[0].weapons == encounter.fight.units["u1"].weapons != []


def test_a_stat_blocks_attacks_are_its_weapons():
    actions = {
        "Multiattack": "It makes two attacks.",
        "Hook.": "Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 5 (1d6 + 2) piercing damage.",
        "Sling": "*Ranged Attack Roll:* −1, range 30 ft. *Hit:* 1 (1d4 − 1) damage.",
        "Nip": "Melee Weapon Attack: +0 to hit. Hit: 1 piercing damage.",
        "Breath": "Each creature takes 21 (6d6) fire damage.",
    }
    listed = [{"Name": name, "Content": text} for name, text in actions.items()]
    [figure] = units([block(Actions=listed)])
    found = [(each.name, each.bonus, each.damage) for each in figure.weapons]
    assert found == [("Hook", 4, "1d6+2"), ("Sling", -1, "1d4-1")]
    assert all(text in figure.notes for text in actions.values())

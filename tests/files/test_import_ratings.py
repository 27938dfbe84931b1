"""Travellers into cepheus, where armour is a number and a weapon has a type and a skill."""

import json

import pytest

from tests.files.importing import entries, fixture, own_game, remarks
from tests.support import saved
from tracker.exports import export
from tracker.files.games import source_of


def traveller(source):
    return entries(source, rules="cepheus")[0]


def actor(*items, **system):
    sheet = json.loads(fixture("twodsix.json"))
    return sheet | {"items": list(items), "system": sheet["system"] | system}


def item(kind, name, equipped="equipped", **system):
    return {"name": name, "type": kind, "system": {"equipped": equipped, **system}}


def test_an_actor_brings_its_armour_and_every_weapon():
    unit = traveller(fixture("twodsix.json"))
    carbine, knife = unit["weapons"]
    assert unit["armour"] == "5" and knife["type"] == "close-quarters"
    assert carbine == {"name": "Carbine", "damage": "3d6-2", "skill": "Slug Rifle", "type": "rifle"}


@pytest.mark.parametrize(
    ("system", "kind", "guessed"),
    [
        ({"rangeBand": "assaultWeapon"}, "assault", False),
        ({"rangeBand": "extendedReach"}, "extended-reach", False),
        ({"rangeBand": "Thrown str/2*str"}, "thrown", False),
        ({"weaponType": "melee"}, "close-quarters", False),
        ({"rangeBand": "10/50", "weaponType": "ranged"}, "pistol", True),
        ({"range": "200/400"}, "rifle", True),
        ({"range": 0}, "close-quarters", True),
    ],
)
def test_a_weapons_type_is_twodsixs_own_or_a_guess_that_is_owned_to(system, kind, guessed):
    source = actor(item("weapon", "Zapper", damage="2d6", **system))
    assert traveller(source)["weapons"][0]["type"] == kind
    assert ("a guess" in remarks(source, rules="cepheus")) == guessed


@pytest.mark.parametrize(
    ("rate", "burst", "noted"),
    [("1", None, False), ("1/4", "4", False), ("1/4/10", "4", True), ("6", "4", True)],
)
def test_a_rate_of_fire_is_a_burst(rate, burst, noted):
    unit = traveller(actor(item("weapon", "Zapper", damage="2d6", ammo=30, rateOfFire=rate)))
    assert (unit["weapons"][0].get("burst"), unit["weapons"][0]["magazine"]) == (burst, "30")
    assert ("rate of fire" in unit.get("notes", "")) == noted


def test_an_actors_armour_is_what_it_wears_or_else_its_hide():
    mesh, coat = item("armor", "Mesh", armor=5), item("armor", "Coat", armor=1)
    assert traveller(actor(mesh, coat))["armour"] == "6"
    assert traveller(actor(primaryArmor={"value": 3}))["armour"] == "3"
    packed = actor(item("armor", "Mesh", "backpack", armor=5), primaryArmor={"value": 5})
    assert "armour" not in traveller(packed)
    assert "it has not equipped 'Mesh'" in remarks(packed, rules="cepheus")


@pytest.mark.parametrize(
    ("line", "armour"),
    [
        ("Rope, Cloth (7)", "7"),
        ("Rope, Cloth", "9"),
        ("Combat Armor (TL 12)", "11"),
        ("Rations (3), Flak Jacket (4).", "4"),
        ("Armour: Scale 6", "6"),
        ("Armour: 2", "2"),
    ],
)
def test_armour_in_text_has_its_figure(line, armour):
    assert traveller(f"Ana 777777\n{line}")["armour"] == armour


def test_unknown_armour_is_remarked_on():
    text = "Ana 777777\nArmour: Scale (TL 3)"
    assert "armour" not in traveller(text) and "Scale" in traveller(text)["notes"]
    assert "Line 2: Ana: 'Scale (TL 3)' has no rating" in remarks(text, rules="cepheus")


def test_weapons_in_text_are_the_librarys_the_srds_or_their_own():
    unit = traveller("Ana 777777\nClub, Gauss Rifle, Auto Rifle (5D6), Needle Pistol (2D+1)")
    assert [(each["damage"], each["type"], each.get("burst")) for each in unit["weapons"]] == [
        ("2D", "extended-reach", None),
        ("4D", "rifle", "4"),
        ("5D6", "rifle", "4"),
        ("2D+1", "pistol", None),
    ]


@pytest.mark.parametrize(
    ("weapon", "skill"),
    [
        ("Rifle", "Slug Rifle"),
        ("Rifle", "Gun Combat (Slug Rifle)"),
        ("Rifle", "Rifle"),
        ("Shotgun", "Gun Combat (Shotguns)"),
        ("Laser Rifle", "Gun Combat (Energy)"),
        ("Cutlass", "Melee (Blade)"),
    ],
)
def test_a_weapon_uses_the_narrowest_skill_that_its_owner_has(weapon, skill):
    text = f"Ana 777777\nGun Combat-0, Melee-0, {skill}-2\nWeapon: {weapon}"
    assert traveller(text)["weapons"][0]["skill"] == skill


def test_another_speciality_is_no_skill_for_it():
    text = "Ana 777777\nGun Combat (Slug Pistol)-2\nWeapon: Laser Pistol"
    assert "it has no skill for 'Laser Pistol'" in remarks(text, rules="cepheus")


@pytest.mark.parametrize(
    "source",
    [
        "Name,UPP,Skills,Armour,Weapons\nAna,777777,Gun Combat-1,Mesh,Snub Pistol\n",
        {"upp": "777777", "skills": ["Gun Combat-1"], "armour": "Mesh", "weapon": "Snub Pistol"},
    ],
)
def test_csv_and_json_are_rated_too(source):
    unit = traveller(source)
    assert (unit["armour"], unit["weapons"][0]["skill"]) == ("5", "Gun Combat")


def test_our_own_export_comes_back_unchanged():
    rifle = "{name: Long Rifle, damage: 2D, type: pistol, skill: Sniping}"
    unit = f"{{name: Ana, side: a, skills: Gun Combat-1, weapons: [{rifle}]}}"
    [back] = entries(export(saved(f"rules: cepheus\nunits: [{unit}]"), "csv"))
    assert back["weapons"] == [{"name": "Long Rifle", "damage": "2D", "skill": "Sniping"}]


def test_a_copy_of_the_game_takes_the_same(home):
    own_game(home, source_of("cepheus"))
    for source in (fixture("twodsix.json"), "Ana 777777\nCloth (9), Club, Auto Rifle"):
        assert entries(source, rules="mine") == entries(source, rules="cepheus")

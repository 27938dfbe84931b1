"""Foundry actors from the games that use the same sheet in other ways."""

import pytest

from tests.files.importing import remarks, units

TWODSIX = ("strength", "dexterity", "endurance", "intelligence", "education", "socialStanding")
MGT2E = ("STR", "DEX", "END", "INT", "EDU", "SOC")


def twodsix(*body, kind="traveller", items=(), **scores):
    """A score is its value, or its value and damage."""
    given = dict(zip(TWODSIX, [*(body or (8, 8, 8)), 5, 4, 0], strict=True)) | scores
    pairs = {key: each if isinstance(each, tuple) else (each, 0) for key, each in given.items()}
    sheet = {key: {"value": value, "damage": damage} for key, (value, damage) in pairs.items()}
    return {"name": "Tusker", "type": kind, "system": {"characteristics": sheet}, "items": items}


def mgt2e(**system):
    sheet = {key: {"value": value} for key, value in zip(MGT2E, (9, 6, 9, 7, 7, 7), strict=True)}
    return {"name": "Porter", "type": "npc", "system": {"characteristics": sheet, **system}}


def weapon(name, damage="2d6", place="equipped", **more):
    return {"name": name, "type": "weapon", "system": {"damage": damage, "equipped": place, **more}}


def skill(name, level):
    return {"_id": name[:3], "name": name, "type": "skills", "system": {"value": level}}


def test_an_unused_physical_stat_does_not_leave_it_unconscious():
    [beast] = units(twodsix(13, 0, 5))
    assert (beast.upp, beast.conscious) == ("D75540", True)
    assert "its DEX of 0 was taken as unused" in remarks(twodsix(13, 0, 5))


def test_a_score_too_big_for_a_upp_is_capped_and_the_others_are_kept():
    [beast] = units(twodsix(52, 4, 20))
    assert (beast.upp, beast.notes) == ("Z4L540", "STR 52")
    assert "its STR of 52 became 33" in remarks(twodsix(52, 4, 20))
    assert [units(twodsix((52, hurt), 4, 20))[0].body.STR for hurt in (3, 40, 52)] == [30, 1, 0]


@pytest.mark.parametrize("odd", [None, "lots", -2])
def test_an_unreadable_score_does_not_cost_the_others(odd):
    assert units(twodsix(9, odd, 5))[0].upp == "975540"
    assert "so the UPP has 7 there" in remarks(twodsix(9, odd, 5))


def test_a_robot_that_has_only_hits_keeps_them():
    assert units(twodsix(7, 7, 7, kind="robot", lifeblood=50))[0].body == (16, 17, 17)
    assert units(twodsix(7, 7, 7, kind="robot", lifeblood=(50, 50)))[0].dead
    assert units(twodsix(7, 7, 7, kind="robot", lifeblood=14))[0].body == (7, 7, 7)


@pytest.mark.parametrize(
    ("actor", "body"),
    [
        (mgt2e(hits={"max": 24, "damage": 15}), (3, 3, 3)),
        (mgt2e(hits={"max": 24, "value": 20}), (7, 6, 7)),
        (mgt2e(hits={"max": 24, "damage": 0}), (9, 6, 9)),
        (mgt2e(hits={"max": 24, "damage": 22}), (1, 1, 0)),
        (mgt2e(hits={"max": 24, "damage": 30}), (0, 0, 0)),
        (mgt2e(hits={"max": 60, "damage": 30}), (1, 1, 1)),
        (mgt2e(hits={"max": 24, "damage": 9}, damage={"END": {"value": 2}}), (9, 6, 7)),
        (twodsix(stamina=(8, 8), lifeblood=(16, 1)), (5, 5, 5)),
        (twodsix(12, 0, (6, 6)), (6, 7, 6)),
    ],
)
def test_wounds_that_are_kept_as_hits_are_spread(actor, body):
    assert units(actor)[0].body == body


@pytest.mark.parametrize(
    ("items", "carried", "notes"),
    [
        ([weapon("Unarmed"), weapon("Stubber")], "Stubber, Unarmed", ""),
        ([weapon("Unarmed"), weapon("Stubber", place="backpack")], "Stubber, Unarmed", ""),
        ([weapon("Ohne") | {"img": "icons/unarmed.svg"}, weapon("Axe")], "Axe, Ohne", ""),
        ([weapon("Unarmed", "4d6"), weapon("Cannon", place="ship")], "Unarmed", "Cannon"),
        ([weapon("Unarmed", "1d6 + @characteristics.strength.mod")], "", ""),
        ([weapon("Axe", place="backpack"), weapon("Bow"), weapon("Club")], "Bow, Club, Axe", ""),
        ([weapon("Net", "0"), weapon("Bite")], "Bite", "weapon {name: Net, damage: 0}"),
    ],
)
def test_the_weapon_in_hand_comes_first(items, carried, notes):
    [actor] = units(twodsix(items=items))
    assert (", ".join(each.name for each in actor.carried), actor.notes) == (carried, notes)


def test_twodsix_skills_may_be_below_0_or_listed_twice():
    items = [skill("Untrained", -3), skill("Physical", -1), skill("Guns", 2), skill("guns", 1)]
    [actor] = units(twodsix(items=[*items, weapon("Bow", skill="Unt", associatedSkillName="Guns")]))
    assert (actor.skills, actor.weapon.skill) == ({"Physical": -1, "Guns": 2}, "Guns")


def test_an_mgt2e_weapon_finds_a_skill_that_was_renamed():
    guns = {"label": "Firearms", "trained": True, "specialities": {"slug": {"value": 2}}}
    data = {"status": "equipped", "weapon": {"damage": "3D", "skill": "guncombat.slug"}}
    items = [{"name": "Stubber", "type": "weapon", "system": data}]
    [actor] = units(mgt2e(skills={"guncombat": guns}) | {"items": items})
    assert actor.skill_with(actor.weapon) == (2, "Firearms (Slug)")


def test_natural_armour_is_noted():
    beast = twodsix(kind="animal")
    beast["system"]["primaryArmor"] = {"value": 4}
    assert units(beast)[0].notes == "armour protection 4"

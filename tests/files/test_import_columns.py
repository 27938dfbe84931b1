"""Spreadsheets whose columns are headed and filled in their owners' words."""

import pytest

from tests.files.importing import units


@pytest.mark.parametrize("word", ["health", "Health Points", "Current HP", "HP (current)", "H.P."])
def test_other_words_for_hp(word):
    [orc] = units(f"name,{word},armor_class,team\nOrc,23,14,Camp\n")
    assert (orc.hp, orc.ac, orc.side) == (23, 14, "Camp")


@pytest.mark.parametrize(
    "text",
    [
        "Name,Health,Max Health,AC\nOrc,5,9,14",
        "Name,Current Hit Points,HP (max),AC\nOrc,5,9,14",
        "Name,HP,AC\nOrc,5/9,14 (hide)",
    ],
)
def test_current_and_full_hp(text):
    [orc] = units(text)
    assert (orc.hp, orc.full_hp, orc.ac) == (5, 9, 14)


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Party Member Name", "Ida Bell"),
        ("Monster", "Ida Bell"),
        ("Player Name,Hero Name", "Sam,Ida Bell"),
        ("Player Name,Character Name", "Sam,Ida Bell"),
        ("Weapon Name,NPC name", "Axe,Ida Bell"),
        ("Last Name,First Name", "Bell,Ida"),
    ],
)
def test_other_words_for_the_name(header, cells):
    [ida] = units(f"{header},HP,AC\n{cells},16,13\n")
    assert (ida.name, ida.hp) == ("Ida Bell", 16)


def test_one_odd_score_or_skill_does_not_cost_the_others():
    [ana] = units('Name,STR,DEX,END,INT,EDU,SOC,Skills\nAna,40,?,9,5,4,3,"Rifle-1, cooks well"\n')
    assert (ana.upp, ana.skills) == ("Z79543", {"Rifle": 1})
    assert ana.notes == "DEX ?; STR 40; cooks well"


def test_the_first_of_several_weapons_is_in_hand():
    [ana] = units('Name,UPP,Weapons\nAna,777777,"Rifle, Dagger"\n')
    assert ([each.name for each in ana.weapons], ana.notes) == (["Rifle", "Dagger"], "")

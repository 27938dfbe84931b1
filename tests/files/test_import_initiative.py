"""The two initiative trackers' files, read as their own screens show them."""

import pytest

from tests.files.importing import remarks, units


def block(name="Bandit", hp=11, dice="(2d8+2)", **more):
    return {"Name": name, "HP": {"Value": hp, "Notes": dice}, "AC": {"Value": 12}, **more}


def combatant(name="Bandit", **more):
    return {"StatBlock": block(name), "Alias": "", "CurrentHP": 11, **more}


def export(*combatants):
    return {"SavedEncounters.x": {"Name": "Mill", "Combatants": combatants}}


def test_a_hidden_tag_is_a_secret_condition():
    tags = [{"Text": "charmed", "Hidden": True}, {"Text": "prone", "Hidden": False}, "wet"]
    [bandit] = units(export(combatant(Tags=tags)))
    found = [(each.name, each.secret) for each in bandit.conditions]
    assert found == [("charmed", True), ("prone", False), ("wet", False)]


def test_a_tag_that_has_run_out_is_dropped():
    tags = [
        {"Text": text, "DurationRemaining": rounds, "DurationCombatantId": anchor}
        for text, rounds, anchor in [("over", 0, "c1"), ("timed", 1, "c1"), ("lasting", -1, "")]
    ]
    [bandit] = units(export(combatant(Tags=tags)))
    assert [each.name for each in bandit.conditions] == ["timed", "lasting"]


def test_namesakes_keep_their_own_numbers():
    found = units(
        export(
            combatant(IndexLabel=4, CurrentHP=3),
            combatant(IndexLabel=2, Alias="Red Meg"),
            combatant(IndexLabel=1),
            combatant("Mule", IndexLabel=3),
        )
    )
    assert [each.name for each in found] == ["Bandit 4", "Red Meg", "Bandit 1", "Mule"]
    assert found[0].hp == 3


def test_a_combatants_own_maximum_wins():
    rolled, hurt = units(export(combatant(MaxHP=8, CurrentHP=8), combatant(MaxHP=15)))
    assert [(each.hp, each.full_hp) for each in (rolled, hurt)] == [(8, 8), (11, 15)]


@pytest.mark.parametrize(
    ("dice", "level", "hd"),
    [
        ("(1d1+0)", "7", 7),
        ("", "Fighter 3, Rogue 2", 5),
        ("(4d8+4)", "7", 4),
        ("(3d10 + 2d8 + 5)", "", 5),
    ],
)
def test_hit_dice_are_real_dice_or_else_a_heros_level(dice, level, hd):
    assert units(block(dice=dice, Challenge=level, Player="player"))[0].hd == hd


def test_a_monsters_challenge_is_no_level():
    monster = block(dice="(1d1+0)", Challenge="1/4")
    assert (units(monster)[0].hd, units(monster)[0].notes) == (1, "")
    assert "no Hit Dice are given" in remarks(monster)


def test_a_list_of_stat_blocks_or_of_encounters():
    heroes = units([block("Ysolde", 14, Player="player"), block("Pike", 8, Player="player")])
    assert [(u.name, u.hp, u.hero, u.side) for u in heroes] == [
        ("Ysolde", 14, True, "party"),
        ("Pike", 8, True, "party"),
    ]
    encounters = [{"Combatants": [combatant()]}, {"Creatures": [combatant("Mule")]}]
    assert units(encounters, pick="2")[0].name == "Mule"


def test_a_character_in_an_encounter_is_as_the_library_has_it_now():
    latest = {"Name": "Pike", "CurrentHP": 20, "StatBlock": block("Pike", 26)}
    data = export(combatant("Pike", PersistentCharacterId="P1", Initiative=9))
    [pike] = units(data | {"PersistentCharacters.P1": latest})
    assert (pike.hp, pike.full_hp, pike.initiative) == (20, 26, 9)
    assert units(data)[0].hp == 11


@pytest.mark.parametrize(
    ("creature", "names"),
    [
        ("2 Imp, 5, 11", ["Imp 1", "Imp 2"]),
        ("1d3 Imp, 5, 11", ["Imp 1", "Imp 2"]),
        ("2: [Imp, Old Nick, 5, 11]", ["Old Nick 1", "Old Nick 2"]),
        ("[Imp, D'Arcy-Smith, 5, 11]", ["D'Arcy-Smith"]),
        ("[Imp, 2d4, 11]", ["Imp"]),
        ("3rd Imp, 5, 11", ["3rd Imp"]),
    ],
)
def test_obsidian_counts_and_display_names(creature, names):
    found = units(f"creatures:\n  - {creature}")
    assert [(each.name, each.hp, each.ac) for each in found] == [(name, 5, 11) for name in names]


@pytest.mark.parametrize("none", ["0: Orc", "0 Orc, 9, 13"])
def test_an_obsidian_count_of_0_is_nobody(none):
    text = f"creatures:\n  - {none}\n  - Imp"
    assert [each.name for each in units(text)] == ["Imp"]
    assert "Line 2: 'Orc' has a count of 0: skipped." in remarks(text)

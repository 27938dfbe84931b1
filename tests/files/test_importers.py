"""Each format, as its tool writes it and as people then save or paste it."""

import json

import pytest

from tests.files.importing import fixture, refusal, remarks, units
from tracker.files.importers import import_file, import_text

FILES = ["crew.txt", "crew.csv", "raiders.csv", "twodsix.json", "mgt2e.json", "improved.json"]
FILES += ["ambush.md", "ford.yaml", "roster.txt", "records.json"]


@pytest.mark.parametrize("name", FILES)
def test_a_format_is_known_by_content_however_it_was_saved_or_pasted(name, tmp_path):
    text, path = fixture(name), tmp_path / "whatever.dat"
    for encoding in "utf-8-sig", "utf-16", "cp1252":
        path.write_text(text, encoding=encoding, newline="\r\n")
        assert import_file(path) == import_text(text)
    for pasted in f"```\n{text}```\n", text.replace(" ", "\xa0"), text.replace("\n", "\r"):
        assert units(pasted) == units(text)


# UPP text


def test_upp_text():
    voss, marsh = units(fixture("crew.txt"), side="crew")
    assert (voss.name, voss.side, voss.upp) == ("Captain Irène Voss", "crew", "8A6B97")
    assert voss.skills == {"Pilot": 2, "Zero-G": 1, "Gun Combat (Slug Rifle)": 1}
    assert (marsh.name, marsh.upp) == ("Mr. Odo Marsh, Jr.", "077777")
    assert marsh.skills == {"Blade": 1, "Vacc Suit": 2, "Jack-o-T": 1}
    assert "E358322-8, 250000 CR" in marsh.notes
    assert "Line 3: Captain Irène Voss: 'Cr 120000' went to" in remarks(fixture("crew.txt"))


@pytest.mark.parametrize(
    "text",
    [
        "Ana Reyes 789A87 Rifle-2, Air/Raft-1",
        "Ana Reyes\t789a87\tAge 30\nMarine (3 terms)\tCr70,000\nRifle-2, Air/Raft-1",
        "1. **Ana Reyes** (789A87)\n   * Rifle–2; Air/Raft–1.",
        "Ana Reyes [F] UPP: 789A87 Age 22 Skills: Rifle-2 Air/Raft-1",
        "Name: Ana Reyes\nAge: 30\nUPP: 789A87\nSkills: Rifle 2, Air/Raft 1",
        "Rules: Classic\nAna Reyes 789A87\nRifle-2, Air/Raft-1",
        "Ana Reyes\n789A87\nRifle - 2,\nAir/Raft - 1",
        "789A87 Ana Reyes, Rifle-2, Air/Raft-1",
        'Ana Reyes,789A87,"Rifle-2, Air/Raft-1"',
        "\x1b[32mAna Reyes\x1b[0m 789A87\nRifle 2, Air/Raft 1",
        "[b]Ana Reyes[/b] - 789A87\nRifle-2, Air/Raft-1, Cloth TL-8\nEquipment: AK-47",
    ],
)
def test_upp_text_in_its_many_layouts(text):
    both = units(f"{text}\n\n{text.replace('Ana', 'Eva')}")
    assert [(each.name, each.upp, each.skills) for each in both] == [
        (name, "789A87", {"Rifle": 2, "Air/Raft": 1}) for name in ("Ana Reyes", "Eva Reyes")
    ]


@pytest.mark.parametrize(
    "line",
    ["Cr123456", "Cash: 123456", "123456 credits", "CR5000", "Heya E358322-8", "RANGER", "decade"],
)
def test_money_worlds_and_words_are_not_upps(line):
    [ana] = units(f"Ana 777777\n{line}")
    assert line in ana.notes


def test_what_upp_text_does_not_understand_is_reported_with_its_line():
    text = "The crew\n\nAna 777777\nRifle-1, Rifle-3\nWeapon: frob\nArmor: Mesh\n"
    [ana] = units(text)
    assert (ana.skills, ana.weapon, ana.armour) == ({"Rifle": 1}, None, "mesh")
    first, twice, weapon, _ = import_text(text).remarks
    assert first == "Line 1: 'The crew' comes before any UPP: skipped."
    assert twice.startswith("Line 4: Ana: 'Rifle-3, listed twice'")
    assert weapon.startswith("Line 5: Ana: weapon was not set") and "frob" in ana.notes


def test_gear_that_the_library_knows_is_equipped_and_the_rest_is_noted():
    text = "Ana 777777\nBlade-1, Cutlass\nEquipment: Rope, mesh armor, Rifle\nBo 888888\nCloth\n"
    ana, bo = units(text)
    assert [each.name for each in ana.weapons] == ["Cutlass", "Rifle"]
    assert (ana.armour, ana.notes) == ("mesh", "Equipment: Rope")
    assert (bo.weapon, bo.armour, bo.notes) == (None, "cloth", "")
    assert "Line 2: Ana: 'Cutlass' was taken as its weapon." in remarks(text)


def test_labelled_gear_may_be_a_list_and_have_a_rating():
    [ana] = units("Ana 777777\nWeapons: Cutlass, Rifle\nArmour: Cloth (3)\n")
    assert [each.name for each in ana.weapons] == ["Cutlass", "Rifle"]
    assert (ana.armour, ana.notes) == ("cloth", "cloth (3)")


def test_a_mistyped_upp_does_not_lend_its_skills_to_the_character_above():
    text = "Ana 777777\nRifle-1\n\nBo 78A77\nBlade-2\n\nCy 888888\n"
    assert [each.skills for each in units(text)] == [{"Rifle": 1}, {}]
    assert "Line 4: " in remarks(text) and "Line 5: " in remarks(text)


def test_characters_go_only_into_rules_that_can_hold_them():
    assert import_text("Ana 777777", rules="Snapshot").scenario["rules"] == "snapshot"
    assert "are for snapshot, ugm or cepheus, not uwom" in refusal("Ana 777777", rules="uwom")
    assert "are for uwom or fifth, not ugm" in refusal(fixture("ambush.md"), rules="ugm")


# CSV


def test_csv():
    voss, marsh, okoro = units(fixture("crew.csv"))
    assert (voss.skills, voss.body.END, voss.full.END) == ({"Pilot": 2, "Zero-G": 1}, 4, 6)
    assert (marsh.upp, okoro.upp, okoro.side) == ("077777", "7E7777", "patrol")
    assert voss.notes == "Homeworld: Heya"
    assert "Line 1: ugm has no field 'Homeworld'" in remarks(fixture("crew.csv"))


@pytest.mark.parametrize(
    "change",
    [
        *(lambda text, mark=mark: text.replace(",", mark) for mark in (";", "\t", ":", " , ")),
        lambda text: "sep=;\n" + text.replace(",", ";"),
        lambda text: "Raiders of the north,,,\n,,,\n" + text.replace("\n", "\n,,,,,,\n\n"),
        lambda text: text.replace("Name,Side,HD,HP", "CHARACTER,team,Hit Dice,hit_points"),
        lambda text: text.replace(",17,", ",17.0,").replace("yes", "TRUE"),
        lambda text: text + text.split("\n")[0] + "\nTotal,,6,33,,,6\nPrinted on Monday\n",
        lambda text: "".join(
            f"|{row.replace(',', '|')}|\n|---|---|\n" for row in text.splitlines()
        ),
    ],
)
def test_csv_as_spreadsheets_save_it(change):
    found = units(change(fixture("raiders.csv")))
    assert found == units(fixture("raiders.csv"))
    assert (len(found), found[0].hp, found[0].hero, found[-1].name) == (6, 17, True, "Warg 2")


def test_columns_of_characteristics_make_a_upp():
    text = "Name,STR,DEX,END,INT,EDU,SOC\nAna,10,b,7,8,18,0\nBo,5,6,7,,,\n"
    assert [each.upp for each in units(text)] == ["AB78J0", "567777"]
    assert "Line 3: Bo: no INT, EDU or SOC is given" in remarks(text)


def test_a_table_without_a_header_says_which_columns_it_took():
    text = "Watch::Ida Bell:3A3624:F:44:Blade-2,GunCbt-1\nWatch:Sir:Max Orr:759884:M:35:Pilot-1\n"
    ida, orr = units(text)
    assert (ida.name, ida.upp, ida.skills) == ("Ida Bell", "3A3624", {"Blade": 2, "GunCbt": 1})
    assert (orr.name, orr.notes) == ("Max Orr", "Watch; Sir; M; 35")
    assert "column 3 was taken as names and column 4 as UPPs" in remarks(text)
    assert units(text.split("\n")[0]) == [ida]


def test_a_bad_cell_or_row_is_reported_and_the_rest_is_read():
    text = 'Name,HD,AC,Notes\nAna,n/a,15,"two\nlines"\n,2,11\nBo,2,11,,stray\n'
    ana, bo = units(text)
    assert (ana.ac, ana.notes, bo.notes) == (15, "two lines; hd n/a", "stray")
    assert import_text(text).remarks[1:] == [
        "Line 2: Ana: hd was not set, and went to the notes. hd must be a whole number, not 'n/a'.",
        "Line 4: '2 11' names no unit: skipped.",
        "Line 5: Bo: 'stray' went to the notes.",
    ]


def test_max_hp_is_read_whatever_the_rule_set_calls_it():
    [orc] = units("Name,HP,Max HP,AC\nOrc,5,9,12\n")
    assert (orc.hp, orc.full_hp, orc.ac) == (5, 9, 12)


def test_a_row_may_name_only_a_template():
    [wolf] = units("Name,Template,HD\nFang,wolf,3\n", rules="uwom")
    assert (wolf.name, wolf.hd, wolf.unarmed) == ("Fang", 3, True)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Name,HP\n", "line 1: There are no rows under this header."),
        ("Side,UPP,Skills\ncrew,777777,Rifle-1\n", "line 1: This header has no Name column."),
        ("Name,HD,hd\nAna,1,2\n", "line 1: There are two hd columns."),
        ('Name,HD\nAna,1\n"Bo,2\nCy,3\n', "line 3: A quote is opened"),
        ("Name,HD,Count\nAna,1,many\n", "line 2: count must be a whole number"),
        ("Name,rules\nAna,ugm\nBo,uwom\n", "The rules column names 'ugm' and 'uwom'."),
        ("Name,HD\n" + "Ana,1\n" * 1001, "line 1002: A fight holds at most 1,000 units."),
        ("Ana 777777\n" * 1001, "line 1001: A fight holds at most 1,000 units."),
        ('{"name": "Ana",\n "type" "traveller"}', "line 2: This is not valid JSON"),
        ('{"a": ' + "[" * 100_000, "nested too deep"),
        ('{"shopping": ["eggs"]}', "No characters were found."),
        ("Ana 777777" + "\n" * 50_001, "more than 50,000 lines"),
        ("x" * 5_000_001, "larger than 5 MB"),
        ("rules: ugm\nunits:\n  - {name: A, up: 7}\n", "line 3: Unknown field 'up'."),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_imported_says_why(text, reason):
    assert reason in refusal(text)


# Foundry


def test_a_twodsix_actor():
    [actor] = units(fixture("twodsix.json"))
    assert (actor.upp, actor.body, actor.skills) == ("A69754", (7, 6, 0), {"Slug Rifle": 2})
    weapon, knife = actor.weapons
    assert (weapon.name, weapon.skill, weapon.damage) == ("Carbine", "Slug Rifle", "3D-2")
    assert (knife.name, knife.damage) == ("Knife", "1D")
    assert (actor.armour, actor.notes) == ("Mesh", "armour protection 5")


def test_an_mgt2e_actor():
    [actor] = units(fixture("mgt2e.json"))
    assert (actor.upp, actor.body) == ("587BC6", (5, 8, 5))
    assert actor.skills == {"Medic": 3, "Gun Combat": 0, "Gun Combat (Slug)": 1}
    assert actor.skill(actor.weapon.skill)[0] == 1


def test_actors_in_a_list_or_a_line_each_or_edited_by_hand():
    actors = [json.loads(fixture(name)) for name in ("twodsix.json", "mgt2e.json")]
    expected = units(json.dumps(actors))
    ship = {"name": "Beowulf", "type": "ship", "system": {"hull": 40}}
    lines = "\n".join(map(json.dumps, [*actors, ship])).replace('"system"', '"data"')
    edited = "// mine\n" + json.dumps(actors, indent="\t").replace("}\n]", "},\n]")
    assert len(expected) == 2 and units(lines) == units(edited) == expected
    assert "Line 3: 'Beowulf' is not a character with a UPP: skipped." in remarks(lines)


def test_the_parts_of_foundry_sheets_that_have_no_field_are_named_once():
    twodsix, mgt2e = (json.loads(fixture(name)) for name in ("twodsix.json", "mgt2e.json"))
    assert "Not imported" not in remarks(json.dumps([twodsix, mgt2e]))
    twodsix["system"] |= {"homeWorld": "Heya", "allies": "", "movement": {"walk": 0, "units": "m"}}
    twodsix["system"]["characteristics"]["psionicStrength"] = {"value": 9}
    twodsix["items"][3]["system"] |= {"damageBonus": 2, "magazineSize": 0, "quantity": 1}
    twodsix["items"][2]["system"]["quantity"] = 3
    mgt2e["system"] |= {"finance": {"cash": "900"}, "sophont": {"species": "Vargr"}}
    mgt2e["system"]["skills"]["admin"]["value"] = 2
    mgt2e["items"][0]["system"]["weapon"]["range"] = 10
    found = import_text(json.dumps([twodsix, twodsix, mgt2e])).remarks
    assert found[-2:] == [
        "Not imported from sheets: psionic strength, home world, finance and species.",
        "Not imported from weapons: damage bonus and range.",
    ]
    assert "Line 1: Doc Ferrão: 'Admin' has a level but is not trained: skipped." in found
    assert "Line 1: Sergeant Lacroix-Muñoz: 'Knife ×3' went to the notes." in found


# Obsidian


def test_an_obsidian_block():
    found = {each.name: each for each in units(fixture("ambush.md"))}
    thug, dog, boatman = found["Reed thug 3"], found["Café dog 2"], found["Boatman 2"]
    assert len(found) == 8
    assert (thug.hp, thug.ac, thug.hidden, thug.bonus, thug.side) == (9, 12, True, 0, "foes")
    assert (dog.hp, dog.ac, boatman.side) == (6, 13, "party")
    assert [each.split(":")[0] for each in import_text(fixture("ambush.md")).remarks] == [
        f"Line {line}" for line in (7, 9, 10, 16)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "creatures:\n  - 2: Imp, 5, 11",
        "~~~encounter-table\nCreatures:\n\t- '2: Imp, 5, 11'\n~~~",
        "> [!note]\n> ```encounter\n> creatures:\n>   - 2: [[Devil, Imp], 5, 11]\n> ```",
        "```js\n```\n```encounter\ncreatures:\n - 2:\n   creature: Imp\n   hp: 5\n   ac: 11\n```",
    ],
)
def test_obsidian_blocks_in_their_many_spellings(text):
    assert [(u.name, u.hp, u.ac) for u in units(text)] == [("Imp 1", 5, 11), ("Imp 2", 5, 11)]


def test_hp_in_dice_are_the_average_and_say_so():
    text = "creatures:\n  - Orc, 2d8+1, 13"
    assert units(text)[0].hp == 10 and "the HP is 2d8+1, so it has the average" in remarks(text)


def test_one_of_several_encounters_is_picked_and_the_others_are_named():
    text = "```encounter\nname: A\ncreatures: [Imp]\n---\nname: B\ncreatures: [Orc]\n---\n[\n```\n"
    assert [units(text, pick=pick)[0].name for pick in (None, "b", "2")] == ["Imp", "Orc", "Orc"]
    assert "Line 4: 'B' is also in the file: pick 2" in remarks(text)
    assert import_text(text).encounters == ["A", "B"]
    assert units(text.replace("name: A", "name: 2"), pick="2")[0].name == "Orc"
    assert "This block was skipped. This is not valid YAML" in remarks(text)
    assert "Unknown encounter 'C'" in refusal(text, pick="C")


# Improved Initiative


def test_an_improved_initiative_encounter():
    troll, wren = units(fixture("improved.json"))
    assert (troll.name, troll.hp, troll.full_hp, troll.hd, troll.ac) == ("Old Grün", 21, 30, 4, 14)
    assert (troll.initiative, troll.hidden, troll.conditions[0].name) == (9, True, "slowed")
    assert (wren.side, wren.hero, wren.hidden) == ("party", True, False)
    [creature] = units(fixture("improved.json"), pick="creatures")
    assert (creature.name, creature.hp) == ("Marsh troll", 30)


def test_the_parts_of_stat_blocks_that_have_no_field_are_named():
    export = json.loads(fixture("improved.json"))
    encounter = export["SavedEncounters.e1"]
    encounter |= {"RoundCounter": 3, "Version": "3.9"}
    troll = encounter["Combatants"][0]["StatBlock"]
    troll |= {"Speed": ["30 ft."], "Saves": [], "Abilities": {"Str": 18}, "Id": "k1"}
    troll["MythicActions"] = [{"Name": "Flood", "Content": "The river rises."}]
    assert import_text(json.dumps(export)).remarks[-2:] == [
        "Not imported from stat blocks: speed and abilities.",
        "Not imported from the encounter: round counter.",
    ]
    assert "Flood: The river rises." in units(json.dumps(export))[0].notes


@pytest.mark.parametrize("name", FILES)
def test_a_remark_names_no_shell_flag_since_the_app_shows_it_too(name):
    assert "--" not in remarks(fixture(name))


def test_an_older_export_has_prefixed_keys_and_json_in_strings():
    export = json.loads(fixture("improved.json")) | {"Spells.s1": {}, "Creatures": ["k1"]}
    older = json.dumps({f"ImprovedInitiative.{k}": json.dumps(v) for k, v in export.items()})
    assert units(older) == units(fixture("improved.json"))
    assert "The entries under 'spells' were skipped." in remarks(older)


def test_a_combatant_below_0_hp_is_not_healed_by_the_import():
    troll, _ = units(fixture("improved.json").replace('"CurrentHP": 21', '"CurrentHP": -4'))
    assert (troll.hp, troll.full_hp) == (0, 30)


# Our own


def test_a_scenario_imports_as_itself_and_gains_any_missing_side():
    for text in "Units:\n  - {name: A}\n  - {name: B, side: b}", '{"units": [{"name": "A"}]}':
        assert units(text, rules="ugm", side="new")[0].side == "new"
    assert import_text(fixture("ford.yaml")).scenario["options"] == {"placing": "nobody"}

"""Stat blocks, from a JSON list, Improved Initiative or Obsidian, into fifth and games like it."""

import json

import pytest

from tests.files.importing import entries, fixture, own_game, refusal, remarks
from tests.support import Game
from tracker.exports.to_library import keep_templates
from tracker.files.games import source_of
from tracker.files.importers import import_text
from tracker.files.writing import to_yaml

BLOCKS = fixture("blocks.json")


def beast(*actions, **more):
    listed = [{"name": name, "desc": text} for name, text in actions]
    return {"name": "Beast", "hit_points": 9, "armor_class": 12, "actions": listed, **more}


def in_words(weapon):
    return ", ".join(f"{key} {value}" for key, value in weapon.items() if key != "name")


def test_a_list_goes_to_fifth_with_all_its_figures():
    assert import_text(BLOCKS).scenario["rules"] == "fifth"
    wyrm, light = entries(BLOCKS)
    figures = ("hp", "ac", "speed", "str", "dex", "con", "int", "wis", "cha", "attacks")
    assert [int(wyrm[key]) for key in figures] == [90, 16, 40, 19, 12, 16, 7, 11, 9, 3]
    assert (wyrm["saves"], wyrm["immune"]) == ({"dex": "4"}, ["acid"])
    assert [each["name"] for each in wyrm["weapons"]] == ["Bite", "Claw", "Tail", "Bog Breath"]
    assert (light["speed"], light["vulnerable"]) == ("50", ["radiant"])


def test_what_is_not_applied_is_noted_and_its_figures_are_remarked_on():
    notes = entries(BLOCKS)[0]["notes"]
    for kept in ("AC 19 (Mud Coat)", "swim 60", "Never prone", "DC 15 Strength", "regains 5"):
        assert kept in notes
    assert "Claw" not in notes and "2d6" not in notes
    assert "Fen Wyrm: see the notes for what is not applied of 'Tail' and 'Mending'." in (
        said := remarks(BLOCKS)
    )
    assert "Marsh Light" not in said and "Not imported from stat blocks: skills." in said


def test_an_imported_block_plays():
    game = Game(to_yaml(import_text(BLOCKS).scenario))
    game.do("add Ana side=party hp=60", "add Bo side=party hp=60")
    game.do("!Fen Wyrm: attack Ana with=Bite roll=10 damage=1,1,2")
    game.do('!Fen Wyrm: attack Ana,Bo with="Bog Breath" roll=1,20 damage=2,2,2,2,2,2')
    assert [game.pools(name)["hp"] for name in ("Ana", "Bo")] == [40, 54]
    game.do("damage Fen 9 type=slashing", "damage Fen 9 type=slashing waive=yes")
    assert game.pools("Fen Wyrm")["hp"] == 90 - 4 - 9


HIT = "+4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) cold damage"
COLD = "bonus 4, damage 1d6+2, type cold"
SAVE = "DC 12 Wisdom saving throw, taking 7 (2d6) psychic damage on a failed save"
MUST, THEN = "must succeed on a DC 12 Wisdom saving throw", "then wis, dc 12"
PSYCHIC = "damage 2d6, type psychic"


@pytest.mark.parametrize(
    ("text", "parts", "noted"),
    [
        (f"{HIT}.", COLD, ""),
        ("*Melee Attack Roll:* +4, reach 5 ft. *Hit:* 5 (1d6 + 2) Cold damage.", COLD, ""),
        ("−1 to hit. Hit: 1 (1d4 − 1) cold damage.", "bonus -1, damage 1d4-1, type cold", ""),
        ("+0 to hit. Hit: 1 acid damage.", "bonus 0, damage 1, type acid", ""),
        ("+4 to hit. Hit: 1d8+2", "bonus 4, damage 1d8+2", ""),
        (
            "+4 to hit, reach 5 ft. or range 20/60 ft. Hit: 5 (1d6 + 2) cold damage.",
            f"{COLD}, reach 5, range 20, long 60",
            "",
        ),
        (
            f"{HIT} plus 3 (1d6) fire damage and 2 (1d4) acid damage.",
            f"{COLD}, extra 1d6 fire + 1d4 acid",
            "",
        ),
        (
            f"{HIT}, or 6 (1d8 + 2) cold damage if swung hard, plus 3 (1d6) fire damage.",
            f"{COLD}, extra 1d6 fire",
            "1d8 + 2",
        ),
        (f"{HIT}, plus 2 (1d4) cold damage if it had Advantage.", COLD, "1d4"),
        (f"{HIT}. If it has charged, the target must make a {SAVE}.", COLD, "DC 12"),
        (
            f"{HIT}. If the target is no elf, it {MUST} or be paralyzed for 2d4 days. The target "
            "can repeat the saving throw at the end of each of its turns, and so end it.",
            f"{COLD}, {THEN}, only no elf, inflicts paralyzed, repeat yes",
            "paralyzed for 2d4 days",
        ),
        (f"{HIT}, and the target must make a {SAVE}.", f"{COLD}, {THEN}, for 2d6 psychic", ""),
        (
            f"{HIT}. The target must make a {SAVE}, or half as much damage on a successful one.",
            f"{COLD}, {THEN}, for 2d6 psychic, half yes",
            "",
        ),
        (
            f"{HIT}. If the target is a creature, it {MUST} or be knocked prone.",
            f"{COLD}, {THEN}, inflicts prone",
            "",
        ),
        (
            f"{HIT}. It {MUST} or take 3 (1d6) acid damage and become stunned for 1d4 days.",
            f"{COLD}, {THEN}, for 1d6 acid, inflicts stunned",
            "stunned for 1d4 days",
        ),
        (
            f"{HIT}. It {MUST} or its hit point maximum is reduced by an amount equal to the "
            "damage taken. It is grey for 1d4 days.",
            f"{COLD}, {THEN}, drains yes",
            "grey for 1d4 days",
        ),
        (
            f"{HIT}. The target {MUST} or be cursed.",
            f"{COLD}, {THEN}",
            "DC 12 Wisdom save, be cursed",
        ),
        (
            f"Each creature within 20 feet {MUST} or become frightened for 1 minute.",
            "save wis, dc 12, damage 0, inflicts frightened, range 20, blast 0",
            "frightened for 1 minute",
        ),
        ("+4 to hit, one prone foe. Hit: It is stuck.", "bonus 4, damage 0", "one prone foe"),
        (
            f"A foe within 30 feet makes a {SAVE}.",
            f"save wis, dc 12, {PSYCHIC}, range 30",
            "DC 12",
        ),
        (
            f"Each creature within 10 feet of that point makes a {SAVE}, or half as much.",
            f"save wis, dc 12, half yes, {PSYCHIC}, range 10, blast 2",
            "DC 12",
        ),
    ],
)
def test_an_action_becomes_a_weapon(text, parts, noted):
    [unit] = entries(block := beast(("Blow", text)))
    rider = unit["weapons"][0].pop("rider", "")
    assert list(map(in_words, unit["weapons"])) == [parts]
    has_one = noted and ("bonus" in parts or "inflicts" in parts)  # and a breath has none
    assert noted in rider if has_one else not rider
    assert noted in unit["notes"] if noted else "notes" not in unit
    assert ("'Blow'" in remarks(block)) == bool(noted)


@pytest.mark.parametrize(
    ("name", "text", "parts"),
    [
        (
            "Howl (Recharge 4–6).",
            f"All in a 60-foot cone make a {SAVE}.",
            f"save wis, dc 12, {PSYCHIC}, range 60, blast 12, shape cone, recharge 4",
        ),
        (
            "Howl (2/Day)",
            "Wisdom Saving Throw: DC 12, each creature in a 30-foot-long, 5-foot-wide Line. "
            "Failure: 7 (2d6) Psychic damage. Success: Half damage.",
            f"save wis, dc 12, half yes, {PSYCHIC}, range 30, blast 6, shape line, "
            "magazine 2, spares 0",
        ),
    ],
)
def test_an_area_has_a_blast_and_a_limit(name, text, parts):
    [weapon] = entries(beast((name, text)))[0]["weapons"]
    assert (weapon["name"], in_words(weapon)) == ("Howl", parts)


def test_of_two_breaths_the_one_that_hurts_is_a_weapon():
    text = (
        f"It has two.\nGrim Breath. All in a 15-foot cone make a {SAVE}.\n"
        "Dull Breath. All make a DC 9 Wisdom saving throw or doze."
    )
    [unit] = entries(beast(("Breaths (Recharge 6)", text)))
    assert [(each["name"], each["recharge"]) for each in unit["weapons"]] == [("Grim Breath", "6")]
    assert "Dull Breath (Recharge 6): All make a DC 9" in unit["notes"]


def test_what_needs_a_held_victim_is_left_to_the_gm():
    [unit] = entries(block := beast(("Crush", f"A foe grappled by it makes a {SAVE}.")))
    assert "weapons" not in unit and "2d6" in unit["notes"] and "'Crush'" in remarks(block)


def test_an_action_without_text_has_its_figures():
    damage = [{"damage_dice": "1d6+2", "damage_type": {"name": "Cold"}}]
    block = beast() | {"actions": [{"name": "Blow", "attack_bonus": 4, "damage": damage}]}
    assert in_words(entries({"results": [block]})[0]["weapons"][0]) == COLD


@pytest.mark.parametrize(
    ("text", "attacks", "shares", "rough"),
    [
        ("It makes three attacks: one with its bite and two with its claws.", 3, "1 2 alone", 0),
        ("It makes two Claw attacks.", 2, "alone any alone", 0),
        ("It makes three claw attacks and one bite attack.", 4, "1 3 alone", 0),
        ("It makes two melee attacks.", 2, "any any alone", 0),
        ("It makes two attacks, only one of which can be a bite.", 2, "1 any any", 1),
        ("It makes three claw attacks or uses its spit twice.", 3, "alone any 2", 1),
        ("It makes two claw attacks. If so, it can also make a bite attack.", 3, "1 2 alone", 1),
        ("It makes as many bite attacks as it likes.", 1, "any any any", 1),
    ],
)
def test_multiattack_is_shared_among_the_weapons(text, attacks, shares, rough):
    spit = "+4 to hit, range 30 ft. Hit: 3 acid damage."
    block = beast(("Multiattack", text), ("Bite", HIT), ("Claw", HIT), ("Acid Spit", spit))
    [unit] = entries(block)
    found = ["alone" if "alone" in each else each.get("times", "any") for each in unit["weapons"]]
    assert (int(unit.get("attacks", 1)), " ".join(found)) == (attacks, shares)
    assert ("only roughly" in remarks(block)) == rough


@pytest.mark.parametrize(
    "printed",
    [
        ["cold", "piercing and slashing from iron"],
        "Cold; Piercing, and Slashing from iron",
        "cold, piercing and slashing damage from iron",
        ["cold", "piercing", "and slashing from iron"],
    ],
)
def test_each_type_has_its_own_proviso(printed):
    [unit] = entries(beast(damage_resistances=printed))
    assert unit["resist"] == ["cold", "piercing (from iron)", "slashing (from iron)"]


def test_a_long_text_keeps_its_start_and_its_figures():
    text = f"It hums. {'This goes on and on. ' * 20}The DC 11 save ends it. So it is."
    [unit] = entries(beast(special_abilities=[{"name": "Hum", "desc": text}]))
    assert unit["notes"].startswith("Hum: It hums.") and len(unit["notes"]) < 300
    assert unit["notes"].endswith("… The DC 11 save ends it. …")


def test_spells_that_are_listed_apart_are_noted():
    spells = {"spells": [{"name": "Mire"}, {"name": "Fog"}]}
    casting = {"name": "Spellcasting", "desc": "It casts:", "spellcasting": spells}
    assert entries(beast(special_abilities=[casting]))[0]["notes"].endswith("casts: Mire, Fog")


def test_more_than_a_fight_holds_are_refused():
    assert "at most 1,000 units" in refusal([beast()] * 1002)


TROLL = {
    "Name": "Troll",
    "HP": {"Value": 30},
    "AC": {"Value": 14},
    "Speed": ["walk 25 ft.", "swim 40 ft."],
    "Abilities": {"Str": 18, "Dex": 8},
    "Saves": [{"Name": "Con", "Modifier": 5}],
    "DamageResistances": ["cold"],
    "Actions": [{"Name": "Howl", "Content": f"All make a {SAVE}.", "Usage": "Recharge 5-6"}],
}


def test_improved_initiative_brings_its_whole_block_only_if_asked():
    saved = {"Combatants": [{"StatBlock": TROLL, "CurrentHP": 21, "TemporaryHP": 4}]}
    [troll] = entries(saved, rules="fifth")
    figures = [troll[key] for key in ("hp", "full_hp", "temp", "speed", "str", "dex")]
    assert figures == ["21", "30", "4", "25", "18", "8"]
    assert (troll["saves"], troll["resist"]) == ({"con": "5"}, ["cold"])
    assert in_words(troll["weapons"][0]) == f"save wis, dc 12, {PSYCHIC}, recharge 5"
    assert import_text(json.dumps(saved)).scenario["rules"] == "uwom"


def test_obsidian_takes_the_library_for_its_bestiary():
    found = import_text(BLOCKS)
    keep_templates(found.scenario, found.library, "fen")
    note = "creatures:\n  - 2: marsh light\n  - [[Fen Wyrm, Old Grün], 50, 16, 2]\n  - Heron\n"
    imported = import_text(note, rules="fifth")
    game = Game(to_yaml(imported.scenario))
    assert game.pools("marsh light 2")["hp"] == 4 and game.pools("Old Grün")["hp"] == 50
    [wyrm] = (each for each in game.fight.units.values() if each.name == "Old Grün")
    assert len(wyrm.carried) == 4 and "Never prone" in wyrm.notes and "modifier 2" in wyrm.notes
    [default] = (each for each in imported.remarks if "default" in each)
    assert "Heron" in default


def test_a_copy_of_the_game_takes_the_same(home):
    own_game(home, source_of("fifth"))
    for source in (BLOCKS, TROLL, "creatures:\n  - guard\n"):
        assert entries(source, rules="mine") == entries(source, rules="fifth")


def test_an_older_game_takes_what_it_has_fields_for():
    wyrm, _ = entries(BLOCKS, rules="uwom")
    assert (wyrm["hd"], in_words(wyrm["weapons"][0])) == ("12", "bonus 7, damage 2d10+4")
    assert "6d6" in wyrm["notes"] and "(1d6) acid" in wyrm["notes"]
    assert "Not imported from attacks: type" in remarks(BLOCKS, rules="uwom")
    assert "are for uwom or fifth, not cepheus" in refusal(BLOCKS, rules="cepheus")


def test_traits_that_may_give_advantage_are_named():
    traits = [
        {"name": "Mob", "desc": "It has advantage on an attack roll if a friend is near."},
        {"name": "Shy", "desc": "By day it has disadvantage on attack rolls."},
        {"name": "Nose", "desc": "It has advantage on checks to smell."},
    ]
    [unit] = entries(beast(("Blow", HIT), special_abilities=traits))
    assert (unit["advantage_from"], unit["disadvantage_from"]) == ("Mob", "Shy")


def test_spells_that_the_library_has_are_weapons_with_the_casters_figures():
    casting = (
        "It is a 6th-level spellcaster (spell save DC 16, +7 to hit with spell attacks):\n\n"
        "- Cantrips (at will): fire bolt, light\n- 3rd level (2 slots): arcane sword, fireball, "
        "spiritual weapon"
    )
    [unit] = entries(beast(("Blow", HIT), special_abilities=[{"name": "Spells", "desc": casting}]))
    _, bolt, ball = unit["weapons"]
    assert (bolt["name"], bolt["bonus"], bolt["damage"]) == ("Fire bolt", "7", "2d10")
    assert (ball["dc"], ball["damage"], ball["spends"]) == ("16", "8d6", "3rd")
    assert unit["counters"] == "3rd 2 night"
    assert "arcane sword" in unit["notes"]


def test_a_spell_of_so_many_a_day_takes_no_slot():
    casting = "It casts these (spell save DC 14):\n\nAt will: shatter\n2/day each: fireball"
    [unit] = entries(beast(("Blow", HIT), special_abilities=[{"name": "Spells", "desc": casting}]))
    _, shatter, ball = unit["weapons"]
    assert (ball["magazine"], "magazine" in shatter) == ("2", False)
    assert "counters" not in unit and "spends" not in shatter | ball


def test_traits_of_a_moment_become_reminders():
    traits = [
        {"name": "Knit", "desc": "It regains 5 hit points at the start of its turn."},
        {"name": "Stubborn", "desc": "If damage reduces the beast to 0 hit points, it saves."},
        {"name": "Hardy", "desc": "The beast dies only if it is burnt."},
    ]
    [unit] = entries(beast(("Blow", HIT), special_abilities=traits))
    assert (unit["at_turn"][:16], unit["at_zero"][:12]) == ("Knit: It regains", "Stubborn: If")
    assert unit["at_zero"].endswith("Hardy: It dies only if it is burnt.")


@pytest.mark.parametrize("dc", ["with a DC of 5 + the", "with a DC of 5+the", "(DC 5 plus the"])
def test_undead_fortitude_is_applied_and_so_needs_no_reminder(dc):
    text = f"If damage reduces it to 0 hit points, it saves {dc} damage taken, unless radiant."
    [unit] = entries(beast(("Blow", HIT), special_abilities=[{"name": "Tough", "desc": text}]))
    assert unit["fortitude"] == "yes" and "at_zero" not in unit


MENDS = "The beast regains 7 hit points at the start of its turn"
BURNS = "If the beast takes acid or fire damage, this trait doesn't function on its next turn."
DIES = "The beast dies only if it starts its turn with 0 hit points and doesn't regenerate."


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (f"{MENDS} if it has at least 1 hit point.", {"regenerates": "7"}),
        (f"{MENDS}. {BURNS}", {"regenerates": "7", "stopped_by": "acid, fire"}),
        (
            f"{MENDS}. {BURNS} {DIES}",
            {"regenerates": "7", "stopped_by": "acid, fire", "rises": "yes"},
        ),
        (f"{MENDS} if it is in shade.", {"at_turn": f"Regeneration: {MENDS} if it is in shade."}),
    ],
)
def test_regeneration_is_played_unless_it_has_a_proviso(text, fields):
    [found] = entries([beast(special_abilities=[{"name": "Regeneration", "desc": text}])])
    keys = ("regenerates", "stopped_by", "rises", "at_turn", "at_zero")
    assert {key: found[key] for key in keys if key in found} == fields


@pytest.mark.parametrize(
    ("text", "held"),
    [
        (", and the target is grappled (escape DC 13).", "grappled"),
        (". If it is small, it is grappled.", None),
    ],
)
def test_a_hit_that_holds_with_no_proviso_inflicts_that(text, held):
    [unit] = entries(beast(("Blow", HIT.rstrip(".") + text)))
    assert unit["weapons"][0].get("inflicts") == held


def test_immunities_to_conditions_are_a_field_as_far_as_the_game_has_them():
    immunities = [{"name": "Poisoned"}, {"name": "Exhaustion"}]
    [unit] = entries(beast(("Blow", HIT), condition_immunities=immunities))
    assert unit["never"] == ["poisoned"] and "exhaustion" in unit["notes"]

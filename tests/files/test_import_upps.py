"""Characters with UPPs, in the rosters that GMs type and that generators store."""

import pytest

from tests.files.importing import refusal, remarks, units
from tracker.files.importers.gear import Gear
from tracker.files.importers.upp_text import read_upp_text


@pytest.mark.parametrize(
    "text",
    [
        "Ana [F] (789A87) (age 31) - (Gate Warden): Rifle-2, Vacc Suit-0",
        "Ana 789A87 (Gate Warden) Rifle-2, Vacc Suit-0",
        "Ana 789A87 - gate warden - Rifle-2, Vacc Suit-0",
        "Ana 789A87 Cr500 Rifle-2 Vacc Suit-0",
        "Ana 789A87\nMarine: Rifle-2, Vacc Suit-0",
        "Ana 789A87\nMarine (3 terms): Rifle-2, Vacc Suit-0",
        "Ana 789A87\nHuman (F), age 30\nCr 12345\nRifle-2, Vacc Suit-0",
        "Ana 789A87 [Rifle-2, Vacc Suit-0]",
        "Ana 789A87 Rifle-2,Vacc Suit-0 11",
        "Ana 789A87 Rifle-2, Vacc Suit-0 Cautious Morale 9",
        "Ana 789A87 Rifle-2, Vacc Suit-0, Morale 9",
        "Ana 789A87 Rifle-2, Vacc Suit-0 - shy, owes money",
        "Ana 789A87 Rifle-2(scoped), Vacc Suit-0 ... see below",
        "Ana 78*9A87* Rifle*-2, Vacc Suit-0*",
        "Ana 789A87 Rifle-2, Vacc Suit-0. [Veteran: AV 6, Laser-8, short range]",
        "Ana 789A87 Rifle-2, Vacc Suit-0 (learning Medic-0), AK-47",
        "Ana 789A87 Rifle-2, Vacc Suit-0; Gear: Mark-3, Type-2",
        "Ana 789A87\nShip: Type-5\nRifle-2, Vacc Suit-0\nDrives a Mark-2 rover",
        "Ana 789A87\nSkills: Rifle-2\n\nService skills: Vacc Suit-0",
        "UPP: 789A87\nName: Ana\nSkills: Rifle-2, Vacc Suit-0",
    ],
)
def test_every_skill_and_no_other_whatever_stands_round_the_list(text):
    both = units(f"{text}\n\n{text.replace('Ana', 'Eva')}")
    assert [(each.name, each.upp, each.skills) for each in both] == [
        (name, "789A87", {"Rifle": 2, "Vacc Suit": 0}) for name in ("Ana", "Eva")
    ]


def test_what_stands_round_a_list_is_kept():
    [ana] = units("Ana 789A87 (Gate Warden): Rifle-3 11 [Cy is 666666 at age 18]")
    assert (ana.skills, ana.notes) == ({"Rifle": 3}, "(Gate Warden), 11 [Cy is 666666 at age 18]")


@pytest.mark.parametrize(
    "other",
    [
        "Bo Lind [M] (age 50) - (Scout): Recon-1, Rifle-4, Pilot-2",
        "Bo Lind [M]\nRecon-1, Rifle-4\nCutlass",
        "Bo Lind, age 50, Recon-1, Rifle-4",
        "Bo Lind (scout): Recon-1, Rifle-4",
        "Bo: Recon-1, Rifle-4",
        "Bo Lind 50 Recon-1,Rifle-4",
        "Bo Lind Skills: Recon-1, Rifle-4",
        "Name: Bo Lind\nSkills: Recon-1\nWeapon: Cutlass",
        "\nBo Lind\nRecon-1, Rifle-4\nCutlass",
        "Bo Lind 78A77\n\nRecon-1, Rifle-4",
    ],
)
def test_somebody_with_no_upp_lends_nothing_to_the_character_above(other):
    text = f"Ana [F] 789A87 Admin-0, Steward-1\n{other}"
    [ana] = units(text)
    assert (ana.skills, ana.weapon) == ({"Admin": 0, "Steward": 1}, None)
    assert "Bo" in remarks(text)


@pytest.mark.parametrize(
    ("before", "name"),
    [
        ("Sergeant Ida Bell (age 23) - [{}]", "Sergeant Ida Bell"),
        ("Ida Bell (UPP: {}, retired)", "Ida Bell"),
        ("Ida Bell [{} at muster]", "Ida Bell"),
        ("Ida Bell (pilot, age 23) {}", "Ida Bell"),
        ("Ida Bell (3 terms) {}", "Ida Bell"),
        ("Ida Bell - Term 2, Year 1 ({})", "Ida Bell"),
        ("(reserve) Ida Bell {}", "Ida Bell"),
        ("Ida Bell 33 Navy F {}", "Ida Bell"),
        ("Gunner: Ida Bell {}", "Ida Bell"),
        ("Ida Bell: gunner {}", "Ida Bell"),
        ('"Ida Bell" {}', "Ida Bell"),
        ('"Ida Bell, {}"', "Ida Bell"),
        ("[Ida Bell {}]", "Ida Bell"),
        ('Ida "Sparks" [F] {}', 'Ida "Sparks"'),
        ('"Sparks" (Ida Bell) {}', '"Sparks" (Ida Bell)'),
        ("Guard 12 {}", "Guard 12"),
    ],
)
def test_a_name_has_no_stray_mark_and_no_other_fact(before, name):
    [ida] = units(before.format("887A64") + " Rifle-1")
    assert (ida.name, ida.upp) == (name, "887A64")


def test_every_weapon_is_collected_in_order():
    gear = Gear({name.lower(): ("weapon", name) for name in ("Rifle", "Dagger", "Cutlass")})
    [ana] = read_upp_text("Ana 777777\nWeapons: Rifle, Sling, Dagger\nRope, Cutlass", gear).units
    assert [each.name for each in ana.weapons] == ["Rifle", "Sling", "Dagger", "Cutlass"]


def test_the_first_weapon_that_can_be_used_is_in_hand():
    [ana] = units("Ana 777777\nWeapons: Sling, Dagger, Rifle")
    assert ([w.name for w in ana.weapons], ana.notes) == (["Dagger", "Rifle"], "weapon Sling")


def test_an_endless_list_of_weapons_is_cut_short():
    assert "only its first 50 weapons were read" in remarks("Ana 777777\n" + "Rifle, " * 51)


IDA = {"name": "Ida Bell", "upp": "077A77", "skills": {"Pilot": 2}, "age": 30}
ORR = {"first_name": "Max", "last_name": "Orr", "upp": "759884", "skill_line": "Blade-1,Recon-0"}


@pytest.mark.parametrize("stored", [[IDA, ORR], {"7": IDA, "9": ORR}, {"crew": [IDA, ORR]}])
def test_json_records_with_upps(stored):
    ida, orr = units(stored)
    assert (ida.name, ida.upp, ida.notes) == ("Ida Bell", "077A77", "age: 30")
    assert (ida.skills, orr.name, orr.skills) == ({"Pilot": 2}, "Max Orr", {"Blade": 1, "Recon": 0})


def test_a_json_record_with_no_upp_is_reported():
    assert "Line 1: 'Cy' has no UPP: skipped." in remarks([IDA, {"name": "Cy"}])
    assert "are for snapshot, ugm or cepheus" in refusal([IDA], rules="uwom")

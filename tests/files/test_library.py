"""The GM's own templates, weapons and parties."""

import os
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.support import Game, saved
from tracker.engine.errors import Malformed, Refusal
from tracker.exports.to_library import keep_party, keep_template, keep_weapon
from tracker.files.library import Library

FIGHT = """
rules: ugm
units:
  - name: Ana
    side: crew
    upp: 096777
    skills: Rifle-2
    weapon: {name: Long gun, skill: Rifle, damage: 3D}
  - {name: Bo, side: crew}
  - {name: Guard, side: patrol, hidden: yes}
"""


@pytest.fixture
def folder(home):
    (path := home / "library/ugm").mkdir(parents=True)
    return path


def upp_of(template):
    game = Game(f"{{rules: ugm, units: [{{template: {template}, side: a}}]}}")
    return game.fight.units["u1"].upp


def test_a_template_is_the_unhurt_sheet_in_plain_yaml():
    fight = saved(FIGHT)
    fight.do("damage Ana 2 on=dex")
    assert keep_template(fight, fight.fight.units["u1"], "Sniper").read_text() == (
        "templates:\n"
        "  Sniper:\n"
        "    upp: 096777\n"
        "    skills: {Rifle: 2}\n"
        "    weapon: {name: Long gun, skill: Rifle, damage: 3D}\n"
    )
    fight.do("reinforce sniper")
    assert fight.board().to_json()["units"][-1]["pools"] == {"str": 0, "dex": 9, "end": 6}


def test_a_unit_with_nothing_but_defaults_makes_a_template():
    fight = saved(FIGHT)
    keep_template(fight, "Guard", "extra")
    fight.do("reinforce extra")
    added = fight.fight.units["u4"]
    assert (added.name, added.hidden) == ("Extra", False)


def test_a_kept_weapon_goes_by_its_new_name():
    keep_weapon(saved(FIGHT), "u1", "Old Faithful")
    game = Game("{rules: ugm, units: [{name: Cy, side: a, weapon: old faithful}]}")
    weapon = game.fight.units["u1"].weapon
    assert (weapon.name, weapon.skill, weapon.damage) == ("Old Faithful", "Rifle", "3D")


@pytest.mark.parametrize("rules", ["d10", "snapshot", "tne", "ugm"])
def test_every_shipped_templates_weapon_can_be_kept_and_used(rules):
    def weapon(unit):
        return unit.weapon[0] if isinstance(unit.weapon, list) else unit.weapon

    units = [{"template": name, "side": "a"} for name in Library(rules).section("templates")]
    fight = saved({"rules": rules, "units": units})
    armed = [unit for unit in fight.fight.units.values() if unit.weapon]
    assert armed
    for unit in armed:
        keep_weapon(fight, unit, "Kept")
        fight.do("add Heir weapon=kept")
        heir = list(fight.fight.units.values())[-1]
        assert weapon(heir) == replace(weapon(unit), name="Kept")


def test_a_party_carries_what_is_left_of_its_op():
    fight = saved("{rules: d10, units: [{name: Ana, side: crew, op: 4, hp: 3}]}")
    fight.do("set Ana op=1 hp=2")
    keep_party(fight, "crew", "crew")
    pools = Game("{rules: d10, units: [{party: crew}]}").pools("Ana")
    assert (pools["op"], pools["hp"]) == (1, 2)


def test_a_party_carries_wounds_and_lasting_conditions_into_a_scenario():
    fight = saved(FIGHT)
    for line in "damage Bo 3 on=end", "condition Bo cursed dm=-1", "condition Bo dazed rounds=2":
        fight.do(line)
    keep_party(fight, "CREW", "Free traders")
    game = Game("{rules: ugm, units: [{party: free traders}, {Party: Free Traders, side: twins}]}")
    assert game.pools("Bo")["end"] == 4
    assert "cursed" in game.status("Bo") and "dazed" not in game.status("Bo")
    assert [unit["side"] for unit in game.json()["units"]] == ["crew", "crew", "twins", "twins"]


@pytest.mark.parametrize(
    ("entry", "reason"),
    [("{party: trader}", "Did you mean traders?"), ("{party: traders, count: 2}", "only a side")],
)
def test_a_wrong_party_names_its_line(entry, reason):
    keep_party(saved(FIGHT), "crew", "traders")
    with pytest.raises(Malformed, match=reason) as caught:
        Game(f"rules: ugm\nunits:\n  - {entry}\n")
    assert caught.value.line == 3


def test_the_newest_of_a_name_wins_and_hand_written_files_are_untouched(folder):
    mine = "# mine\ntemplates:\n  sniper: {upp: AAAAAA}  # tough\n  cook: {upp: '555555'}\n"
    for name in "template-sniper.yaml", "zz.yml":
        (folder / name).write_text(mine)
    os.utime(folder / "zz.yml", (2**31, 2**31))  # from a machine whose clock is ahead
    keep_template(saved(FIGHT), "Ana", "SNIPER")
    assert (upp_of("sniper"), upp_of("cook")) == ("096777", "555555")
    assert (folder / "template-sniper.yaml").read_text() == (folder / "zz.yml").read_text() == mine
    os.utime(folder / "zz.yml", (2**31 + 60, 2**31 + 60))
    assert upp_of("sniper") == "AAAAAA"


def test_keeping_a_name_again_puts_the_earlier_file_aside(folder):
    fight = saved(FIGHT)
    path = keep_template(fight, "Ana", "pal")
    path.write_text(edited := "# my own remark\n" + path.read_text())
    assert keep_template(fight, "Bo", "Pal") == keep_template(fight, "Bo", "pal") == path
    assert upp_of("pal") == "777777"
    assert (folder / "earlier" / path.name).read_text() == edited
    assert len(list(folder.glob("earlier/*"))) == 2


@pytest.mark.parametrize("name", ["../up", "No", "null", "a: b #1", "<<x", "077", "[x]", "名前"])
def test_any_name_is_kept_as_text_inside_the_folder(folder, name):
    assert keep_template(saved(FIGHT), "Ana", name).parent == folder
    assert Library("ugm").section("templates")[name]["upp"] == "096777"


def test_a_library_that_cannot_be_written_says_so(home):
    fight = saved(FIGHT)
    (home / "library").write_text("in the way")
    with pytest.raises(Refusal, match="Not kept: Not a directory"):
        keep_party(fight, "crew", "x")


def test_editing_a_template_never_changes_a_past_fight(folder):
    (file := folder / "mine.yaml").write_text("templates: {imp: {upp: '333333'}}")
    fight = saved("{rules: ugm, units: [{template: imp, side: a}]}")
    file.write_text("templates: {imp: {upp: ABCDEF, skills: Bite-1}}")
    fight.do("reinforce imp")
    assert [unit.upp for unit in fight.fight.units.values()] == ["333333", "ABCDEF"]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("templates:\n\tx: {}\n", "line 2: YAML does not allow tabs"),
        ("- a list\n", "line 1: A library file must be a map"),
        ("templets:\n  x: {}\n", "line 1: Unknown section 'templets'. Did you mean templates?"),
        ("templates:\n  SHIPPED:\n    upp: 77\n", "line 3: "),
        ("templates:\n  SHIPPED: {skils: Rifle-1}\n", "line 2: Unknown field 'skils'."),
        ("templates:\n  SHIPPED: strong\n", "line 2: "),
        ("weapons:\n  pike: {damage: lots}\n", "line 2: 'lots' is not dice."),
        ("parties:\n  us: Ana\n", "line 2: The party us must be a list of units."),
        ("\0\0\0x\0", "This is not"),
    ],
)
def test_a_broken_file_is_reported_and_spoils_nothing_else(folder, text, problem):
    shipped, tree = next(iter(Library("ugm").section("templates").items()))
    (folder / "good.yaml").write_text("templates: {cook: {upp: '555555'}}")
    (folder / "x.yaml").write_text(text.replace("SHIPPED", shipped))
    library = Library("ugm")
    [reported] = library.problems()
    assert reported.startswith(str(folder / "x.yaml")) and problem in reported
    assert library.section("templates")[shipped] == tree
    assert upp_of("cook") == "555555"
    (folder / "x.yaml").unlink()
    assert library.problems() == []


def test_one_bad_entry_leaves_the_rest_of_its_file(folder):
    (folder / "x.yaml").write_text("templates:\n  imp: {upp: 7}\n  cook: {upp: '555555'}\n")
    assert upp_of("cook") == "555555"
    with pytest.raises(Malformed, match=r"(?s)Unknown template 'imp'.*x\.yaml, line 2"):
        upp_of("imp")


def test_a_library_saved_by_notepad_is_read(folder):
    text = (Path(__file__).parent / "fixtures/library.yaml").read_text(encoding="utf-8")
    (folder / "MINE.YAML").write_text(text, encoding="utf-16", newline="\r\n")
    game = Game("{rules: ugm, units: [{party: café regulars}, {template: ferryman, side: b}]}")
    assert game.order == ["Irène Voss", "Odo 1", "Odo 2", "Ferryman"]
    assert game.fight.units["u4"].weapon.damage == "2D+1"


def test_a_party_can_move_to_a_rule_set_of_the_same_kin():
    fight = saved(FIGHT)
    fight.do("damage Ana 2 on=dex")
    keep_party(fight, "crew", "Crew")
    assert Game({"rules": "snapshot"}).do("party Crew").pools("Ana")["dex"] == 7
    assert "No party is saved for D10" in Game({"rules": "d10"}).refusal("party Crew")

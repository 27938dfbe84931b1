import pytest

from tests.rules.ugm.table import body, fight
from tests.support import Game
from tracker.engine.errors import Malformed
from tracker.engine.roster.muster import entry_for


@pytest.mark.parametrize(
    ("upp", "stats"),
    [
        ("077777", (0, 7, 7)),
        ("7E7777", (7, 14, 7)),
        ("ahj777", (10, 17, 18)),
        ("NPZ777", (22, 23, 33)),
        ("784A86-4", (7, 8, 4)),
    ],
)
def test_an_unquoted_upp_is_ehex(upp, stats):
    assert body(Game(f"rules: ugm\nunits:\n- {{name: Bo, side: x, upp: {upp}}}")) == stats


@pytest.mark.parametrize(
    ("field", "complaint"),
    [
        ("upp: 77777", "six digits"),
        ("upp: 7777777", "six digits"),
        ("upp: 777777-", "six digits"),
        ("upp: 7I7777", "'I' for DEX"),
        ("upp: 777777-O", "'O' for PSI"),
        ("skills: Rifle", "Write Rifle-1"),
        ("skills: Zero-G", "Write Rifle-1"),
        ("skills: 'Rifle-1, rifle-2'", "given twice"),
        ("skills: {Rifle: good}", "whole number"),
        ("str: 8", "at most 7"),
        ("weapon: Rifel", "Did you mean Rifle"),
        ("weapon: {name: Gun}", "needs damage"),
        ("weapon: {damage: lots}", "is not dice"),
        ("weapon: {damage: 2D, range_dm: {far: 1}}", "range band"),
    ],
)
def test_a_bad_field_is_explained_with_its_line(field, complaint):
    with pytest.raises(Malformed, match=complaint) as caught:
        Game(f"rules: ugm\nunits:\n- {{name: Bo, side: x, {field}}}")
    assert caught.value.line == 3


@pytest.mark.parametrize(
    "skills",
    [
        "Jack-o-T-1, Gun Combat (Slug Rifle)-2",
        "Jack-o-T-1 Gun Combat (Slug Rifle)-2",
        ["Jack-o-T-1", "Gun Combat (Slug Rifle)-2"],
        {"Jack-o-T": 1, "Gun Combat (Slug Rifle)": 2},
    ],
)
def test_skills_are_read_in_any_form_and_matched_loosely(skills):
    game = fight({"skills": skills})
    assert game.do("task JACK-O-T/-/0 roll=1,1").last["total"] == 3
    assert game.do("task guncombat(slug rifle)/-/0 roll=1,1").last["total"] == 4


def test_a_new_upp_keeps_the_wounds():
    game = fight().do("damage Bo 3 on=DEX", "set Bo upp=9A5777")
    assert body(game) == (9, 7, 5)


def test_statuses_follow_a_corrected_stat():
    game = fight().do("set Bo str=0 end=0")
    assert game.status("Bo") == ["seriously-wounded", "unconscious"]
    assert game.do("set Bo str=none end=none").status("Bo") == []
    assert "change upp" in game.refusal("set Bo str=8")


def test_a_party_carries_only_the_wounded_stats_and_whole_weapons():
    game = fight(bo={"weapon": "cutlass"}).do("damage Bo 3 on=DEX")
    entry = entry_for(game.rules, game.fight, game.fight.units["u2"], ["sheet", "lasting"])
    assert entry.keys() == {"name", "side", "weapon", "dex"}
    again = Game({"rules": "ugm", "units": [entry]})
    assert again.fight.units["u1"].weapon == game.fight.units["u2"].weapon

"""The unit form's lists and small forms, by keys."""

import pytest
import yaml

from tracker.engine.state import clone
from tracker.files.shipped import samples
from tracker.rules import rule_set_ids

VEST = "1/2, Vest 1/3 defence, Ship 4 when aboard on"
LASER = "Laser 4D magazine 9 ammo 2 range_dm long -1, Dagger"


def one(rules, **fields):
    return {"rules": rules, "units": [{"name": "Ana", "side": "crew", **fields}]}


def go(desk, name):
    page = desk.app.screen
    steps = [blank.name for blank in page.items].index(name) - page.at
    return desk.press(*["down" if steps > 0 else "up"] * abs(steps))


def edit(desk, name):
    return go(desk.press("e", "enter"), name)


def unit(desk, name="Ana"):
    return next(each for each in desk.encounter.fight.everyone.values() if each.name == name)


def pools(desk, name="Ana"):
    return [(each.name, each.points, each.full) for each in unit(desk, name).op]


def carried(desk, name="Ana"):
    return [each.name for each in unit(desk, name).carried]


def row(desk):
    return desk.app.screen.current.name


def said(desk):
    return " ".join(desk.text.replace("│", " ").split())


def visit_every_part(desk):
    """Open each list and its first item, and leave them with nothing typed."""
    page = desk.app.screen
    for blank in [each for each in page.items if each.shape.compound]:
        go(desk, blank.name)
        assert not set("{}[]") & set(desk.text), desk.text
        desk.press("right")
        assert not set("{}[]") & set(desk.text), desk.text
        if listing := not hasattr(desk.app.screen, "finish"):
            desk.press("enter")
        visit_every_part(desk)
        assert not set("{}[]") & set(desk.text), desk.text
        desk.press("enter", *["escape"] * listing)
        assert desk.app.screen is page


KITTED = {
    "d10": {"op": VEST, "weapon": {"rifle": 5, "fists": 1}, "tiers": "recon tertiary"},
    "ugm": {"weapon": "Rifle", "skills": "Rifle-1, Physical: -1"},
    "snapshot": {"weapons": LASER},
    "tne": {"weapon": "smg", "armour": "1, chest 2", "wounds": "chest 3", "broken": "chest"},
    "uwom": {"weapons": "bow, sword", "initiative": 3},
}


@pytest.mark.parametrize("rules", rule_set_ids())
def test_no_form_shows_yaml_and_looking_changes_nothing(play, rules):
    desk = play(one(rules, counters="luck 2 rest", **KITTED.get(rules, {})), (120, 60))
    names = [blank.name for blank in desk.press("e", "enter").app.screen.items]
    assert ("weapons" in names, "weapon" in names) == (True, False)
    visit_every_part(desk)
    assert desk.press("enter").encounter.commands_done == 0


@pytest.mark.parametrize("sample", samples(), ids=lambda sample: sample.path.stem)
def test_every_summary_reads_back_as_what_it_sums_up(play, sample):
    desk = play(yaml.load(sample.path.read_text(), yaml.BaseLoader)).press("e", "enter")
    for blank in desk.app.screen.items:
        if blank.shape.compound and blank.text:
            go(desk, blank.name).press(blank.text + ",")
    assert desk.press("enter").encounter.commands_done == 0
    assert "Edit" not in desk.text.split("\n")[0]


def test_awkward_names_survive_an_addition(play):
    names = ["Knife", "Knife 2", "Rifle, old", "blast", "[b]x", "Mk 2 gun"]
    weapons = [{"name": name, "degree": 2, "magazine": 3 + n} for n, name in enumerate(names)]
    op = [
        {"name": "Point defence", "points": 1, "when": "under attack"},
        {"points": 2, "use": "attack"},
    ]
    desk = play(one("d10", weapons=weapons, op=op, skills={"Mk 2": 1, "a, b": 2, "AK-4": 3}))
    before = clone(unit(desk))
    go(go(edit(desk, "op").press(",1"), "weapons").press(",fists"), "skills").press(",z 1", "enter")
    assert (unit(desk).weapons[:-1], unit(desk).op[:-1]) == (before.weapons, before.op)
    assert unit(desk).skills == before.skills | {"z": 1}


def test_a_d10_character_with_three_pools(play):
    desk = play({"rules": "d10"}).press("A", "Ana", *["tab"] * 5, "2, Armour 3 defence, Grit 2")
    desk.press("tab", "gamma gun 5, fists 2", "enter")
    assert pools(desk) == [("", 2, 2), ("Armour", 3, 3), ("Grit", 2, 2)]
    assert [(each.name, each.degree) for each in unit(desk).weapons] == [
        ("gamma gun", 5),
        ("fists", 2),
    ]
    assert desk.press("u").board["units"] == []


def test_a_whole_traveller_weapon_in_its_small_form(play):
    desk = edit(play(one("ugm")), "weapons").press(
        "right", "a", "Laser", "tab", "4D", "tab", "Rifle"
    )
    desk.press("tab", "-3 0 1 0 no", "tab", "mesh -1, combat -4", "tab", "right")
    desk.press("d", "tab", "5", "tab", "-1", "enter", "tab", "DEX 10 +1", "enter")
    assert "Laser 4D" in desk.text and "required DEX 5 -1" in desk.text
    laser = unit(desk.press("escape", "enter")).weapon
    assert (laser.skill, laser.range_dm["very-long"], laser.against("combat")) == (
        "Rifle",
        None,
        -4,
    )
    assert (laser.required.dm, laser.advantageous.value, desk.encounter.commands_done) == (
        -1,
        10,
        1,
    )


def test_a_weapon_starts_from_the_library_and_keeps_its_figures_under_another_name(play):
    desk = edit(play(one("tne", weapon="knife")), "weapons").press(
        "right", "a", "rev", "right", "tab"
    )
    go(go(desk, "name").press("Betsy"), "magazine").press("6", "enter", "f", "escape", "enter")
    betsy = unit(desk).weapons[0]
    assert (carried(desk), betsy.range, betsy.magazine) == (["Betsy", "knife"], 14, 6)
    assert carried(desk.press("u")) == ["knife"]


def test_the_start_of_a_librarys_name_is_enough_for_a_new_weapon(play):
    desk = edit(play(one("snapshot", weapons="Carbine")), "weapons")
    desk.press("right", "a", "gren", "enter", "escape", "enter")
    assert carried(desk) == ["Carbine", "Grenade"]


def test_a_new_weapon_may_be_typed_whole_as_its_name(play):
    desk = edit(play(one("snapshot", weapons="Carbine")), "weapons")
    desk.press("right", "a", "Laser 4D magazine 9", "enter", "escape", "enter")
    assert (carried(desk), unit(desk).weapons[1].magazine) == (["Carbine", "Laser"], 9)


def test_items_are_removed_and_brought_back(play):
    desk = edit(play(one("ugm", weapons=LASER)), "weapons").press("right", "d", "d", "u", "escape")
    assert carried(desk.press("enter")) == ["Dagger"]
    desk.command("add Bo weapon=Rifle").press("e", "b")
    assert carried(go(desk, "weapons").press("right", "d", "escape", "enter"), "Bo") == []


@pytest.mark.parametrize(
    ("keys", "name", "damage"),
    [
        (["Cutlass, laser"], "Laser", "4D"),
        (["laser 5D"], "Laser", "5D"),
        ([",cut"], "Laser", "4D"),
        (["home", "Old "], "Old Laser", "4D"),
        (["right", "enter", "tab", "5D", "enter", "escape"], "Laser", "5D"),
    ],
)
def test_editing_keeps_what_the_summary_leaves_out(play, keys, name, damage):
    desk = edit(play(one("ugm", weapons=LASER)), "weapons").press(*keys, "enter")
    [laser] = [each for each in unit(desk).weapons if each.name == name]
    assert (laser.damage, laser.rounds, laser.range_dm) == (damage, 2, {"long": -1})
    assert desk.encounter.commands_done == 1


def test_another_weapon_typed_over_it_inherits_nothing(play):
    desk = edit(play(one("ugm", weapons=LASER)), "weapons").press("Maul 4D", "enter")
    assert (carried(desk), unit(desk).weapons[0].magazine) == (["Maul"], None)


def test_a_key_that_is_rubbed_out_again_changes_nothing_and_none_clears(play):
    desk = edit(play(one("ugm", weapons=LASER)), "weapons").press("x", "backspace", "enter")
    assert desk.encounter.commands_done == 0
    assert carried(edit(desk, "weapons").press("none", "enter")) == []


def test_a_counter_keeps_what_was_spent(play):
    desk = play(one("d10", counters="luck 3")).command("Ana: spend luck 1")
    assert edit(desk, "counters").press("luck 5 rest", "enter").unit("Ana")["pools"]["luck"] == 4


def test_a_retyped_pool_has_a_new_size_and_what_was_spent_stays_spent(play):
    desk = edit(play(one("d10", op=VEST)), "op").press("2, Vest 5 defence, Ship 2 when aboard")
    assert "= 1/2, Vest 3/5 defence, Ship 2 when aboard" in desk.bar
    assert pools(desk.press("enter")) == [("", 1, 2), ("Vest", 3, 5), ("Ship", 2, 2)]
    assert unit(desk).op[2].on
    assert pools(edit(desk, "op").press("Vest 5/5", "enter")) == [("Vest", 5, 5)]


@pytest.mark.parametrize(
    ("had", "part", "typed", "has"),
    [
        ("3", "full", "5", (5, 5)),
        ("3", "full", "2", (2, 2)),
        ("1/3", "full", "4", (2, 4)),
        ("1/3", "full", "1", (0, 1)),
        ("3", "points", "1", (1, 3)),
        ("3", "points", "5", (5, 5)),
    ],
)
def test_a_pools_size_and_points_in_its_small_form(play, had, part, typed, has):
    desk = edit(play(one("d10", op=f"Vest {had}")), "op").press("right", "enter")
    assert pools(go(desk, part).press(typed, "enter", "escape", "enter")) == [("Vest", *has)]


def test_a_pool_with_no_name_does_not_take_what_another_has_spent(play):
    desk = edit(play(one("d10", op="1/2")), "op").press("3 defence, 2", "enter")
    assert pools(desk) == [("", 3, 3), ("", 1, 2)]


def test_a_new_pool_is_a_name_and_a_size(play):
    desk = edit(play(one("d10", op=2)), "op").press("right", "a", "Grit", "enter")
    assert (row(desk), "needs full" in desk.bar) == ("full", True)
    desk.press("3", "tab", "d", "enter", "escape", "enter")
    assert (pools(desk), unit(desk).op[1].use) == ([("", 2, 2), ("Grit", 3, 3)], "defence")


def test_a_d10_degree_alone_makes_no_list_and_the_default_is_not_kept_beside_one(play):
    desk = edit(play(one("d10")), "weapons").press("6", "enter").command("add Bo")
    assert (unit(desk).weapons, unit(desk).weapon[0].degree, carried(desk)) == ([], 6, [""])
    go(desk.press("e", "b"), "weapons").press("right", "a", "blade", "enter", "escape", "enter")
    assert carried(desk, "Bo") == ["blade"]


def test_maps_are_edited_by_key_or_as_a_list(play):
    desk = edit(play(one("tne", armour="chest 2, head 1", skills="melee 2")), "armour").press(
        "right"
    )
    go(go(desk, "head").press("backspace"), "left-arm").press("3", "enter")
    go(desk, "skills").press("right", "a", "Melee", "tab", "4", "enter")
    assert (row(desk), "same name" in desk.bar) == ("name", True)
    desk.press("swim", "enter", "escape", "enter")
    assert unit(desk).armour == {"chest": 2, "left-arm": 3}
    assert unit(desk).skills == {"melee": 2, "swim": 4}


def test_a_templates_lists_are_shown_and_added_to(play):
    desk = go(play({"rules": "d10"}).press("A"), "template").press("marine")
    go(go(desk, "op").press(",Grit 1"), "weapons").press(",grenade", "enter")
    assert [name for name, *_ in pools(desk, "Marine")] == ["", "Armour", "Grit"]
    assert carried(desk, "Marine") == ["gamma gun", "blade", "grenade"]
    assert unit(desk, "Marine").defence == 6


@pytest.mark.parametrize(
    ("rules", "field", "text", "cause"),
    [
        ("d10", "op", "Armour 3 Grit 2", "no comma"),
        ("d10", "weapons", "halberd", "needs its degree"),
        ("d10", "tiers", "pilto secondary", "Unknown skill"),
        ("d10", "skills", "recon 3", "field of its own"),
        ("ugm", "counters", "dex 2", "has its own"),
        ("tne", "armour", "forequarter 2", "has no forequarter"),
        ("uwom", "tactic", "sly", "Unknown tactic"),
    ],
)
@pytest.mark.parametrize("opening", [["A"], ["e", "enter"]], ids=["new", "edit"])
def test_a_refusal_lands_on_its_field_and_loses_nothing(play, opening, rules, field, text, cause):
    desk = play(one(rules)).press(*opening, "Bo")
    go(go(desk, field).press(text), "notes").press("tall", "enter")
    assert row(desk) == field and text in desk.text and not set("{}[]") & set(desk.text)
    assert cause in said(desk)
    assert unit(desk.press("ctrl+u", "enter"), "Bo").notes == "tall"


def test_a_new_unit_has_its_place_where_there_is_one(play):
    desk = play("squad", name="mapped").press("A", "Zed")
    assert unit(go(desk, "at").press("B2", "enter"), "Zed").at == "B2"
    go(desk.press("A", "Yan"), "at").press("Z99", "up", "enter")
    assert row(desk) == "at"
    assert "at" not in [blank.name for blank in play(one("d10")).press("A").app.screen.items]


def test_a_square_that_is_taken_is_refused_before_any_question_and_can_be_overruled(play):
    desk = go(play(one("snapshot", at="C4")).press("A", "Bo", "tab", "crew"), "at")
    assert "Press ! to overrule" in said(desk.press("c4", "up", "enter")) and row(desk) == "at"
    assert unit(desk.press("!", "3"), "Bo").at == "C4"


@pytest.mark.parametrize("rules", rule_set_ids())
def test_a_name_is_enough(play, rules):
    desk = play(one(rules)).press("A", "enter")
    assert "name cannot be empty" in desk.bar
    assert unit(desk.press("Bo", "enter"), "Bo").side == "foes"

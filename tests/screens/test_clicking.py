"""Whatever is shown can be clicked, and a click does what its keys do."""

import pytest

from tracker.screens.home import HomePage


def click(desk, text, after="", along=0):
    x, y = desk.find(text, after)
    return desk.drag((x + along, y))


def test_a_whole_attack_by_mouse_is_the_one_by_keys(play):
    keyed = play("warehouse", name="one").press("a", "1", "+", " ", " ", " ")
    desk = play("warehouse", name="other")
    click(desk, "attack", "'s turn")
    click(desk, "Thug 1", "attacks whom?")
    click(desk, "easier")
    while desk.encounter.waiting:
        click(desk, "rolls")
    assert desk.encounter.commands_done == 1
    assert desk.encounter.fight.units == keyed.encounter.fight.units


@pytest.mark.parametrize(("text", "along"), [("6 Thug 2", 3), ("2 Thug 2", 15), ("2 unhurt", 12)])
def test_a_unit_is_picked_in_any_pane(play, text, along):
    desk = click(play("warehouse"), text, along=along)
    assert "›2 Thug 2" in desk.text
    desk = click(desk.press("up", "d"), text, along=along)
    assert "How many points for Thug 2?" in desk.bar


def test_a_unit_is_picked_on_the_map(play):
    rows = "\n".join(["." * 8] * 3)
    units = [{"name": "Ann", "side": "us", "at": "A1"}, {"name": "Zed", "side": "foes", "at": "F3"}]
    desk = play({"rules": "ugm", "map": rows, "units": units}).press("d")
    assert "for Zed?" in click(desk, f" {desk.unit('Zed')['key']} ", "Map", 1).bar


def test_the_next_slot_is_given_by_a_click_on_its_unit(play):
    desk = play("ambush").press("a", "a", "1", "9", "h")
    assert desk.board["chooser"]
    assert click(desk, "c Cy").board["active"] == "Cy"


def test_a_line_of_a_list_and_a_suggestion(play):
    desk = click(play("warehouse").press("+"), "thug")
    desk = click(desk.press("/"), "crew", "which side").press("enter")
    assert desk.unit("Thug 3")["side"] == "crew"


def test_the_home_list_is_one_click_to_look_and_another_to_open(sit):
    desk = click(sit(HomePage), "Warehouse twelve", along=40)
    assert "› Warehouse twelve" in desk.text
    assert click(desk, "Warehouse twelve").board["name"] == "Warehouse twelve"


def test_a_form_keeps_what_was_typed_when_another_field_is_clicked(play):
    desk = play("warehouse").press("A", "Zed")
    click(desk, "hidden")
    click(desk, "yes", "hidden:")
    click(desk, "Enter")
    assert desk.unit("Zed")["status"] == ["hidden"]


def test_the_other_actions_are_under_k(play):
    desk = click(play("relay-station"), "more", "'s turn")
    assert "s strike" in desk.bar
    assert "strikes whom?" in click(desk, "strike").bar
    assert "strikes whom?" in desk.press("escape", "k", "s").bar


def test_a_click_on_nothing_does_nothing(play):
    desk = play("warehouse").press("a")
    before = desk.text
    for spot in [(40, 0), (0, 5), (60, 16), (79, 23), (70, 20)]:
        desk.drag(spot)
    assert desk.text == before

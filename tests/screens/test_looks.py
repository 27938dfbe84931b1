"""Snapshots, sizes and themes. Run with UPDATE_SNAPSHOTS=1 to accept a change of looks."""

import os
from pathlib import Path

import pytest
from rich.cells import cell_len
from rich.color import Color, ColorSystem

from tracker.screens.drawing.palette import Themes
from tracker.screens.home import HomePage

SNAPSHOTS = Path(__file__).with_name("snapshots")
OPENING = ["Ana: attack Guard 1 roll=3", "attack Ana roll=5 save=9"]


def assert_looks_like(desk, name):
    path = SNAPSHOTS / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(desk.text + "\n", encoding="utf-8")
    assert desk.text + "\n" == path.read_text(encoding="utf-8")


@pytest.mark.parametrize("size", [(80, 24), (160, 48)], ids=["80", "160"])
@pytest.mark.parametrize(
    "sample", ["ambush", "squad", "warehouse", "boarded", "relay-station", "barrow"]
)
def test_a_fight_in_each_rule_set(play, sample, size):
    desk = play(sample, size)
    desk.encounter.interactive = False
    for _ in range(8):
        desk.press("n" if desk.board["round_over"] else "x")
    assert_looks_like(desk, f"{sample}-{size[0]}")


def test_the_roll(play):
    desk = play("ambush").command(*OPENING).press("b", "a2+").wait_for("critical")
    assert_looks_like(desk, "roll")


def test_the_players_view(play):
    assert_looks_like(play("squad").press("v"), "players")


def test_home(sit):
    assert_looks_like(sit(HomePage), "home")


def crowd():
    odd = [
        "Sir Reginald Featherstonehaugh the Third",
        "李小龙的影子武士团长",
        "[/b] [@click=app.quit]x",
        "[leader]",
    ]
    units = [{"name": name, "side": "crew", "identified": True} for name in odd]
    guards = {"name": "Imperial Household Guard", "side": "court", "count": 36, "identified": True}
    return {"rules": "d10", "units": [*units, guards]}


def test_forty_units_with_long_wide_and_marked_up_names(play):
    desk = play(crowd())
    assert_looks_like(desk, "crowd")
    last = desk.board["units"][-1]
    assert len(last["key"]) == 2
    assert "…36" in desk.press("up").text
    assert desk.press("d", last["key"], "1", "enter").unit(last["name"])["pools"]["hp"] == 2
    assert "[/b] [@click=app.quit]x" in desk.resize(200, 60).text


@pytest.mark.parametrize("scenario", [crowd(), "squad"], ids=["crowd", "map"])
def test_any_size_keeps_the_bar_and_every_line_whole(play, scenario):
    desk = play(scenario).press("d")
    for width, height in [(160, 48), (139, 30), (100, 24), (60, 16), (30, 10), (12, 6), (80, 24)]:
        desk.resize(width, height)
        assert {cell_len(strip.text) for strip in desk.strips} == {width}
        assert "Damage" in desk.bar


def test_a_map_larger_than_its_pane_pans_to_the_selected_unit(play):
    units = [
        {"name": "Ana", "side": "crew", "at": "A1"},
        {"name": "Bo", "side": "foes", "at": "Z30"},
    ]
    desk = play(
        {"rules": "d10", "map": "\n".join(" ".join("." * 26) for _ in range(30)), "units": units}
    )
    assert "more ↓→" in desk.text
    assert "more ←↑" in desk.press("down").text
    assert "more ←↑→" in desk.press("left", "left", "left", "left").text


def test_ascii_mode_draws_nothing_else(play):
    desk = play("squad", ascii_only=True).command("rename Lin Zoë 李", "note 5° × 2 − 1")
    assert desk.text.isascii()
    assert "Zoe ??" in desk.text
    assert "?" not in desk.text.replace("Zoe ??", "").replace("? help", "")


def test_no_colour_sends_none_and_still_marks_the_turn(play, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    desk = play("ambush").command(OPENING[0])
    styles = [each.style for strip in desk.strips for each in strip if each.style]
    assert not any(style.color or style.bgcolor for style in styles)
    assert "▶2 Guard 1" in desk.text


def contrast(one, other):
    def luminance(colour):
        parts = [((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour.get_truecolor()]
        return sum(
            weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), parts, strict=True)
        )

    dark, light = sorted([luminance(one), luminance(other)])
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("name", ["dark", "light", "high-contrast", "night"])
@pytest.mark.parametrize(
    "system", [ColorSystem.TRUECOLOR, ColorSystem.EIGHT_BIT, ColorSystem.STANDARD]
)
def test_every_ink_can_be_read_on_every_ground(name, system):
    palette = Themes().get(name)
    assert palette.name == name
    least = 4.5 if system == ColorSystem.TRUECOLOR and name != "night" else 2.2
    grounds = ["background", "band", "selection"]
    inks = [ink for ink in palette.colours if ink not in [*grounds, "frame"]] + [
        f"side:{n}" for n in range(4)
    ]
    faint = {
        (ink, ground)
        for ground in grounds
        for ink in inks
        if contrast(*(each.downgrade(system) for each in colours_of(palette.style(ink, ground))))
        < least
    }
    assert faint == set()


def colours_of(style) -> list[Color]:
    return [style.color, style.bgcolor]


def test_a_theme_is_switched_and_remembered_and_a_broken_one_skipped(sit, home):
    (home / "themes").mkdir(parents=True)
    (home / "themes/sea.yaml").write_text('Background: "#002030"\n')
    (home / "themes/broken.yaml").write_text('band: "#002030"\nplain: #ffffff\n')
    desk = sit(HomePage)
    assert "broken.yaml,line2" in "".join(desk.text.replace("│", "").split())
    desk.press("T")
    assert [str(each) for each in desk.app.screen.input.matches] == [
        "dark",
        "high-contrast",
        "light",
        "night",
        "sea",
    ]
    desk.press("sea", "enter")
    for each in (desk, sit(HomePage)):
        assert {segment.style.bgcolor.name for segment in each.strips[17]} == {"#002030"}

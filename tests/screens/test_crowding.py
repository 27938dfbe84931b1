"""A crowded fight at 80×24, and a roomy one at 160×48."""

import re

import pytest

from tests.contract.walking import SAMPLE_IDS, SAMPLES


def crowd(play):
    units = [{"name": "Ann", "side": "us"}, {"name": "Thug", "side": "them", "count": 18}]
    return play({"rules": "fifth", "units": units})


def test_the_fallen_share_a_line_when_there_is_no_room(play):
    desk = crowd(play).command(f"damage {','.join(f'Thug {n}' for n in range(1, 13))} 99")
    assert "× 12 dead" in desk.text
    assert all(f"Thug {n} " in desk.text for n in range(13, 19))
    panes = desk.text.split("Log")[0]
    assert "Thug 5" not in panes
    x, y = desk.find("× 1 2 3 4 5")
    assert "›5" in desk.drag((x + 10, y)).text


def test_with_room_nobody_is_folded(play):
    desk = play("warehouse").command("damage smugglers 99")
    assert "Thug 2" in desk.text.split("Log")[0]


@pytest.mark.parametrize("sample", SAMPLES, ids=SAMPLE_IDS)
def test_each_row_of_wounds_has_its_key_and_its_numbers(play, sample):
    desk = play(sample.id)
    sides = desk.encounter.fight.sides
    desk.command(*(f'condition "{side}" thoroughly bewildered and lost' for side in sides))
    while desk.encounter.waiting is None and desk.encounter.commands_done < 6:
        desk.command(f'damage "{sides[desk.encounter.commands_done % 2]}" 2')
    board, seen = desk.encounter.board(), 0
    for line in desk.text.split("\n"):
        if match := re.match(r"│.*││.(\S+) .*││(.*)│$", line):
            unit = next((k for k, each in board.units.items() if each.key == match[1]), None)
            if unit:
                seen += 1
                assert match[2].startswith(f"{match[1]} ")
                figures = [p for p in board.row(unit).health if p.shape == "figure"]
                assert all(str(pool.value) in match[2] for pool in figures[:3])
    assert seen >= 2


def test_the_sheet_uses_a_wide_screen(play):
    lines = play("warehouse", (160, 48)).text.split("\n")
    top = next(n for n, line in enumerate(lines) if "Sheet" in line)
    filled = [bool(line[1:88].strip()) for line in lines[top + 1 : -5]]
    assert sum(filled) > 0.9 * len(filled)


def test_counters_that_begin_alike_are_told_apart_at_a_squeeze(play):
    odo = {"name": "Odo", "side": "us", "counters": "slot1 4, slot2 3, slot3 2"}
    desk = play({"rules": "fifth", "units": [odo, {"name": "Thug", "side": "them", "count": 12}]})
    assert re.search(r"AC10 \w*1:4 \w*2:3 \w*3:2", desk.text)


def test_at_a_squeeze_an_unhurt_prisoner_is_still_one(play):
    units = [{"name": "Ann", "side": "us"}, {"name": "Thug", "side": "them", "count": 11}]
    desk = play({"rules": "d10", "units": units})
    desk.command("set Thug 1 prisoner=Ann suppressed=yes", "condition Thug 1 thoroughly lost")
    assert "1 ♥♥♥ prisoner," in desk.text


def test_the_bar_spells_out_what_the_selected_row_has_no_room_for(play):
    slots = "1st 4, 2nd 3, 3rd 2, 4th 1, hit dice 5, potions 2"
    units = [{"name": "Mirabella", "side": "party", "initiative": 30, "counters": slots}]
    desk = play(
        {"rules": "fifth", "units": [*units, {"template": "guard", "side": "foes", "count": 11}]}
    )
    assert "3rd 2 4th 1 hit dice 5 potions 2" in desk.bar
    assert "potions" not in desk.press("down").bar


def test_under_a_wide_map_the_spare_lines_are_the_sheets(play):
    text = play("deck-plan", (160, 48)).text
    assert "Bridge" in text and "Imre · crew" in text


def test_a_shortened_secret_still_says_that_it_is_one(play):
    units = [{"name": f"Guard {n}", "side": "ab"[n % 2]} for n in range(1, 12)]
    desk = play({"rules": "fifth", "units": units})
    desk.command("condition Guard 1 infected dm=-1 rounds=3 secret", "condition Guard 1 prone")
    assert "infected (secret)" in desk.text.split("Log")[0]


def test_the_folded_may_still_be_woken_and_the_order_has_no_blank_lines(play):
    foes = {"name": "Foe", "side": "foes", "count": 11}
    desk = play({"rules": "snapshot", "units": [{"name": "Ana", "side": "crew"}, foes]})
    desk.command(*(f"set Foe {n} str=0" for n in range(2, 12)), "round", "round").press("escape")
    assert "w wake" in desk.bar
    assert desk.text.count("│×") > 5


def test_counters_take_lines_from_the_log_before_they_lose_their_names(play):
    kit = {"side": "us", "counters": "stims 2, luck 2", "weapon": "Carbine 5 magazine 4"}
    party = [kit | {"name": name} for name in ("Mara", "Jun")]
    desk = play({"rules": "d10", "units": [*party, {"name": "Thug", "side": "them", "count": 3}]})
    roster = desk.text.split("Log")[0]
    assert roster.count("stims") == roster.count("luck") == 2

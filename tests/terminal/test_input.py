"""What a real terminal sends, and what it is sent."""

import re

import pytest

from tests.faults.fights import ana, noted, reopened
from tests.terminal.driver import BACKSPACE, ENTER, ESCAPE
from tests.terminal.playing import DIE_WANTED, WATCH, begin_attack, command, note, notes, opened


@pytest.fixture(autouse=True)
def fight(home):
    return noted(0)


def test_keys_in_a_burst_keep_their_order():
    lines = [f"line {number}" for number in range(30)]
    burst = "".join(f":note {line}x{BACKSPACE}{ENTER}" for line in lines)
    with opened() as terminal:
        terminal.press(f"{burst}uuU:Ana: attack Guard 1{ENTER}0")
        terminal.wait_for("Rolled 10")
    assert notes() == lines[:-1]


def test_escape_in_a_burst_backs_out_and_the_next_key_still_counts():
    with opened() as terminal:
        terminal.press(f"d{ESCAPE}:note one{ENTER}:junk{ESCAPE}'two{ENTER}d{ESCAPE}{ESCAPE}")
        terminal.press(f"d{ESCAPE}N")
        note(terminal, "three")
    assert notes() == ["one", "two", "three"]
    assert reopened().fight.round == 2


def test_escape_alone_backs_out():
    with opened() as terminal:
        begin_attack(terminal)
        terminal.press(ESCAPE)
        terminal.wait_until_gone(DIE_WANTED)


def test_a_paste_runs_each_line_and_stops_at_a_refusal():
    with opened() as terminal:
        terminal.paste("note one\nnote two\n\nnonsense\nnote never\n")
        terminal.wait_for("line 4")
    assert notes() == ["one", "two"]


def test_markup_and_escapes_in_names_stay_text(fight):
    names = ["[/b]", "[leader]", "[@click=q]x", "a\\[b]", "五郎"]
    for name in names:
        fight.do(f'add "{name}" side=crew')
    fight.do("rename Bo \x1b]0;title\x07\x1b[31mRed")
    for program in ({}, {"command": WATCH}):
        with opened(size=(160, 48), **program) as terminal:
            terminal.wait_for(lambda text: all(name in text for name in names))
            assert b"\x1b]0;title" not in terminal.output
            assert b"\x1b[31mRed" not in terminal.output


def test_an_escape_in_a_paste_never_comes_back():
    with opened() as terminal:
        terminal.press(":note ")
        terminal.paste("a\x07\x9b2Jb \x1b[31mred\x1b[0m \x1bquit")
        terminal.press(ENTER)
        terminal.wait_for("Note: a2Jb red quit")
        assert "\x9b".encode() not in terminal.output


def test_a_byte_that_is_not_utf_8_is_survived():
    with opened() as terminal:
        terminal.press(b"\xff\xc3:Ana: note caf\xe9 ol\xc3\xa9\r")
        note(terminal, "alive")
    assert ana(reopened()).notes == "caf\ufffd olé"


def test_nothing_is_sent_while_idle():
    with opened() as terminal:
        assert falls_silent(terminal)
        begin_attack(terminal)
        terminal.press(":note unsent")
        terminal.wait_for("unsent")
        assert falls_silent(terminal)


def falls_silent(terminal):
    """For longer than a blinking cursor or a clock would let it."""
    return any(terminal.receive(1.3) == b"" for _ in range(40))


def test_resizing_keeps_the_question():
    with opened() as terminal:
        begin_attack(terminal)
        for columns, rows in [(160, 48), (12, 5), (1, 1), (60, 20), (80, 24)]:
            terminal.resize(columns, rows)
            terminal.screen.reset()
            if columns >= 60:
                terminal.wait_for(lambda text, at=columns: fills(text.splitlines(), at))
            else:
                terminal.settle()
        command(terminal, "note alive")
        terminal.wait_for("Note: alive")


def fills(lines, columns):
    framed = any(line[columns - 1 :] == "╮" for line in lines)
    return framed and DIE_WANTED in "".join(lines[-4:])


def test_a_terminal_without_utf_8_is_sent_only_ascii():
    with opened(env={"LANG": "C"}) as terminal:
        begin_attack(terminal)
        assert terminal.output.isascii()


def test_repainting_only_what_changed_leaves_the_same_picture_as_a_fresh_start():
    lines = ["rename Ana 李小龙", "李小龙: attack Guard 1 roll=2", "condition crew dazed", "next"]
    lines += ["damage crew 1", "undo", "next", "clear crew dazed", "next", "note the end"]
    with opened() as played:
        for line in lines:
            command(played, line)
            played.settle(0.1)
        played.wait_for("Note: the end")
        played.settle()
        with opened() as fresh:
            fresh.settle()
            assert played.lines == fresh.lines


def test_the_terminal_is_asked_for_plain_keys_and_left_as_it_was():
    with opened() as terminal:
        terminal.press("q")
        assert terminal.exit_status() == 0
        assert re.findall(rb"\x1b\[([<>=]\d*)u", terminal.output) == [b">0", b"<"]


def test_shift_is_no_key_between_a_refusal_and_its_overruling(fight):
    fight.do("damage Ana 9")
    with opened() as terminal:
        command(terminal, "Ana: attack Guard 1")
        terminal.wait_for("overrule")
        terminal.press("\x1b[57441;2u\x1b[49;2;33u")
        terminal.wait_for(DIE_WANTED)
    assert reopened().head.pending

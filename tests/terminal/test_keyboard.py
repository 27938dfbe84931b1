"""However the link divides the bytes, the same keys come out."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from textual import events

from tracker.screens.terminal.keyboard import KeyParser

SENT = {
    "\x1b": "escape",
    "\x1b[A": "up",
    "\x1bOB": "down",
    "\x1b[5~": "pageup",
    "\x1b[27u": "escape",
    "\x1b[200~a\x1b[1mb\x1b[201~": "paste ab",
    "\r": "enter",
    "\x7f": "backspace",
    ":": "colon",
    **{key: key for key in "1abfuNUP"},
}


@settings(max_examples=200)
@given(st.lists(st.sampled_from(list(SENT))), st.integers(1, 9))
def test_no_key_is_lost_or_made_up(keys, packet):
    parser, text, heard = KeyParser(), "".join([*keys, "\r"]), []
    for start in range(0, len(text), packet):
        for event in parser.feed(text[start : start + packet]):
            heard.append(f"paste {event.text}" if isinstance(event, events.Paste) else event.key)
    assert heard == [SENT[key] for key in [*keys, "\r"]]


def code(text):
    return f"\x1b[0;;{':'.join(str(ord(each)) for each in text)}u"


def keys_in(text, packet):
    parser = KeyParser()
    packets = (text[start : start + packet] for start in range(0, len(text), packet))
    return [(key.key, key.character) for each in packets for key in parser.feed(each)]


@pytest.mark.parametrize("packet", [1, 7, 1000])
@pytest.mark.parametrize(
    ("coded", "plain"),
    [
        pytest.param("\x1b[57441;2u", "", id="shift"),
        pytest.param("\x1b[57442;5u", "", id="ctrl"),
        pytest.param("\x1b[57358;65u", "", id="caps lock"),
        pytest.param("\x1b[97;1:3u", "", id="a release"),
        pytest.param("\x1b[113;9u", "", id="command+q"),
        pytest.param("\x1b[?1u", "", id="a reply"),
        pytest.param("\x1b[9999999u\x1b[0;;55296:9999999:27u\x1b[u", "", id="no character"),
        pytest.param("\x1b[49;2;33u", "!", id="shift+1"),
        pytest.param("\x1b[117;2u", "U", id="shift+u"),
        pytest.param("\x1b[127;2u", "\x7f", id="shift+backspace"),
        pytest.param("\x1b[127;129u", "\x7f", id="backspace with num lock"),
        pytest.param("\x1b[13;2u", "\r", id="shift+enter"),
        pytest.param("\x1b[27;2;13~", "\r", id="xterm's shift+enter"),
        pytest.param("\x1b[32;2u", " ", id="shift+space"),
        pytest.param("\x1b[9;2u", "\x1b[Z", id="shift+tab"),
        pytest.param("\x1b[99;5u", "\x03", id="ctrl+c"),
        pytest.param("\x1b[57404u\x1b[57413u\x1b[57414u\x1b[57419u", "5+\r\x1b[A", id="keypad"),
        pytest.param(code("五郎左衛門"), "五郎左衛門", id="input method"),
        pytest.param(code("五郎" * 40), "五郎" * 40, id="a long phrase"),
    ],
)
def test_a_coded_key_is_the_same_as_a_plain_one(coded, plain, packet):
    assert keys_in(f"a{coded}b", packet) == keys_in(f"a{plain}b", packet)

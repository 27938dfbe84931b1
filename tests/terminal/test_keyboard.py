"""However the link divides the bytes, the same keys come out."""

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

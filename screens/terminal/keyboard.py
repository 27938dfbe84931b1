"""Reading a real keyboard: bytes that are not UTF-8, and Esc with other keys close behind it.

This replaces two private names in Textual's driver, so pyproject.toml bounds Textual's version.
"""

import codecs
import re
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial

from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.message import Message

_ESCAPE, _PASTE_START, _PASTE_END = "\x1b", "\x1b[200~", "\x1b[201~"
# A key's code can carry a whole phrase from an input method, so it has no limit.
_UNFINISHED = re.compile(r"\x1b(?:\[[ -?]{0,32}|\[[\d:]*;[\d:]*;[\d:]*|O)?\Z")
_KEY_CODE = re.compile(r"\x1b\[(?:[ -?]*u|27;\d+;\d+~)")
_ASK_FOR_CODES = re.compile(r"\x1b\[>\d+u")
_PIECE = re.compile(r"\x1b(?:\[[ -?]*[@-~]|O[@-~])?|[^\x1b]+")  # a sequence, Esc, or plain keys


class KeyParser(XTermParser):
    """Textual takes whatever follows Esc for a sequence, and on finding none, loses the Esc.

    After a stalled link, the keys that follow would answer the question that was cancelled.
    """

    _held = ""  # may be the start of a sequence
    _held_at = 0.0
    _pasting = False

    def feed(self, data: str) -> Iterator[Message]:
        if not data:  # the end of input
            yield from super().feed(data)
            return
        text = self._held + data
        cut = match.start() if (match := _UNFINISHED.search(text)) else len(text)
        self._held, self._held_at = text[cut:], time.monotonic()
        yield from self._pieces(text[:cut])

    def tick(self) -> Iterator[Message]:
        yield from super().tick()
        overdue = time.monotonic() - self._held_at >= constants.ESCAPE_DELAY
        # More than Esc and one key can only be a sequence, however late the rest of it comes.
        if overdue and 0 < len(self._held) <= 2 and not self._pasting:
            held, self._held = self._held, ""
            yield from self._pieces(held)

    def _pieces(self, text: str) -> Iterator[Message]:
        for piece in _PIECE.findall(text):
            if piece in (_PASTE_START, _PASTE_END):
                self._pasting = piece == _PASTE_START
            elif self._pasting and piece.startswith(_ESCAPE):
                continue  # or Textual would take the pasted text after it for keys
            elif _KEY_CODE.fullmatch(piece):
                from tracker.screens.terminal.kitty import plain_keys

                piece = plain_keys(piece)
            if piece == _ESCAPE:
                yield events.Key("escape", _ESCAPE)
            elif piece:
                yield from super().feed(piece)


def ask_for_plain_keys(output: str) -> str:
    """Textual turns on kitty's keyboard protocol, in which even Shift is a key. We need none of it.

    Its request is emptied and not removed, because Textual withdraws it on leaving.
    """
    return "\x1b[>0u" if _ASK_FOR_CODES.fullmatch(output) else output


def _lenient(encoding: str) -> Callable[[], codecs.IncrementalDecoder]:
    """Textual decodes input strictly, and one stray byte would end the app."""
    return partial(codecs.getincrementaldecoder(encoding), errors="replace")


def install() -> None:
    if sys.platform == "win32":
        from textual.drivers import win32

        vars(win32).update(XTermParser=KeyParser)
    else:
        from textual.drivers import linux_driver

        vars(linux_driver).update(getincrementaldecoder=_lenient, XTermParser=KeyParser)

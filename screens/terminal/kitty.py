"""Keys that come as numbered codes, which some terminals send even unasked.

The codes are those of kitty's keyboard protocol, and of xterm's modifyOtherKeys.
"""

import re
import sys

_KITTY = re.compile(r"\x1b\[(\d{0,7})(?::[\d:]*)?(?:;(\d{0,3})(?::(\d))?(?:;([\d:]*))?)?u")
_XTERM = re.compile(r"\x1b\[27;(\d{1,3});(\d{1,7})~")
_SHIFT, _CTRL, _LOCKS = 1, 4, 64 | 128
_RELEASE = "3"
_NO_TEXT = range(57344, 63744)  # Shift, Caps Lock, the keypad and the like
_MOVES = ("D", "C", "A", "B", "5~", "6~", "H", "F", "2~", "3~")
_KEYPAD = dict(enumerate([*"0123456789./*-+\r=,", *(f"\x1b[{each}" for each in _MOVES)], 57399))


def plain_keys(sequence: str) -> str:
    """What a plain terminal sends for that key, which may be nothing."""
    if match := _XTERM.fullmatch(sequence):
        sequence = f"\x1b[{match[2]};{match[1]}u"
    if not (match := _KITTY.fullmatch(sequence)) or match[3] == _RELEASE:
        return ""
    if text := match[4]:
        typed = "".join(_character(int(each)) for each in text.split(":") if 0 < len(each) < 8)
        return re.sub(r"[\x00-\x1f]", "", typed)
    code, held = int(match[1] or 0), (int(match[2] or 1) - 1) & ~_LOCKS
    key = _KEYPAD.get(code, "") if code in _NO_TEXT else _character(code)
    if held & ~(_SHIFT | _CTRL):  # Alt or Command: none of ours, and the bare key might be
        return ""
    if key == "\t" and held & _SHIFT:
        return "\x1b[Z"
    if not key.isprintable():
        return key
    if held & _CTRL:
        return chr(ord(key) & 0x1F) if re.fullmatch(r"[A-Za-z\[]", key) else ""
    return key.upper() if held else key


def _character(code: int) -> str:
    return chr(code) if 0 < code <= sys.maxunicode and not 0xD800 <= code <= 0xDFFF else ""

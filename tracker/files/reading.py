"""The one place where a file's bytes become text."""

import codecs
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tracker.engine import limits
from tracker.engine.errors import Malformed, Refusal
from tracker.engine.text import clean

# UTF-32's marks first: its little-endian one begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
STANDARD_INPUT = Path("-")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def typed_path(text: str) -> Path:
    """Terminals put quotes around a file that is dropped on them."""
    path = Path(text.strip().strip("'\""))
    try:
        return path.expanduser()
    except RuntimeError:  # ~nobody
        return path


def read_text(path: Path) -> str:
    return decode(read_bytes(path))


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    """No more than it takes to know that the file is past the limit."""
    try:
        if path is STANDARD_INPUT:
            return sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Malformed(f"Cannot read it: {error.strerror}.") from None
    except ValueError:
        raise Malformed("That is not a file's name.") from None


def check_size(size: int, limit: int = limits.FILE_BYTES) -> None:
    if size > limit:
        raise Malformed(f"The file is larger than {limit // 1_000_000} MB.")


def decode(data: bytes, limit: int = limits.FILE_BYTES) -> str:
    """By its byte-order mark, or as UTF-8, or else as Windows' cp1252. Lines end in `\\n`."""
    check_size(len(data), limit)
    if data.startswith(_WORKBOOKS):
        raise Malformed("This is a workbook or an archive. Save the sheet as CSV.")
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    encoding = encoding or _unmarked_utf16(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            line = data[: error.start].decode(encoding, "ignore").count("\n") + 1
            raise Malformed(f"This is not valid {encoding.removesuffix('-sig')}.", line) from None
        text = data.decode("cp1252", errors="replace")
    if "\0" in text.rstrip("\0"):
        raise Malformed("This is not a text file.")
    return text.rstrip("\0\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _unmarked_utf16(data: bytes) -> str | None:
    """Mostly-Latin UTF-16 has a zero in every other byte."""
    start = data[:400]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) * 4 > len(start) and min(even, odd) * 8 <= len(start):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Put the file's name and the line in front of an error raised inside."""
    try:
        yield
    except Refusal as error:
        line = error.line if isinstance(error, Malformed) else None
        where = ("Standard input" if source is STANDARD_INPUT else clean(str(source))) + (
            f", line {line}" if line else ""
        )
        raise type(error)(f"{where}: {error}") from None

"""Finding a table in text: what parts its cells, and which row is its header."""

import csv
import io
from collections import Counter
from collections.abc import Container, Iterator
from itertools import islice
from typing import NamedTuple

from tracker.engine import limits
from tracker.engine.errors import Malformed, listed, quoted
from tracker.engine.text import fold
from tracker.files.csv_cells import unguard
from tracker.files.importers.headers import column_keys, count_field_words
from tracker.files.importers.upps import is_upp

_DELIMITERS = ",;\t:|"
_TITLE_ROWS = 30
_ALIKE = {"maxhp": "fullhp", "fullhp": "maxhp"}


class Row(NamedTuple):
    line: int
    cells: list[str]


class Sheet(NamedTuple):
    titles: list[Row]
    header: Row
    rows: list[Row]
    guessed: bool = False  # the file has no header, so this one was made from the cells

    @property
    def keys(self) -> list[str]:
        return column_keys(self.header.cells)

    def keys_among(self, fields: Container[str]) -> list[str]:
        """The same, in one rule set's own word where the games differ."""
        return [key if key in fields else _ALIKE.get(key, key) for key in self.keys]

    @property
    def rules(self) -> str:
        """The rule set named in the sheet, as our own export names it."""
        if "rules" not in (keys := self.keys):
            return ""
        column = keys.index("rules")
        named = {fold(row.cells[column]) for row in self.rows if column < len(row.cells)}
        if len(named := named - {"", "rules"}) > 1:
            raise Malformed(f"The rules column names {listed(map(quoted, sorted(named)))}.")
        return "".join(named)


def find_sheet(text: str) -> Sheet | None:
    """None, unless the text is a table."""
    start = "\n".join(text[:200_000].split("\n")[:200])
    samples = {mark: _first_rows(start, mark) for mark in _DELIMITERS}
    headers = [
        (len(row.cells), -index, mark)
        for mark, rows in samples.items()
        for index, row in enumerate(rows)
        if _is_header(row, mark, first=index == 0)
    ]
    if headers:
        _, index, mark = max(headers, key=lambda each: each[:2])
        rows = _all_rows(text, mark)
        if not rows[1 - index :]:
            raise Malformed("There are no rows under this header.", rows[-1].line)
        return Sheet(rows[:-index], rows[-index], rows[1 - index :])
    for mark, rows in samples.items():
        if rows and count_field_words(rows[0].cells) > 2:
            raise Malformed("This header has no Name column.", rows[0].line)
        # One line with commas is prose, but no prose has empty cells between colons.
        if header := _header_from_cells(rows, 1 if mark == ":" and "::" in start else 2):
            return Sheet([], header, _all_rows(text, mark), guessed=True)
    return None


def _rows(text: str, mark: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True)
    line = 1
    try:
        for raw in reader:
            cells = [unguard(cell.strip()) for cell in raw]
            if any(cell.strip("-:") for cell in cells):  # not blank, nor a rule under the header
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise Malformed("A cell is too long. Is a closing quote missing?", line) from None


def _first_rows(text: str, mark: str) -> list[Row]:
    try:
        return list(islice(_rows(text, mark), _TITLE_ROWS))
    except Malformed:
        return []


def _all_rows(text: str, mark: str) -> list[Row]:
    rows = list(islice(_rows(text, mark), limits.UNITS + 2 * _TITLE_ROWS))
    if len(rows) == limits.UNITS + 2 * _TITLE_ROWS:
        raise Malformed(f"A fight holds at most {limits.UNITS:,} units.", rows[-1].line)
    if text.count('"') % 2 and any("\n" in cell for cell in rows[-1].cells):
        raise Malformed("A quote is opened on this row and never closed.", rows[-1].line)
    return rows


def _is_header(row: Row, mark: str, *, first: bool) -> bool:
    cells = list(filter(None, row.cells))
    if "name" not in column_keys(cells) or any(map(is_upp, cells)):
        return False
    # `Name: Ana` is a line of text.
    alone = first and len(cells) == 1 and fold(cells[0].rstrip(":*")) == "name"
    return alone or len(cells) > (2 if mark == ":" else 1)


def _header_from_cells(rows: list[Row], fewest: int) -> Row | None:
    """For a table in which every row has a UPP in the same column."""
    places = Counter(n for row in rows for n, cell in enumerate(row.cells) if is_upp(cell))
    upp, found = max(places.items(), key=lambda each: each[1], default=(0, 0))
    table = [row.cells for row in rows if len(row.cells) > max(upp, 2)]
    if upp < 2 or found < max(fewest, 0.8 * len(rows)) or not table:
        return None  # a name and then a UPP is read as text
    # The column that varies most, and of those the nearest to the UPP.
    columns = reversed(range(upp))
    names = max(columns, key=lambda n: len({row[n] for row in table if row[n][:1].isalpha()}))
    return Row(rows[0].line, [{names: "name", upp: "upp"}.get(n, "") for n in range(upp + 1)])

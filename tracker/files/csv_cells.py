"""Text that a spreadsheet must not take for a formula or a number gets a leading apostrophe."""

import re

_INTEGER = re.compile(r"0|-?[1-9][0-9]*")
# A formula; or a number that would lose its spelling, as the UPPs 077777 and 7E7777 would.
_AT_RISK = re.compile(r"[=+\-@]|0[0-9]+$|[0-9]+[Ee][0-9]+$")


def guard(text: str) -> str:
    return f"'{text}" if _at_risk(text) else text


def unguard(cell: str) -> str:
    return cell.removeprefix("'") if _at_risk(cell) else cell


def _at_risk(text: str) -> bool:
    bare = text.lstrip("'")
    return bool(_AT_RISK.match(bare)) and not _INTEGER.fullmatch(bare)

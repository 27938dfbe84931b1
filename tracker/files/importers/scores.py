"""A UPP from six separate characteristics, so that one odd score does not cost the other five."""

from collections.abc import Sequence

from tracker.engine.errors import Malformed, listed, quoted
from tracker.engine.text import read_int
from tracker.files.importers.foreign_units import ForeignUnit

STATS = ("STR", "DEX", "END", "INT", "EDU", "SOC")
AVERAGE = 7
_EHEX = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
HIGHEST = len(_EHEX) - 1


def read_scores(unit: ForeignUnit, texts: Sequence[str]) -> list[int]:
    """From numbers or eHex digits, in the order of a UPP."""
    if missing := [stat for stat, text in zip(STATS, texts, strict=True) if not text]:
        unit.remark(f"no {listed(missing, 'or')} is given, so the UPP has {AVERAGE} there.")
    return [
        _score(unit, stat, text) if text else AVERAGE
        for stat, text in zip(STATS, texts, strict=True)
    ]


def _score(unit: ForeignUnit, stat: str, text: str) -> int:
    if text.upper() in list(_EHEX):
        return _EHEX.index(text.upper())
    try:
        return read_int(text, stat, low=0)
    except Malformed:
        unit.notes.append(f"{stat} {text}")
        unit.remark(f"its {stat} is {quoted(text)}, not a score, so the UPP has {AVERAGE} there.")
        return AVERAGE


def set_upp(unit: ForeignUnit, scores: Sequence[int]) -> None:
    for stat, score in zip(STATS, scores, strict=True):
        if score > HIGHEST:
            unit.notes.append(f"{stat} {score}")
            unit.remark(f"its {stat} of {score} became {HIGHEST}, the most that a UPP holds.")
    unit.fields["upp"] = "".join(_EHEX[min(score, HIGHEST)] for score in scores)

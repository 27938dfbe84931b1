"""An encounter as a file for somebody else: a reader, a spreadsheet or another tracker."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tracker.encounter import Encounter
from tracker.engine.errors import Malformed
from tracker.engine.naming import find_viewer
from tracker.engine.text import match_word
from tracker.exports.report import campaign_report, report
from tracker.exports.roster import roster_csv, roster_scenario
from tracker.files.writing import write_new
from tracker.storage.bundle import pack


class Form(NamedTuple):
    suffix: str
    help: str
    by_side: bool = False  # whether it has a version of only what a side knows


FORMS = {
    "report": Form(".md", "the outcome, who did what, the story and the log", by_side=True),
    "scenario": Form(".yaml", "the units as they stand, to start another fight"),
    "csv": Form(".csv", "the units as they stand, for a spreadsheet"),
    "encounter": Form(".json", "the whole fight with its history, for another machine"),
}

_WRITERS: dict[str, Callable[[Encounter], str]] = {
    "report": report,
    "scenario": roster_scenario,
    "csv": roster_csv,
    "encounter": lambda encounter: pack(encounter.save, encounter.head),
}


def export(
    encounter: Encounter, form: str, side: str | None = None, *, campaign: bool = False
) -> str:
    form = match_word("form", form, FORMS)
    if campaign:
        if form != "report":
            raise Malformed(f"A whole campaign is a report, and has no {form} form.")
        return campaign_report(encounter, side and find_viewer(encounter.fight, side))
    if side is None:
        return _WRITERS[form](encounter)
    if not FORMS[form].by_side:
        raise Malformed(f"The {form} form holds the GM's secrets. Only a report can be a side's.")
    return report(encounter, find_viewer(encounter.fight, side))


def write_export(path: Path, text: str) -> None:
    """Never overwrites."""
    # Excel takes a CSV file for UTF-8 only if it has a byte-order mark.
    write_new(path, text.encode("utf-8-sig" if path.suffix.lower() == ".csv" else "utf-8"))

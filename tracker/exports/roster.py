"""The units as they stand, with their wounds: as a scenario, and as CSV."""

import csv
import io
from collections.abc import Mapping

from tracker.encounter import Encounter
from tracker.engine.fields import inline, specs, write_fields
from tracker.engine.roster.muster import entry_for
from tracker.engine.tree import Tree
from tracker.files.csv_cells import guard
from tracker.files.writing import to_yaml


def roster_scenario(encounter: Encounter) -> str:
    fight = encounter.fight
    scenario: dict[str, Tree] = {"name": fight.name, "rules": encounter.rules.id}
    if options := write_fields(fight.options):
        scenario["options"] = options
    scenario |= write_fields(fight, ["sheet", "lasting"])
    units = [dict(entry) for entry in _entries(encounter)]
    if (ground := encounter.board().map) and encounter.rules.has_field("at"):
        for unit_id, entry in zip(fight.everyone, units, strict=True):
            if place := ground.places.get(unit_id):
                entry["at"] = "!" * (ground.cell(place).ground == "obstacle") + ground.name(place)
    return to_yaml({**scenario, "units": units})


def roster_csv(encounter: Encounter) -> str:
    entries = _entries(encounter)
    used = {"name", "side"}.union(*entries)
    columns = [spec.name for spec in specs(encounter.rules.unit_type).values() if spec.name in used]
    text = io.StringIO()
    sheet = csv.writer(text, lineterminator="\n")
    sheet.writerow([*columns, "rules"])
    for entry in entries:
        cells = (guard(inline(entry.get(column, ""))) for column in columns)
        sheet.writerow([*cells, encounter.rules.id])
    return text.getvalue()


def _entries(encounter: Encounter) -> list[Mapping[str, Tree]]:
    rules, fight = encounter.rules, encounter.fight
    return [entry_for(rules, fight, unit, ["sheet", "lasting"]) for unit in fight.everyone.values()]

"""The units as they stand, with their wounds: as a scenario, and as CSV."""

import csv
import io
from collections.abc import Mapping

from tracker.encounter import Encounter
from tracker.engine.bookkeeping.world_rules import changed_world_rules, written_out
from tracker.engine.fields import inline, specs, write_fields
from tracker.engine.meanings import Map, SquareMap, Token
from tracker.engine.roster.muster import entry_for
from tracker.engine.ruleset import Rules
from tracker.engine.tree import Tree
from tracker.files.csv_cells import guard
from tracker.files.writing import to_yaml
from tracker.rules import load_rules, rule_set_ids


def roster_scenario(encounter: Encounter) -> str:
    fight = encounter.fight
    scenario: dict[str, Tree] = {"name": fight.name, "rules": encounter.rules.id}
    if fight.house_rules:
        scenario["house_rules"] = written_out(fight)
    if options := changed_world_rules(encounter.rules, fight):
        scenario["options"] = options
    scenario |= write_fields(fight, ["sheet", "lasting"])
    units = [dict(entry) for entry in _entries(encounter)]
    for unit, entry in zip(fight.everyone.values(), units, strict=True):
        entry |= {"fled": "yes"} if unit.fled else {}
    if (ground := encounter.board().map) and encounter.rules.has_field("at"):
        for unit_id, entry in zip(fight.everyone, units, strict=True):
            if token := ground.token(unit_id):
                entry |= _whereabouts(ground, token)
    return to_yaml({**scenario, "units": units} | _own_game(encounter.rules))


def _own_game(rules: Rules) -> dict[str, Tree]:
    """Unless it is one that ships, and is as it ships."""
    shipped = rules.id in rule_set_ids() and load_rules(rules.id).source == rules.source
    return {"game": dict(rules.sections)} if rules.source and not shipped else {}


def _whereabouts(ground: Map, token: Token) -> dict[str, str]:
    """With a `!` where only the GM's ruling could have put it."""
    cell = ground.cell(place := ground.places[token.unit])
    shared = isinstance(ground, SquareMap) and cell.tokens[0] != token
    at = "!" * (shared or cell.ground in ("obstacle", "void")) + ground.name(place)
    return {"at": at, "facing": token.facing} if token.facing else {"at": at}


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

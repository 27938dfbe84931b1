"""How `auto SIDE` grows with the fight. Run `python -m benchmarks.crowds [GAME]...`."""

import sys
import time
from itertools import product
from typing import Any

import yaml

from tracker.engine.order import Order, make_order
from tracker.engine.ruleset import Rules
from tracker.engine.running.step import perform, settle, step
from tracker.engine.state import AnyFight
from tracker.engine.table import Table
from tracker.engine.tree.yaml import parse_yaml
from tracker.files.scenario import open_scenario

FEW, MANY = 100, 1_000
TRIES = 2
TACTICS = ("aggressive", "veteran")
# Red all act before any of blue, so that one command plays half of the units.
CROWDS: dict[str, dict[str, Any]] = yaml.safe_load("""
d10: {both: {op: 4}, blue: {ap: 0}}
snapshot: {both: {template: guard, range: short}, red: {initiative: 1}, blue: {initiative: 6}}
tne: {range: 40, both: {template: experienced}, red: {initiative: 4}, blue: {initiative: 1}}
ugm: {both: {template: guard, range: short}}
uwom: {both: {template: guard}, red: {initiative: 6}, blue: {initiative: 1}}
fifth: {both: {template: cutthroat}, red: {initiative: 20}, blue: {initiative: 1}}
cepheus: {both: {template: guard}, red: {initiative: 20}, blue: {initiative: 1}}
""")
# One field for any crowd, with a pillar here and there. The sides gather on its left and right.
WIDE, DEEP, PLACES = 60, 40, {"red": "K20", "blue": "AX20"}


def field(hexes: bool) -> str:
    def row(y: int) -> str:
        marks = ("#" if x % 12 == y % 12 == 5 and not hexes else "." for x in range(WIDE))
        return " " * (y % 2 * hexes) + " ".join(marks)

    return "\n".join(map(row, range(DEEP)))


def crowd(rules_id: str, units: int, mapped: bool) -> tuple[Rules, AnyFight]:
    scenario = {"rules": rules_id, **CROWDS[rules_id]}
    both = scenario.pop("both") | {"count": units // 2}
    entries = [{"name": s, "side": s} | both | scenario.pop(s, {}) for s in ("red", "blue")]
    if mapped:
        scenario = {"rules": rules_id, "map": field(hexes=rules_id == "d10")}
        entries = [each | {"at": PLACES[each["side"]]} for each in entries]
    rules, fight, _ = open_scenario(
        parse_yaml(yaml.safe_dump(scenario | {"units": entries})), seed=1
    )
    if rules_id == "d10":  # or it would stop for blue to choose every other slot
        perform(Order("auto"), Table(rules, fight))
        fight.slots += [key for key in fight.units if key not in fight.slots]
        settle(Table(rules, fight))
    return rules, fight


def seconds(rules_id: str, units: int, tactic: str, mapped: bool) -> float:
    (rules, fight), times = crowd(rules_id, units, mapped), []
    for _ in range(TRIES):
        began = time.process_time()
        done = step(rules, fight, make_order("auto", side="red", tactic=tactic))
        times.append(time.process_time() - began)
        assert len(done.events) >= units // 2
    return min(times)


def main(*games: str) -> None:
    for mapped, rules, tactic in product((False, True), games or CROWDS, TACTICS):
        few, many = (seconds(rules, units, tactic, mapped) for units in (FEW, MANY))
        print(
            f"auto SIDE in {rules}{' on a map' * mapped}, {tactic}, {MANY:,} units against {FEW}: "
            f"{many / few:.0f}× ({many * 1000:.0f} ms against {few * 1000:.1f})",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])

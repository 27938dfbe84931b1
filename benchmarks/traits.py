"""What twenty traits cost. Run `python -m benchmarks.traits`."""

import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

import yaml

from benchmarks.rounds import ROOT, Contender, milliseconds_a_round
from tracker.encounter import Encounter
from tracker.files.opening import parse_start
from tracker.files.shipped import find_sample
from tracker.storage.by_name import Saves

SAMPLES = ("ambush", "warehouse", "boarding", "relay-station", "toll-bridge")
FIGHTS = 5
# Their conditions seldom hold, so that the fights stay much as they were.
RULES = [
    {"when": "attacks", "if": "hurt and not target.hurt", "do": "add 1"},
    {"when": "is attacked", "if": "side_down > 2", "do": "subtract 1"},
    {"when": "hits", "if": "margin > 5", "do": "give target shaken for 1 round"},
    {"when": "misses", "limit": "once a fight", "do": "reroll"},
    {"when": "deals damage", "if": "damage > 12", "do": "add 1"},
    {"when": "takes damage", "if": "round is 1", "do": "subtract 1"},
    {"when": "starts turn", "if": "it is shaken", "do": "clear shaken"},
    {"when": "round ends", "if": "hurt and round is 3", "do": "heal 1"},
    {"when": "is wounded", "if": "damage > 15", "do": "give shaken"},
    {"when": "ally falls", "roll": "2D", "if": "rolled is 2", "do": "flee"},
]


def with_traits(scenario: Path, folder: Path) -> Path:
    """Each rule twice over. The twenty are dealt out among the entries of its units."""
    fight = yaml.safe_load(scenario.read_text(encoding="utf-8"))
    fight["traits"] = {f"knack{chr(97 + n)}": rule for n, rule in enumerate(RULES * 2)}
    for name, unit in zip(fight["traits"], cycle(fight["units"]), strict=False):
        unit.setdefault("traits", []).append(name)
    (path := folder / scenario.name).write_text(yaml.safe_dump(fight, sort_keys=False), "utf-8")
    return path


def milliseconds_a_command(scenarios: Sequence[Path], home: Path) -> list[float]:
    """Parsed, run, logged and saved. Each fight is played by `auto`, and they take turns."""
    spent: list[list[float]] = [[] for _ in scenarios]
    for seed in range(FIGHTS):
        for scenario, times in zip(scenarios, spent, strict=True):
            opening = parse_start(scenario.read_bytes(), default_seed=seed)
            fight = Encounter(opening.save_as("fight", Saves(home)))
            while fight.rules.victor(fight.fight) is None and fight.fight.round < 10:
                start = time.perf_counter()
                fight.do("next" if fight.fight.round_over else "auto")
                times.append(time.perf_counter() - start)
            fight.saves.delete("fight")
    return [1000 * statistics.mean(times) for times in spent]


def main() -> None:
    ratios = defaultdict(list)
    # Not in a temporary folder of the system's, which is often memory, where a sync is free.
    with tempfile.TemporaryDirectory(dir=".", prefix=".bench-") as name:
        folder = Path(name).absolute()
        for sample in (Path(str(find_sample(each).path)) for each in SAMPLES):
            fights = sample, with_traits(sample, folder)
            for what, (plain, rich) in {
                "A command": milliseconds_a_command(fights, folder),
                "A simulated round": milliseconds_a_round([Contender(ROOT, e) for e in fights]),
            }.items():
                ratios[what].append(rich / plain)
                print(f"  {what} of {sample.stem}: {rich:.2f} ms against {plain:.2f}", flush=True)
    for what, found in ratios.items():
        print(f"{what} with twenty traits, against none: {statistics.geometric_mean(found):.2f}×")


if __name__ == "__main__":
    main()

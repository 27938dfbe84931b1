"""What twenty traits cost a simulated round. Run `python -m benchmarks.traits`."""

import statistics
import tempfile
from itertools import cycle
from pathlib import Path

import yaml

from benchmarks.rounds import ROOT, Contender, milliseconds_a_round
from tracker.files.shipped import find_sample

SAMPLES = ("ambush", "warehouse", "boarding", "relay-station", "toll-bridge")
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


def main() -> None:
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        for name in SAMPLES:
            sample = Path(str(find_sample(name).path))
            fights = sample, with_traits(sample, Path(folder))
            plain, rich = milliseconds_a_round([Contender(ROOT, each) for each in fights])
            ratios.append(rich / plain)
            print(f"{name}: {rich / plain:.2f}× ({rich:.2f} ms against {plain:.2f})", flush=True)
    print(f"A round with twenty traits, against none: {statistics.geometric_mean(ratios):.2f}×")


if __name__ == "__main__":
    main()

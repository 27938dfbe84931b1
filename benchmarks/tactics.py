"""`veteran` against `aggressive` in mirrored fights. Run `python -m benchmarks.tactics`."""

import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

import yaml

from tracker.simulation.origins import read_origin
from tracker.simulation.tally import Tally
from tracker.simulation.trial import Plan
from tracker.simulation.variants import Change, Variant
from tracker.simulation.workers import Workers, cores

SIDES = ("red", "blue")
MIRRORS = yaml.safe_load(Path(__file__).with_name("mirrors.yaml").read_text(encoding="utf-8"))


def mirrored(rules: str, setting: dict[str, Any]) -> str:
    """A scenario in which both sides have the same team."""
    scenario = {"rules": rules, **setting, "units": []}
    team, places = scenario.pop("team"), scenario.pop("at", {})
    for side in SIDES:
        for number, unit in enumerate(team):
            at = {"at": places[side][number]} if places else {}
            scenario["units"].append(
                {"name": f"{side} {'ABCDE'[number]}", "side": side} | unit | at
            )
    return yaml.safe_dump(scenario)


def veterans_share(path: Path, fights: int, workers: Workers) -> float:
    """Half of the fights are played with the sides swapped. A draw or a stalemate is no win."""
    variants = [
        Variant((Change("tactic", "aggressive", SIDES), Change("tactic", "veteran", (side,))))
        for side in SIDES
    ]
    tallies = [Tally(), Tally()]
    workers.play(Plan(read_origin(path), variants, fights // 2), tallies, lambda: None)
    if faults := [fault for tally in tallies for fault in tally.faults]:
        sys.exit(faults[0])
    return sum(tally.wins[side] for tally, side in zip(tallies, SIDES, strict=True)) / fights


def main(fights: int = 400) -> None:
    with tempfile.TemporaryDirectory() as folder, Workers(cores(), lambda: False) as workers:
        path = Path(folder, "mirror.yaml")
        for rules, settings in MIRRORS.items():
            shares = {}
            for name, setting in settings.items():
                path.write_text(mirrored(rules, setting), encoding="utf-8")
                shares[name] = veterans_share(path, fights, workers)
            each = ", ".join(f"{name} {share:.0%}" for name, share in shares.items())
            print(
                f"veteran wins {statistics.mean(shares.values()):.0%} in {rules}: {each}",
                flush=True,
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

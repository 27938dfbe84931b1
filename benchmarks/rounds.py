"""The processor time of a simulated round, beside an earlier commit's.

Run `python -m benchmarks.rounds [COMMIT]`. The default is the first release.
"""

import io
import json
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
RELEASE = "c812f67"
TRIES = 7
ROUNDS = 600  # about so many are played in each try


class Contender(NamedTuple):
    code: Path
    scenario: Path

    def simulate(self, fights: int) -> tuple[float, int]:
        """Processor seconds, and rounds played."""
        options = ["-n", str(fights), "--jobs", "1", "--json"]
        command = [sys.executable, "-m", "tracker", "simulate", str(self.scenario), *options]
        with tempfile.TemporaryDirectory() as home:
            env = os.environ | {"TRACKER_HOME": home}
            with subprocess.Popen(command, stdout=subprocess.PIPE, env=env, cwd=self.code) as run:
                found = json.loads(run.stdout.read() if run.stdout else "")
                usage = os.wait4(run.pid, 0)[2]
        if found["faulty"]:
            sys.exit(f"{self.scenario.name}: {found['faults']}")
        rounds = sum(int(length) * count for length, count in found["rounds"].items())
        return usage.ru_utime + usage.ru_stime, rounds


def milliseconds_a_round(contenders: Sequence[Contender]) -> list[float]:
    """Each one's quickest try, less its start-up. They take turns, so noise falls on all alike."""
    fights = max(20, ROUNDS * 10 // contenders[0].simulate(10)[1])
    tries = [
        [(each.simulate(1), each.simulate(fights)) for each in contenders] for _ in range(TRIES)
    ]
    costs = []
    for runs in zip(*tries, strict=True):
        (idle, few), (busy, many) = map(min, zip(*runs, strict=True))
        costs.append(1000 * (busy - idle) / (many - few))
    return costs


def check_out(commit: str, folder: Path) -> Path:
    """Laid out as it is installed."""
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="tar")
    for name in ("data", "themes"):
        (folder / name).rename(folder / "tracker" / name)
    return folder


def main(commit: str = RELEASE) -> None:
    with tempfile.TemporaryDirectory() as folder:
        earlier, ratios = check_out(commit, Path(folder)), []
        for sample in sorted(earlier.glob("tracker/data/*/samples/*.yaml")):
            then, now = milliseconds_a_round([Contender(earlier, sample), Contender(ROOT, sample)])
            ratios.append(now / then)
            print(f"{sample.stem}: {now / then:.2f}× ({now:.2f} ms against {then:.2f})", flush=True)
    print(f"A simulated round, against {commit}: {statistics.geometric_mean(ratios):.2f}×")


if __name__ == "__main__":
    main(*sys.argv[1:])

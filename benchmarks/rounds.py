"""The processor time of a simulated round, beside an earlier commit's.

Run `python -m benchmarks.rounds [COMMIT]`. The default is the first release.
"""

import io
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
TRIES = 5
ROUNDS = 400  # about so many are played in each try
_PLAYING = ROOT / "benchmarks/playing.py"


class Contender(NamedTuple):
    code: Path
    scenario: Path

    def milliseconds(self) -> float:
        """For a round, opening each fight included, in a process that has played none before."""
        command = [sys.executable, "-P", str(_PLAYING), str(self.scenario), str(ROUNDS)]
        with tempfile.TemporaryDirectory() as home:
            env = os.environ | {"TRACKER_HOME": home}
            seconds, rounds = subprocess.check_output(command, env=env, cwd=self.code).split()
        return 1000 * float(seconds) / int(rounds)


def milliseconds_a_round(contenders: Sequence[Contender]) -> list[float]:
    """Each one's quickest try. They take turns, so noise falls on all alike."""
    tries = [[each.milliseconds() for each in contenders] for _ in range(TRIES)]
    return list(map(min, zip(*tries, strict=True)))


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

"""What it costs to start a campaign's next fight. Run `python -m benchmarks.campaign`."""

import os
import statistics
import tempfile
import time
from pathlib import Path

from tracker.encounter import Encounter
from tracker.encounter.next_fight import next_fight
from tracker.files.scenario import open_scenario
from tracker.storage.by_name import Saves

FIGHTS, TRIES = 200, 40


def campaign(home: Path, fights: int) -> Encounter:
    """The last fight of one. Each has a data folder to itself."""
    party = [{"name": name, "side": "crew"} for name in ("Ana", "Bo", "Cy", "Di")]
    opening = open_scenario({"rules": "d10", "units": party}, seed=1)
    fight = Encounter(opening.save_as("Fight 1", Saves(home)))
    for number in range(2, fights + 1):
        fight = Encounter(next_fight(fight, None, f"Fight {number}").save)
        fight.do("add Guard side=security count=4")
        fight.do("rest crew for=8h")
    return fight


def start_next(last: Encounter) -> float:
    start = time.perf_counter()
    Encounter(next_fight(last, None, "Next").save).board()
    seconds = time.perf_counter() - start
    last.saves.delete("Next")
    return seconds


def main() -> None:
    # Not in a temporary folder of the system's, which is often memory, where a sync is free.
    with tempfile.TemporaryDirectory(dir=".", prefix=".bench-") as folder:
        os.environ["TRACKER_HOME"] = folder
        short, long = (campaign(Path(folder, str(n)), n) for n in (1, FIGHTS - 1))
        tries = [(start_next(short), start_next(long)) for _ in range(TRIES)]
    second, last = (1000 * statistics.median(each) for each in zip(*tries, strict=True))
    print(
        f"Starting fight {FIGHTS} of a campaign, against fight 2: {last / second:.2f}× "
        f"({last:.1f} ms against {second:.1f})"
    )


if __name__ == "__main__":
    main()

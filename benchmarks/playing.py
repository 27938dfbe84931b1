"""Plays a scenario with the code in the current folder, and prints its processor time and rounds.

`benchmarks.rounds` runs it in earlier commits too, so it may use only what they all have.
"""

import gc
import sys
import time
from itertools import count
from pathlib import Path


def main(scenario: str, wanted: str) -> None:
    sys.path.insert(0, str(Path.cwd()))
    from tracker.simulation.origins import read_origin
    from tracker.simulation.trial import Plan, play
    from tracker.simulation.variants import Variant

    gc.set_threshold(20_000, 10, 10)  # as the `tracker` command does
    plan, rounds = Plan(read_origin(Path(scenario)), [Variant()], 0), 0
    play(plan, Variant(), 0)  # its imports are start-up
    began = time.process_time()
    for number in count(1):
        if (outcome := play(plan, Variant(), plan.seed_of(number))).fault:
            sys.exit(f"{scenario}: {outcome.fault}")
        if (rounds := rounds + outcome.rounds) >= int(wanted):
            break
    print(time.process_time() - began, rounds)


if __name__ == "__main__":
    main(*sys.argv[1:])

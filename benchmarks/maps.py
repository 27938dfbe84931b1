"""What a map costs, against the same fight with none. Run `python -m benchmarks.maps`."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.fights import size_of
from benchmarks.terminal import ENVIRONMENT, play, ratio, respond, row
from tests.terminal.driver import ENTER, Terminal
from tracker.encounter import Encounter
from tracker.files.scenario import open_scenario
from tracker.space import cells
from tracker.space.drawing import SQUARES, Sketch
from tracker.storage.by_name import Saves

PAIRS, ROOM, ROUNDS = 20, 10, 12
# One turn's commands, with a map and without. The walker ends where it began.
TURN = [
    ("attack {foe} snap roll=1,1", "attack {foe} snap roll=1,1"),
    ("move {door}", "move forward 6"),
    ("open e", "act open-door"),
    ("close e", "act open-door"),
    ("move {start}", "move forward 6"),
]
ARROWS = "\x1b[C", "\x1b[B", "\x1b[D", "\x1b[A"


def deck(size: int) -> str:
    """Rooms of ten squares by ten, with a door in each wall."""
    sketch = Sketch(SQUARES, size, size)
    for across in range(0, 2 * size + 1, 2 * ROOM):
        for along in range(1, 2 * size, 2):
            mark = "D" if along % (2 * ROOM) == ROOM + 1 and 0 < across < 2 * size else "-"
            sketch.rule((across, along), mark)
            sketch.rule((along, across), mark)
    return sketch.text


def square(pair: int, x: int, y: int) -> str:
    return cells.place_name((pair % 5 * ROOM + x, pair // 5 * ROOM + y))


def prepare(size: int) -> Encounter:
    units = [
        {"name": f"{name} {pair + 1}", "side": side, "template": "guard", "upp": "FFF777"}
        | {"initiative": initiative, "at": square(pair, *at) if size else ""}
        for pair in range(PAIRS)
        for name, side, initiative, at in (
            ("Hand", "crew", "1", (4, 4)),
            ("Foe", "foes", "6", (6, 2)),
        )
    ]
    scenario = {"rules": "snapshot", "units": units, "map": deck(size) if size else ""}
    return Encounter(open_scenario(scenario, seed=1).save_as(f"plan {size}", Saves()))


def commands(mapped: bool, pair: int) -> list[str]:
    places = {"foe": f"Foe {pair + 1}", "door": square(pair, 9, 5), "start": square(pair, 4, 4)}
    return [*(each[not mapped].format(**places) for each in TURN), "next"]


def in_the_app() -> None:
    seconds: dict[int, list[float]] = {0: [], 60: []}
    with ExitStack() as stack:
        apps = {
            size: (
                prepare(size),
                stack.enter_context(Terminal(play(f"plan {size}"), env=ENVIRONMENT)),
            )
            for size in seconds
        }
        for _, terminal in apps.values():
            terminal.wait_for("quit")
            terminal.settle()
        for pair in range(ROUNDS):
            for size, (encounter, terminal) in apps.items():
                for line in commands(bool(size), pair):
                    respond(terminal, f":{line}")
                    seconds[size].append(respond(terminal, ENTER)[0])
                encounter.refresh()
                assert encounter.commands_done == len(seconds[size]), terminal.text
        terminal = apps[60][1]
        respond(terminal, "m")
        sent = sorted(respond(terminal, arrow)[1] for arrow in ARROWS for _ in range(20))
    ratio("Enter to painted, 60×60 with 40 units", median(seconds[60]), median(seconds[0]), 2)
    ratio("The same, by the mean", *(sum(seconds[n]) / len(seconds[n]) for n in (60, 0)), 2)
    over = f"{sum(each > 1000 for each in sent)} of {len(sent)} over, most {sent[-1] / 1000:.1f}"
    row("KB sent for a cursor step, median", median(sent) / 1000, 1, over)


def disk_for_a_command(size: int) -> float:
    encounter = prepare(size)
    lines = [line for pair in range(PAIRS) for line in commands(True, pair)]
    for line in lines[:45]:  # until the opening, which holds the map, has been sealed
        encounter.do(line)
    before = size_of(encounter.save.folder)
    for line in lines[45:]:
        encounter.do(line)
    return (size_of(encounter.save.folder) - before) / len(lines[45:])


def import_memory(folder: Path) -> None:
    path, room = folder / "deck.dd2vtt", [{"x": 1, "y": 1}, {"x": 50, "y": 1}]
    header = {"resolution": {"map_size": {"x": 60, "y": 60}}, "line_of_sight": [room]}
    with path.open("w") as file:  # in pieces, or this process's own peak would be inherited
        file.write(json.dumps(header)[:-1] + ', "image": "')
        file.writelines("A" * 1_000_000 for _ in range(50))
        file.write('"}')
    command = [sys.executable, "-m", "tracker", "import", str(path)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert not status
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    row("Peak memory importing 50 MB, against its size", peak / path.stat().st_size, 3, "")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as name:
        os.environ["TRACKER_HOME"] = str(Path(name).absolute())
        import_memory(Path(name))
        in_the_app()
        small, large = disk_for_a_command(70), disk_for_a_command(200)
        row("Disk for a command, 200×200 against 70×70", large / small, 1.05, f"{large:.0f} bytes")

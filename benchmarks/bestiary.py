"""A fifth edition fight with a whole bestiary in the library: its first paint, and its first keys.

The library is checked just after the first paint, so the keys are pressed at once. The same fight
with an empty library shows what they cost anyway.
"""

import json
import os
import random
import tempfile
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from benchmarks.terminal import BARE, ENVIRONMENT, first_paint, play, ratio
from tests.terminal.driver import ENTER, ESCAPE, Terminal
from tracker.exports.to_library import keep_templates
from tracker.files.importers import import_text
from tracker.files.scenario import open_scenario
from tracker.storage.by_name import Saves

TEMPLATES, STARTS = 334, 9
FIGHT, TYPED = "Lair", "note it_waits_among_the_reeds"
SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
RIDER = "The target must succeed on a DC 13 Strength saving throw or be dragged into the reeds. "


class Timing(NamedTuple):
    paint: float
    slowest_key: float
    templates_listed: float


def stat_block(number: int, dice: random.Random) -> dict[str, Any]:
    """A little longer than the average of the SRD's."""

    def attack(name: str, rider: str) -> dict[str, str]:
        hit = f"Hit: 9 ({dice.randint(1, 4)}d8 + 2) piercing damage plus 3 (1d6) cold damage."
        return {"name": name, "desc": f"+{dice.randint(2, 12)} to hit, reach 10 ft. {hit} {rider}"}

    return {
        "name": f"Marsh beast no. {number:03}",
        "hit_points": dice.randint(5, 200),
        "armor_class": dice.randint(11, 20),
        "speed": {"walk": "40 ft.", "swim": "30 ft."},
        **{score: dice.randint(3, 25) for score in SCORES},
        "damage_resistances": ["cold", "poison"],
        "special_abilities": [{"name": name, "desc": RIDER * 2} for name in ("Lurk", "Wallow")],
        "actions": [
            {"name": "Multiattack", "desc": "It makes one bite attack and two claw attacks."},
            attack("Bite", RIDER),
            attack("Claw", ""),
        ],
    }


def prepare(home: Path, templates: int) -> None:
    os.environ["TRACKER_HOME"] = str(home)
    units = [{"name": side, "side": side, "count": "6", "weapons": "Mace"} for side in ("A", "B")]
    open_scenario({"rules": "fifth", "units": units}, seed=1).save_as(FIGHT, Saves())
    if templates:
        dice = random.Random(1)
        found = import_text(json.dumps([stat_block(each, dice) for each in range(templates)]))
        assert len(keep_templates(found.scenario, found.library, "marsh").names) == templates


def start(home: Path) -> Timing:
    os.environ["TRACKER_HOME"] = str(home)
    with Terminal(play(FIGHT), env=ENVIRONMENT) as terminal:

        def wait(key: str, shown: str) -> float:
            sent_at = terminal.press(key)
            return terminal.wait_for(shown) - sent_at

        paint = terminal.wait_for("quit") - terminal.started_at
        keys = [wait(f":{TYPED[:6]}", TYPED[:6])]
        keys += [wait(TYPED[index], TYPED[: index + 1]) for index in range(6, len(TYPED))]
        terminal.press(ENTER)
        terminal.settle(0.5)
        listed = wait("+", "Add which template?")
        wait(ESCAPE, "quit")  # or the question would be there at the next start
        return Timing(paint, max(keys), listed)


def measure(folder: Path) -> None:
    prepare(full := folder / "full", TEMPLATES)
    prepare(empty := folder / "empty", 0)
    runs = [(first_paint(BARE, "ready"), start(full), start(empty)) for _ in range(STARTS + 1)]
    bares, *timings = zip(*runs[1:], strict=True)
    loaded, plain = (Timing(*map(median, zip(*each, strict=True))) for each in timings)
    ratio(f"First paint, {TEMPLATES} templates, against bare", loaded.paint, median(bares), 1.5)
    ratio("The same with no library", plain.paint, median(bares), 1.5)
    ratio("Slowest of the first keys, against no library", loaded.slowest_key, plain.slowest_key, 3)
    ratio("+ to the list, against no library", loaded.templates_listed, plain.templates_listed, 3)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as scratch:
        measure(Path(scratch).absolute())

"""D10 fights of a given size and length, in which nobody ever falls."""

from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from tracker.encounter import Encounter
from tracker.files.scenario import open_scenario
from tracker.storage.by_name import Saves


class Prepared(NamedTuple):
    name: str
    bytes_per_command: float


def next_command(encounter: Encounter) -> str:
    """An attack whenever someone is due to act: it hits, suppresses and misses in turn."""
    fight = encounter.fight
    if not encounter.commands_done:
        return "Hand 1: attack Guard 1 roll=10"
    if fight.active is None:
        return "next"
    enemies = fight.enemies(fight.units[fight.active])
    target = enemies[encounter.commands_done % len(enemies)]
    face = (2, 5, 9)[encounter.commands_done % 3]
    can_attack = encounter.rules.commands["attack"].available
    if can_attack and not can_attack(fight, fight.units[fight.active]):
        return "next"
    return f"attack {target.name} roll={face} save=1"


def prepare(units: int, commands: int) -> Prepared:
    name, each = (
        f"{units} by {commands}",
        {"count": str(units // 2), "op": "9000", "identified": "yes"},
    )
    sides = [
        {"name": "Hand", "side": "crew", **each},
        {"name": "Guard", "side": "security", **each},
    ]
    encounter = Encounter(
        open_scenario({"rules": "d10", "units": sides}, seed=1).save_as(name, Saves())
    )
    before = size_of(encounter.save.folder)
    with patch("os.fsync", lambda descriptor: None):  # only to make the fight sooner
        for _ in range(commands):
            encounter.do(next_command(encounter))
    return Prepared(name, (size_of(encounter.save.folder) - before) / commands)


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())

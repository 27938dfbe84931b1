"""Whatever state a run of commands reaches, every export of it opens again."""

import random
from contextlib import suppress

import pytest

from tests.contract.walking import SAMPLE_IDS, SAMPLES, steps
from tests.faults.fights import LONG
from tests.support import saved
from tracker.encounter import Encounter
from tracker.engine.errors import Refusal
from tracker.engine.roster.muster import entry_for
from tracker.engine.verbs.reinforcements import muster_order
from tracker.exports import export
from tracker.files.importers import import_text
from tracker.files.opening import parse_start
from tracker.files.scenario import open_scenario
from tracker.storage.by_name import Saves

pytestmark = pytest.mark.parametrize("sample", SAMPLES, ids=SAMPLE_IDS)
AWKWARD = [
    "null",
    "~",
    "no",
    "007",
    "=1+1",
    "a: b",
    "[x]",
    "{y}",
    "#2",
    "Guard 1",
    "é\u202ax",
    "- z",
]


def awkward(chance, encounter):
    """A forced command that puts such a word into the fight."""
    unit, word = chance.choice([*encounter.fight.units, "u0"]), chance.choice(AWKWARD)
    lines = [f'{verb} #{unit} "{word}"' for verb in ("condition", "rename")]
    lines += [f'set #{unit} side="{word}"', f"#{unit}: note {word}"]
    lines += [f"!#{unit}: move to {chance.choice('DEFI')}{chance.randint(1, 6)}"] * 2
    with suppress(Refusal):
        encounter.do(chance.choice([*lines, muster_order([{"name": word, "side": "foes"}])]))


def sheets(rules, fight):
    """What lasts of each unit, but for its place among namesakes."""
    entries = (
        entry_for(rules, fight, unit, ["sheet", "lasting"]) for unit in fight.everyone.values()
    )
    return [
        (each["name"], each["side"], each.get("conditions"), each.get("notes")) for each in entries
    ]


def assert_every_export_opens(encounter, name):
    whole = parse_start(export(encounter, "encounter").encode())
    again = Encounter(whole.save_as(name, Saves()), interactive=True)
    assert (again.fight, again.head.pending) == (encounter.fight, encounter.head.pending)
    rules, expected = encounter.rules, sheets(encounter.rules, encounter.fight)
    assert sheets(rules, parse_start(export(encounter, "scenario").encode()).fight) == expected
    if expected:
        roster = import_text(export(encounter, "csv"))
        assert sheets(rules, open_scenario(roster.scenario).fight) == expected
    assert export(encounter, "report").startswith("# ")


@pytest.mark.parametrize("seed", range(12 if LONG else 1))
def test_every_export_of_any_state_opens_again(sample, seed):
    chance, encounter = random.Random(seed), saved(sample.path.read_text(), interactive=True)
    tried = half_entered = 0
    for _ in range(100):
        if chance.random() < 0.2:
            awkward(chance, encounter)
        for _ in steps(chance, encounter):
            if chance.random() < (1 if encounter.waiting and encounter.waiting.is_aside else 0.12):
                tried, half_entered = tried + 1, half_entered + bool(encounter.waiting)
                assert_every_export_opens(encounter, f"copy {tried}")
    assert tried > half_entered > 0

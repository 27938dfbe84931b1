"""A unit's id is never given twice, whatever is undone, and wherever the fight is reopened."""

import random
from contextlib import suppress

import pytest

from tests.contract.walking import SAMPLE_IDS, SAMPLES
from tests.support import saved
from tracker.encounter import Encounter
from tracker.engine.errors import Refusal
from tracker.exports import export
from tracker.files.opening import parse_start
from tracker.storage.by_name import Saves

pytestmark = pytest.mark.parametrize("sample", SAMPLES, ids=SAMPLE_IDS)


@pytest.mark.parametrize("seed", range(2))
def test_an_id_always_means_the_same_unit(sample, seed):
    chance, encounter = random.Random(seed), saved(sample.path.read_text())
    born = {}
    for number in range(60):
        someone = chance.choice([*encounter.fight.units, "u0"])
        add = f"add Extra count={chance.randint(1, 2)} notes=born{number}"
        steps = chance.randint(1, 3)
        with suppress(Refusal):
            encounter.do(chance.choice([add, add, f"remove #{someone}", f"undo {steps}", "redo"]))
        if number % 20 == 19:
            start = parse_start(export(encounter, "encounter").encode())
            encounter = Encounter(start.save_as(f"copy {number}", Saves()))
        elif number % 5 == 0:
            encounter = Encounter(encounter.save)
        for unit in encounter.fight.units.values():
            assert born.setdefault(unit.id, unit.notes) == unit.notes
    assert len(set(born.values())) > 10


def test_the_late_correction_follows_a_unit_whose_arrival_was_undone(sample):
    encounter = saved(sample.path.read_text())
    for line in ("add Abe", "add Bob", "Bob: note hit", "undo 3", "add Zed"):
        encounter.do(line)
    for _ in range(3):
        encounter.give_again()
    notes = {unit.name: unit.notes for unit in encounter.fight.units.values()}
    assert (notes["Zed"], notes["Abe"], notes["Bob"]) == ("", "", "hit")


def test_it_never_falls_on_another_unit(sample):
    encounter = saved(sample.path.read_text())
    for line in ("add Bob", "Bob: note hit", "undo 2", "add Zed"):
        encounter.do(line)
    encounter.skip()
    with pytest.raises(Refusal, match="Bob is not in the fight now"):
        encounter.give_again()

"""SIGKILL at any moment loses no command that was shown as done."""

import os
import random
import shutil
import time
from collections import Counter
from itertools import count
from typing import NamedTuple

import pytest

from tests.faults.fights import LONG, SCENARIO, ana, exactly, files, litter, noted, reopened, said
from tests.faults.killing import Victim
from tests.support import shell
from tracker.crashes import Bug
from tracker.encounter import Encounter
from tracker.engine.errors import Refusal
from tracker.storage.by_name import Saves
from tracker.storage.documents import Head, read_document

KILLS = 1_000 if LONG else 40


class Step(NamedTuple):
    command: str
    shows: str
    state: bytes
    depths: tuple[int, int]


def depths(encounter):
    return encounter.head.done.depth, encounter.head.undone.depth


def rehearsed(chance, twin):
    """Commands that succeed, with what each shows and leaves when nothing is killed."""
    for number in count():
        unit, steps = chance.choice(["Ana", "Bo", "Guard 1", "Guard 2"]), chance.randint(1, 30)
        plays = ["auto", "round", f"damage {unit} 1", f"heal {unit} 2", f"note {number}"]
        (command,) = chance.choices([*plays, f"undo {steps}", f"redo {steps}"], [9] * 5 + [2, 6])
        try:
            result = twin.do(command)
        except Refusal as refusal:
            assert not isinstance(refusal, Bug), refusal
            continue
        lines = filter(None, [result.summary, *(event.text for event in result.events)])
        yield Step(command, "".join(f"{line}\n" for line in lines), exactly(twin), depths(twin))


def test_kills_at_random_moments():
    chance, twin, encounter = random.Random(8), noted(0, "twin"), noted(0)
    script, ahead, tally = rehearsed(random.Random(9), twin), [], Counter()
    latest = Step("", "", exactly(encounter), depths(encounter))
    folder, drafts = encounter.save.folder, set()
    for _ in range(KILLS):
        ahead += [next(script) for _ in range(15 - len(ahead))]
        sequence, victim = encounter.head.sequence, Victim("do", "fight", "-")
        victim.send(step.command for step in ahead)
        if chance.random() < 0.9:
            victim.await_output()
        time.sleep(chance.uniform(0, 0.012))  # the moment, not a wait
        killed, shown = victim.kill()
        assert killed

        earlier, drafts = drafts, {p.stat().st_mtime_ns for p in folder.rglob(".*.tmp")}
        tally["in the middle of a save"] += bool(drafts - earlier)
        encounter = reopened()
        saved = encounter.head.sequence - sequence
        done, ahead = ahead[:saved], ahead[saved:]
        latest = done[-1] if done else latest
        assert (exactly(encounter), depths(encounter)) == (latest.state, latest.depths)
        assert encounter.notice == ""
        # It showed nothing that was not saved, and saved at most one command that it did not show.
        everything = "".join(step.shows for step in done)
        assert everything.startswith(shown)
        assert shown.startswith("".join(step.shows for step in done[:-1]))
        assert len(litter(encounter)) <= 6
        tally.update({"commands": saved, "between saving and showing": shown != everything})

    for step in [*ahead, next(script)]:
        encounter.do(step.command)
    assert (exactly(encounter), said(encounter)) == (exactly(twin), said(twin))
    assert litter(encounter) == []
    print(f"{KILLS} kills, none lost a command: {dict(tally)}")


def killed_at_each_step(home, *arguments):
    """Yields what was shown after each kill, each time from the same files."""
    pristine = shutil.copytree(home, home.with_name("pristine"))
    for step in count():
        killed, shown = Victim(*arguments, at_step=step).finish()
        yield shown
        if not killed:
            assert step > 10
            return
        shutil.rmtree(home)
        shutil.copytree(pristine, home)


@pytest.mark.parametrize(
    ("length", "command", "after"),
    [
        pytest.param(3, "set Ana notes=new", "new", id="saving"),
        pytest.param(25, "set Ana notes=new", "new", id="sealing"),
        pytest.param(30, "undo 28", "n2", id="unsealing"),
    ],
)
def test_a_kill_at_each_step_of_a_command(home, length, command, after):
    noted(length)
    outcomes = []
    for shown in killed_at_each_step(home, "do", "fight", command):
        encounter = reopened()
        outcomes.append(ana(encounter).notes)
        assert outcomes[-1] == after or not shown
        assert encounter.save.read().sequence <= spare_sequence(encounter)
        encounter.do("note on we go")
        assert litter(encounter) == []
        encounter.do(f"undo {encounter.commands_done}")
        assert ana(encounter).notes == ""
    assert set(outcomes) == {f"n{length}", after}


def spare_sequence(encounter):
    return read_document(encounter.save.spare_file, Head).sequence


def test_a_kill_at_each_step_of_a_recovery(home):
    save = noted(30).save
    save.head_file.write_bytes(b"one")
    save.spare_file.write_bytes(b"two")
    for _ in killed_at_each_step(home, "do", "fight", "note x"):
        assert ana(reopened()).notes == "n25"
        assert sorted(files(save.damaged_folder).values()) == [b"one", b"two"]


def test_a_kill_at_each_step_of_creating_an_encounter(home, tmp_path):
    home.mkdir()
    (scenario := tmp_path / "dock.yaml").write_text(SCENARIO)
    outcomes = set()
    for shown in killed_at_each_step(home, "new", "fight", "--from", str(scenario)):
        names = [listing.name for listing in Saves().listings()]
        outcomes.add(len(names))
        assert names == ["fight"] or not (names or shown)
        for left in home.glob("encounters/.*"):
            os.utime(left, (0, 0))  # a fresh draft might be another program's
        noted(0, "another" if names else "fight")
        assert len(reopened().fight.units) == 4
        assert [path for path in home.glob("encounters/.*") if path.is_dir()] == []
    assert outcomes == {0, 1}


def test_a_kill_at_each_step_of_starting_the_next_fight(home, tmp_path):
    (scenario := tmp_path / "dock.yaml").write_text(SCENARIO)
    shell("new", "fight", "--from", scenario)
    before, outcomes = files(Saves().find("fight").folder), set()
    for shown in killed_at_each_step(home, "new", "road", "--after", "fight"):
        names = {listing.name for listing in Saves().listings()}
        outcomes.add(len(names))
        assert names == {"fight", "road"} or (names == {"fight"} and not shown)
        assert files(Saves().find("fight").folder) == before
        if "road" not in names:
            shell("new", "road", "--after", "fight")
        road = Encounter(Saves().find("road"))
        assert (road.campaign.number, len(road.fight.units) > 0) == (2, True)
        assert "road" in shell("export", "road", "--campaign", "--format", "report").stdout
    assert outcomes == {1, 2}

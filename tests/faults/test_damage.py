"""Save files that are cut short, empty, garbled or missing."""

import random
import shutil

import pytest

from tests.faults.fights import LONG, ana, exactly, files, noted, reopened, said
from tests.support import shell
from tracker.encounter import Stale
from tracker.engine.errors import Refusal
from tracker.storage.by_name import Saves
from tracker.storage.errors import Damaged

HARMS = {
    "cut": lambda data: data[: len(data) // 2],
    "empty": lambda data: b"",
    "zeroed": lambda data: bytes(len(data)),
    "noise": lambda data: random.Random(1).randbytes(len(data)),
    "one-letter": lambda data: data.replace(b"Ana", b"Anb", 1),
    "other-json": lambda data: b'{"head": {"one": []}}',
    "missing": lambda data: None,
}
every_harm = pytest.mark.parametrize("how", HARMS)


def harm(how, *paths):
    """Returns what the files now hold, which must never be thrown away."""
    remains = []
    for path in paths:
        if (data := HARMS[how](path.read_bytes())) is None:
            path.unlink()
        else:
            path.write_bytes(data)
            remains.append(data)
    return remains


def kept(save):
    return sorted(files(save.damaged_folder).values())


def segment(save, index):
    return save.history.folder / save.history.names("done")[index]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TRACKER_HOME", str(tmp_path_factory.mktemp("original")))
        return noted(60).save.folder


@pytest.fixture
def save(original, home):
    """Sixty commands: the opening, two sealed segments, and ten more in the head."""
    shutil.copytree(original, home / "encounters/fight")
    return Saves().find("fight")


def plays_on(encounter):
    notes = ana(encounter).notes
    encounter.do("set Ana notes=later")
    again = reopened()
    assert (again.notice, ana(again).notes) == ("", "later")
    again.do("undo")
    return ana(again).notes == notes


@every_harm
def test_a_damaged_head_loses_nothing(save, how):
    log = said(reopened())
    remains = harm(how, save.head_file)
    encounter = reopened()
    assert "nothing lost: head.json" in encounter.notice
    assert said(encounter) == log
    assert kept(save) == remains
    assert reopened().notice == ""
    assert plays_on(encounter)


@every_harm
def test_a_damaged_spare_is_renewed_by_the_next_save(save, how):
    harm(how, save.spare_file)
    encounter = reopened()
    assert ana(encounter).notes == "n60"
    assert plays_on(encounter)
    assert save.spare_file.read_bytes() == save.head_file.read_bytes()


@every_harm
def test_with_both_heads_gone_the_history_is_replayed(save, how):
    expected = reopened()
    expected.do("undo 10")
    state, log = exactly(expected), said(expected)
    expected.do("redo 10")
    remains = harm(how, save.head_file, save.spare_file)
    encounter = reopened()
    assert "Recovered to command 50, in round 1; anything later is lost" in encounter.notice
    assert (exactly(encounter), said(encounter)) == (state, log)
    assert kept(save) == sorted(remains)
    assert plays_on(encounter)
    encounter.do("undo 50")
    assert ana(encounter).notes == ""


@every_harm
def test_a_damaged_segment_costs_only_its_log_and_the_undo_past_it(save, how):
    log, broken = said(reopened()), segment(save, 1)
    remains = harm(how, broken)
    encounter = reopened()
    now = said(encounter)
    assert broken.name in now.pop(-36)
    assert now == log[:-60] + log[-35:]
    with pytest.raises(Damaged, match=f"Cannot undo more than 35 commands: {broken.name}"):
        encounter.do("undo 40")
    assert plays_on(encounter)
    encounter.do("undo 35")
    assert ana(encounter).notes == "n25"
    assert [path.read_bytes() for path in save.folder.rglob(broken.name)] == remains


@every_harm
def test_a_replay_stops_at_a_damaged_segment_and_keeps_what_lies_beyond(save, how):
    beyond = segment(save, 2).read_bytes()
    remains = harm(how, save.head_file, save.spare_file, segment(save, 1))
    encounter = reopened()
    assert "Recovered to the start" in encounter.notice
    assert plays_on(encounter)
    assert kept(save) == sorted([*remains, beyond])


def test_a_replay_never_brings_back_what_was_undone(save):
    encounter = reopened()
    encounter.do("undo 30")
    encounter.do("note another way")
    harm("empty", save.head_file, save.spare_file)
    assert ana(reopened()).notes == "n25"


def test_a_hopeless_encounter_is_left_untouched_and_does_not_break_the_list(save):
    noted(1, "other")
    harm("noise", save.head_file, save.spare_file, segment(save, 0))
    before = files(save.folder)
    assert "cannot be recovered" in shell("do", "fight", "next", status=1).stderr
    assert files(save.folder) == before
    listed = shell("list").stdout
    assert "cannot be recovered" in listed
    assert "other" in listed


def test_a_second_recovery_keeps_the_first_ones_files(save):
    remains = []
    for how in ("cut", "noise"):
        remains += harm(how, save.head_file)
        reopened()
    assert kept(save) == sorted(remains)


@pytest.mark.parametrize("arguments", ["show fight", "log fight", "do fight next"])
def test_the_shell_says_what_was_lost(save, arguments):
    harm("cut", save.head_file, save.spare_file)
    assert "Recovered to command 50" in shell(*arguments.split()).stderr


def test_a_half_entered_command_survives_a_damaged_head(save):
    reopened(interactive=True).do("Ana: attack Guard 1")
    harm("cut", save.head_file)
    assert reopened(interactive=True).waiting.order.verb == "attack"


@pytest.mark.parametrize("both", [False, True])
def test_a_watcher_reads_past_damage_and_repairs_nothing(save, both):
    harm("cut", save.head_file, *[save.spare_file] * both)
    before = files(save.folder)
    watcher = reopened(read_only=True)
    assert ana(watcher).notes == ("n50" if both else "n60")
    assert files(save.folder) == before
    reopened().do("set Ana notes=later")
    assert watcher.refresh()
    assert ana(watcher).notes == "later"


@every_harm
def test_an_open_program_restores_both_heads_from_its_own_copy(save, how):
    encounter = reopened()
    remains = harm(how, save.head_file, save.spare_file)
    encounter.refresh()
    assert "Recovered to command 60" in encounter.notice
    assert kept(save) == sorted(remains)
    assert ana(reopened()).notes == "n60"


def test_an_open_program_tells_of_the_same_damage_twice(save):
    encounter = reopened()
    for _ in range(2):
        encounter.notice = ""
        harm("cut", save.head_file)
        assert encounter.refresh()
        assert "nothing lost" in encounter.notice


def test_renaming_a_damaged_encounter_keeps_the_damaged_file(save):
    remains = harm("cut", save.head_file)
    assert kept(Saves().rename("fight", "other")) == remains
    assert ana(reopened("other")).notes == "n60"


def test_an_open_programs_copy_is_not_used_if_the_history_is_later(save):
    idle, busy = reopened(), reopened()
    for number in range(61, 80):
        busy.do(f"set Ana notes=n{number}")
    harm("cut", save.head_file, save.spare_file)
    idle.refresh()
    assert ana(idle).notes == "n75"


def test_open_programs_follow_a_recovery_even_when_its_sequence_comes_round_again(save):
    gm, watcher = reopened(interactive=True), reopened(read_only=True)
    gm.do("Ana: attack Guard 1")
    watcher.refresh()
    harm("cut", save.head_file, save.spare_file)
    script = reopened()
    while script.head.sequence < gm.head.sequence:
        script.do("set Ana notes=elsewhere")
    with pytest.raises(Stale):
        gm.answer("1")
    assert "Recovered to command 50" in gm.notice
    assert watcher.refresh()
    assert exactly(gm) == exactly(watcher) == exactly(script)


def test_any_damage_opens_at_a_command_that_was_really_played(save, original):
    chance = random.Random(5)
    for _ in range(2_000 if LONG else 40):
        shutil.rmtree(save.folder)
        shutil.copytree(original, save.folder)
        paths = sorted(save.folder.rglob("*.json"))
        paths.remove(segment(save, 0))
        harmed = chance.sample(paths, chance.randint(1, len(paths)))
        for path in harmed:
            data = bytearray(path.read_bytes())
            # Past the format's number: a higher one there is a newer format, and is refused.
            at = chance.randrange(30, len(data))
            data[at : at + chance.choice([1, 1, 9, 9_999])] = [data[at] ^ chance.randint(1, 255)]
            path.write_bytes(data)
        encounter = reopened()
        done = encounter.commands_done
        assert ana(encounter).notes == (f"n{done}" if done else "")
        assert done == 60 or {save.head_file, save.spare_file} <= set(harmed)
        assert done == 60 or "is lost" in encounter.notice
        assert said(encounter)
        encounter.do("next")


def test_an_encounter_that_is_moved_away_is_not_made_again(save):
    encounter = reopened()
    away = save.folder.rename(save.folder.with_name("away"))
    for act in (encounter.refresh, lambda: encounter.do("next")):
        with pytest.raises(Refusal, match="renamed or deleted"):
            act()
    assert not save.folder.exists()
    away.rename(save.folder)
    assert plays_on(encounter)

"""What Windows and macOS ask of a save. Where the system lacks the habit, the test supplies it."""

import errno
import os
import sys
import threading
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import filelock
import pytest

from tests.faults.fights import ana, litter, noted, reopened
from tracker.storage import atomic
from tracker.storage.by_name import Saves
from tracker.storage.errors import NotSaved

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows blocks on open files")


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(atomic, "OPEN_FILES_BLOCK", True)


def denied():
    return PermissionError(errno.EACCES, "Access is denied")


def names():
    return [each.name for each in Saves().listings()]


@contextmanager
def open_for_a_moment(path):
    with path.open("rb") as file:
        closing = threading.Timer(0.3, file.close)
        closing.start()
        yield
        closing.join()


@on_windows
def test_a_save_waits_for_a_watcher_to_finish_reading():
    encounter = noted(1)
    with open_for_a_moment(encounter.save.head_file):
        encounter.do("set Ana notes=saved")
    assert ana(reopened()).notes == "saved"


@on_windows
def test_a_file_that_is_never_closed_is_a_refusal_and_not_a_hang():
    encounter = noted(1)
    with encounter.save.head_file.open("rb"), pytest.raises(NotSaved, match="Nothing changed"):
        encounter.do("set Ana notes=refused")
    assert (ana(reopened()).notes, litter(encounter)) == ("n1", [])


@pytest.mark.parametrize("call", ["replace", "rename", "read_bytes"])
def test_every_step_outlasts_a_file_that_is_busy(windows, monkeypatch, call):
    plain, tried = getattr(Path, call), set()

    def busy_at_first(path, *arguments):
        if path.is_relative_to(Saves().root):
            tried.symmetric_difference_update({path})
            if path in tried:
                raise denied()
        return plain(path, *arguments)

    monkeypatch.setattr(Path, call, busy_at_first)
    noted(1).save.head_file.write_bytes(b"cut")
    reopened().do("set Ana notes=saved")
    saves = Saves()
    saves.rename("fight", "other")
    saves.delete("other")
    saves.restore("other")
    saves.duplicate("other", "copy")
    assert ana(reopened("copy")).notes == "saved"


def test_a_folder_is_not_moved_while_its_lock_is_open(windows, monkeypatch):
    """Wine allows it, though Windows does not."""
    noted(1)
    rename = Path.rename

    def unless_locked(folder, target):
        try:
            filelock.FileLock(folder / "lock").acquire(0).lock.release()
        except filelock.Timeout:
            raise denied() from None
        return rename(folder, target)

    monkeypatch.setattr(Path, "rename", unless_locked)
    Saves().rename("fight", "other")
    assert names() == ["other"]
    Saves().delete("other")
    assert names() == []


def test_a_folder_that_stays_in_use_keeps_its_name(windows, monkeypatch):
    def in_use(*_):
        raise denied()

    noted(1)
    monkeypatch.setattr(atomic, "BUSY_SECONDS", 0.05)
    monkeypatch.setattr(Path, "rename", in_use)
    for act in (lambda: Saves().rename("fight", "other"), lambda: Saves().delete("fight")):
        with pytest.raises(NotSaved, match="Access is denied"):
            act()
    assert names() == ["fight"]


@pytest.fixture
def mac(monkeypatch):
    """Records each sync, and fails the full ones with `error` if that is set."""
    seen = SimpleNamespace(syncs=[], error=None)

    def fcntl(descriptor, command):
        seen.syncs.append(command)
        if seen.error:
            raise OSError(seen.error, os.strerror(seen.error))

    if sys.platform == "win32":
        pytest.skip("Windows cannot open a folder to sync it")
    monkeypatch.setattr(atomic, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"))
    monkeypatch.setattr(os, "fsync", lambda descriptor: seen.syncs.append("plain"))
    return seen


@pytest.mark.parametrize(("error", "syncs"), [(None, ["full"]), (errno.ENOTSUP, ["full", "plain"])])
def test_macos_syncs_the_file_and_its_folder_as_fully_as_it_can(mac, tmp_path, error, syncs):
    mac.error = error
    atomic.replace_file(tmp_path / "file", b"new")
    assert (mac.syncs, (tmp_path / "file").read_bytes()) == (syncs * 2, b"new")


def test_macos_does_not_take_a_failing_disk_for_one_without_a_full_sync(mac, tmp_path):
    mac.error = errno.EIO
    with pytest.raises(OSError, match=os.strerror(errno.EIO)):
        atomic.replace_file(tmp_path / "file", b"new")
    assert list(tmp_path.iterdir()) == []

"""The format: plain TinyDB, versioned, and never a path."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from tinydb import TinyDB

from tests.faults.fights import SCENARIO, ana, files, noted, reopened, said
from tests.support import opening, shell
from tracker.engine.errors import Malformed, Refusal
from tracker.storage import documents
from tracker.storage.by_name import Saves
from tracker.storage.errors import TooNew
from tracker.storage.migrations import MIGRATIONS


def from_the_future(path):
    path.write_bytes(path.read_bytes().replace(b'"format":%d,' % documents.FORMAT, b'"format":99,'))


def test_stock_tinydb_reads_every_file():
    encounter = noted(30)
    paths = list(encounter.save.folder.rglob("*.json"))
    assert len(paths) == 4
    for path in paths:
        with TinyDB(path, access_mode="r", encoding="utf-8") as database:
            (table,) = database.tables() - {"checksum"}
            assert database.table(table).get(doc_id=1)["name"] == "fight"


@pytest.mark.parametrize("newer", ["head.json", "spare.json"])
def test_a_newer_format_is_refused_untouched(newer):
    encounter = noted(3)
    folder = encounter.save.folder
    if newer == "spare.json":
        encounter.save.head_file.write_bytes(b"")
    from_the_future(folder / newer)
    before = files(folder)
    assert "Upgrade the tracker" in shell("do", "fight", "note x", status=1).stderr
    with pytest.raises(TooNew):
        encounter.refresh()
    assert not encounter.refresh()
    with pytest.raises(TooNew):
        encounter.do("note from the older program, which was open all along")
    assert files(folder) == before


def test_an_older_format_is_migrated_as_it_is_read(monkeypatch):
    noted(30)
    monkeypatch.setattr(documents, "FORMAT", later := documents.FORMAT + 1)
    monkeypatch.setitem(MIGRATIONS, later - 1, lambda old: {**old, "name": old["name"].upper()})
    encounter = reopened()
    assert (encounter.name, encounter.head.format) == ("FIGHT", later)
    assert encounter.save.history.read(encounter.head.done.sealed).name == "FIGHT"
    encounter.do("undo 29")
    assert ana(reopened()).notes == "n1"


def test_starting_a_fight_never_overwrites_another():
    before = said(noted(2, "Dock ambush"))
    with pytest.raises(Malformed, match="already"):
        noted(0, "dock-AMBUSH")
    assert said(reopened("Dock ambush")) == before


@given(name=st.text(max_size=130) | st.text("./\\~:\0 a", max_size=8))
@example(name="../../escape")
@example(name="/absolute")
@example(name="..")
@example(name="\u2025\uff0fa")  # becomes ../a when normalised
@example(name=".hidden")
@example(name="長" * 120)
def test_a_name_is_never_a_path(tmp_path_factory, name):
    outside = tmp_path_factory.mktemp("outside")
    shelf = Saves(outside / "a/b/home")
    try:
        save = opening(SCENARIO).save_as(name, shelf)
    except Refusal:
        assert files(outside) == {}
    else:
        assert save.folder.resolve().parent == shelf.folder.resolve()
        assert len(files(outside)) == len(files(save.folder))
        assert [shelf.find(each.name).folder for each in shelf.listings()] == [save.folder]

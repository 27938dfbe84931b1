"""Templates, weapons and parties: those that ship, and the GM's own over them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from tracker.engine.data_files import data_folder
from tracker.engine.errors import Malformed
from tracker.engine.text import fold
from tracker.engine.tree import Tree
from tracker.folders import home
from tracker.rules import load_rules

_SUFFIXES = (".yaml", ".yml")


class Stamp(NamedTuple):
    modified: int
    path: Path
    size: int


class Contents(NamedTuple):
    """What is usable in one library file, by section and name, and what is not."""

    sections: dict[str, dict[str, Tree]]
    problems: list[str]


class Library:
    """`data/ID/library.yaml`, then every `library/ID/*.yaml` in the GM's folder, oldest first.

    Before them all come the GM's files for the rule set's `kin`. Of entries that share a name,
    the last wins. A `live` library looks for changes at every use.
    """

    def __init__(self, rules_id: str, root: Path | None = None, *, live: bool = True) -> None:
        self._rules_id, self._live = rules_id, live
        self._shipped = data_folder(rules_id) / "library.yaml"
        self.folder = (root or home()) / "library" / rules_id
        self._files: dict[Stamp, Contents] | None = None
        self._merged: dict[str, dict[str, Tree]] = {}

    def section(self, name: str) -> Mapping[str, Tree]:
        files = self._current()
        if name not in self._merged:
            entries = (pair for file in files for pair in file.sections.get(name, {}).items())
            self._merged[name] = dict({fold(key): (key, tree) for key, tree in entries}.values())
        return self._merged[name]

    def problems(self) -> list[str]:
        """Each file or entry that had to be skipped, with its line and the reason."""
        return [problem for file in self._current() for problem in file.problems]

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """If a name raised inside as unknown may be that of a skipped entry, say what was."""
        try:
            yield
        except Malformed as error:
            if self._files and str(error).startswith("Unknown"):
                skipped = [f"Skipped in the library: {each}" for each in self.problems()]
                error.args = ("\n".join([str(error), *skipped]),)
            raise

    def own_files(self) -> list[Stamp]:
        """Oldest first."""
        return _files_in(self.folder)

    def _current(self) -> list[Contents]:
        if self._files is None or self._live:
            kin = (self.folder.with_name(each) for each in load_rules(self._rules_id).kin)
            borrowed = [stamp for folder in kin for stamp in _files_in(folder)]
            stamps = [*borrowed, *_stamps([self._shipped]), *self.own_files()]
            known = self._files or {}
            if stamps != list(known):
                self._merged = {}
            self._files = {stamp: known.get(stamp) or self._read(stamp.path) for stamp in stamps}
        return list(self._files.values())

    def _read(self, path: Path) -> Contents:
        from tracker.files.library_file import read_library_file  # PyYAML is slow to import

        return Contents(*read_library_file(path, self._rules_id, trusted=path == self._shipped))


def _files_in(folder: Path) -> list[Stamp]:
    return sorted(
        _stamps(each for each in folder.glob("[!.]*") if each.suffix.lower() in _SUFFIXES)
    )


def _stamps(paths: Iterable[Path]) -> Iterator[Stamp]:
    for path in paths:
        with suppress(OSError):  # gone since it was listed, or a link to nothing
            status = path.stat()
            if path.is_file():
                yield Stamp(status.st_mtime_ns, path, status.st_size)

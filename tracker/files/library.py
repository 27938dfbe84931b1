"""Templates, weapons, parties and maps: those that ship, and the GM's own over them."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from tracker.engine.data_files import data_folder
from tracker.engine.errors import Malformed
from tracker.engine.ruleset import Rules
from tracker.engine.text import clean, fold, match_word
from tracker.engine.tree import Tree, by_folded_key
from tracker.files.games import find_rules
from tracker.folders import home

HOUSE_RULES = "house-rules"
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
    """The game's own, then every `library/ID/*.yaml` in the GM's folder, oldest first.

    Between them come the GM's files for the rule set's `kin`, whose weapons take from ours only
    what they lack. Otherwise, of entries that share a name, the last wins.
    A `live` library looks for changes at every use.
    """

    def __init__(self, rules: Rules | str, root: Path | None = None, *, live: bool = True) -> None:
        self.rules, self._live = find_rules(rules) if isinstance(rules, str) else rules, live
        self._shipped = data_folder(self.rules.id) / "library.yaml"
        self.folder = (root or home()) / "library" / self.rules.id
        self._files: dict[Stamp, Contents] | None = None
        self._shut: set[str] = set()  # why each folder that cannot be listed cannot
        self._merged: dict[str, dict[str, Tree]] = {}
        self._house_rules: dict[str, str] = {}

    def section(self, name: str) -> Mapping[str, Tree]:
        # The app reads ahead in a thread, which may put a new `_merged` in place at any moment.
        files, merged = self._current(), self._merged
        if name not in merged:
            found: dict[str, tuple[str, Tree]] = {}
            ours: dict[str, tuple[str, Tree]] = {}
            for stamp, file in files.items():
                for key, tree in file.sections.get(name, {}).items():
                    if name == "weapons" and stamp.path.parent != self.folder and fold(key) in ours:
                        fields = by_folded_key(ours[fold(key)][1], key) | by_folded_key(tree, key)
                        tree = dict(fields.values())
                    found[fold(key)] = key, tree
                ours = dict(found) if stamp.path == self._shipped else ours
            merged[name] = dict(found.values())
        return merged[name]

    def scenery(self, name: str) -> Mapping[str, Any]:
        from tracker.files.maps import read_map_file, read_scenery
        from tracker.files.reading import typed_path

        rules, maps, path = self.rules, self.section("maps"), typed_path(name)
        if known := next((each for each in maps if fold(each) == fold(name.strip("'\""))), None):
            return read_scenery(rules, maps[known])
        if not (path.suffix or os.path.lexists(path)):
            return read_scenery(rules, maps[match_word("map", name, maps, prefix=True)])
        return read_map_file(rules, path)

    @property
    def house_rules(self) -> dict[str, Path]:
        """The GM's, and then any that ship with the game under other names."""
        own = self.own_house_rules
        shipped = self._sets_in(self._shipped.with_name(HOUSE_RULES))
        return own | {name: path for name, path in shipped.items() if name not in map(fold, own)}

    @property
    def own_house_rules(self) -> dict[str, Path]:
        """One folder serves every game."""
        return self._sets_in(self.folder.with_name(HOUSE_RULES))

    def _sets_in(self, folder: Path) -> dict[str, Path]:
        paths = sorted(each.path for each in self._files_in(folder))
        return {clean(path.stem): path for path in paths if clean(path.stem)}

    def read_house_rules(self, name: str) -> str:
        from tracker.files.house_rules import read_file

        if self._live or name not in self._house_rules:
            path = self.house_rules[match_word("set of house rules", name, self.house_rules)]
            self._house_rules[name] = read_file(self.rules, path)
        return self._house_rules[name]

    def problems(self) -> list[str]:
        """Each file or entry that had to be skipped, with its line and the reason."""
        return [*(each for file in self._current().values() for each in file.problems), *self._shut]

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

    def may_have_problems(self) -> bool:
        """Without reading any file."""
        return bool(self.own_files() or self._shut)

    def own_files(self) -> list[Stamp]:
        """Oldest first."""
        return self._files_in(self.folder)

    def _current(self) -> dict[Stamp, Contents]:
        if self._files is None or self._live:
            self._shut = set()
            kin = (self.folder.with_name(each) for each in self.rules.kin)
            borrowed = [stamp for folder in kin for stamp in self._files_in(folder)]
            first = [Stamp(0, self._shipped, 0)] if self.rules.source else _stamps([self._shipped])
            stamps = [*first, *borrowed, *self.own_files()]
            known = self._files or {}
            if stamps != list(known):
                self._merged = {}
            self._files = {stamp: known.get(stamp) or self._read(stamp.path) for stamp in stamps}
        return self._files

    def _files_in(self, folder: Path) -> list[Stamp]:
        try:
            paths = [each for each in folder.iterdir() if each.suffix.lower() in _SUFFIXES]
        except FileNotFoundError:
            return []
        except OSError as error:
            self._shut.add(f"{clean(str(folder))}: Cannot read it: {error.strerror}.")
            return []
        return sorted(_stamps(each for each in paths if not each.name.startswith(".")))

    def _read(self, path: Path) -> Contents:
        from tracker.files import library_file  # PyYAML is slow to import

        if (shipped := path == self._shipped) and self.rules.source:
            tree = self.rules.sections.get("library", "")
            return Contents(*library_file.read_library(self.rules.id, lambda: tree, self.rules))
        return Contents(*library_file.read_library_file(path, self.rules, trusted=shipped))


def _stamps(paths: Iterable[Path]) -> Iterator[Stamp]:
    for path in paths:
        with suppress(OSError):  # gone since it was listed, or a link to nothing
            status = path.stat()
            if path.is_file():
                yield Stamp(status.st_mtime_ns, path, status.st_size)

"""The saved encounters, by name."""

import os
import re
import shutil
import tempfile
import time
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.errors import Malformed, Refusal, quoted, unknown
from tracker.engine.state import Campaign, Event
from tracker.engine.text import clean, read_name
from tracker.folders import home
from tracker.storage.atomic import patiently, replace_file, sync_folder
from tracker.storage.changes import diff
from tracker.storage.documents import FORMAT, Head, SavedCommand, Stack, new_id
from tracker.storage.errors import NotSaved
from tracker.storage.save import Save
from tracker.storage.trash import Discard, Trash

_SLUG_BYTES = 200
_NOT_A_LETTER = re.compile("[^a-z0-9]")
_DEVICE = re.compile(r"(?:con|prn|aux|nul|(?:com|lpt)[0-9¹²³]) *(?:\..*)?", re.IGNORECASE)
# Joiners and variation selectors, which change only how a letter is drawn.
_UNSEEN = re.compile("[\u034f\u180b-\u180d\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]")


class Listing(NamedTuple):
    name: str
    modified: float
    rules: str = ""
    round: int = 0
    units: tuple[str, ...] = ()
    problem: str = ""
    id: str = ""
    campaign: Campaign | None = None
    clock: int = 0

    def matches(self, search: str) -> bool:
        """Whether every word is in its name, its rule set or a unit's name."""
        text = " ".join([self.name, self.rules, *self.units]).casefold()
        return all(word in text for word in search.casefold().split())


def slug(name: str) -> str:
    """A name as a file's name on any system. It is never a path or a device."""
    text = _shortened(_key(name))
    if not text:
        raise Malformed(f"The name {quoted(name)} needs a letter or a digit.")
    return f"{text}_" if is_device(text) else text


def is_device(file_name: str) -> bool:
    """Whether Windows keeps it for one, in every folder."""
    return bool(_DEVICE.fullmatch(file_name))


def _key(name: str) -> str:
    """What makes two names the same: their letters and digits, and the marks on those."""
    plain = unicodedata.normalize("NFKC", name if name.isascii() else _UNSEEN.sub("", name))
    text = " "
    for each in unicodedata.normalize("NFKC", plain.casefold()):
        is_mark = unicodedata.category(each).startswith("M")
        text += each if each.isalnum() or (is_mark and text[-1] != " ") else " "
    return "-".join(text.split())


def _shortened(key: str) -> str:
    data = key.encode()
    if len(data) <= _SLUG_BYTES:
        return key
    start = data[: _SLUG_BYTES - 9].decode(errors="ignore").rstrip("-")
    return f"{start}-{zlib.crc32(data):08x}"


def _markless(name: str) -> str:
    """How the first release spelt a folder."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "-".join("".join(each if each.isalnum() else " " for each in plain).split())


def _name_shown(title: str, filed_as: str) -> str:
    """Its own title, unless its folder was named by hand: a copy must not pass for the original."""
    ours = _key(filed_as) in (_shortened(_key(title)), _key(_markless(title)))
    return title if ours else filed_as


def _letters(text: str) -> str:
    return (_NOT_A_LETTER.sub("", text.lower()) if text.isascii() else _markless(text)).replace(
        "-", ""
    )


@lru_cache(maxsize=8)
def _spellings(name: str) -> set[str]:
    return {_letters(name), _letters(slug(name))}


def _is_called(name: str, folder: Path, filed_as: str) -> bool:
    """A folder's spelling only narrows the search, since without marks many names share one."""
    if _letters(filed_as) not in _spellings(name):
        return False
    try:
        shown = _name_shown(Save(folder).read().name, filed_as)
    except (Refusal, OSError):
        return _key(filed_as) in (_key(name), slug(name))
    return _key(shown) == _key(name)


class Saves:
    def __init__(self, root: Path | None = None) -> None:
        self.root = root or home()
        self.folder = self.root / "encounters"
        self._trash = Trash(self.root / "trash")

    def has(self, name: str) -> bool:
        return self._folder_of(name) is not None

    def find(self, name: str) -> Save:
        if folder := self._folder_of(name):
            return Save(folder)
        if self._discarded(name):
            raise Malformed(f"{quoted(name)} has been deleted. tracker restore brings it back.")
        raise unknown("encounter", name, [each.name for each in self.listings()])

    def free_name(self, name: str) -> str:
        stem = name[: limits.NAME - 6]
        names = (name if number == 1 else f"{stem} {number}" for number in count(1))
        return next(each for each in names if not self.has(each))

    def listings(self) -> list[Listing]:
        """Latest first. One that cannot be read is listed with its problem."""
        found = [listing_of(folder, folder.name) for folder in self._folders()]
        return sorted(found, key=lambda each: -each.modified)

    def names(self, hidden: bool = False) -> list[str]:
        """Of all that is in the folder, without a look at any of it."""
        with suppress(FileNotFoundError, NotADirectoryError):
            return [each for each in os.listdir(self.folder) if each.startswith(".") == hidden]  # noqa: PTH208
        return []

    def _folders(self) -> Iterator[Path]:
        return self.folder.glob("[!.]*/")

    def _folder_of(self, name: str) -> Path | None:
        usual = self.folder / slug(name)
        if usual.is_dir() and _is_called(name, usual, usual.name):
            return usual
        # One that was copied by hand may be called anything. Few names are worth a look inside.
        wanted = _spellings(name)
        likely = (self.folder / each for each in self.names() if _letters(each) in wanted)
        return next(
            (each for each in likely if each.is_dir() and _is_called(name, each, each.name)), None
        )

    def _free_folder(self, name: str) -> Path:
        """Choose it before checking the name, so that two who race for one name get one folder."""
        folder = self.folder / slug(name)
        while os.path.lexists(folder):  # another name's, spelt without its marks
            folder = folder.with_name(f"{folder.name}_")
        return folder

    def create(
        self, name: str, rules: str, state: dict[str, Any], events: list[Event], id: str = ""
    ) -> Save:
        def fill(save: Save) -> None:
            head = Head(FORMAT, id or new_id(), read_name(name), rules, 0, {}, Stack())
            save.write(save.history.record(head, SavedCommand(events, diff({}, state)), state))

        return self.build(name, fill)

    def build(self, name: str, fill: Callable[[Save], None]) -> Save:
        """Make an encounter aside and rename it into place, which cannot overwrite another."""
        target, draft = self._free_folder(read_name(name)), None
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            if not self.has(name):
                self._sweep_drafts()
                draft = Path(tempfile.mkdtemp(prefix=".new-", dir=self.folder))
                fill(Save(draft))
                patiently(draft.rename, target)
                sync_folder(self.folder)
                return Save(target)
        except OSError as error:
            if not target.exists():
                raise NotSaved(f"Not saved: {error.strerror}, in {self.folder}.") from None
        finally:
            if draft:
                shutil.rmtree(draft, ignore_errors=True)
        raise _taken(name)

    def _sweep_drafts(self) -> None:
        """Remove those that a kill left behind. A live one is only seconds old."""
        for draft in (self.folder / e for e in self.names(hidden=True) if e.startswith(".new-")):
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > 3600:
                    shutil.rmtree(draft)

    def rename(self, name: str, new: str) -> Save:
        save, new = self.find(name), read_name(new)
        target, holder = self._free_folder(new), self._folder_of(new)
        if holder and not holder.samefile(save.folder):
            raise _taken(new)
        save.read()  # one that cannot be read is refused before it is moved
        stays = _key(save.folder.name) == _key(target.name)
        moved = save if stays else save.move(target)  # fails if another has just taken the name
        try:
            with moved.locked():
                moved.write(_titled(moved.read(), new))
        except Refusal:
            if not stays:
                moved.move(save.folder)
            raise
        sync_folder(self.folder)
        return moved

    def duplicate(self, name: str, new: str) -> Save:
        """A copy with the whole history, which from now on goes its own way."""
        original, new = self.find(name), read_name(new)

        def fill(copy: Save) -> None:
            with original.locked():
                head = original.read()
                copy.history.folder.mkdir()
                for segment in original.history.folder.glob("[!.]*.json"):
                    if segment not in original.wreckage:
                        data = patiently(segment.read_bytes)
                        replace_file(copy.history.folder / segment.name, data)
            copy.write(replace(_titled(head, new), id=new_id(), recovery=""))

        return self.build(new, fill)

    def delete(self, name: str) -> None:
        """Move it to the trash. It need not be readable."""
        self._trash.put(self.find(name))

    def deleted(self) -> list[Listing]:
        """Latest first; `modified` is when each was deleted."""
        return [
            listing_of(each.folder, each.name)._replace(modified=each.when)
            for each in self._trash.contents()
        ]

    def restore(self, name: str) -> Save:
        """The last one deleted of that name. It takes a number if the name is in use again."""
        discard = self._discarded(name)
        if discard is None:
            raise unknown("deleted encounter", name, [each.name for each in self.deleted()])
        old = listing_of(discard.folder, discard.name).name
        new = self.free_name(old)
        save = Save(self._free_folder(new))
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            patiently(discard.folder.rename, save.folder)
        except OSError as error:
            raise NotSaved(f"Not restored: {error.strerror}, in {self.folder}.") from None
        sync_folder(self.folder)
        if new != old:
            with suppress(Refusal), save.locked():  # an unreadable one goes by its folder's name
                save.write(_titled(save.read(), new))
        return save

    def name_of(self, save: Save) -> str:
        """What it is listed as, readable or not."""
        return listing_of(save.folder, save.folder.name).name

    def _discarded(self, name: str) -> Discard | None:
        slug(name)  # refuses one that nothing can have
        return next((e for e in self._trash.contents() if _is_called(name, e.folder, e.name)), None)


def _titled(head: Head, name: str) -> Head:
    return replace(head, name=name, state={**head.state, "name": name})


def _taken(name: str) -> Malformed:
    return Malformed(f"There is already an encounter called {quoted(name)}.")


def listing_of(folder: Path, filed_as: str) -> Listing:
    save = Save(folder)
    modified = (save.stamp() or (0, 0, 0))[1] / 1e9
    name = filed_as
    try:
        head = save.read()
        name = _name_shown(head.name, filed_as)
        summary = msgspec.convert(head.state, _Summary)
    except (Refusal, OSError, msgspec.ValidationError) as error:
        return Listing(clean(name), modified, problem=clean(str(error)))
    units = tuple(clean(unit.name) for unit in (summary.units | summary.away).values())
    campaign = summary.campaign if summary.campaign and summary.campaign.owner == head.id else None
    facts = clean(head.rules), summary.round, units, "", head.id, campaign, summary.clock
    return Listing(clean(name), modified, *facts)


class _Named(msgspec.Struct):
    name: str


class _Summary(msgspec.Struct):
    """As much of a fight as the list shows, whatever its rule set."""

    round: int = 0
    units: dict[str, _Named] = {}
    away: dict[str, _Named] = {}
    campaign: Campaign | None = None
    clock: int = 0

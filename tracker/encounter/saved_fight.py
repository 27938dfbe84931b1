"""A fight that keeps up with its save, whoever else writes to it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tracker.crashes import contained
from tracker.engine.errors import Malformed, Refusal
from tracker.engine.order import Order
from tracker.engine.running.step import Done
from tracker.engine.state import AnyFight, Campaign, Event, clone
from tracker.engine.text import plural
from tracker.engine.views.board import Board
from tracker.files.games import rules_of_state
from tracker.files.library import Library
from tracker.storage.by_name import Saves
from tracker.storage.changes import apply, diff
from tracker.storage.documents import Head, SavedCommand
from tracker.storage.errors import Damaged, NotSaved, Unreadable
from tracker.storage.history import abandons_segments
from tracker.storage.save import Save


class Stale(Refusal):
    """Somebody else changed the fight while a command was half entered."""


class LogLine(NamedTuple):
    number: int  # of its command; the opening is 0
    event: Event


class SavedFight:
    """Whatever goes wrong in here comes out as a `Refusal`, and leaves the fight as it was."""

    head: Head
    fight: AnyFight

    def __init__(self, save: Save, *, read_only: bool = False) -> None:
        self.save = save
        self.read_only = read_only  # never writes, locks or repairs
        self.notice = ""  # for the GM, about a recovery; whoever shows it clears it
        self._swept = False
        self._lost = False  # the latest look at the save failed
        with contained():
            # The stamps of the head that is in memory, and of the one last looked at.
            self._stamp = self._seen = save.stamp()
            head = save.read()
            self.rules = rules_of_state(head.rules, head.state)
            self.library = Library(self.rules, save.folder.parent.parent)
            self._adopt(head, self._fight_in(head))
            if save.wreckage:
                self._tell_of_recovery()
                self._repair()

    @property
    def name(self) -> str:
        return self.head.name

    @property
    def commands_done(self) -> int:
        return self.head.done.depth - 1

    @property
    def saves(self) -> Saves:
        return Saves(self.save.folder.parent.parent)

    @property
    def campaign(self) -> Campaign | None:
        """Its tie to the fight before it. A copy of the fight has none."""
        link = self.fight.campaign
        return link if link and link.owner == self.head.id else None

    def board(self, side: str | None = None, midway: AnyFight | None = None) -> Board:
        with contained():
            return Board(self.rules, self.fight, side, midway)

    def log(self) -> Iterator[LogLine]:
        """Newest first, reading no more history than is taken."""
        stamp = self._stamp
        with contained():
            for depth, command in self.save.history.surviving(self.head.done):
                if isinstance(command, SavedCommand):
                    yield from (LogLine(depth - 1, event) for event in reversed(command.events))
                elif self.save.stamp() == stamp:
                    gap = Event(f"Some of the log is lost here: {command}.", tone="bad")
                    yield LogLine(depth - 1, gap)
                else:  # an undo may have removed the segment
                    raise Stale("The fight was changed from elsewhere while its log was read.")

    def undone(self, most: int) -> list[SavedCommand]:
        """What redo would bring back, the next first."""
        found = islice(self.save.history.surviving(self.head.undone), most)
        return [command for _, command in found if isinstance(command, SavedCommand)]

    def refresh(self) -> bool:
        """Follow what another program has saved. True if there is anything new to show.

        A save that cannot be followed is refused once, and not at every look.
        """
        with contained():
            if self.save.stamp() == self._seen:
                return False
            was_lost, self._lost = self._lost, True
            changed = self._catch_up()
            self._repair()
            self._lost = False
            return changed or was_lost or bool(self.notice)

    @contextmanager
    def _turn(self, doing: object = None) -> Iterator[None]:
        """This program's turn to write."""
        if self.read_only:
            raise NotSaved("This screen only watches the fight.")
        with contained(doing), self.save.locked():
            yield

    def _record(self, done: Done, dropped: list[Order]) -> None:
        # All that is saved is decoded first: what would not open again must not reach the disk.
        encoded = msgspec.json.encode(done.fight)
        fight = msgspec.json.decode(encoded, type=self.rules.fight_type)
        state = msgspec.json.decode(encoded)
        command = clone(SavedCommand(done.events, diff(self.head.state, state), done.order))
        head = self.save.history.record(self.head, command, state)
        self._adopt(self._write(replace(head, dropped=dropped)), fight)

    def _travel(self, steps: int) -> str:
        """Undo or redo, and say what."""
        history, head = self.save.history, self.head
        verb, step, most, which = "redo", history.redo, head.undone.depth, "the last"
        if steps < 0:
            verb, step, most, which = "undo", history.undo, self.commands_done, "the first"
        if abs(steps) > most:
            left = f"Only {plural(most, 'command')}" if most else "Nothing"
            raise Malformed(f"{left} to {verb}.")
        for taken in range(abs(steps)):
            try:
                head, command = step(head)
            except Damaged as damage:
                how_far = f"more than {plural(taken, 'command')}" if taken else "any further"
                raise Damaged(f"Cannot {verb} {how_far}: {damage}.") from None
        fight = self._fight_in(head)
        self._adopt(self._write(head), fight)
        many = f" {abs(steps)} commands, {which} of them" if abs(steps) > 1 else ""
        return f"{verb.capitalize()}ne{many}: {command.summary}"

    def _rewrite(self, count: int, commands: Sequence[SavedCommand]) -> list[SavedCommand]:
        """Put these in place of the latest commands, in one save. Gives those that they replace."""
        history, head, replaced = self.save.history, self.head, []
        for _ in range(count):
            head, command = history.undo(head)
            replaced.append(command)
        for command in map(clone, commands):
            head = history.record(head, command, apply(head.state, command.changes))
        fight, self._swept = self._fight_in(head), False
        self._adopt(self._write(head), fight)
        return replaced[::-1]

    def _write(self, head: Head) -> Head:
        head = self.save.write(replace(head, last_id=max(head.last_id, self.fight.last_id)))
        self._stamp = self._seen = self.save.stamp()
        if not self._swept or abandons_segments(self.head, head):
            self.save.history.sweep(head)
            self._swept = True
        return head

    def _catch_up(self) -> bool:
        stamp = self._seen = self.save.stamp()
        if stamp and stamp == self._stamp:
            return False
        # A head that was rebuilt and never saved has no sequence, and knows no more than the disk.
        old, head = self.head, self.save.read(self.head if self.head.sequence else None)
        if (head.id, head.rules) != (old.id, old.rules):
            raise Unreadable("This encounter has been renamed or deleted. Another has its name.")
        # Whole heads are compared, because a recovery or a backup can bring a sequence round again.
        if head != old:
            self._adopt(head, self._fight_in(head))
        if self.save.wreckage or head.recovery not in ("", old.recovery):
            self._tell_of_recovery()
        self._stamp = stamp
        return head != old

    def _repair(self) -> None:
        """If the disk refuses, the fight is still open, and its next save makes the repair."""
        if self.save.wreckage and not self.read_only:
            with suppress(NotSaved), self.save.locked():
                self._catch_up()
                if self.save.wreckage:
                    self.head = self._write(self.head)

    def _tell_of_recovery(self) -> None:
        self.notice = f"{self.head.recovery} Whatever was damaged is kept in {self.save.folder}"

    def _fight_in(self, head: Head) -> AnyFight:
        try:
            fight: AnyFight = self.rules.read_state(head.state)
        except msgspec.ValidationError as error:
            raise Damaged(f"{head.name} does not fit the {head.rules} rules: {error}.") from None
        return fight

    def _adopt(self, head: Head, fight: AnyFight) -> None:
        self.head, self.fight = head, fight

"""A player's seat in a terminal. Like the watching screen, it leads to nothing else."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Literal

from tracker.crashes import Bug, contained
from tracker.encounter import Encounter
from tracker.encounter.seats import Seats
from tracker.engine.commands import MORE
from tracker.engine.errors import Refusal
from tracker.engine.questions import Choice, Dial
from tracker.engine.state import Unit
from tracker.players.page_data import status
from tracker.players.seat import Offer
from tracker.players.taps import CANNOT, Tap, carry_out, seat_of
from tracker.screens.drawing.spans import Spans, clip, hint, key_lines
from tracker.screens.fight.board import POLL_SECONDS
from tracker.screens.fight.watch import WatchPage
from tracker.screens.inputs.by_question import following, input_for
from tracker.screens.inputs.choosing import UnitInput
from tracker.screens.inputs.dice import band_items
from tracker.screens.inputs.input import Button, Input, Signal
from tracker.screens.inputs.place import CursorInput
from tracker.screens.pages.page import KEY_NAMES
from tracker.screens.panes.log import Logged
from tracker.storage.errors import Damaged, NotSaved, Unreadable


class SeatPage(WatchPage):
    def __init__(self, encounter: Encounter, units: Sequence[Unit]) -> None:
        super().__init__(encounter, units[0].side)
        self._player = f"terminal {os.urandom(8).hex()}"
        Seats(encounter).sit(self._player, units)
        self._seat = seat_of(encounter, units[0].side, self._player)
        self._question: Input | None = self._input()

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS * 2, self._look_at_seats)

    def on_unmount(self) -> None:
        """After a dropped link it is not called, and the seat waits for the next login."""
        with suppress(Refusal):
            Seats(self.encounter).leave(self._player)

    def _look_at_seats(self) -> None:
        if Seats(self.encounter).seating != self._seat.seats.seating:
            self.attempt(self.follow)

    def follow(self) -> None:
        super().follow()
        before, self._seat = self._seat, seat_of(self.encounter, self.side or "", self._player)
        if self._seat.stamp != before.stamp:  # else what is half typed stays
            self._question, self.asking = following(self._question, self._input()), None
        if self._seat.wanted and not before.wanted and self.is_mounted:
            self.app.bell()

    def _input(self) -> Input | None:
        if (question := self._seat.question) is None:
            return None
        if question.kind in ("unit", "units"):
            return UnitInput(question, question.choices)
        return input_for(question, self._seat.board)

    # Keys

    @property
    def input(self) -> Input | None:
        return super().input or self._question

    def _tap(self, does: Literal["begin", "answer", "dial", "back", "cancel"], *words: str) -> None:
        try:
            tap = Tap(does, self._seat.stamp, *words)
            carry_out(self.encounter, self.side or "", self._player, tap)
        finally:
            self.follow()
            self._question = self._input()

    def _begin(self, offer: Offer) -> None:
        self._tap("begin", offer.command.verb, self._seat.board.units[offer.unit].key)

    @property
    def _keys(self) -> dict[str, Offer]:
        """Of several units' commands on one key, the selected unit's."""
        offers = sorted(self._seat.offers, key=lambda each: each.unit != self.view.selected)
        found: dict[str, Offer] = {}
        for each in sorted(offers, key=lambda each: not each.main):
            if key := each.command.key or "enter" * each.main:
                found.setdefault(key, each)
        return found

    def idle_key(self, key: str) -> None:
        if key in self._keys:
            self._begin(self._keys[key])
        elif more := {k: each for k, each in self._keys.items() if k[1:] and k[0] == key == MORE}:
            choices = [Choice(k, each.label, k) for k, each in more.items()]
            self.ask_more(choices, lambda k: self._begin(more[k]))
        elif key == ":" and (offers := self._seat.offers):
            units = self._seat.board.units
            choices = [
                Choice(str(n), f"{units[each.unit].name}: {each.label}", detail=each.command.help)
                for n, each in enumerate(offers)
            ]
            self.ask_choice("Which command?", choices, lambda n: self._begin(offers[int(n)]))
        elif key == "escape" and self._seat.may_cancel:
            self._tap("cancel")
        else:
            super().idle_key(key)

    def respond(self, key: str, response: str | Dial | Signal) -> None:
        if self.asking:
            super().respond(key, response)
        elif isinstance(response, Dial):
            self._tap("dial", response.key)
        elif isinstance(response, str):
            self._tap("answer", response)
        elif response is Signal.BACK and self._seat.may_go_back:
            self._tap("back")
        elif response in (Signal.BACK, Signal.CANCEL):
            if not self._seat.may_cancel:
                raise Refusal("Only the GM can take this back.")
            self._tap("cancel")
        elif response is Signal.PASSED:
            super().idle_key(key)

    def point(self, button: Button, x: int, y: int) -> bool:
        input, under = self.input, self._map.under(x, y, outside_too=False)
        if not (under and isinstance(input, CursorInput)):
            return False
        self.attempt(lambda: self.respond("", input.point(button, *under)))
        return True

    def attempt(self, act: Callable[[], object]) -> None:
        """A bug's report names the GM's folders."""
        super().attempt(partial(_discreetly, act))

    # Drawing

    def arrange_panes(self) -> None:
        self.view.pointer = self.input.pointer if isinstance(self.input, CursorInput) else None
        super().arrange_panes()

    def status(self) -> Spans:
        names = ", ".join(self._seat.board.units[each].name for each in self._seat.units)
        return [(f" {clip(names, 24)} ", "good bold reverse")] if names else super().status()

    def logged(self) -> Iterator[Logged]:
        waiting = self._seat.view.waiting
        yield from (Logged(*each, "┆") for each in reversed(waiting.so_far if waiting else ()))
        yield from super().logged()

    def idle_lines(self, width: int, height: int) -> list[Spans]:
        seat, waiting = self._seat, self._seat.view.waiting
        heading: Spans = [(status(seat.view), "plain bold")]
        if seat.wanted:
            heading = [(" Your move ", "good bold reverse"), (" ", "plain"), *heading]
        elif not seat.units:
            heading += [(" · This seat is no longer yours.", "warn")]
        keys = [hint(KEY_NAMES.get(key, key), each.label) for key, each in self._keys.items()]
        if waiting:
            heading += [(f" · {waiting.text}", "plain")] * bool(waiting.text)
            keys = band_items(waiting.roll) if waiting.roll else []
        keys += [hint("Esc", "cancel")] * seat.may_cancel + [hint(":", "all")] * bool(seat.offers)
        return [heading, *key_lines([*keys, *(a.hint for a in self.actions())], width, height - 1)]


def _discreetly(act: Callable[[], object]) -> None:
    try:
        with contained():
            act()
    except (Bug, Damaged, NotSaved, Unreadable):
        raise Refusal(CANNOT) from None

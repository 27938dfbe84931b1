"""The GM's side of the seats: who has one, who asks, and a question that is a player's."""

from functools import partial
from string import digits
from typing import TYPE_CHECKING

from tracker.encounter import Encounter
from tracker.encounter.seats import Seats
from tracker.engine.errors import Malformed
from tracker.engine.order import Order
from tracker.engine.questions import ROLL_ALL
from tracker.engine.state import Unit
from tracker.screens.drawing.spans import Spans, clip, hint, key_lines, paragraph
from tracker.screens.fight import turn_bar
from tracker.screens.fight.board import POLL_SECONDS
from tracker.screens.fight.command_page import CommandPage
from tracker.screens.inputs.input import Input

if TYPE_CHECKING:
    from tracker.web.server import Server


class HostPage(CommandPage):
    server: "Server | None" = None
    _stepped_in = False  # the GM is answering for the player whose command it is

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS * 2, self._look_at_seats)

    def _look_at_seats(self) -> None:
        if Seats(self.encounter).seating != self.seats.seating:
            self.attempt(self.follow)

    def follow(self) -> None:
        self.seats = Seats(self.encounter)
        super().follow()
        self._stepped_in = self._stepped_in and self.encounter.waiting is not None
        if self.server:
            self.app.call_after_refresh(self.server.room.look)  # the GM's own screen first

    def changed_elsewhere(self) -> None:
        """That a player has answered is no news, and what was said of their question is stale."""
        asked, seated = self._waiting, [each.unit.id for each in self.seats.taken]
        self._stepped_in = False
        super().changed_elsewhere()
        if (asked and (asked.question.to in seated or asked.order.author)) or self.awaited:
            self.message = None

    def turn_to(self, encounter: Encounter) -> None:
        if self.server:
            self.server.turn_to(encounter)
        super().turn_to(encounter)

    # The pages

    def serve(self, host: str) -> None:
        from tracker.web.server import Server

        self.server = Server(self.encounter, host)
        self.server.room.on_change = partial(self.call_later, self._heard)
        self.server.room.on_refusal = partial(self.call_later, self._refused_a_player)
        self.run_worker(self.server.run(), exit_on_error=False)

    def _heard(self) -> None:
        self.poll()
        self._look_at_seats()

    def _refused_a_player(self, reason: str) -> None:
        self.attempt(partial(self.tell, f"A player was sent to you: {reason}", "warn"))

    def stop_serving(self) -> None:
        if self.server:
            self.server.stop()
        self.server = None

    def go_home(self) -> None:
        self.stop_serving()
        self.tracker.go_home()

    def accept(self) -> None:
        if not (requests := self.seats.requests):
            raise Malformed("Nobody is asking for a seat. & shows the players' link.")
        self.seats.accept(requests[0])
        self.follow()
        self.tell(f"A player now has {requests[0].unit.name}.", "good")

    # A player's question

    @property
    def awaited(self) -> Unit | None:
        """The seated unit whose player is being asked."""
        waiting = self.encounter.waiting
        seated = (each.unit for each in self.seats.taken)
        return next((unit for unit in seated if waiting and unit.id == waiting.question.to), None)

    @property
    def _left_to_player(self) -> bool:
        """It came unbidden, so it must not take keys that the GM meant for something else."""
        waiting = self.encounter.waiting
        return bool(waiting and waiting.order.author and self.awaited and not self._stepped_in)

    @property
    def input(self) -> Input | None:
        return None if self._left_to_player and not self.asking else super().input

    def idle_key(self, key: str) -> None:
        waiting = self.encounter.waiting
        if not (waiting and self._left_to_player):
            super().idle_key(key)
        elif key == self.encounter.rules.commands["tell"].key:  # whole, so that it drops nothing
            self.ask_text("Tell the players:", None, self._narrate)
        elif key == "enter":
            self._stepped_in = True
        elif key in ("escape", "u") or (waiting.question.roll and key in (*digits, " ", ROLL_ALL)):
            self._stepped_in = True
            self.press("escape" if key == "u" else key)
        else:
            super().idle_key(key)

    def _answer(self, text: str) -> None:
        """The GM who rolls all of a player's dice does not mean to be asked for their own."""
        theirs = self.awaited
        super()._answer(text)
        waiting = self.encounter.waiting
        if (
            theirs
            and text.endswith(ROLL_ALL)
            and waiting
            and waiting.question.roll
            and not self.awaited
        ):
            super()._answer(ROLL_ALL)

    def _narrate(self, text: str) -> None:
        self.run(Order("tell", arguments={"text": text}, guided=True))

    # Drawing

    def idle_lines(self, width: int, height: int) -> list[Spans]:
        waiting, unit = self.encounter.waiting, self.awaited
        if not (waiting and unit):
            return turn_bar.lines(self, width, height, self._called_early())
        keys = [hint("Enter", "answer for them"), hint("Esc", "drop it"), hint(":", "command")]
        keys[1:1] = [hint("Space", "roll for them")] if waiting.question.roll else []
        prompt = paragraph(waiting.question.prompt, "plain", width, 2)[: max(0, height - 2)]
        gap: list[Spans] = [[]] * (height - 2 - len(prompt))
        heading = [(f"Waiting for {unit.name}'s player", "plain bold")]
        return [heading, *prompt, *gap, *key_lines(keys, width, 1)]

    def _called_early(self) -> str:
        """While an unseen unit has the turn, a side is told that the next one does."""
        active, seated = self.view.board.active, {e.unit.id: e.unit for e in self.seats.taken}
        for side in {each.side for each in seated.values()} if active else ():
            if (due := self.encounter.board(side).active) != active and due in seated:
                return f"unseen, so {seated[due].name}'s player is already called"
            if self.encounter.board(side).round_over:
                return "unseen, so the players read that the round is over"
        return ""

    def status(self) -> Spans:
        if requests := self.seats.requests:
            return [
                (f" Y seats a player as {clip(requests[0].unit.name, 14)} ", "warn bold reverse")
            ]
        if unit := self.awaited:
            return [(f" waiting for {clip(unit.name, 14)} ", "info bold reverse")]
        if (seated := self.seats.taken) or self.server:
            unserved = not self.server and any(not each.claim.terminal for each in seated)
            text = f"{len(seated)} seated · " + "& serves · " * unserved
            return [(text, "good" if self.server else "quiet"), *super().status()]
        return super().status()

"""The players' screen. It has no key that changes the fight or leads to another view."""

import shlex
from collections.abc import Sequence
from functools import partial

from tracker.players.following import Follower
from tracker.screens.drawing.spans import Spans, flow, hint
from tracker.screens.fight.board import POLL_SECONDS, BoardPage
from tracker.screens.pages.page import Action


class WatchPage(BoardPage):
    for_gm = False

    def on_mount(self) -> None:
        self._follower = Follower(self.encounter, self.side or "")
        self.set_interval(POLL_SECONDS * 2, self._move_on)

    def _move_on(self) -> None:
        """Into the campaign's next fight, with the party."""
        if later := self._follower.after(self.encounter):
            self.message = None
            self.attempt(partial(self.turn_to, later))

    def actions(self) -> Sequence[Action]:
        return [*self.viewing_actions(), Action("q", "quit", "Stop watching.", self.close_page)]

    def idle_lines(self, width: int, height: int) -> list[Spans]:
        keys = [hint("↑↓", "unit"), hint("PgUp", "older log"), *(a.hint for a in self.actions())]
        return [[(self.view.board.whose_turn, "plain bold")], *flow(keys, width)]


class FlippedPage(WatchPage):
    """The same inside the GM's app, for when the players can see the GM's screen."""

    def _move_on(self) -> None:
        """It shows the fight that the GM has open."""

    def poll(self) -> None:
        """The GM's page below has the same encounter, and may have been first to read a change."""
        super().poll()
        if self._shown is not self.encounter.fight:
            self.attempt(self.follow)

    def idle_key(self, key: str) -> None:
        super().idle_key("v" if key == "escape" else key)

    def actions(self) -> Sequence[Action]:
        back = Action("v", "back to the GM's view", "Return to the GM's view.", self.close_page)
        return [*self.viewing_actions(), back]

    def idle_lines(self, width: int, height: int) -> list[Spans]:
        command = shlex.join(["tracker", "watch", self.encounter.name, "--side", self.side or ""])
        elsewhere: Spans = [("On a screen of their own: ", "quiet"), (command, "plain")]
        return [*super().idle_lines(width, height), elsewhere]

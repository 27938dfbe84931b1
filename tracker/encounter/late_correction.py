"""After a late correction: the commands that were undone to reach it, to be given again.

Redo cannot bring them back, since they were saved as changes to another state. So each is run
afresh, with the dice that fell for it.
"""

from tracker.storage.documents import SavedCommand

MOST = 50
_PATIENCE = 10  # other commands, after which the offer is stale


class LateCorrection:
    def __init__(self) -> None:
        self.dropped: list[SavedCommand] = []  # the next to be offered first
        self.mistake: SavedCommand | None = None  # the one whose place was taken
        self.depth = 0  # the commands done when the offer was last touched

    def on_offer(self, depth: int) -> list[SavedCommand]:
        return self.dropped if depth - self.depth <= _PATIENCE else []

    def drop(self, undone: list[SavedCommand], depth: int) -> None:
        """A new command has taken the place of these."""
        self.dropped = ([each for each in undone if each.order] + self.on_offer(depth))[:MOST]
        self.mistake, self.depth = undone[0], depth

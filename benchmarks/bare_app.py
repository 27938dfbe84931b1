"""The yardstick: the least Textual app that saves a key durably, and echoes it."""

import os
from pathlib import Path

from textual import events
from textual.app import App, ComposeResult
from textual.widgets import Input


class Saving(Input):
    def on_key(self, event: events.Key) -> None:
        """Before the echo, as a command is saved before it is shown."""
        folder = Path(os.environ["TRACKER_HOME"])
        with (folder / "bare.tmp").open("w", encoding="utf-8") as file:
            file.write(self.value + event.key)
            file.flush()
            os.fsync(file.fileno())
        (folder / "bare.tmp").replace(folder / "bare")
        descriptor = os.open(folder, os.O_RDONLY)
        os.fsync(descriptor)
        os.close(descriptor)


class Bare(App[None]):
    def compose(self) -> ComposeResult:
        field = Saving(placeholder="ready")
        field.cursor_blink = False  # or a blink would be timed as a paint
        yield field


if __name__ == "__main__":
    Bare().run()

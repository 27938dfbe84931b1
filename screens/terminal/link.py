"""Surviving real terminals: links that drop, redirected output, and locales without UTF-8."""

import os
import select
import signal
import sys
import threading
from contextlib import suppress
from typing import TextIO


def screen() -> TextIO | None:
    """Whichever output goes to a terminal. Not by `isatty`, which Windows also says of NUL."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError, ValueError):
            os.get_terminal_size(stream.fileno())
            return stream
    return None


def draw_on_terminal() -> None:
    """Textual measures standard output and, but on Windows, draws on standard error."""
    if stream := screen():
        vars(sys).update(__stdout__=stream, __stderr__=stream)


def wants_ascii() -> bool:
    """Python treats the C locale as UTF-8, so the locale's own name has to be read."""
    names = ("LC_ALL", "LC_CTYPE", "LANG")
    settings = {name: os.environ.get(name, "") for name in names}
    if settings["LC_CTYPE"] == "C.UTF-8" and settings["LANG"] in ("C", "POSIX"):
        settings["LC_CTYPE"] = ""  # Python's own doing, not the user's
    locale = next(filter(None, settings.values()), "UTF-8")
    return bool(os.environ.get("TRACKER_ASCII")) or "utf8" not in locale.lower().replace("-", "")


def exit_on_hang_up() -> None:
    """With the terminal gone and SIGHUP ignored, Textual would spin for ever.

    Everything shown is saved already, and saves are atomic, so there is nothing to tidy.
    """
    if sys.platform == "win32":  # which ends a program when its console is closed
        return

    def watch() -> None:
        poller = select.poll()
        poller.register(0, select.POLLHUP | select.POLLERR)
        # Some systems cannot poll a terminal at all, and say so at once with POLLNVAL.
        if any(event & (select.POLLHUP | select.POLLERR) for _, event in poller.poll()):
            os._exit(128 + signal.SIGHUP)

    if hasattr(select, "poll"):
        threading.Thread(target=watch, name="hang-up", daemon=True).start()

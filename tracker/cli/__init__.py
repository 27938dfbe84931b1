"""The `tracker` command."""

import codecs
import errno
import gc
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from tracker import __version__
from tracker.engine.errors import Refusal, unknown
from tracker.folders import home

_READER_GONE = 141  # as a shell reports SIGPIPE, which Windows lacks

# Each subcommand's module is imported only when it is run, which keeps start-up short.
_MODULES = {
    "play": "playing",
    "watch": "playing",
    "join": "playing",
    "serve": "seating",
    "seats": "seating",
    "new": "fights",
    "do": "fights",
    "show": "fights",
    "log": "fights",
    "check": "fights",
    "simulate": "simulating",
    "balance": "balancing",
    "import": "exchange",
    "export": "exchange",
    "keep": "exchange",
    "list": "saves",
    "rename": "saves",
    "duplicate": "saves",
    "delete": "saves",
    "restore": "saves",
    "rules": "reference",
}


class Tracker(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        members = vars(import_module(f"{__name__}.{_MODULES[cmd_name]}")).values()
        commands = (each for each in members if isinstance(each, click.Command))
        return next(each for each in commands if each.name == cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _MODULES and not ctx.resilient_parsing:
            ctx.fail(str(unknown("command", args[0], _MODULES)))
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        """Click would give these the status 1, which tells a script that a command was refused."""
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            sys.exit(128 + signal.SIGINT)
        except OSError as error:
            if not _is_broken_pipe(error):
                raise
            for stream in filter(None, (sys.stdout, sys.stderr)):  # or flushing fails again at exit
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            sys.exit(_READER_GONE)


def _is_broken_pipe(error: OSError) -> bool:
    as_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return as_on_windows or isinstance(error, BrokenPipeError)


@click.group(
    "tracker",
    cls=Tracker,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="tracker")
@click.option("--no-mouse", is_flag=True, help="Leave the mouse to the terminal.")
@click.option("--ascii", "ascii_", is_flag=True, help="Draw with ASCII characters only.")
@click.pass_context
def tracker(context: click.Context, no_mouse: bool, ascii_: bool) -> None:
    """An encounter tracker for tabletop combat. With no command, opens the home screen."""
    home()  # a bad one is refused here, before anything can take it for a bug
    if _MODULES.get(context.invoked_subcommand or "play") != "playing":
        gc.enable()
    if context.invoked_subcommand is None:
        from tracker.cli.playing import open_home

        open_home()


def _prepare_output() -> None:
    """An encoding that lacks a character must not crash, nor lose the sign of a number."""
    codecs.register_error("stand-in", _stand_in)
    # Windows gives a pipe or a file its old code page, which has no minus sign and few alphabets.
    needs_utf_8 = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(encoding="utf-8" if needs_utf_8 else None, errors="stand-in")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    from tracker.screens.terminal.stand_ins import in_ascii

    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(in_ascii, error.object[error.start : error.end])), error.end


def main() -> None:
    # Importing, and copying a fight, make many objects and no garbage. Collecting at Python's
    # usual pace would take a fifth of the time of both.
    gc.set_threshold(20_000, 10, 10)
    gc.disable()  # until the subcommand is imported, or the app is painted
    _prepare_output()
    try:
        tracker()
    except Refusal as refusal:
        click.echo(str(refusal), err=True)
        sys.exit(1)
    except OSError as error:
        click.echo(f"{os.fsdecode(error.filename or 'tracker')}: {error.strerror}.", err=True)
        sys.exit(1)
    except Exception as error:
        from tracker.crashes import report

        click.echo(report(error), err=True)
        sys.exit(1)

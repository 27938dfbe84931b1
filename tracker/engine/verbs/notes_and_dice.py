"""Notes, loose dice, and who rolls."""

from typing import Annotated, Literal

from tracker.engine import limits
from tracker.engine.commands import Arg, command
from tracker.engine.dice import read_throw
from tracker.engine.errors import Malformed
from tracker.engine.questions import Ask
from tracker.engine.state import AnyFight, Unit
from tracker.engine.table import Table
from tracker.engine.text import signed

_FACES = Ask("roll", "the faces, if you rolled them yourself")


@command("note", key="'")
def note(
    fight: AnyFight,
    table: Table,
    actor: Unit | None,
    text: Annotated[str, Arg("Note:", verbatim=True)],
) -> None:
    """Write a line in the GM's log. `UNIT: note TEXT` also keeps it on the unit's sheet."""
    if actor:
        actor.notes = f"{actor.notes}; {text}" if actor.notes else text
        if len(actor.notes) > limits.LINE:
            raise Malformed(f"A unit's notes are at most {limits.LINE:,} characters long.")
    table.say(f"Note on {actor.name}: {text}" if actor else f"Note: {text}", tone="info")


@command("roll", key="R", asks=(_FACES,))
def roll(
    fight: AnyFight,
    table: Table,
    dice: Annotated[str, Arg("Which dice? (2D+1, 3d6, d20)", rest=True)],
) -> None:
    """Roll any dice, behind the screen: `2D+1`, `3d6`, `d20`."""
    throw, faces = read_throw(dice), []
    for each in throw:
        faces += table.dice(_FACES, each.number, str(each), sides=each.sides, unasked=True)
    plus = sum(each.plus for each in throw)
    total = sum(faces) + plus
    working = "+".join(map(str, faces)) + (f" {signed(plus)}" if plus else "")
    table.record(total=total, faces=faces)
    result = working if working == str(total) else f"{working} = {signed(total).lstrip('+')}"
    table.say(f"Rolled {'+'.join(map(str, throw))}: {result}.")


@command("dice")
def dice(
    fight: AnyFight, table: Table, who: Annotated[Literal["manual", "auto"], Arg("Who rolls?")]
) -> None:
    """Choose who rolls: `manual` asks for each die, and `auto` never does."""
    fight.auto_dice = who == "auto"
    text = "The tracker rolls the dice." if fight.auto_dice else "The tracker asks for each roll."
    table.say(text, tone="info")

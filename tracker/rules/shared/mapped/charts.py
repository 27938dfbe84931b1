"""Giving a side the whole plan, as a crew has of its own ship."""

from typing import Annotated

from tracker.engine.commands import Arg, command
from tracker.engine.errors import Malformed
from tracker.engine.questions import Choice
from tracker.engine.table import Table
from tracker.engine.text import match_word
from tracker.rules.shared.mapped.state import AnyMapped

_SIDE = Arg(choices=lambda table, actor: list(map(Choice, table.fight.sides)), free=True, rest=True)


@command("chart")
def chart(fight: AnyMapped, table: Table, side: Annotated[str, _SIDE] = "") -> None:
    """Show the players, or another side, the whole plan but nobody on it. Again takes it back."""
    if not fight.map:
        raise Malformed("This fight has no map.")
    side = match_word("side", side, fight.sides, prefix=True) if side else fight.players
    fight.explored.pop(side, None)
    fight.recalled.pop(side, None)
    if side in fight.charted:
        fight.charted.remove(side)
        table.say(f"The map of {side} shows only what it sees from now on.", tone="info")
    else:
        fight.charted.append(side)
        table.say(f"The map of {side} shows the whole plan, as it is now.", tone="info")

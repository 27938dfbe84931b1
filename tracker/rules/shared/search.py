"""Looking for enemies that the GM keeps `hidden`. Each game has its own roll for it."""

from collections.abc import Callable, Sequence
from typing import cast

from tracker.engine.commands import Command, Handler, Players, always, command
from tracker.engine.questions import Ask
from tracker.engine.table import Table
from tracker.rules.shared.mapped.state import M, MappedFight


def lurkers(fight: MappedFight[M], unit: M) -> list[M]:
    hiding = (foe for foe in fight.enemies(unit) if foe.hidden and not foe.down)
    return [foe for foe in hiding if fight.in_line(unit, foe)]


def worth_searching(fight: MappedFight[M], unit: M) -> bool:
    """Whether the fight goes on against somebody unseen, as the GM would let a side know."""
    return bool(lurkers(fight, unit))


def recon_command(roll: Ask) -> Callable[[Handler], Command]:
    """Players are always offered it, or the offer would tell them that somebody is hiding."""
    players = Players(offered=always)
    return command(
        "recon", key="r", turn=True, asks=(roll,), available=worth_searching, players=players
    )


def conclude(actor: M, found: Sequence[M], working: str, table: Table) -> None:
    """The first of `found` appears."""
    text = f"{actor.name} searches: {working}"
    own = actor.for_its_side(text) or f"{actor.name} searches{', in vain' * (not found)}."
    table.say(text, public=f"{actor.name} searches.", own=own, about=[actor])
    if table.guided and not lurkers(cast(MappedFight[M], table.fight), actor):
        table.say("  Nobody hidden is in its line of sight.", tone="quiet")
    if found:
        table.unhide(found[0])

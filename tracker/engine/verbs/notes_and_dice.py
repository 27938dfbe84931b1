"""Notes, lines of story, loose dice, and who rolls."""

import re
from typing import Annotated, Literal

from tracker.engine import limits
from tracker.engine.commands import Arg, command
from tracker.engine.dice import read_throw
from tracker.engine.errors import Malformed
from tracker.engine.questions import Ask
from tracker.engine.roster.names import giveaways, in_public
from tracker.engine.state import AnyFight, Campaign, Event, Unit
from tracker.engine.table import Table
from tracker.engine.text import fold, signed

FACES = Ask("roll", "the faces, if you rolled them yourself")


@command("note", key="'", away=True)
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


@command("tell", key='"')
def tell(
    fight: AnyFight,
    table: Table,
    text: Annotated[str, Arg("Tell the players:", verbatim=True, metavar="[SIDE] TEXT")],
) -> None:
    """Put a line of story in every side's log and the report, or only in that of the side named."""
    sides, to = fight.viewers, ""
    colon = ":" if table.guided else ":?"  # in the bar, a sentence may well begin with a side
    for side in sorted(sides, key=len, reverse=True):
        if match := re.fullmatch(rf'"?{re.escape(side)}"?{colon} +(.+)', text, re.IGNORECASE):
            sides, to, text = [side], f"To {side}: ", match[1]
            break
    if not text:
        raise Malformed("There is nothing to tell.")
    for side in sides:
        for word, unit in giveaways(fight, text).items():
            reason = f"{word} gives away {unit.name}, whom {side} know as {unit.alias}."
            table.require(unit.side == side, reason)
    if fight.campaign and fight.campaign.side in sides:
        _mind_old_masks(fight, fight.campaign, text, table)
    table.events.append(Event(to + text, fight.round, "info", dict.fromkeys(sides, text), "story"))
    for side in sides:
        if (heard := in_public(side, fight)(text)) != text:
            table.say(f"  To {side}, that reads: {heard}", tone="warn")


def _mind_old_masks(fight: AnyFight, campaign: Campaign, text: str, table: Table) -> None:
    """Of an earlier fight. Once the GM has overruled it, the name is known."""
    here = {fold(each.name) for each in fight.everyone.values()}
    for name, alias in list(campaign.masks.items()):
        own = set(name.split()) - set(alias.split())
        words = "|".join(re.escape(each) for each in own if each.istitle() and each[2:]) or "(?!)"
        said = re.search(rf"(?<!\w)(?:(?i:{re.escape(name)})|{words})(?!\w)", text)
        if said and fold(name) not in here:
            reason = f"That gives away {name}, whom {campaign.side} knew as {alias}."
            table.require(False, reason)
            del campaign.masks[name]


@command("roll", key="R", asks=(FACES,))
def roll(
    fight: AnyFight,
    table: Table,
    dice: Annotated[str, Arg("Which dice? (2D+1, 3d6, d20)", rest=True)],
) -> None:
    """Roll any dice, behind the screen: `2D+1`, `3d6`, `d20`."""
    table.say(f"Rolled {throw(dice, '', table)[1]}.")


def throw(text: str, purpose: str, table: Table) -> tuple[int, str]:
    """The total of such dice, and its working. With no purpose, nobody is asked for them."""
    kinds, faces = read_throw(text), []
    for each in kinds:
        prompt = f"{purpose}{each}"
        faces += table.dice(FACES, each.number, prompt, sides=each.sides, unasked=not purpose)
    plus = sum(each.plus for each in kinds)
    total = sum(faces) + plus
    working = "+".join(map(str, faces)) + (f" {signed(plus)}" if plus else "")
    table.record(total=total, faces=faces)
    result = working if working == str(total) else f"{working} = {signed(total).lstrip('+')}"
    return total, f"{'+'.join(map(str, kinds))}: {result}"


@command("dice")
def dice(
    fight: AnyFight, table: Table, who: Annotated[Literal["manual", "auto"], Arg("Who rolls?")]
) -> None:
    """Choose who rolls: `manual` asks for each die, and `auto` never does."""
    fight.auto_dice = who == "auto"
    text = "The tracker rolls the dice." if fight.auto_dice else "The tracker asks for each roll."
    table.say(text, tone="info")

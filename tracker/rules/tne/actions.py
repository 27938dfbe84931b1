"""What all actions share: whom they may be aimed at, how they are told, and how they end."""

from collections.abc import Sequence

from tracker.engine.errors import Malformed
from tracker.engine.meanings import Tone
from tracker.engine.questions import Ask
from tracker.engine.state import SECRET
from tracker.engine.table import Table
from tracker.rules.shared.sequence import end_turn
from tracker.rules.tne.character import Character
from tracker.rules.tne.state import Firefight

WHO = Ask("who", "the unit")


def end_action(fight: Firefight, actor: Character, table: Table) -> None:
    """Aim lasts for one action, whatever that is spent on."""
    actor.aiming = False
    end_turn(fight, actor, table)


def report(
    table: Table,
    unit: Character,
    text: str,
    public: str | None = None,
    *,
    tone: Tone = "plain",
    at: Character | None = None,
) -> None:
    """Log a unit's numbers for the GM and its own side, and `public` for the others who see it."""
    if not table.logging:
        return
    unseen = at is not None and not table.rules.sees(table.fight, unit.side, at)
    own = None if unseen else unit.for_its_side(text) if at else text
    if own and SECRET in own:  # what happened comes before its working
        own = public or f"{text.partition(':')[0]}."
    about = [unit, at] if at else [unit]
    table.say(text, tone=tone, public=public, about=about, own=own)


def one_of(table: Table, among: Sequence[Character], state: str, prompt: str) -> Character:
    """The unit that a command names nobody for: asked only if there is a choice."""
    if not among:
        raise Malformed(f"Nobody is {state}.")
    return table.unit(WHO, prompt, among) if among[1:] else among[0]


def armed(fight: Firefight, unit: Character) -> bool:
    return unit.gun is not None and unit.standing

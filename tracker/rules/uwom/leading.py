"""Heroes, and the figures that follow them."""

from typing import Annotated, cast

from tracker.engine.commands import Arg, command
from tracker.engine.errors import Malformed
from tracker.engine.naming import find_unit
from tracker.engine.table import Table
from tracker.engine.text import fold
from tracker.rules.uwom.state import Figure, Melee


def is_led(fight: Melee, figure: Figure) -> bool:
    """Whether it has a leader who is still up. One that has begun a turn finishes it."""
    if not figure.leader or fight.active == figure.id:
        return False
    return not fight.units[figure.leader].defeated


def followers(fight: Melee, hero: Figure) -> list[Figure]:
    return [each for each in fight.units.values() if each.leader == hero.id]


def objection(hero: Figure, figure: Figure) -> str:
    """Why the rules would not let this hero lead this figure, if they would not."""
    if not hero.hero:
        return f"{hero.name} is not a hero, and only a hero may lead."
    if figure.side != hero.side:
        return f"{figure.name} is not on {hero.name}'s side."
    if figure.hd > hero.hd:
        return f"{figure.name} has {figure.hd} Hit Dice, more than {hero.name}'s {hero.hd}."
    return ""


def _refuse_a_chain(hero: Figure, figure: Figure) -> None:
    """Not even by the GM's ruling: in a ring of leaders, nobody would ever have a turn."""
    if hero is figure:
        raise Malformed(f"{hero.name} cannot be its own leader.")
    if hero.leader:
        raise Malformed(f"{hero.name} follows a leader, and so cannot lead.")


def enlist(fight: Melee, figure: Figure, table: Table) -> None:
    """Turn the name that the GM wrote under `leader` into that hero."""
    hero = find_unit(fight, figure.leader)
    _refuse_a_chain(hero, figure)
    if (reason := objection(hero, figure)) and not fight.round:
        raise Malformed(reason)  # a scenario's error, which is given its line
    table.require(not reason, reason)
    figure.leader = hero.id


def _follow(fight: Melee, hero: Figure, figure: Figure, table: Table) -> None:
    _refuse_a_chain(hero, figure)
    reason = objection(hero, figure)
    table.require(not reason, reason)
    for each in followers(fight, figure):
        release(fight, each, table)
    figure.leader = hero.id
    table.announce(f"{figure.name} follows {hero.name}.", figure, hero, tone="info")


def release(fight: Melee, figure: Figure, table: Table) -> None:
    hero, figure.leader = fight.units[figure.leader], ""
    table.announce(f"{figure.name} no longer follows {hero.name}.", figure, hero, tone="info")


def set_leader(fight: Melee, figure: Figure, name: str, table: Table) -> None:
    if fold(name) not in ("", "none"):
        _follow(fight, find_unit(fight, name), figure, table)
    elif figure.leader:
        release(fight, figure, table)


def reconsider(fight: Melee, figure: Figure, before: Figure, table: Table) -> None:
    """After `set`: end each of its bonds that the rules no longer allow."""
    if (figure.hero, figure.side, figure.hd) != (before.hero, before.side, before.hd):
        for each in (figure, *followers(fight, figure)):
            if each.leader and objection(fight.units[each.leader], each):
                release(fight, each, table)


def _unled(fight: Melee, hero: Figure) -> list[Figure]:
    friends = (each for each in fight.allies(hero) if each.leader != hero.id)
    return [each for each in friends if not (each.defeated or objection(hero, each))]


def _leadable(table: Table, actor: Figure) -> list[Figure]:
    return _unled(cast(Melee, table.fight), actor)


def _led(table: Table, actor: None) -> list[Figure]:
    return [each for each in table.fight.units.values() if each.leader]


def _may_lead(fight: Melee, figure: Figure) -> bool:
    return figure.hero and not (figure.leader or figure.defeated) and bool(_unled(fight, figure))


@command("lead", key="kl", available=_may_lead)
def lead(
    fight: Melee,
    table: Table,
    actor: Annotated[Figure, Arg("Who leads?")],
    units: Annotated[list[Figure], Arg("{actor} leads whom?", choices=_leadable)],
) -> None:
    """Lead figures of the hero's own Hit Dice or fewer. They add their damage to its hits."""
    # A whole side may be named, and the hero is one of it.
    for figure in [each for each in units if each is not actor] or units:
        _follow(fight, actor, figure, table)


@command("dismiss")
def dismiss(
    fight: Melee,
    table: Table,
    units: Annotated[list[Figure], Arg("Who stops following?", choices=_led)],
) -> None:
    """Let followers take their own turns again."""
    led = [each for each in units if each.leader]
    if not led:
        raise Malformed("Nobody there has a leader.")
    for figure in led:
        release(fight, figure, table)

"""Pools of Hit Dice: rolled each round, grouped by colour, and worn down face for face."""

from typing import Annotated

from tracker.engine.commands import Arg, command
from tracker.engine.dice import check_count, read_face, split_faces
from tracker.engine.errors import Malformed
from tracker.engine.questions import Ask
from tracker.engine.table import Table
from tracker.engine.text import fold, match_word, plural, read_int
from tracker.rules.uwom.leading import is_led
from tracker.rules.uwom.state import MOST_HIT_DICE, Figure, Melee
from tracker.rules.uwom.tables import Special, Tables
from tracker.rules.uwom.wounds import hit_dice

POOL = Ask("pool", "the heroes' pools, as a round starts", sides=6, named=True, players=True)


def grouped(faces: list[int], book: Tables) -> list[tuple[Special, int]]:
    """Each colour among these faces with its count, highest first."""
    return [(book.on_d6[face], faces.count(face)) for face in sorted(set(faces), reverse=True)]


def in_words(faces: list[int], book: Tables) -> str:
    groups = (f"{each.colour} ×{n}" if n > 1 else each.colour for each, n in grouped(faces, book))
    return f"{', '.join(groups)} ({in_figures(faces)})" if faces else "no dice"


def in_figures(faces: list[int]) -> str:
    return ",".join(map(str, faces)) or "no dice"


def uncancelled(pool: list[int], other: list[int]) -> list[int]:
    """What is left of a pool when equal faces have cancelled one for one."""
    left = list(pool)
    for face in other:
        if face in left:
            left.remove(face)
    return left


def strikes_home(faces: list[int], book: Tables) -> bool:
    return faces.count(book.faces_by_colour["red"]) < len(faces)


def refresh(fight: Melee, figure: Figure, table: Table) -> None:
    """Roll a d6 for each Hit Die that it has left."""
    if fight.by_pools and figure.hd and not figure.defeated:
        _fill(figure, _roll(figure, hit_dice(fight, figure), table), table)
    else:
        figure.pool = []


def make_up(fight: Melee, figure: Figure, table: Table) -> None:
    """One that is mended before the fight begins rolls the dice that its wounds cost it."""
    if fight.round > 1 or fight.taken or figure.defeated or figure.away or not fight.by_pools:
        return
    if (more := hit_dice(fight, figure) - len(figure.pool)) > 0:
        _fill(figure, figure.pool + table.own_dice(more, 6), table)


def start_round(fight: Melee, table: Table) -> None:
    if not fight.by_pools:
        return
    if fight.round > 1:
        for figure in fight.away.values():
            figure.pool = []
        for figure in fight.units.values():
            refresh(fight, figure, table)
    elif unrolled := [e for e in fight.units.values() if not (e.pool or e.defeated)]:
        for figure in unrolled:  # a line for each would bury the scenario's own words
            figure.pool = sorted(_roll(figure, hit_dice(fight, figure), table), reverse=True)
        table.say("The first pools are rolled. 'pool' enters the players' own dice.", tone="quiet")
    _break_standstill(fight, table)


def _break_standstill(fight: Melee, table: Table) -> None:
    """Nobody could ever win a fight in which nobody has a die, so then each rolls one."""
    for each in fight.units.values():
        if each.pool and not (each.defeated or each.hidden or each.leader):
            return
    due = [each for each in fight.units.values() if not (each.defeated or is_led(fight, each))]
    seen = [each for each in due if not each.hidden]  # or the dice would betray an ambush
    if any(each.pool for each in seen) or len({each.side for each in seen}) < 2:
        return
    table.announce("Nobody has a Hit Die left, so each figure rolls one.", tone="info")
    for figure in due:
        if not figure.pool:
            _fill(figure, _roll(figure, 1, table), table)


def _roll(figure: Figure, count: int, table: Table) -> list[int]:
    """The players roll their own dice. A dozen orcs are not a dozen questions."""
    if not figure.hero:
        return table.own_dice(count, 6)
    prompt, colours = f"{figure.name}'s pool", figure.book.faces_by_colour
    return table.dice(POOL, count, prompt, by=figure, names=colours, open=True)


def _fill(figure: Figure, faces: list[int], table: Table) -> None:
    figure.pool = sorted(faces, reverse=True)
    if table.logging:
        _report(figure, table)


def _report(figure: Figure, table: Table) -> None:
    text = f"{figure.name}'s pool: {in_words(figure.pool, figure.book)}."
    table.say(text, tone="quiet", own=text, about=[figure])


def require_pools(fight: Melee) -> None:
    if not fight.by_pools:
        raise Malformed("This fight has no pools. 'option mode pools' brings them in.")


def set_dice(fight: Melee, figure: Figure, text: str, table: Table) -> None:
    require_pools(fight)
    count = read_int(text, "dice", 0, MOST_HIT_DICE)
    kept = figure.pool[:count]
    _fill(figure, kept + _roll(figure, count - len(kept), table), table)


def _read_faces(text: str, book: Tables) -> list[int]:
    """`6,5,5,2`, `6552`, `violet blue blue orange` or `none`."""
    faces, colours = [], book.faces_by_colour
    for word in [] if fold(text) == "none" else split_faces(text):
        if word.isdigit():
            faces += [read_face(digit, 6) for digit in word]
        else:
            faces.append(colours[match_word("colour", word, colours, prefix=True)])
    check_count(len(faces))
    return faces


def _rolling(table: Table, actor: None) -> list[Figure]:
    return [
        each for each in table.fight.units.values() if (each.hd or each.pool) and not each.defeated
    ]


def _active(table: Table, actor: None) -> Figure | None:
    return table.fight.units.get(table.fight.active or "")


@command("pool", key="kp", available=lambda fight, figure: fight.by_pools)
def pool(
    fight: Melee,
    table: Table,
    unit: Annotated[Figure, Arg("Whose pool?", choices=_rolling, default=_active)],
    faces: Annotated[str, Arg("Its faces? (6552, or colours: v b b o)", rest=True)],
) -> None:
    """Enter or correct a figure's pool: `6,5,5,2`, `6552`, colours, or `none`."""
    require_pools(fight)
    if unit.defeated:
        raise Malformed(f"{unit.name} is defeated, and has no pool.")
    rolled = _read_faces(faces, fight.book)
    has = plural(unit.hd, "Hit Die", "Hit Dice")
    table.require(
        len(rolled) <= max(unit.hd, len(unit.pool)), f"{unit.name} has {has}, not {len(rolled)}."
    )
    _fill(unit, rolled, table)

"""Danger zones: the bullets that missed, which stay live for the rest of the round."""

from math import hypot
from typing import Annotated, cast

from msgspec.structs import replace

from tracker.engine import moments
from tracker.engine.commands import Arg, command
from tracker.engine.errors import Malformed
from tracker.engine.meanings import Badge, Place
from tracker.engine.questions import Ask, Choice
from tracker.engine.table import Table
from tracker.rules.shared.mapped.state import place_of
from tracker.rules.tne.actions import report
from tracker.rules.tne.character import Character
from tracker.rules.tne.combat.hits import VOLLEY_ASKS, Salvo, land, roll_volley
from tracker.rules.tne.combat.shot import Shot, stray
from tracker.rules.tne.state import Firefight, Zone
from tracker.space import cells

ZONE = Ask("zone", "the danger zone's number")


def lay_zone(
    fight: Firefight,
    shooter: Character,
    victim: Character,
    shot: Shot,
    rolled: Salvo,
    table: Table,
) -> None:
    if table.unattended:  # only a GM exposes anybody to one
        return
    missed, share = len(rolled.faces) - len(rolled.hits), fight.book.fire.stray_share
    if not (dice := (missed + shot.lost) // share):
        return
    zone = Zone(
        name=_path(shooter, victim),
        width=shot.zone_width,
        volley=replace(shot.volley, dice=dice, target=stray(shot.target.total, fight.book)),
        suppressive=shot.intent.suppressive,
        spares=[shooter.id, victim.id],
        side=shooter.side,
        seen_by=table.witnesses([shooter, victim]),
        squares=_covered(fight, shooter, victim, shot.zone_width) if fight.map else [],
    )
    fight.zones.append(zone)
    spent = f"({missed} missed + {shot.lost} lost)" if shot.lost else f"{missed} missed"
    opening = f"  Danger zone, {zone.width} m wide"
    text = f"{opening}: {spent} ÷{share} = {_threat(zone)}."
    report(table, shooter, text, f"{opening}.", tone="warn", at=victim)


def _covered(fight: Firefight, shooter: Character, victim: Character, width: int) -> list[str]:
    """The squares in the shooter's sight that lie between the two, within the zone's width."""
    (x, y), (far_x, far_y) = place_of(shooter.at), place_of(victim.at)
    right, down = far_x - x, far_y - y
    length, half = hypot(right, down), max(1, width / fight.scale) / 2

    def inside(at: Place) -> bool:
        along, across = (
            (at[0] - x) * right + (at[1] - y) * down,
            (at[0] - x) * down - (at[1] - y) * right,
        )
        return 0 < along < right**2 + down**2 and abs(across) <= half * length

    in_sight = map(cells.place, cells.members(fight.plan.view(shooter.square) & fight.plan.floor))
    return [cells.place_name(at) for at in in_sight if inside(at)]


def squares(fight: Firefight, side: str | None) -> set[str]:
    known = (zone for zone in fight.zones if side is None or side in zone.seen_by)
    return {square for zone in known for square in zone.squares}


def _path(shooter: Character, victim: Character) -> str:
    return f"{shooter.name} → {victim.name}"


def _name(fight: Firefight, zone: Zone) -> str:
    """By the names that its units have now, unless one of them has left."""
    ends = [fight.units[each] for each in zone.spares if each in fight.units]
    return _path(*ends) if len(ends) == 2 else zone.name


def _threat(zone: Zone) -> str:
    return f"{zone.volley.dice}d20 ≤ {max(1, zone.volley.target)}"  # a 1 always hits


def notices(fight: Firefight, side: str | None) -> list[Badge]:
    badges = []
    for zone in fight.zones:
        if side is None or side in zone.seen_by:
            kind = "Suppressing" if zone.suppressive else "Danger zone"
            threat = f", {_threat(zone)}" if side in (None, zone.side) else ""
            badges.append(
                Badge(
                    kind,
                    "warn",
                    f"{kind} {_name(fight, zone)}: {zone.width} m{threat}",
                )
            )
    return badges


def _threatened(fight: Firefight, unit: Character) -> bool:
    return not unit.dead and any(unit.id not in zone.spares for zone in fight.zones)


def _offer_threatened(table: Table, actor: None) -> list[Character]:
    fight = cast(Firefight, table.fight)
    return [unit for unit in fight.units.values() if _threatened(fight, unit)]


def warn_of_zones(fight: Firefight, mover: Character, table: Table) -> None:
    """Whether its path crossed one is for the GM to say."""
    if _threatened(fight, mover):
        table.say(f"  If that crosses a danger zone, expose {mover.name}.", tone="quiet")


def _which_zone(fight: Firefight, unit: Character, table: Table) -> Zone:
    """Zones are numbered as they were laid. The latest that threatens the unit is the default."""
    numbered = {str(number): zone for number, zone in enumerate(fight.zones, 1)}
    threats = [n for n, zone in numbered.items() if unit.id not in zone.spares] or list(numbered)
    if not threats[1:]:
        given = table.tape.answer(ZONE.key) or threats[0]
        if given not in numbered:
            raise Malformed(f"zone must be a number from 1 to {len(numbered)}.")
        return numbered[given]
    choices = [
        Choice(number, _name(fight, zone), number if len(numbered) < 10 else "", _threat(zone))
        for number, zone in numbered.items()
    ]
    return numbered[table.choose(ZONE, f"Which zone is {unit.name} in?", choices, threats[-1])]


@command("expose", key="kz", label="danger zone", asks=(ZONE, *VOLLEY_ASKS), available=_threatened)
def expose(
    fight: Firefight,
    table: Table,
    unit: Annotated[
        Character, Arg("Who is in the danger zone, or enters it?", choices=_offer_threatened)
    ],
) -> None:
    """Roll a danger zone's dice against a unit that is in it or enters it."""
    if not fight.zones:
        raise Malformed("There is no danger zone this round.")
    table.require(not unit.dead, f"{unit.name} is already dead.")
    zone = _which_zone(fight, unit, table)
    table.require(
        unit.id not in zone.spares,
        f"The zone {_name(fight, zone)} threatens others, not {unit.name}.",
    )
    caught = f"{unit.name} is in the danger zone"
    rolled = roll_volley(
        fight, zone.volley, unit, f"{caught}: {_threat(zone)}", moments.PLAIN, table
    )
    text = f"{caught} {_name(fight, zone)}: {_threat(zone)}. {rolled}"
    table.say(text, public=f"{caught}: {rolled.summary}.", about=[unit])
    by = fight.everyone.get(zone.spares[0])
    land(
        fight, zone.volley, rolled._replace(verdict=moments.blow(table, by, unit)), unit, table, by
    )

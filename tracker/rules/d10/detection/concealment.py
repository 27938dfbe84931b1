"""Concealment: its AP, and how a unit loses it."""

from tracker.engine.errors import listed
from tracker.engine.questions import Ask
from tracker.engine.table import Table
from tracker.rules.d10.detection.sight import (
    delay,
    in_cover,
    lights,
    stance,
    under_cloak,
)
from tracker.rules.d10.position import fog
from tracker.rules.d10.position.ranges import distance
from tracker.rules.d10.rolls import D10, report_roll, roll_under
from tracker.rules.d10.skills import skill_level
from tracker.rules.d10.state import Exposure, Fighter, Skirmish

CONCEAL = Ask(
    "conceal", "the defence roll of a concealed unit that is hit", sides=D10, players=True
)
COVER = Ask("cover", "the defence roll for a round's concealment AP", sides=D10)


def cover_ap(fight: Skirmish, unit: Fighter, table: Table) -> int:
    """A concealed unit's defence AP for a round."""
    theatre = fight.options.theatre
    if fight.options.concealment == "fixed":
        return fight.book.cover_ap[theatre]
    result = roll_under(table, COVER, unit, skill_level(fight, unit, "defence"), "takes cover")
    points = result.face - (theatre == "planet") if result.success else 0
    text = f"  {unit.name} takes cover: {result}: {points} defence AP."
    table.say(text, own=None if fog.in_play(fight) else text, about=[unit])
    return points


def reveal(fight: Skirmish, unit: Fighter) -> None:
    """To all. Reports of it still matter to those beyond the offing."""
    unit.concealed_since = None
    unit.cloaked = unit.sheltered = False
    unit.veiled_from_sides, unit.veiled_from_units = [], []
    unit.exposures = [
        each for each in unit.exposures if each.side and each.closed is None and fight.offing
    ]


def give_away(fight: Skirmish, unit: Fighter) -> None:
    """Reveal a unit by its own doing."""
    reveal(fight, unit)
    fog.lift_shadows(fight, [unit])


def _enemies_by_side(fight: Skirmish, unit: Fighter) -> dict[str, list[Fighter]]:
    found: dict[str, list[Fighter]] = {}
    for each in fight.enemies(unit):
        if each.standing:
            found.setdefault(each.side, []).append(each)
    return found


def after_attacking(fight: Skirmish, unit: Fighter) -> str:
    """Give the attacker away, at once on a planet and in time in space. Words it for the log."""
    unit.fought_in = fight.round
    if not (in_cover(unit) or unit.unseen):
        return ""
    covered = under_cloak(unit) or stance(fight, unit) != "revealed"
    if covered and fight.options.theatre == "space":
        light = _light(fight, unit)
        if light.everywhere > fight.round:
            soonest = revealed_in(unit)
            if light not in unit.exposures:
                unit.exposures.append(light)
            if soonest and soonest <= light.everywhere:
                return ""
            return f"  {unit.name} will be revealed to all in round {light.everywhere}."
    give_away(fight, unit)
    return f"  {unit.name} is revealed." if covered else ""


def _light(fight: Skirmish, unit: Fighter) -> Exposure:
    by_hexes = fight.options.space_delay == "hexes"
    light = Exposure(round=fight.round, tick=fight.ticks, by_hexes=by_hexes)
    for observers in _enemies_by_side(fight, unit).values():
        spans = [(distance(fight, each, unit), each.id) for each in observers]
        light.ends += [min(spans)[1], max(spans)[1]]
        light.everywhere = max(light.everywhere, fight.round + delay(max(spans)[0], by_hexes))
    return light


def revealed_in(unit: Fighter) -> int | None:
    """The round by which an attack that it has made will have been seen by all."""
    return min((each.everywhere for each in lights(unit)), default=None)


def after_being_hit(fight: Skirmish, unit: Fighter, table: Table) -> None:
    """For a unit that is still up, and was concealed from its attacker."""
    purpose = "tries to stay concealed"
    result = roll_under(table, CONCEAL, unit, skill_level(fight, unit, "defence"), purpose)
    deed = f"  {unit.name} {purpose}"
    if result.success:
        report_roll(table, unit, deed, result)
    else:
        reveal(fight, unit)
        report_roll(table, unit, deed, result, "revealed", f"  {unit.name} is revealed.")


def start_round(fight: Skirmish, table: Table) -> None:
    """The light of old attacks arrives, and what nobody remembers is dropped."""
    shown = []
    for unit in fight.units.values():
        if unit.exposures:
            oldest = fight.round - fight.book.rounds_to_go_dark
            unit.exposures = [e for e in unit.exposures if e.closed is None or e.closed > oldest]
            if (when := revealed_in(unit)) and when <= fight.round:
                shown.append(unit)
                reveal(fight, unit)
    if shown:
        fog.lift_shadows(fight, shown)
        table.say(f"  Now revealed to all: {listed(unit.name for unit in shown)}.", tone="info")


def close_exposures(fight: Skirmish, unit: Fighter) -> None:
    """Those who had found it lose it, and count their rounds to darkness afresh."""
    for each in unit.exposures:
        if each.closed is None:
            each.closed = fight.round + 1

"""Whom an attack falls on: its one target, a list, or all around a hex."""

from tracker.engine.bookkeeping import kit
from tracker.engine.errors import Malformed
from tracker.engine.meanings import Place
from tracker.engine.questions import Ask, Pointing
from tracker.engine.table import Table
from tracker.rules.d10.combat.targeting import bar_to_attacking
from tracker.rules.d10.gear import Weapon
from tracker.rules.d10.state import Fighter, Skirmish
from tracker.space import cells
from tracker.space.hexes import geometry as hexes

ASK_HEX = "?"  # as `at`: choose it on the map
_HEX = Ask("hex", "the hex that a blast is centred on", players=True)


def victims(
    fight: Skirmish, actor: Fighter, named: list[Fighter], at: str, weapon: Weapon, table: Table
) -> list[Fighter]:
    """Begun by a key on a map, a blast at one unit is a blast at its hex."""
    if len(named) > 1:
        kit.check_targets(weapon, named)
    at = "" if (listed := kit.is_listed(table, named)) else at
    if at and (weapon.blast is None or not fight.map):
        raise Malformed("Only a weapon with a blast attacks a hex, and only on a map.")
    for target in () if at else named:
        if weapon.blast is None and target is actor:
            raise Malformed(f"{actor.name} cannot attack itself. To wound it, use damage.")
        friendly = weapon.blast is not None and target.side == actor.side and target.standing
        if not friendly and (bar := bar_to_attacking(fight, actor, target)):
            table.require(False, bar)
    if weapon.blast is None or listed or not (at or (fight.map and table.guided and not named[1:])):
        return named
    radius, centre = weapon.blast, (named or [actor])[0].hex

    def caught(place: Place) -> list[Fighter]:
        return table.known(_around(fight, cells.number(place), radius))

    if at == ASK_HEX:
        pointing = Pointing(
            cells.place(centre),
            lambda place: f"It would catch {kit.caught_in_words(actor, caught(place))}.",
            endangers=lambda place: [each.id for each in caught(place) if each.side == actor.side],
        )
        at = table.point(_HEX, f"Where does the {weapon.name} land?", pointing)
    if at:
        centre = fight.terrain.find(at)
        far = fight.offing is not None and hexes.distance(actor.hex, centre) > fight.offing
        table.require(not far, f"{cells.name(centre)} is beyond the offing of {fight.offing}.")
    return _around(fight, centre, radius)


def _around(fight: Skirmish, centre: int, radius: int) -> list[Fighter]:
    """Friends too, but not those behind an obstacle. The nearest to the centre come first."""
    terrain = fight.terrain
    reached = hexes.in_view(centre, terrain.obstacles, terrain.columns, terrain.rows, radius)
    caught = (u for u in fight.units.values() if u.standing and cells.holds(reached, u.hex))
    return sorted(caught, key=lambda unit: hexes.distance(unit.hex, centre))

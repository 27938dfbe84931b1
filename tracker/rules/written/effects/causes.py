"""Conditions and zones that a unit keeps up. A condition may have several causes."""

from collections.abc import Callable, Mapping
from typing import Protocol

from msgspec.structs import replace

from tracker.effects import deeds
from tracker.effects.adjusting import worded
from tracker.effects.expressions import expression
from tracker.effects.scene import Scene
from tracker.effects.scope import Scope
from tracker.engine.bookkeeping import conditions
from tracker.engine.errors import Malformed
from tracker.engine.questions import Ask
from tracker.engine.state import Condition
from tracker.engine.table import Table
from tracker.engine.text import fold, match_word
from tracker.rules.written.effects.fields import Deed
from tracker.rules.written.effects.passing import asked_as, check_taken, errand
from tracker.rules.written.outline.game import fight_of, game_of
from tracker.rules.written.outline.kinds import Declared
from tracker.rules.written.outline.state import Cause, Combat, Fighter, Zone
from tracker.space import cells


class Rolling(Protocol):
    """An effect of the game's own that has a roll."""

    takes: dict[str, Declared]

    def run(self, scene: Scene, unit: Fighter, ask: Ask | None) -> None: ...


def clear(text: str, scope: Scope) -> Deed:
    if "{" not in text:
        return deeds.clear(text, scope)
    fill = deeds.filled(text, scope)

    def deed(scene: Scene, unit: Fighter) -> None:
        if found := _condition(unit, fill(scene)[0]):
            conditions.lift(unit, found, scene.table)

    return deed


def hold(text: str, scope: Scope) -> Deed:
    scope.unit("it")
    name_in = _naming(text, scope)

    def deed(scene: Scene, unit: Fighter) -> None:
        name, keeper = name_in(scene), scene.it.id
        if found := _condition(unit, name):
            scene.table.say(f"  {unit.name} is {found.name}, now by {scene.it.name} too.")
        else:
            given = Condition(name=name, secret=scene.secret, keeper=keeper)
            conditions.give(scene.fight, unit, given, scene.table)
        unit.causes = [*_other_causes(unit, name, keeper), Cause(name, keeper)]
        scene.it.holds = list(dict.fromkeys([*scene.it.holds, (unit.id, name)]))

    return deed


def mark(text: str, scope: Scope) -> Deed:
    """The blast that the action has aimed; or with `within`, the ground round the unit."""
    words, radius = worded(r"(.+?)(?: within (.+))?", text).groups()
    name_in, reach = _naming(words, scope), expression(radius or "0", scope, int).get

    def deed(scene: Scene, unit: Fighter) -> None:
        fight, zone = fight_of(scene), Zone(unit.id, name_in(scene))
        if not fight.map or unit.away:
            return
        if radius:
            metres = (reach(scene) or 0) / game_of(scope).outline.in_a_metre
            zone.within = min(fight.squares_in(metres), cells.LARGEST)
        else:
            zone.squares = list(map(cells.name, cells.members(errand(scene).area)))
        others = [e for e in fight.zones if (e.keeper, e.name) != (zone.keeper, zone.name)]
        fight.zones = [*others, zone] if zone.within or zone.squares else fight.zones

    return deed


def release(text: str, scope: Scope) -> Deed:
    worded("", text)
    return lambda scene, unit: let_go(fight_of(scene), unit, scene.table)


def let_go(fight: Combat, holder: Fighter, table: Table) -> None:
    held, holder.holds = holder.holds, []
    fight.zones = [each for each in fight.zones if each.keeper != holder.id]
    for key, name in held:
        if unit := fight.everyone.get(key):
            _end(unit, name, holder.id, table)


def await_(rolls: Mapping[str, Rolling], text: str, scope: Scope) -> Deed:
    """Straight after a `hold`, the roll is against that cause."""
    effect, condition = worded("(.+?) against (.+)", text).groups()
    roll, name_in = match_word("effect with a roll", effect, rolls), _naming(condition, scope)
    takes = rolls[roll].takes
    check_taken(takes, scope, roll, strict=True)
    if odd := [name for name, each in takes.items() if each.value().kind not in (bool, int, str)]:
        raise Malformed(f"{roll} cannot be awaited, since its {odd[0]} is no number, word or flag.")

    def deed(scene: Scene, unit: Fighter) -> None:
        name, giver = name_in(scene), scene.it.id if scene.it else ""
        keeper = giver if unit.causes[-1:] == [Cause(name, giver)] else ""
        given = ((key, scene.names.get(fold(key), each.default)) for key, each in takes.items())
        terms = {key: value for key, value in given if value is not None}
        unit.causes = [*_other_causes(unit, name, keeper), Cause(name, keeper, roll, terms)]

    return deed


def resist(rolls: Mapping[str, Rolling], text: str, scope: Scope) -> Deed:
    key = worded(r"(?:as ([a-z]\w*))?", text)[1]
    ask = asked_as(key, scope) if key else None

    def deed(scene: Scene, unit: Fighter) -> None:
        for cause in list(unit.causes):
            if cause.roll in rolls and (found := _condition(unit, cause.condition)):
                text = f"{unit.name} tries to shake off being {found.name}."
                public = None if found.secret else text
                scene.table.say(text, tone="info", public=public, about=[unit])
                terms = {fold(name): value for name, value in cause.terms.items()}
                rolls[cause.roll].run(own := replace(scene, names=scene.names | terms), unit, ask)
                if own.names["success"]:
                    _end(unit, cause.condition, cause.keeper, scene.table)

    return deed


def _end(unit: Fighter, name: str, keeper: str, table: Table) -> None:
    """A condition with no keeper has a cause of its own, whether or not that is listed."""
    before, unit.causes = unit.causes, _other_causes(unit, name, keeper)
    if not (found := _condition(unit, name)):
        return
    others = [each.keeper for each in unit.causes if fold(each.condition) == fold(name)]
    if found.keeper == keeper and not others:
        conditions.lift(unit, found, table)
    elif unit.causes != before:
        found.keeper = others[0] if found.keeper == keeper else found.keeper
        table.say(f"  {unit.name} is still {found.name}, from another cause.", tone="warn")


def _naming(text: str, scope: Scope) -> Callable[[Scene], str]:
    fill = deeds.filled(text, scope)
    return lambda scene: deeds.condition_name(fill(scene)[0])


def _condition(unit: Fighter, name: str) -> Condition | None:
    return next((each for each in unit.conditions if fold(each.name) == fold(name)), None)


def _other_causes(unit: Fighter, name: str, keeper: str) -> list[Cause]:
    return [e for e in unit.causes if (fold(e.condition), e.keeper) != (fold(name), keeper)]

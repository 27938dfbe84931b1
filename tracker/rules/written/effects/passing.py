"""What one part of a game's rules hands to the next: names, and the command that is under way."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.effects.scene import Scene, Step
from tracker.effects.scope import KINDS, Scope
from tracker.engine.errors import Malformed, Refusal
from tracker.engine.moments import Verdict
from tracker.engine.questions import TRAIT_DICE, Ask, Dial, Prompt, Told
from tracker.engine.text import fold
from tracker.rules.written.dice.formulas import formula
from tracker.rules.written.dice.throwing import Fallen, throw
from tracker.rules.written.outline.game import game_of
from tracker.rules.written.outline.kinds import Declared
from tracker.rules.written.outline.state import Fighter

_DEEPEST = 12
_ERRAND = " "  # its place among a scene's names, none of which is this


class Errand(Struct):
    """A command, as far as it has got with one target."""

    dials: Callable[[], Sequence[Dial]] = tuple
    dm: int = 0
    record: dict[str, Any] = {}  # for the JSON's `last`
    thrown: dict[object, Fallen | int] = {}  # damage, rolled once for all
    deals: int = 0
    verdict: Verdict | None = None  # of the latest roll to hit
    key: Ask | None = None  # in place of a roll's own
    depth: int = 0
    area: int = 0  # the squares that its blast covers, on a map


def errand(scene: Scene) -> Errand:
    found: Errand = scene.names.get(_ERRAND) or scene.names.setdefault(_ERRAND, Errand())
    return found


def with_errand(scene: Scene, its: Errand) -> Scene:
    scene.names[_ERRAND] = its
    return scene


def facts(scene: Scene) -> dict[str, Any]:
    found = scene.names.copy()
    found.pop(_ERRAND, None)
    return found


def check_taken(takes: Mapping[str, Declared], scope: Scope, taker: str, *, strict: bool) -> None:
    """It takes the names that the caller has, and defaults for the rest.

    If it is `strict`, those must have been written.
    """
    here = {fold(name): value for name, value in scope.names.items()}
    for name, wanted in takes.items():
        kind, found = wanted.value().kind, here.get(fold(name))
        if found and found.kind is not kind and {found.kind, kind} != {int, bool}:
            raise Malformed(f"{taker} takes {name} as {KINDS[kind]}, and here it is not.")
        if not found and wanted.needed and strict:
            raise Malformed(f"{taker} needs {name}. Put let {name} = VALUE before it.")


def call(
    scene: Scene, unit: Fighter, takes: Mapping[str, Declared], its: Errand, **more: Any
) -> Scene:
    """A scene of the game's own, in which this unit is `it`."""
    its.depth = errand(scene).depth + 1
    if its.depth > _DEEPEST:
        raise Refusal(f"The game's effects call each other over {_DEEPEST} deep. Nothing changed.")
    scene.stage.work(scene, 10)
    names = {fold(name): scene.names.get(fold(name), e.default) for name, e in takes.items()}
    other = scene.other if unit is scene.it else scene.it
    inner = replace(scene, trait="", it=unit, other=other, names=names | more, changes=None)
    return with_errand(inner, its)


def run(steps: Sequence[Step], scene: Scene) -> None:
    for step in steps:
        step(scene)


def asked_as(key: str, scope: Scope) -> Ask:
    """Typed, its dice are `KEY=`."""
    asks = game_of(scope).asks_by_key
    return asks.setdefault(fold(key), Ask(key.lower(), f"the dice for {key.lower()}", players=True))


def worked(
    text: str, scope: Scope, key: str = "roll", *, totalled: bool = False
) -> Callable[[Scene], tuple[int, str]]:
    """A formula's total, and its working if it has dice. If `totalled`, `=` gives the whole."""
    cast_of, ask = formula(text, scope), asked_as(key, scope)
    if number := cast_of.number:
        return lambda scene: (number(scene), "")

    def work(scene: Scene) -> tuple[int, str]:
        if not (cast := cast_of(scene).gathered()).dice:
            return cast.plus, ""

        def prompt(fallen: Fallen) -> Prompt:
            what = scene.trait or key.replace("_", " ")
            who = f"{scene.it.name}, {what}" if scene.it else what.capitalize()
            whole = totalled and not fallen
            return Prompt(f"{who}: {cast}", errand(scene).dials(), None, None, Told(who), whole)

        asking = TRAIT_DICE._replace(players=not scene.secret) if scene.trait else ask
        if totalled and (total := scene.table.total(asking)) is not None:
            return total, ""
        fallen = throw(scene, cast, asking, prompt)
        return cast.natural(fallen) + cast.plus, cast.working(fallen)

    return work

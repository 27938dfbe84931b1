"""A game's effects all together: those that every written game has, and those that it defines."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from tracker.effects import blocks
from tracker.effects.adjusting import naming, worded
from tracker.effects.expressions import expression
from tracker.effects.reading import Trait, read_traits
from tracker.effects.scene import Scene, Step
from tracker.effects.scope import Scope
from tracker.effects.sentences import COMMON, Effect, on_a_unit
from tracker.engine.errors import Malformed
from tracker.engine.fields import read_value
from tracker.engine.moments import Value
from tracker.engine.questions import Ask
from tracker.engine.text import fold
from tracker.engine.tree import Tree, as_text, keyed_by, located
from tracker.rules.written.effects import causes, fields, sundries
from tracker.rules.written.effects.harm import Harm
from tracker.rules.written.effects.lets import read_lets
from tracker.rules.written.effects.passing import asked_as, call, check_taken, errand, run
from tracker.rules.written.effects.rolls import RESULTS, Roll
from tracker.rules.written.outline.game import Game
from tracker.rules.written.outline.kinds import ROLL_KEYS, identifier, read_all
from tracker.rules.written.outline.state import Fighter

_MOST_TIMES = 1_000


def body(keys: dict[str, Tree], scope: Scope, place: str) -> list[Step]:
    """Of an action or an effect: the roll that it has, if any, and then its `do`."""
    roll = {key: keys[key] for key in ROLL_KEYS if key in keys}
    with located(next(iter(roll.values()), "")):
        steps: list[Step] = [Roll(roll, scope, place, 0)] if roll else []
    return steps + blocks.steps_of(keys.get("do", []), scope, f"{place} do", 0)


class _Defined:
    """An effect of the game's own."""

    def __init__(self, verb: str, tree: Tree) -> None:
        written = tree if isinstance(tree, dict) else {"do": tree}
        self._verb, self._keys = (
            verb,
            keyed_by(written, verb, ("about", "takes", "let", "do", *ROLL_KEYS)),
        )
        self.takes = read_all(self._keys.get("takes", ""), "takes")
        self.results = RESULTS if self._keys.keys() & {"to hit", "check"} else {}
        self._steps: list[Step] = []
        about = read_value(str, self._keys.get("about", "the game's own"), "about")
        takes = f". It takes {', '.join(self.takes)}" * bool(self.takes)
        self.effect = on_a_unit("[as KEY]" * bool(self.results), about + takes, self._called)

    def read(self, game: Game) -> None:
        names = {name: each.value() for name, each in self.takes.items()}
        scope = game.scope("it", "target", "attacker", names=names)
        self._steps = [*read_lets(self._keys, scope)]
        self._steps += body(self._keys, scope, self._verb)

    def _called(self, text: str, scope: Scope) -> fields.Deed:
        key = worded(r"(?:as ([a-z]\w*))?", text)[1]
        ask = asked_as(key, scope) if key else None
        check_taken(self.takes, scope, self._verb, strict=True)
        for name, kind in self.results.items():
            naming(name, Value(kind, ""), scope)
        return lambda scene, unit: self.run(scene, unit, ask)

    def run(self, scene: Scene, unit: Fighter, ask: Ask | None) -> None:
        its = errand(scene)
        own = unit is scene.it or scene.it is None  # the modifier is not the target's
        inner = replace(its, key=ask or its.key, dm=its.dm * own, record=its.record if own else {})
        called = call(scene, unit, self.takes, inner)
        called.weapon = scene.weapon if unit is scene.it else None  # and so its own
        run(self._steps, called)
        scene.names |= {name: called.names.get(name) for name in self.results}
        its.deals = inner.deals


class GameDialect:
    def __init__(self, game: Game) -> None:
        self._game, self.harm = game, Harm(game)
        self.traits: dict[str, Trait] = {}
        harm, rolls = self.harm, dict[str, causes.Rolling]()
        self.effects = {
            "deal": on_a_unit("N", "damage, as its own blow", harm.deal),
            "damage": on_a_unit("N", "as the GM's command does", partial(harm.deal, blow=False)),
            "heal": on_a_unit("N", "likewise", harm.heal),
            "take": on_a_unit("N from POOL [then POOL]", "the rest is left", fields.take),
            "restore": on_a_unit("N to POOL [then POOL]", "up to its full", fields.restore),
            "set": on_a_unit("FIELD to VALUE", "or weapon.FIELD", fields.set_),
            "change": on_a_unit("FIELD by N", "a number, up or down", fields.change),
            "roll": COMMON["roll"]._replace(read=sundries.roll),
            "choose": on_a_unit(
                "NAME from A or B", "or from N to N. By default, the first", sundries.choose
            ),
            "grant": Effect("FLAG", "switches it on for the roll", sundries.grant, ("roll",)),
            "reveal": on_a_unit("", "it is hidden no more", sundries.reveal),
            "clear": on_a_unit("CONDITION", "ends one", causes.clear),
            "hold": on_a_unit("CONDITION", "gives one, which it keeps up", causes.hold),
            "mark": on_a_unit("NAME [within N]", "a zone, which it keeps up", causes.mark),
            "release": on_a_unit("", "ends all that it keeps up", causes.release),
            "await": on_a_unit(
                "EFFECT against CONDITION", "a roll that may end it", partial(causes.await_, rolls)
            ),
            "resist": on_a_unit(
                "[as KEY]", "makes each roll that it awaits", partial(causes.resist, rolls)
            ),
        }
        self._defined: list[_Defined] = []
        for key, tree in game.outline.section("effects").items():
            with located(key):
                verb = identifier(key).replace("_", " ")
                if verb in self.effects or verb in COMMON:
                    raise Malformed(f"{verb} is an effect already. Choose another name.")
                self._defined.append(defined := _Defined(verb, tree))
                self.effects[verb] = defined.effect
                rolls.update({verb: defined} if defined.results else {})
                game.flags.update(k for k, each in defined.takes.items() if each.kind == "flag")

    def read(self, actions: Callable[[], None]) -> None:
        """Traits come last, since they know all that is named before a roll to hit."""
        asked_as("roll", self._game.scope())
        for each in self._defined:
            each.read(self._game)
        self.harm.read()
        actions()
        self.traits = read_traits(self._game.outline.section("traits"), self._game.scope())

    def step(self, pairs: dict[str, Tree], scope: Scope, place: str, depth: int) -> Step | None:
        keys = keyed_by(pairs, "A step", (*blocks.KEYS, "times", *ROLL_KEYS))
        by_weapon = fold(str(keys.get("each", ""))) in ("weapon", "weapons")
        if by_weapon or "times" in keys:
            how = keys.pop("each" if by_weapon else "times")
            with located(how):
                times = None if by_weapon else expression(as_text(how, "times"), scope, int).get
            return partial(_repeated, times, blocks.steps_of(keys, scope, place, depth - 1)[0])
        if not (roll := {key: keys.pop(key) for key in ROLL_KEYS if key in keys}):
            return None
        if not keys:
            return Roll(roll, scope, place, depth)
        after = keys.get("do", [])
        keys["do"] = [roll, *(after if isinstance(after, list) else [after])]
        return blocks.Block(keys, scope, place, depth - 1).run

    def watched(self, step: Step, text: str, line: int | None) -> Step:
        return step if text.split()[0].lower() == "let" else self._game.watched(text, line, step)


def _repeated(times: Callable[[Scene], Any] | None, step: Step, scene: Scene) -> bool:
    """So many times, or else once for each weapon."""
    if times is None:
        scenes = [replace(scene, weapon=each) for each in scene.it.carried] if scene.it else []
    else:
        scenes = [scene] * min(int(times(scene) or 0), _MOST_TIMES)
    for each in scenes:
        scene.stage.work(scene, 10)
        step(each)
    return bool(scenes)

"""An action from inside: what it names, what bars it, what it costs and what it does."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.effects.blocks import steps_of
from tracker.effects.deeds import filled
from tracker.effects.expressions import expression
from tracker.effects.scene import Getter, Scene, Step
from tracker.effects.scope import Reads, Scope, Typed, row_of
from tracker.engine.bookkeeping import kit
from tracker.engine.errors import Malformed, unknown
from tracker.engine.fields import items_of
from tracker.engine.moments import Value
from tracker.engine.text import fold, plural
from tracker.engine.tree import Tree, as_pairs, as_text, located
from tracker.rules.written.actions.arms import Arms
from tracker.rules.written.actions.heading import Heading
from tracker.rules.written.effects.dialect import body
from tracker.rules.written.effects.lets import needed, read_lets
from tracker.rules.written.outline import ranges
from tracker.rules.written.outline.game import Game, fight_of, scene_of, still
from tracker.rules.written.outline.kinds import label
from tracker.rules.written.outline.sections import Pool
from tracker.rules.written.outline.state import Combat, Fighter, stir

Wording = Callable[[Scene], tuple[str, list[Any]]]
_DISTANT = re.compile(r"\b(?:distance|range)\b", re.IGNORECASE)


class Option(NamedTuple):
    """What an argument, an option or a reaction says beside its kind."""

    applies: Getter
    label: Wording | None
    auto: Getter | None
    steps: list[Step]


class Cost(NamedTuple):
    points: Getter
    pool: Pool


class Workings:
    def __init__(self, game: Game, heading: Heading) -> None:
        self._game, self.heading, keys = game, heading, heading.keys
        self.defaults = {fold(name): each.default for name, each in heading.given.items()}
        scope = self._scope()
        self._lets = read_lets(keys, scope)
        self._refusals: list[tuple[Getter, Wording]] = []
        self._too_far: list[Getter] = []
        self.arms, words = Arms(game, heading), heading.name.replace("_", " ")
        for reason_, tree in as_pairs(keys.get("refuse", ""), "refuse").items():
            with located(reason_):
                self._refusals.append((_value(tree, scope, bool), filled(reason_, _apart(scope))))
                self._too_far += [self._refusals[-1][0]] * bool(_DISTANT.search(str(tree)))
        # These come last, since the game's own words say more.
        if suits := self.arms.suits:
            reason = filled(f"{{it}} cannot {words} with the {{weapon.name}}.", scope)
            self._refusals.append((lambda scene: not suits(scene), reason))
        if "if" in keys:
            allowed = _value(keys["if"], game.scope("it"), bool)
            reason = filled(f"{{it}} cannot {words} now.", scope)
            self._refusals.append((lambda scene: not allowed(scene), reason))
        self._costs = list(self._read_costs(keys.get("cost", ""), scope))
        self._waiver = list(self._read_costs(heading.out_of_turn.get("cost", ""), scope))
        self._rounds = _value(keys.get("rounds", "1"), scope, int)
        self.prefers = _value(keys.get("prefer", "no"), _apart(scope), bool)
        wanted = _typed(keys["auto"], scope, int) if "auto" in keys else None
        self.wanted = wanted and wanted.get
        self.shunned = bool(wanted and wanted.fixed == 0)  # `auto: no`
        usual = f"{6 * game.outline.in_a_metre:.0f}"
        self.distance = _value(keys.get("distance", usual), scope, int)
        with located(says := as_text(keys.get("says", self._usual_line()), "says")):
            self._says = filled(says, _apart(scope)) if fold(says) not in ("", "none") else None
        self.options = {
            name: self._option(name, e.more, scope) for name, e in heading.given.items()
        }
        self._weighing = needed(self._lets, scope.reads.names | self.defaults.keys())
        self.chosen = {
            fold(name): each.auto
            for name, each in self.options.items()
            if each.auto and name not in heading.reactions
        }
        self.first = steps_of(keys.get("first", []), scope, f"{heading.name} first", 0)
        taken = game.watched(f"the action {heading.verb}", heading.line)
        self.steps = [taken, *body(keys, scope, heading.name)]
        self.last = steps_of(keys.get("last", []), scope, f"{heading.name} last", 0)

    def _scope(self) -> Scope:
        game, heading = self._game, self.heading
        names = {name: each.value() for name, each in heading.given.items()}
        names["tactic"] = Value(
            str, "how auto is playing it, if it is", None, ("none", *game.tactics)
        )
        names["dm"] = Value(int, "the GM's modifier for the situation")
        if heading.waiver:
            names[heading.waiver] = Value(bool, "it is out of turn")
            names["parted"] = Value(bool, "the target's last move left its side")
        if "on itself" in heading.keys:
            names["itself"] = Value(bool, "its weapon is one that it uses on itself")
        if heading.name == "move":
            names["zones"] = Value(dict, "", holds=(bool,))
            names["moved"] = Value(int, "")
            names["left_behind"] = Value(dict, "", holds=(bool,))
        if game.outline.bands and heading.target != "none":
            names["range"] = Value(str, "the attack's band", None, list(game.outline.bands))
        units = ["it"] * (not heading.by_gm) + ["target"] * (heading.target != "none")
        return game.scope(*units, names=names)

    def _usual_line(self) -> str:
        heading = self.heading
        if heading.by_gm or heading.name in ("move", "draw", "reload", "door"):
            return ""
        if re.search("'(to hit|check)':", str(heading.keys).lower()):
            return ""
        words = [heading.name.replace("_", " "), *(f"{{{each}}}" for each in heading.arguments)]
        return f"{{it}}: {' '.join(words)}{' → {target}' * (heading.target != 'none')}."

    def _read_costs(self, tree: Tree, scope: Scope) -> Iterator[Cost]:
        """`2 actions`, `weapon.speed ap`, or several with commas between."""
        pools = self._game.outline.pools
        for item in items_of(tree) if tree else ():
            with located(tree):
                words = as_text(item, "cost").split()
                cut = next(
                    (n for n in range(len(words)) if row_of(pools, "".join(words[n:]))), None
                )
                if cut is None:
                    raise unknown("pool", words[-1] if words else "", pools)
                points = _value(" ".join(words[:cut]) or "1", scope, int)
            yield Cost(points, row_of(pools, "".join(words[cut:])))

    def _option(self, name: str, keys: dict[str, Tree], scope: Scope) -> Option:
        with located(text := as_text(keys.get("label", ""), "label")):
            wording = filled(text, _apart(scope)) if text else None
        declared, auto = self.heading.given[name], None
        if "auto" in keys:
            own = _apart(scope) if name in self.heading.reactions else scope
            auto = _value(keys["auto"], own, declared.value().kind)
        steps = steps_of(keys.get("do", []), _apart(scope), f"{self.heading.name} {name}", 0)
        return Option(_value(keys.get("if", "yes"), _apart(scope), bool), wording, auto, steps)

    def scene(
        self,
        fight: Combat,
        actor: Fighter | None,
        target: Fighter | None = None,
        weapon: Any = None,
        given: Mapping[str, Any] = {},
        table: Any = None,
    ) -> Scene:
        """`given` is by folded name. Without a table it is for weighing, and has no more names."""
        scene = scene_of(table, actor) if table else still(fight, actor)
        scene.other, scene.weapon = target, weapon
        names = scene.names
        names["tactic"] = (table and actor and table.tactic(actor)) or "none"
        if actor and target and self._game.outline.bands:
            names["range"] = ranges.band(self._game, fight, actor, target)
        names["parted"] = bool(actor and target and actor.id in target.partings)
        if self.arms.inward and actor:
            names["itself"] = self.arms.is_inward(fight, actor, weapon)
        names |= self.defaults
        names |= given
        for each in self._lets if table else self._weighing:
            names[each.name] = each.get(scene)
        return scene

    def barred_by(self, scene: Scene) -> Wording | None:
        for holds, reason in self._refusals:
            if holds(scene):
                return reason
        return None

    def falls_short(self, scene: Scene) -> bool:
        """It would be refused for a reason that speaks of distance."""
        return any(holds(scene) for holds in self._too_far)

    def bar(self, scene: Scene) -> str:
        """Why it cannot be done, whatever it costs."""
        return reason(scene)[0] if (reason := self.barred_by(scene)) else ""

    def _due(self, scene: Scene) -> list[tuple[int, Pool]]:
        costs = self._waiver if scene.names.get(fold(self.heading.waiver)) else self._costs
        return [(max(0, int(points(scene) or 0)), pool) for points, pool in costs] if costs else []

    @property
    def costs_anything(self) -> bool:
        return bool(self._costs)

    def price(self, scene: Scene) -> str:
        return ", ".join(_points(n, pool) for n, pool in self._due(scene) if n)

    def lack(self, scene: Scene) -> str:
        """Why it cannot be paid for."""
        unit = scene.it
        for points, pool in self._due(scene):
            if (left := self._game.left(pool.name, unit)) < points:
                return f"That takes {_points(points, pool)}, and {unit.name} has {left}."
        if scene.weapon and self.heading.weapon:
            weapon = self._as_spent(scene)
            if weapon is not scene.weapon and not unit.counter_for(weapon):
                return f"{unit.name} has no one counter with {weapon.spends} in its name."
            return kit.bar_to_firing(unit, weapon, self.fired(scene))
        return ""

    def _as_spent(self, scene: Scene) -> Any:
        """The weapon, or a copy that spends the counter which was chosen in place of its own."""
        number = self.heading.spends and scene.names[fold(self.heading.spends)]
        return replace(scene.weapon, spends=str(number)) if number else scene.weapon

    def fired(self, scene: Scene) -> int:
        return max(0, int(self._rounds(scene) or 0))

    def allow(self, scenes: Sequence[Scene]) -> None:
        for scene in scenes:
            scene.table.require(not (bar := self.bar(scene)), bar)
        scenes[0].table.require(not (lack := self.lack(scenes[0])), lack)

    def pay(self, scene: Scene) -> None:
        if (unit := scene.it) is None:
            return
        for points, pool in self._due(scene):
            paid = min(points, left := self._game.left(pool.name, unit))
            setattr(unit, pool.own.attribute, left - paid)
            if paid and pool.own.lasts != "fight":
                scene.table.count(unit, label(pool.name), paid)
                text = f"{unit.name} spends {_points(paid, pool)}, and has {left - paid} left."
                scene.table.say(text, own=text, about=[unit])
        if scene.weapon and self.heading.weapon:
            kit.fire(unit, spent := self._as_spent(scene), scene.table, self.fired(scene))
            scene.weapon.ammo = spent.ammo
        unit.acts[self.heading.name] = unit.acts.get(self.heading.name, 0) + 1
        stir(fight_of(scene), unit)

    def announce(self, scene: Scene) -> None:
        if self._says and scene.table.logging:
            text, about = self._says(scene)
            scene.table.announce(text, *about)


def _points(points: int, pool: Pool) -> str:
    return plural(points, label(pool.name).removesuffix("s"), label(pool.name))


def _typed(tree: Tree, scope: Scope, kind: type) -> Typed:
    with located(tree):
        if not (text := as_text(tree, "An expression")).strip():
            raise Malformed("A value is needed here.")
        return expression(text, scope, kind)


def _value(tree: Tree, scope: Scope, kind: type) -> Getter:
    return _typed(tree, scope, kind).get


def _apart(scope: Scope) -> Scope:
    """For what a tactic does not weigh."""
    return scope.within(reads=Reads())

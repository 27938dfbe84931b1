"""A rule's body: for each, if, ask, roll, pay, and do."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from tracker.effects import sentences
from tracker.effects.deeds import filled
from tracker.effects.expressions import expression
from tracker.effects.scene import PLAIN_VERDICTS, Getter, Scene, Step
from tracker.effects.scope import Scope
from tracker.effects.values import counter_of
from tracker.engine.bookkeeping import kit
from tracker.engine.errors import Malformed, quoted, unknown
from tracker.engine.fields import read_value
from tracker.engine.questions import TRAIT_CHOICE
from tracker.engine.ruleset import rules_of
from tracker.engine.state import Unit
from tracker.engine.text import clean, fold, match_word
from tracker.engine.tree import Tree, as_pairs, as_text, line_of, located
from tracker.engine.verbs.kit import spend

KEYS = ("each", "if", "unless", "limit", "cost", "ask", "usually", "roll", "let", "do", "else")
_GATES = ("if", "unless", "roll", "let", "ask")
_DEEPEST = 8
_TIMES = {"once": 1, "twice": 2}
_GROUPS: dict[str, Callable[[Unit, Unit], bool]] = {
    "ally": lambda it, unit: unit.side == it.side and unit is not it,
    "enemy": lambda it, unit: unit.side != it.side,
    "unit": lambda it, unit: True,
}


@dataclass
class Price:
    """What must be left for a rule to run, and is used up when it does."""

    lacks: Callable[[Scene], str]
    pay: Step


class Block:
    """Its conditions, dice and question come as written."""

    def __init__(self, pairs: dict[str, Tree], scope: Scope, place: str, depth: int = 0) -> None:
        self._place, self._waiver = place, f" {place}"  # no name of a scene begins with a space
        self._group: Callable[[Unit, Unit], bool] | None = None
        self._gates: list[tuple[bool, Getter]] = []  # each with whether it troubles anybody
        self._prices: list[Price] = []
        self._tests: list[tuple[str, Getter]] = []  # each as it was written
        keys = {}
        for key, tree in pairs.items():
            with located(key):
                keys[match_word("key", key, KEYS)] = tree
        if not (keys.get("do") or keys.get("else")):
            raise Malformed("This does nothing. Give it a do.")
        self._usually = read_value(bool, keys.pop("usually", "no"), "usually")
        scope = scope.within()
        if "each" in keys:
            with located(keys["each"]):
                scope = self._each(as_text(keys.pop("each"), "each"), scope)
        outer = scope.within()
        for key, tree in keys.items():
            if key not in ("do", "else"):
                with located(tree):
                    for each in tree if key == "cost" and isinstance(tree, list) else [tree]:
                        self._read(key, as_text(each, key), scope)
        outer.names.update(scope.names)
        # A try is paid for though it fails: at its yes, or else before its dice.
        gates = [key for key in keys if key in _GATES]
        self._outright = len([*takewhile(("if", "unless").__contains__, gates)])
        first_roll = gates.index("roll") if "roll" in gates else len(gates)
        if self._prices:
            paid_at = gates.index("ask") + 1 if "ask" in gates else first_roll
            self._gates.insert(paid_at, (True, self._pay))
        self._do = steps_of(keys.get("do", []), scope, f"{place} do", depth)
        self._else = steps_of(keys.get("else", []), outer, f"{place} else", depth)
        # It gives whether anything came of it.
        self.run: Step = partial(self._run_for_each, self._group) if self._group else self._run

    def _each(self, text: str, scope: Scope) -> Scope:
        plurals = {"allies": "ally", "enemies": "enemy", "everyone": "unit", "units": "unit"}
        group = match_word("group", plurals.get(fold(text), text), _GROUPS)
        if group != "unit":
            scope.unit("it")
        self._group = _GROUPS[group]
        return scope.within(units={**scope.units, "them": "them"})

    def _read(self, key: str, text: str, scope: Scope) -> None:
        if key in ("if", "unless"):
            test = expression(text, scope, bool).get
            self._gates.append((False, test if key == "if" else lambda scene: not test(scene)))
            self._tests.append((f"{key} {clean(text)}", self._gates[-1][1]))
        elif key in ("roll", "let"):
            step = sentences.sentence(f"{key} {text}", scope)
            self._gates.append((key == "roll", lambda scene: step(scene) or True))
        elif key == "ask":
            self._gates.append((True, _asking(filled(clean(text), scope), self._usually)))
            self._tests.append(("", lambda scene: False))  # a no needs no explaining
        elif key == "cost":
            self._prices += (_cost(each, scope) for each in text.split(","))
        else:
            self._prices.append(_limit(text, self._place))

    def waive(self, scene: Scene) -> None:
        """By the GM's ruling, it runs in this scene without whatever it cannot pay."""
        scene.names[self._waiver] = [each for each in self._prices if not each.lacks(scene)]

    def _due(self, scene: Scene) -> list[Price]:
        due: list[Price] = scene.names.get(self._waiver, self._prices)
        return due

    def lacks(self, scene: Scene) -> str:
        """Why it cannot be paid for, if it cannot."""
        for price in self._due(scene):
            if reason := price.lacks(scene):
                return reason
        return ""

    def unmet(self, scene: Scene) -> str:
        """After a run of which nothing came: the condition that stopped it."""
        tests = () if self._group else self._tests
        return next((text for text, holds in tests if not holds(scene)), "")

    def is_idle(self, scene: Scene) -> bool:
        """It is certain, before any die or question, that nothing would come of it."""
        tests = () if self._group or self._else else self._tests[: self._outright]
        return not all(holds(scene) for _, holds in tests)

    def _run_for_each(self, group: Callable[[Unit, Unit], bool], scene: Scene) -> bool:
        fight, rules = scene.fight, rules_of(scene.table)
        scene.stage.work(scene, len(fight.units))
        units = [u for u in fight.units.values() if group(scene.it, u) and rules.standing(fight, u)]
        return sum(self._run(replace(scene, them=unit)) for unit in units) > 0

    def _pay(self, scene: Scene) -> bool:
        for price in self._due(scene) if scene.table.mode == "real" else ():
            price.pay(scene)
        return True

    def _run(self, scene: Scene) -> bool:
        unchecked, steps = bool(self._prices), self._do
        for troubles, gate in self._gates:
            if troubles and unchecked:
                if self.lacks(scene):
                    return False
                unchecked = False
            if not gate(scene):
                steps = self._else
                break
        for step in steps:
            step(scene)
        return bool(steps)


def steps_of(tree: Tree, scope: Scope, place: str, depth: int) -> list[Step]:
    """Effects, and rules within the rule."""
    steps: list[Step] = []
    dialect = sentences.dialect_of(scope.rules)
    for item in tree if isinstance(tree, list) else [tree]:
        with located(item):
            if isinstance(item, str):
                for text in sentences.split(item):
                    step = sentences.sentence(text, scope)
                    steps.append(dialect.watched(step, text, line_of(item)) if dialect else step)
                continue
            if depth >= _DEEPEST:
                raise Malformed(f"Rules are nested at most {_DEEPEST} deep.")
            inner = as_pairs(item, "A step"), scope, f"{place}{len(steps)}", depth + 1
            steps.append((dialect and dialect.step(*inner)) or Block(*inner).run)
    return steps


def _asking(fill: Callable[[Scene], tuple[str, list[Unit]]], usually: bool) -> Getter:
    """`auto` always says yes. The odds count on the usual answer."""

    def ask(scene: Scene) -> bool:
        table, unit, margin = scene.table, scene.it, scene.names.get("margin")
        if table.mode != "real":
            return usually
        prompt = who = f"{unit.name} ({scene.trait})".removesuffix(" ()") if unit else scene.trait
        if scene.changes and margin is not None and "damage" not in scene.names:
            prompt += f", {-margin} short" if margin < 0 else f", {margin} to spare"
        if scene.changes and scene.changes.verdict:
            who += f", after a {scene.changes.verdict}"
            if unit and unit.id == scene.changes.roller and (natural := scene.names.get("natural")):
                who, prompt = (f"{each} (rolled {natural})" for each in (who, prompt))
            prompt += f", a {scene.changes.verdict}" * (scene.changes.verdict not in PLAIN_VERDICTS)
        yes = usually or (table.tactic(unit) is not None if unit else bool(table.autopilot))
        asking, text = TRAIT_CHOICE._replace(players=not scene.secret), fill(scene)[0]
        # The margin would tell a player the other side's numbers.
        return table.confirm(asking, f"{prompt}: {text}", yes, by=unit, own=f"{who}: {text}")

    return ask


def _limit(text: str, place: str) -> Price:
    match = re.fullmatch(
        r"(once|twice|[0-9]{1,4})(?: times?)? (?:a|per|each) (fight|round)", text.lower()
    )
    if not match:
        raise Malformed(f"{quoted(text)} is no limit. Write once a fight, or 3 a round.")
    most, by_round = _TIMES.get(match[1]) or int(match[1]), match[2] == "round"

    def used(scene: Scene) -> tuple[str, int, int]:
        key, period = f"{scene.it.id if scene.it else ''} {place}", scene.fight.round * by_round
        then, times = scene.fight.traits_used.get(key, (period, 0))
        return key, period, times * (then == period)

    def pay(scene: Scene) -> None:
        key, period, times = used(scene)
        scene.fight.traits_used[key] = period, times + 1

    return Price(lambda scene: f"it is for {text}" * (used(scene)[2] >= most), pay)


def _unusable(scene: Scene) -> str:
    """One that counts nothing has nothing to pay with."""
    unit, weapon = scene.it, scene.weapon
    able = weapon and (weapon.magazine or unit.counter_for(weapon)) and unit.can_use(weapon)
    return "" if able else f"it costs a use of the weapon, and {unit.name} has none"


def _cost(text: str, scope: Scope) -> Price:
    scope.unit("it")
    if fold(text) == "weapon" and "weapon" not in map(fold, scope.counters):
        return Price(_unusable, lambda scene: kit.fire(scene.it, scene.weapon, scene.table))
    figures = re.findall(r"(?<!\S)[0-9]{1,6}(?!\S)", text)
    points, word = (
        int(figures[0]) if figures else 1,
        re.sub(r"(?<!\S)[0-9]+(?!\S)", "", text, count=1),
    )
    known = {fold(each): each for each in (*scope.counters, *scope.rules.spendable)}
    if fold(word) not in known:
        advice = "A counter of your own must be listed under counters."
        raise Malformed(f"{unknown('cost', word.strip(), known.values())} {advice}")
    pool = known[fold(word)]
    own = scope.rules.vocabulary.values.get(pool) if scope.rules.source else None

    def lacks(scene: Scene) -> str:
        left = counter_of(scene.it, fold(pool))
        if own and own.get:
            left = own.get(scene.fight, scene.it) or 0
        elif pool in scope.rules.spendable:
            pools = scope.rules.row(scene.fight, scene.it, None).pools
            left = next((each.value for each in pools if each.name == pool), 0)
        return f"it costs {points} {pool}, and {scene.it.name} has {left}" * (left < points)

    def pay(scene: Scene) -> None:
        spelt = (each.name for each in scene.it.counters if fold(each.name) == fold(pool))
        if points:
            spend.handler(scene.fight, scene.table, scene.it, next(spelt, pool), points)

    return Price(lacks, pay)

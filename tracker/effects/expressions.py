"""Conditions and amounts, compiled to closures.

Python's parser finds the shape, and nothing of Python runs: every name is the scope's, and is
checked here, with its kind. There are no loops, dice or powers.
"""

import ast
import operator
import re
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

from tracker.effects.scene import Getter, Scene
from tracker.effects.scope import KINDS, DiceText, Scope, Typed, constant
from tracker.engine import limits
from tracker.engine.dice import average
from tracker.engine.errors import Malformed, quoted, unknown
from tracker.engine.state import BaseWeapon, Unit
from tracker.engine.text import fold, match_word, number_in

LONGEST = 300
_DEEPEST = 20
_TOKEN = re.compile(r"""\s*("[^"\\]*"|'s\b|'[^'\\]*'|\w+|[<>!=*/]=|\*\*|//|\S)""")
_DICE = re.compile(r"[0-9]+d[0-9]*|d[0-9]+", re.IGNORECASE)
_KEYWORDS = ("and", "or", "not", "is", "in", "if", "else")
_SPELLINGS = {"=": "==", "has": "is", "'s": ".", "≥": ">=", "≤": "<=", "≠": "!=", "×": "*"}
_SPELLINGS |= {"÷": "/", "−": "-", "^": "**", "true": "yes", "false": "no"}
_PLAIN = str.maketrans("“”‘’", "\"\"''")
_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda one, other: one // other if other else 0,
    ast.Mod: lambda one, other: one % other if other else 0,
}
_ORDERS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {"min": min, "max": max, "abs": abs}
_NEARBY = {"allieswithin": True, "enemieswithin": False}


def expression(text: str, scope: Scope, kind: type | None = None) -> Typed:
    found = _Compiler(scope).compile(_parse(text), 0)
    if kind is bool and found.kind is int:
        return Typed(bool, found.get, fixed=found.fixed)
    if kind and found.kind is not kind and (kind, found.kind) != (int, bool):
        raise Malformed(f"{quoted(text)} is {KINDS[found.kind]}, and {KINDS[kind]} is needed.")
    return found


def _parse(text: str) -> ast.expr:
    if len(text) > LONGEST:
        raise Malformed(f"An expression is at most {LONGEST} characters long.")
    tokens: list[str] = []
    for typed in _TOKEN.findall(text.translate(_PLAIN)):
        token = typed if typed[0] in "\"'" and typed != "'s" else typed.lower()
        token = _SPELLINGS.get(token, token)
        if _DICE.fullmatch(token):
            raise Malformed(
                f"Dice cannot stand here. Give roll: {typed} first, and then use rolled."
            )
        if token[0].isalpha() and token not in _KEYWORDS:
            # The mark keeps Python's own words out of the way. `knocked down` is one name.
            joins = tokens and tokens[-1].startswith("_")
            token = f"{tokens.pop()}_{token}" if joins else f"_{token}"
        tokens.append(token)
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(" ".join(tokens).replace(" . ", "."), mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        raise Malformed(
            f"{quoted(text)} cannot be read. Write it like: hp / 2 + 1, or hp < 3 and not down."
        ) from None


def _word(node: ast.expr) -> tuple[str, bool] | None:
    """A word that stands for itself, such as `very-long`, and whether it was in quotes."""
    match node:
        case ast.Constant(value=str() as text):
            return text, True
        case ast.Constant(value=int() as figure):
            return str(figure), True
        case ast.Name(id=name):
            return name.removeprefix("_"), False
        case ast.BinOp(left, ast.Sub(), ast.Name(id=name)) if start := _word(left):
            return f"{start[0]}-{name.removeprefix('_')}", False
    return None


def _applied(function: Callable[..., Any], *parts: Getter) -> Getter:
    """Not known if any part is not."""
    first, second, most = parts[0], parts[-1], limits.NUMBER

    def of_two(scene: Scene) -> Any:
        if (one := first(scene)) is None or (other := second(scene)) is None:
            return None
        return found if -most <= (found := function(one, other)) <= most else _bounded(found)

    def of_any(scene: Scene) -> Any:
        values = [part(scene) for part in parts]
        return None if None in values else _bounded(function(*values))

    return of_two if len(parts) == 2 else of_any


def _bounded(number: Any) -> Any:
    return max(-limits.NUMBER, min(number, limits.NUMBER))


class _Compiler:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def compile(self, node: ast.expr, depth: int) -> Typed:
        if depth > _DEEPEST:
            raise Malformed(f"An expression is nested at most {_DEEPEST} deep.")
        inner = partial(self._inner, depth=depth + 1)
        match node:
            case ast.Constant(value=int() | float() as number) if abs(number) <= limits.NUMBER:
                return constant(int, number)
            case ast.Constant(value=str() as text):
                return constant(str, text)
            case ast.Name(id=name):
                return self._scope.name(name.removeprefix("_"))
            case ast.Attribute(value=owner, attr=name):
                return self._scope.part(self.compile(owner, depth + 1), name.removeprefix("_"))
            case ast.Subscript(value=owner, slice=key):
                return self._scope.row(self.compile(owner, depth + 1), self.compile(key, depth + 1))
            case ast.UnaryOp(ast.Not(), operand):
                test = inner(operand, bool)
                return Typed(bool, lambda scene: not test(scene))
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                signed = operator.neg if isinstance(sign, ast.USub) else operator.pos
                return Typed(int, _applied(signed, inner(operand, int)))
            case ast.BinOp(left, op, right) if type(op) in _ARITHMETIC:
                return Typed(
                    int, _applied(_ARITHMETIC[type(op)], inner(left, int), inner(right, int))
                )
            case ast.BoolOp(op, values):
                return Typed(
                    bool, _joined(isinstance(op, ast.And), [inner(e, bool) for e in values])
                )
            case ast.Compare(left, ops, rights):
                pairs = zip([left, *rights], ops, rights, strict=False)
                return Typed(
                    bool, _joined(True, [self._compare(*pair, depth + 1) for pair in pairs])
                )
            case ast.IfExp(condition, then, otherwise):
                holds, yes = inner(condition, bool), self.compile(then, depth + 1)
                so, no = yes.get, inner(otherwise, yes.kind)
                return Typed(yes.kind, lambda scene: so(scene) if holds(scene) else no(scene))
            case ast.Call(ast.Name(id="_average"), [dice], []):
                spelt = inner(dice, DiceText)
                return Typed(int, lambda scene: average(spelt(scene) or ""))
            case ast.Call(ast.Name(id="_number"), [words], []):
                name_of = inner(words, str)
                return Typed(int, lambda scene: int(number_in(name_of(scene) or "")[:6] or 0))
            case ast.Call(ast.Name(id="_mentions"), [words, word], []):
                whole, part = inner(words, str), inner(word, str)
                return Typed(bool, lambda s: fold(part(s) or "") in fold(whole(s) or ""))
            case ast.Call(function, arguments, []):
                return self._call(function, [inner(each, int) for each in arguments], depth + 1)
        raise Malformed(
            f"An expression has numbers up to {limits.NUMBER:,}, + - * /, comparisons, and, or, "
            "not and is. It has no powers, and nothing else."
        )

    def _inner(self, node: ast.expr, kind: type, depth: int) -> Getter:
        found = self.compile(node, depth)
        if (found.kind, kind) == (dict, bool):  # whether it has any row
            return lambda scene: bool(found.get(scene))
        if found.kind is not kind and {found.kind, kind} != {int, bool}:
            spelt = ast.unparse(node).replace("._", ".").lstrip("_")
            raise Malformed(f"{spelt} is {KINDS[found.kind]}, and {KINDS[kind]} is needed.")
        return found.get

    def _call(self, function: ast.expr, arguments: list[Getter], depth: int) -> Typed:
        name = getattr(function, "id", "") or getattr(function, "attr", "")
        if fold(name) in _FUNCTIONS and arguments and (len(arguments) == 1) == (name == "_abs"):
            return Typed(int, _applied(_FUNCTIONS[fold(name)], *arguments))
        if fold(name) not in _NEARBY or len(arguments) != 1:
            usages = "min(A, B)", "max(A, B)", "abs(A)", "allies_within(N)", "enemies_within(N)"
            raise unknown("function", name.lstrip("_"), usages)
        owner = function.value if isinstance(function, ast.Attribute) else ast.Name("it")
        return Typed(int, self._nearby(self._inner(owner, Unit, depth), arguments[0], fold(name)))

    def _nearby(self, owner: Getter, reach: Getter, which: str) -> Getter:
        rules = self._scope.rules
        self._scope.reads.add(None)

        def count(scene: Scene) -> int | None:
            fight, unit, most = scene.fight, owner(scene), reach(scene)
            if unit is None or most is None:
                return None
            scene.stage.work(scene, len(fight.units))
            others = fight.allies(unit) if _NEARBY[which] else fight.enemies(unit)
            others = rules.vocabulary.sift(fight, unit, most, others)
            up = (each for each in others if rules.standing(fight, each))
            up = (each for each in up if each.side == unit.side or not each.hidden)
            spans = (rules.vocabulary.distance(fight, unit, each) for each in up)
            return sum(span is not None and span <= most for span in spans)

        return count

    def _compare(self, left: ast.expr, op: ast.cmpop, right: ast.expr, depth: int) -> Getter:
        if isinstance(op, ast.NotEq | ast.IsNot | ast.NotIn):
            test = self._compare(
                left, ast.In() if isinstance(op, ast.NotIn) else ast.Eq(), right, depth
            )
            return lambda scene: not test(scene)
        if isinstance(op, ast.In):
            if table := self._table(right, depth):
                if (key := self.compile(left, depth)).kind is dict:  # whether they share any
                    return partial(_overlap, key.get, table.get)
                row = self._scope.row(table, key).get
                return lambda scene: row(scene) is not None
            items = right.elts if isinstance(right, ast.Tuple | ast.List) else [right]
            return _joined(False, [self._compare(left, ast.Eq(), each, depth) for each in items])
        one, word, order = self.compile(left, depth), _word(right), _ORDERS.get(type(op))
        if one.kind is Unit and not order and word and (twin := self._scope.unit(word[0])):
            return lambda scene: one.get(scene) is twin.get(scene)
        if one.kind in (Unit, BaseWeapon) and word and not order:
            return self._scope.status(one, *word).get
        if one.kind is str:
            return self._compare_words(one, order, right, depth)
        first, second = self._inner(left, int, depth), self._inner(right, int, depth)
        holds = order or operator.eq
        if isinstance(right, ast.Constant):
            figure = right.value
            return lambda scene: (found := first(scene)) is not None and holds(found, figure)
        return lambda s: (
            (a := first(s)) is not None and (b := second(s)) is not None and holds(a, b)
        )

    def _table(self, node: ast.expr, depth: int) -> Typed | None:
        if isinstance(node, ast.Tuple | ast.List):
            return None
        try:
            found = self.compile(node, depth)
        except Malformed:
            if _word(node):
                return None
            raise
        return found if found.kind is dict else None

    def _compare_words(
        self, one: Typed, order: Callable[[Any, Any], bool] | None, right: ast.expr, depth: int
    ) -> Getter:
        word, get = _word(right), one.get
        if one.words and word:
            places = {each: place for place, each in enumerate(one.words)}
            wanted, holds = places[match_word("word", word[0], one.words)], order or operator.eq
            fitting = {each for each, place in places.items() if holds(place, wanted)}
            return lambda scene: get(scene) in fitting
        if order:
            raise Malformed("Those words have no order. Compare them with is.")
        if word and not word[1] and not self._is_known(word[0]):
            raise Malformed(f"{quoted(word[0])} cannot be checked here, so put it in quotes.")
        if word and word[1]:
            folded = fold(word[0])
            return lambda scene: fold(get(scene) or "") == folded
        other = self._inner(right, str, depth)
        return lambda scene: fold(get(scene) or "") == fold(other(scene) or "")

    def _is_known(self, word: str) -> bool:
        return self._scope.knows(word) and self._scope.name(word).kind is str


def _overlap(one: Getter, other: Getter, scene: Scene) -> bool:
    names = set(map(fold, other(scene) or ()))
    return bool(names) and not names.isdisjoint(map(fold, one(scene) or ()))


def _joined(every: bool, tests: list[Getter]) -> Getter:
    if len(tests) == 1:
        return tests[0]

    def all_hold(scene: Scene) -> bool:
        for test in tests:  # noqa: SIM110 (`all` and a generator take twice as long)
            if not test(scene):
                return False
        return True

    def any_holds(scene: Scene) -> bool:
        for test in tests:  # noqa: SIM110
            if test(scene):
                return True
        return False

    return all_hold if every else any_holds

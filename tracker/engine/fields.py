"""Fields: the parts of a struct that a GM may write.

Annotating a struct's attribute with `Field` is all it takes to have it in scenarios, templates,
`add`, `set`, `option`, forms and exports.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec

from tracker.engine import limits
from tracker.engine.errors import Malformed, quoted, unknown
from tracker.engine.text import clean, fold, match_word, read_bool, read_int
from tracker.engine.tree import Tree, as_pairs, as_text, line_of, located, text_at
from tracker.engine.tree.short.pieces import pieces_of, unquoted
from tracker.engine.tree.short.shape import Kind, Shape

S = TypeVar("S", bound=msgspec.Struct)

# sheet: who the unit is (forms, templates). lasting: what a party also carries to the next
# fight. moment: what matters only in this one.
Scope = Literal["sheet", "lasting", "moment"]


@dataclass(frozen=True, eq=False)
class Field:
    help: str
    scope: Scope = "sheet"
    low: int | None = None
    high: int | None = None
    read: Callable[[Tree], Any] | None = None  # for a notation of the game's own
    write: Callable[[Any], Tree] | None = None  # the inverse of `read`
    catalogue: str = ""  # the library section in which a bare name is looked up
    rare: bool = False  # listed after the others
    scratch: bool = False  # the rules' own count within a turn, which no form shows
    local: bool = False  # true only of one field of battle, so a campaign leaves it behind
    copied: bool = False  # not on the sheet, but one more of the same kind starts with it too
    out_of: str = ""  # the field beside it that is its size: the two are written `0/2`
    # Given the fight: whether a new unit's form asks for it, though it is not on the sheet.
    on_arrival: Callable[[Any], bool] | None = None
    usual: tuple[str, ...] = ()  # words that, in an item, need not have its name before them
    endings: tuple[str, ...] = ()  # words that may follow its value, as in `1d6 fire`
    slash: str = ""  # the field that, in an item, may be typed after it: `range 80/320`
    spell_out: Callable[[str], list[str]] = lambda item: [item]  # one that stands for several
    ties: bool = False  # it names another unit, so one who goes alone goes without it


class Usually(tuple[str, ...]):
    """`Annotated[str, Usually(words)]`: one of these, or one that its game checks by the book."""


@dataclass(frozen=True)
class Spec:
    """A field as declared on one struct."""

    name: str  # without the underscore that `range_` or `str_` needs in Python
    attribute: str
    kind: Any
    field: Field
    default: Any  # msgspec.NODEFAULT if it must be given

    @property
    def choices(self) -> tuple[str, ...]:
        return _choices(self.kind)

    @property
    def shape(self) -> Shape:
        shape = shape_of(self.kind, self.name, self.field.low, brief=bool(self.field.catalogue))
        return shape._replace(
            kind="word" if shape.kind == "text" and self.field.read else shape.kind,
            needed=self.default is msgspec.NODEFAULT,
            out_of=self.field.out_of,
            slash=self.field.slash,
            usual=self.field.usual,
            endings=self.field.endings,
        )

    def fresh_default(self) -> Any:
        return deepcopy(self.default)

    def parse(self, text: str) -> Tree:
        """A value as typed on one line. Plain text stays text, even `[leader]`."""
        return text if self.kind is str else parse_inline(text)

    def read(self, tree: Tree) -> Any:
        with located(tree):
            if self.field.read:
                return self.field.read(tree)
            if self.field.catalogue and is_struct(optional(self.kind)[0]) and not is_none(tree):
                as_pairs(tree, self.name)  # only `look_up` can tell what text means here
            return read_value(self.kind, tree, self.name, self.field.low, self.field.high)

    def write(self, owner: object) -> Tree:
        value = getattr(owner, self.attribute)
        return self.field.write(value) if self.field.write else write_value(value)


_specs: dict[type, dict[str, Spec]] = {}


def specs(struct: type[msgspec.Struct]) -> dict[str, Spec]:
    """A struct's fields, by folded name."""
    if struct not in _specs:
        _specs[struct] = _declared(struct)
    return _specs[struct]


def _declared(struct: type[msgspec.Struct]) -> dict[str, Spec]:
    found = {}
    for info in msgspec.structs.fields(struct):
        if get_origin(info.type) is not Annotated:
            continue
        kind, *extras = get_args(info.type)
        factory = info.default_factory
        default = info.default if factory is msgspec.NODEFAULT else factory()
        for field in extras:
            if isinstance(field, Field):
                name = info.name.rstrip("_")
                found[fold(name)] = Spec(name, info.name, kind, field, default)
    return dict(sorted(found.items(), key=lambda pair: pair[1].field.rare))


def find_spec(
    struct: type[msgspec.Struct], key: str, kind: str = "field", others: Iterable[str] = ()
) -> Spec:
    known = specs(struct)
    if fold(key) not in known:
        raise unknown(kind, key, [*(spec.name for spec in known.values()), *others], line_of(key))
    return known[fold(key)]


def read_fields(
    struct: type[msgspec.Struct],
    pairs: Mapping[str, Tree],
    kind: str = "field",
    others: Iterable[str] = (),
) -> dict[str, Any]:
    """Values by attribute, which keeps its line. An empty value counts as not given."""
    found = [(find_spec(struct, key, kind, others), tree) for key, tree in pairs.items()]
    return {
        text_at(spec.attribute, line_of(tree)): spec.read(tree)
        for spec, tree in found
        if tree != ""
    }


def read_struct(struct: type[S], tree: Tree, what: str, kind: str = "field") -> S:
    with located(tree):
        values = read_fields(struct, as_pairs(tree, what), kind)
        for spec in specs(struct).values():
            if spec.default is msgspec.NODEFAULT and spec.attribute not in values:
                raise Malformed(f"{what} needs {spec.name}: {spec.field.help}.")
        return struct(**values)


def write_fields(owner: msgspec.Struct, scopes: Iterable[Scope] | None = None) -> dict[str, Tree]:
    """The fields that differ from their defaults, as `read_fields` takes them."""
    wanted = set(get_args(Scope) if scopes is None else scopes)
    return {
        spec.name: spec.write(owner)
        for spec in specs(type(owner)).values()
        if spec.field.scope in wanted and getattr(owner, spec.attribute) != spec.default
    }


def optional(kind: Any) -> tuple[Any, bool]:
    """`X | None` as (X, True)."""
    if get_origin(kind) in (Union, UnionType):
        return next(each for each in get_args(kind) if each is not NoneType), True
    return kind, False


def is_struct(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, msgspec.Struct)


def is_none(tree: Tree) -> bool:
    return isinstance(tree, str) and fold(tree) in ("", "none")


def _choices(kind: Any) -> tuple[str, ...]:
    kind = optional(kind)[0]
    if kind is bool:
        return ("yes", "no")
    if get_origin(kind) is Annotated:
        return tuple(get_args(kind)[1])
    return tuple(map(str, get_args(kind))) if get_origin(kind) is Literal else ()


@cache
def shape_of(kind: Any, name: str, low: int | None = None, *, brief: bool = False) -> Shape:
    """A `brief` item is summed up by its name and what it cannot do without."""
    kind = optional(kind)[0]
    origin, inner = get_origin(kind), get_args(kind)
    if origin is list:
        return Shape(name, "list", (), (shape_of(inner[0], name, low, brief=brief),))
    if origin is dict:
        return Shape(name, "map", _choices(inner[0]), (shape_of(inner[1], name, low),))
    if is_struct(kind):
        parts = []
        for key, spec in specs(kind).items():
            part, usual = spec.shape, spec.field.scope == "sheet" and not brief
            parts.append(part._replace(shown=usual or part.needed or key == "name"))
        return Shape(name, "item", (), tuple(parts))
    kinds: dict[Any, Kind] = {bool: "flag", int: "number", float: "number", str: "text"}
    return Shape(name, kinds.get(kind, "word"), _choices(kind), signed=kind is int and low is None)


def read_value(
    kind: Any, tree: Tree, what: str, low: int | None = None, high: int | None = None
) -> Any:
    kind, may_be_none = optional(kind)
    if may_be_none and is_none(tree):
        return None
    origin, inner = get_origin(kind), get_args(kind)
    with located(tree):
        if origin is list:
            items = [] if is_none(tree) else items_of(tree)
            if isinstance(tree, str) and not is_struct(inner[0]):
                items = list(map(unquoted, items))
            return [read_value(inner[0], item, what, low, high) for item in items]
        if origin is dict:
            return {
                read_value(inner[0], key, what): read_value(inner[1], item, clean(key), low, high)
                for key, item in pairs_of(kind, tree, what, low).items()
            }
        if is_struct(kind):
            return read_struct(kind, parts_of(kind, tree, what), what)
        return _read_scalar(kind, as_text(tree, what), what, low, high)


def items_of(tree: Tree) -> list[Any]:
    if isinstance(tree, str):
        return pieces_of(tree)
    return tree if isinstance(tree, list) else [tree]


def pairs_of(
    kind: Any, tree: Tree, what: str, low: int | None = None, example: str = ""
) -> dict[str, Tree]:
    """A map of this kind, which may be written short: `chest 2, head 1`."""
    if isinstance(tree, dict):
        return tree
    from tracker.engine.tree.short.maps import read_map

    return read_map(shape_of(kind, what, low), tree, example)


def parts_of(kind: Any, tree: Tree, what: str, known: Iterable[str] = ()) -> dict[str, Tree]:
    """A struct's parts, which may be written short: `Armour 3 defence`."""
    if not isinstance(tree, str):
        return as_pairs(tree, what)
    from tracker.engine.tree.short.items import ItemReader

    with located(tree):
        return dict(ItemReader(shape_of(kind, what), known).read(clean(tree)))


def _read_scalar(kind: Any, text: str, what: str, low: int | None, high: int | None) -> Any:
    if get_origin(kind) is Literal:
        spellings = {str(each): each for each in get_args(kind)}
        return spellings[match_word(what, text, spellings)]
    if get_origin(kind) is Annotated:
        usual = (each for each in _choices(kind) if fold(each) == fold(text))
        return next(usual, str(clean(text)))
    if kind is bool:
        return read_bool(text, what)
    if kind is int:
        return read_int(text, what, low, high)
    if kind is float:
        return _read_float(text, what, low, high)
    if len(text) > limits.LINE:
        raise Malformed(f"{what} is at most {limits.LINE:,} characters long.")
    return str(clean(text))


def _read_float(text: str, what: str, low: int | None, high: int | None) -> float:
    low = -limits.NUMBER if low is None else low
    high = limits.NUMBER if high is None else high
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not low <= value <= high:
        raise Malformed(f"{what} must be a number from {low:,} to {high:,}, not {quoted(text)}.")
    return value


def write_value(value: object) -> Tree:
    match value:
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.10g}"
        case msgspec.Struct():
            return write_fields(value)
        case dict():
            return {str(key): write_value(item) for key, item in value.items()}
        case list() | tuple():
            return [write_value(item) for item in value]
    return str(value)


def parse_inline(text: str) -> Tree:
    """A value typed on one line: plain text, or YAML's `{...}` or `[...]`."""
    if not (text.startswith(("{", "[")) and text.endswith(("}", "]"))):
        return text
    from tracker.engine.tree.yaml import parse_yaml  # only now: most runs never need PyYAML

    return parse_yaml(text)


def inline(tree: Tree, nested: bool = False) -> str:
    """The inverse of `parse_inline`."""
    if isinstance(tree, dict):
        pairs = (f"{inline(key, True)}: {inline(item, True)}" for key, item in tree.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(tree, list):
        return "[" + ", ".join(inline(item, True) for item in tree) + "]"
    plain = (tree[:1].isalnum() or tree[1:].isdigit()) and tree.lower() != "null"
    if not nested or (plain and all(each.isalnum() or each in " +-./" for each in tree)):
        return tree
    return msgspec.json.encode(str(tree)).decode()


def refuse_twins(names: list[str], what: str, tree: Tree, or_else: str = "") -> None:
    if len(set(map(fold, names))) < len(names):
        raise Malformed(
            f"Two {what} have the same name. Give each its own{or_else}.", line_of(tree)
        )

"""The templates, weapons and parties that a field or a command can name."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Protocol, get_args, get_origin

import msgspec

from tracker.engine.errors import Malformed, quoted, unknown
from tracker.engine.fields import Spec, is_none, is_struct, items_of, optional, parts_of, specs
from tracker.engine.text import fold
from tracker.engine.tree import Tree, by_folded_key, line_of, located, relocated


class Catalogue(Protocol):
    def section(self, name: str) -> Mapping[str, Tree]:
        """The entries under `templates`, `weapons`, `parties` or `maps`, by name."""

    def scenery(self, name: str) -> Mapping[str, Any]:
        """The `map` and any `scale` of the entry or the file of this name, already read."""

    @property
    def house_rules(self) -> Collection[str]:
        """The names of the sets."""

    def read_house_rules(self, name: str) -> str:
        """Checked, and as a fight keeps them."""


class EmptyCatalogue:
    house_rules: Collection[str] = ()

    def read_house_rules(self, name: str) -> str:
        raise unknown("set of house rules", name, [])

    def section(self, name: str) -> Mapping[str, Tree]:
        return {}

    def scenery(self, name: str) -> Mapping[str, Any]:
        raise unknown("map", name, [])


def look_up(spec: Spec, tree: Tree, catalogue: Catalogue, own: Sequence[Tree] = ()) -> Tree:
    """With the library's entry in place of each bare name of one.

    `own` are entries that come before the library's, for names that are typed as text.
    """
    if not spec.field.catalogue or is_none(tree):
        return tree
    if isinstance(tree, str) and not any(map(str.isalpha, tree)) and spec.name != "weapons":
        return tree  # a notation of the game's own
    kind = optional(spec.kind)[0]
    several = get_origin(kind) is list
    if several and isinstance(tree, dict) and "name" not in map(fold, tree):
        return tree  # another
    entries = catalogue.section(spec.field.catalogue) if isinstance(tree, str) else {}
    whole = isinstance(tree, str) and fold(tree) in map(fold, entries)
    with located(tree):
        items = [tree] if whole or not (several or isinstance(tree, str)) else items_of(tree)
        if not several and len(items) != 1:
            raise Malformed(f"{spec.name} takes one. For a list, write {spec.field.catalogue}.")
        found = [_entry(spec, item, catalogue, own) for item in items]
    result = found if several else found[0]
    return relocated(result, line_of(tree)) if isinstance(tree, str) else result


def _entry(spec: Spec, tree: Tree, catalogue: Catalogue, own: Sequence[Tree]) -> Tree:
    """From `Revolver`, `Revolver 3D magazine 6` or `{name: Revolver, magazine: 6}`."""
    kind, thing = item_kind(spec), spec.name.removesuffix("s")
    parts = specs(kind) if is_struct(kind) else {}
    needed = {key for key, each in parts.items() if each.default is msgspec.NODEFAULT}
    if isinstance(tree, list) or (isinstance(tree, dict) and needed <= set(map(fold, tree))):
        return tree
    entries = dict(catalogue.section(spec.field.catalogue))
    if isinstance(tree, dict):
        return relocated(filled_in(spec, tree, entries) or "", line_of(tree)) or tree
    carried = {each["name"]: each for each in own if isinstance(each, dict) and "name" in each}
    entries = carried | entries | carried  # first in the search, whatever their letter case
    given: dict[str, Tree] = {"name": tree}
    if parts and fold(tree) not in map(fold, entries):
        given = parts_of(kind, tree, thing, entries)
    if found := filled_in(spec, given, entries):
        return relocated(found, line_of(tree))
    if needed and needed <= set(map(fold, given)):
        return relocated({"name": thing} | given if "name" in parts else given, line_of(tree))
    usual = [f"{each.name}: …" for each in parts.values() if not each.field.rare]
    advice = f" Or write your own, as {{{', '.join(usual[:3])}}}." if usual else ""
    raise Malformed(f"{not_listed(spec, given, entries)}{advice}", line_of(tree))


def item_kind(spec: Spec) -> Any:
    """That of the field itself, unless it is a list."""
    kind = optional(spec.kind)[0]
    return get_args(kind)[0] if get_origin(kind) is list else kind


def filled_in(spec: Spec, given: dict[str, Tree], entries: Mapping[str, Tree]) -> Tree | None:
    """These parts over those of the entry that they name, if they name one."""
    parts = by_folded_key(given, spec.name)
    name = parts.pop("name", ("", ""))[1]
    known = (each for each in entries if isinstance(name, str) and fold(each) == fold(name))
    if (spelling := next(known, None)) is None:
        return None
    entry = entries[spelling]
    if is_struct(kind := item_kind(spec)) and not isinstance(entry, list):
        listed = by_folded_key(parts_of(kind, entry, spelling), spelling)
        return dict(({"name": ("name", spelling)} | listed | parts).values())
    return entry


def not_listed(spec: Spec, given: Mapping[str, Tree], entries: Mapping[str, Tree]) -> Malformed:
    """For a name that is not the library's, and that came without its figure."""
    name, shape = str(given.get("name", "")), spec.shape
    message = str(unknown(spec.name.removesuffix("s"), name, entries))
    if spec.name.startswith("weapon") and re.search(r"(?i) [x×] ?[0-9]+$", name):
        return Malformed(f"{message} For several, give it spares, as in 'Grenade spares 2'.")
    if " + " in name and shape.kind == "list":
        return Malformed(f"{message} Put commas between several.")
    for part in (shape.inner[0] if shape.kind == "list" else shape).figures[:1]:
        example = f"{name} {'4' if part.kind == 'number' else '2d6'}"
        message += f" A new one needs its {part.name}, as in {quoted(example)}."
    return Malformed(message)

"""The templates, weapons and parties that a field or a command can name."""

import re
from collections.abc import Mapping
from typing import Any, Protocol, get_args, get_origin

import msgspec

from tracker.engine.errors import Malformed, unknown
from tracker.engine.fields import Spec, items_of, optional, specs
from tracker.engine.text import fold
from tracker.engine.tree import Tree, by_folded_key, line_of, located, relocated

_WITH_FIGURE = re.compile(r"(.+?):? +([0-9]+(?:[dD][0-9]*)?(?:[+-][0-9]+)?|[dD][0-9][0-9+-]*)°?")


class Catalogue(Protocol):
    def section(self, name: str) -> Mapping[str, Tree]:
        """The entries under `templates`, `weapons` or `parties`, by name."""


class EmptyCatalogue:
    def section(self, name: str) -> Mapping[str, Tree]:
        return {}


def look_up(spec: Spec, tree: Tree, catalogue: Catalogue) -> Tree:
    """With the library's entry in place of each bare name of one."""
    if not spec.field.catalogue or (isinstance(tree, str) and not any(map(str.isalpha, tree))):
        return tree
    if isinstance(tree, str) and fold(tree) == "none":
        return tree
    kind = optional(spec.kind)[0]
    if get_origin(kind) is not list:
        return _entry(spec, kind, tree, catalogue)
    if isinstance(tree, dict) and "name" not in map(fold, tree):
        return tree  # a notation of the game's own
    whole = isinstance(tree, str) and fold(tree) in map(
        fold, catalogue.section(spec.field.catalogue)
    )
    with located(tree):
        items = [tree] if whole else items_of(tree)
        found = [_entry(spec, get_args(kind)[0], item, catalogue) for item in items]
    return relocated(found, line_of(tree)) if isinstance(tree, str) else found


def _entry(spec: Spec, kind: Any, tree: Tree, catalogue: Catalogue) -> Tree:
    """From `Revolver`, from `{name: Revolver, magazine: 6}`, or from `Axe 2D` with no library."""
    parts = specs(kind) if isinstance(kind, type) and issubclass(kind, msgspec.Struct) else {}
    needed = [key for key, each in parts.items() if each.default is msgspec.NODEFAULT]
    given = by_folded_key(tree, spec.name) if isinstance(tree, dict) else {"name": ("name", tree)}
    name = given.get("name", ("", None))[1]
    if not isinstance(name, str) or (isinstance(tree, dict) and given.keys() >= set(needed)):
        return tree
    entries = catalogue.section(spec.field.catalogue)
    if known := next((each for each in entries if fold(each) == fold(name)), None):
        entry = entries[known]
        if needed and isinstance(entry, str):
            entry = {needed[0]: entry}
        if isinstance(entry, dict):
            named = {"name": ("name", known)} | by_folded_key(entry, known)
            entry = dict((named | {k: v for k, v in given.items() if k != "name"}).values())
        return relocated(entry, line_of(tree))
    if isinstance(tree, dict):
        return tree
    if needed and (match := _WITH_FIGURE.fullmatch(name)):
        return relocated({"name": match[1], needed[0]: match[2]}, line_of(tree))
    usual = [f"{each.name}: …" for each in parts.values() if not each.field.rare]
    advice = f" Or write your own, as {{{', '.join(usual[:3])}}}." if usual else ""
    raise Malformed(f"{unknown(spec.name.removesuffix('s'), name, entries)}{advice}", line_of(tree))

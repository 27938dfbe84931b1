"""What the panes and the sheet show of a unit."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tracker.engine.errors import Malformed
from tracker.engine.fields import inline, is_none, items_of, read_value, write_fields, write_value
from tracker.engine.meanings import Line, Pool, Section, Tone
from tracker.engine.state import BaseWeapon
from tracker.engine.tree import Tree, as_pairs, as_text, keyed_by, line_of, located, text_at
from tracker.rules.written.outline.game import Asked, Game
from tracker.rules.written.outline.kinds import identifier, label
from tracker.rules.written.outline.state import Cause, Combat, Fighter

_Shape = Literal["figure", "pips", "hearts"]


class _Gauge(NamedTuple):
    name: str
    label: str
    shape: _Shape
    value: Asked
    shown: Asked | None
    sized: bool
    full: Asked | None  # in place of its pool's size


class Display:
    def __init__(self, game: Game) -> None:
        """By default, the pools that refill are in one pane, and the others beside the statuses."""
        self._game, outline = game, game.outline
        keys = keyed_by(outline.sections.get("show", ""), "show", ("pools", "health", "titles"))
        refills = [name for name, each in outline.pools.items() if each.own.lasts == "fight"]
        lasting = [name for name in outline.pools if name not in refills]
        self._pools = list(self._gauges(keys.get("pools", refills)))
        self._health = list(self._gauges(keys.get("health", lasting)))
        with located(titles := keys.get("titles", "Order, Pools, Wounds")):
            if len(words := read_value(list[str], titles, "titles")) != 3:
                raise Malformed("titles are three, such as Order, Pools, Wounds.")
        self.titles = words[0], words[1], words[2]

    def _gauges(self, tree: Tree) -> Iterator[_Gauge]:
        if not isinstance(tree, dict):
            names = [] if is_none(tree) else items_of(tree)
            tree = {text_at(as_text(each, "show"), line_of(tree)): "" for each in names}
        for key, item in as_pairs(tree, "show").items():
            with located(key):
                name, keys = (
                    identifier(key),
                    keyed_by(item, key, ("value", "full", "label", "as", "if")),
                )
                yield _Gauge(
                    name,
                    read_value(str, keys.get("label", label(name)), "label"),
                    read_value(_Shape, keys.get("as", "figure"), "as"),
                    self._game.asking(keys.get("value", key), int, "value"),
                    self._game.asking(keys["if"], bool, "if") if "if" in keys else None,
                    "value" not in keys,
                    self._game.asking(keys["full"], int, "full") if "full" in keys else None,
                )

    def pools(self, fight: Combat, unit: Fighter) -> list[Pool]:
        return [self._pool(each, fight, unit, warns=False) for each in self._pools]

    def health(self, fight: Combat, unit: Fighter) -> list[Pool]:
        return [self._pool(each, fight, unit, warns=True) for each in self._health]

    def _pool(self, gauge: _Gauge, fight: Combat, unit: Fighter, *, warns: bool) -> Pool:
        value = max(0, int(gauge.value(fight, unit) or 0))
        full = self._game.full(gauge.name, fight, unit) if gauge.sized else None
        full = max(0, int(gauge.full(fight, unit) or 0)) if gauge.full else full
        tone: Tone = "plain"
        if warns and full and value < full:
            tone = "warn" if value else "bad"
        listed = gauge.shown is None or gauge.shown(fight, unit)
        return Pool(
            gauge.name, value, gauge.label, full, gauge.shape if listed else "unlisted", tone=tone
        )

    def sheet(self, unit: Fighter) -> list[Section]:
        """Its numbers are there even if they are the usual ones."""
        outline = self._game.outline
        pools = {name for each in outline.pools for name in (each, f"full_{each}")}
        lines = [
            Line(label(name), _plain(write_value(value)))
            for name, field in outline.fields.items()
            if name not in pools and field.kind != "unit" and not field.is_a_tally
            for value in [getattr(unit, field.attribute)]
            if value != field.default
            or (field.lasts == "always" and field.kind in ("number", "digits") and not field.rare)
        ]
        lines += [Line(f"ends {each.condition}", _roll(each)) for each in unit.causes if each.roll]
        weapons = [Line(e.name, terms) for e in unit.carried if (terms := figures(self._game, e))]
        return [each for each in (Section("", lines), Section("Weapons", weapons)) if each.lines]


def figures(game: Game, weapon: BaseWeapon) -> str:
    """Those of a weapon that are its game's own. Any sentence comes after them, as it stands."""
    written, own = write_fields(weapon).items(), game.outline.weapon_fields
    shown = {k: each for k, each in written if k in own and not own[k].is_a_tally}
    shown = {k: each for k, each in shown.items() if (own[k].kind, each) != ("dice", "0")}
    prose = {k: each for k, each in shown.items() if isinstance(each, str) and each.endswith(".")}
    terms = ", ".join(_term(key, each) for key, each in shown.items() if key not in prose)
    return ". ".join(filter(None, [terms, " ".join(prose.values())]))


def _roll(cause: Cause) -> str:
    terms = (f"{name} {write_value(value)}" for name, value in cause.terms.items() if value)
    return f"{cause.roll}: {', '.join(terms)}".removesuffix(": ")


def _term(name: str, tree: Tree) -> str:
    return name.replace("_", " ") + f" {_plain(tree)}" * (tree != "yes")


def _plain(tree: Tree) -> str:
    if isinstance(tree, dict):
        return ", ".join(f"{key} {inline(item)}" for key, item in tree.items())
    return ", ".join(map(inline, tree)) if isinstance(tree, list) else as_text(tree, "A field")

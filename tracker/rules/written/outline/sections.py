"""A game's file, section by section, and the types that its fields make."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

import msgspec

from tracker.engine.bookkeeping.kit import weapons_field
from tracker.engine.errors import Malformed
from tracker.engine.fields import Field, read_struct, read_value, specs
from tracker.engine.moments import Value
from tracker.engine.state import BaseWeapon, Options
from tracker.engine.text import fold, match_word, read_name
from tracker.engine.tree import Tree, as_pairs, as_text, keyed_by, located
from tracker.rules.shared.initiative import Together, When
from tracker.rules.written.outline.kinds import Declared, identifier, read_all, read_declared
from tracker.rules.written.outline.numbers import read_numbers
from tracker.rules.written.outline.state import Combat, Fighter, Weapon

SECTIONS = (
    "title", "about", "measure", "range", "numbers", "fields", "pools", "weapon", "unarmed",
    "values", "statuses", "turns", "actions", "effects", "damage", "heal", "rest", "conditions",
    "traits", "show", "reference", "library",
)  # fmt: skip
_TURN_KEYS = (
    "initiative", "rolled", "together", "order", "ties", "first", "ends", "can act", "while down",
    "may rise",
    "each turn", "each round",
)  # fmt: skip
_IN_A_METRE = {"metres": 1, "feet": 5 / 1.5, "yards": 1, "squares": 1 / 1.5}
_MOST_NAMES = 200  # in a section
# What expressions and entries have already.
_TAKEN = (
    "it", "them", "target", "attacker", "weapon", "weapons", "round", "distance", "ground", "hurt",
    "standing", "down", "active", "acted", "acts", "mapped", "side_size", "side_down",
    "enemies_left", "count", "template", "party", "rules", "ammo", "spares", "group_initiative",
)  # fmt: skip


@dataclass
class Pool:
    """A number that is spent or lost. It is never below 0."""

    own: Declared
    size: Declared | None = None  # the field that says how much it holds,
    full: Tree = ""  # or the value that does, if anything
    refill: Literal["turn", "round", "fight", "rest", "never"] = "never"

    @property
    def name(self) -> str:
        return self.own.name


class Outline:
    def __init__(self, tree: Tree, text: str) -> None:
        self.sections = keyed_by(tree, "A game", SECTIONS)
        self.names = {fold(each) for each in (*_TAKEN, *specs(Fighter))}
        with located(tree):
            if not self.sections.get("pools"):
                raise Malformed("A game needs pools, such as pools: {hp: 10}.")
            if not self.sections.get("actions"):
                raise Malformed("A game needs actions.")
        with located(measure := self.sections.get("measure", "metres")):
            spelt = as_text(measure, "measure").replace("meter", "metre")
            self.measure = match_word("measure", spelt, _IN_A_METRE)
        self.turns = keyed_by(self.sections.get("turns", ""), "turns", _TURN_KEYS)
        damage = self.sections.get("damage", "")
        damage = damage if isinstance(damage, dict) else {"do": damage}
        self.damage = keyed_by(damage, "damage", ("options", "modifiers", "do"))
        self.damage_options = read_all(self.damage.get("options", ""), "options", ["key"])
        self.fields = {name: read_declared(key, item) for name, key, item in self.new("fields")}
        self.pools = {name: self._pool(key, item) for name, key, item in self.new("pools")}
        for pool in self.pools.values():
            self.fields |= {each.name: each for each in (pool.own, pool.size) if each}
        sized = (pool for pool in self.pools.values() if pool.size or pool.full)
        self.lasting_pools = [pool for pool in sized if pool.own.lasts != "fight"]  # with a size
        self.weapon_fields = self._weapon_fields()
        self.bands, start = self._range()
        numbers = {key: item for _, key, item in self.new("numbers")}
        self.book, self.numbers = read_numbers(numbers | ({"bands": self.bands} if start else {}))
        self.numbers["mapped"] = Value(bool, "the fight has a map", lambda f, _: bool(f.map))
        self.unit_type, self.unarmed = self._unit_type()
        self.fight_type = self._fight_type(text, start)

    def section(self, name: str) -> dict[str, Tree]:
        with located(tree := self.sections.get(name, "")):
            if len(pairs := as_pairs(tree, name)) > _MOST_NAMES:
                raise Malformed(f"A game has at most {_MOST_NAMES} {name}.")
        return pairs

    def new(self, section: str) -> Iterator[tuple[str, str, Tree]]:
        """Its entries, each under a name that nothing else has, and as that was written."""
        for key, tree in self.section(section).items():
            with located(key):
                self._claim(name := identifier(key))
            yield name, key, tree

    def _claim(self, name: str) -> None:
        if fold(name) in self.names:
            raise Malformed(f"{name} has a meaning already. Choose another name.")
        self.names.add(fold(name))

    @property
    def conditions(self) -> list[str]:
        """Those that it lists, and its traits but for those that are for all."""
        named = read_value(list[str], self.sections.get("conditions", ""), "conditions")
        traits = self.section("traits").items()
        borne = [k for k, e in traits if not (isinstance(e, dict) and "for" in map(fold, e))]
        return list(dict.fromkeys(map(read_name, [*borne, *named])))

    @property
    def in_a_metre(self) -> float:
        return _IN_A_METRE[self.measure]

    def _pool(self, key: str, tree: Tree) -> Pool:
        with located(key):
            keys = {"full": tree} if isinstance(tree, str) else tree
            keys = keyed_by(keys, key, ("full", "refill", "about"))
            own = Declared(identifier(key), "number", 0, low=0, lasts="campaign")
            own.about = read_value(str, keys.get("about", ""), "about")
            refills = Literal["turn", "round", "fight", "rest", "never"]
            pool = Pool(own, refill=read_value(refills, keys.get("refill", "never"), "refill"))
            if pool.refill in ("turn", "round", "fight"):
                own.lasts, own.rare = "fight", True
            if (full := as_text(keys.get("full", ""), "full")) in ("", "0"):
                return pool
            self._claim(f"full_{own.name}")
            if own.lasts == "campaign" and re.fullmatch("[0-9]{1,6}", full):
                # Each unit has its own, and may give either or both.
                own.default, own.lasts = int(full), "always"
                about = f"its {own.name} when it is whole"
                pool.size = replace(own, name=f"full_{own.name}", about=about, lasts="campaign")
            else:
                own.default, pool.full = None, full
        return pool

    def _weapon_fields(self) -> dict[str, Declared]:
        found = {}
        for key, tree in self.section("weapon").items():
            declared = found[identifier(key)] = read_declared(key, tree)
            with located(key):
                if fold(key) in specs(Weapon) or declared.kind == "unit":
                    raise Malformed(f"A weapon cannot be given {key}, or has it already.")
        return found

    def _range(self) -> tuple[dict[str, Tree], str]:
        """The bands with their outer limits, nearest first, and the one that fights start at."""
        with located(tree := self.sections.get("range", "")):
            if not (keys := keyed_by(tree, "range", ("bands", "start"))):
                return {}, ""
            self._claim("bands")
            bands = as_pairs(keys.get("bands", ""), "bands")
            reach = list(read_value(dict[str, float], bands, "bands", 0).values())
            if not bands or reach != sorted(set(reach)):
                raise Malformed("bands go from near to far, as in {close: 2, far: 20}.")
            with located(start := keys.get("start") or next(iter(bands))):
                return bands, str(match_word("band", as_text(start, "start"), bands))

    def _unit_type(self) -> tuple[type[Fighter], BaseWeapon | None]:
        """What most needs filling in comes first, as forms keep this order."""
        sized = [name for name, pool in self.pools.items() if pool.size]
        fields, unarmed = [self.fields[name].as_struct_field() for name in sized], None
        if "weapon" in self.sections:
            own = [
                each.as_struct_field(needed=each.needed and each.kind in ("dice", "number"))
                for each in self.weapon_fields.values()
            ]
            weapon: Any = _subclass("Weapon", Weapon, own)
            fields.append(("weapons", Annotated[list[weapon], weapons_field(weapon)], []))
            if tree := self.sections.get("unarmed"):
                unarmed = read_struct(weapon, tree, "unarmed")
                unarmed.name = unarmed.name or "unarmed"
        fields += (e.as_struct_field() for name, e in self.fields.items() if name not in sized)
        return _subclass("Unit", Fighter, fields), unarmed

    def _fight_type(self, text: str, start: str) -> Any:
        options: list[tuple[str, Any, Any]] = []
        if "initiative" in self.turns:
            for name, key, kind in (
                ("initiative", "rolled", When),
                ("group_initiative", "together", Together),
            ):
                words = kind.__origin__  # type: ignore[attr-defined]
                usual = self.turns.get(key) or words.__args__[0]
                options.append((name, kind, read_value(words, usual, key)))
        if start:
            band: Any = Literal[tuple(map(str, self.bands))]
            about = Field("how far apart the sides are at first, with no map", local=True)
            options.append(("range_", Annotated[band, about], start))
        own, unit = _subclass("Options", Options, options), self.unit_type
        conditions = dict.fromkeys(self.conditions, False)
        return _subclass(
            "Fight",
            Combat,
            [
                ("options", own, msgspec.field(default_factory=own)),
                ("units", dict[str, unit], {}),  # type: ignore[valid-type]
                ("away", dict[str, unit], {}),  # type: ignore[valid-type]
                # From a factory, a default is saved with the fight.
                ("game", str, msgspec.field(default_factory=lambda: text)),
                ("traits", dict[str, bool], msgspec.field(default_factory=conditions.copy)),
            ],
        )


def _subclass(name: str, base: type, fields: Sequence[tuple[str, Any, Any]]) -> Any:
    return msgspec.defstruct(name, fields, bases=(base,), kw_only=True)

"""An action from outside: its key, its target and its arguments. This is read at once."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from tracker.engine.commands import MORE
from tracker.engine.errors import Malformed, listed, unknown
from tracker.engine.fields import read_value
from tracker.engine.text import fold
from tracker.engine.tree import Tree, as_text, keyed_by, line_of, located
from tracker.rules.written.outline.kinds import ROLL_KEYS, Declared, identifier, read_all
from tracker.rules.written.outline.sections import Outline

# The common commands leave these to a game.
_LETTERS = "abfghjlmprstwy"
_KEY = re.compile(f"[{_LETTERS}]|{MORE}[a-z]")
_USUAL_KEYS = {"attack": "a", "move": "m", "recon": "r", "range": "f", "task": "t", "wake": "w"}
_USUAL_KEYS |= {"recover": "b", "initiative": "j", "aim": "g", "suppress": "s", "stance": "l"}
PRICED = ("draw", "reload", "door")  # the tracker's own, for which a game says only the price
_PRICE_KEYS = ("about", "if", "let", "refuse", "cost", "free", "says", "do")
_KEYS = (
    *_PRICE_KEYS, "key", "label", "like", "by", "turn", "out of turn", "target", "weapon", "rounds",
    "arguments", "options", "reactions", "first", "last", "auto", "with", "prefer", "spends",
    "on itself", *ROLL_KEYS,
)  # fmt: skip
_OPTION_KEYS = ("key", "label", "if", "auto", "players", "among", "ask")
_TAKEN = ("actor", "target", "with", "at", "dm", "range", "fight", "table", "roll", "damage")
Target = Literal["none", "enemy", "ally", "anyone", "several"]


@dataclass
class Heading:
    name: str
    keys: dict[str, Tree]
    key: str
    target: Target
    by_gm: bool
    turn: bool
    free: bool  # the turn goes on after it, in a game whose turn is one action
    weapon: bool
    rolls: bool
    arguments: dict[str, Declared]
    options: dict[str, Declared]
    reactions: dict[str, Declared]
    out_of_turn: dict[str, Tree]
    line: int | None = None

    @cached_property
    def verb(self) -> str:
        return self.name.replace("_", "-")

    @property
    def about(self) -> str:
        usual = f"{self.name.replace('_', ' ').capitalize()}."
        return str(read_value(str, self.keys.get("about", usual), "about"))

    @cached_property
    def waiver(self) -> str:
        """The flag that lets it be taken out of turn."""
        return identifier(as_text(self.out_of_turn["as"], "as")) if self.out_of_turn else ""

    @cached_property
    def spends(self) -> str:
        """The option that numbers a counter, to be spent in place of the weapon's own."""
        return identifier(as_text(self.keys["spends"], "spends")) if "spends" in self.keys else ""

    @property
    def automatic(self) -> bool:
        """`auto` considers it if it says when, or if it needs only an enemy."""
        if "auto" in self.keys:
            return True
        needs = any(each.needed for each in self.arguments.values())
        return self.turn and self.target in ("enemy", "several") and not needs

    @cached_property
    def given(self) -> dict[str, Declared]:
        return self.arguments | self.options | self.reactions


def read_headings(outline: Outline) -> dict[str, Heading]:
    found: dict[str, Heading] = {}
    for key, tree in outline.section("actions").items():
        with located(key):
            name = identifier(key)
            found[name] = _heading(name, tree, found, outline)
            found[name].line = line_of(key)
    for name in ("move", *PRICED):
        found.setdefault(name, _heading(name, "", found, outline))
    if options := outline.damage.get("options"):
        about = "Wound a unit, a comma list of units or a side. N may be dice, rolled once for all."
        gms: dict[str, Tree] = {"about": about, "by": "gm", "target": "several", "options": options}
        types = outline.damage_options.get("type")
        amount: Tree = {"kind": "dice", "words": list(types.words if types else ())}
        gms |= {"arguments": {"amount": amount}, "do": "damage target amount as roll"}
        found[" damage"] = _heading("damage", gms, found, outline)
    _give_keys(found, outline)
    return found


def _heading(name: str, tree: Tree, earlier: dict[str, Heading], outline: Outline) -> Heading:
    known = (
        _PRICE_KEYS if name in PRICED else (*_PRICE_KEYS, "distance") if name == "move" else _KEYS
    )
    for key in tree if isinstance(tree, dict) else ():
        if re.fullmatch("(?i)on (hit|miss|pass|fail)", key):
            raise Malformed(f"Write {key[3:]}:, without the on.", line_of(key))
    keys = keyed_by({"do": tree} if tree and not isinstance(tree, dict) else tree, name, known)
    if like := keys.pop("like", ""):
        with located(like):
            if not (model := earlier.get(identifier(as_text(like, "like")))):
                raise unknown("action above this one", str(like), earlier)
        own = ("key", "label", "about", "auto", "out of turn")
        keys = {k: each for k, each in model.keys.items() if k not in own} | keys
    words = " ".join(re.findall(r"[\w.]+", str(list(keys.items())).lower()))

    def setting(key: str, kind: Any, usual: object) -> Any:
        return read_value(kind, keys[key], key) if key in keys else usual

    by_gm = setting("by", Literal["unit", "gm"], "unit") == "gm"
    armed = "weapon" in outline.sections and not by_gm
    rolling = ["to hit", "check", *(each.lower() for each in outline.section("effects"))]
    found = Heading(
        name,
        keys,
        "",
        setting("target", Target, "enemy" if "to hit" in keys else "several" if by_gm else "none"),
        by_gm,
        setting("turn", bool, True) and not by_gm,
        setting("free", bool, name in ("draw", "door")),
        armed and setting("weapon", bool, " weapon." in words and name not in ("move", *PRICED)),
        any(f" {each} " in f" {words} " for each in rolling),
        read_all(keys.get("arguments", ""), "arguments", _OPTION_KEYS),
        read_all(keys.get("options", ""), "options", _OPTION_KEYS),
        read_all(keys.get("reactions", ""), "reactions", (*_OPTION_KEYS, "do"), kind="flag"),
        keyed_by(keys.get("out of turn", ""), "out of turn", ("as", "key", "cost", "about")),
    )
    _check(found)
    return found


def _check(heading: Heading) -> None:
    if heading.out_of_turn and "as" not in heading.out_of_turn:
        raise Malformed("out of turn needs a name, such as as: reaction.")
    if heading.reactions and (heading.by_gm or heading.target == "none"):
        raise Malformed("Reactions are the target's, so this needs one.")
    if heading.by_gm and heading.keys.keys() & {"cost", "auto", "if", "out of turn"}:
        raise Malformed("What the GM does has no cost, if, auto or turn.")
    if heading.spends and getattr(heading.options.get(heading.spends), "kind", "") != "number":
        raise Malformed("spends names one of the options, which is a number.")
    names = [*heading.arguments, *heading.options, *heading.reactions, heading.waiver]
    for name, each in heading.given.items():
        if name in _TAKEN or names.count(name) > 1:
            raise Malformed(f"{heading.verb} has {name} already. Choose another name.")
        if each.kind in ("table", "list", "digits", "unit"):
            raise Malformed(f"{name} cannot be {each.kind}: it is typed in a command.")
    arguments = list(heading.arguments.values())
    if any(each.kind == "flag" for each in arguments):
        raise Malformed("A flag goes under options.")
    if [each.needed for each in arguments] != sorted((e.needed for e in arguments), reverse=True):
        raise Malformed("Arguments that have a default come after those that have none.")


def _give_keys(headings: dict[str, Heading], outline: Outline) -> None:
    """Those that are asked for, then the usual ones, and then any letter of the name."""
    taken = {"m", *"f" * bool(outline.bands), *"j" * ("initiative" in outline.turns)}
    wanting = [each for name, each in headings.items() if name not in (*PRICED, "move", " damage")]
    for keys in (keys for each in wanting for keys in (each.keys, each.out_of_turn)):
        with located(key := as_text(keys.get("key", "none"), "key")):
            if fold(key) != "none" and (not _KEY.fullmatch(key) or key in taken):
                free = listed((each for each in _LETTERS if each not in taken), "or", 20)
                raise Malformed(f"That key is not free. Choose {free}, k and any letter, or none.")
        taken.add(key)
    for each in sorted(wanting, key=lambda each: each.name not in _USUAL_KEYS):
        likely = [
            *_USUAL_KEYS.get(each.name, ""),
            *each.name,
            *_LETTERS,
            *(MORE + e for e in each.name),
        ]
        usual = next((e for e in likely if _KEY.fullmatch(e) and e not in taken), "")
        key = as_text(each.keys.get("key", usual), "key")
        each.key = "" if fold(key) == "none" else str(key)
        taken.add(each.key)

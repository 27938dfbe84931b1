"""What expressions can ask of a unit: its fields, the game's own values, and its statuses."""

import re
from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Literal, NamedTuple

from tracker.effects.scope import Reads
from tracker.engine.errors import Malformed, listed
from tracker.engine.fields import read_value
from tracker.engine.meanings import Fate, Tone
from tracker.engine.moments import Value
from tracker.engine.text import fold, match_word
from tracker.engine.tree import Tree, as_text, keyed_by, line_of, located
from tracker.rules.shared.mapped.vocabulary import GROUND
from tracker.rules.written.outline.game import Game
from tracker.rules.written.outline.remembering import remembered
from tracker.rules.written.outline.state import Combat, Fighter

_HEAVIEST = 10_000  # characters, with each value that is named written out in its place
_STATUS_KEYS = ("if", "out", "tone", "players", "shown", "about", "detail", "do")


class Status(NamedTuple):
    name: str  # as a value
    out: Fate
    tone: Tone
    players: bool  # other sides see it
    shown: bool
    do: Tree  # as it begins
    line: int | None
    detail: str = ""  # the field that says more of it, to the GM and its own side

    @property
    def spelt(self) -> str:
        return self.name.replace("_", "-")


class _Formula(NamedTuple):
    text: str
    kind: type | None
    about: str


def read_values(game: Game) -> dict[str, Status]:
    """Fill in `game.values`. They may be written in any order."""
    outline, values = game.outline, game.values
    values |= _built_in(game)
    values |= {name: each.on_its_owner() for name, each in outline.fields.items()}
    formulas, statuses = {}, {}
    for pool in outline.pools.values():
        if pool.full:
            about = f"its {pool.name} when it is whole"
            formulas[f"full_{pool.name}"] = _Formula(as_text(pool.full, "full"), int, about)
    for name, key, tree in outline.new("values"):
        formulas[name] = _Formula(as_text(tree, key), None, str(tree))
    for name, key, tree in outline.new("statuses"):
        with located(key):
            keys = keyed_by({"if": tree} if isinstance(tree, str) else tree, key, _STATUS_KEYS)
            if not (test := as_text(keys.get("if", ""), "if")):
                raise Malformed(f"{key} needs an if, such as if: hp is 0.")
            formulas[name] = _Formula(test, bool, read_value(str, keys.get("about", test), "about"))
            statuses[name] = _status(name, keys, outline.fields)
    if not any(each.out for each in statuses.values()):
        raise Malformed(
            "No status takes a unit out of the fight. "
            "Add one, such as statuses: {beaten: {if: hp is 0, out: down}}.",
            line_of(outline.sections.get("statuses")) or 1,
        )
    sizes = [f"full_{p.name}" for p in outline.lasting_pools if p.full]
    formulas["hurt"] = _Formula(" + ".join(sizes), None, "")  # only for its place in the order
    for name in _in_order(formulas):
        text, kind, about = formulas[name]
        with located(text):
            values[name] = _hurt(game) if name == "hurt" else game.value(text, kind, about)
    return statuses


def following(game: Game, names: Iterable[str], value: Value) -> Value:
    """One that follows from the values of these names alone."""
    reads = Reads()
    for name in names:
        reads.add(game.values[name].rests_on if name in game.values else None)
    return remembered(value._replace(rests_on=reads.attributes))


def _status(name: str, keys: dict[str, Tree], fields: Iterable[str]) -> Status:
    detail = as_text(keys.get("detail", ""), "detail")
    out = read_value(Literal["no", "down", "dead"], keys.get("out", "no"), "out")
    return Status(
        name,
        "" if out == "no" else out,
        read_value(Tone, keys.get("tone", "warn" if out == "no" else "bad"), "tone"),
        read_value(bool, keys.get("players", "yes"), "players"),
        read_value(bool, keys.get("shown", "yes"), "shown"),
        keys.get("do", ""),
        line_of(keys.get("if")),
        detail and match_word("field", detail, fields),
    )


def _hurt(game: Game) -> Value:
    lasting = [pool.name for pool in game.outline.lasting_pools]

    def hurt(fight: Combat, unit: Fighter) -> bool:
        return any(game.left(each, unit) < (game.full(each, fight, unit) or 0) for each in lasting)

    found = Value(bool, "a pool that does not refill is below its full", hurt)
    return following(game, [*lasting, *(f"full_{each}" for each in lasting)], found)


def _built_in(game: Game) -> dict[str, Value]:
    def acted(fight: Combat, unit: Fighter) -> bool:
        return fight.round_over or unit.id == fight.active or unit.id in fight.taken

    def conditions(fight: Combat, unit: Fighter) -> dict[str, int]:
        return {each.name: 1 for each in unit.conditions}

    return {
        "hurt": _hurt(game),
        "acted": Value(bool, "its turn in this round has begun, or is over", acted),
        "acts": Value(dict, "how often it took that action this turn").kept_in("acts"),
        "conditions": Value(dict, "those that it has been given", conditions),
        **GROUND,
    }


def _in_order(formulas: dict[str, _Formula]) -> Iterator[str]:
    """Each after those that it names. Its own name in it is a word, or a condition."""
    by_fold = {fold(name): name for name in formulas}
    named = {
        name: [other for other in _named(each.text, by_fold) if other != name]
        for name, each in formulas.items()
    }
    try:
        order = list(TopologicalSorter(named).static_order())
    except CycleError as error:
        ring = error.args[1][1:]
        line = max(line_of(formulas[each].text) or 0 for each in ring)
        raise Malformed(f"{listed(ring)} depend on each other.", line) from None
    weights: dict[str, int] = {}
    for name in order:
        text = formulas[name].text
        weights[name] = len(text) + sum(weights[each] for each in named[name])
        if weights[name] > _HEAVIEST:
            raise Malformed(f"{name} is over {_HEAVIEST:,} characters, written out.", line_of(text))
        yield name


def _named(text: str, known: dict[str, str]) -> Iterator[str]:
    bare = re.sub(r'"[^"]*"|\.\w+', " , ", re.sub(r"\bit ?(?:\.|'s)", " ", text.lower()))
    for run in re.split(r"\b(?:and|or|not|is|in|if|else|has)\b|[^\w -]| - ", bare):
        pieces = [run] if fold(run) in known else run.split("-")
        yield from (known[fold(each)] for each in pieces if fold(each) in known)

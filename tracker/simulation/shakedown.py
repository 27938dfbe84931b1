"""A written game, tried out: a hundred fights among its templates, to see what goes wrong."""

import random
from collections import Counter
from collections.abc import Iterator
from statistics import median_low
from typing import Any, NamedTuple

from tracker.engine.fields import specs
from tracker.engine.text import clean, fold, plural
from tracker.engine.tree import Tree, as_pairs
from tracker.files.checking import Draft
from tracker.files.library import Library
from tracker.simulation.origins import Scenario
from tracker.simulation.trial import Plan, play
from tracker.simulation.variants import Variant

FIGHTS, _ROUNDS = 100, 40
_SIDES = ("west", "east")
_FIELD = "\n".join(["." * 12] * 6)
_MOST_LISTED = 30


class Shakedown(NamedTuple):
    game: str
    ends: dict[str, int]
    median_rounds: int | None
    faults: dict[str, int]  # each with how many fights it ended
    never: list[tuple[int, str]]  # by line

    @property
    def sound(self) -> bool:
        return not self.faults and self.median_rounds is not None

    def lines(self) -> Iterator[str]:
        ended = self.ends["win"] + self.ends["draw"]
        usually = f", half of them within {plural(self.median_rounds or 0, 'round')}" * bool(ended)
        yield f"{self.game} reads without a mistake. Of {FIGHTS} fights, {ended} ended{usually}."
        if stuck := self.ends["stalemate"]:
            yield f"{stuck} had not ended after {_ROUNDS} rounds: some cannot reach or hurt others."
        for fault, times in self.faults.items():
            yield f"{times} went wrong: {clean(fault)}"
        if self.never:
            yield "These never happened. That is as it should be if only you or a player does them."
        yield from (f"  line {line}: {what}" for line, what in self.never[:_MOST_LISTED])
        if more := len(self.never[_MOST_LISTED:]):
            yield f"  and {more} more"


def shake_down(draft: Draft) -> Shakedown:
    """Seeded, so that the same game gives the same report."""
    library, chance = draft.library, random.Random(0)
    ends = Counter(dict.fromkeys(("win", "draw", "stalemate", "fault"), 0))
    faults, rounds = Counter[str](), []
    for number in range(FIGHTS):
        plan = Plan(Scenario(_scenario(library, chance), library), [], 1, 0, _ROUNDS, check=True)
        outcome = play(plan, Variant(()), number)
        ends[outcome.end] += 1
        faults.update([outcome.fault] if outcome.fault else [])
        rounds += [outcome.rounds] * (outcome.end in ("win", "draw"))
    usual = median_low(rounds) if rounds else None
    common = dict(faults.most_common(_MOST_LISTED))
    return Shakedown(library.rules.title, dict(ends), usual, common, sorted(draft.idle))


def _scenario(library: Library, chance: random.Random) -> dict[str, Tree]:
    """One in four is on a map."""
    units = [_unit(library, side, chance) for side in _SIDES for _ in range(chance.randint(1, 3))]
    return {"units": units, "map": _FIELD} if chance.random() < 0.25 else {"units": units}


def _unit(library: Library, side: str, chance: random.Random) -> dict[str, Any]:
    """Now and then with a condition or another choice in a field, so that their rules are tried."""
    rules = library.rules
    unit: dict[str, Any] = {"side": side, "tactic": chance.choice(list(rules.tactics))}
    if templates := list(library.section("templates")):
        unit["template"] = chance.choice(templates)
    else:
        unit["name"] = side.capitalize()
    weapons = list(library.section("weapons"))
    if weapons and (not templates or chance.random() < 0.2):
        unit["weapons"] = [chance.choice(weapons)]
    for name in as_pairs(rules.sections.get("fields", ""), "fields"):
        spec = specs(rules.unit_type).get(fold(name))
        if spec and spec.choices and chance.random() < 0.3:
            unit[spec.name] = chance.choice(spec.choices)
    if (conditions := list(rules.fight_type().traits)) and chance.random() < 0.3:
        unit["conditions"] = [{"name": chance.choice(conditions)}]
    return unit

"""The Universal Game Mechanic: 2D + skill + difficulty + natural ability, for 8+.

A task is written `SKILL/STAT/DIFFICULTY`.
"""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from tracker.engine import moments
from tracker.engine.errors import Malformed, listed, quoted
from tracker.engine.moments import Rolled
from tracker.engine.questions import Dial
from tracker.engine.table import Table
from tracker.engine.text import match_word, read_int, read_name
from tracker.rules.shared.traveller.character import Character
from tracker.rules.shared.traveller.notation import STATS, scores
from tracker.rules.shared.traveller.numbers import TravellerNumbers
from tracker.rules.shared.traveller.throws import (
    ROLL,
    Term,
    Throw,
    rolled,
    to_throw,
    ways,
)

NO_STAT = "-"


class Descriptor(NamedTuple):
    """A task, as far as it has been written."""

    skill: str
    stat: str | None = None
    difficulty: Term | None = None


def read_descriptor(text: str, book: TravellerNumbers) -> Descriptor:
    """Read from the right, because a skill such as Air/Raft has a slash of its own."""
    parts = [part.strip() for part in text.strip().removesuffix("/").split("/")]
    stat = difficulty = None
    if len(parts) > 2 and parts[-1].upper() not in STATS:
        stat, difficulty = _read_stat(parts[-2]), read_difficulty(parts[-1], book)
        del parts[-2:]
    elif len(parts) > 1 and parts[-1].upper() in (*STATS, NO_STAT):
        stat = parts.pop().upper()
    skill = "/".join(parts)
    if skill.isdigit():
        raise Malformed(f"{quoted(skill)} is no skill. Name the skill first; the dice come last.")
    return Descriptor("" if skill in ("", "-") else read_name(skill, "skill"), stat, difficulty)


def _read_stat(word: str) -> str:
    if word.upper() not in (*STATS, NO_STAT):
        raise Malformed(f"{quoted(word)} is no stat. Use {', '.join(STATS[:6])}, or - for none.")
    return word.upper()


def read_difficulty(word: str, book: TravellerNumbers) -> Term:
    """A DM, a name, or a canon throw such as `10+`."""
    if re.fullmatch(r"[0-9]+\+", word):
        return book.success - read_int(word[:-1], "A throw"), f"for {word}"
    if re.fullmatch(r"[-+−]?[0-9]+", word):
        return read_int(word, "A difficulty"), "difficulty"
    if any(name.startswith(word.lower()) for name in book.difficulties if word):
        name = match_word("difficulty", word, book.difficulties, prefix=True)
        return book.difficulties[name], name
    raise Malformed(
        f"{quoted(word)} is no difficulty. Give a DM such as -2, a throw such as 10+, "
        f"or {listed(book.difficulties, 'or')}."
    )


def natural_ability(natural: int, stat: int, book: TravellerNumbers) -> int:
    high = book.high_ability
    return (natural <= stat) + (stat >= high.stat and natural <= stat - high.less)


class Attempt:
    """A character's try at a task, before the dice fall."""

    def __init__(self, actor: Character, skill: str, stat: str, *dms: Term) -> None:
        if stat != NO_STAT and stat not in scores(actor.upp):
            raise Malformed(f"{actor.name} has no {stat}. It follows the UPP, as in {actor.upp}-4.")
        self.actor, self.stat, self.skill = actor, stat, skill
        self.terms = [actor.skill(skill), *dms, *actor.modifiers]

    def _ability(self, natural: int) -> int:
        return (
            0
            if self.stat == NO_STAT
            else natural_ability(natural, self.actor.stat(self.stat), self.actor.book)
        )

    def _rolled(self, natural: int) -> Rolled:
        dms = sum(dm for dm, _ in self.terms) + self._ability(natural)
        return rolled(dms - self.actor.book.success, natural)

    @property
    def _governor(self) -> str:
        return f"{self.stat} {self.actor.stat(self.stat)}"

    @property
    def chance(self) -> str:
        return f"{ways(lambda natural: self._rolled(natural).success) / 36:.0%}"

    def shown(self, room: int) -> str:
        return to_throw(self.terms, room, self.actor.book.success) + (
            "" if self.stat == NO_STAT else f", +1 up to {self._governor}"
        )

    def throw(self, table: Table, who: str, dials: Sequence[Dial]) -> tuple[Throw, bool]:
        check = moments.check(table, self.actor, self.skill)
        self.terms += check.terms

        def judge(natural: int) -> str:
            return "success" if check.foresee(self._rolled(natural)) else "failure"

        prompt = f"{who}: {self.shown(55 - len(who))}"
        throw = partial(
            table.dice, ROLL, 2, prompt, judge=judge, dials=dials, by=self.actor, open=True
        )
        faces, verdict = check.roll(throw, lambda faces: self._rolled(sum(faces)), table)
        total = Throw(faces, self.terms).add(self._ability(sum(faces)), f"({self._governor})")
        table.record(outcome="success" if verdict.success else "failure", total=total.total)
        return total, verdict.success

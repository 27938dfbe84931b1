"""An attack or a check, from before its dice to after its damage, as traits have a hand in it."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from tracker.effects.listening import Listener
from tracker.effects.running import Runner
from tracker.effects.scene import PLAIN_VERDICTS, Changes, Stop
from tracker.engine.moments import Attempt, Harm, Rolled, Verdict
from tracker.engine.state import Unit
from tracker.engine.table import Table

T = TypeVar("T")
_Answer = tuple[Listener, Unit | None, Unit | None]  # with whose moment it is, and the other
# The actor's moment, and then the target's.
_BEFORE = {True: ("attacks", "is attacked"), False: ("checks", "")}
_AFTER = {
    (True, True): ("hits", "is hit"),
    (True, False): ("misses", "is missed"),
    (False, True): ("passes", ""),
    (False, False): ("fails", ""),
}
_VERDICTS = dict(zip(_AFTER, PLAIN_VERDICTS, strict=True))
_DAMAGE, _WOUND = ("deals damage", "takes damage"), ("wounds", "is wounded")


class TraitsAtTable(Runner):
    def attack(
        self, table: Table, actor: Unit, target: Unit, weapon: Any, facts: dict[str, object]
    ) -> Attempt:
        return _Roll(self, actor, target, weapon, facts).begun(table)

    def check(self, table: Table, unit: Unit, skill: str) -> Attempt:
        return _Roll(self, unit, None, None, {"check": skill}).begun(table)

    def blow(self, table: Table, by: Unit | None, victim: Unit, weapon: Any) -> Verdict:
        return _Outcome(_Roll(self, by, victim, weapon, {}), Rolled(True))


class _Roll(Attempt):
    def __init__(
        self,
        runner: Runner,
        actor: Unit | None,
        target: Unit | None,
        weapon: Any,
        facts: dict[str, Any],
    ) -> None:
        self.runner, self.actor, self.target = runner, actor, target
        self.weapon, self.facts = weapon, facts
        self._answers: dict[tuple[str, str], list[_Answer]] = {}

    def begun(self, table: Table) -> "_Roll":
        if answers := self.answers(_BEFORE[self.target is not None]):
            changes = self.run(answers, self.facts, Changes(), table)
            self.terms, self.granted = changes.terms, changes.granted
        return self

    def answers(self, moments: tuple[str, str]) -> list[_Answer]:
        if (found := self._answers.get(moments)) is None:
            of, (own, theirs) = self.runner.audience.of, moments
            actor, target, found = self.actor, self.target, []
            for each in of(own, actor, self.weapon) if actor else ():
                found.append((each, actor, target))
            for each in of(theirs, target) if target else ():
                found.append((each, target, actor))
            self._answers[moments] = found
        return found

    def run(
        self, answers: list[_Answer], facts: dict[str, Any], changes: Changes, table: Table
    ) -> Changes:
        for listener, subject, other in answers:
            if "damage" in facts:
                facts["damage"] = changes.amount
            scene = self.runner.scene(table, listener, subject, other, self.weapon, facts, changes)
            try:
                listener.rule.body.run(scene)
            except Stop:
                continue
        return changes

    def meddles(self) -> bool:
        attack = self.target is not None
        return any(map(self.answers, (_AFTER[attack, True], _AFTER[attack, False], _DAMAGE)))

    def roll(
        self, throw: Callable[[], T], judge: Callable[[T], Rolled], table: Table
    ) -> tuple[T, Verdict]:
        spent: set[str] = set()
        while True:
            rolled = judge(faces := throw())
            if verdict := self._settle(rolled, table, spent):
                return faces, verdict

    def judge(self, rolled: Rolled, table: Table) -> Verdict:
        verdict = self._settle(rolled, table, None)
        assert verdict
        return verdict

    def foresee(self, rolled: Rolled) -> bool:
        return self.judge(rolled, self.runner.table.aside()).success

    def _settle(self, rolled: Rolled, table: Table, spent: set[str] | None) -> Verdict | None:
        """None to roll again. Whatever can change the outcome comes before what follows from it."""
        attack = self.target is not None
        if not (answers := self.answers(_AFTER[attack, rolled.success])):
            return _Outcome(self, rolled)
        changes = Changes(verdict=rolled.word or _VERDICTS[attack, rolled.success])
        changes.roller = self.actor.id if self.actor else ""
        facts = self.facts | {"natural": rolled.natural, "margin": rolled.margin}
        for answer in sorted(answers, key=_deciders_first) if answers[1:] else answers:
            rule, it = answer[0].rule, answer[0].it
            key = f"{it.id if it else ''} {rule.place}"
            if "reroll" in rule.decides and (spent is None or key in spent):
                continue
            outcome = self.run([answer], facts, changes, table).outcome
            if outcome == "again" and spent is not None:
                spent.add(key)
                return None
            if outcome not in (None, rolled.success):
                rolled, changes = replace(rolled, success=not rolled.success), Changes()
                after = self.answers(_AFTER[attack, rolled.success])
                self.run(
                    [each for each in after if not each[0].rule.decides], facts, changes, table
                )
                break
            changes.outcome = None
        return _Outcome(self, rolled, changes.harmless)


def _deciders_first(answer: _Answer) -> bool:
    return not answer[0].rule.decides


class _Outcome(Verdict):
    def __init__(self, roll: _Roll, rolled: Rolled, harmless: str = "") -> None:
        self.success, self._roll, self._rolled, self._harmless = (
            rolled.success,
            roll,
            rolled,
            harmless,
        )

    def damage(self, amount: int, table: Table, **facts: object) -> Harm:
        roll, changes = self._roll, Changes(amount=amount, harmless=self._harmless)
        if not (changes.harmless or roll.answers(_DAMAGE) or roll.answers(_WOUND)):
            return Harm(amount)
        known = roll.facts | facts | {"damage": amount}
        known |= {"natural": self._rolled.natural, "margin": self._rolled.margin}
        if not changes.harmless:
            roll.run(roll.answers(_DAMAGE), known, changes, table)
        if changes.harmless:
            return Harm(0, f", none for {changes.harmless}")
        if changes.amount and table.mode == "real":
            known["damage"] = changes.amount
            for listener, subject, other in roll.answers(_WOUND):
                roll.runner.queue([listener], subject, other, roll.weapon, known)
        return Harm(changes.amount, changes.working and f"{changes.working} = {changes.amount}")

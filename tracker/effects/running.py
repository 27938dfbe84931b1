"""Running traits: at once where they change a roll, and otherwise when the rule has finished."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from tracker.effects.listening import Audience, Listener
from tracker.effects.reading import in_force
from tracker.effects.scene import Changes, Scene, Step
from tracker.engine.errors import Refusal
from tracker.engine.ruleset import rules_of
from tracker.engine.state import Unit
from tracker.engine.table import Table

LONGEST_CHAIN = 20
MOST_STEPS = 200_000
_OF_THOSE_STANDING = ("starts turn", "ends turn", "round starts", "round ends")
_EDGES = "starts turn", "ends turn"
_TURN = {moment: edge for edge, moment in enumerate(_EDGES, 1)}


class Runner:
    def __init__(self, table: Table) -> None:
        self.table, self.fight, self.rules = table, table.fight, rules_of(table)
        self.in_force = in_force(self.rules, *self.fight.house_rules.values())
        self.audience = Audience(self.rules, self.fight, self.in_force)
        self._heeds_turns = not self.audience.heeded.isdisjoint(_TURN)
        self._heeds_falls = "falls" in self.audience.heeded
        self._due: list[tuple[Scene, Step]] = []
        self._steps, self._stirred = 0, False

    def scene(
        self,
        table: Table,
        listener: Listener,
        subject: Unit | None,
        other: Unit | None = None,
        weapon: Any = None,
        facts: dict[str, Any] | None = None,
        changes: Changes | None = None,
    ) -> Scene:
        rule = listener.rule
        return Scene(
            self,
            table,
            self.fight,
            rule.trait,
            listener.secret or rule.secret,
            listener.level,
            listener.it,
            subject,
            other,
            weapon,
            facts.copy() if facts else {},
            changes,
        )

    def queue(
        self,
        listeners: Sequence[Listener],
        subject: Unit | None,
        other: Unit | None = None,
        weapon: Any = None,
        facts: dict[str, Any] | None = None,
    ) -> None:
        for each in listeners:
            scene, rule = self.scene(self.table, each, subject, other, weapon, facts), each.rule
            heeding = rule.moment in _OF_THOSE_STANDING or rule.whose != "it"
            step = self._if_able(each) if heeding and each.it else rule.body.run
            self._due.append((scene, step))

    def _if_able(self, listener: Listener) -> Step:
        def step(scene: Scene) -> None:
            fate = self.rules.fate(self.fight, scene.it)
            if not scene.it.away and (not fate or (listener.rule.while_down and fate != "dead")):
                listener.rule.body.run(scene)

        return step

    # What a scene asks of it

    def later(self, scene: Scene, deed: Step) -> None:
        if scene.table.mode == "real":
            self._due.append((replace(scene, names=dict(scene.names), changes=None), deed))

    def work(self, scene: Scene, steps: int) -> None:
        self._steps += steps * (scene.table.mode == "real")
        if self._steps > MOST_STEPS:
            raise _endless(scene, f"take more than {MOST_STEPS:,} steps in one command")

    # What the engine asks of it

    def happens(self, moment: str, unit: Unit | None, facts: dict[str, object]) -> None:
        if unit is None:
            if moment == "round ends":  # only once, though the GM may reopen the round
                if self.fight.turns_heeded.get(moment):
                    return
                self.fight.turns_heeded[moment] = 1
            self._stirred = True
            for each in self.fight.units.values() if moment == "round ends" else ():
                self._turn(each, len(_EDGES))  # one that had no turn has its moments now
            if moment == "round starts":
                self.fight.turns_heeded = {}
            self.queue(self.audience.of_all(moment), None)
        elif moment in _TURN:
            self._turn(unit, _TURN[moment])
        elif moment in self.audience.heeded:
            self.queue(self.audience.of(moment, unit), unit, facts=facts)

    def _turn(self, unit: Unit, edge: int) -> None:
        """Once in a round, however many turns or batches the unit takes."""
        heeded = self.fight.turns_heeded
        if self._heeds_turns and (reached := heeded.get(unit.id, 0)) < edge:
            heeded[unit.id] = edge
            for moment in _EDGES[reached:edge]:
                if listeners := self.audience.of(moment, unit):
                    self.queue(listeners, unit)

    def catch_up(self, commanded: bool) -> bool:
        """Falls are looked for after a command, a trait, or the edge of a round."""
        stirred, self._stirred = commanded or self._stirred, False
        if not (self._due or (stirred and self._heeds_falls)):  # as it mostly is
            self._steps = 0
            return False
        for links in range(LONGEST_CHAIN + 1):
            if (stirred or links) and self._heeds_falls:
                self._notice_falls()
            if not (due := self._due):
                self._steps = 0
                return links > 0
            self._due = []
            for scene, step in due:
                self.work(scene, 1)
                step(scene)
        raise _endless(due[0][0], f"set each other off more than {LONGEST_CHAIN} times over")

    def _notice_falls(self) -> None:
        fight, before = self.fight, self.fight.fallen
        fight.fallen = fallen(self.table)
        for key in fight.fallen if fight.fallen != before else ():
            if key not in before:
                unit = fight.everyone[key]
                self.queue(self.audience.of("falls", unit), unit)


def fallen(table: Table) -> list[str]:
    fight, standing = table.fight, rules_of(table).standing
    down = [key for key, unit in fight.units.items() if not standing(fight, unit)]
    return down + [key for key, unit in fight.away.items() if unit.fled] if fight.away else down


def _endless(scene: Scene, how: str) -> Refusal:
    return Refusal(
        f"Traits {how}, {scene.trait} among them. Nothing was changed. "
        "Mend the house rules, or switch them off under o."
    )

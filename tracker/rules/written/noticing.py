"""Statuses, which follow from a unit's numbers: noticing when they change, and telling of it."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from tracker.effects.scene import Scene
from tracker.engine.errors import Refusal, listed
from tracker.engine.meanings import Badge, Fate
from tracker.engine.moments import Value
from tracker.engine.table import Table
from tracker.engine.text import fold
from tracker.rules.written import upkeep
from tracker.rules.written.actions.heading import Heading
from tracker.rules.written.outline.game import Game, scene_of
from tracker.rules.written.outline.state import Combat, Fighter
from tracker.rules.written.outline.values import Status, following

if TYPE_CHECKING:
    from tracker.rules.written.reading import Mechanics

_LONGEST_CHAIN = 20
_DEPTHS = WeakKeyDictionary[Table, int]()


class _Stock(NamedTuple):
    statuses: tuple[str, ...]
    fate: Fate
    overfull: bool


class NoticingGame(Game):
    statuses: dict[str, Status]
    headings: dict[str, Heading]
    _mechanics: "Mechanics | None" = None

    @property
    def mechanics(self) -> "Mechanics":
        """They are asked for while they are being read, too."""
        if self._mechanics is None:
            from tracker.rules.written.reading import Mechanics

            self._mechanics = found = Mechanics(self)
            try:
                found.read(self.headings, self.statuses)
            except BaseException:
                self._mechanics = None
                raise
        return self._mechanics

    def run(self, key: str, scene: Scene) -> None:
        if self.outline.turns.get(key) or self.sections.get(key):
            for step in self.mechanics.steps[key]:
                step(scene)

    @cached_property
    def _stock(self) -> Callable[[Combat, Fighter], _Stock]:
        def stock(fight: Combat, unit: Fighter) -> _Stock:
            held = tuple(name for name in self.statuses if self.ask(name, fight, unit))
            outs = {self.statuses[name].out for name in held}
            fate: Fate = "dead" if "dead" in outs else "down" if "down" in outs else ""
            return _Stock(held, fate, any(upkeep.overfull(self, fight, unit)))

        # `hurt` follows from the lasting pools and their sizes.
        return following(self, [*self.statuses, "hurt"], Value(tuple, "", stock)).get or stock

    def take_stock(self, fight: Combat, unit: Fighter) -> None:
        if (stock := self._stock(fight, unit)).overfull:
            upkeep.bound(self, fight, unit)
            stock = self._stock(fight, unit)
        unit.statuses, unit.fate = list(stock.statuses), stock.fate
        unit.swayed = bool(unit.conditions)
        if unit.causes:
            present = {fold(each.name) for each in unit.conditions}
            unit.causes = [each for each in unit.causes if fold(each.condition) in present]

    def notice(self, fight: Combat, unit: Fighter, table: Table) -> None:
        before, were_shown = unit.statuses, self.shown(unit) if table.logging else []
        self.take_stock(fight, unit)
        if unit.statuses == before:
            return
        table.narrate(self._tell, unit, were_shown, table)
        new = (name for name in unit.statuses if name not in before)
        begun = [name for name in new if self.statuses[name].do or self.idle]
        if not begun:
            return
        if (depth := _DEPTHS.get(table, 0)) > _LONGEST_CHAIN:
            raise Refusal(
                f"Statuses set each other off over {_LONGEST_CHAIN} times. Nothing changed."
            )
        _DEPTHS[table] = depth + 1
        try:
            for step in (step for name in begun for step in self.mechanics.beginnings[name]):
                step(scene_of(table, unit))
            self.notice(fight, unit, table)
        finally:
            _DEPTHS[table] = depth

    def _tell(self, unit: Fighter, before: list[str], table: Table) -> None:
        def wording(public: bool) -> str:
            now, was = self._told(self.shown(unit), unit, public), self._told(before, unit, public)
            if new := [each for each in now if each not in was]:
                return f"  {unit.name} is {listed(each.replace('_', ' ') for each in new)}."
            gone = [each.replace("_", " ") for each in was if each not in now]
            return f"  {unit.name} is no longer {listed(gone, 'or')}." if gone else ""

        if text := wording(public=False):
            new = [self.statuses[each].tone for each in self.shown(unit) if each not in before]
            tone = new[0] if new else "good"
            table.say(text, tone=tone, own=text, public=wording(True) or None, about=[unit])

    def _told(self, names: list[str], unit: Fighter, public: bool) -> list[str]:
        """One that it has as a condition is shown as that."""
        own = {fold(each.name) for each in unit.conditions} if unit.conditions else ()
        return [e for e in names if fold(e) not in own and (self.statuses[e].players or not public)]

    def shown(self, unit: Fighter) -> list[str]:
        """The dead are nothing else."""
        found = map(self.statuses.__getitem__, unit.statuses)
        return [e.name for e in found if e.shown and (unit.fate != "dead" or e.out == "dead")]

    def evident(self, unit: Fighter) -> list[str]:
        return self._told(self.shown(unit), unit, public=True)

    def badges(self, unit: Fighter, *, public: bool = False) -> list[Badge]:
        found = (self.statuses[name] for name in self._told(self.shown(unit), unit, public))
        return [
            Badge(each.spelt, each.tone, "" if public else _detailed(each, unit)) for each in found
        ]

    def settle(self, fight: Combat, table: Table) -> None:
        """`auto` changes nothing without stirring it, so there the rest need no look."""
        stirred, every = fight.stirred, not table.autopilot
        for unit in list(fight.everyone.values()):
            if every or unit.swayed or unit.conditions or (stirred and unit.id in stirred):
                self.notice(fight, unit, table)
        if fight.stirred and not fight.round_over and "order" in self.outline.turns:
            self.reorder(fight)
        super().settle(fight, table)
        fight.stirred = []


def _detailed(status: Status, unit: Fighter) -> str:
    detail = getattr(unit, f"{status.detail}_") if status.detail else ""
    return f"{status.name.replace('_', ' ')}: {detail}" if detail else ""

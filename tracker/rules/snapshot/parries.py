"""A blade's parry, which takes its skill off a lunge or a swing."""

from tracker.engine.questions import Ask, Dial
from tracker.engine.table import Table
from tracker.rules.snapshot.charts import costs
from tracker.rules.snapshot.points import report, spend
from tracker.rules.snapshot.state import SnapshotFight, Trooper

PARRY = Ask("parry", "whether a unit parries a lunge or a swing of auto's")


class Parry:
    """What a parry by this unit would cost and give."""

    def __init__(self, unit: Trooper) -> None:
        blade, self.unit = unit.wielded, unit
        self.cost = costs().parry[blade.size] if blade.size else 0
        self.level = unit.skill_with(blade)[0]
        self.worthwhile = 0 < self.cost <= unit.ap and self.level > 0

    def dials(self, declared: bool) -> list[Dial]:
        label = "no parry" if declared else f"parry {self.cost} AP"
        return [Dial("p", label, {"parry": not declared})] if self.worthwhile else []

    def against_auto(self, fight: SnapshotFight, attacker: Trooper, table: Table) -> bool:
        """A cautious unit always parries; an aggressive one, with what its turn left over."""
        unit, tactic = self.unit, table.tactic(self.unit)
        if not (table.tactic(attacker) and self.worthwhile):
            return False
        would = tactic == "cautious" or (tactic is not None and unit.id in fight.taken)
        prompt = f"Does {unit.name} parry, for −{self.level}? It costs {self.cost} of {unit.ap} AP."
        return table.confirm(PARRY, prompt, would, by=unit)

    def make(self, table: Table) -> int:
        """Pay for it, and give its DM. A unit with no blade has nothing to parry with."""
        if not self.cost:
            return 0
        spend(self.unit, self.cost, "A parry", table)
        report(self.unit, "parries", str(self.cost), table)
        return -self.level

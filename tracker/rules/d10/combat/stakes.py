"""The exact chance that an attack leaves its target wounded, critical or out."""

from collections import defaultdict
from fractions import Fraction
from functools import cache, partial
from math import lcm

from tracker.engine.odds import chances
from tracker.engine.questions import Stakes
from tracker.engine.table import Table
from tracker.rules.d10.combat.level import Level, Shot, soak
from tracker.rules.d10.damage import losses
from tracker.rules.d10.damage.lines import Points
from tracker.rules.d10.rolls import ROLL, rolled
from tracker.rules.d10.state import Fighter, Skirmish


def stakes_of(fight: Skirmish, shot: Shot, level: Level, table: Table) -> Stakes:
    target = shot.target

    @cache
    def one_point(line: Points) -> dict[Points, Fraction]:
        return chances(table.rules, fight, partial(losses.strike_one, fight, target, line))

    @cache
    def spread(line: Points, damage: int) -> dict[Points, Fraction]:
        """Point by point, the paths through `skill` are too many, but they meet again."""
        if not damage:
            return {Points(): Fraction(1)}
        found: dict[Points, Fraction] = defaultdict(Fraction)
        for first, chance in one_point(line).items():
            for rest, later in spread(line.less(first), damage - 1).items():
                found[first.plus(rest)] += chance * later
        return found

    def skill(fight: Skirmish, unit: Fighter, line: Points, damage: int, trial: Table) -> Points:
        ends = spread(line, damage)
        scale = lcm(*(chance.denominator for chance in ends.values()))
        return list(ends)[trial.draw([int(chance * scale) for chance in ends.values()])]

    def fate(trial: Table) -> str:
        judge, hp = partial(rolled, fight, level.final.total), target.hp
        face, verdict = shot.attempt.roll(partial(trial.die, ROLL, ""), judge, trial)
        if verdict.success:
            damage = max(0, verdict.damage(face, trial).amount - soak(fight, shot))
            rules = {**losses.BACK_LINES, "skill": skill}
            front, back = losses.strike(fight, target, damage, trial, rules)
            hp -= front.hp + back.hp
        wound = target.wound_at(hp)
        return "" if wound == target.wound else wound

    return Stakes(f"{target.name} ends", fate)

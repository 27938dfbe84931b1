"""The damage of a hit: the attacker's dice, a Co-ordinated Strike, and each follower's."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby, islice
from operator import attrgetter

from msgspec import Struct

from tracker.engine.arithmetic import Sum
from tracker.engine.dice import Dice, read_dice
from tracker.engine.errors import listed
from tracker.engine.moments import Verdict
from tracker.engine.questions import Ask, Dial, Prompt
from tracker.engine.state import clone
from tracker.engine.table import Table
from tracker.engine.text import plural
from tracker.rules.uwom import wounds
from tracker.rules.uwom.state import Figure, Melee

DAMAGE = Ask("damage", "the damage dice: the attacker's first, then each follower's", players=True)
Terms = Sequence[tuple[int, str]]  # points, and what they are for

_KIND, _NUMBER = attrgetter("dice.sides", "times"), attrgetter("dice.number")


class Throw(Struct, frozen=True):
    dice: Dice
    label: str = ""
    times: int = 1

    def worth(self, rolled: int) -> int:
        return (rolled + self.dice.plus) * self.times

    def working(self, faces: Sequence[int]) -> str:
        dice = f"{self.dice}: {'+'.join(map(str, faces))}"
        if self.times > 1:
            return f"({dice}, doubled)"
        if len(faces) > 1 or self.dice.plus:
            return f"({self.label} {dice})" if self.label else f"({dice})"
        return f"({self.label or self.dice})"


def throws(actor: Figure, band: Sequence[Figure], blue: bool, critical: bool) -> list[Throw]:
    """`blue` is a Co-ordinated Strike: a second hit, or with `critical` the first doubled."""
    own = [Throw(read_dice(actor.blow), times=2 if blue and critical else 1)]
    if blue and not critical:
        own.append(Throw(read_dice(actor.blow), "second hit"))
    return own + [Throw(read_dice(each.blow), each.name) for each in band] if band else own


def inflict(
    fight: Melee,
    actor: Figure,
    target: Figure,
    blow: Sequence[Throw],
    verdict: Verdict,
    table: Table,
    modifiers: Terms = (),
    dials: Callable[[], Sequence[Dial]] = tuple,
) -> int:
    """Roll the damage and wound the target. Dice of a kind are asked for in one handful."""
    thrown: list[tuple[int, str]] = []  # what each throw is worth, and why

    def prompt(handful: list[Throw]) -> Prompt:
        later = len(blow) - len(thrown) - len(handful)
        judge = (
            None if later else _judge(fight, target, handful, [*thrown, *modifiers], verdict, table)
        )
        return Prompt(_prompt(actor, target, handful, modifiers, later), dials(), judge=judge)

    roller = table.rolls_against(table.acting or actor, target)
    for (sides, _), group in groupby(blow, _KIND):
        handful = list(group)
        count = sum(map(_NUMBER, handful))
        faces = iter(table.dice(DAMAGE, count, partial(prompt, handful), sides=sides, by=roller))
        for throw in handful:
            rolled = list(islice(faces, throw.dice.number))
            thrown.append(
                (throw.worth(sum(rolled)), throw.working(rolled) if table.logging else "")
            )
    first, why = thrown[0]
    total = Sum(first, f"{first} {why}").extend((*thrown[1:], *modifiers))
    least, working = fight.book.least_damage, ""
    amount, more = verdict.damage(max(least, total.total), table)
    if table.logging:
        working = f"Damage: {total}{f', but at least {least}' * (total.total < least)}{more}."
        if table.rules.sees(fight, actor.side, target) and actor.for_its_side(working):
            table.tell([actor.side], f"  {working}")
        table.score(actor, target, amount)
    wounds.wound(fight, target, amount, table, working)
    return amount


def _prompt(
    actor: Figure, target: Figure, handful: Sequence[Throw], modifiers: Terms, later: int
) -> str:
    whose = [f"{each.label or actor.name} {each.dice}" for each in handful]
    if len(whose) > 3:
        whose[1:] = [plural(len(whose) - 1, "more throw")]
    text = f"Damage to {target.name}: {Sum(0, listed(whose)).extend(modifiers).working}"
    text += ", doubled" if handful[0].times > 1 else ""
    return text + (f" (then {plural(later, 'more throw')})" if later else "")


def _judge(
    fight: Melee,
    target: Figure,
    last: Sequence[Throw],
    so_far: Terms,
    verdict: Verdict,
    table: Table,
) -> Callable[[int], str] | None:
    """For the last handful, unless even its highest faces would leave the target standing."""
    known = sum(points for points, _ in so_far) + sum(each.worth(0) for each in last)

    def judge(rolled: int) -> str:
        return aftermath(fight, target, known + rolled * last[0].times, verdict, table.aside())

    highest = sum(each.dice.number * each.dice.sides for each in last)
    return None if judge(highest) == "stands" else judge


def aftermath(fight: Melee, target: Figure, total: int, verdict: Verdict, table: Table) -> str:
    """What this much damage would leave of the target, tried on a copy."""
    victim = clone(target)
    amount = verdict.damage(max(fight.book.least_damage, total), table).amount
    wounds.wound(fight, victim, amount, table.aside())
    return "defeated" if victim.defeated else "spent" if wounds.spent(fight, victim) else "stands"

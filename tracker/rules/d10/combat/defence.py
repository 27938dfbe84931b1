"""What a defender spends against an attack."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from tracker.engine.questions import Ask, Choice, Dial
from tracker.engine.table import Table
from tracker.rules.d10.damage.wounds import attack_cost
from tracker.rules.d10.detection.sight import sees
from tracker.rules.d10.points import ap, op
from tracker.rules.d10.state import Fighter, Skirmish

SPEND = Ask(
    "spend", "one more point for a defence against auto or a blast: ap, op or no", players=True
)
_ENOUGH = 3  # the most that a tactic spends on one attack, beyond AP that would lapse


class Defence(Struct, frozen=True):
    ap: int = 0
    op: int = 0


class Means(Struct, frozen=True):
    """What a unit could spend against one attacker, in the order that its AP go."""

    cover: int
    banked: int
    plain: int
    op: int

    @property
    def ap(self) -> int:
        return self.cover + self.banked + self.plain


def means_of(fight: Skirmish, unit: Fighter, hidden: bool, surprised: bool) -> Means:
    plain = 0 if surprised else unit.ap
    return Means(unit.defence_ap * hidden, unit.banked_ap, plain, op.usable(fight, unit, "defence"))


def decide(
    unit: Fighter,
    attacker: Fighter,
    means: Means,
    table: Table,
    describe: Callable[[Defence], str],
    *,
    ask: bool,
    dials: Sequence[Dial] = (),
) -> Defence:
    """When none was declared: the AP that would lapse, or what a tactic or a player wants."""
    if tactic := table.tactic(unit):
        spare = min(means.plain, _spare_ap(unit, tactic))
        return Defence(means.cover + min(means.banked + spare, _ENOUGH))
    defence = Defence(means.cover)
    while ask and (choices := _still_to_spend(means, defence)):
        prompt = f"{describe(defence)}. Does {unit.name} spend a point?"
        choices.append(Choice("no", key="n"))
        own = _as_its_side_hears(unit, attacker, means, defence)
        answer = table.choose(SPEND, prompt, choices, "no", by=unit, dials=dials, own=own)
        if answer == "no":
            break
        defence = Defence(defence.ap + (answer == "ap"), defence.op + (answer == "op"))
    return defence


def _as_its_side_hears(unit: Fighter, attacker: Fighter, means: Means, defence: Defence) -> str:
    who = attacker.name if sees(unit.side, attacker) else "Someone unseen"
    spent = f", who has spent {points}" if (points := defence.ap + defence.op) else ""
    spent += f" ({means.cover} from concealment)" * bool(means.cover)
    return f"{who} attacks {unit.name}{spent}. Spend a point, for −1 to hit?"


def _still_to_spend(means: Means, defence: Defence) -> list[Choice]:
    """On the keys that do the same while an attack's die is waiting."""
    left = {"ap": means.ap - defence.ap, "op": means.op - defence.op}
    return [
        Choice(kind, f"def {kind.upper()}", key, f"{points} left")
        for (kind, points), key in zip(left.items(), "-p", strict=True)
        if points
    ]


def _spare_ap(unit: Fighter, tactic: str) -> int:
    """A cautious unit keeps back what its one attack needs; any other, all that can attack."""
    if tactic != "cautious":
        return unit.locked_ap
    needed = 0 if unit.attacks or unit.held else attack_cost(unit)
    return max(unit.locked_ap, unit.ap - needed)


def spend(fight: Skirmish, unit: Fighter, means: Means, defence: Defence, table: Table) -> None:
    if not (defence.ap or defence.op):
        return
    if defence.ap > means.ap:
        table.require(False, f"{unit.name} can defend with {means.ap} AP, not {defence.ap}.")
    if defence.op > means.op:
        table.require(False, f"{unit.name} can defend with {means.op} OP, not {defence.op}.")
    cover = min(defence.ap, means.cover)
    banked = min(defence.ap - cover, means.banked)
    unit.defence_ap -= cover
    unit.banked_ap -= banked
    ap.spend_plain(unit, defence.ap - cover - banked)
    op.spend(fight, unit, "defence", defence.op)
    table.count(unit, "OP", min(defence.op, means.op))

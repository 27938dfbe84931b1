"""A number that an effect takes: dice, an expression, or dice and then an expression."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tracker.effects.expressions import expression
from tracker.effects.scene import Scene, Stop
from tracker.effects.scope import Scope
from tracker.engine.dice import Dice, read_dice
from tracker.engine.errors import Malformed
from tracker.engine.odds import TooManyOutcomes, totals
from tracker.engine.questions import TRAIT_DICE
from tracker.engine.text import signed

_MOST_DICE = 100
_MOST_PIPS_FORESEEN = 200
_LEADING_DICE = re.compile(r"([0-9]+ ?d[0-9%]*|d[0-9%]+)(?!\w)\s*([-+−].*)?", re.IGNORECASE)


class Worked(NamedTuple):
    total: int
    working: str


Amount = Callable[[Scene], Worked]


def amount(text: str, scope: Scope) -> Amount:
    if not (match := _LEADING_DICE.fullmatch(text.strip())):
        if match := _LEADING_DICE.match(text.strip()):
            raise Malformed(f"Only + or − may follow {match[1]}, as in {match[1]} + 2.")
        get = expression(text, scope, int).get
        return lambda scene: Worked(total := int(get(scene) or 0), str(total))
    dice, spelt = read_dice(match[1]), match[1]
    if dice.number > _MOST_DICE:
        raise Malformed(f"A trait rolls at most {_MOST_DICE} dice at once.")
    more = expression(match[2] or "0", scope, int).get

    def rolled(scene: Scene) -> Worked:
        faces, plus = _throw(scene, dice, spelt), int(more(scene) or 0)
        working = "+".join(map(str, faces)) + (f" {signed(plus)}" if plus else "")
        total = sum(faces) + plus
        return Worked(total, f"{spelt} rolls {working}" + f" = {total}" * (working != str(total)))

    return rolled


def _throw(scene: Scene, dice: Dice, spelt: str) -> list[int]:
    table, unit = scene.table, scene.it
    if table.mode == "glance":
        raise Stop
    if table.mode == "trial":
        if dice.number * dice.sides > _MOST_PIPS_FORESEEN:
            raise TooManyOutcomes
        return [dice.number + table.draw(list(totals(dice.number, dice.sides).values()))]
    prompt = f"{unit.name} ({scene.trait}): {spelt}" if unit else f"{scene.trait}: {spelt}"
    ask = TRAIT_DICE._replace(players=not scene.secret)
    return table.dice(ask, dice.number, prompt, sides=dice.sides, by=unit, open=True)

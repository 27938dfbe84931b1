"""The rolls of a command that is done, each with the line of the log that tells of it."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from tracker.engine.questions import TOTAL
from tracker.storage.documents import SavedCommand


class Rolled(NamedTuple):
    back: int  # 1 is the latest command
    key: str
    start: int  # among that command's faces of this key
    faces: list[str]
    line: str
    command: SavedCommand


def rolls_of(command: SavedCommand, back: int, names: Sequence[str]) -> list[Rolled]:
    """`names` are the units', whose own numbers are no dice."""
    if not (command.order and command.order.rolls):
        return []
    lines = [each.text.strip() for each in command.events]
    numbered = sorted((name for name in names if re.search("[0-9]", name)), key=len, reverse=True)
    no_dice = "|".join([*map(re.escape, numbered), "[0-9]*[d×÷][0-9]+"])
    bare = [re.sub(no_dice, "", line) for line in lines]
    found, used, taken = list[Rolled](), Counter[str](), set[int]()
    for key, count, since in command.order.rolls:
        faces = command.order.answers.get(key, [])[used[key] : used[key] + count]
        later = [at for at in range(since, len(lines)) if lines[at]]
        tells = partial(_tells_of, [face.removeprefix(TOTAL) for face in faces])
        at = max(later, key=lambda at: (tells(bare[at]), at not in taken), default=None)
        found.append(Rolled(back, key, used[key], faces, "" if at is None else lines[at], command))
        used[key] += count
        taken |= set() if at is None else {at}
    return [each for each in found if each.faces]


def _tells_of(faces: list[str], line: str) -> tuple[bool, bool]:
    """Dice are mostly written `3+4` or `18,3`, perhaps in another order. Else they stand apart."""
    runs = [re.split("[+,]", each) for each in re.findall("[0-9]+(?:[+,][0-9]+)*", line)]
    numbers = iter(number for run in runs for number in run)
    return any(sorted(run) == sorted(faces) for run in runs), all(face in numbers for face in faces)

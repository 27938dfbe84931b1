"""Spending a higher counter than the weapon's own, as an action's `spends` allows."""

from collections.abc import Iterator
from operator import itemgetter

from tracker.effects.scene import Scene
from tracker.engine.bookkeeping import kit
from tracker.engine.questions import Ask, Choice, Dial
from tracker.engine.state import Counter
from tracker.engine.text import number_in
from tracker.rules.written.actions.workings import Workings

_INSTEAD = Ask("instead", "the number of the counter to spend", players=True)


def _own(scene: Scene) -> int:
    return int(number_in(scene.weapon.spends) or 0) if scene.weapon else 0


def _spendable(scene: Scene) -> list[tuple[int, Counter]]:
    """Those that have something left, from the weapon's own number up."""
    found = ((int(number_in(each.name) or -1), each) for each in scene.it.counters if each.left)
    return sorted((pair for pair in found if pair[0] >= _own(scene)), key=itemgetter(0))


def dial(key: str, words: str, option: str, chosen: int, scene: Scene) -> Iterator[Dial]:
    """It steps through them, and round again."""
    numbers, now = [number for number, _ in _spendable(scene)], chosen or _own(scene)
    if others := [each for each in numbers if each > now] or [e for e in numbers if e < now]:
        yield Dial(key, f"{words} {now}", {option: others[0]})


def settled(action: Workings, scene: Scene, option: str) -> int:
    """For a key. One that was chosen for another weapon is dropped, and if the weapon's own is
    empty a higher is asked for, since a refusal would hide the dial."""
    own, chosen = _own(scene), scene.names[option]
    if not own or chosen >= own:
        return int(chosen) if own else 0
    scene.names[option] = 0
    choices = [Choice(str(n), e.name, str(n) * (n < 10), e.figures) for n, e in _spendable(scene)]
    lack = kit.bar_to_firing(scene.it, scene.weapon, action.fired(scene))
    if not (lack and choices):
        return 0
    prompt = f"{lack} Spend which instead?"
    return int(scene.table.choose(_INSTEAD, prompt, choices, choices[0].value))

"""Pools and badges as glyphs."""

from collections.abc import Iterable, Sequence

from tracker.engine.meanings import Badge, Pool
from tracker.engine.state import SECRET
from tracker.engine.text import number_in
from tracker.screens.drawing.spans import Spans

_MOST_GLYPHS = 6
_CUTS = 4, 2, 1, 0  # the letters that are left of a label


def gauge(pool: Pool, *, figures: bool = False) -> Spans:
    label: Spans = [(f"{pool.label} ", "quiet")] if pool.label else []
    parts = [span for part in pool.parts for span in [(" ", "plain"), (str(part), part.tone)]]
    size = max(pool.value, pool.full or 0)
    if figures or pool.shape == "figure" or not 0 < size <= _MOST_GLYPHS:
        return [*label, *_figure(pool), *parts]
    spent = size - pool.value
    if pool.shape == "hearts":
        ink = pool.tone if pool.tone != "plain" else "bad"
        return [("♥" * pool.value, ink), ("♡" * spent, "quiet"), *parts]
    free = ("●" * (pool.value - pool.locked), pool.tone if pool.tone != "plain" else "info")
    return [*label, free, ("⊘" * pool.locked, "warn"), ("○" * spent, "quiet"), *parts]


def _figure(pool: Pool) -> Spans:
    ink = pool.tone if pool.value or pool.tone != "plain" else "quiet"
    line: Spans = [("♥", "bad")] if pool.shape == "hearts" and not pool.label else []
    line.append((str(pool.value), ink))
    if pool.full is not None and (pool.full != pool.value or pool.shape == "hearts"):
        line.append((f"/{pool.full}", "quiet"))
    return [*line, (f"⊘{pool.locked}", "warn")] if pool.locked else line


def listed(pools: Iterable[Pool]) -> list[Pool]:
    return [pool for pool in pools if pool.shape != "unlisted"]


def gauges(pools: Iterable[Pool], *, figures: bool = False) -> list[Spans]:
    return [gauge(pool, figures=figures) for pool in listed(pools)]


def shortened(pools: Iterable[Pool]) -> list[list[Spans]]:
    """At a squeeze: ever shorter labels, down to `S10 D8 E1`, while no two are alike."""
    shown = listed(pools)
    figures = [_figure(pool._replace(full=None)) for pool in shown]
    ways = [[_cut(pool.label, letters) for pool in shown] for letters in _CUTS]
    ways = [labels for labels in ways if len(set(labels)) == len(labels)]
    return [
        [[(label, "quiet"), *figure] for label, figure in zip(labels, figures, strict=True)]
        for labels in ways or [[pool.label and f"{pool.label} " for pool in shown]]
    ]


def _cut(label: str, letters: int) -> str:
    """A number in it stays, and stands apart from the figure that follows: `s1:4`, `1:4`."""
    if number := number_in(label):
        if len(label) <= letters:
            return f"{label}:"
        return f"{label.partition(number)[0][:letters].strip()}{number}:"
    if label.isupper():  # an abbreviation already: AP needs both letters, and STR only one
        return label[:1] if label[2:] else label
    return label[: letters or 1]


def badges(found: Sequence[Badge], *, brief: int = 0) -> list[Spans]:
    """The last `brief` of them give only their names."""
    texts = [str(badge) for badge in found]
    for index in range(len(found) - brief, len(found)):
        name = str(Badge(found[index].name))
        name += SECRET * found[index].secret
        texts[index] = min(texts[index], name or texts[index], key=len)
    texts = [f"{text}," for text in texts[:-1]] + texts[-1:]
    return [[(text, badge.tone)] for text, badge in zip(texts, found, strict=True)]

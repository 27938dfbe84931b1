"""Pools and badges as glyphs."""

from collections.abc import Iterable, Sequence

from tracker.engine.meanings import Badge, Pool
from tracker.screens.drawing.spans import Spans

_MOST_GLYPHS = 6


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


def initialled(pools: Iterable[Pool]) -> list[Spans]:
    """At a squeeze: `S10 D8 E1`, where no two begin alike. Every number still shows."""
    shown = listed(pools)
    letters = 1 if len({pool.label[:1] for pool in shown}) == len(shown) else 2
    return [[(pool.label[:letters], "quiet"), *_figure(pool._replace(full=None))] for pool in shown]


def badges(found: Sequence[Badge], *, brief: int = 0) -> list[Spans]:
    """The last `brief` of them give only their names."""
    texts = [str(badge) for badge in found]
    for index in range(len(found) - brief, len(found)):
        texts[index] = min(texts[index], str(Badge(found[index].name)) or texts[index], key=len)
    texts = [f"{text}," for text in texts[:-1]] + texts[-1:]
    return [[(text, badge.tone)] for text, badge in zip(texts, found, strict=True)]

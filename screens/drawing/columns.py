"""Blocks of lines set in columns, as in a newspaper."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from tracker.screens.drawing.spans import Spans, padded


def pour(blocks: Iterable[Sequence[Spans]], height: int) -> list[list[Spans]]:
    """Fill one column after another. A block is split only if no column could hold it."""
    columns: list[list[Spans]] = [[]]
    for block in blocks:
        if height - len(columns[-1]) < len(block) <= height:
            columns.append([])
        for line in block:
            if len(columns[-1]) >= height:
                columns.append([])
            if line or columns[-1]:
                columns[-1].append(line)
    return columns


def balanced(blocks: Sequence[Sequence[Spans]], count: int) -> list[list[Spans]]:
    """The shortest pouring into `count` columns."""
    height = max([1, sum(map(len, blocks)) // count])
    while len(columns := pour(blocks, height)) > count:
        height += 1
    return columns


def abreast(columns: Sequence[Sequence[Spans]], width: int) -> list[Spans]:
    """Side by side, each `width` wide."""
    rows = zip_longest(*columns, fillvalue=Spans())
    return [
        [*(span for line in row[:-1] for span in padded(line, width)), *row[-1]] for row in rows
    ]

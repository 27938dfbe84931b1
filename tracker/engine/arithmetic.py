"""A total that can show its working."""

from collections.abc import Iterable
from typing import Self

from tracker.engine.text import signed


class Sum:
    """`Sum(5, "5°").add(1, "range")` totals 6, and reads `5° +1 range = 6`."""

    def __init__(self, start: int, text: str = "") -> None:
        self.total = self._start = start
        self._text = text
        self._terms: list[tuple[int, str]] = []

    @property
    def _opening(self) -> str:
        return self._text or str(self._start)

    def add(self, value: int, reason: str) -> Self:
        """Add a modifier. One of 0 is left out of the working."""
        if value:
            self.total += value
            self._terms.append((value, reason))
        return self

    def extend(self, terms: Iterable[tuple[int, str]]) -> Self:
        for value, reason in terms:
            if value:
                self.total += value
                self._terms.append((value, reason))
        return self

    @property
    def working(self) -> str:
        """The terms without their total."""
        return " ".join([self._opening, *(f"{signed(n)} {why}" for n, why in self._terms)])

    def __str__(self) -> str:
        total = str(self.total).replace("-", "−")
        return f"{self.working} = {total}" if self._terms else self._opening

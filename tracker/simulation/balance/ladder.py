"""Line-ups of the opposition from the fewest to the most, each one unit more than the last."""

from collections.abc import Iterator

from tracker.engine import limits
from tracker.simulation.balance.opposition import Counts, Opposition

_MOST_FOES = 50  # or more, against a large party or where there are many already


class Ladder:
    """The rank and file grow and shrink in proportion. The others go only when those are few."""

    def __init__(self, opposition: Opposition) -> None:
        self._opposition, present = opposition, opposition.present
        everyone = range(len(present))
        common = [n for n in everyone if opposition.kinds[n].rank_and_file]
        self._growing = self._able_to_grow(common) or self._able_to_grow(list(everyone))
        self.rungs = [*reversed([*self._fewer()]), present, *self._more()]

    def _able_to_grow(self, among: list[int]) -> list[int]:
        present = self._opposition.present
        return [n for n in among if self._opposition.allows(_plus(present, n, 1))]

    def _more(self) -> Iterator[Counts]:
        counts = present = self._opposition.present
        most = max(_MOST_FOES, 10 * self._opposition.party, 2 * sum(present))
        while self._growing and sum(counts) < min(most, limits.UNITS):
            behind = min(((counts[n] + 0.5) / present[n], n) for n in self._growing)[1]
            yield (counts := _plus(counts, behind, 1))

    def _fewer(self) -> Iterator[Counts]:
        counts = present = self._opposition.present
        while several := [((c - 0.5) / present[n], n) for n, c in enumerate(counts) if c > 1]:
            yield (counts := _plus(counts, max(several)[1], -1))
        while True:
            left = sorted((n in self._growing, n) for n, count in enumerate(counts) if count)
            without = (_plus(counts, n, -1) for _, n in reversed(left))
            if not (counts := next(filter(self._opposition.allows, without), ())):
                return
            yield counts

    def between(self, easier: Counts, harder: Counts) -> list[Counts]:
        """Other mixes that may fall between two rungs: one more of another kind, or one fewer."""
        mixes = [_plus(easier, n, 1) for n in self._growing]
        mixes += [_plus(harder, n, -1) for n in self._growing if harder[n] > 1]
        if any(was == 0 < now for was, now in zip(easier, harder, strict=True)):
            mixes += [_plus(harder, n, -1) for n, count in enumerate(harder) if count == 1]
        return [each for each in dict.fromkeys(mixes) if each not in (easier, harder)]

    def around(self, counts: Counts) -> list[Counts]:
        """With one unit fewer and one more, each a step toward the rung of that size."""
        near = [counts]
        for rung in self.rungs:
            if abs(more := sum(rung) - sum(counts)) == 1:
                kind = max(((rung[n] - count) * more, n) for n, count in enumerate(counts))[1]
                near.append(_plus(counts, kind, more))
        return sorted(near, key=sum)


def _plus(counts: Counts, kind: int, more: int) -> Counts:
    return tuple(count + more * (n == kind) for n, count in enumerate(counts))

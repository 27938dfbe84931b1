"""The search. No line-up is played more often than it takes to rule it in or out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from math import hypot

from tracker.simulation.balance.ladder import Ladder
from tracker.simulation.balance.opposition import Counts, Opposition
from tracker.simulation.tally import Tally
from tracker.simulation.trial import Plan
from tracker.simulation.workers import Workers

NEAR = 0.1  # a chance that is further than this from the wanted one is no answer
# How many fights a line-up has had at each look. They are fixed, so that cores change nothing.
_LOOKS = (12, 24, 50, 100, 200, 400)
_TO_STEER = 100  # the most that it takes to say which way to search
_SAME = 0.02  # nobody at a table could tell so small a difference
_MOST_MIXES = 4
_MOST_PICKS = 3
_FAR_AHEAD = 10**9  # a fight that no look reaches, whose seed begins a new series


@dataclass
class Lineup:
    counts: Counts
    plan: Plan
    side: str
    tally: Tally = field(default_factory=Tally)

    @property
    def rate(self) -> float:
        return self.tally.share(self.tally.wins[self.side])

    @property
    def interval(self) -> tuple[float, float]:
        return self.tally.interval(self.tally.wins[self.side])

    @property
    def margin(self) -> float:
        low, high = self.interval
        return (high - low) / 2


class Search:
    """All that it has found can be read at any moment, so that it can be stopped at any."""

    def __init__(self, opposition: Opposition, wanted: float, plan: Plan) -> None:
        self.opposition, self.wanted, self.plan = opposition, wanted, plan
        self.ladder = Ladder(opposition)
        self.tried: dict[Counts, Lineup] = {}
        self.confirmations: list[Lineup] = []  # on seeds that had no part in the choice
        self.playing: Lineup | None = None
        self.complete = False
        self._allows = cache(opposition.allows)

    @property
    def lineups(self) -> list[Lineup]:
        return [*self.tried.values(), *self.confirmations]

    @property
    def pick(self) -> Lineup | None:
        if self.confirmations and (fresh := self.confirmations[-1]).tally.sound:
            first = self.tried[fresh.counts]
            under_way = not self.complete and fresh is self.playing
            return first if under_way and first.tally.sound > fresh.tally.sound else fresh
        played = [each for each in self.tried.values() if each.tally.sound]
        return min(played, key=self._rank, default=None)

    def run(self, workers: Workers, progress: Callable[[], None]) -> None:
        for lineup, fights in self._steps():
            self.playing = lineup
            if not workers.play(lineup.plan._replace(fights=fights), [lineup.tally], progress):
                return
        self.complete = True

    def _steps(self) -> Iterator[tuple[Lineup, int]]:
        """Each line-up that is to be played next, and up to how many fights."""
        finalists: list[Lineup] = []
        yield from self._bracket(finalists)
        yield from self._race(finalists)
        yield from self._confirm(finalists)
        for counts in self.ladder.around(self.confirmations[-1].counts):
            if counts != self.confirmations[-1].counts and self._allows(counts):
                yield from _until(self._lineup(counts), lambda it: it.margin <= 0.1)

    def _bracket(self, finalists: list[Lineup]) -> Iterator[tuple[Lineup, int]]:
        """Stride out from the present numbers until the chance is passed, and then bisect."""
        rungs = self.ladder.rungs
        easy, hard = -1, len(rungs)
        at, stride = rungs.index(self.opposition.present), 1
        while hard - easy > 1:
            if self._allows(rungs[at]):
                yield from _until(self._lineup(rungs[at]), self._on_one_side)
            if rungs[at] in self.tried and self.tried[rungs[at]].rate >= self.wanted:
                easy, at = at, min(at + stride, hard - 1)
            else:
                hard, at = at, max(at - stride, easy + 1)
            stride *= 2
            if easy >= 0 and hard < len(rungs):
                at = (easy + hard) // 2
        ends = [rungs[n] for n in (easy, hard) if 0 <= n < len(rungs) and rungs[n] in self.tried]
        finalists += map(self._lineup, ends)
        if ends[1:] and min(map(self._miss, finalists)) > 2 * _SAME:
            mixes = filter(self._allows, self.ladder.between(*ends))
            finalists += map(self._lineup, islice(mixes, _MOST_MIXES))

    def _on_one_side(self, lineup: Lineup) -> bool:
        low, high = lineup.interval
        return not low < self.wanted < high or lineup.tally.fights >= _TO_STEER

    def _race(self, finalists: list[Lineup]) -> Iterator[tuple[Lineup, int]]:
        """Drop each one as soon as it is unlikely to be nearer than the leader."""
        for fights in _LOOKS[1:]:
            if not finalists[1:]:
                return
            yield from ((each, fights) for each in finalists)
            leader = min(finalists, key=self._rank)
            finalists = [
                each for each in finalists if each is leader or self._may_beat(each, leader)
            ]

    def _may_beat(self, other: Lineup, leader: Lineup) -> bool:
        doubt = hypot(other.margin, leader.margin)
        return self._miss(other) - doubt < self._miss(leader) - _SAME

    def _confirm(self, finalists: list[Lineup]) -> Iterator[tuple[Lineup, int]]:
        """The nearest of several is flattered by its luck, so its figure comes from new dice."""
        best = min(finalists, key=lambda each: (-each.tally.fights, self._rank(each)))
        for attempt in range(_MOST_PICKS):
            seed = self.plan.seed_of(_FAR_AHEAD + attempt)
            fresh = Lineup(best.counts, best.plan._replace(seed=seed), best.side)
            self.confirmations.append(fresh)
            yield from _until(fresh, lambda it: it.margin <= 0.05)
            finalists = [each for each in finalists if each is not best]
            better = [e for e in finalists if self._miss(e) + fresh.margin < self._miss(fresh)]
            if not better:
                return
            best = min(better, key=self._rank)

    def _lineup(self, counts: Counts) -> Lineup:
        if counts not in self.tried:
            plan = self.plan._replace(origin=self.opposition.with_numbers(counts))
            self.tried[counts] = Lineup(counts, plan, self.opposition.side)
        return self.tried[counts]

    def _miss(self, lineup: Lineup) -> float:
        return abs(lineup.rate - self.wanted)

    def _rank(self, lineup: Lineup) -> tuple[float, int]:
        """Of two that are always won, the larger is nearer; of two always lost, the smaller."""
        size = sum(lineup.counts)
        return self._miss(lineup), -size if lineup.rate > self.wanted else size


def _until(lineup: Lineup, enough: Callable[[Lineup], bool]) -> Iterator[tuple[Lineup, int]]:
    for fights in _LOOKS:
        if lineup.tally.fights and enough(lineup):
            return
        yield lineup, fights

"""A simulation's results as text, with the variants side by side."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rich.cells import cell_len, chop_cells, set_cell_size

from tracker.engine.text import clean
from tracker.simulation.findings import CAVEAT, Findings
from tracker.simulation.tally import Tally, over_by
from tracker.simulation.variants import Variant

WIDTH = 76
_COLUMN = 20  # fits `100.0% (99.6–100.0)` and a space
_ABREAST = 3
_MOST_BARS = 12
_IN_ASCII = str.maketrans({"·": "-", "–": "-", "−": "-", "█": "#", "…": "~", "×": "x"})


def report(findings: Findings) -> str:
    return "\n".join(line.rstrip() for line in _lines(findings))


def in_ascii(text: str) -> str:
    return text.translate(_IN_ASCII).encode("ascii", "replace").decode()


def estimate(findings: Findings) -> Iterator[str]:
    """The wins alone, of a run that is under way."""
    for columns in _columns(findings) if findings.fights else ():
        yield from (line.rstrip() for line in (*columns.heading(), *columns.wins(), ""))


def first_figure(findings: Findings) -> str:
    side, tally = findings.fight.players, findings.tallies[0]
    return f"{side} wins {_win_rate(tally, side).strip()}" if tally.sound else ""


def _lines(findings: Findings) -> Iterator[str]:
    plan = findings.plan
    count = f"{findings.fights:,} fight{'' if findings.fights == 1 else 's'}"
    if findings.fights < plan.fights:
        count = f"stopped after {findings.fights:,} of {plan.fights:,} fights"
    each = " each" if plan.variants[1:] else ""
    title = [findings.fight.name, plan.origin.rules.title, count + each, f"seed {plan.seed}"]
    yield from wrapped(" · ".join(filter(None, title)))
    if not findings.fights:
        return
    for columns in _columns(findings):
        yield from columns.lines()
    yield from _faults(findings)
    yield ""
    yield from wrapped(CAVEAT)


def _columns(findings: Findings) -> Iterator["_Columns"]:
    for at in range(0, len(findings.tallies), _ABREAST):
        group = slice(at, at + _ABREAST)
        yield _Columns(findings, findings.plan.variants[group], findings.tallies[group])


class _Columns:
    """As many variants as fit abreast."""

    def __init__(
        self, findings: Findings, variants: Sequence[Variant], tallies: Sequence[Tally]
    ) -> None:
        self._findings, self._variants, self._tallies = findings, variants, tallies
        self._label = min(26, WIDTH - _COLUMN * len(tallies))
        self._column = (WIDTH - self._label) // len(tallies)

    def lines(self) -> Iterator[str]:
        if self._variants[0].changes:
            yield ""
        yield from self.heading()
        for section in (self.wins(), self._rounds(), self._down()):
            yield ""
            yield from section

    def heading(self) -> Iterator[str]:
        for values in zip(*(variant.changes for variant in self._variants), strict=True):
            yield self._line(values[0].name, [each.value for each in values])

    def _line(self, label: str, cells: Sequence[str]) -> str:
        return fit(label, self._label) + "".join(fit(cell, self._column) for cell in cells)

    def _shares(self, label: str, counts: Sequence[int]) -> str:
        return self._line(f"  {label}", list(map(_percent, self._tallies, counts)))

    def wins(self) -> Iterator[str]:
        yield "Wins, with 95% confidence intervals"
        for side in self._findings.fight.sides:
            yield self._line(f"  {side}", [_win_rate(tally, side) for tally in self._tallies])
        if any(draws := [tally.ends["draw"] for tally in self._tallies]):
            yield self._shares("nobody left", draws)
        yield self._shares("stalemate", [tally.ends["stalemate"] for tally in self._tallies])

    def _rounds(self) -> Iterator[str]:
        yield f"Rounds to a result (it is a stalemate after {self._findings.plan.round_limit:,})"
        yield self._line("  median", [str(each.median_rounds or "none") for each in self._tallies])
        spans = _spans(self._tallies)
        counts = [[_within(tally, span) for tally in self._tallies] for span in spans]
        tallest = max(map(max, counts), default=1)
        for span, row in zip(spans, counts, strict=True):
            bars = ("█" * round((self._column - 8) * count / tallest) for count in row)
            cells = map("{} {}".format, map(_percent, self._tallies, row), bars)
            label = f"{span[0]}–{span[-1]}" if span[1:] else str(span[0])
            yield self._line(f"  {label}", list(cells))

    def _down(self) -> Iterator[str]:
        yield "Chance of going down"
        for unit in self._findings.fight.units.values():
            yield self._shares(unit.name, [tally.down[unit.id] for tally in self._tallies])


def _spans(tallies: Sequence[Tally]) -> list[range]:
    """The histogram's bars, of equal width, except that the last takes in the long tail."""
    rounds = sum((tally.rounds for tally in tallies), Counter[int]())
    if not rounds:
        return []
    first, last, usual = min(rounds), max(rounds), over_by(rounds, 0.98)
    width = -(-(usual - first + 1) // _MOST_BARS)
    edges = [*range(first, usual + 1, width), last + 1]
    return [range(*pair) for pair in pairwise(edges)]


def _within(tally: Tally, span: range) -> int:
    return sum(count for rounds, count in tally.rounds.items() if rounds in span)


def _percent(tally: Tally, count: int) -> str:
    return f"{tally.share(count):6.1%}"


def _win_rate(tally: Tally, side: str) -> str:
    low, high = tally.interval(tally.wins[side])
    return f"{_percent(tally, tally.wins[side])} ({100 * low:.1f}–{100 * high:.1f})"


def _faults(findings: Findings) -> Iterator[str]:
    plan = findings.plan
    if findings.faulty:
        yield ""
        yield from wrapped(
            f"Fights that met a fault, and are left out above: {findings.faulty:,}. "
            "To play one again, add --seed SEED -n 1."
        )
    elif plan.check:
        yield from ("", "Every step was checked, and no fault was found.")
    for variant, tally in zip(plan.variants, findings.tallies, strict=True):
        which = "".join(f", {each.name}={each.value}" for each in variant.changes)
        for fault, number in tally.faults.items():
            yield from wrapped(f"  Seed {plan.seed_of(number)}{which}: {clean(fault)}", "    ")


def fit(text: str, width: int) -> str:
    """Padded or cut to the width, with a space at its end."""
    if cell_len(text) >= width:
        text = set_cell_size(text, width - 2) + "…"
    return set_cell_size(text, width)


def wrapped(text: str, indent: str = "") -> Iterator[str]:
    for line in textwrap.wrap(text, WIDTH, subsequent_indent=indent):
        yield from chop_cells(line, WIDTH)  # wide characters take two columns

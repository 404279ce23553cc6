"""Two runners take turns to step forward by chance, until one reaches the end of their track.

Position (i, j) has the second runner i along, and the first j along. Each runner's steps may
depend on how far the other has come.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import lcm, prod
from operator import mul
from typing import NamedTuple

from nwod.exact import cost
from nwod.exact.integers import big, fraction
from nwod.exact.polynomial import multiply

Grid = Sequence[Sequence[int]]


class Runner(NamedTuple):
    """steps[rival's position][d] / scale is the chance of a step of d, short of the whole track."""

    steps: Grid
    scale: int

    @classmethod
    def of(cls, chances: Sequence[Sequence[Fraction]]) -> Runner:
        scale = big(lcm(*{chance.denominator for row in chances for chance in row}))
        return cls([[c.numerator * scale // c.denominator for c in row] for row in chances], scale)

    def move(self, places: Grid) -> Grid:
        """The places still on the track after a step, turned round for the rival's move."""
        return list(zip(*(multiply(row, d)[: len(d)] for row, d in zip(places, self.steps))))


class Race:
    def __init__(self, first: Runner, second: Runner, what: str, fix: str) -> None:
        """`what` and `fix` word the refusal of a race that is too long."""
        self._first, self._second = first, second
        self._turn = first.scale * second.scale
        self._cells = len(first.steps) * len(second.steps)
        # Leaving a position divides by the chance that anyone moves. That takes few values, each
        # on a block of positions, and a path can stop in a block rows + columns - 1 times.
        rows, columns = (Counter(d[0] for d in runner.steps) for runner in (first, second))
        self._divisors = [
            (self._turn - a * b, rows[a] + columns[b] - 1) for a in rows for b in columns
        ]
        length = sum(cost.digits(divisor) * times for divisor, times in self._divisors)
        cost.afford(what, length * self._cells, cost.MAX_TABLE_DIGITS, fix)
        start = [[0] * len(second.steps) for _ in first.steps]
        start[0][0] = 1
        # The places after the last turn played, and how much was still running after each.
        self._played: tuple[Grid, tuple[int, ...]] = (start, (1,))

    def solve(self) -> tuple[Fraction, Fraction]:
        """The chance that the first runner wins, and the mean number of turns.

        Both follow from the mean number of turns that start at each position. Nobody moves back,
        so those can be filled in order, as whole numbers over one denominator.
        """
        first, second = self._first, self._second
        whole = prod(divisor**times for divisor, times in self._divisors)
        wins = turns = 0
        # halfway[j][i]: the visits to (i, j) with the second to move, times the first's scale.
        halfway: list[list[int]] = [[] for _ in second.steps]
        for i, ours in enumerate(first.steps):
            visits: list[int] = []
            for j, theirs in enumerate(second.steps):
                by_first = _arriving(visits, ours)
                by_second = _arriving(halfway[j], theirs) if i or j else whole * self._turn
                here = (by_second + by_first * theirs[0]) // (self._turn - ours[0] * theirs[0])
                visits.append(here)
                halfway[j].append(by_first + here * ours[0])
                wins += here * (first.scale - sum(ours[: len(ours) - j]))
            turns += sum(visits)
        return fraction(wins, whole * first.scale), fraction(turns, whole)

    def over_by(self, turns: int) -> Fraction:
        work = self._cells * cost.digits(self._turn) * turns**2 // 2
        cost.afford("reaching this turn", work, cost.MAX_TABLE_DIGITS, "ask about an earlier turn")
        places, running = self._played
        while len(running) <= turns:
            places = self._second.move(self._first.move(places))
            running += (sum(map(sum, places)),)
        self._played = places, running
        whole = self._turn**turns
        return fraction(whole - running[turns], whole)


def _arriving(behind: Sequence[int], steps: Sequence[int]) -> int:
    """What lands on the next position from all those behind it."""
    return sum(map(mul, reversed(behind), steps[1:]))

"""Two runners take turns to step forward by chance, until one reaches the end of their track.

Position (i, j) has the second runner i along, and the first j along.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from math import gcd, lcm, prod
from typing import NamedTuple

from nwod.exact import cost
from nwod.exact.integers import big, fraction


class Runner(NamedTuple):
    """Given (the rival's position, their own): the chance of each step from 0 up, over `scale`."""

    length: int
    scale: int
    steps: Callable[[int, int], Sequence[int]]
    # The chance of a step of 0 alone, which must be quick, since it prices the race.
    stay: Callable[[int, int], int]


class Outcome(NamedTuple):
    """Whole numbers over `whole`."""

    # Position -> the chance of ending there: at a track's end, or where neither can move.
    endings: dict[tuple[int, int], int]
    turns: int
    whole: int


def afford_tracks(first: int, second: int, digits: int, what: str, fix: str) -> None:
    """The least that a race on tracks of these lengths can cost, at so many digits a move."""
    cost.afford(what, first * second * (first + second - 1) * digits, cost.MAX_TABLE_DIGITS, fix)


class Race:
    def __init__(self, first: Runner, second: Runner, what: str, fix: str) -> None:
        """`what` and `fix` word the refusal of a race that is too long."""
        self._first, self._second = first, second
        self._turn = first.scale * second.scale
        self._cells, moves = first.length * second.length, first.length + second.length - 1
        afford_tracks(first.length, second.length, cost.digits(self._turn), what, fix)
        # Leaving a position divides by the chance that anyone moves. A path meets one such divisor
        # at most once for each of its rows and columns, and the scale's factors once a move.
        lines: dict[int, set[int]] = defaultdict(set)
        for i in range(second.length):
            for j in range(first.length):
                lines[self._leaving(i, j) or 1].update((i, ~j))
        shared = {divisor: gcd(divisor, self._turn) for divisor in lines}
        self._divisors = [(d // shared[d], len(lines[d]) - 1) for d in lines]
        self._divisors.append((lcm(*shared.values()), moves))
        length = sum(cost.digits(divisor) * times for divisor, times in self._divisors)
        cost.afford(what, length * self._cells, cost.MAX_TABLE_DIGITS, fix)
        # The places after the last turn played, and how much was still running after each.
        self._played: tuple[dict[tuple[int, int], int], tuple[int, ...]] = ({(0, 0): 1}, (1,))

    def _leaving(self, i: int, j: int) -> int:
        return self._turn - self._first.stay(i, j) * self._second.stay(j, i)

    @property
    def can_start(self) -> bool:
        return self._leaving(0, 0) > 0

    @cached_property
    def outcome(self) -> Outcome:
        """Nobody moves back, so the mean turns that start at each position come in order."""
        first, second, turn = self._first, self._second, self._turn
        whole = prod(big(divisor) ** times for divisor, times in self._divisors)
        # What arrives at each position as a turn ends, over whole * turn.
        arriving: dict[tuple[int, int], int] = defaultdict(int, {(0, 0): whole * turn})
        turns = 0
        for i in range(second.length):
            # The same after the first runner's move, over whole * first.scale.
            halfway = [0] * (first.length + 1)
            for j in range(first.length):
                replies = second.steps(j, i)
                arriving[i, j] += halfway[j] * replies[0]
                if leaving := self._leaving(i, j):
                    visits = arriving.pop((i, j)) // leaving
                    turns += visits
                    for to, chance in enumerate(first.steps(i, j), j):
                        halfway[to] += visits * chance
                for to, chance in enumerate(replies[1:], i + 1):
                    arriving[to, j] += halfway[j] * chance
            arriving[i, first.length] = halfway[-1] * second.scale
        return Outcome(dict(arriving), turns * turn, whole * turn)

    def over_by(self, turns: int) -> Fraction:
        work = self._cells * cost.digits(self._turn) * turns**2 // 2
        cost.afford("reaching this turn", work, cost.MAX_TABLE_DIGITS, "ask about an earlier turn")
        places, running = self._played
        while len(running) <= turns:
            places = _moved(self._second, _moved(self._first, places))
            running += (sum(places.values()),)
        self._played = places, running
        whole = self._turn**turns
        return fraction(whole - running[turns], whole)


def _moved(runner: Runner, places: dict[tuple[int, int], int]) -> dict[tuple[int, int], int]:
    """The places still on the track after a step, turned round for the rival's move."""
    after: dict[tuple[int, int], int] = defaultdict(int)
    for (rival, own), weight in places.items():
        for to, chance in zip(range(own, runner.length), runner.steps(rival, own)):
            after[to, rival] += weight * chance
    return after


def over_one_scale(chances: Sequence[Fraction], scale: int) -> list[int]:
    return [chance.numerator * (scale // chance.denominator) for chance in chances]

"""An exact distribution of successes, with no upper end."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from nwod import checks
from nwod.exact.polynomial import Factors
from nwod.exact.series import Series
from nwod.text.numbers import decimal, percent
from nwod.text.rows import html_table

# A generating function as a weighted sum of products.
Mixture = Sequence[tuple[Fraction | int, Factors]]

_WORTH_A_ROW = Fraction(1, 10_000)
_MOST_ROWS = 40
# Up to this x, the cost is checked once, when an action is made.
_NEAR = 200


class Distribution:
    """The successes of one roll. `pool` and the actions make these; the constructor is internal.

    >>> from nwod import pool
    >>> pool(2).at_least(1), pool(2).mean()
    (Fraction(51, 100), Fraction(2, 3))
    """

    def __init__(
        self, more_than: Series, dramatic: Fraction, mixture: Mixture = (), nesting: int = 0
    ) -> None:
        self._more_than = more_than
        self._dramatic = dramatic
        self._mixture = mixture
        self._nesting = nesting

    @property
    def dramatic_failure(self) -> Fraction:
        """The part of `pmf(0)` that is a dramatic failure."""
        return self._dramatic

    def pmf(self, x: int) -> Fraction:
        """The chance of exactly x successes."""
        x = self._successes(x)
        if x < 0:
            return Fraction(0)
        return Fraction(self._pmf_numerator(x), self._more_than.denominator(x))

    def at_least(self, x: int) -> Fraction:
        """The chance of x successes or more."""
        x = self._successes(x)
        return self._more_than.term(x - 1) if x > 0 else Fraction(1)

    def at_most(self, x: int) -> Fraction:
        """The chance of x successes or fewer."""
        x = self._successes(x)
        return 1 - self._more_than.term(x) if x >= 0 else Fraction(0)

    def mean(self) -> Fraction:
        """The average number of successes."""
        return self._mean

    def variance(self) -> Fraction:
        """The average squared distance from the mean."""
        return self._mean_square - self._mean**2

    def _successes(self, x: int) -> int:
        x = checks.whole("x", x, None, checks.MAX_SUCCESSES)
        if x > _NEAR:
            length = self._more_than.digits(x)
            fix = "ask about a smaller x, or use fewer actions inside one another"
            checks.afford("the chance at this x", length, checks.MAX_NUMBER_DIGITS, fix)
            checks.afford("reaching this x", x * length, checks.MAX_TABLE_DIGITS, fix)
        return x

    def _pmf_numerator(self, x: int) -> int:
        tail = self._more_than
        return (tail.numerator(x - 1) * tail.base if x else tail.scale) - tail.numerator(x)

    @property
    def _pmf(self) -> Series:
        tail = self._more_than
        return tail._replace(numerator=self._pmf_numerator, start=tail.start + 1)

    @cached_property
    def _mean(self) -> Fraction:
        if self._mixture:
            return sum((w * _moments(factors)[0] for w, factors in self._mixture), Fraction(0))
        return self._more_than.total()

    @cached_property
    def _mean_square(self) -> Fraction:
        if self._mixture:
            return sum((w * _moments(factors)[1] for w, factors in self._mixture), Fraction(0))
        odd_numbers = Series(lambda x: 2 * x + 1, 1, 1, {Fraction(1): 2}, 0)
        return self._more_than.times(odd_numbers).total()

    def _first_rarer_than(self, chance: Fraction) -> int:
        """The lowest x whose `at_least` is below `chance`, within the limit on x."""
        ceiling = 1
        while ceiling < checks.MAX_SUCCESSES and self.at_least(ceiling) >= chance:
            ceiling = min(ceiling * 5 // 4 + 1, checks.MAX_SUCCESSES)
        return bisect_left(range(ceiling), True, key=lambda x: self.at_least(x) < chance)

    def _rows(self) -> list[list[str]]:
        """Rare outcomes at either end share a row, and a wide spread is shown in bands."""
        last = self._first_rarer_than(_WORTH_A_ROW)
        if not self.at_least(last):
            last -= 1
        first = max(1, self._first_rarer_than(1 - _WORTH_A_ROW) - 1)
        starts = [0, *range(first, last, (last - first) // _MOST_ROWS + 1), last] if last else [0]
        rows = [["Successes", "Chance", "At least"]]
        for low, beyond in zip(starts, [*starts[1:], None]):
            chance = at_least = self.at_least(low)
            if beyond is None:
                label = f"{low} or more" if chance > self.pmf(low) else str(low)
            else:
                label = str(low) if beyond == low + 1 else f"{low} to {beyond - 1}"
                chance -= self.at_least(beyond)
            rows.append([label, percent(chance, 2), percent(at_least, 2)])
        return rows

    def _title(self) -> str:
        dramatic = f", dramatic failure {percent(self._dramatic, 2)}" if self._dramatic else ""
        try:
            return f"Mean {decimal(self.mean())}{dramatic}"
        except ValueError:
            return f"Mean past the limit on infinite sums{dramatic}"

    def __repr__(self) -> str:
        return f"<Distribution. {self._title()}, success {percent(self.at_least(1), 2)}>"

    def _repr_html_(self) -> str:
        return html_table(self._rows(), self._title())


def _moments(factors: Factors) -> tuple[Fraction, Fraction]:
    """The mean and the mean square. Means and variances add over a product's factors."""
    mean = variance = Fraction(0)
    for polynomial, exponent in factors.items():
        first, second = (
            Fraction(sum(x**power * c for x, c in enumerate(polynomial)), sum(polynomial))
            for power in (1, 2)
        )
        mean += exponent * first
        variance += exponent * (second - first**2)
    return mean, variance + mean**2


def checked(name: str, roll: object) -> Distribution:
    if not isinstance(roll, Distribution):
        raise TypeError(f"{name} must be a Distribution, such as pool(5), not {checks.shown(roll)}")
    return roll


def nesting_around(*rolls: Distribution) -> int:
    """How deep an action on these rolls is. Each level can double the length of the numbers."""
    nesting = 1 + max((roll._nesting for roll in rolls), default=0)
    if nesting > checks.MAX_NESTING:
        raise ValueError(
            f"at most {checks.MAX_NESTING} actions can stand inside one another: remove a level"
        )
    longest = max((roll._more_than.digits(_NEAR) for roll in rolls), default=0)
    fix = "use fewer dice, or fewer actions inside one another"
    checks.afford("this action", 2 * longest, checks.MAX_NUMBER_DIGITS, fix)
    return nesting

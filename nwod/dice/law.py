"""The mathematics inside a Distribution, under names that the actions may use."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from nwod.exact import series
from nwod.exact.polynomial import Factors, Z, moments
from nwod.exact.series import Series

# A generating function as a weighted sum of products.
Mixture = Sequence[tuple[Fraction | int, Factors]]

_ODD_NUMBERS = Series(lambda x: 2 * x + 1, 1, 1, {Fraction(1): 2}, 0)


@dataclass(eq=False)
class Law:
    # The chance of more than x successes, which says all but whether a failure is dramatic.
    more_than: Series
    dramatic: Fraction
    # The same roll's generating function, where a short form of it is known.
    mixture: Mixture = ()
    # How many actions stand inside one another.
    nesting: int = 0

    @classmethod
    def of(cls, factors: Factors, dramatic: Fraction = Fraction(0)) -> Law:
        """The law with this generating function, which has no negative powers of z."""
        if Z in factors:
            return cls(series.more_than(factors), dramatic, [(1, factors)])
        chances = series.exactly(factors)
        law = cls(series.what_is_left(chances), dramatic, [(1, factors)])
        law.exactly = chances
        return law

    @cached_property
    def exactly(self) -> Series:
        """The chance of exactly x successes."""
        tail, scale, base, rates, start = self.more_than
        return Series(
            lambda x: (tail(x - 1) * base if x else scale) - tail(x), scale, base, rates, start + 1
        )

    @cached_property
    def mean(self) -> Fraction:
        return self._moment(0) if self.mixture else self.more_than.total()

    @cached_property
    def mean_square(self) -> Fraction:
        # Each step from x to x + 1 adds 2 x + 1 to the square.
        return self._moment(1) if self.mixture else self.more_than.times(_ODD_NUMBERS).total()

    def _moment(self, which: int) -> Fraction:
        return sum((w * moments(factors)[which] for w, factors in self.mixture), Fraction(0))

    @property
    def is_one_product(self) -> bool:
        return len(self.mixture) == 1

    def generating_function(self) -> Factors:
        return self.mixture[0][1] if self.is_one_product else self.exactly.generating_function()

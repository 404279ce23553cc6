"""Endless sequences of fractions whose sums are exact, because their tails are geometric."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import gcd, lcm, prod
from typing import NamedTuple

from nwod.exact import cost
from nwod.exact.cost import digits
from nwod.exact.polynomial import Factors, collect, expand, multiply

# Rate r -> order k: the tail has a part that is r**x times a polynomial in x of degree below k.
Rates = dict[Fraction, int]


def _merged(orders: Iterable[tuple[Fraction, int]]) -> Rates:
    rates: Rates = {}
    for rate, order in orders:
        rates[rate] = max(order, rates.get(rate, 0))
    return rates


class Series(NamedTuple):
    """Term x is numerator(x) / (scale * base**x). From `start` on, `rates` describes every term.

    Integers over a known denominator spare a greatest common divisor at every step.
    """

    numerator: Callable[[int], int]
    scale: int
    base: int
    rates: Rates
    start: int

    def denominator(self, x: int) -> int:
        power: int = self.base**x
        return self.scale * power

    def term(self, x: int) -> Fraction:
        return Fraction(self.numerator(x), self.denominator(x))

    def digits(self, x: int) -> int:
        """About how long term x's denominator is."""
        return digits(self.scale) + x * digits(self.base**10) // 10

    @property
    def length(self) -> int:
        """How many terms determine all the rest."""
        return self.start + sum(self.rates.values())

    def times(self, other: Series) -> Series:
        """The product, term by term."""
        return Series(
            lambda x: self.numerator(x) * other.numerator(x),
            self.scale * other.scale,
            self.base * other.base,
            _merged(
                (r * s, j + k - 1) for r, j in self.rates.items() for s, k in other.rates.items()
            ),
            max(self.start, other.start),
        )

    def shifted(self, by: int) -> Series:
        """Term x becomes term x - by, or term 0 where that would lie before the beginning."""
        ahead = max(0, -by)

        def numerator(x: int) -> int:
            source = max(0, x - by)
            power: int = self.base ** (x + ahead - source)
            return self.numerator(source) * power

        start = max(0, self.start + by)
        return Series(numerator, self.denominator(ahead), self.base, self.rates, start)

    def starting_with(self, value: Fraction, count: int) -> Series:
        """The same series, but that its first `count` terms are `value`."""
        scale = lcm(self.scale, value.denominator)
        head, grow = value.numerator * (scale // value.denominator), scale // self.scale
        return self._replace(
            numerator=lambda x: head * self.base**x if x < count else self.numerator(x) * grow,
            scale=scale,
            start=max(count, self.start),
        )

    def leading(self, count: int) -> list[int]:
        """The first `count` terms' numerators, over one denominator."""
        return [self.numerator(x) * self.base ** (count - 1 - x) for x in range(count)]

    def generating_function(self) -> Factors:
        """Multiplying the tail's rates away leaves a polynomial, which is the top."""
        top = self.leading(self.length)
        bottoms = [((rate.denominator, -rate.numerator), k) for rate, k in self.rates.items()]
        for bottom, order in bottoms:
            for _ in range(order):
                top = multiply(bottom, top)[: self.length]
        return collect([(top, 1), *((bottom, -order) for bottom, order in bottoms)])

    def total(self) -> Fraction:
        """The sum of all the terms.

        As a power series, this times the product of (1 - r z)**k is a polynomial of `length`
        terms. At z = 1 that makes the infinite sum a finite one.
        """
        length = self.length
        cost.afford("this infinite sum", length * self.digits(length), cost.MAX_SUM_DIGITS)
        if not length:
            return Fraction(0)
        annihilator = {(1, -int(rate * self.base)): order for rate, order in self.rates.items()}
        weight = expand(annihilator | {(1, -self.base): -1}, 1)
        top = sum(self.numerator(x) * weight(length - 1 - x) for x in range(length))
        at_one = prod((1 - rate) ** order for rate, order in self.rates.items())
        return Fraction(top, self.denominator(length - 1)) / at_one


def weighted_sum(parts: Sequence[tuple[Fraction | int, Series]]) -> Series:
    scale = lcm(*(weight.denominator * part.scale for weight, part in parts))
    base = lcm(*(part.base for _, part in parts))
    rescaled = [
        (part, weight.numerator * scale // (weight.denominator * part.scale), base // part.base)
        for weight, part in parts
    ]
    return Series(
        lambda x: sum(part.numerator(x) * (weight * grow**x) for part, weight, grow in rescaled),
        scale,
        base,
        _merged(item for _, part in parts for item in part.rates.items()),
        max(part.start for _, part in parts),
    )


def more_than(factors: Factors) -> Series:
    """The chance of more than x, given a generating function with linear factors below the line."""
    above = {polynomial: power for polynomial, power in factors.items() if power > 0}
    below = {polynomial: -power for polynomial, power in factors.items() if power < 0}
    # A factor d - n z below the line makes a tail that shrinks at the rate n / d, and each
    # further x costs one more d in the denominator.
    rates = {Fraction(-p[1], p[0]): order for p, order in below.items()}
    base = lcm(*(p[0] for p in below))
    # Long division of top by bottom leaves this many terms outside the tail.
    start = sum((len(p) - 1) * power for p, power in factors.items())

    # The chance of 0 is the function at z = 0, divided by its value at z = 1.
    top_at_0, top_at_1 = _at_0_and_1(above)
    bottom_at_0, bottom_at_1 = _at_0_and_1(below)
    common = gcd(top_at_1 * bottom_at_0, bottom_at_1)
    first, scale = top_at_0 * bottom_at_1 // common, top_at_1 * bottom_at_0 // common
    left = _what_is_left(expand(factors, first, base), scale, base)
    return Series(left, scale, base, rates, max(0, start))


def _at_0_and_1(factors: Factors) -> tuple[int, int]:
    at_0 = at_1 = 1
    for polynomial, power in factors.items():
        at_0 *= polynomial[0] ** power
        at_1 *= sum(polynomial) ** power
    return at_0, at_1


def _what_is_left(exactly: Callable[[int], int], scale: int, base: int) -> Callable[[int], int]:
    """The numerators of 1 less the running total of the chances."""
    left = [scale - exactly(0)]

    def numerator(x: int) -> int:
        while (place := len(left)) <= x:
            left[place : place + 1] = [left[place - 1] * base - exactly(place)]
        return left[x]

    return numerator

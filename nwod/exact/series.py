"""Endless sequences of fractions whose sums are exact, because their tails are geometric."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import lcm, prod
from typing import NamedTuple

from nwod import checks
from nwod.exact.polynomial import Factors, expand

# Rate r -> order k: the tail has a part that is r**x times a polynomial in x of degree below k.
Rates = dict[Fraction, int]


def _merged(orders: Iterable[tuple[Fraction, int]]) -> Rates:
    rates: Rates = {}
    for rate, order in orders:
        rates[rate] = max(order, rates.get(rate, 0))
    return rates


def digits(number: int) -> int:
    return number.bit_length() * 30103 // 100000 + 1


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

    def total(self) -> Fraction:
        """The sum of all the terms.

        As a power series, this times the product of (1 - r z)**k is a polynomial of `length`
        terms. At z = 1 that makes the infinite sum a finite one.
        """
        length = self.length
        checks.afford(
            "this infinite sum",
            length * self.digits(length),
            checks.MAX_SUM_DIGITS,
            "use fewer dice, or fewer actions inside one another",
        )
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
    top = bottom = first = base = start = 1
    rates: Rates = {}
    for polynomial, exponent in factors.items():
        start += (len(polynomial) - 1) * exponent
        if exponent > 0:
            first *= polynomial[0] ** exponent
            bottom *= sum(polynomial) ** exponent
        else:
            top *= sum(polynomial) ** -exponent
            bottom *= polynomial[0] ** -exponent
            base = lcm(base, polynomial[0])
            # Teamwork divides by a die's numerator in two parts that cancel, leaving no tail.
            if polynomial[1] < 0:
                rates[Fraction(-polynomial[1], polynomial[0])] = -exponent
    top, scale = Fraction(top, bottom).as_integer_ratio()
    exactly = expand(factors, first * top, base)
    left = [scale - exactly(0)]

    def numerator(x: int) -> int:
        while (place := len(left)) <= x:
            left[place : place + 1] = [left[place - 1] * base - exactly(place)]
        return left[x]

    return Series(numerator, scale, base, rates, max(0, start - 1))

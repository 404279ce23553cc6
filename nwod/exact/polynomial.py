"""Integer polynomials, lowest power first, and products of their powers."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import zip_longest
from math import gcd
from operator import mul

Polynomial = tuple[int, ...]
# Polynomial -> exponent. As a generating function it is scaled so that the chances sum to 1.
Factors = dict[Polynomial, int]
# The variable itself. As a factor, it moves every result along by its exponent.
Z = (0, 1)


def add(a: Sequence[int], b: Sequence[int], times: int = 1) -> list[int]:
    """a + times * b."""
    return [p + times * q for p, q in zip_longest(a, b, fillvalue=0)]


def multiply(a: Sequence[int], b: Sequence[int]) -> list[int]:
    product = [0] * (len(a) + len(b) - 1)
    for i, p in enumerate(a):
        for j, q in enumerate(b, i):
            product[j] += p * q
    return product


def collect(powers: Iterable[tuple[Sequence[int], int]]) -> Factors:
    """Merge the factors that differ only by a constant, and drop the constants."""
    factors: Factors = {}
    for coefficients, exponent in powers:
        length = len(coefficients)
        while not coefficients[length - 1]:
            length -= 1
        if length > 1:
            common = gcd(*coefficients)
            key = tuple([c // common for c in coefficients[:length]])
            factors[key] = factors.get(key, 0) + exponent
    return {key: exponent for key, exponent in factors.items() if exponent}


def moments(factors: Factors) -> tuple[Fraction, Fraction]:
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


def substitute(factors: Factors, top: Sequence[int], bottom: Sequence[int]) -> Factors:
    """The product with top / bottom in place of its variable."""
    powers: list[tuple[Sequence[int], int]] = []
    for polynomial, exponent in factors.items():
        value, cleared = [polynomial[-1]], [1]
        for coefficient in polynomial[-2::-1]:
            cleared = multiply(cleared, bottom)
            value = add(multiply(value, top), cleared, coefficient)
        powers += [(value, exponent), (bottom, (1 - len(polynomial)) * exponent)]
    return collect(powers)


def expand(factors: Factors, first: int, base: int = 1) -> Callable[[int], int]:
    """x -> base**x times the coefficient of z**x in the product, scaled to start at `first`.

    The product H obeys Q H' = R H, where Q has each factor just once. So each coefficient
    follows from a few before it, however large the exponents. The caller chooses `first` and
    `base` to make every one an integer.
    """
    q: list[int] = [1]
    r: list[int] = []
    for polynomial, exponent in factors.items():
        slope = [power * c for power, c in enumerate(polynomial)][1:]
        r = add(multiply(r, polynomial), multiply(slope, q), exponent)
        q = multiply(q, polynomial)
    steps = [
        (back, base ** (back + 1) * r[back], base ** (back + 1) * q[back + 1])
        for back in range(len(q) - 1)
    ]
    known = [first]

    def coefficient(x: int) -> int:
        while (last := len(known) - 1) < x:
            total = 0
            for back, constant, slope in steps:
                if back > last:
                    break
                total += (constant - slope * (last - back)) * known[last - back]
            # Unlike append, this is harmless if two threads reach the same place.
            known[last + 1 : last + 2] = [total // (q[0] * (last + 1))]
        return known[x]

    return coefficient


def quotient_coefficient(top: Sequence[int], bottom: Sequence[int], x: int) -> Fraction:
    """The coefficient of z**x in top / bottom, both given up to that power.

    Bostan and Mori's method: multiplying both by bottom(-z) makes the bottom even, which halves
    the problem. Long division would carry x numbers, each as long as the answer.
    """

    def every_other(a: Sequence[int], b: Sequence[int], start: int) -> list[int]:
        return [sum(map(mul, a, b[power::-1])) for power in range(start, x + 1, 2)]

    while x:
        mirror = [-c if power % 2 else c for power, c in enumerate(bottom)]
        top, bottom = every_other(top, mirror, x % 2), every_other(bottom, mirror, 0)
        x //= 2
    return Fraction(top[0], bottom[0])

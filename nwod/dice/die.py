"""A die as data, and a pool of them as a generating function."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from nwod import checks
from nwod.dice.call import Call
from nwod.dice.distribution import Distribution
from nwod.dice.law import Law
from nwod.exact.polynomial import Z, add, collect, multiply
from nwod.exact.series import more_than


@dataclass(frozen=True, init=False)
class Die:
    """`scores[i]` is what face i + 1 counts, and each face in `explode` adds another die.

    `botch` makes a dramatic failure of a roll with "no hits" and a cancelling face, or of one
    whose sum is "below zero".

    >>> Die([0, 0, 0, 0, 1, 1], explode=[6]).pool(2).mean()
    Fraction(4, 5)
    """

    scores: tuple[int, ...]
    explode: tuple[int, ...]
    botch: str | None

    def __init__(
        self, scores: Iterable[int], explode: Iterable[int] = (), botch: str | None = None
    ) -> None:
        vars(self).update(checks.faces(scores, explode, botch)._asdict())

    def pool(self, n: int, *, rote: bool = False) -> Distribution:
        """The sum of the scores on n dice, and 0 if that is less.

        `rote` throws once more each die of the first throw that scores 0 or less.
        """
        n, rote = checks.whole("n", n, 1, checks.MAX_DICE), checks.flag("rote", rote)
        call = Call(Die.pool, (self, n), (("rote", rote),))
        top, bottom, lowest = generating_function(self, rote)
        if lowest >= 0:
            factors = collect([(top, n), (bottom, -n), (Z, lowest * n)])
            return Distribution(Law.of(factors), call)
        # With 1 added, the chance of more than 0 is that of a sum that is not below zero.
        one_up = more_than(collect([(top, n), (bottom, -n), (Z, lowest * n + 1)]))
        dramatic = Fraction(0)
        if self.botch == "below zero":
            dramatic = 1 - one_up.term(0)
        elif self.botch == "no hits":
            dramatic = self._no_hits(n, rote)
        return Distribution(Law(one_up.shifted(-1), dramatic), call)

    def _no_hits(self, n: int, rote: bool) -> Fraction:
        """The chance that no die scores, less the chance that every die is blank."""
        faces = len(self.scores)
        failing = Fraction(sum(score <= 0 for score in self.scores), faces)
        blank = Fraction(self.scores.count(0), faces)
        first_throw = failing if rote else 1
        return (first_throw * failing) ** n - (first_throw * blank) ** n


def generating_function(die: Die, rote: bool) -> tuple[list[int], list[int], int]:
    """One die as z**lowest top / bottom, counted in faces.

    A die stops on a face, or scores one and starts afresh: G = stopping + t z G.
    """
    faces, t, lowest = len(die.scores), len(die.explode), min(die.scores)
    stopping = [die.scores.count(score) for score in range(lowest, max(die.scores) + 1)]
    if t:
        stopping[1 - lowest] -= t
    bottom, failing = [faces, -t], stopping[: max(0, 1 - lowest)]
    if not (rote and failing):
        return stopping, bottom, lowest
    # A fresh die takes the place of the failing faces: G - failing + f G.
    top = add([(faces + sum(failing)) * c for c in stopping], multiply(failing, bottom), -1)
    return top, [faces * c for c in bottom], lowest

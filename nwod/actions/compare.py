"""Actions that compare finished rolls."""

from fractions import Fraction
from typing import NamedTuple

from nwod.dice.distribution import Distribution, law_of
from nwod.dice.law import Law
from nwod.dice.limits import nesting_around
from nwod.exact.series import weighted_sum
from nwod.text.numbers import percent


class Contest(NamedTuple):
    """The three outcomes of a contest, seen from its first side."""

    win: Fraction
    tie: Fraction
    lose: Fraction

    def __repr__(self) -> str:
        # The fractions themselves can be too long for Python to print.
        win, tie, lose = (percent(chance, 2) for chance in self)
        return f"<Contest. Win {win}, tie {tie}, lose {lose}>"


def best_of_two(roll: Distribution) -> Distribution:
    """Roll the whole pool twice and keep the better result.

    >>> from nwod import pool
    >>> best_of_two(pool(1)).mean()
    Fraction(19, 33)
    """
    law = law_of("roll", roll)
    nesting = nesting_around(law)
    one = law.more_than
    either = weighted_sum([(2, one), (-1, one.times(one))])
    return Distribution(Law(either, law.dramatic**2, nesting=nesting))


def worst_of_two(roll: Distribution) -> Distribution:
    """Roll the whole pool twice and keep the worse result; a dramatic failure is worst of all."""
    law = law_of("roll", roll)
    nesting = nesting_around(law)
    both = law.more_than.times(law.more_than)
    return Distribution(Law(both, 1 - (1 - law.dramatic) ** 2, nesting=nesting))


def contest(a: Distribution, b: Distribution) -> Contest:
    """More successes wins. Any two failures tie, dramatic or not.

    >>> from nwod import pool
    >>> contest(pool(1), pool(1)).win
    Fraction(12, 55)
    """
    ours, theirs = law_of("a", a), law_of("b", b).exactly
    win = ours.more_than.times(theirs).total()
    tie = ours.exactly.times(theirs).total()
    return Contest(win, tie, 1 - win - tie)

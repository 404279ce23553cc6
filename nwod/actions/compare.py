"""Actions that compare finished rolls."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from nwod import checks
from nwod.dice.call import Call
from nwod.dice.distribution import Distribution, law_of, laws_of
from nwod.dice.law import Law
from nwod.dice.limits import nesting_around
from nwod.exact.series import Series, weighted_sum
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


def best_of(*rolls: Distribution) -> Distribution:
    """Make every roll and keep the best result. It is dramatic only if all of them are.

    >>> from nwod import pool
    >>> best_of(pool(2), pool(1)).at_least(1)
    Fraction(657, 1000)
    """
    return _keep_one(best_of, rolls, _either, lambda dramatic: Fraction(prod(dramatic)))


def worst_of(*rolls: Distribution) -> Distribution:
    """Make every roll and keep the worst result. It is dramatic if any of them is."""
    return _keep_one(worst_of, rolls, Series.times, lambda d: 1 - Fraction(prod(1 - p for p in d)))


def _either(a: Series, b: Series) -> Series:
    return weighted_sum([(1, a), (1, b), (-1, a.times(b))])


def _keep_one(
    action: Callable[..., Distribution],
    rolls: Sequence[Distribution],
    more_than: Callable[[Series, Series], Series],
    dramatic: Callable[[list[Fraction]], Fraction],
) -> Distribution:
    laws = laws_of("each roll", checks.several(action.__name__, rolls))
    if len(laws) == 1:
        return rolls[0]
    nesting = nesting_around(*laws)

    def joined(tails: Sequence[Series]) -> Series:
        # In halves, so that a hundred rolls stand only seven deep.
        half = len(tails) // 2
        return more_than(joined(tails[:half]), joined(tails[half:])) if half else tails[0]

    tail = joined([law.more_than for law in laws])
    law = Law(tail, dramatic([law.dramatic for law in laws]), nesting=nesting)
    return Distribution(law, Call(action, tuple(rolls)))


def best_of_two(roll: Distribution) -> Distribution:
    """Roll the whole pool twice and keep the better result.

    >>> from nwod import pool
    >>> best_of_two(pool(1)).mean()
    Fraction(19, 33)
    """
    law_of("roll", roll)
    return best_of(roll, roll)


def worst_of_two(roll: Distribution) -> Distribution:
    """Roll the whole pool twice and keep the worse result; a dramatic failure is worst of all."""
    law_of("roll", roll)
    return worst_of(roll, roll)


def margin(a: Distribution, b: Distribution) -> Distribution:
    """By how many successes `a` beats `b`, and 0 if it does not. It is dramatic if `a` is.

    >>> from nwod import pool
    >>> margin(pool(1), pool(1)).at_least(1)
    Fraction(12, 55)
    """
    ours, theirs = law_of("a", a), law_of("b", b)
    nesting = nesting_around(ours, theirs)
    ahead = ours.more_than.against(theirs.exactly)
    return Distribution(Law(ahead, ours.dramatic, nesting=nesting), Call(margin, (a, b)))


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

"""Actions that compare or adjust finished rolls."""

from fractions import Fraction
from typing import NamedTuple

from nwod import checks
from nwod.dice.distribution import Distribution, checked, nesting_around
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
    nesting = nesting_around(checked("roll", roll))
    one = roll._more_than
    either = weighted_sum([(2, one), (-1, one.times(one))])
    return Distribution(either, roll.dramatic_failure**2, nesting=nesting)


def worst_of_two(roll: Distribution) -> Distribution:
    """Roll the whole pool twice and keep the worse result; a dramatic failure is worst of all."""
    nesting = nesting_around(checked("roll", roll))
    both = roll._more_than.times(roll._more_than)
    return Distribution(both, 1 - (1 - roll.dramatic_failure) ** 2, nesting=nesting)


def damage(roll: Distribution, weapon: int = 0, armor: int = 0) -> Distribution:
    """Second-edition damage: 0 on a miss, else successes + weapon - armor, and at least 1."""
    nesting = nesting_around(checked("roll", roll))
    weapon = checks.whole("weapon", weapon, 0, checks.MAX_DICE)
    armor = checks.whole("armor", armor, 0, checks.MAX_DICE)
    hit, tail = roll._more_than, roll._more_than.shifted(weapon - armor)
    # Armor never turns a hit into a miss.
    any_damage = hit.numerator(0) * (tail.scale // hit.scale)
    dealt = tail._replace(
        numerator=lambda x: tail.numerator(x) if x else any_damage, start=max(1, tail.start)
    )
    return Distribution(dealt, roll.dramatic_failure, nesting=nesting)


def contest(a: Distribution, b: Distribution) -> Contest:
    """More successes wins. Any two failures tie, dramatic or not.

    >>> from nwod import pool
    >>> contest(pool(1), pool(1)).win
    Fraction(12, 55)
    """
    ours, theirs = checked("a", a), checked("b", b)._pmf
    win = ours._more_than.times(theirs).total()
    tie = ours._pmf.times(theirs).total()
    return Contest(win, tie, 1 - win - tie)

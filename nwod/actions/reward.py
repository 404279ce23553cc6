"""Bonuses for reaching a number of successes."""

from bisect import bisect_right
from collections.abc import Mapping

from nwod import checks
from nwod.dice.call import Call
from nwod.dice.distribution import Distribution, law_of
from nwod.dice.law import Law
from nwod.dice.limits import nesting_around
from nwod.exact.series import finite


def reward(roll: Distribution, at: Mapping[int, int], *, keep: bool = True) -> Distribution:
    """Add each bonus in {least: bonus} that the roll reaches. Without `keep`, only they count.

    >>> from nwod import pool
    >>> reward(pool(2), {1: 2}).at_least(3)
    Fraction(51, 100)
    """
    law = law_of("roll", roll)
    nesting, at, keep = nesting_around(law), checks.bonuses(at), checks.flag("keep", keep)
    tail, highest, total = law.more_than, max(at, default=0), sum(at.values())
    # The result never falls as the roll rises, so it passes y just when the roll passes some x.
    results = [keep * x + sum(at[k] for k in at if k <= x) for x in range(highest + 1)]
    passed = [bisect_right(results, y) - 1 for y in range(results[-1])]
    if keep:

        def numerator(y: int) -> int:
            x = passed[y] if y < len(passed) else y - total
            return int(tail.numerator(x) * tail.base ** (y - x))

        above = tail._replace(numerator=numerator, start=max(tail.start, highest) + total)
    else:
        leading = tail.leading(highest + 1)
        above = finite([leading[x] for x in passed], tail.denominator(highest))
    call = Call(reward, (roll, at), (("keep", keep),))
    return Distribution(Law(above, law.dramatic, nesting=nesting), call)

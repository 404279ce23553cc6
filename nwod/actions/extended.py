"""Actions whose successes add up over several rolls."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from math import gcd, lcm

from nwod import checks
from nwod.dice.distribution import Distribution, checked
from nwod.exact.polynomial import expand, quotient_coefficient
from nwod.exact.series import digits


def extended(roll: Distribution, goal: int, rolls: int, stop_on_failure: bool = False) -> Fraction:
    """The chance of gathering `goal` successes within `rolls` rolls.

    A dramatic failure ends the action, and with `stop_on_failure` so does any failure.

    >>> from nwod import pool
    >>> extended(pool(1), goal=1, rolls=2)
    Fraction(51, 100)
    """
    checked("roll", roll)
    goal = checks.whole("goal", goal, 0, checks.MAX_GOAL)
    rolls = checks.whole("rolls", rolls, 0, checks.MAX_ROLLS)
    stops = checks.flag("stop_on_failure", stop_on_failure)
    if not goal or not rolls:
        return Fraction(goal == 0)
    _afford(roll, goal, max(goal, rolls) if stops or roll.dramatic_failure else rolls)
    ending = roll.pmf(0) if stops else roll.dramatic_failure
    carrying_on = [roll.pmf(0) - ending, *map(roll.pmf, range(1, goal))]

    # The action is lost by running out of rolls, or by meeting an ending on a roll that is made.
    weight, totals, base = _after(carrying_on, rolls)
    short = list(accumulate(totals, lambda so_far, total: so_far * base + total))
    out_of_rolls = weight * Fraction(short[-1], base ** (goal - 1))
    if not ending:
        return 1 - out_of_rolls
    rolls_made = _rolls_below_goal(carrying_on) - weight * _rolls_below_goal(
        carrying_on, short, base
    )
    return 1 - out_of_rolls - ending * rolls_made


def expected_rolls(roll: Distribution, goal: int) -> Fraction:
    """The mean number of rolls to gather `goal` successes, when nothing ends the action.

    >>> from nwod import pool
    >>> expected_rolls(pool(1), goal=1)
    Fraction(10, 3)
    """
    checked("roll", roll)
    goal = checks.whole("goal", goal, 0, checks.MAX_GOAL)
    if not goal:
        return Fraction(0)
    _afford(roll, goal, goal)
    return _rolls_below_goal([roll.pmf(x) for x in range(goal)])


def _afford(roll: Distribution, goal: int, rolls: int) -> None:
    tail = roll._more_than
    checks.afford(
        "this extended action",
        rolls * digits(tail.scale) + tail.digits(goal),
        checks.MAX_NUMBER_DIGITS,
        "use a smaller goal, fewer rolls or fewer dice",
    )


def _whole_numbers(values: Sequence[Fraction], scale: int, base: int = 1) -> tuple[list[int], int]:
    """Each values[x] * scale * base**x, with `base` grown just enough to make them all whole."""
    for x, value in enumerate(values[1:], 1):
        base *= value.denominator // gcd(value.denominator, scale * base**x)
    return [v.numerator * scale * base**x // v.denominator for x, v in enumerate(values)], base


def _after(chances: Sequence[Fraction], rolls: int) -> tuple[Fraction, list[int], int]:
    """The chance of each total x after all the rolls, as weight * totals[x] / base**x."""
    goal = len(chances)
    least = next((x for x, chance in enumerate(chances) if chance), goal)
    floor = least * rolls
    if floor >= goal:
        return Fraction(0), [0] * goal, 1
    # Taking the lowest score's chance outside the power keeps the numbers inside it short.
    relative = [chance / chances[least] for chance in chances[least : least + goal - floor]]
    polynomial, base = _whole_numbers(relative, 1)
    total = expand({tuple(polynomial): rolls}, base**floor)
    return chances[least] ** rolls, [0] * floor + [total(x) for x in range(goal - floor)], base


def _rolls_below_goal(
    chances: Sequence[Fraction], short: Sequence[int] | None = None, base: int = 1
) -> Fraction:
    """The mean number of rolls made before the total reaches len(chances), with no roll limit.

    The total starts at 0, or else at x or less with chance short[x] / base**x.
    """
    last = len(chances) - 1
    one_minus = [1 - chances[0], *(-chance for chance in chances[1:])]
    scale = lcm(*(chance.denominator for chance in chances[:2]))
    bottom, common = _whole_numbers(one_minus, scale, base)
    top = [(short[x] if short else 1) * (common // base) ** x for x in range(last + 1)]
    return quotient_coefficient(top, bottom, last) * Fraction(scale, common**last)

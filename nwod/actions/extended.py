"""Actions whose successes add up over several rolls."""

from collections.abc import Sequence
from fractions import Fraction

from nwod import checks
from nwod.dice.distribution import Distribution, law_of
from nwod.dice.law import Law
from nwod.exact import cost
from nwod.exact.head import Head, power


def extended(roll: Distribution, goal: int, rolls: int, stop_on_failure: bool = False) -> Fraction:
    """The chance of gathering `goal` successes within `rolls` rolls.

    A dramatic failure ends the action, and with `stop_on_failure` so does any failure.

    >>> from nwod import pool
    >>> extended(pool(1), goal=1, rolls=2)
    Fraction(51, 100)
    """
    law = law_of("roll", roll)
    goal = checks.goal(goal)
    rolls = checks.turns("rolls", rolls)
    stops = checks.flag("stop_on_failure", stop_on_failure)
    if not goal or not rolls:
        return Fraction(goal == 0)
    _afford(law, goal, max(goal, rolls) if stops or roll.dramatic_failure else rolls)
    ending = roll.pmf(0) if stops else roll.dramatic_failure
    carrying_on = [roll.pmf(0) - ending, *map(roll.pmf, range(1, goal))]

    # The action is lost by running out of rolls, or by meeting an ending on a roll that is made.
    at_start, at_end = power(carrying_on, 0), power(carrying_on, rolls)
    out_of_rolls = at_end.total()
    if not ending:
        return 1 - out_of_rolls
    rolls_made = _rolls_to_come(at_start, carrying_on) - _rolls_to_come(at_end, carrying_on)
    return 1 - out_of_rolls - ending * rolls_made


def expected_rolls(roll: Distribution, goal: int) -> Fraction:
    """The mean number of rolls to gather `goal` successes, when nothing ends the action.

    >>> from nwod import pool
    >>> expected_rolls(pool(1), goal=1)
    Fraction(10, 3)
    """
    law = law_of("roll", roll)
    goal = checks.goal(goal)
    if not goal:
        return Fraction(0)
    if not roll.at_least(1):
        raise ValueError(
            "this roll can never succeed, so no number of rolls reaches the goal: "
            "strengthen it, or lower what is taken from it"
        )
    _afford(law, goal, goal)
    chances = [roll.pmf(x) for x in range(goal)]
    return _rolls_to_come(power(chances, 0), chances)


def _rolls_to_come(totals: Head, carrying_on: Sequence[Fraction]) -> Fraction:
    """The mean rolls still to be made from these totals, if the rolls had no limit.

    Each roll multiplies the totals' series by c, the chances of carrying on, and a roll is made
    whenever the total is short of the goal. So add up the short part of 1 + c + c**2 + ...,
    which is 1 / (1 - c).
    """
    return totals.total_over([1 - carrying_on[0], *(-chance for chance in carrying_on[1:])])


def _afford(law: Law, goal: int, rolls: int) -> None:
    cost.afford(
        "this extended action",
        rolls * cost.digits(law.more_than.scale) + law.more_than.digits(goal),
        cost.MAX_NUMBER_DIGITS,
        "use a smaller goal, fewer rolls or fewer dice",
    )

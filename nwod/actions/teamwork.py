"""Teamwork: the helpers' successes become the leader's dice."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import islice
from math import lcm

from nwod import checks
from nwod.dice.distribution import Distribution, Mixture, checked, nesting_around
from nwod.dice.rules import chance_die, one_die
from nwod.exact.polynomial import Factors, collect, multiply, substitute
from nwod.exact.series import more_than, weighted_sum

DRAMATIC_PENALTY = 4
_LOWEST_POOL = -100


def teamwork(
    n: int,
    helpers: Iterable[Distribution],
    *,
    again: int | None = 10,
    rote: bool = False,
    target: int = 8,
    edition: int = 1,
) -> Distribution:
    """The leader's successes, rolling n dice plus one for each of the helpers' successes.

    A helper's dramatic failure costs 4 dice, and a pool left at 0 or below is a chance die.
    The keywords are the leader's rules; each helper brings their own.

    >>> from nwod import pool
    >>> teamwork(3, [pool(3)]).mean()
    Fraction(4, 3)
    """
    n = checks.whole("n", n, _LOWEST_POOL, checks.MAX_DICE)
    rules = checks.rules(again, rote, target, False, edition)
    team = _checked_helpers(helpers)
    nesting = nesting_around(*team)

    # The leader rolls `fewest` dice, plus a number whose generating function is `extra`.
    fewest = n - DRAMATIC_PENALTY * sum(1 for helper in team if helper.dramatic_failure)
    lent = {helper: _dice_lent(helper) for helper in dict.fromkeys(team)}
    extra = collect(power for helper in team for power in lent[helper].items())
    die = one_die(rules)

    def rolled(dice: Factors) -> Factors:
        return substitute(collect([*dice.items(), ((0, 1), fewest)]), *die)

    mixture: Mixture = [(1, rolled(extra))]
    dramatic = Fraction(0)
    if fewest <= 0:
        # The formula above also "rolls" pools of 0 or fewer. Swap those for the chance die.
        spread = Distribution(more_than(extra), Fraction(0))
        no_dice = spread.at_most(-fewest)
        wrongly = collect([(_integers([spread.pmf(x) for x in range(1 - fewest)]), 1)])
        lone_die, lone_dramatic = chance_die(rules)
        mixture = [*mixture, (-no_dice, rolled(wrongly)), (no_dice, lone_die)]
        dramatic = no_dice * lone_dramatic
    tail = weighted_sum([(weight, more_than(factors)) for weight, factors in mixture])
    return Distribution(tail, dramatic, mixture, nesting)


def _checked_helpers(helpers: Iterable[Distribution]) -> list[Distribution]:
    if isinstance(helpers, str) or not isinstance(helpers, Iterable):
        raise TypeError(
            f"helpers must be a list of Distributions, such as [pool(3), pool(4)], "
            f"not {checks.shown(helpers)}"
        )
    team = [checked("each of helpers", roll) for roll in islice(helpers, checks.MAX_HELPERS + 1)]
    if len(team) > checks.MAX_HELPERS:
        raise ValueError(f"helpers must hold at most {checks.MAX_HELPERS} rolls")
    terms = sum(helper._pmf.length for helper in set(team) if not _is_one_product(helper))
    if terms > checks.MAX_EXPANDED_TERMS:
        raise ValueError(
            f"the helpers that are not plain pools take {terms:,} terms to describe, and the "
            f"limit is {checks.MAX_EXPANDED_TERMS:,}: give them fewer dice"
        )
    checks.afford(
        "this team",
        sum(helper._more_than.digits(helper._pmf.length) for helper in team),
        checks.MAX_NUMBER_DIGITS // 4,
        "use fewer helpers, or give them fewer dice",
    )
    return team


def _is_one_product(helper: Distribution) -> bool:
    return len(helper._mixture) == 1 and not helper.dramatic_failure


def _integers(values: Sequence[Fraction]) -> list[int]:
    common = lcm(*(value.denominator for value in values))
    return [value.numerator * (common // value.denominator) for value in values]


def _dice_lent(helper: Distribution) -> Factors:
    """The generating function of the dice that a helper adds, counted from their worst case."""
    if _is_one_product(helper):
        return helper._mixture[0][1]
    pmf, dramatic = helper._pmf, helper.dramatic_failure
    chances = [pmf.term(x) for x in range(pmf.length)]
    if dramatic:
        chances[0] -= dramatic
        chances = [dramatic, *[Fraction(0)] * (DRAMATIC_PENALTY - 1), *chances]
    # Multiplying the tail's rates away leaves a polynomial.
    top = _integers(chances)
    bottoms = [((rate.denominator, -rate.numerator), order) for rate, order in pmf.rates.items()]
    for bottom, order in bottoms:
        for _ in range(order):
            top = multiply(bottom, top)[: len(chances)]
    return collect([(top, 1), *((bottom, -order) for bottom, order in bottoms)])

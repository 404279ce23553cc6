"""Two sides gather successes, and the first to their goal wins."""

from fractions import Fraction
from functools import cache
from math import lcm

from nwod import checks
from nwod.actions.compare import Contest
from nwod.dice.distribution import Distribution, law_of
from nwod.exact.integers import fraction
from nwod.exact.race import Race, Runner, over_one_scale


def race(a: Distribution, b: Distribution, goal: int, rival_goal: int | None = None) -> Contest:
    """Both roll each turn. Finishing in the same turn is a tie, and no failure ends the race.

    >>> from nwod import pool
    >>> race(pool(7), pool(5), 10, 7)
    <Contest. Win 36.88%, tie 20.61%, lose 42.51%>
    """
    law_of("a", a), law_of("b", b)
    goal, rival_goal = checks.goals(goal, rival_goal)
    if not (goal and rival_goal):
        return Contest(*map(Fraction, (goal < rival_goal, goal == rival_goal, goal > rival_goal)))
    ours, theirs = _runner(a, goal), _runner(b, rival_goal)
    track = Race(ours, theirs, "this race", "use smaller goals or fewer dice")
    if not track.can_start:
        raise ValueError(checks.NOBODY_MOVES)
    endings, _, whole = track.outcome
    # When `a` gets home, `b` still has that turn's roll.
    home = [endings[gathered, goal] for gathered in range(rival_goal)]
    level = sum(weight * theirs.steps(0, gathered)[-1] for gathered, weight in enumerate(home))
    tie, lose = fraction(level, whole * theirs.scale), fraction(whole - sum(home), whole)
    return Contest(fraction(sum(home) * theirs.scale - level, whole * theirs.scale), tie, lose)


def _runner(roll: Distribution, goal: int) -> Runner:
    chances = [roll.pmf(x) for x in range(goal)]
    scale = lcm(*(chance.denominator for chance in chances))
    short = over_one_scale(chances, scale)
    steps = cache(lambda missing: [*short[:missing], scale - sum(short[:missing])])
    return Runner(goal, scale, lambda _, gathered: steps(goal - gathered), lambda *_: short[0])

"""Literal dice, thrown with NumPy: a check on the exact code that shares none of its arithmetic.

The functions have the names and arguments of their exact twins.

>>> throws = best_of_two(pool(5, again=9)).throw(1000, seed=1)
>>> len(throws.successes), bool(throws.dramatic.any())
(1000, False)
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import PCG64
from numpy.typing import NDArray

from nwod import checks

__all__ = [
    "best_of_two",
    "contest",
    "damage",
    "expected_rolls",
    "extended",
    "pool",
    "teamwork",
    "worst_of_two",
]

Numbers = NDArray[np.int64]
# As a result, a dramatic failure ranks one below a plain failure.
_DRAMATIC = -1
_MAX_TRIALS = 10_000_000


class Throws(NamedTuple):
    successes: Numbers
    dramatic: NDArray[np.bool_]


@dataclass(frozen=True)
class Roll:
    """A roll that is ready to be thrown."""

    _results: Callable[[PCG64, int], Numbers]

    def throw(self, trials: int = 100_000, *, seed: int = 0) -> Throws:
        """Each trial's successes, and whether it was a dramatic failure."""
        results = self._results(*_start(trials, seed))
        return Throws(results.clip(0), results == _DRAMATIC)


def _start(trials: int, seed: int) -> tuple[PCG64, int]:
    trials = checks.whole("trials", trials, 1, _MAX_TRIALS)
    return PCG64(checks.whole("seed", seed, 0)), trials


def _thrower(name: str, roll: Roll) -> Callable[[PCG64, int], Numbers]:
    if not isinstance(roll, Roll):
        raise TypeError(
            f"{name} must be a simulated roll, such as simulate.pool(5), not {checks.shown(roll)}"
        )
    return roll._results  # noqa: SLF001


def _d10(rng: PCG64, count: int) -> Numbers:
    # NumPy keeps the raw stream the same in every release, and makes no such promise for
    # `integers`. The remainder of 64 bits is uneven by less than one part in 10**18.
    return (rng.random_raw(count) % 10).astype(np.int64) + 1


def _ordinary_dice(rng: PCG64, sizes: Numbers, rules: checks.Rules) -> Numbers:
    score = np.zeros_like(sizes)
    for die in range(sizes.max(initial=0)):
        rolling = np.flatnonzero(sizes > die)
        faces = _d10(rng, rolling.size)
        if rules.rote:
            faces = np.where(faces < rules.target, _d10(rng, rolling.size), faces)
        while rolling.size:
            score[rolling] += faces >= rules.target
            if rules.ones_subtract:
                score[rolling] -= faces == 1
            rolling = rolling[faces >= rules.again]
            faces = _d10(rng, rolling.size)
    return score.clip(0)


def _chance_dice(rng: PCG64, count: int, rules: checks.Rules) -> Numbers:
    faces = _d10(rng, count)
    if rules.rote:
        faces = np.where((faces == 1) | (faces == 10), faces, _d10(rng, count))
    score = np.where(faces == 1, _DRAMATIC, 0)
    explodes = rules.edition == 1 and rules.again <= 10
    tens = np.flatnonzero(faces == 10)
    while tens.size:
        score[tens] += 1
        tens = tens[_d10(rng, tens.size) == 10] if explodes else tens[:0]
    return score


def _pools(rng: PCG64, sizes: Numbers, rules: checks.Rules) -> Numbers:
    results = _ordinary_dice(rng, sizes, rules)
    results[sizes <= 0] = _chance_dice(rng, int((sizes <= 0).sum()), rules)
    return results


def pool(
    n: int,
    *,
    again: int | None = 10,
    rote: bool = False,
    target: int = 8,
    ones_subtract: bool = False,
    edition: int = 1,
) -> Roll:
    size = max(0, checks.whole("n", n, None, checks.MAX_DICE))
    rules = checks.rules(again, rote, target, ones_subtract, edition)
    return Roll(lambda rng, trials: _pools(rng, np.full(trials, size), rules))


def best_of_two(roll: Roll) -> Roll:
    throw = _thrower("roll", roll)
    return Roll(lambda rng, trials: np.maximum(throw(rng, trials), throw(rng, trials)))


def worst_of_two(roll: Roll) -> Roll:
    throw = _thrower("roll", roll)
    return Roll(lambda rng, trials: np.minimum(throw(rng, trials), throw(rng, trials)))


def damage(roll: Roll, weapon: int = 0, armor: int = 0) -> Roll:
    throw = _thrower("roll", roll)
    bonus = checks.whole("weapon", weapon, 0, checks.MAX_DICE)
    bonus -= checks.whole("armor", armor, 0, checks.MAX_DICE)

    def results(rng: PCG64, trials: int) -> Numbers:
        attack = throw(rng, trials)
        return np.where(attack > 0, (attack + bonus).clip(1), attack)

    return Roll(results)


def teamwork(
    n: int,
    helpers: Iterable[Roll],
    *,
    again: int | None = 10,
    rote: bool = False,
    target: int = 8,
    edition: int = 1,
) -> Roll:
    n = checks.whole("n", n, -checks.MAX_DICE, checks.MAX_DICE)
    rules = checks.rules(again, rote, target, False, edition)
    throws = [_thrower("each of helpers", helper) for helper in helpers]

    def results(rng: PCG64, trials: int) -> Numbers:
        sizes = np.full(trials, n)
        for throw in throws:
            help_given = throw(rng, trials)
            sizes += np.where(help_given == _DRAMATIC, -4, help_given)
        return _pools(rng, sizes, rules)

    return Roll(results)


def contest(
    a: Roll, b: Roll, *, trials: int = 100_000, seed: int = 0
) -> tuple[float, float, float]:
    """The shares of trials won, tied and lost."""
    rng, trials = _start(trials, seed)
    lead = _thrower("a", a)(rng, trials).clip(0) - _thrower("b", b)(rng, trials).clip(0)
    return float(np.mean(lead > 0)), float(np.mean(lead == 0)), float(np.mean(lead < 0))


def extended(
    roll: Roll,
    goal: int,
    rolls: int,
    stop_on_failure: bool = False,
    *,
    trials: int = 100_000,
    seed: int = 0,
) -> float:
    """The share of trials that reached the goal."""
    throw, (rng, trials) = _thrower("roll", roll), _start(trials, seed)
    goal = checks.whole("goal", goal, 0, checks.MAX_GOAL)
    ends_on = 0 if checks.flag("stop_on_failure", stop_on_failure) else _DRAMATIC
    gathered, ended = np.zeros(trials, dtype=np.int64), np.zeros(trials, dtype=bool)
    for _ in range(checks.whole("rolls", rolls, 0, checks.MAX_ROLLS)):
        results = throw(rng, trials)
        ended |= results <= ends_on
        gathered += np.where(ended, 0, results)
    return float(np.mean(gathered >= goal))


def expected_rolls(roll: Roll, goal: int, *, trials: int = 100_000, seed: int = 0) -> float:
    """The average number of rolls that the trials took."""
    throw, (rng, trials) = _thrower("roll", roll), _start(trials, seed)
    missing, made = np.full(trials, checks.whole("goal", goal, 0, checks.MAX_GOAL)), 0
    while (missing := missing[missing > 0]).size:
        made += missing.size
        missing -= throw(rng, missing.size).clip(0)
    return made / trials

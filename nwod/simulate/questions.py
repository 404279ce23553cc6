"""Questions answered by playing many trials and counting."""

import numpy as np
from numpy.random import PCG64

from nwod import checks
from nwod.actions.fight import Fighter, checked_sides
from nwod.simulate.rolls import Roll, Thrower, start, thrower
from nwod.simulate.throwing import DRAMATIC, Numbers, dealt, pools

_MOST_ROLLS = 1_000_000_000
# A round of throws costs as much as this many trials, however few are left in it.
_ROUND_COST = 1_000
_WOUNDS = np.array([checks.WOUND_PENALTY.get(left, 0) for left in range(checks.MAX_HEALTH + 1)])


def contest(
    a: Roll, b: Roll, *, trials: int = 100_000, seed: int = 0
) -> tuple[float, float, float]:
    """The shares of trials won, tied and lost."""
    rng, trials = start(trials, seed)
    lead = thrower("a", a)(rng, trials).clip(0) - thrower("b", b)(rng, trials).clip(0)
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
    throw, (rng, trials) = thrower("roll", roll), start(trials, seed)
    goal = checks.goal(goal)
    ends_on = 0 if checks.flag("stop_on_failure", stop_on_failure) else DRAMATIC
    gathered, ended = np.zeros(trials, dtype=np.int64), np.zeros(trials, dtype=bool)
    for _ in range(checks.turns("rolls", rolls)):
        if (ended | (gathered >= goal)).all():
            break
        results = throw(rng, trials)
        ended |= results <= ends_on
        gathered += np.where(ended, 0, results)
    return float(np.mean(gathered >= goal))


def expected_rolls(roll: Roll, goal: int, *, trials: int = 100_000, seed: int = 0) -> float:
    """The average number of rolls that the trials took."""
    throw, (rng, trials) = thrower("roll", roll), start(trials, seed)
    goal = checks.goal(goal)
    _afford(throw, rng.jumped(), trials, goal)
    missing, made = np.full(trials, goal), 0
    while (missing := missing[missing > 0]).size:
        made += missing.size
        missing -= throw(rng, missing.size).clip(0)
    return made / trials


def _afford(throw: Thrower, rng: PCG64, trials: int, goal: int) -> None:
    """Refuse a goal that a few trial throws show to be out of reach."""
    for count in (1_000, 100_000):
        seen = int(throw(rng, count).clip(0).sum())
        # Three standard errors' benefit of the doubt.
        in_reach = (trials + _ROUND_COST) * goal * count <= _MOST_ROLLS * (seen + 3 * seen**0.5)
        if in_reach and (seen > 20 or count > 1_000 or not goal):
            return
    raise ValueError(
        f"this roll gave {seen:,} successes in {count:,} throws, so these trials would take over "
        f"{_MOST_ROLLS:,} rolls, or never end: use fewer trials, or the exact nwod.expected_rolls"
    )


class Fights:
    """The shares of the trials that the first fighter won and lost, and how long they took."""

    def __init__(self, won: int, turns: Numbers) -> None:
        self.win, self.lose = won / turns.size, 1 - won / turns.size
        self.mean_turns = float(turns.mean())
        self._turns = turns

    def over_by(self, turns: int) -> float:
        return float(np.mean(self._turns <= checks.turns("turns", turns)))


def fight(
    a: Fighter, b: Fighter, *, edition: int = 1, trials: int = 100_000, seed: int = 0
) -> Fights:
    edition, (rng, trials) = checked_sides(a, b, edition), start(trials, seed)

    def blows(attacker: Fighter, boxes_left: Numbers, target: Fighter) -> Numbers:
        rules = checks.rules(attacker.again, attacker.rote, 8, False, edition)
        sizes = attacker.dice - target.defense - _WOUNDS[boxes_left]
        arms = attacker.weapon - target.armor
        if edition == 1:
            return pools(rng, sizes + arms, rules).clip(0)
        return dealt(pools(rng, sizes, rules), arms, 1).clip(0)

    ours, theirs = np.full(trials, a.health), np.full(trials, b.health)
    turns, going = np.zeros(trials, dtype=np.int64), np.arange(trials)
    while going.size:
        turns[going] += 1
        theirs[going] -= blows(a, ours[going], b)
        going = going[theirs[going] > 0]
        ours[going] -= blows(b, theirs[going], a)
        going = going[ours[going] > 0]
    return Fights(int((theirs <= 0).sum()), turns)

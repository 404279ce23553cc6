"""Fights played blow by blow. Each fighter has a Health track and a Defense of their own."""

import numpy as np
from numpy.random import PCG64

from nwod import checks
from nwod.actions.fighters import Fighter, Fighters, Meeting, Side, meeting
from nwod.simulate.rolls import start
from nwod.simulate.throwing import Numbers, dealt, pools

# Armor can make a blow that tells as rare as one likes.
_MOST_QUIET_TURNS = 2_000
_WOUNDS = np.array([checks.WOUND_PENALTY.get(left, 0) for left in range(checks.MAX_HEALTH + 1)])


class Fights:
    """The shares of the trials that ended each way, and each trial's result for side `a`."""

    # A pickle without these finds them on the class.
    stalemate = 0.0
    _stalled: Numbers = np.zeros(0, dtype=np.int64)

    def __init__(self, ours: Numbers, theirs: Numbers, turns: Numbers) -> None:
        self.survivors, self.health_left = (ours > 0).sum(0), ours.sum(0)
        self._turns, self._stalled = turns, np.flatnonzero(ours.any(0) & theirs.any(0))
        self.win, self.stalemate = float(np.mean(~theirs.any(0))), self._stalled.size / turns.size
        self.lose = 1 - (int((~theirs.any(0)).sum()) + self._stalled.size) / turns.size
        self.mean_turns = float(turns.mean())

    def over_by(self, turns: int) -> float:
        ended = np.delete(self._turns, self._stalled)
        return int((ended <= checks.turns("turns", turns)).sum()) / self._turns.size


def fight(
    a: Fighters,
    b: Fighters,
    *,
    edition: int = 1,
    first: str = "a",
    trials: int = 100_000,
    seed: int = 0,
) -> Fights:
    sides, (rng, trials) = meeting(a, b, edition, first), start(trials, seed)
    # A few trials first, so that a fight with no end in sight is refused quickly.
    if not _play(sides, rng.jumped(), 10).mean_turns:
        raise ValueError(checks.NOBODY_IS_HURT)
    return _play(sides, rng, trials)


def _play(sides: Meeting, rng: PCG64, trials: int) -> Fights:
    ours, theirs = (np.tile([[one.health] for one in side], trials) for side in sides[:2])
    halves = [(sides.a, ours, sides.b, theirs), (sides.b, theirs, sides.a, ours)]
    (turns, quiet), going = np.zeros((2, trials), dtype=np.int64), np.arange(trials)
    while going.size:
        before = ours[:, going].sum(0) + theirs[:, going].sum(0)
        could_hurt = np.zeros(trials, dtype=bool)
        for half in halves[:: 1 if sides.first == "a" else -1]:
            could_hurt[_attacks(rng, *half, going, sides.edition)] = True
        unchanged = before == ours[:, going].sum(0) + theirs[:, going].sum(0)
        quiet[going] = (quiet[going] + 1) * unchanged
        if quiet.max() > _MOST_QUIET_TURNS:
            raise ValueError(
                f"a trial went {_MOST_QUIET_TURNS:,} turns with nobody hurt: lower the armor, or "
                "use the exact nwod.fight"
            )
        going = going[could_hurt[going]]
        turns[going] += 1
        going = going[ours[:, going].any(0) & theirs[:, going].any(0)]
    return Fights(ours, theirs, turns)


def _attacks(
    rng: PCG64, side: Side, own: Numbers, foes: Side, boxes: Numbers, going: Numbers, edition: int
) -> Numbers:
    """Play one side's turn, and give the trials in which a blow could have told."""
    defense = np.tile([[foe.defense] for foe in foes], going.size)
    armor, dangerous = np.array([foe.armor for foe in foes]), []
    for attacker, left in zip(side, own):
        active = np.flatnonzero((left[going] > 0) & boxes[:, going].any(0))
        trial = going[active]
        target = (boxes[:, trial] > 0).argmax(0)
        sizes, arms = attacker.dice - _WOUNDS[left[trial]], attacker.weapon - armor[target]
        if attacker.attack != "gun":
            sizes -= defense[target, active].clip(0)
            defense[target, active] -= 1
        rules = checks.rules(attacker.again, attacker.rote, 8, False, edition)
        if edition == 1:
            harm = pools(rng, sizes + arms, rules)
        else:
            harm = dealt(pools(rng, sizes, rules), arms, attacker.attack != "unarmed")
        boxes[target, trial] = (boxes[target, trial] - harm.clip(0)).clip(0)
        dangerous.append(trial[~_must_be_soaked(attacker, sizes, arms, edition)])
    return np.concatenate(dangerous)


def _must_be_soaked(attacker: Fighter, sizes: Numbers, arms: Numbers, edition: int) -> np.ndarray:
    has_a_top: np.ndarray = (sizes <= 0) | (attacker.again is None)
    has_a_top &= edition == 2 and attacker.attack == "unarmed"
    return np.where(has_a_top, sizes.clip(1) + arms <= 0, False)

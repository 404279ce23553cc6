"""The exact numerics: against their peers, and as the question grows."""

import statistics
import time
import tracemalloc
import warnings
from fractions import Fraction

import dyce
import icepool

import nwod
from nwod import best_of_two, pool
from nwod.exact.cost import digits

DEPTH = 9


def with_nwod(n):
    roll = pool(n)
    return [roll.pmf(x) for x in range(n + 11)]


def with_icepool(n):
    roll = n @ icepool.Die([0] * 7 + [1, 1, 1 + icepool.Again], again_depth=DEPTH)
    return [roll.probability(x) for x in range(n + 11)]


def with_dyce(n):
    # dyce explodes on outcomes, so a 10 is outcome 2 until it has been counted.
    faces, die = dyce.H({0: 7, 1: 2, 2: 1}), dyce.H({0: 7, 1: 3})
    for _ in range(DEPTH):
        die = dyce.expand(lambda r, die=die: die + 1 if r.outcome == 2 else r.outcome, faces)
    roll = n @ die
    total = roll.total
    return [Fraction(roll.get(x, 0), total) for x in range(n + 11)]


def seconds(function, *arguments):
    started = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - started


def against_peers():
    print("| Dice | nwod | icepool | dyce | Against the faster | Target |\n" + "|---" * 6 + "|")
    warnings.filterwarnings("ignore", message=".*experimental.*")
    libraries = (with_nwod, with_icepool, with_dyce)
    for n, target in [(10, 10), (30, 50), (100, 200)]:
        assert with_nwod(n)[:DEPTH] == with_icepool(n)[:DEPTH] == with_dyce(n)[:DEPTH]
        # Taking turns spreads the machine's slow spells over all three.
        rounds = [[seconds(library, n) for library in libraries] for _ in range(21)]
        ours, *peers = map(statistics.median, zip(*rounds))
        times = " | ".join(f"{1000 * taken:.2f} ms" for taken in (ours, *peers))
        print(f"| {n} | {times} | {min(peers) / ours:.0f}x | {target}x |")


# Each takes the dice, the helpers and the goal.
ACTIONS = {
    "pool": lambda n, h, goal: pool(n).at_least(goal),
    "pool, rote and 1s subtract: mean": lambda n, h, goal: pool(
        n, rote=True, ones_subtract=True
    ).mean(),
    "best_of_two: mean": lambda n, h, goal: best_of_two(pool(n)).mean(),
    "worst_of_two: mean": lambda n, h, goal: nwod.worst_of_two(pool(n)).mean(),
    "damage: mean": lambda n, h, goal: nwod.damage(pool(n), 2, 1).mean(),
    "contest": lambda n, h, goal: nwod.contest(pool(n), pool(n, again=9)).win,
    "teamwork": lambda n, h, goal: nwod.teamwork(n, [pool(n) for _ in range(h)]).at_least(goal),
    "extended": lambda n, h, goal: nwod.extended(pool(n), goal, n),
    "extended, stop_on_failure": lambda n, h, goal: nwod.extended(pool(n), goal, n, True),
    "expected_rolls": lambda n, h, goal: nwod.expected_rolls(pool(n), goal),
}


def as_questions_grow():
    print("| Action | Table size | Ten times that |\n|---|---|---|")
    for name, action in ACTIONS.items():
        cells = []
        for size in [(30, 4, 50), (300, 40, 500)]:
            taken = seconds(action, *size)
            # Tracing slows the work, so memory has a run of its own.
            tracemalloc.start()
            answer = action(*size)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            length = digits(answer.denominator)
            cells.append(f"{1000 * taken:,.1f} ms, {peak / 1e6:.2f} MB, {length:,} digits")
        print(f"| {name} | {' | '.join(cells)} |")

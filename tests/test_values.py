"""Rolls as values: added, compared, hashed and stored."""

import copy
import multiprocessing
import pickle
from collections import Counter
from fractions import Fraction as F
from itertools import product
from operator import methodcaller

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import build, pools, recipes
from test_actions import TINY, outcomes

import nwod
from nwod import (
    Die,
    Fighter,
    best_of,
    best_of_two,
    contest,
    damage,
    expected_rolls,
    extended,
    fight,
    margin,
    pool,
    simulate,
    teamwork,
    worst_of,
)


def test_worked_values():
    lead = margin(pool(7), pool(4))
    found = [lead.mean(), lead.at_least(2), best_of(pool(5), pool(4), pool(3)).at_least(2)]
    assert [int(value * 10**10) for value in found] == [13000348395, 3787765495, 7776520289]
    assert damage(pool(6), armor=3, minimum=0).mean() == F("0.18727049")


# Each takes two results, where -1 is a dramatic failure.
WORDED = {
    "+": lambda a, b: max(a, 0) + max(b, 0) or min(a, b),
    "best_of": max,
    "worst_of": min,
    "margin": lambda a, b: -1 if a < 0 else max(0, a - max(b, 0)),
}


@given(st.sampled_from(list(WORDED)), pools, pools)
def test_two_different_rolls_match_every_pair_of_results(action, first, second):
    kept = Counter()
    for (a, p), (b, q) in product(*(outcomes(build(nwod, r)).items() for r in (first, second))):
        kept[WORDED[action](a, b)] += p * q
    roll = build(nwod, (action, first, second))
    assert all(abs(p - kept[x]) <= 2 * TINY for x, p in outcomes(roll).items())


def test_a_combination_matches_icepool():
    faces = [-1, 0, 0, 1, 1, 2]
    peer, ours = icepool.Die(faces), Die(faces)
    a, b, c = ((n @ peer).clip(0) for n in (4, 3, 2))
    expected = icepool.lowest((icepool.highest(a, b, c) + c + 1 - b).clip(0), a + a)
    a, b, c = map(ours.pool, (4, 3, 2))
    roll = worst_of(margin(best_of(a, b, c) + c + 1, b), a + a)
    assert [roll.pmf(x) for x in range(16)] == [expected.probability(x) for x in range(16)]
    assert (roll.mean(), roll.variance()) == (expected.mean(), expected.variance())


@given(recipes, pools)
def test_exact_identities(first, second):
    a, b = build(nwod, first), build(nwod, second)
    assert best_of(a, b).mean() + worst_of(a, b).mean() == (a + b).mean() == a.mean() + b.mean()
    assert (a + b + 2).variance() == a.variance() + b.variance()
    assert margin(a, b).mean() - margin(b, a).mean() == a.mean() - b.mean()
    assert margin(a, b).at_least(1) == contest(a, b).win


def test_a_long_sum_is_one_level_deep():
    assert sum([pool(1)] * 100).pmf(30) == pool(100).pmf(30)
    assert sum([pool(2), pool(3)], 1) == (pool(2) + 1) + pool(3) and pool(2) + 0 == pool(2)


def test_automatic_successes_leave_no_dramatic_failure():
    roll = pool(0) + 2
    assert (roll.dramatic_failure, roll.at_most(1), roll.pmf(2)) == (0, 0, F(9, 10))
    assert teamwork(-3, [roll + 3]).mean() == (2 + pool(0).mean()) / 3


def test_a_roll_that_can_never_succeed():
    never = damage(pool(2, again=None), armor=2, minimum=0)
    assert (never.mean(), extended(never, 1, 5), expected_rolls(never, 0)) == (0, 0, 0)
    assert (never + pool(3)).pmf(2) == teamwork(3, [never]).pmf(2) == pool(3).pmf(2)
    assert "success 0%" in repr(never) and "<td>100%</td>" in never._repr_html_()
    with pytest.raises(ValueError, match="can never succeed"):
        expected_rolls(never, 1)


@given(recipes)
def test_the_same_call_is_equal_and_survives_a_pickle(recipe):
    roll = build(nwod, recipe)
    for twin in (build(nwod, recipe), pickle.loads(pickle.dumps(roll)), copy.deepcopy(roll)):
        assert twin == roll != roll + 1 and hash(twin) == hash(roll)
        assert (twin.pmf(1), twin.dramatic_failure) == (roll.pmf(1), roll.dramatic_failure)


def test_spellings_of_one_call_are_equal_and_different_calls_are_not():
    assert pool(3, again=11) == pool(3, again=None) and pool(-2) == pool(0)
    assert best_of_two(pool(3)) == best_of(pool(3), pool(3)) and best_of(pool(3)) == pool(3)
    different = [pool(3), pool(3, rote=True), pool(0), pool(0, edition=2), damage(pool(3)), 3]
    assert len({*different, damage(pool(3), minimum=0)}) == 7


def test_rolls_and_fights_cross_to_other_processes_and_back():
    rolls = [teamwork(2, [pool(0)]) + 1, margin(Die([0, 2]).pool(3), pool(2))]
    with multiprocessing.get_context("spawn").Pool(1) as workers:
        assert workers.map(methodcaller("mean"), rolls) == [roll.mean() for roll in rolls]
        assert workers.map(best_of_two, rolls) == [*map(best_of_two, rolls)]
        sides = Fighter(5), Fighter(4)
        assert workers.apply(fight, sides).win == fight(*sides).win


def test_equal_helpers_count_once_whether_or_not_they_are_one_object():
    repeated = teamwork(1, [best_of_two(pool(10))] * 100)
    assert teamwork(1, [best_of_two(pool(10)) for _ in range(100)]).mean() == repeated.mean()


@pytest.mark.parametrize("module", [nwod, simulate])
@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m: m.pool(3) + -1, "a number added to a roll must be .* from 0 to 1,000, not -1"),
        (lambda m: m.pool(3) + 1.5, "a number added to a roll must be a whole number"),
        (lambda m: m.best_of(), "best_of takes from 1 to 100 rolls, not 0"),
        (lambda m: m.worst_of([m.pool(1), m.pool(2)]), r"write worst_of\(\*rolls\)"),
        (lambda m: m.best_of(m.pool(1), 2), "each roll must be a"),
        (lambda m: m.margin(m.pool(1), 2), "b must be a"),
        (lambda m: m.damage(m.pool(1), minimum=-1), "minimum must be .* from 0"),
    ],
)
def test_refusals_say_why(module, call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call(module)


def test_what_only_the_exact_code_refuses():
    with pytest.raises(TypeError, match=r"use margin\(a, b\)"):
        pool(3) - pool(2)
    with pytest.raises(ValueError, match="a sum takes from 1 to 100 rolls"):
        sum([pool(1)] * 101)
    with pytest.raises(ValueError, match="writing out the rolls in this sum .* fewer dice"):
        best_of_two(pool(1000)) + pool(1)
    with pytest.raises(ValueError, match="pairs of tails.* fewer kinds of dice"):
        best_of(*(Die([0] * n + [1], [n + 1]).pool(1) for n in range(1, 100)))

from collections import Counter
from fractions import Fraction as F
from itertools import product

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from strategies import build, pools, recipes, rules

import nwod
from nwod import (
    best_of_two,
    contest,
    damage,
    expected_rolls,
    extended,
    pool,
    teamwork,
    worst_of_two,
)

TINY = F(1, 10**20)


def outcomes(roll):
    """Result -> chance, with -1 for a dramatic failure, until less than TINY is left."""
    chances = {-1: roll.dramatic_failure, 0: roll.pmf(0) - roll.dramatic_failure}
    while roll.at_least(x := len(chances) - 1) > TINY:
        chances[x] = roll.pmf(x)
    return chances


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (best_of_two(pool(1)).mean(), F(19, 33)),
        (contest(pool(1), pool(1)), (F(12, 55), F(31, 55), F(12, 55))),
        (contest(pool(3), pool(2)).win, F(1566387, 3660250)),
        (damage(pool(6), weapon=2, armor=1).mean(), F("2.882351")),
    ],
)
def test_worked_fractions(value, expected):
    assert value == expected


@given(pools)
def test_two_rolls_match_every_pair_of_results(recipe):
    roll = build(nwod, recipe)
    for action, keep in [(best_of_two, max), (worst_of_two, min)]:
        kept = Counter()
        for (a, p), (b, q) in product(outcomes(roll).items(), repeat=2):
            kept[keep(a, b)] += p * q
        assert all(abs(p - kept[x]) <= 2 * TINY for x, p in outcomes(action(roll)).items())


@given(recipes)
def test_best_and_worst_together_are_exactly_two_rolls(recipe):
    roll = build(nwod, recipe)
    assert best_of_two(roll).mean() + worst_of_two(roll).mean() == 2 * roll.mean()


def test_best_of_two_takes_whole_pools_not_single_dice():
    roll = best_of_two(pool(2, again=None))
    assert roll.at_least(2) == 1 - F(91, 100) ** 2 != F(51, 100) ** 2


@given(recipes, st.integers(0, 5), st.integers(0, 5))
def test_damage_matches_the_rule_result_by_result(recipe, weapon, armor):
    roll, dealt = build(nwod, recipe), Counter()
    for x in range(20):
        dealt[max(1, x + weapon - armor) if x else 0] += roll.pmf(x)
    assert [damage(roll, weapon, armor).pmf(x) for x in range(12)] == [dealt[x] for x in range(12)]


@given(recipes, pools)
def test_contest_matches_a_long_partial_sum_and_is_exactly_symmetric(first, second):
    a, b = build(nwod, first), build(nwod, second)
    result, results = contest(a, b), range(len(outcomes(b)) - 1)
    assert 0 <= result.win - sum(b.pmf(x) * a.at_least(x + 1) for x in results) <= TINY
    assert 0 <= result.tie - sum(b.pmf(x) * a.pmf(x) for x in results) <= TINY
    assert contest(b, a) == result[::-1]


@given(st.integers(-3, 5), st.lists(pools, max_size=2), rules(ones=False))
def test_teamwork_matches_a_sum_over_the_leaders_pools(n, helpers, chosen):
    team, sizes = [build(nwod, helper) for helper in helpers], {n: F(1)}
    for helper in team:
        sizes, before = Counter(), sizes
        for (size, p), (x, q) in product(before.items(), outcomes(helper).items()):
            sizes[size + (-4 if x < 0 else x)] += p * q
    leaders = [(chance, pool(size, **chosen)) for size, chance in sizes.items()]
    roll = teamwork(n, team, **chosen)
    for x in range(4):
        assert 0 <= roll.pmf(x) - sum(p * leader.pmf(x) for p, leader in leaders) <= 2 * TINY
    dramatic = sum(p * leader.dramatic_failure for p, leader in leaders)
    assert abs(roll.dramatic_failure - dramatic) <= 2 * TINY


def test_a_helper_keeps_their_own_rules():
    assert teamwork(3, [pool(7, again=8)]).mean() == (3 + 3) / F(3)
    assert teamwork(3, [pool(3)], again=8).mean() == (3 + 1) * F(3, 7)


def test_helpers_may_come_from_a_generator_and_repeat():
    helper = best_of_two(pool(1))
    assert teamwork(1, (helper for _ in range(3))).mean() == (1 + 3 * F(19, 33)) / 3


@given(recipes, st.integers(1, 9), st.integers(0, 6), st.booleans())
def test_extended_matches_playing_it_out_roll_by_roll(recipe, goal, rolls, stop):
    roll, going, done = build(nwod, recipe), {0: F(1)}, 0
    for _ in range(rolls):
        going, before = Counter(), going
        for total, chance in before.items():
            done += chance * roll.at_least(goal - total)
            going[total] += 0 if stop else chance * (roll.pmf(0) - roll.dramatic_failure)
            for x in range(1, goal - total):
                going[total + x] += chance * roll.pmf(x)
    assert extended(roll, goal, rolls, stop_on_failure=stop) == done


@given(recipes, st.integers(0, 12))
def test_expected_rolls_matches_conditioning_on_the_first_roll(recipe, goal):
    roll, means = build(nwod, recipe), [0]
    assume(roll.at_least(1))
    for missing in range(1, goal + 1):
        later = sum(roll.pmf(x) * means[missing - x] for x in range(1, missing))
        means.append((1 + later) / roll.at_least(1))
    assert expected_rolls(roll, goal) == means[goal]


def test_rolls_that_nothing_ends_are_one_big_pool():
    assert extended(pool(30), goal=50, rolls=6) == pool(180).at_least(50)


def test_a_goal_of_nothing_is_already_met():
    assert extended(pool(3), goal=0, rolls=0) == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: contest(pool(3), 2), r"b must be a Distribution, such as pool\(5\)"),
        (lambda: best_of_two(None), "roll must be a Distribution"),
        (lambda: teamwork(3, pool(2)), "helpers must be a list"),
        (lambda: teamwork(3, [2]), "each of helpers must be a Distribution"),
        (lambda: teamwork(3, [pool(1)] * 101), "at most 100 rolls"),
        (lambda: teamwork(3, [best_of_two(pool(1000))]), "give them fewer dice"),
        (lambda: teamwork(3, [], again=1), "again must be"),
        (lambda: damage(pool(3), armor=-1), "armor must be .* from 0 to 1,000"),
        (lambda: extended(pool(3), 1001, 5), "goal must be .* to 1,000"),
        (lambda: extended(pool(3), 5, 2.5), "rolls must be a whole number"),
        (lambda: extended(pool(3), 5, 5, "yes"), "stop_on_failure must be True or False"),
        (lambda: expected_rolls(pool(1000, rote=True), 1000), "use a smaller goal"),
    ],
)
def test_refusals_say_why(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()

import subprocess
import sys
from collections import Counter
from fractions import Fraction as F

import icepool
import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from strategies import rules

from nwod import P, pool


def enumerate_die(depth, again, rote, target, ones_subtract, edition=1):
    """One die's scores, face by face. A chain of over `depth` extra dice is left out."""
    scores = Counter()
    for face in range(1, 11):
        if rote and face < target:
            rest, score = enumerate_die(depth, again, False, target, ones_subtract), 0
        elif again and face >= again:
            rest = enumerate_die(depth - 1, again, False, target, ones_subtract) if depth else {}
            score = 1
        else:
            rest, score = {0: F(1)}, (face >= target) - (ones_subtract and face == 1)
        for more, chance in rest.items():
            scores[score + more] += chance / 10
    return scores


@given(st.integers(1, 3), rules())
def test_pool_matches_face_by_face_enumeration(n, chosen):
    # A chain that was left out scores at least 5, so totals up to 5 - n are complete.
    die, totals = enumerate_die(5, **chosen), {0: F(1)}
    for _ in range(n):
        totals, before = Counter(), totals
        for total, chance in before.items():
            for score, other in die.items():
                totals[total + score] += chance * other
    roll = pool(n, **chosen)
    assert roll.pmf(0) == sum(chance for total, chance in totals.items() if total <= 0)
    assert [roll.pmf(x) for x in range(1, 6 - n)] == [totals[x] for x in range(1, 6 - n)]


@pytest.mark.parametrize("again", [8, 9, 10])
@pytest.mark.parametrize("n", [1, 6, 20])
def test_pool_matches_icepool_below_its_depth(n, again):
    faces = [1 + icepool.Again if face >= again else int(face >= 8) for face in range(1, 11)]
    peer = n @ icepool.Die(faces, again_depth=14)
    roll = pool(n, again=again)
    assert [roll.pmf(x) for x in range(14)] == [peer.probability(x) for x in range(14)]


# AnyDice program 49cd, as recorded in github.com/posita/anydice-data (MIT licence).
@pytest.mark.parametrize(
    ("n", "x", "percent"),
    [(2, 3, "1.836"), (5, 5, "1.56944682"), (10, 3, "23.3429969178"), (15, 9, "3.2647001342695")],
)
def test_p_matches_anydice(n, x, percent):
    assert abs(100 * P(x, n) - F(percent)) < F(1, 10**12)


@given(st.integers(-2, 300), st.integers(-3, 200))
def test_closed_form_matches_recurrence(x, n):
    assert P(x, n) == pool(n).pmf(x)


def test_the_limits_themselves_are_allowed():
    assert P(10_000, 1000) == pool(1000).pmf(10_000)
    assert P(10**6, 1) == F(27, 10 ** (10**6 + 1))


@pytest.mark.parametrize("n", [1, 7, 1000])
def test_mean_and_variance(n):
    assert (pool(n).mean(), pool(n).variance()) == (F(n, 3), F(8 * n, 27))


@pytest.mark.parametrize(
    ("keywords", "first_four", "dramatic"),
    [
        ({}, ["0.9", "0.09", "0.009", "0.0009"], "0.1"),
        ({"again": 8, "target": 6, "ones_subtract": True}, ["0.9", "0.09", "0.009", "9e-4"], "0.1"),
        ({"edition": 2}, ["0.9", "0.1", "0", "0"], "0.1"),
        ({"again": None}, ["0.9", "0.1", "0", "0"], "0.1"),
        ({"rote": True}, ["0.82", "0.162", "0.0162", "0.00162"], "0.18"),
        ({"rote": True, "edition": 2}, ["0.82", "0.18", "0", "0"], "0.18"),
    ],
)
def test_chance_die(keywords, first_four, dramatic):
    roll = pool(0, **keywords)
    assert [roll.pmf(x) for x in range(4)] == [F(chance) for chance in first_four]
    assert roll.dramatic_failure == F(dramatic)


def test_nine_again_does_not_move_the_target():
    assert pool(1, again=9).at_least(1) == F(3, 10)


def test_rote_rerolls_every_failure_and_only_once():
    assert pool(1, rote=True).pmf(0) == F(7, 10) ** 2


def test_an_extra_die_has_to_succeed_by_itself():
    assert pool(1).at_least(2) == F(1, 10) * F(3, 10)


def test_a_negative_pool_rolls_a_chance_die():
    assert pool(-7).at_least(1) == pool(-7).dramatic_failure == F(1, 10)


def test_subtracting_ones_causes_no_dramatic_failure():
    assert pool(3, ones_subtract=True).dramatic_failure == 0


def test_eleven_again_means_no_extra_dice():
    assert pool(3, again=11).at_least(3) == F(27, 1000)
    assert pool(3, again=11).at_least(4) == 0


def test_numpy_and_sympy_integers_count():
    assert P(np.int8(100), sympy.Integer(40)) == pool(np.int64(40)).pmf(sympy.Integer(100))
    assert type(P(np.int64(2), np.int64(2)).numerator) is int


@pytest.mark.parametrize("bad", [2.5, 3.0, "three", None, True, np.True_, F(5, 2)])
def test_only_whole_numbers_are_accepted(bad):
    for name, call in [("n", pool), ("n", lambda n: P(1, n)), ("x", lambda x: P(x, 1))]:
        with pytest.raises(TypeError, match=f"^{name} must be a whole number of at most 1,000"):
            call(bad)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pool(1001), "n must be .* at most 1,000, not 1001"),
        (lambda: pool(10**5000), "n must be .* not a number of over 30 digits"),
        (lambda: P(10**6 + 1, 1), "x must be .* at most 1,000,000"),
        (lambda: pool(1).at_least(10_001), "x must be .* at most 10,000"),
        (lambda: pool(3, again=1), r"again must be from the target \(8\)"),
        (lambda: pool(0, again=8, target=9), r"again must be from the target \(9\)"),
        (lambda: pool(3, again=False), r"again must be .* or None \(or 11\)"),
        (lambda: pool(3, again=12), "again must be"),
        (lambda: pool(3, target=1), "target must be .* from 2 to 10"),
        (lambda: pool(3, edition=3), "edition must be .* from 1 to 2"),
        (lambda: pool(3, rote="no"), "rote must be True or False"),
    ],
)
def test_refusals_name_the_argument_and_what_is_allowed(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


def test_import_loads_the_numerics_only():
    code = "import nwod, sys; print({'matplotlib', 'sympy', 'ipywidgets'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"

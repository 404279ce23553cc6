from collections import Counter
from fractions import Fraction as F
from functools import cache
from math import lcm

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import fighters

from nwod import Fighter, fight, pool, simulate

editions = st.sampled_from([1, 2])


@cache
def blow(attacker, left, target, edition):
    """Damage -> chance, from the rules' wording. Ten or more successes count as ten."""
    size = attacker.dice - target.defense - max(0, 3 - left)
    size += attacker.weapon - target.armor if edition == 1 else 0
    roll, dealt = pool(size, again=attacker.again, rote=attacker.rote, edition=edition), Counter()
    for x in range(11):
        harm = max(1, x + attacker.weapon - target.armor) if x and edition == 2 else x
        dealt[harm] += roll.pmf(x) if x < 10 else roll.at_least(x)
    return dealt


def one_turn(a, b, edition, ours, theirs):
    after = Counter()
    for dealt, p in blow(a, ours, b, edition).items():
        left = max(0, theirs - dealt)
        for taken, q in (blow(b, left, a, edition) if left else {0: 1}).items():
            after[max(0, ours - taken), left] += p * q
    return after


def test_worked_values():
    twin, strong, tough = Fighter(6, 7, 2, 1), Fighter(7, 8, 3, 2), Fighter(5, 9, 2, 1, 2)
    mirror = fight(twin, twin, edition=2)
    found = [mirror.win, mirror.mean_turns, *(fight(strong, tough, edition=e).win for e in (1, 2))]
    assert [int(v * 10**10) for v in found] == [6309649826, 32547923415, 8620228275, 7763336862]


@given(fighters, fighters, editions)
def test_each_turn_matches_playing_it_out(a, b, edition):
    result, going = fight(a, b, edition=edition), {(a.health, b.health): F(1)}
    for turn in range(4):
        assert result.over_by(turn) == 1 - sum(going.values())
        going, before = Counter(), going
        for state, p in before.items():
            for after, q in one_turn(a, b, edition, *state).items():
                if all(after):
                    going[after] += p * q


@settings(max_examples=25)
@given(fighters, fighters, editions)
def test_the_end_matches_icepools_markov_chain(a, b, edition):
    def turn(state):
        if not all(state):
            return state
        after = one_turn(a, b, edition, *state)
        scale = lcm(*(F(p).denominator for p in after.values()))
        return icepool.Die({key: int(p * scale) for key, p in after.items()})

    start, result = icepool.Die([(a.health, b.health)]), fight(a, b, edition=edition)
    end = start.map(turn, repeat="inf", star=False)
    assert result.win == end.marginals[1].probability(0) == 1 - result.lose
    assert result.mean_turns == icepool.mean_time_to_absorb(turn, start, star=False)
    assert type(result.win.numerator) is int


@settings(max_examples=30)
@given(fighters, fighters, editions)
def test_it_matches_the_simulation(a, b, edition):
    exact, played = (
        fight(a, b, edition=edition),
        simulate.fight(a, b, edition=edition, trials=10**4),
    )
    # Five standard errors, at the widest that a share's or the turns' can be.
    assert played.win == pytest.approx(float(exact.win), abs=0.025)
    assert played.lose == pytest.approx(float(exact.lose), abs=0.025)
    assert played.over_by(3) == pytest.approx(float(exact.over_by(3)), abs=0.025)
    assert played.mean_turns == pytest.approx(float(exact.mean_turns), rel=0.05)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Fighter(5, 0), "health must be .* from 1 to 50, not 0"),
        (lambda: Fighter(pool(5)), "dice must be a whole number"),
        (lambda: Fighter(5, defense=-1), "defense must be .* from 0"),
        (lambda: Fighter(5, again=7), "again must be"),
        (lambda: Fighter(5, rote=1), "rote must be True or False"),
        (lambda: fight(Fighter(5), pool(5)), "b must be a Fighter, such as"),
        (lambda: fight(Fighter(5), Fighter(5), edition=3), "edition must be"),
        (lambda: fight(Fighter(1000, weapon=1), Fighter(5)), "a weapon adds dice.* lower its"),
        (lambda: fight(Fighter(1000, 50), Fighter(1000, 50)), "this fight needs .* less health"),
        (lambda: fight(Fighter(300, 30), Fighter(300, 30)).over_by(1000), "an earlier turn"),
        (lambda: fight(Fighter(5), Fighter(5)).over_by(-1), "turns must be"),
    ],
)
def test_refusals_say_why(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()

"""Two fighters trade blows until one is down."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from nwod import checks
from nwod.actions.damage import damage
from nwod.dice.call import Call, MadeByCall
from nwod.dice.distribution import Distribution
from nwod.dice.rules import pool
from nwod.exact.race import Race, Runner
from nwod.text.numbers import decimal, percent


@dataclass(frozen=True)
class Fighter:
    """An attack pool of `dice` under the rules `again` and `rote`, and what stands behind it."""

    dice: int
    health: int = 7
    defense: int = 0
    weapon: int = 0
    armor: int = 0
    again: int | None = 10
    rote: bool = False

    def __post_init__(self) -> None:
        traits = {name: getattr(self, name) for name in ("dice", "defense", "weapon", "armor")}
        rules = checks.rules(self.again, self.rote, 8, False, 1)
        vars(self).update(
            zip(traits, checks.amounts(**traits)),
            health=checks.whole("health", self.health, 1, checks.MAX_HEALTH),
            again=None if rules.again == checks.NEVER_AGAIN else rules.again,
            rote=rules.rote,
        )


class Fight(MadeByCall):
    """How a fight goes for the fighter who strikes first. `fight` makes these."""

    def __init__(self, race: Race, call: Call) -> None:
        self._race, self._call = race, call

    @cached_property
    def _solved(self) -> tuple[Fraction, Fraction]:
        return self._race.solve()

    @property
    def win(self) -> Fraction:
        """The chance that the second fighter goes down."""
        return self._solved[0]

    @property
    def lose(self) -> Fraction:
        """The chance that the first goes down. Even a chance die hits in the end."""
        return 1 - self.win

    @property
    def mean_turns(self) -> Fraction:
        """The average number of turns, counting the one in which the fight ends."""
        return self._solved[1]

    def over_by(self, turns: int) -> Fraction:
        """The chance that someone is down by the end of that turn."""
        return self._race.over_by(checks.turns("turns", turns))

    def __repr__(self) -> str:
        win, lose = percent(self.win, 2), percent(self.lose, 2)
        return f"<Fight. Win {win}, lose {lose}, mean turns {decimal(self.mean_turns)}>"


def fight(a: Fighter, b: Fighter, *, edition: int = 1) -> Fight:
    """Each turn `a` attacks, and then `b` if still up.

    >>> fight(Fighter(6, 7, 2, 1), Fighter(6, 7, 2, 1), edition=2)
    <Fight. Win 63.10%, lose 36.90%, mean turns 3.25>
    """
    edition = checked_sides(a, b, edition)
    runners = _runner(a, b, edition), _runner(b, a, edition)
    race = Race(*runners, "this fight", "use fewer dice or less health")
    return Fight(race, Call(fight, (a, b), (("edition", edition),)))


def checked_sides(a: Fighter, b: Fighter, edition: int) -> int:
    """The edition, once it and the fighters are known to make sense together."""
    edition = checks.whole("edition", edition, 1, 2)
    for name, side in (("a", a), ("b", b)):
        if not isinstance(side, Fighter):
            raise TypeError(
                f"{name} must be a Fighter, such as Fighter(6, health=7), not {checks.shown(side)}"
            )
        if edition == 1 and side.dice + side.weapon > checks.MAX_DICE:
            raise ValueError(
                f"in edition 1 a weapon adds dice, and {name} would have over "
                f"{checks.MAX_DICE:,}: lower its dice or its weapon"
            )
    return edition


def _blow(attacker: Fighter, target: Fighter, penalty: int, edition: int) -> Distribution:
    dice = attacker.dice - target.defense - penalty
    if edition == 1:
        dice += attacker.weapon - target.armor
    roll = pool(dice, again=attacker.again, rote=attacker.rote, edition=edition)
    return roll if edition == 1 else damage(roll, attacker.weapon, target.armor)


def _runner(attacker: Fighter, target: Fighter, edition: int) -> Runner:
    """The chance of each damage that leaves the target up, for each state of the attacker."""
    penalties = [checks.WOUND_PENALTY.get(left, 0) for left in range(attacker.health, 0, -1)]
    chances = {
        penalty: list(map(_blow(attacker, target, penalty, edition).pmf, range(target.health)))
        for penalty in set(penalties)
    }
    return Runner.of([chances[penalty] for penalty in penalties])

"""What a hit does, in the second edition."""

from nwod import checks
from nwod.dice.call import Call
from nwod.dice.distribution import Distribution, law_of
from nwod.dice.law import Law
from nwod.dice.limits import nesting_around


def damage(
    roll: Distribution, weapon: int = 0, armor: int = 0, *, minimum: int = 1
) -> Distribution:
    """0 on a miss, else successes + weapon - armor, and at least `minimum`."""
    attack = law_of("roll", roll)
    nesting = nesting_around(attack)
    weapon, armor, minimum = checks.amounts(weapon=weapon, armor=armor, minimum=minimum)
    dealt = attack.more_than.shifted(weapon - armor).starting_with(roll.at_least(1), minimum)
    call = Call(damage, (roll, weapon, armor), (("minimum", minimum),))
    return Distribution(Law(dealt, attack.dramatic, nesting=nesting), call)

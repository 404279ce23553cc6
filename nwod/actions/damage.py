"""What a hit does, in the second edition."""

from nwod import checks
from nwod.dice.distribution import Distribution, law_of
from nwod.dice.law import Law
from nwod.dice.limits import nesting_around


def damage(roll: Distribution, weapon: int = 0, armor: int = 0) -> Distribution:
    """Second-edition damage: 0 on a miss, else successes + weapon - armor, and at least 1."""
    attack = law_of("roll", roll)
    nesting = nesting_around(attack)
    weapon = checks.whole("weapon", weapon, 0, checks.MAX_DICE)
    armor = checks.whole("armor", armor, 0, checks.MAX_DICE)
    dealt = attack.more_than.shifted(weapon - armor).starting_with(roll.at_least(1), 1)
    return Distribution(Law(dealt, attack.dramatic, nesting=nesting))

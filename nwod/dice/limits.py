"""What a roll may cost."""

from collections.abc import Iterable

from nwod import checks
from nwod.dice.law import Law
from nwod.exact import cost

MAX_EXPANDED_TERMS = 2_000
# Up to this x, the cost is checked once, when an action is made.
NEAR = 200


def afford_reaching(law: Law, x: int) -> None:
    length = law.more_than.digits(x)
    fix = "ask about a smaller x, or use fewer actions inside one another"
    cost.afford("the chance at this x", length, cost.MAX_NUMBER_DIGITS, fix)
    cost.afford("reaching this x", x * length, cost.MAX_TABLE_DIGITS, fix)


def afford_expanding(laws: Iterable[Law], what: str) -> None:
    """A roll with no short generating function has to be written out term by term."""
    terms = sum(
        sum(len(polynomial) - 1 for polynomial in law.generating_function())
        if law.is_one_product and not law.dramatic
        else law.exactly.length
        for law in laws
    )
    cost.afford(f"writing out {what}", terms, MAX_EXPANDED_TERMS, "give them fewer dice", "terms")


def nesting_around(*laws: Law) -> int:
    """How deep an action on these rolls is. Each level can double the length of the numbers."""
    nesting = checks.nesting(law.nesting for law in laws)
    length = sum(law.more_than.digits(NEAR) for law in laws)
    cost.afford("this action", length, cost.MAX_NUMBER_DIGITS)
    return nesting

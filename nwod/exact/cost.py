"""Exact work is paid for in digits, so work that needs too many is refused before it starts."""

# The length of one number, of a table of them, and of all the terms of an infinite sum.
MAX_NUMBER_DIGITS = 1_000_000
MAX_TABLE_DIGITS = 500_000_000
MAX_SUM_DIGITS = 500_000_000
# A product of two series has a rate for each pair of theirs.
MAX_RATE_PAIRS = 100_000

SIMPLIFY = "use fewer dice, or fewer actions inside one another"


def digits(number: int) -> int:
    return number.bit_length() * 30103 // 100000 + 1


def afford(what: str, needed: int, limit: int, fix: str = SIMPLIFY, unit: str = "digits") -> None:
    if needed > limit:
        raise ValueError(f"{what} needs about {needed:,} {unit}, and the limit is {limit:,}: {fix}")

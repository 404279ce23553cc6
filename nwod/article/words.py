"""Counts as they read in a sentence."""


def dice(n: int) -> str:
    """
    >>> dice(0), dice(1), dice(2)
    ('a chance die', '1 die', '2 dice')
    """
    return "a chance die" if n <= 0 else "1 die" if n == 1 else f"{n} dice"


def successes(x: int) -> str:
    """
    >>> successes(1), successes(2)
    ('1 success', '2 successes')
    """
    return "1 success" if x == 1 else f"{x} successes"

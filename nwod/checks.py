"""The limits, and argument checks whose errors name the argument and what is allowed."""

import operator
import reprlib
from collections.abc import Sequence
from typing import Any, NamedTuple

MAX_DICE = 1_000
MAX_SUCCESSES = 10_000
MAX_SUCCESSES_CLOSED_FORM = 1_000_000
MAX_HELPERS = 100
MAX_GOAL = 1_000
MAX_ROLLS = 1_000

NEVER_AGAIN = 11


def shown(value: object) -> str:
    """A value short enough for an error message; Python refuses to print a huge integer."""
    if isinstance(value, int) and value.bit_length() > 100:
        return "a number of over 30 digits"
    return reprlib.repr(value)


def whole(name: str, value: Any, low: int | None = None, high: int | None = None) -> int:
    """`value` as an int. NumPy and SymPy integers count; True and 3.0 do not."""
    if type(value) is int:
        number = value
    else:
        try:
            if isinstance(value, bool) or getattr(value, "dtype", None) == "bool":
                raise TypeError
            number = operator.index(value)
        except TypeError:
            raise TypeError(_must_be_whole(name, value, low, high)) from None
    if (low is not None and number < low) or (high is not None and number > high):
        raise ValueError(_must_be_whole(name, number, low, high))
    return number


def _must_be_whole(name: str, value: object, low: int | None, high: int | None) -> str:
    if high is None:
        allowed = "" if low is None else f" of at least {low:,}"
    else:
        allowed = f" of at most {high:,}" if low is None else f" from {low:,} to {high:,}"
    return f"{name} must be a whole number{allowed}, not {shown(value)}"


def flag(name: str, value: Any) -> bool:
    if isinstance(value, bool) or getattr(value, "dtype", None) == "bool":
        return bool(value)
    raise TypeError(f"{name} must be True or False, not {shown(value)}")


def one_of(name: str, value: Any, allowed: Sequence[str]) -> str:
    if isinstance(value, str) and value in allowed:
        return value
    raise ValueError(f"{name} must be one of {', '.join(map(repr, allowed))}, not {shown(value)}")


class Rules(NamedTuple):
    again: int
    rote: bool
    target: int
    ones_subtract: bool
    edition: int


def rules(again: Any, rote: Any, target: Any, ones_subtract: Any, edition: Any) -> Rules:
    target = whole("target", target, 2, 10)
    try:
        again = NEVER_AGAIN if again is None else whole("again", again, target, NEVER_AGAIN)
    except (TypeError, ValueError) as error:
        raise type(error)(
            f"again must be from the target ({target}) to 10, since only a success earns another "
            f"die, or None (or 11) for no extra dice, not {shown(again)}"
        ) from None
    return Rules(
        again,
        flag("rote", rote),
        target,
        flag("ones_subtract", ones_subtract),
        whole("edition", edition, 1, 2),
    )

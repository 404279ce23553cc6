"""Exact odds of New World of Darkness dice pools, and of a MUD's attribute table."""

from nwod.actions import Contest, best_of_two, contest, damage, worst_of_two
from nwod.dice import P, pool
from nwod.distribution import Distribution
from nwod.extended_actions import expected_rolls, extended
from nwod.table import RollTable
from nwod.team import teamwork

__all__ = [
    "Contest",
    "Distribution",
    "P",
    "RollTable",
    "best_of_two",
    "contest",
    "damage",
    "expected_rolls",
    "extended",
    "pool",
    "teamwork",
    "worst_of_two",
]

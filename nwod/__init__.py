"""Exact odds of New World of Darkness dice pools, and of a MUD's attribute table."""

from nwod.actions.compare import Contest, best_of_two, contest, worst_of_two
from nwod.actions.damage import damage
from nwod.actions.extended import expected_rolls, extended
from nwod.actions.teamwork import teamwork
from nwod.dice.distribution import Distribution
from nwod.dice.rules import P, pool
from nwod.table import RollTable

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

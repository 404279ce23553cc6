"""Exact odds of New World of Darkness dice pools, and of a MUD's attribute table."""

from nwod.actions.compare import (
    Contest,
    best_of,
    best_of_two,
    contest,
    margin,
    worst_of,
    worst_of_two,
)
from nwod.actions.damage import damage
from nwod.actions.extended import expected_rolls, extended
from nwod.actions.fight import fight
from nwod.actions.fighters import Fighter
from nwod.actions.race import race
from nwod.actions.reward import reward
from nwod.actions.teamwork import teamwork
from nwod.dice.die import Die
from nwod.dice.distribution import Distribution
from nwod.dice.rules import P, pool
from nwod.table import RollTable

__all__ = [
    "Contest",
    "Die",
    "Distribution",
    "Fighter",
    "P",
    "RollTable",
    "best_of",
    "best_of_two",
    "contest",
    "damage",
    "expected_rolls",
    "extended",
    "fight",
    "margin",
    "pool",
    "race",
    "reward",
    "teamwork",
    "worst_of",
    "worst_of_two",
]

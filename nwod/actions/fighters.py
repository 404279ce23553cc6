"""Fighters, and the sides that they make."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from nwod import checks

ATTACKS = ("weapon", "unarmed", "gun")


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
    # A pickle without `attack` finds this default on the class.
    attack: str = "weapon"

    def __post_init__(self) -> None:
        traits = {name: getattr(self, name) for name in ("dice", "defense", "weapon", "armor")}
        rules = checks.rules(self.again, self.rote, 8, False, 1)
        checks.one_of("attack", self.attack, ATTACKS)
        vars(self).update(
            zip(traits, checks.amounts(**traits)),
            health=checks.whole("health", self.health, 1, checks.MAX_HEALTH),
            again=None if rules.again == checks.NEVER_AGAIN else rules.again,
            rote=rules.rote,
        )


Side = tuple[Fighter, ...]
Fighters = Fighter | Iterable[Fighter]


class Meeting(NamedTuple):
    a: Side
    b: Side
    edition: int
    first: str


def meeting(a: Fighters, b: Fighters, edition: int, first: str) -> Meeting:
    """A fight's arguments, once they are known to make sense together."""
    edition = checks.whole("edition", edition, 1, 2)
    sides = _side("a", a, edition), _side("b", b, edition)
    return Meeting(*sides, edition, checks.one_of("first", first, ("a", "b")))


def _side(name: str, fighters: Fighters, edition: int) -> Side:
    side = checks.one_or_more(name, fighters, checks.MAX_SIDE, "fighters")
    for fighter in side:
        if not isinstance(fighter, Fighter):
            raise TypeError(
                f"{name} must be a Fighter, such as Fighter(6, health=7), or a list of them, "
                f"not {checks.shown(fighter)}"
            )
        if edition == 1 and fighter.dice + fighter.weapon > checks.MAX_DICE:
            raise ValueError(
                f"in edition 1 a weapon adds dice, and {name} would have over "
                f"{checks.MAX_DICE:,}: lower its dice or its weapon"
            )
    return tuple(side)

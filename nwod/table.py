"""The roll that a protagonist needs against an antagonist, for every pair of attributes."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import lcm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nwod import checks
from nwod.text import code
from nwod.text.numbers import percent_number
from nwod.text.rows import csv_table, html_table, markdown_table

ROUNDINGS = ("floor", "half-down", "nearest", "ceil")
CORNER = "Protagonist / antagonist"
MAX_VALUE = 1_000_000
MAX_GRID_SIDE = 500
_MAX_SHOWN_SIDE = 50


@dataclass(frozen=True)
class RollTable:
    """Attributes from `low` to `high` against each other, on a die with `die` faces.

    `rounding` is "floor", "half-down", "nearest" (half up) or "ceil". Rows are the protagonist,
    lowest at the top; columns are the antagonist, lowest at the left. `band` is the number of faces
    at each end of the die that are fumbles and criticals. `against` is the antagonist's own range.

    >>> table = RollTable(20, 1, 6)
    >>> table.needed(6, 1), table.chance(3, 3)
    (2, Fraction(1, 2))
    """

    die: int
    low: int
    high: int
    rounding: str = "floor"
    # A pickle without these finds their defaults on the class.
    band: int = 1
    against: tuple[int, int] | None = None

    def __post_init__(self) -> None:
        for name, least in (("die", 4), ("low", -MAX_VALUE), ("high", -MAX_VALUE)):
            number = checks.whole(name, getattr(self, name), least, MAX_VALUE)
            object.__setattr__(self, name, number)
        if self.low >= self.high:
            raise ValueError(f"low must be less than high, not {self.low} and {self.high}")
        checks.one_of("rounding", self.rounding, ROUNDINGS)
        object.__setattr__(self, "band", checks.whole("band", self.band, 1, MAX_VALUE))
        if self.die < 2 * self.band + 2:
            raise ValueError(
                f"a band of {self.band:,} leaves too few faces on a d{self.die}: use a band of at "
                f"most {self.die // 2 - 1:,}, or a die of at least {2 * self.band + 2:,}"
            )
        if self.against is not None:
            ends = checks.listed("against", self.against, 2, "two ends, such as (0, 8)", "ends")
            ends = [checks.whole("each end of against", e, -MAX_VALUE, MAX_VALUE) for e in ends]
            if len(ends) < 2 or ends[0] >= ends[1]:
                raise ValueError(f"against must be a low end and a higher one, not {ends}")
            differs = ends != [self.low, self.high]
            object.__setattr__(self, "against", tuple(ends) if differs else None)

    @property
    def step(self) -> Fraction:
        """The faces that one point of the protagonist's attribute is worth, before rounding."""
        plane = _plane(self)
        return Fraction(plane.down, plane.divisor)

    def needed(self, protagonist: int, antagonist: int) -> int:
        """The lowest face that succeeds."""
        plane = _plane(self)
        protagonist = checks.whole("protagonist", protagonist, self.low, self.high)
        return plane.at(protagonist, checks.whole("antagonist", antagonist, *plane[2:4]))

    def chance(self, protagonist: int, antagonist: int) -> Fraction:
        """The chance that the protagonist succeeds."""
        return chance_of(self.die, self.needed(protagonist, antagonist))

    def grid(self) -> NDArray[np.int64]:
        """Every needed roll, as an array with the lowest attributes first."""
        plane, (rows, columns) = _plane(self), values(self)
        if (side := max(len(rows), len(columns))) > MAX_GRID_SIDE:
            raise ValueError(
                f"a whole grid has at most {MAX_GRID_SIDE} attribute values a side, not {side:,}: "
                "narrow low and high, or ask for single cells with needed() and chance()"
            )
        return np.array([[plane.at(p, a) for a in columns] for p in rows], dtype=np.int64)

    def to_csv(self, show: str = "needed", names: Iterable[str] | None = None) -> str:
        """The table as CSV text: needed rolls, or with show="chance" percentages.

        `names` label the values from low to high, in place of their numbers.
        """
        return csv_table(self._rows(show, names))

    def to_markdown(self, show: str = "needed", names: Iterable[str] | None = None) -> str:
        """The table as Markdown text, with the same options as `to_csv`."""
        return markdown_table(self._rows(show, names))

    def to_code(self, language: str, name: str = "roll_needed") -> str:
        """One function, `name(protagonist, antagonist)`, in "c", "python" or "lua".

        It uses whole numbers only, and clamps attributes to the table's ranges.
        """
        checks.one_of("language", language, tuple(code.TEMPLATES))
        plane = _plane(self)
        reach = max(map(abs, plane[:4])) * (plane.across + plane.down)
        if abs(plane.offset) + reach >= code.LARGEST:
            raise ValueError("this table's numbers could overflow: use a smaller die or ranges")
        return code.source(language, name, die=self.die, **plane._asdict())

    def _rows(self, show: str = "needed", names: Iterable[str] | None = None) -> list[list[str]]:
        checks.one_of("show", show, ("needed", "chance"))
        grid, (side, top) = self.grid().tolist(), labels(self, names)
        text = cache(lambda needed: cell(self.die, needed, show))
        return [[CORNER, *top], *([label, *map(text, row)] for label, row in zip(side, grid))]

    def _repr_html_(self) -> str | None:
        if max(map(len, values(self))) > _MAX_SHOWN_SIDE:
            return None
        return html_table(self._rows(), f"The roll needed on a d{self.die}")


class _Plane(NamedTuple):
    """The rule in whole numbers, nudged so that rounding down does the rounding."""

    low: int
    high: int
    left: int
    right: int
    offset: int
    down: int
    across: int
    divisor: int

    def at(self, protagonist: int, antagonist: int) -> int:
        return (self.offset + antagonist * self.across - protagonist * self.down) // self.divisor


def _plane(table: RollTable) -> _Plane:
    """die/2 + 1 + lead * (die - 1 - 2 band)/2, with each attribute as a share of its own range."""
    low, high, (left, right) = table.low, table.high, table.against or (table.low, table.high)
    span, faces = lcm(high - low, right - left), table.die - 1 - 2 * table.band
    down, across = faces * span // (high - low), faces * span // (right - left)
    nudge = dict(zip(ROUNDINGS, (0, span - 1, span, 2 * span - 1)))[table.rounding]
    offset = (table.die + 2) * span + nudge + low * down - left * across
    return _Plane(low, high, left, right, offset, down, across, 2 * span)


def values(table: RollTable) -> tuple[range, range]:
    """The attributes down the side, and across the top."""
    low, high, left, right, *_ = _plane(table)
    return range(low, high + 1), range(left, right + 1)


def chance_of(die: int, needed: int | Fraction) -> Fraction:
    return Fraction(die - needed + 1, die)


def cell(die: int, needed: int, show: str) -> str:
    return str(needed) if show == "needed" else percent_number(chance_of(die, needed), 1)


def labels(table: RollTable, names: Iterable[str] | None) -> tuple[list[str], list[str]]:
    """For the side and for the top, which keeps its numbers if it has a range of its own."""
    rows, columns = values(table)
    if isinstance(names, str) or not isinstance(names, Iterable | None):
        raise TypeError(f"names must be a list of names, or None, not {checks.shown(names)}")
    texts = [str(name) for name in (rows if names is None else names)]
    if len(texts) != len(rows):
        raise ValueError(
            f"names must hold one name for each of the {len(rows)} values from "
            f"{table.low} to {table.high}, not {len(texts)}"
        )
    return texts, [*map(str, columns)] if table.against else texts

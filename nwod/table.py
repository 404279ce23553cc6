"""The roll that a protagonist needs against an antagonist, for every pair of attributes."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nwod import checks
from nwod.text import code
from nwod.text.numbers import percent_number
from nwod.text.rows import csv_table, html_table, markdown_table

ROUNDINGS = ("floor", "nearest", "ceil")
CORNER = "Protagonist / antagonist"
MAX_VALUE = 1_000_000
MAX_GRID_SIDE = 500
_MAX_SHOWN_SIDE = 50


@dataclass(frozen=True)
class RollTable:
    """Attributes from `low` to `high` against each other, on a die with `die` faces.

    `rounding` is "floor", "nearest" (half up) or "ceil". Rows are the protagonist, lowest at the
    top; columns are the antagonist, lowest at the left. `band` is the number of faces at each
    end of the die that are fumbles and criticals.

    >>> table = RollTable(20, 1, 6)
    >>> table.needed(6, 1), table.chance(3, 3)
    (2, Fraction(1, 2))
    """

    die: int
    low: int
    high: int
    rounding: str = "floor"
    # A pickle from before `band` finds this default on the class.
    band: int = 1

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

    @property
    def step(self) -> Fraction:
        """The faces that one point of attribute is worth, before rounding."""
        line = _line(self)
        return Fraction(line.slope, line.divisor)

    def needed(self, protagonist: int, antagonist: int) -> int:
        """The lowest face that succeeds."""
        protagonist = checks.whole("protagonist", protagonist, self.low, self.high)
        antagonist = checks.whole("antagonist", antagonist, self.low, self.high)
        return _line(self).at(antagonist - protagonist)

    def chance(self, protagonist: int, antagonist: int) -> Fraction:
        """The chance that the protagonist succeeds."""
        return chance_of(self.die, self.needed(protagonist, antagonist))

    def grid(self) -> NDArray[np.int64]:
        """Every needed roll, as an array indexed [protagonist - low, antagonist - low]."""
        side = self.high - self.low + 1
        if side > MAX_GRID_SIDE:
            raise ValueError(
                f"a whole grid has at most {MAX_GRID_SIDE} attribute values a side, not {side:,}: "
                "narrow low and high, or ask for single cells with needed() and chance()"
            )
        needed = diagonals(self)
        return np.array([needed[side - 1 - row :][:side] for row in range(side)], dtype=np.int64)

    def to_csv(self, show: str = "needed", names: Iterable[str] | None = None) -> str:
        """The table as CSV text: needed rolls, or with show="chance" percentages.

        `names` label the attribute values, from low to high, in place of their numbers.
        """
        return csv_table(self._rows(show, names))

    def to_markdown(self, show: str = "needed", names: Iterable[str] | None = None) -> str:
        """The table as Markdown text, with the same options as `to_csv`."""
        return markdown_table(self._rows(show, names))

    def to_code(self, language: str) -> str:
        """One function, `roll_needed(protagonist, antagonist)`, in "c", "python" or "lua".

        It uses whole numbers only, and clamps attributes to the table's range.
        """
        checks.one_of("language", language, tuple(code.TEMPLATES))
        line = _line(self)._asdict()
        return code.source(language, die=self.die, low=self.low, high=self.high, **line)

    def _rows(self, show: str = "needed", names: Iterable[str] | None = None) -> list[list[str]]:
        checks.one_of("show", show, ("needed", "chance"))
        grid, headings = self.grid().tolist(), labels(self, names)
        text = {needed: cell(self.die, needed, show) for needed in diagonals(self)}
        body = [[label, *(text[needed] for needed in row)] for label, row in zip(headings, grid)]
        return [[CORNER, *headings], *body]

    def _repr_html_(self) -> str | None:
        if self.high - self.low >= _MAX_SHOWN_SIDE:
            return None
        return html_table(self._rows(), f"The roll needed on a d{self.die}")


class _Line(NamedTuple):
    offset: int
    slope: int
    divisor: int

    def at(self, lead: int) -> int:
        return (self.offset + lead * self.slope) // self.divisor


def _line(table: RollTable) -> _Line:
    """die/2 + 1 + lead * step in whole numbers, nudged so that rounding down does the rounding."""
    span = table.high - table.low
    nudge = {"floor": 0, "nearest": span, "ceil": 2 * span - 1}[table.rounding]
    return _Line((table.die + 2) * span + nudge, table.die - 1 - 2 * table.band, 2 * span)


def diagonals(table: RollTable) -> list[int]:
    """The needed roll on each diagonal, from the bottom-left corner to the top-right."""
    span, line = table.high - table.low, _line(table)
    return [line.at(lead) for lead in range(-span, span + 1)]


def chance_of(die: int, needed: int | Fraction) -> Fraction:
    return Fraction(die - needed + 1, die)


def cell(die: int, needed: int, show: str) -> str:
    return str(needed) if show == "needed" else percent_number(chance_of(die, needed), 1)


def labels(table: RollTable, names: Iterable[str] | None) -> list[str]:
    values = range(table.low, table.high + 1)
    if isinstance(names, str) or not isinstance(names, Iterable | None):
        raise TypeError(f"names must be a list of names, or None, not {checks.shown(names)}")
    texts = [str(name) for name in (values if names is None else names)]
    if len(texts) != len(values):
        raise ValueError(
            f"names must hold one name for each of the {len(values)} values from "
            f"{table.low} to {table.high}, not {len(texts)}"
        )
    return texts

"""What a bar or a point says when it is pointed at: its own words, or what its axes say of it."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import repeat
from numbers import Rational
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import PathCollection
from matplotlib.container import BarContainer
from matplotlib.lines import Line2D
from matplotlib.ticker import FixedLocator, PercentFormatter

from nwod.article.charts.chart import Bars
from nwod.text.numbers import decimal, percent, scientific

# A mark's left, top, right and bottom, and how far beyond them it answers across and down, all in
# thousandths of the picture. Then its text.
Tip = tuple[int, int, int, int, int, int, str]

_COLUMN, _ROW, _POINT, _TILE = (0, 1000), (1000, 0), (60, 100), (0, 20)


class _Spot(NamedTuple):
    """One bar or point: two opposite corners in the data's units, and what it stands for."""

    corners: Any
    reach: tuple[int, int]
    x: Any
    y: Any
    words: str | None = None


def label_of(mark: Any) -> str:
    # matplotlib numbers the labels that it makes up, and starts them with an underscore.
    label = str(mark.get_label() or "")
    return "" if label.startswith("_") else label


def _spots(ax: Axes, mark: Any) -> Iterator[_Spot]:
    if isinstance(mark, Bars):
        for corners, (x, y), words in zip(mark.corners, mark.values, mark.tips or repeat(None)):
            if y or words:
                yield _Spot(corners, _TILE if words else _COLUMN, x, y, words)
    elif isinstance(mark, BarContainer):
        for bar, value in zip(mark, np.asarray(mark.datavalues)):
            box, (x, y) = bar.get_bbox().get_points(), np.round(bar.get_center(), 9)
            if value and bar.get_visible():
                upright = mark.orientation == "vertical"
                yield _Spot(box, _COLUMN, x, value) if upright else _Spot(box, _ROW, value, y)
    elif isinstance(mark, Line2D) and mark.get_transform() is ax.transData:
        exact = zip(np.ravel(mark.get_xdata()), np.ravel(mark.get_ydata()))
        for point, (x, y) in zip(np.asarray(mark.get_xydata()), exact):
            yield _Spot((point, point), _POINT, x, y)
    elif isinstance(mark, PathCollection) and mark.get_offset_transform() is ax.transData:
        for point in np.ma.filled(mark.get_offsets(), np.nan):
            yield _Spot((point, point), _POINT, *point)


def heights(ax: Axes, marks: Iterable[Any]) -> list[float]:
    """The heights that the marks reach."""
    found = [y for mark in marks for spot in _spots(ax, mark) for _, y in spot.corners]
    for patch in (mark for mark in marks if hasattr(mark, "get_datalim")):
        found += list(patch.get_datalim(ax.transData).intervaly)
    return [float(y) for y in found if np.isfinite(y)]


def tips(ax: Axes, marks: Iterable[Any]) -> tuple[Tip, ...]:
    visible = [mark for mark in marks if isinstance(mark, tuple) or mark.get_visible()]
    found = [(label_of(mark), spot) for mark in visible for spot in _spots(ax, mark)]
    if not found:
        return ()
    corners = np.array([spot.corners for _, spot in found], dtype=float).reshape(-1, 2)
    places = ax.transData.transform(corners).reshape(-1, 2, 2)
    # Only the part of a mark that lies inside the axes is drawn.
    lows, highs = np.maximum(places.min(1), ax.bbox.min), np.minimum(places.max(1), ax.bbox.max)
    scale = 1000 / np.tile(ax.figure.bbox.size, 2)
    edges = (np.hstack([lows, highs]) * scale)[:, [0, 3, 2, 1]]
    boxes = edges * (1, -1, 1, -1) + (0, 1000, 0, 1000)
    across, up = _Reading(ax.xaxis), _Reading(ax.yaxis)

    def text(label: str, spot: _Spot) -> str:
        if spot.words is not None:
            return spot.words
        lines = across.line(spot.x), up.line(spot.y)
        return "\n".join([label, *lines]).strip() if ax.axison and all(lines) else ""

    return tuple(
        (*map(round, box.tolist()), *spot.reach, words)  # type: ignore[misc]
        for (label, spot), box, drawn in zip(found, boxes, (lows <= highs + 1e-6).all(1))
        if drawn and (words := text(label, spot))
    )


def tick_words(axis: Axis) -> dict[float, str]:
    """The ticks that a chart names for itself."""
    locator = axis.get_major_locator()
    ticks = list(locator()) if isinstance(locator, FixedLocator) else []
    return dict(zip(ticks, axis.get_major_formatter().format_ticks(ticks)))


class _Reading:
    """A value as its axis would have it read. An axis with no name says only what its ticks do."""

    def __init__(self, axis: Axis) -> None:
        self._name, self._words = axis.get_label_text().partition(" (")[0], tick_words(axis)
        formatter = axis.get_major_formatter()
        self._is_percent = isinstance(formatter, PercentFormatter) and formatter.xmax == 1
        self._is_log, self._axis = axis.get_scale() == "log", axis

    def line(self, value: Any) -> str:
        if self._axis.have_units():
            place = float(np.ravel(self._axis.convert_units(value))[0])
            word = self._axis.get_major_formatter()(place)
        else:
            word = "" if self._is_percent or self._is_log else self._words.get(value, "")
        if not self._name:
            return word
        if not word:
            ratio = (value.numerator, value.denominator) if isinstance(value, Rational) else None
            exact = Fraction(*map(int, ratio)) if ratio else Fraction(repr(float(value)))
            write = percent if self._is_percent else scientific if self._is_log else _number
            word = write(value if type(value) is Fraction else exact)
        return f"{self._name}: {word}"


def _number(value: Fraction) -> str:
    if value.denominator == 1:
        return str(value)
    return scientific(value) if abs(value) < Fraction(1, 100) else decimal(value)

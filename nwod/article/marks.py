"""What a chart's marks say: their values for the tips, and a digest for nbval."""

import hashlib
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import repeat
from numbers import Rational
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgba_array
from matplotlib.container import BarContainer
from matplotlib.lines import Line2D
from matplotlib.ticker import FixedLocator

from nwod.article.chart import Bars
from nwod.text.numbers import decimal, percent, scientific


class Spot(NamedTuple):
    """One bar or point: two opposite corners in the data's units, and what it stands for."""

    corners: Any
    x: Any
    y: Any
    label: str
    words: str | None = None


def label_of(mark: Any) -> str:
    # matplotlib numbers the labels that it makes up, and starts them with an underscore.
    label = str(mark.get_label() or "")
    return "" if label.startswith("_") else label


def looks(mark: Any) -> tuple[str, tuple[str, ...]]:
    getters = [name for name in ("get_facecolor", "get_color") if hasattr(mark, name)]
    colours: Any = to_rgba_array(getattr(mark, getters[0])()) if getters else []
    return label_of(mark), tuple(to_hex(colour) for colour in colours)


def spots(ax: Axes) -> Iterator[Spot]:
    for mark in (*ax.collections, *ax.lines, *ax.containers):
        label = label_of(mark)
        if isinstance(mark, Bars):
            tips = mark.tips or repeat(None)
            for path, (x, y), words in zip(mark.get_paths(), mark.values, tips):
                yield Spot(np.asarray(path.vertices)[[0, 2]], x, y, label, words)
        elif isinstance(mark, BarContainer) and mark.orientation == "vertical":
            for bar in mark:
                corners = bar.get_bbox().get_points()
                yield Spot(corners, corners[:, 0].mean(), bar.get_height(), label)
        elif isinstance(mark, Line2D) and mark.get_transform() is ax.transData:
            exact = zip(np.ravel(mark.get_xdata()), np.ravel(mark.get_ydata()))
            for point, (x, y) in zip(np.asarray(mark.get_xydata()), exact):
                yield Spot((point, point), x, y, label)


def tips(ax: Axes, found: list[Spot], y_kind: str) -> list[list[Any]]:
    """[left, top, right, bottom, text] for each spot, in thousandths of the picture."""
    if not found or not ax.axison:
        found = [spot for spot in found if spot.words]
    if not found:
        return []
    corners = np.array([spot.corners for spot in found], dtype=float)
    to_picture = ax.transData + ax.figure.transFigure.inverted()
    places = to_picture.transform(corners.reshape(-1, 2)).reshape(-1, 2, 2) * (1000, -1000)
    boxes = np.hstack([places.min(axis=1), places.max(axis=1)]) + (0, 1000, 0, 1000)
    x_name, y_name, x_words = ax.get_xlabel().partition(" (")[0], ax.get_ylabel(), _tick_words(ax)

    def text(spot: Spot) -> str:
        x, ((left, _), (right, _)) = spot.x, spot.corners
        # Bars side by side stand a little off the whole number that they share.
        if isinstance(x, float) and abs(x - round(x)) <= 0.51 * abs(right - left):
            x = round(x)
        where = x_words.get(x) or _value(x, "number")
        return f"{x_name}: {where}\n{spot.label or y_name}: {_value(spot.y, y_kind)}"

    return [
        [*map(round, box.tolist()), spot.words or text(spot)]
        for spot, box in zip(found, boxes)
        if np.isfinite(box).all() and spot.words != ""
    ]


def _tick_words(ax: Axes) -> dict[float, str]:
    locator = ax.xaxis.get_major_locator()
    ticks = list(locator()) if isinstance(locator, FixedLocator) else []
    return dict(zip(ticks, ax.xaxis.get_major_formatter().format_ticks(ticks)))


def _value(value: Any, kind: str) -> str:
    try:
        exact = Fraction(value) if isinstance(value, Rational) else Fraction(float(value))
    except (TypeError, ValueError):
        return str(value)
    exact = value if isinstance(value, Fraction) else Fraction(*map(int, exact.as_integer_ratio()))
    if kind == "number":
        return decimal(exact, 0 if exact.denominator == 1 else 2)
    return percent(exact) if kind == "percent" else scientific(exact)


def digest(marks: Iterable[Artist]) -> str:
    """Of the numbers, labels and colours drawn, which no font can change."""
    hashed = hashlib.sha256()
    for mark in marks:
        hashed.update(repr(looks(mark)).encode())
        for values in _numbers(mark):
            flat = np.ravel(np.asarray(values, dtype=float))
            hashed.update(" ".join(float(value).hex()[:11] for value in flat).encode())
    return hashed.hexdigest()[:12]


def _numbers(mark: Any) -> list[Any]:
    if hasattr(mark, "get_paths"):
        return [path.vertices for path in mark.get_paths()] + [mark.get_offsets()]
    if hasattr(mark, "get_text"):
        return [mark.get_position(), list(mark.get_text().encode())]
    if hasattr(mark, "get_patch_transform"):
        return [mark.get_patch_transform().transform(mark.get_path().vertices)]
    return [getattr(mark, name)() for name in ("get_xydata", "get_array") if hasattr(mark, name)]

"""A chart as a few letters, for nbval: its numbers, words and colours, which no font can change."""

import hashlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array

from nwod.article.charts.chart import marks_on
from nwod.article.charts.tips import label_of, tick_words

_NUMBERS = ("xydata", "offsets", "array", "extent", "clim", "sizes", "markersize", "linewidth")
_WORDS = ("text", "marker", "rotation", "alpha", "fontsize")


def digest(ax: Axes) -> str:
    """Of the whole figure, before it is laid out."""
    parts: list[Any] = [text.get_text() for text in ax.figure.texts]
    every: list[Any] = [*ax.figure.axes, *ax.child_axes]
    for axes in every:
        parts += [axes.get_title(side) for side in ("left", "center", "right")]
        for axis in (axes.xaxis, axes.yaxis):
            ticks = tick_words(axis)
            parts += [axis.get_label_text(), axis.get_scale(), *ticks.values()]
            parts += [axis.get_view_interval(), list(ticks)]
        for mark in (mark for mark in marks_on(axes) if isinstance(mark, Artist)):
            parts += [part for artist in mark.findobj() for part in _parts(artist)]
        parts += map(label_of, axes.containers)
    return hashlib.sha256("|".join(map(_rounded, parts)).encode()).hexdigest()[:12]


def _rounded(part: Any) -> str:
    if isinstance(part, str):
        return part
    numbers: Any = np.ma.filled(np.ma.asarray(part, dtype=float), np.nan).ravel()
    return " ".join(f"{number + 0:.8e}" for number in numbers)


def _parts(mark: Any) -> Iterator[Any]:
    def got(*names: str) -> list[Any]:
        values = (getattr(mark, f"get_{name}", lambda: None)() for name in names)
        return [value for value in values if value is not None]

    yield from (label_of(mark), *got(*_NUMBERS), *map(str, got(*_WORDS)))
    yield from map(to_rgba_array, got("facecolor") or got("color"))
    yield from (path.vertices for paths in got("paths") for path in paths)
    if hasattr(mark, "get_position"):
        yield from (np.array(mark.get_unitless_position()), getattr(mark, "xy", ()))
        patches = [*got("bbox_patch"), getattr(mark, "arrow_patch", None)]
        yield from ([*patch.get_facecolor(), patch.get_linewidth()] for patch in patches if patch)
    elif hasattr(mark, "get_patch_transform"):
        yield mark.get_patch_transform().transform(mark.get_path().vertices)

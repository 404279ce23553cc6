"""A chart's axes, colours and bars."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import log10
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullLocator, PercentFormatter

from nwod import checks
from nwod.text.numbers import power_of_ten

# Okabe and Ito's palette for colour-blind readers.
BLUE, RED, GREEN, ORANGE = "#0072b2", "#d55e00", "#009e73", "#e69f00"
PINK, SKY, GREY = "#cc79a7", "#56b4e9", "#8c8c8c"


@dataclass(init=False)
class Chart:
    """Labelled axes.

    `y` is "percent" (for chances from 0 to 1), "log" or "number". `height` is in inches, against
    a width of 5. With `fit`, the y axis shrinks in a few steps to suit the marks. Other keywords
    go to matplotlib's `Axes.set`.
    """

    y: str
    height: float
    fit: bool
    settings: dict[str, Any]

    def __init__(
        self,
        xlabel: str,
        ylabel: str,
        xlim: tuple[float, float],
        ylim: tuple[float, float] = (0, 1.03),
        *,
        y: str = "percent",
        height: float = 3,
        fit: bool = False,
        **settings: Any,
    ) -> None:
        self.y = checks.one_of("y", y, ("percent", "log", "number"))
        self.height, self.fit = height, checks.flag("fit", fit)
        self.settings = {"xlabel": xlabel, "ylabel": ylabel, "xlim": xlim, "ylim": ylim} | settings


def make_axes(chart: Chart, figure: Figure) -> Axes:
    ax = figure.add_subplot()
    ax.xaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10]))
    if chart.y == "log":
        ax.set_yscale("log")
        ax.yaxis.set_major_formatter(lambda y, _: "1" if y == 1 else power_of_ten(round(log10(y))))
        ax.yaxis.set_minor_locator(NullLocator())
    else:
        ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    if chart.y == "percent":
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.set(**chart.settings)
    return ax


class Bars(PolyCollection):
    """Bars that remember their exact values, and any words of their own, for the tips."""

    values: list[tuple[Any, Any]]
    tips: list[str] | None


def bars(
    ax: Axes,
    xs: Iterable[Any],
    heights: Iterable[Any],
    color: str = BLUE,
    *,
    width: float = 0.8,
    bottom: Any = 0,
    label: str | None = None,
    tips: Iterable[str] | None = None,
) -> None:
    """Like `ax.bar`, but as one artist, which draws many times faster.

    `tips` are the words shown on hover, one for each bar, in place of its x and height.
    """
    exact = np.broadcast_arrays(np.array(list(xs), object), np.array(list(heights), object))
    x, height, low = (np.array(values, dtype=float) for values in (*exact, bottom))
    boxes = [
        [(left, base), (left, top), (left + width, top), (left + width, base)]
        for left, base, top in zip(*np.broadcast_arrays(x - width / 2, low, low + height))
    ]
    collection = Bars(boxes, facecolors=color, linewidths=0, label=label)
    collection.values = list(zip(*exact))
    collection.tips = None if tips is None else list(tips)
    ax.add_collection(collection, autolim=False)

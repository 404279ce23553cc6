"""Matplotlib charts whose axes are drawn once, so that only the marks change with a slider."""

import base64
import hashlib
import io
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from html import escape
from math import log10
from typing import Any

import matplotlib.style
import numpy as np
from cycler import cycler
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_hex, to_rgba_array
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullLocator, PercentFormatter

from nwod import checks
from nwod.text.numbers import power_of_ten

# Okabe and Ito's palette for colour-blind readers. Lines differ in marker too.
BLUE, RED, GREEN, ORANGE = "#0072b2", "#d55e00", "#009e73", "#e69f00"
PINK, SKY, GREY = "#cc79a7", "#56b4e9", "#8c8c8c"
_LINES = cycler(color=[BLUE, RED, GREEN, ORANGE, PINK, SKY], marker=list("os^Dv*"))

# Laid out for a phone; the stylesheet shrinks the text where the chart is drawn larger.
_WIDTH_INCHES = 5
_STYLE: dict[Any, Any] = {
    "font.size": 12,
    "legend.fontsize": 11.5,
    "legend.frameon": False,
    "legend.columnspacing": 0.6,
    "legend.handlelength": 1.4,
    "legend.handletextpad": 0.4,
    "legend.labelspacing": 0.15,
    "legend.borderpad": 0,
    "lines.linewidth": 1.3,
    "lines.markersize": 3.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#666666",
    "axes.linewidth": 0.6,
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "grid.color": "#e4e4e4",
    "grid.linewidth": 0.5,
    "xtick.major.size": 2,
    "ytick.major.size": 0,
    "svg.fonttype": "none",
    "text.parse_math": False,
}


class Chart:
    """Labelled axes that hold still.

    `y` is "percent" (for chances from 0 to 1), "log" or "number". `height` is in inches, against
    a width of 5. Other keywords go to matplotlib's `Axes.set`.
    """

    def __init__(
        self,
        xlabel: str,
        ylabel: str,
        xlim: tuple[float, float],
        ylim: tuple[float, float] = (0, 1.03),
        *,
        y: str = "percent",
        height: float = 3,
        **settings: Any,
    ) -> None:
        self.y = checks.one_of("y", y, ("percent", "log", "number"))
        self.height = height
        self.settings = {"xlabel": xlabel, "ylabel": ylabel, "xlim": xlim, "ylim": ylim} | settings


def make_axes(chart: Chart, figure: Figure) -> Axes:
    ax = figure.add_subplot()
    ax.xaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10]))
    if chart.y == "percent":
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    elif chart.y == "log":
        ax.set_yscale("log")
        ax.yaxis.set_major_formatter(lambda y, _: "1" if y == 1 else power_of_ten(round(log10(y))))
        ax.yaxis.set_minor_locator(NullLocator())
    ax.set(**chart.settings)
    return ax


def bars(
    ax: Axes,
    xs: Iterable[Any],
    heights: Iterable[Any],
    color: str = BLUE,
    *,
    width: float = 0.8,
    bottom: Any = 0,
    label: str | None = None,
) -> None:
    """Like `ax.bar`, but as one artist, which draws many times faster."""
    x, height, low = (np.array(v, dtype=float) for v in (list(xs), list(heights), bottom))
    boxes = [
        [(left, base), (left, top), (left + width, top), (left + width, base)]
        for left, base, top in zip(*np.broadcast_arrays(x - width / 2, low, low + height))
    ]
    collection = PolyCollection(boxes, facecolors=color, linewidths=0, label=label)
    ax.add_collection(collection, autolim=False)


class Canvas:
    """One chart's figure, reused for every state. The legend and layout come from the first."""

    def __init__(self, name: str, chart: Chart, first: Callable[[Axes], object]) -> None:
        # The reader's own matplotlib settings must not change the article, nor ours theirs.
        with matplotlib.style.context(["default", _STYLE, {"svg.hashsalt": name}]):
            self._settings = dict(matplotlib.rcParams)
            self._figure = Figure((_WIDTH_INCHES, chart.height), dpi=72, layout="constrained")
            self._ax = make_axes(chart, self._figure)
            self._fixed = set(self._ax.get_children())
        with self.drawing() as ax:
            first(ax)
            handles, labels = ax.get_legend_handles_labels()
            if labels:
                columns = max(1, 50 // (max(map(len, labels)) + 4))
                self._figure.legend(handles, labels, loc="outside upper center", ncols=columns)
        with self.drawing():
            self._figure.draw_without_rendering()
            self._figure.set_layout_engine("none")
            for legend in self._figure.legends:
                # Otherwise it follows the top edge when the still picture grows a heading.
                legend.set_bbox_to_anchor((0, 0, 1, 1), self._figure.transFigure)
            self._background = self._render([self._figure])

    @contextmanager
    def drawing(self) -> Iterator[Axes]:
        """Empty axes to draw on. The marks last until the block ends."""
        with matplotlib.rc_context():
            # These values came from matplotlib, and validating them again would be most of a frame.
            dict.update(matplotlib.rcParams, self._settings)
            self._ax.set_prop_cycle(_LINES)
            try:
                yield self._ax
            finally:
                for mark in self._marks():
                    mark.remove()
                self._ax.containers.clear()

    def _marks(self) -> list[Artist]:
        marks = (artist for artist in self._ax.get_children() if artist not in self._fixed)
        return sorted(marks, key=Artist.get_zorder)

    def _render(self, artists: Iterable[Artist]) -> str:
        out = io.StringIO()
        no_metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        renderer = RendererSVG(*self._figure.bbox.size, out, image_dpi=144, metadata=no_metadata)
        for artist in artists:
            artist.draw(renderer)
        renderer.finalize()
        # Inside a page, the file's header would restyle everything else.
        body = out.getvalue().split("</defs>", 1)[1].rsplit("</svg>", 1)[0]
        return re.sub(r"\s*(<[^>]*>)\s*", lambda tag: _compact(tag[1]), body)

    def marks(self) -> str:
        return self._render(self._marks())

    def svg(self, marks: str, description: str) -> str:
        width, height = self._figure.bbox.size
        return (
            f'<svg class="nwod-chart" viewBox="0 0 {width:g} {height:g}" role="img" '
            f'aria-label="{escape(description)}">{self._background}'
            f'<g class="nwod-marks">{marks}</g></svg>'
        )

    def png(self, heading: str) -> str:
        lines = [textwrap.fill(line, 60) for line in heading.splitlines()]
        title = self._figure.text(0.01, 1.02, "\n".join(lines), va="bottom", fontsize=11)
        out = io.BytesIO()
        self._figure.savefig(out, format="png", dpi=150, bbox_inches="tight")
        title.remove()
        return base64.b64encode(out.getvalue()).decode()

    def fingerprint(self) -> str:
        """A digest of the numbers, labels and colours, which no font can change."""
        digest = hashlib.sha256()
        for mark in self._marks():
            digest.update(repr(_looks(mark)).encode())
            for values in _numbers(mark):
                flat = np.ravel(np.asarray(values, dtype=float))
                digest.update(" ".join(float(value).hex()[:11] for value in flat).encode())
        return digest.hexdigest()[:12]


def _looks(mark: Any) -> tuple[str, list[str]]:
    getters = [name for name in ("get_facecolor", "get_color") if hasattr(mark, name)]
    colours: Any = to_rgba_array(getattr(mark, getters[0])()) if getters else []
    # matplotlib numbers the labels that it makes up, and starts them with an underscore.
    label = str(mark.get_label())
    return "" if label.startswith("_") else label, [to_hex(colour) for colour in colours]


def _numbers(mark: Any) -> list[Any]:
    if hasattr(mark, "get_paths"):
        return [path.vertices for path in mark.get_paths()] + [mark.get_offsets()]
    if hasattr(mark, "get_text"):
        return [mark.get_position(), list(mark.get_text().encode())]
    if hasattr(mark, "get_patch_transform"):
        return [mark.get_patch_transform().transform(mark.get_path().vertices)]
    return [getattr(mark, name)() for name in ("get_xydata", "get_array") if hasattr(mark, name)]


def _compact(tag: str) -> str:
    if tag.startswith("<!--"):
        return ""
    tag = re.sub(r'^<g id="[^"]*"', "<g", " ".join(tag.split()))
    tag = re.sub(r"font-family: [^;\"]*;? ?", "", tag)
    tag = re.sub(r"font-size: ([\d.]+px)", r"font-size: calc(\1 * var(--nwod-text, 1))", tag)
    return re.sub(r"(\.\d\d)\d+", r"\1", tag)

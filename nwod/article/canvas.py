"""One matplotlib figure, reused for every setting of an explorer.

Axes are slow to draw and rarely change, so they are drawn once for each look that they take.
"""

import base64
import io
import re
import textwrap
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

import matplotlib.style
import numpy as np
from cycler import cycler
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.legend import Legend
from matplotlib.transforms import Bbox

from nwod.article import marks
from nwod.article.chart import BLUE, GREEN, ORANGE, PINK, RED, SKY, Chart, make_axes

_LINES = cycler(color=[BLUE, RED, GREEN, ORANGE, PINK, SKY], marker=list("os^Dv*"))
# The shares of its full range that a fitted y axis may take.
_FITS = (0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8)
# Colours that follow the reader's theme.
_THEMED = {
    "#000000": "ink",
    "#ffffff": "paper",
    "#e4e4e4": "rule",
    "#666666": "quiet",
    BLUE: "blue",
}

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


class Picture(NamedTuple):
    axes: str
    marks: str
    tips: list[list[Any]]


class _Background(NamedTuple):
    svg: str
    position: Bbox
    legend: Legend | None


class Canvas:
    def __init__(self, name: str, chart: Chart) -> None:
        self._chart = chart
        self._backgrounds: dict[Hashable, _Background] = {}
        # The reader's own matplotlib settings must not change the article, nor ours theirs.
        with matplotlib.style.context(["default", _STYLE, {"svg.hashsalt": name}]):
            self._settings: dict[Any, Any] = dict(dict.items(matplotlib.rcParams))
            del self._settings["backend"]
            self._figure = Figure((_WIDTH_INCHES, chart.height), dpi=72)
            self._start_afresh()

    def _start_afresh(self) -> None:
        self._figure.clear()
        self._ax = make_axes(self._chart, self._figure)
        self._fixed = {*self._ax.get_children(), *self._figure.get_children()}
        self._limits, self._plain = (self._ax.get_xlim(), self._ax.get_ylim()), self._dressing()

    def _dressing(self) -> tuple[Any, ...]:
        """All that a view is likely to change about the axes, but for their limits."""
        ax = self._ax
        titles = [ax.get_title(side) for side in ("left", "center", "right")]
        whole: list[Any] = [ax.axison, ax.get_aspect(), ax.get_facecolor()]
        for axis in (ax.xaxis, ax.yaxis):
            whole += [axis.get_label_text(), axis.get_scale(), str(axis.get_tick_params())]
            whole += [axis.get_major_locator(), axis.get_major_formatter()]
        return (*titles, *whole, *(spine.get_visible() for spine in ax.spines.values()))

    @contextmanager
    def drawing(self) -> Iterator[Axes]:
        """Empty axes to draw on. Marks and changes to the axes last until the block ends."""
        # As a plain dict: `rc_context` would validate every value again, for each frame.
        readers_settings = {key: dict.get(matplotlib.rcParams, key) for key in self._settings}
        dict.update(matplotlib.rcParams, self._settings)
        try:
            self._ax.set_prop_cycle(_LINES)
            yield self._ax
        finally:
            self._wipe()
            dict.update(matplotlib.rcParams, readers_settings)

    def _wipe(self) -> None:
        ax = self._ax
        if self._extras() or self._dressing() != self._plain:
            self._start_afresh()
            return
        for mark in self._marks():
            mark.remove()
        ax.containers.clear()
        if (ax.get_xlim(), ax.get_ylim()) != self._limits:
            ax.set_xlim(self._limits[0])
            ax.set_ylim(self._limits[1])

    def _marks(self) -> list[Artist]:
        drawn = (artist for artist in self._ax.get_children() if artist not in self._fixed)
        return sorted(drawn, key=Artist.get_zorder)

    def _extras(self) -> list[Artist]:
        """What a view has put outside its axes, such as a colour bar."""
        return [artist for artist in self._figure.get_children() if artist not in self._fixed]

    def picture(self) -> Picture:
        """What has been drawn in the open `drawing` block."""
        spots = list(marks.spots(self._ax))
        if self._chart.fit and spots:
            self._fit(np.array([spot.corners for spot in spots], dtype=float)[:, :, 1])
        axes = self._background().svg
        return Picture(
            axes, self._render(self._marks()), marks.tips(self._ax, spots, self._chart.y)
        )

    def _fit(self, heights: Any) -> None:
        low, high = self._limits[1]
        for share in _FITS:
            if share * low <= heights.min() and heights.max() <= 0.98 * share * high:
                self._ax.set_ylim(share * low, share * high)
                return

    def _background(self) -> _Background:
        ax = self._ax
        handles, labels = ([], []) if ax.get_legend() else ax.get_legend_handles_labels()
        look = self._look(), tuple(map(marks.looks, handles)), bool(self._extras())
        if look not in self._backgrounds or self._extras():
            self._backgrounds[look] = self._lay_out(handles, labels)
        background = self._backgrounds[look]
        ax.set_position(background.position, "original")
        ax.apply_aspect()
        ax.set_in_layout(True)
        return background

    def _look(self) -> Hashable:
        ax, dressing = self._ax, self._dressing()
        if dressing == self._plain:
            return ax.get_xlim(), ax.get_ylim()
        # A view makes new locators and formatters each time, so go by the ticks that they give.
        ticks = [
            (
                *(places := axis.get_majorticklocs()),
                *axis.get_major_formatter().format_ticks(list(places)),
            )
            for axis in (ax.xaxis, ax.yaxis)
        ]
        plain = [part for part in dressing if not callable(part)]
        return ax.get_xlim(), ax.get_ylim(), *plain, *ticks

    def _lay_out(self, handles: list[Artist], labels: list[str]) -> _Background:
        figure, legend = self._figure, None
        if labels:
            columns = max(1, 50 // (max(map(len, labels)) + 4))
            legend = figure.legend(handles, labels, loc="outside upper center", ncols=columns)
        hidden = [mark for mark in self._marks() if mark.get_visible()]
        for mark in hidden:
            mark.set_visible(False)
        ConstrainedLayoutEngine().execute(figure)
        svg = self._render([figure])
        for mark in hidden:
            mark.set_visible(True)
        if legend:
            # Otherwise it follows the top edge when the still picture grows a heading.
            legend.set_bbox_to_anchor((0, 0, 1, 1), figure.transFigure)
            legend.remove()
        return _Background(svg, self._ax.get_position(original=True), legend)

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

    def svg(self, picture: Picture, description: str) -> str:
        width, height = self._figure.bbox.size
        return (
            f'<svg class="nwod-chart" viewBox="0 0 {width:g} {height:g}" role="img" '
            f'aria-label="{escape(description)}"><g>{picture.axes}</g>'
            f'<g class="nwod-marks">{picture.marks}</g></svg>'
        )

    def png(self, heading: str) -> str:
        lines = [textwrap.fill(line, 64) for line in heading.splitlines()]
        legend = self._background().legend
        added: list[Artist] = [
            self._figure.text(0.01, 1.02, "\n".join(lines), va="bottom", fontsize=10)
        ]
        added += [self._figure.add_artist(legend)] if legend else []
        out = io.BytesIO()
        self._figure.savefig(out, format="png", dpi=150, bbox_inches="tight")
        for artist in added:
            artist.remove()
        return base64.b64encode(out.getvalue()).decode()

    def fingerprint(self) -> str:
        return marks.digest(self._marks())


@lru_cache(maxsize=20_000)
def _compact(tag: str) -> str:
    if tag.startswith("<!--"):
        return ""
    tag = re.sub(r'^<g id="[^"]*"', "<g", " ".join(tag.split()))
    if 'style="' in tag:
        tag = re.sub(r"font-family: [^;\"]*;? ?", "", tag)
        tag = re.sub(r"font-size: ([\d.]+px)", r"font-size: calc(\1 * var(--nwod-text, 1))", tag)
        for colour, name in _THEMED.items():
            tag = tag.replace(f": {colour}", f": var(--nwod-{name})")
    return re.sub(r"(\.\d\d)\d+", r"\1", tag)

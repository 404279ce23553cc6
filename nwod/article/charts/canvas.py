"""Draw a view: afresh, or from the layers that earlier settings have already drawn."""

import base64
import io
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar, cast

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import same_color
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.text import Text

from nwod.article.charts import svg, tips
from nwod.article.charts.chart import LINES, STYLE, Chart, make_axes, marks_on
from nwod.article.charts.sketch import NeedsRealAxes, Note, Sketch
from nwod.article.charts.tips import Tip
from nwod.text.markup import FORMULA

T = TypeVar("T")

# The shares of its full range that a fitted y axis may take.
_FITS = (0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8)
# A still picture cannot follow the theme, so it has no paper, and ink that shows on any.
_STILL_INK, _STILL_RULE = "#7b7b7b", "#80808040"


class Layer(NamedTuple):
    svg: str
    tips: tuple[Tip, ...] = ()


class Canvas:
    def __init__(self, name: str, chart: Chart) -> None:
        self._chart = chart
        self._look = lru_cache(maxsize=64)(lambda dressing, _legend: _Look(chart, dressing))
        with matplotlib.style.context(["default", STYLE, {"svg.hashsalt": name}]):
            self._settings: dict[Any, Any] = dict(dict.items(matplotlib.rcParams))
        del self._settings["backend"]

    @contextmanager
    def styled(self) -> Iterator[None]:
        """The reader's own matplotlib settings must not change the article, nor ours theirs."""
        # As a plain dict: `rc_context` would validate every value again, for each frame.
        readers_settings = dict.copy(matplotlib.rcParams)
        dict.update(matplotlib.rcParams, self._settings)
        try:
            yield
        finally:
            dict.update(matplotlib.rcParams, readers_settings)

    def afresh(self, view: Callable[[Axes], T]) -> tuple[T, Axes]:
        ax = make_axes(self._chart)
        result = view(ax)
        if self._chart.fit:
            for note in _fitting(self._chart, tips.heights(ax, marks_on(ax))):
                note.draw(ax)
        return result, ax

    def frame(self, view: Callable[[Axes], T]) -> tuple[T, list[Layer]]:
        # A real fault comes up again below, with the view's own line in its traceback.
        with suppress(NeedsRealAxes, Exception):
            result = view(cast(Axes, sketch := Sketch()))
            dressing, legend = tuple(sketch.dressing), tuple(sketch.in_legend)
            if self._chart.fit:
                heights = self._look(dressing, None).heights(sketch.marks)
                dressing += _fitting(self._chart, heights)
            return result, self._look(dressing, legend).layers(sketch.marks)
        result, ax = self.afresh(view)
        return result, [whole(ax)]


def _fitting(chart: Chart, heights: Sequence[float]) -> tuple[Note, ...]:
    low, high = chart.settings["ylim"]
    for share in _FITS if heights else ():
        if share * low <= min(heights) and max(heights) <= 0.98 * share * high:
            return (Note.of(Axes.set_ylim, (), share * low, share * high),)
    return ()


class _Look:
    """Axes with one dressing and one legend, and each mark that has been drawn on them."""

    def __init__(self, chart: Chart, dressing: Sequence[Note]) -> None:
        self._ax = make_axes(chart)
        for note in dressing:
            note.draw(self._ax)
        if self._ax.get_autoscalex_on() or self._ax.get_autoscaley_on():
            raise NeedsRealAxes
        self._background: Layer | None = None
        self._known: dict[Note, Any] = {}

    @contextmanager
    def _drawn(self, notes: Sequence[Note]) -> Iterator[dict[Note, list[Any]]]:
        ax, made = self._ax, {}
        ax.set_prop_cycle(LINES)
        try:
            for note in notes:
                before = set(map(id, marks_on(ax)))
                note.draw(ax)
                made[note] = [mark for mark in marks_on(ax) if id(mark) not in before]
            yield made
        finally:
            ax.containers.clear()
            for mark in marks_on(ax):
                mark.remove()

    def _each(self, notes: Sequence[Note], work: Callable[[Axes, list[Any]], T]) -> list[T]:
        if missing := [note for note in notes if note not in self._known]:
            with self._drawn(notes) as made:
                self._known.update({note: work(self._ax, made[note]) for note in missing})
        return [self._known[note] for note in notes]

    def heights(self, notes: Sequence[Note]) -> list[float]:
        return [height for mark in self._each(notes, tips.heights) for height in mark]

    def layers(self, notes: Sequence[Note]) -> list[Layer]:
        if not self._background:
            with self._drawn(notes):
                figure = _laid_out(self._ax)
            self._background = Layer(svg.render(figure, [figure]))
        marks = sorted(self._each(notes, _layer), key=lambda mark: mark[0])
        return [self._background, *(layer for _, layer in marks)]


def _layer(ax: Axes, marks: list[Any]) -> tuple[float, Layer]:
    artists = [mark for mark in marks if isinstance(mark, Artist)]
    _keep_prices(artists)
    picture = svg.render(cast(Figure, ax.figure), artists)
    return max((a.zorder for a in artists), default=0), Layer(picture, tips.tips(ax, marks))


def _keep_prices(artists: Sequence[Artist]) -> None:
    """matplotlib would read "$5 or $6" as a formula."""
    for text in (text for artist in artists for text in artist.findobj(Text)):
        if "$" in text.get_text() and not FORMULA.search(text.get_text()):
            text.set_parse_math(False)


def _laid_out(ax: Axes) -> Figure:
    figure = cast(Figure, ax.figure)
    handles, labels = ax.get_legend_handles_labels()
    if labels and not ax.get_legend():
        columns = max(1, 50 // (max(map(len, labels)) + 4))
        figure.legend(handles, labels, loc="outside upper center", ncols=columns).set_zorder(-1)
    _keep_prices([figure])
    # So that the axes stand still while the marks move.
    for mark in marks_on(ax):
        if isinstance(mark, Artist):
            mark.set_in_layout(False)
    ConstrainedLayoutEngine().execute(figure)
    return figure


def whole(ax: Axes) -> Layer:
    figure = _laid_out(ax)
    return Layer(svg.render(figure, [figure]), tips.tips(ax, marks_on(ax)))


def _for_any_theme(part: Any) -> None:
    is_on_a_tile = isinstance(part, Text) and part.get_bbox_patch()
    for mark in filter(None, [None if is_on_a_tile else part, getattr(part, "arrow_patch", None)]):
        colour = mark.get_color() if mark is part else mark.get_edgecolor()
        for usual, either in (("black", _STILL_INK), (STYLE["grid.color"], _STILL_RULE)):
            if same_color(colour, usual):
                mark.set_color(either)
    if isinstance(part, Line2D) and same_color(part.get_markeredgecolor(), "black"):
        part.set_markeredgecolor(_STILL_INK)


def png(ax: Axes, heading: str) -> str:
    """The axes, once `whole` has laid them out, under a heading."""
    figure, out = cast(Figure, ax.figure), io.BytesIO()
    for legend in figure.legends:
        # Otherwise it follows the top edge as the picture grows a heading.
        legend.set_bbox_to_anchor((0, 0, 1, 1), figure.transFigure)
    lines = [textwrap.fill(line, 58) for line in heading.splitlines()]
    _keep_prices([figure.text(0.01, 1.02, "\n".join(lines), va="bottom", fontsize=11)])
    for part in figure.findobj(lambda artist: isinstance(artist, Text | Line2D)):
        _for_any_theme(part)
    frame: dict[str, Any] = {"bbox_extra_artists": [figure.patch, *figure.texts]}
    figure.savefig(out, format="png", dpi=150, transparent=True, bbox_inches="tight", **frame)
    return base64.b64encode(out.getvalue()).decode()

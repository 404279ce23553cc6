"""Charts that follow their controls."""

from collections.abc import Callable, Mapping
from itertools import product
from math import prod
from typing import Any

from matplotlib.axes import Axes

from nwod.article import markup
from nwod.article.chart import Canvas, Chart
from nwod.article.controls import Control, defaults
from nwod.article.stage import State, present

MAX_STATES = 10_000

Draw = Callable[..., markup.Readout]


def explore(view: Draw, caption: str, chart: Chart, /, **controls: Control) -> None:
    """Show an explorer.

    `view(ax, **values)` draws on matplotlib axes, and returns a sentence or a dict of labelled
    values. Its name and the controls' keywords are the names that a shared link uses.
    """
    for key, control in controls.items():
        if not isinstance(control, Control):
            raise TypeError(f"{key} must be a Slider, a Choice or a Toggle, not {control!r}")
    states = prod(len(control.options) for control in controls.values())
    if states > MAX_STATES:
        raise ValueError(
            f"these controls have {states:,} settings, and a page holds at most {MAX_STATES:,} "
            "for one explorer: shorten a slider, or put one of them on an axis"
        )
    present(view.__name__, caption, _ChartView(view, caption, chart, controls), controls, {})


def figure(view: Draw, caption: str, chart: Chart, /) -> None:
    """Show a chart with no controls. `view(ax)` draws it, and returns its finding."""
    explore(view, caption, chart)


class _ChartView:
    layout = "frames"

    def __init__(
        self, view: Draw, caption: str, chart: Chart, controls: Mapping[str, Control]
    ) -> None:
        self._view, self._controls = view, controls
        self._description = f"Chart. {markup.readout_text(caption)}"
        default = defaults(controls)
        self._canvas = Canvas(view.__name__, chart, lambda ax: view(ax, **default))

    def _run(self, ax: Axes, state: State) -> markup.Readout:
        readout: object = self._view(ax, **state)
        if not isinstance(readout, str | Mapping):
            raise TypeError(
                f"a view must return a sentence or a dict of labelled values, not {readout!r}"
            )
        return readout

    def _frame(self, state: State) -> tuple[str, str]:
        with self._canvas.drawing() as ax:
            return markup.readout_html(self._run(ax, state)), self._canvas.marks()

    def draw(self, state: State) -> tuple[str, str]:
        readout, marks = self._frame(state)
        return readout, self._canvas.svg(marks, self._description)

    def still(self, state: State, settings: str) -> tuple[dict[str, str], dict[str, Any]]:
        with self._canvas.drawing() as ax:
            text = f"{settings}\n{markup.readout_text(self._run(ax, state))}".strip()
            output = {
                "text/plain": f"{text}\n[chart {self._canvas.fingerprint()}]",
                "image/png": self._canvas.png(text),
            }
        return output, {"image/png": {"width": 520}}

    def every_state(self) -> object:
        settings = product(*(control.options for control in self._controls.values()))
        return [self._frame(dict(zip(self._controls, values))) for values in settings]

"""Charts that follow their controls."""

import base64
import gzip
import json
from collections.abc import Callable, Mapping
from functools import partial
from html import escape
from itertools import chain, product, repeat
from math import prod
from typing import Any

from nwod.article import stage
from nwod.article.charts.canvas import Canvas, Layer, png, whole
from nwod.article.charts.chart import Chart
from nwod.article.charts.digest import digest
from nwod.article.controls import Control, in_words, specs
from nwod.text import markup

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
    _Explorer(view, chart, controls).show(caption)


def figure(view: Draw, caption: str, chart: Chart, /) -> None:
    """Show a chart with no controls. `view(ax)` draws it, and returns its finding."""
    explore(view, caption, chart)


class _Explorer:
    def __init__(self, view: Draw, chart: Chart, controls: Mapping[str, Control]) -> None:
        self._view, self._controls = view, controls
        self._canvas = Canvas(view.__name__, chart)
        # The script asks for a setting by its place in this list.
        self._settings = list(product(*(control.options for control in controls.values())))

    def _run(self, values: tuple[Any, ...], ax: Any) -> markup.Readout:
        readout: object = self._view(ax, **dict(zip(self._controls, values)))
        if not isinstance(readout, str | Mapping):
            raise TypeError(
                f"a view must return a sentence or a dict of labelled values, not {readout!r}"
            )
        return readout

    def _frame(self, values: tuple[Any, ...]) -> tuple[str, list[Layer]]:
        try:
            with self._canvas.styled():
                readout, layers = self._canvas.frame(partial(self._run, values))
        except Exception as error:
            setting = in_words(self._controls, values)
            raise RuntimeError(f"{self._view.__name__} failed at {setting}: {error!r}") from error
        return markup.readout_html(readout), layers

    def _live_frame(self, number: int) -> tuple[str, list[Layer]]:
        try:
            return self._frame(self._settings[number])
        except (RuntimeError, KeyboardInterrupt) as error:
            # JupyterLab would only log this, and the old picture would pass for the new one.
            problem = str(error) or "It was interrupted"
            return f"<p>{escape(problem)}. Move a control to go on.</p>", []

    def _sample(self) -> list[tuple[str, list[Layer]]]:
        count = len(self._settings)
        return [self._live_frame(number) for number in (0, count // 2, count - 1)]

    def _packed(self) -> str:
        """Each readout and each layer once, and each frame as its places in those lists."""
        readouts: dict[str, int] = {}
        layers: dict[Layer, int] = {}
        frames = [
            [readouts.setdefault(readout, len(readouts))]
            + [layers.setdefault(layer, len(layers)) for layer in drawn]
            for readout, drawn in map(self._frame, self._settings)
        ]
        # Steps from the frame before repeat, and so compress, as does like beside like.
        steps = [
            [place - old for place, old in zip(frame, chain(before, repeat(0)))]
            for before, frame in zip([[], *frames], frames)
        ]
        parts = [steps, list(readouts), *zip(*layers)]
        text = json.dumps(parts, separators=(",", ":"), ensure_ascii=False)
        return base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode()

    def show(self, caption: str) -> None:
        controls, settings, still = self._controls, in_words(self._controls), {}
        defaults = tuple(control.default for control in controls.values())
        with self._canvas.styled():
            readout, ax = self._canvas.afresh(partial(self._run, defaults))
            text = f"{settings}\n{markup.readout_text(readout)}".strip()
            still["text/plain"] = f"{text}\n[chart {digest(ax)}]"
            picture = whole(ax)
            if not stage.publishing():
                still["image/png"] = png(ax, f"{stage.HINT}\n{text}" if controls else text)
        html = (
            (f'<p class="nwod-settings">{escape(settings)}</p>' if controls else "")
            + f'<div class="nwod-readout" aria-live="polite">{markup.readout_html(readout)}</div>'
            + '<div class="nwod-picture"><svg class="nwod-chart" role="img" '
            + f'viewBox="0 0 {ax.figure.bbox.width:g} {ax.figure.bbox.height:g}" '
            + f'aria-label="Chart. {escape(markup.readout_text(caption))}">'
            + f"<g>{picture.svg}</g></svg></div>"
        )
        data: dict[str, Any] = {"controls": specs(controls), "tips": picture.tips}
        if controls and stage.publishing():
            data["frames"], sample = self._packed(), self._sample()
            stage.recheck(self._view.__name__, lambda: self._sample() == sample)
        figure = stage.Figure(self._view.__name__, "Figure", caption, html, "explorer", data)
        stage.present(figure, still, {"image/png": {"width": 520}}, self._live_frame)

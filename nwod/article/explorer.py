"""Charts that follow their controls."""

import base64
import gzip
import json
from collections.abc import Callable, Mapping
from html import escape
from itertools import product
from math import prod
from typing import Any

from nwod.article import markup, stage
from nwod.article.canvas import Canvas, Picture
from nwod.article.chart import Chart
from nwod.article.controls import Control, in_words, specs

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

    def _run(self, ax: Any, values: tuple[Any, ...]) -> tuple[markup.Readout, Picture]:
        readout: object = self._view(ax, **dict(zip(self._controls, values)))
        if not isinstance(readout, str | Mapping):
            raise TypeError(
                f"a view must return a sentence or a dict of labelled values, not {readout!r}"
            )
        return readout, self._canvas.picture()

    def _frame(self, values: tuple[Any, ...]) -> dict[str, Any]:
        with self._canvas.drawing() as ax:
            readout, picture = self._run(ax, values)
        return {"readout": markup.readout_html(readout)} | picture._asdict()

    def _live_frame(self, number: int) -> dict[str, Any]:
        try:
            return self._frame(self._settings[number])
        except Exception as error:
            # JupyterLab would only log this, and the old picture would pass for the new one.
            return {"readout": markup.readout_html(f"This setting failed: {error!r}")}

    def _packed(self) -> str:
        """Every frame, as the places of its parts in one list that holds each part once."""
        parts: dict[str, int] = {}
        frames = [
            [parts.setdefault(_json(part), len(parts)) for part in self._frame(values).values()]
            for values in self._settings
        ]
        text = f"[[{','.join(parts)}],{_json(frames)}]"
        return base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()

    def show(self, caption: str) -> None:
        controls, settings = self._controls, in_words(self._controls)
        with self._canvas.drawing() as ax:
            readout, picture = self._run(ax, tuple(c.default for c in controls.values()))
            still = {} if stage.publishing() else self._still(settings, readout)
        html = (
            (f'<p class="nwod-settings">{escape(settings)}</p>' if controls else "")
            + f'<div class="nwod-readout" aria-live="polite">{markup.readout_html(readout)}</div>'
            + '<div class="nwod-picture">'
            + self._canvas.svg(picture, f"Chart. {markup.readout_text(caption)}")
            + "</div>"
        )
        data: dict[str, Any] = {"controls": specs(controls), "tips": picture.tips}
        if controls and stage.publishing():
            data["frames"] = self._packed()
        figure = stage.Figure(self._view.__name__, "Figure", caption, html, "explorer", data)
        stage.present(figure, still, {"image/png": {"width": 520}}, self._live_frame)

    def _still(self, settings: str, readout: markup.Readout) -> dict[str, str]:
        text = f"{settings}\n{markup.readout_text(readout)}".strip()
        return {
            "text/plain": f"{text}\n[chart {self._canvas.fingerprint()}]",
            "image/png": self._canvas.png(f"{stage.HINT}\n{text}" if self._controls else text),
        }


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)

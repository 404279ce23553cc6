"""Put one control-driven view before the reader: as widgets, or as a figure for the page."""

import base64
import gzip
import json
from collections.abc import Mapping
from html import escape
from importlib.resources import files
from typing import Any, Protocol

import ipywidgets
from IPython.display import display

from nwod.article import markup
from nwod.article.controls import Control, defaults

State = Mapping[str, Any]


class View(Protocol):
    # Which of the page script's layouts reads `every_state`.
    layout: str

    def draw(self, state: State) -> tuple[str, str]:
        """The readout and the picture, as HTML."""

    def still(self, state: State, settings: str) -> tuple[dict[str, str], dict[str, Any]]:
        """An output and its metadata for viewers with no kernel; nbval compares its text."""

    def every_state(self) -> object:
        """All that the page needs, to redraw the figure without any arithmetic of its own."""


def present(
    name: str,
    caption: str,
    view: View,
    controls: Mapping[str, Control],
    presets: Mapping[str, State],
) -> None:
    default = defaults(controls)
    if markup.publishing():
        readout, picture = view.draw(default)
        body = (
            f'<div class="nwod-readout" aria-live="polite">{readout}</div>'
            f'<div class="nwod-picture">{picture}</div>'
        )
        if controls:
            body = _form(name, controls, presets) + body + _packed(view)
        markup.show_figure(name, "nwod-explorer" if controls else "nwod-still", body, caption)
        return
    settings = "; ".join(f"{c.label}: {c.options[c.default]}" for c in controls.values())
    output, metadata = view.still(default, settings)
    if controls:
        output = _widgets(view, controls, presets)._repr_mimebundle_() | output
    display(output, metadata=metadata, raw=True)
    legend = f"<p><em>{markup.sentence(caption)}</em></p>"
    display({"text/html": legend, "text/plain": markup.readout_text(caption)}, raw=True)


def _form(name: str, controls: Mapping[str, Control], presets: Mapping[str, State]) -> str:
    fields = "".join(control.html(name, key) for key, control in controls.items())
    buttons = "".join(
        f'<button type="button" data-preset="{escape(json.dumps(state))}">{escape(label)}</button>'
        for label, state in presets.items()
    )
    if buttons:
        fields += f'<div class="nwod-presets">{buttons}</div>'
    # The script enables them, so that they never move without effect.
    return (
        f'<form autocomplete="off"><fieldset class="nwod-controls" aria-label="Settings" disabled>'
        f"{fields}</fieldset></form>"
        "<noscript><p>The controls need JavaScript. This is their default setting.</p></noscript>"
    )


def _packed(view: View) -> str:
    text = json.dumps(view.every_state(), separators=(",", ":"), ensure_ascii=False)
    data = base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()
    return f'<script type="application/gzip" data-layout="{view.layout}">{data}</script>'


def _widgets(
    view: View, controls: Mapping[str, Control], presets: Mapping[str, State]
) -> ipywidgets.VBox:
    inputs = {key: control.widget() for key, control in controls.items()}
    screen = ipywidgets.HTML()

    def redraw(_change: object = None) -> None:
        state = {key: controls[key].values[widget.value] for key, widget in inputs.items()}
        try:
            readout, picture = view.draw(state)
        except Exception as error:
            # JupyterLab only logs this, and the old picture would pass for the new one.
            screen.value = markup.readout_html(f"This setting failed: {error!r}")
            raise
        screen.value = (
            f'<div class="nwod"><div class="nwod-readout">{readout}</div>'
            f'<div class="nwod-picture">{picture}</div></div>'
        )

    def button(label: str, state: State) -> ipywidgets.Button:
        def apply(_button: object) -> None:
            for key, value in state.items():
                inputs[key].value = controls[key].values.index(value)

        widget = ipywidgets.Button(description=label)
        widget.on_click(apply)
        return widget

    redraw()
    for widget in inputs.values():
        widget.observe(redraw, "value")
    buttons = ipywidgets.HBox([button(label, state) for label, state in presets.items()])
    style = ipywidgets.HTML(f"<style>{stylesheet()}</style>", layout={"display": "none"})
    return ipywidgets.VBox([*inputs.values(), buttons, screen, style])


def stylesheet() -> str:
    return files("nwod.article").joinpath("figures.css").read_text(encoding="utf-8")

"""Put a figure before the reader: as a widget with a still beside it, or as data for the page."""

import os
from collections.abc import Callable, Mapping
from html import escape
from typing import Any, NamedTuple

import anywidget
import ipywidgets
import traitlets
from IPython.display import display

from nwod.article import bundle, markup

# Set in the kernel by `nwod publish`, which reads figures under their own MIME type.
PUBLISHING = "NWOD_PUBLISHING"
FIGURE_TYPE = "application/vnd.nwod.figure+json"
WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"

HINT = "This is a still picture. To bring it alive, choose Run > Run All Cells."


class Figure(NamedTuple):
    # Its anchor, and the first part of its keys in a link.
    name: str
    # "Figure" or "Table", as its caption numbers it. The calculator has neither.
    kind: str
    caption: str
    # What shows before any script has run.
    html: str
    # The script that brings it alive, and what that script is given.
    app: str = ""
    data: Mapping[str, Any] = {}
    # For a table: its file's name and text.
    csv: tuple[str, str] | None = None


def publishing() -> bool:
    return PUBLISHING in os.environ


def present(
    figure: Figure,
    still: Mapping[str, str],
    metadata: Mapping[str, Any] | None = None,
    frame: Callable[[int], Mapping[str, Any]] | None = None,
) -> None:
    """`still` is for viewers with no kernel, and nbval compares its text."""
    if publishing():
        display({FIGURE_TYPE: figure._asdict()}, raw=True)
        return
    live = _widget(figure, frame) if figure.app else {}
    display(live | dict(still), metadata=dict(metadata or {}), raw=True)
    if figure.caption:
        legend = _as_text(f"<p><em>{markup.sentence(figure.caption)}</em></p>")
        display({"text/html": legend, "text/plain": markup.readout_text(figure.caption)}, raw=True)


def present_html(figure: Figure, text: str) -> None:
    """A figure whose still is its own HTML."""
    hint = f"<p><em>{escape(HINT)}</em></p>" if figure.app else ""
    present(figure, {"text/html": _as_text(hint + figure.html), "text/plain": text})


def _as_text(html: str) -> str:
    """JupyterLab would otherwise typeset whatever stands between two dollar signs."""
    return f'<div class="mathjax_ignore">{html}</div>'


def _widget(figure: Figure, frame: Callable[[int], Mapping[str, Any]] | None) -> dict[str, Any]:
    class Live(anywidget.AnyWidget):
        _esm = bundle.widget_module(figure.app)
        _css = bundle.widget_styles()
        content = traitlets.Dict().tag(sync=True)

    # If a busy browser takes two seconds to start a widget, anywidget drops all its later
    # messages. So frames travel through a plain widget.
    mailbox = ipywidgets.Widget()
    if frame:
        mailbox.on_msg(lambda _, n, __: mailbox.send({"number": n, "frame": frame(n)}))
    widget = Live(content=figure._asdict() | {"mailbox": mailbox.model_id})
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {WIDGET_TYPE: view}

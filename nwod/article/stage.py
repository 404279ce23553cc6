"""Put a figure before the reader: as a widget with a still beside it, or as data for the page."""

import os
from collections.abc import Callable, Mapping
from html import escape
from typing import Any, NamedTuple

from IPython.display import display

from nwod.text import markup
from nwod.web import FIGURE_TYPE, HAS_STILL, PUBLISHING, WIDGET_TYPE, built

HINT = "This is a still picture. To bring it alive, choose Run > Run All Cells."
# JupyterLab would otherwise typeset whatever stands between two dollar signs.
_NO_MATHS = 'class="mathjax_ignore"'
_TEXT = f"<span {_NO_MATHS}>"
_RECHECKS: dict[str, Callable[[], bool]] = {}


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


def recheck(name: str, is_unchanged: Callable[[], bool]) -> None:
    """A page's frames are drawn as the cell runs, and JupyterLab's after every cell has."""
    _RECHECKS[name] = is_unchanged


def changed_since() -> str:
    """The publisher asks this once the last cell has run."""
    return " ".join(name for name, is_unchanged in _RECHECKS.items() if not is_unchanged())


def present(
    figure: Figure,
    still: Mapping[str, str],
    metadata: Mapping[str, Any] | None = None,
    frame: Callable[[int], Any] | None = None,
) -> None:
    """`still` is for viewers with no kernel, and nbval compares its text."""
    if publishing():
        display({FIGURE_TYPE: figure._asdict()}, raw=True)
        return
    live = _widget(figure, frame) if figure.app else {}
    display(live | dict(still), metadata={HAS_STILL: bool(live), **(metadata or {})}, raw=True)
    if figure.caption:
        # JupyterLab drops MathML from a notebook that it does not trust, so it gets the TeX.
        words = markup.sentence(figure.caption, lambda tex: f"</span>\\({escape(tex)}\\){_TEXT}")
        legend = f"<p><em>{_TEXT}{words}</span></em></p>"
        display({"text/html": legend, "text/plain": markup.readout_text(figure.caption)}, raw=True)


def present_html(figure: Figure, text: str, hint: str = HINT) -> None:
    """A figure whose still is its own HTML."""
    hint = f"<p><em>{escape(hint)}</em></p>" if figure.app else ""
    present(
        figure, {"text/html": f"<div {_NO_MATHS}>{hint}{figure.html}</div>", "text/plain": text}
    )


def _widget(figure: Figure, frame: Callable[[int], Any] | None) -> dict[str, Any]:
    # Publishing never needs these, and they are slow to load.
    import anywidget
    import ipywidgets
    import traitlets

    class Live(anywidget.AnyWidget):
        _esm, _css = built("lab.js"), built("lab.css")
        content = traitlets.Dict().tag(sync=True)

    # If a busy browser takes two seconds to start a widget, anywidget drops all its later
    # messages. So frames travel through a plain widget.
    mailbox = ipywidgets.Widget()
    if frame:
        mailbox.on_msg(lambda _, n, __: mailbox.send({"frame": frame(n)}))
    widget = Live(content=figure._asdict() | {"mailbox": mailbox.model_id})
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {WIDGET_TYPE: view}

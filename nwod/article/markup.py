"""The HTML that figures and tables share, in JupyterLab and on the page."""

import re
from collections.abc import Mapping
from html import escape

# What a figure reports: a sentence, with **bold** where it matters, or labelled values.
Readout = str | Mapping[str, str]


def sentence(text: str) -> str:
    return re.sub(r"\*\*(.+?)\*\*", r"<strong>\1</strong>", escape(text))


def readout_html(readout: Readout) -> str:
    if isinstance(readout, str):
        return f"<p>{sentence(readout)}</p>"
    values = (
        f"<div><dt>{escape(label)}</dt><dd>{escape(str(value))}</dd></div>"
        for label, value in readout.items()
    )
    return f"<dl>{''.join(values)}</dl>"


def readout_text(readout: Readout) -> str:
    if isinstance(readout, str):
        return readout.replace("**", "")
    return "; ".join(f"{label}: {value}" for label, value in readout.items())


def scrolling(content: str, label: str) -> str:
    """A box that scrolls by itself. The page's script gives it a Tab stop while it does."""
    return f'<div class="nwod-scroll" role="group" aria-label="{escape(label)}">{content}</div>'

"""The HTML that figures and tables share, in JupyterLab and on the page."""

import os
import re
from collections.abc import Mapping
from html import escape
from urllib.parse import quote

from IPython.display import display

# Set in the kernel by `nwod publish`.
PUBLISHING = "NWOD_PUBLISHING"

# What a figure reports: a sentence, with **bold** where it matters, or labelled values.
Readout = str | Mapping[str, str]


def publishing() -> bool:
    return PUBLISHING in os.environ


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
    """A box that scrolls sideways by itself, from the keyboard too."""
    return (
        f'<div class="nwod-scroll" style="overflow-x: auto" tabindex="0" role="group" '
        f'aria-label="{escape(label)}">{content}</div>'
    )


def download(name: str, csv: str) -> str:
    return (
        f'<a class="nwod-download" download="{escape(name)}.csv" '
        f'href="data:text/csv;charset=utf-8,{quote(csv)}">Download as CSV</a>'
    )


def show_figure(name: str, kind: str, body: str, caption: str) -> None:
    html = (
        f'<figure class="nwod {kind}" id="{escape(name)}">{body}'
        f"<figcaption>{sentence(caption)}</figcaption></figure>"
    )
    display({"text/html": html, "text/plain": readout_text(caption)}, raw=True)

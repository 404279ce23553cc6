"""One notebook cell as HTML."""

from collections.abc import Mapping
from html import escape
from typing import Any

from nwod.publish import prose
from nwod.publish.outputs import Outputs
from nwod.publish.sources import LAB_ONLY, Place
from nwod.publish.templates import sealed
from nwod.publish.tex import Typesetter

# Prose that the page's switch hides along with the code.
ABOUT_CODE = "about-code"


def cell_html(place: Place, typesetter: Typesetter, metadata: Mapping[str, Any]) -> str:
    """`metadata` is the notebook's."""
    if place.tagged(LAB_ONLY) or not place.cell.source.strip():
        return ""
    html = _content(place, typesetter, metadata)
    return f'<div class="source">{html}</div>' if place.tagged(ABOUT_CODE) else html


def _content(place: Place, typesetter: Typesetter, metadata: Mapping[str, Any]) -> str:
    cell = place.cell
    view = cell.metadata.get("jupyter", {})
    if cell.cell_type != "code":
        if cell.cell_type == "markdown":
            html = str(prose.markdown(cell.source, place, typesetter))
        else:
            html = f'<pre class="printed scrolls">{escape(cell.source)}</pre>'
        return _folded("More", html) if view.get("source_hidden") else html
    outputs = "".join(map(Outputs(place, typesetter, metadata).html, cell.outputs))
    if outputs and (view.get("outputs_hidden") or cell.metadata.get("collapsed")):
        outputs = _folded("Output", outputs)
    if not view.get("source_hidden"):
        return _code(cell.source) + outputs
    # As in JupyterLab, a folded cell shows only its first line, so that line is a title.
    title, _, rest = cell.source.partition("\n")
    title, source = (title[2:], rest) if title.startswith("# ") else ("Code", cell.source)
    return outputs + _folded(title, _code(source), "folded source")


def _folded(title: str, html: str, kind: str = "folded") -> str:
    return f'<details class="{kind}"><summary>{escape(title)}</summary>{html}</details>'


def _code(source: str) -> str:
    code = sealed(prose.coloured(source, "ipython3"))
    return f'<pre class="code source scrolls"><code>{code}</code></pre>'

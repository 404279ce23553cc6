"""One notebook cell as HTML."""

import base64
import re
from collections.abc import Mapping
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from math_core import LatexToMathML
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from nwod.article.markup import scrolling, sentence
from nwod.article.stage import FIGURE_TYPE
from nwod.publish.run import without_colour
from nwod.publish.templates import render

LAB_ONLY = "lab-only"

_TEX = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)


def _maths(tex: str, options: Mapping[str, Any]) -> str:
    block = bool(options["display_mode"])
    mathml = _TEX.convert_with_local_state(tex, displaystyle=block)
    return scrolling(mathml, "Formula") if block else mathml


_MARKDOWN = (
    MarkdownIt("commonmark")
    .enable(["table", "strikethrough"])
    .use(dollarmath_plugin, renderer=_maths, double_inline=True, allow_digits=False)
    .use(amsmath_plugin, renderer=lambda tex: _maths(tex, {"display_mode": True}))
)


def cell_html(cell: NotebookNode) -> str:
    if LAB_ONLY in cell.metadata.get("tags", ()) or not cell.source.strip():
        return ""
    if cell.cell_type == "markdown":
        return str(_MARKDOWN.render(cell.source))
    if cell.cell_type != "code":
        return ""
    outputs = "".join(map(_output, cell.outputs))
    if not cell.metadata.get("jupyter", {}).get("source_hidden"):
        return _code(cell.source) + outputs
    # As in JupyterLab, a folded cell shows only its first line, so that line is a title.
    title, _, rest = cell.source.partition("\n")
    title, source = (title[2:], rest) if title.startswith("# ") else ("Code", cell.source)
    folded = f'<details class="folded"><summary>{escape(title)}</summary>{_code(source)}</details>'
    return outputs + folded


def _code(source: str) -> str:
    coloured = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))
    return f'<pre class="code" tabindex="0"><code>{coloured}</code></pre>'


def _printed(text: str) -> str:
    return scrolling(f'<pre class="printed">{escape(without_colour(text))}</pre>', "Result")


def _output(output: NotebookNode) -> str:
    if output.output_type == "stream":
        return _printed(output.text)
    data = output.get("data", {})
    if figure := data.get(FIGURE_TYPE):
        return render("figure.html", figure=figure, caption=sentence(figure["caption"]))
    if "text/html" in data:
        return str(data["text/html"])
    if "text/markdown" in data:
        return str(_MARKDOWN.render(data["text/markdown"]))
    if "text/latex" in data:
        formula = re.fullmatch(r"\s*\$+([^$]*)\$+\s*", data["text/latex"])
        if formula:
            return f'<div class="result">{_maths(formula[1], {"display_mode": True})}</div>'
        return str(_MARKDOWN.render(data["text/latex"]))
    for kind in ("image/svg+xml", "image/png", "image/jpeg"):
        if kind in data:
            image = base64.b64encode(data[kind].encode()).decode() if "svg" in kind else data[kind]
            description = escape(data.get("text/plain", "Figure"))
            return f'<img src="data:{kind};base64,{image}" alt="{description}">'
    return _printed(data["text/plain"]) if "text/plain" in data else ""

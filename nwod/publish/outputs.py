"""A cell's outputs as HTML. What a static page cannot show gets a warning."""

import base64
import json
import re
from collections.abc import Mapping
from html import escape
from typing import Any

from bs4 import BeautifulSoup

from nwod.publish import prose
from nwod.publish.sources import Place, without_colour
from nwod.publish.templates import render, sealed
from nwod.publish.tex import Typesetter
from nwod.text.markup import sentence
from nwod.web import FIGURE_TYPE, WIDGET_TYPE

_IMAGES = ["image/svg+xml", *(f"image/{kind}" for kind in ("png", "jpeg", "gif", "webp", "bmp"))]
# In JupyterLab's order of preference.
_SHOWN = ["text/html", "text/markdown", "text/latex", *_IMAGES, "application/json", "text/plain"]
_FOLDERS = re.compile(r"^(?:[A-Z]:)?[/\\][^\n:]*[/\\]([^/\\\n]+:\d+: \w*Warning)", re.MULTILINE)


class Outputs:
    def __init__(self, place: Place, typesetter: Typesetter) -> None:
        self._place, self._typesetter = place, typesetter

    def html(self, output: Mapping[str, Any]) -> str:
        if output["output_type"] == "stream":
            return self._stream(output["name"], output["text"])
        data = output.get("data", {})
        if figure := data.get(FIGURE_TYPE):
            body, ems = sealed(figure["html"]), _width_in_ems(figure["html"])
            caption = sentence(figure["caption"])
            return render("figure.html", figure=figure, body=body, ems=ems, caption=caption)
        if WIDGET_TYPE in data:
            self._place.warn(
                "its widget needs a kernel, so it is left out: for controls that work on the "
                "site, use nwod.article.explore"
            )
            return '<p class="aside widget">Here JupyterLab shows a widget, which needs Python.</p>'
        kind = next((kind for kind in _SHOWN if kind in data), None)
        if kind in (None, "text/plain") and (others := sorted(data.keys() - {kind})):
            self._place.warn(f"{others[0]} is left out: show a picture or HTML instead")
        return self._shown(kind, data, output.get("metadata", {})) if kind else ""

    def _stream(self, name: str, text: str) -> str:
        if name == "stderr":
            # Python's warnings start with a path on the publisher's own machine.
            text = re.sub(r"(?m)^\d+\.py:(?=\d+: )", "line ", _FOLDERS.sub(r"\1", text))
            first_line = text.strip().partition("\n")[0]
            self._place.warn(f"the page shows what it wrote to stderr: {first_line[:120]}")
        # As in a terminal, a carriage return starts its line again.
        return _printed(re.sub(r"[^\n]*\r(?!\n|$)", "", text))

    def _shown(self, kind: str, data: Mapping[str, Any], metadata: Mapping[str, Any]) -> str:
        content, place, typesetter = data[kind], self._place, self._typesetter
        if kind == "text/markdown":
            return str(prose.markdown(content, place, typesetter))
        if kind == "text/html":
            soup = BeautifulSoup(content, "html.parser")
            for script in soup.select("script"):
                place.warn("a script is left out, since it may need JupyterLab: show a picture")
                script.extract()
            return str(prose.typeset_all(soup, place, typesetter, strict=False))
        if kind == "text/latex":
            # SymPy's results are inline formulas in name only.
            lone = re.fullmatch(r"\s*\$([^$]+)\$\s*", content)
            soup = BeautifulSoup("", "html.parser")
            soup.append(f"$${lone[1]}$$" if lone else content)
            return f'<div class="result">{prose.typeset_all(soup, place, typesetter)}</div>'
        if kind in _IMAGES:
            return _image(kind, content, metadata.get(kind, metadata), data.get("text/plain", ""))
        return _printed(
            content if kind == "text/plain" else json.dumps(content, indent=2, ensure_ascii=False)
        )


def _width_in_ems(html: str) -> int:
    """Of a table, roughly, so that the print styles can choose a size of type at which it fits."""
    rows = [
        re.findall("([^>]*)</t[hd]>", row) for row in html.partition("<tbody>")[2].split("<tr>")
    ]
    return round(sum(0.64 * max(map(len, column)) + 0.7 for column in zip(*rows[1:]))) or 1


def _printed(text: str) -> str:
    return f'<pre class="printed scrolls">{escape(without_colour(text))}</pre>'


def _image(kind: str, content: str, metadata: Mapping[str, Any], text: str) -> str:
    data = base64.b64encode(content.encode()).decode() if "svg" in kind else content.strip()
    size = "".join(
        f' {side}="{escape(str(metadata[side]))}"'
        for side in ("width", "height")
        if side in metadata
    )
    # The text beside a picture is mostly the repr of an object.
    description = metadata.get("alt") or (text if text and text[0] != "<" else "Picture")
    return f'<img class="output" src="data:{kind};base64,{data}" alt="{escape(description)}"{size}>'

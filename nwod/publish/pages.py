"""Executed notebooks as linked pages, and the files that they share."""

import base64
import mimetypes
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

import matplotlib
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont
from math_core import LatexError
from nbformat import NotebookNode

from nwod.article import bundle
from nwod.article.markup import scrolling
from nwod.errors import PublishError
from nwod.publish.cells import cell_html
from nwod.publish.run import cell_error
from nwod.publish.templates import HERE, render

_FONT = "STIXTwoMath-Regular.ttf"


class Page(NamedTuple):
    file: str
    title: str
    summary: str
    body: str


def assets() -> dict[str, bytes]:
    font = Path(str(distribution("ziamath").locate_file(f"ziamath/fonts/{_FONT}")))
    with TTFont(font) as opened:
        # The font's own copyright, trademark and licence notices.
        notices = "\n\n".join(str(opened["name"].getDebugName(entry)) for entry in (0, 7, 13))
    # The font only names its licence. Matplotlib has the full text, for the older STIX fonts.
    older = Path(matplotlib.get_data_path(), "fonts", "ttf", "LICENSE_STIX").read_text("utf-8")
    licence = older[older.index("SIL OPEN FONT LICENSE") :]
    return {
        "nwod.css": (HERE / "site.css").read_bytes() + bundle.stylesheet().encode(),
        "nwod.js": f'"use strict";{{\n{bundle.joined(HERE / "scripts" / "page.js")}}}'.encode(),
        _FONT: font.read_bytes(),
        "font-licence.txt": f"{_FONT}\n\n{notices}\n\n{licence}".encode(),
    }


def page_names(paths: Iterable[Path]) -> dict[str, str]:
    """Notebook file -> page file."""
    return {p.name: f"{p.stem}.html" if place else "index.html" for place, p in enumerate(paths)}


def pages(notebooks: Mapping[Path, NotebookNode]) -> dict[str, bytes]:
    names = page_names(notebooks)
    article = [_page(path, notebook, names) for path, notebook in notebooks.items()]
    return {
        page.file: render("page.html", page=page, pages=article, place=place).encode()
        for place, page in enumerate(article)
    }


def _page(path: Path, notebook: NotebookNode, names: Mapping[str, str]) -> Page:
    soup = BeautifulSoup("", "html.parser")
    for index, cell in enumerate(notebook.cells):
        try:
            part = BeautifulSoup(cell_html(cell), "html.parser")
            _embed_images(part, cell, path.parent)
        except (LatexError, OSError) as error:
            raise cell_error(path, index, cell, str(error)) from None
        soup.extend(list(part.contents))
    _link_chapters(soup, names)
    _name_headings(soup)
    _number_figures(soup, path)
    for table in soup.select("table:not(.nwod table)"):
        table.wrap(BeautifulSoup(scrolling("", "Table"), "html.parser").select("div")[0])
    title, opening = soup.select_one("h1"), soup.select_one("h1 + p")
    return Page(
        names[path.name],
        title.get_text() if title else path.stem,
        " ".join(opening.get_text().split()) if opening else "",
        str(soup),
    )


def _embed_images(part: BeautifulSoup, cell: NotebookNode, folder: Path) -> None:
    for image in part.select("img[src]"):
        address = urlsplit(str(image["src"]))
        name = unquote(address.path)
        if address.scheme == "attachment" and name in cell.get("attachments", {}):
            kind, data = next(iter(cell.attachments[name].items()))
        elif not address.scheme and not address.netloc:
            kind = mimetypes.guess_type(name)[0]
            data = base64.b64encode((folder / name).read_bytes()).decode()
        else:
            continue
        image["src"] = f"data:{kind};base64,{data}"


def _link_chapters(soup: BeautifulSoup, names: Mapping[str, str]) -> None:
    for link in soup.select("a[href]"):
        target, mark, fragment = str(link["href"]).partition("#")
        if page := names.get(unquote(target).removeprefix("./")):
            # JupyterLab cannot follow a link with a query, so notebooks put settings after the #.
            query = f"?{fragment}" if "=" in fragment else ""
            link["href"] = (
                quote(page) + query + mark + (fragment.partition(".")[0] if query else fragment)
            )


def _name_headings(soup: BeautifulSoup) -> None:
    """JupyterLab's own anchors, so that one link serves both."""
    for heading in soup.select("h1, h2, h3, h4, h5, h6"):
        heading.attrs.setdefault("id", heading.get_text().replace(" ", "-"))


def _number_figures(soup: BeautifulSoup, path: Path) -> None:
    number = re.match(r"0*([1-9]\d*)-", path.name)
    chapter = f"{number[1]}." if number else ""
    counts: Counter[str] = Counter()
    seen = set()
    for figure in soup.select("figure.nwod"):
        if figure["id"] in seen:
            raise PublishError(
                f"{path.name} has two figures named {figure['id']}, and links could not tell "
                "them apart: rename one"
            )
        seen.add(figure["id"])
        if not figure.figcaption:
            continue
        kind = "Table" if "nwod-table" in figure["class"] else "Figure"
        counts[kind] += 1
        label = soup.new_tag("a", href=f"#{figure['id']}", attrs={"class": "number"})
        label.string = f"{kind} {chapter}{counts[kind]}."
        figure.select("figcaption")[0].insert(0, label, " ")

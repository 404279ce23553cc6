"""A cell's links and pictures, made to work away from the notebooks' folder."""

import base64
import mimetypes
from collections.abc import Collection, Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Tag

from nwod.publish.sources import Place, title_of

# Python's own table, since Windows would answer from its registry.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("image/webp", ".webp")


class Target(NamedTuple):
    """A page, and the anchors on it."""

    file: str
    anchors: Collection[str]


class Linker:
    def __init__(self, targets: Mapping[str, Target], taken: Collection[str]) -> None:
        """`targets` has a page for each notebook's file name. `taken` are the site's own files."""
        self._targets, self._taken = targets, {name.lower() for name in taken}
        # The linked files to copy, by their paths in the site.
        self.files: dict[str, bytes] = {}

    def mend(self, part: BeautifulSoup, place: Place) -> None:
        for tag in part.select("a[href], :is(img, audio, video, source, iframe)[src]"):
            attribute = "href" if tag.name == "a" else "src"
            try:
                tag[attribute] = self._mended(tag, str(tag[attribute]), place)
            except (LookupError, ValueError) as problem:
                place.warn(f"the link to {str(tag[attribute])[:80]} is dead: {problem.args[0]}")

    def _mended(self, tag: Tag, link: str, place: Place) -> str:
        address = urlsplit(link)
        name = unquote(address.path)
        if address.scheme == "attachment":
            for kind, data in place.cell.get("attachments", {}).get(name, {}).items():
                if tag.name == "a":
                    tag["download"] = name
                return f"data:{kind};base64,{data}"
            raise LookupError("the cell has no such attachment")
        if address.scheme or address.netloc:
            if tag.name != "a" and address.scheme != "data":
                place.warn(f"{link[:80]} will not show offline: put the file beside the notebook")
            return link
        if tag.name == "a" and (not name or name.lower().endswith(".ipynb")):
            # A heading may hold a question mark, which is no query.
            page = self._page(name or place.path.name, link.partition("#")[2], here=not name)
            if page is not None:
                return f"?{address.query}{page}" if address.query and not name else page
        if name.lower() in self._taken:
            if (place.path.parent / name).is_file():
                raise LookupError("the site has a file of its own by that name, so rename yours")
            return link
        source = place.path.parent / name
        if not source.is_file():
            raise LookupError("there is no such chapter or file beside the notebook")
        if tag.name == "img":
            data = base64.b64encode(source.read_bytes()).decode()
            return f"data:{_TYPES.guess_type(name)[0]};base64,{data}"
        return (
            self._copied(source, place.path.parent)
            + "#" * bool(address.fragment)
            + address.fragment
        )

    def _page(self, notebook: str, fragment: str, *, here: bool) -> str | None:
        path = PurePosixPath(notebook)
        renumbered = (
            t for name, t in self._targets.items() if title_of(name) == title_of(notebook)
        )
        target = self._targets.get(path.name) or next(renumbered, None)
        if not target or len(path.parts) > 1:
            return None
        # JupyterLab cannot follow a link with a query, so notebooks put settings after the #.
        query = ""
        if "=" in fragment and unquote(fragment) not in target.anchors:
            query, fragment = f"?{fragment}", fragment.partition(".")[0]
        if fragment and unquote(fragment) not in target.anchors:
            raise LookupError(f"{path.name} has no such heading or figure")
        return (
            ("" if here else quote(target.file)) + query + "#" * bool(fragment or here) + fragment
        )

    def _copied(self, source: Path, folder: Path) -> str:
        if not source.resolve().is_relative_to(folder.resolve()):
            raise LookupError(
                "only files inside the notebooks' folder are copied, so move it there"
            )
        name = source.resolve().relative_to(folder.resolve()).as_posix()
        if name.lower() in self._taken:
            raise LookupError("the site has a file of its own by that name, so rename yours")
        self.files[name] = source.read_bytes()
        return quote(name)

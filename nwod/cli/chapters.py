"""Keep a reader's own copies of the chapters in step with the shipped ones."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from importlib.metadata import version
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from nwod.errors import PublishError
from nwod.publish import sources
from nwod.publish.sources import title_of

# Chapter -> a digest of the shipped text that the reader was given.
RECORD = ".nwod-chapters.json"
KEPT = "replaced"

# Release -> file name -> its cells' digests, for folders that have no record.
_EARLIER: dict[str, dict[str, str]] = json.loads(
    Path(__file__).with_name("earlier.json").read_bytes()
)


class _Text(NamedTuple):
    """Digests of a notebook's text alone, which running and saving do not change."""

    whole: str
    cells: list[str]

    @classmethod
    def of(cls, path: Path) -> "_Text":
        texts = []
        with suppress(PublishError):
            texts = [cell.source for cell in sources.read(path).cells]
        whole, *cells = (
            hashlib.sha256(t.encode()).hexdigest() for t in [json.dumps(texts), *texts]
        )
        return cls(whole, [cell[:8] for cell in cells])


class Copy(NamedTuple):
    """A file that is known to be a shipped chapter."""

    path: Path
    edited: bool
    outdated: bool


class Change(NamedTuple):
    new: Path
    # The copy that it replaced, and where that now is.
    old: Copy | None = None
    kept: Path | None = None


def _release(number: str) -> list[int]:
    return [int(part) for part in number.split(".")[:3] if part.isdigit()]


class ReadersFolder:
    """A chapter is given once. If it is then renamed or deleted, it stays that way."""

    def __init__(self, path: Path) -> None:
        self._path, shipped = path, sources.shipped()
        is_checkout = path.resolve() == shipped[0].parent.resolve()
        self._shipped = {} if is_checkout else {title_of(p.name): p for p in shipped}
        self._given, self._release = self._read_record()
        has_record = bool(self._given)
        self._copies = {title: copy for title in self._shipped if (copy := self._find(title))}
        # Version 0.1 gave out all its chapters, and kept no record.
        first = {title_of(name): self._path / name for name in _EARLIER["0.1"]}
        here = sum(copy.outdated and copy.path == first.get(t) for t, copy in self._copies.items())
        if not has_record and here > len(first) / 2:
            self._given = dict.fromkeys(first, "0.1") | self._given

    def _read_record(self) -> tuple[dict[str, str], str]:
        record, ours = self._path / RECORD, version("nwod")
        if not record.exists():
            return {}, ours
        try:
            kept = json.loads(record.read_bytes())
            return dict(kept["chapters"].items()), max(kept.get("release", ""), ours, key=_release)
        except (ValueError, KeyError, TypeError, AttributeError):
            raise PublishError(
                f"{record} is damaged: delete it. Your notebooks will not be touched"
            ) from None

    def _find(self, title: str) -> Copy | None:
        """Under a name that the chapter has had, and either on record or with some of its cells."""
        source = self._shipped[title]
        now, formerly = _Text.of(source), sources.former_names(sources.read(source))
        earlier = [
            cells.split()
            for files in _EARLIER.values()
            for name, cells in files.items()
            if title_of(name) == title
        ]
        paths = (self._path / f"{name}.ipynb" for name in (source.stem, *formerly))
        texts = {path: _Text.of(path) for path in paths if path.is_file()}
        if not texts:
            return None
        shared, path, cells = max(
            (
                (len({*cells} & {*text.cells}), path, cells)
                for path, text in texts.items()
                for cells in (now.cells, *earlier)
            ),
            key=lambda match: match[0],
        )
        if not shared and title not in self._given:
            return None
        given = self._given.setdefault(title, now.whole if cells == now.cells else "earlier")
        is_behind = now.whole not in (given, texts[path].whole) and self._release == version("nwod")
        return Copy(path, texts[path].cells != cells and texts[path].whole != given, is_behind)

    def _target(self, title: str) -> Path:
        return self._path / self._shipped[title].name

    def _is_blocked(self, title: str) -> bool:
        target, copy = self._target(title), self._copies.get(title)
        return (target.exists() or target.is_symlink()) and not (copy and copy.path == target)

    def outdated(self) -> list[Path]:
        """The reader's copies of chapters whose shipped text has changed since."""
        return [copy.path for copy in self._copies.values() if copy.outdated]

    def blocked(self) -> list[Path]:
        """The reader's own files that have the name of a chapter which is still to be given."""
        waiting = [*self._new(), *(title_of(path.name) for path in self.outdated())]
        return [self._target(title) for title in waiting if self._is_blocked(title)]

    def absent(self) -> list[Path]:
        """The chapters that were given, and then renamed or deleted."""
        return [
            self._target(t) for t in self._shipped if t in self._given and t not in self._copies
        ]

    def _new(self) -> list[str]:
        return [title for title in self._shipped if title not in self._given]

    def update(self, names: Iterable[str] = (), *, every: bool = False) -> list[Change]:
        """Give the new chapters, those named, and with `every` all that are outdated."""
        asked = [title_of(name) for name in names]
        for title in asked:
            if title not in self._shipped:
                known = ", ".join(path.name for path in self._shipped.values())
                raise PublishError(
                    f"no shipped chapter is called {title}: choose from {known}"
                    if known
                    else "these are the shipped notebooks themselves: update them with git"
                )
            if self._is_blocked(title):
                raise PublishError(f"{self._target(title)} is a file of your own: rename it first")
        others = [*self._new(), *(title_of(path.name) for path in self.outdated() if every)]
        titles = [t for t in self._shipped if t in asked + others and not self._is_blocked(t)]
        return self._give(titles) if titles else []

    def _give(self, titles: list[str]) -> list[Change]:
        """All of them or, if anything fails or is interrupted, none."""
        given = self._given | {title: _Text.of(self._shipped[title]).whole for title in titles}
        record = {"version": 1, "release": self._release, "chapters": given}
        self._path.mkdir(parents=True, exist_ok=True)
        changes = []
        with TemporaryDirectory(prefix=".nwod-", dir=self._path) as aside, ExitStack() as undo:

            def create(path: Path, content: bytes) -> Path:
                if not path.parent.exists():
                    path.parent.mkdir()
                    undo.callback(path.parent.rmdir)
                with path.open("xb") as file:
                    undo.callback(path.unlink)
                    file.write(content)
                return path

            def remove(path: Path) -> None:
                undo.callback(path.replace(Path(aside) / path.name).replace, path)

            for title in titles:
                old, kept = self._copies.get(title), None
                if old:
                    # Its content, since a link might not work from another folder.
                    kept = create(self._spare_name(old.path), old.path.read_bytes())
                    remove(old.path)
                new = create(self._target(title), self._shipped[title].read_bytes())
                changes.append(Change(new, old, kept))
            if (self._path / RECORD).exists():
                remove(self._path / RECORD)
            create(self._path / RECORD, json.dumps(record).encode())
            undo.pop_all()
        self._given = given
        self._copies |= {title: Copy(self._target(title), False, False) for title in titles}
        return changes

    def _spare_name(self, path: Path) -> Path:
        names = (f"{path.stem}{f'-{n}' * (n > 1)}{path.suffix}" for n in count(1))
        return next(spare for name in names if not (spare := self._path / KEPT / name).exists())

"""Find the article's notebooks, and keep a reader's own copies in step with the shipped ones."""

import hashlib
import json
import shutil
from pathlib import Path

from nwod.errors import PublishError
from nwod.publish import sources
from nwod.publish.sources import title_of

FOLDER = "notebooks"
# Chapter -> a digest of the shipped version that the reader was given.
RECORD = ".nwod-chapters.json"
KEPT = "replaced"

# Version 0.1 gave these out, and kept no record.
_FIRST_CHAPTERS = (
    *("calculator", "one-die", "the-pool", "reading-the-odds", "variants", "which-bonus"),
    *("against-others-and-time", "attribute-table", "pools-against-tables"),
    *("errata-and-references", "odds-sheet"),
)


def in_folder(folder: Path) -> list[Path]:
    """The notebooks in reading order. The first is the front page."""
    found = [path for path in folder.glob("[!.]*") if path.suffix.lower() == ".ipynb"]
    # By stem, so that "a" comes before JupyterLab's "a-Copy1".
    return sorted(filter(Path.is_file, found), key=lambda p: (p.stem.lower() != "index", p.stem))


def shipped() -> list[Path]:
    package = Path(__file__).parent.parent
    # A wheel carries them inside the package; a checkout has them beside it.
    return in_folder(package / FOLDER) or in_folder(package.parent / FOLDER)


def home() -> Path:
    """The folder that holds `notebooks`. JupyterLab's terminal opens one level further in."""
    inside = Path.cwd().name == FOLDER and in_folder(Path()) and not Path(FOLDER).is_dir()
    return Path("..") if inside else Path()


def _digest(path: Path) -> str:
    """Of the text alone, which running and saving do not change."""
    try:
        text = json.dumps([cell.source for cell in sources.read(path).cells])
    except PublishError:
        return "unreadable"
    return hashlib.sha256(text.encode()).hexdigest()


class ReadersFolder:
    """A chapter is given once. If it is then renamed or deleted, it stays that way."""

    def __init__(self, path: Path) -> None:
        self._path = path
        is_checkout = path.resolve() == shipped()[0].parent.resolve()
        self._shipped = {} if is_checkout else {title_of(p.name): p for p in shipped()}
        # Of two files with one title, the first counts.
        self._own = {title_of(p.name): p for p in reversed(in_folder(path))}
        self._given = self._read_record()

    def _read_record(self) -> dict[str, str]:
        record = self._path / RECORD
        if not record.exists():
            from_first_release = self._own.keys() & set(_FIRST_CHAPTERS)
            return dict.fromkeys(_FIRST_CHAPTERS, "0.1") if from_first_release else {}
        try:
            return dict(json.loads(record.read_bytes())["chapters"].items())
        except (ValueError, KeyError, TypeError, AttributeError):
            raise PublishError(
                f"{record} is damaged: delete it. Your notebooks will not be touched"
            ) from None

    def _give(self, title: str) -> Path:
        source = self._shipped[title]
        copy = self._path / source.name
        self._path.mkdir(parents=True, exist_ok=True)
        with copy.open("xb") as file:
            file.write(source.read_bytes())
        self._own[title], self._given[title] = copy, _digest(source)
        (self._path / RECORD).write_text(json.dumps({"version": 1, "chapters": self._given}))
        return copy

    def add_new(self) -> list[Path]:
        known = self._given.keys() | self._own.keys()
        return [self._give(title) for title in self._shipped if title not in known]

    def outdated(self) -> list[Path]:
        """The reader's copies of chapters whose shipped text has changed since."""
        return [
            self._own[title]
            for title, source in self._shipped.items()
            if title in self._own
            and _digest(source) not in (self._given.get(title), _digest(self._own[title]))
        ]

    def update(self, names: list[str]) -> list[tuple[Path, Path | None]]:
        """Give these chapters afresh: each new copy, and where the reader's own was put."""
        titles = dict.fromkeys(map(title_of, names))
        for title in titles.keys() - self._shipped.keys():
            known = ", ".join(path.name for path in self._shipped.values())
            raise PublishError(
                f"no shipped chapter is called {title}: choose from {known}"
                if known
                else "these are the shipped notebooks themselves: update them with git"
            )
        kept = [self._keep(self._own[title]) if title in self._own else None for title in titles]
        return [(self._give(title), old) for title, old in zip(titles, kept)]

    def _keep(self, path: Path) -> Path:
        folder, number = self._path / KEPT, 1
        folder.mkdir(exist_ok=True)
        target = folder / path.name
        while target.exists():
            number += 1
            target = folder / f"{path.stem}-{number}{path.suffix}"
        return Path(shutil.move(path, target))

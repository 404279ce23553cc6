"""Find the article's notebooks, and hand a reader their own copies."""

from contextlib import suppress
from pathlib import Path


def in_folder(folder: Path) -> list[Path]:
    """The notebooks in reading order. The first is the front page."""
    found = (path for path in folder.glob("*.ipynb") if not path.name.startswith("."))
    return sorted(found, key=lambda path: (path.stem.lower() != "index", path.name))


def shipped() -> list[Path]:
    package = Path(__file__).parent.parent
    # A wheel carries them inside the package; a checkout has them beside it.
    return in_folder(package / "notebooks") or in_folder(package.parent / "notebooks")


def copy_missing(folder: Path) -> list[Path]:
    """Copy each shipped notebook that the folder lacks, and return the new copies."""
    folder.mkdir(parents=True, exist_ok=True)
    copied = []
    for source in shipped():
        content, target = source.read_bytes(), folder / source.name
        with suppress(FileExistsError), target.open("xb") as file:
            file.write(content)
            copied.append(target)
    return copied

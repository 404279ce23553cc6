"""What each notebook gave when it last ran, kept for `nwod publish --reuse`."""

import hashlib
import json
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import nbformat
from nbformat import NotebookNode

FOLDER = ".nwod-cache"
_PACKAGE = Path(__file__).parent.parent


def _digest(folder: Path, skip: Path | None = None) -> dict[str, str]:
    """Each file in the folder, but for hidden ones and Python's own."""
    found = {}
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "__pycache__")) or path.resolve() == skip:
            continue
        if path.is_file():
            found[path.name] = hashlib.sha256(path.read_bytes()).hexdigest()
        elif path.is_dir() and not folder.resolve().is_relative_to(path.resolve()):
            found |= {f"{path.name}/{name}": text for name, text in _digest(path, skip).items()}
    return found


class Runs:
    """A run stands while its code, the files beside it, the package and the libraries do."""

    def __init__(self, folder: Path, notebooks: Path, site: Path) -> None:
        self._folder = folder
        self._beside = _digest(notebooks, skip=site.resolve())
        libraries = [path.name for place in sys.path for path in Path(place).glob("*.dist-info")]
        # Scripts, styles and templates are applied after the notebooks have run.
        package = [item for item in _digest(_PACKAGE).items() if item[0].endswith((".py", ".json"))]
        self._shared = [sys.version, sorted(libraries), package]

    def _key(self, notebook: NotebookNode) -> str:
        # Warnings name a cell by its number, so that counts too.
        code = [
            (number, cell.source, cell.metadata.get("tags"))
            for number, cell in enumerate(notebook.cells)
            if cell.cell_type == "code"
        ]
        # Another notebook counts only where the code names it, as `%run` does, and not in a link.
        named = re.sub(r"[\w-]+\.ipynb#", "", "\n".join(source for _, source, _ in code))
        beside = [
            (name, digest)
            for name, digest in self._beside.items()
            if not name.lower().endswith(".ipynb") or Path(name).stem in named
        ]
        return hashlib.sha256(json.dumps([self._shared, code, beside]).encode()).hexdigest()

    def restore(self, path: Path, notebook: NotebookNode) -> list[str] | None:
        """Fill in the outputs and give the run's warnings, or None if it has to run again."""
        with suppress(OSError, ValueError, LookupError, TypeError):
            kept = json.loads((self._folder / f"{path.name}.json").read_bytes())
            if kept["key"] == self._key(notebook):
                for cell, outputs in zip(notebook.cells, kept["outputs"]):
                    if cell.cell_type == "code":
                        cell.outputs = nbformat.from_dict(outputs)
                return list(kept["warnings"])
        return None

    def keep(self, path: Path, notebook: NotebookNode, warnings: Iterable[str]) -> None:
        kept = {
            "key": self._key(notebook),
            "outputs": [cell.get("outputs") for cell in notebook.cells],
            "warnings": list(warnings),
        }
        # Where nothing can be kept, the notebook will just run again.
        with suppress(OSError):
            self._folder.mkdir(exist_ok=True)
            (self._folder / ".gitignore").write_bytes(b"*\n")
            (self._folder / f"{path.name}.json").write_bytes(json.dumps(kept).encode())

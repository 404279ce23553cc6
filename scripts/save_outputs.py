"""Run the named notebooks, or all of them, and save their outputs for nbval to compare."""

import sys
from pathlib import Path

import nbformat

from nwod.cli import chapters
from nwod.publish.run import run_all


def main() -> None:
    paths = [Path(name) for name in sys.argv[1:]] or chapters.in_folder(Path("notebooks"))
    for path, notebook in run_all(paths, print, publishing=False).items():
        notebook.metadata.language_info = {"name": "python"}
        for cell in notebook.cells:
            for output in cell.get("outputs", []):
                # A saved widget has no kernel behind it, and would hide the still picture.
                output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
        nbformat.write(notebook, path)


if __name__ == "__main__":
    main()

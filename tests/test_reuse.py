"""`nwod publish --reuse` runs what has changed, and gives the site that a plain publish would."""

from concurrent.futures import ThreadPoolExecutor

import nbformat
from browsing import contents, write_notebook
from nbformat.v4 import new_code_cell, new_markdown_cell

from nwod.publish import reuse
from nwod.publish.build import publish


def test_only_what_changed_runs_again(tmp_path, monkeypatch):
    folder, package = tmp_path / "notebooks", tmp_path / "package"
    paths = [folder / "a-first.ipynb", folder / "b-second.ipynb"]
    warns = "import sys; print(open('data.txt').read(), file=sys.stderr)"
    write_notebook(paths[0], new_markdown_cell("# A"), new_code_cell(warns))
    write_notebook(paths[1], new_markdown_cell("# B"), new_code_cell("print('two')"))
    (folder / "data.txt").write_text("one")
    package.mkdir()
    monkeypatch.setattr(reuse, "_PACKAGE", package)

    def ran(reusing=True):
        said, warned = [], []
        arguments = paths, tmp_path / "site", said.append, warned.append, tmp_path / "kept", reusing
        # The browser tests keep an event loop running in this thread.
        with ThreadPoolExecutor() as thread:
            thread.submit(publish, *arguments).result()
        assert len(warned) == 1
        return "".join(sorted(line[6] for line in said if line.startswith("[")))

    def change(path, cell, source):
        notebook = nbformat.read(path, 4)
        notebook.cells[cell].source = source
        nbformat.write(notebook, path)

    assert (ran(), ran()) == ("ab", "")
    change(paths[0], 0, "# New words")
    change(paths[1], 1, "print('three')")
    assert ran() == "b"
    reused = contents(tmp_path / "site")
    assert ran(reusing=False) == "ab" and contents(tmp_path / "site") == reused
    (tmp_path / "kept" / "b-second.ipynb.json").write_text("damaged")
    assert ran() == "b"
    change(paths[1], 1, "print('a-first.ipynb#Section')")
    assert ran() == "b"
    change(paths[0], 0, "# Words that the other links to")
    assert ran() == ""
    change(paths[1], 1, "print(len(open('a-first.ipynb').read()))")
    assert ran() == "b"
    change(paths[0], 0, "# Words that the other reads")
    assert ran() == "b"
    for file in (folder / "data.txt", package / "rules.py"):
        file.write_text("changed")
        assert ran() == "ab"

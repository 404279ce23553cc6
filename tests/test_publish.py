"""`nwod publish` on a reader's own notebooks."""

import json
import subprocess
import sys

import nbformat
import pytest
from browsing import with_broken_kernel
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from nwod.errors import PublishError
from nwod.publish.folder import MANIFEST, SiteFolder


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mes dés" / "notebooks").mkdir(parents=True)
    return tmp_path / "mes dés"


def write(folder, name, *cells):
    kernel = {"name": "someone-elses", "display_name": "Other"}
    notebook = new_notebook(cells=list(cells), metadata={"kernelspec": kernel})
    nbformat.write(notebook, folder / "notebooks" / name)


def nwod(folder, *arguments):
    return subprocess.run(
        [sys.executable, "-m", "nwod", *arguments],
        cwd=folder,
        env=with_broken_kernel(folder.parent / "jupyter"),
        capture_output=True,
        encoding="utf-8",
    )


def contents(site):
    return {path.name: path.read_bytes() for path in site.iterdir()}


def test_a_readers_own_chapters_are_published_afresh(folder):
    stale = new_code_cell("print('<b>fresh</b>')")
    stale.outputs = [nbformat.v4.new_output("stream", text="stale")]
    front = new_markdown_cell("# Mine & <i>more</i>\n[Go](<1-à deux.ipynb#Two>) for $5 or $6")
    write(folder, "0-front.ipynb", front, stale)
    (folder / "notebooks" / "dot.svg").write_text("<svg xmlns='http://www.w3.org/2000/svg'/>")
    write(
        folder,
        "1-à deux.ipynb",
        new_markdown_cell(
            "# Two\n![A dot](dot.svg)\n$$\\begin{aligned}a&=1\\\\b&=2\\end{aligned}$$"
        ),
        new_code_cell("from nwod import pool\npool(2)"),
        new_code_cell("import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()"),
    )
    result = nwod(folder, "publish", "out put/é")
    assert result.returncode == 0 and "[2/2]" in result.stdout and result.stderr == ""
    pages = contents(folder / "out put" / "é")
    index, second = (
        BeautifulSoup(pages[n], "html.parser") for n in ("index.html", "1-à deux.html")
    )
    assert index.select_one(".printed").text == "<b>fresh</b>\n"
    assert index.select_one("main a")["href"] == "1-%C3%A0%20deux.html#Two"
    assert "for $5 or $6" in index.main.text and index.title.text == "Mine & more"
    assert "37.80%" in second.select_one("table").text and len(second.select("mtr")) == 2
    assert [image["src"][:14] for image in second.select("img")] == [
        "data:image/svg",
        "data:image/png",
    ]


FAILING_VIEW = """from nwod.article import Chart, Slider, explore
def view(ax, n): return str(1 / (n - 3))
explore(view, "", Chart("x", "y", (0, 1)), n=Slider("n", 0, 5, 0))"""


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (new_code_cell("1 / 0"), "ZeroDivisionError"),
        (new_code_cell(FAILING_VIEW), "ZeroDivisionError"),
        (new_code_cell("import nwod\nnwod.P(10**4, 1)"), "4300 digits"),
        (new_code_cell("import os\nos._exit(1)"), "Python stopped"),
        (new_markdown_cell(r"$\nosuchcommand$"), "nosuchcommand"),
    ],
)
def test_a_failing_cell_is_named_and_the_previous_site_stays_whole(folder, cell, cause):
    SiteFolder(folder / "site").write({"index.html": b"yesterday", "old.html": b"too"})
    before = contents(folder / "site")
    write(folder, "01-broken.ipynb", new_markdown_cell("# Title"), cell)
    result = nwod(folder, "publish")
    assert result.returncode == 1
    assert "nwod publish: 01-broken.ipynb, cell 2" in result.stderr and cause in result.stderr
    assert contents(folder / "site") == before


@pytest.mark.parametrize("text", ["", "not json", "[1]", '{"nbformat": 4, "cells": 3}', None])
def test_a_damaged_or_missing_notebook_is_explained(folder, text):
    if text is not None:
        (folder / "notebooks" / "a.ipynb").write_text(text)
    result = nwod(folder, "publish")
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert ("holds no notebook" if text is None else "a.ipynb is not a notebook") in result.stderr


def test_only_the_sites_own_unchanged_files_are_removed(tmp_path):
    site = SiteFolder(tmp_path)
    site.write({"index.html": b"1", "dropped.html": b"1", "edited.html": b"1"})
    (tmp_path / "CNAME").write_text("mine")
    (tmp_path / "edited.html").write_text("mine")
    site.write({"index.html": b"2"})
    kept = contents(tmp_path)
    assert json.loads(kept.pop(MANIFEST))["version"] == 1
    assert kept == {"index.html": b"2", "CNAME": b"mine", "edited.html": b"mine"}


def test_someone_elses_file_is_never_replaced(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(PublishError, match="index.html is in the way"):
        SiteFolder(tmp_path).write({"index.html": b"ours"})
    with pytest.raises(PublishError, match="is a file: name a folder"):
        SiteFolder(tmp_path / "index.html" / "site").write({})
    assert contents(tmp_path) == {"index.html": b"mine"}


@pytest.mark.parametrize("command", ["publish", "lab"])
def test_help(folder, command):
    result = nwod(folder, command, "--help")
    assert result.returncode == 0 and f"usage: nwod {command}" in result.stdout

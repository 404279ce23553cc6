"""The package installed away from the checkout, as a reader would have it."""

import subprocess
import sys

import pytest
from browsing import (
    PAGES,
    ROOT,
    jupyterlab,
    lab_command,
    open_published,
    run_all_cells,
    set_number,
    with_broken_kernel,
)
from playwright.sync_api import expect

pytestmark = pytest.mark.install


def wheel(folder):
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps"]
    subprocess.run([*pip, "--wheel-dir", folder, ROOT], check=True)
    return next(folder.glob("nwod-*.whl"))


def git_url(_folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_publish_and_lab_in_an_empty_folder(page, tmp_path, source):
    environment, folder = tmp_path / "mon env é", tmp_path / "dossier vide é"
    folder.mkdir()
    python = environment / "bin" / "python"
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", source(tmp_path)], check=True)

    command = [environment / "bin" / "nwod", "publish"]
    subprocess.run(command, cwd=folder, env=with_broken_kernel(tmp_path), check=True)
    moved = {"09-errata-and-references.html", "10-odds-sheet.html"}
    assert {path.name for path in (folder / "site").glob("*.html")} == {*PAGES, *moved}
    open_published(page, folder / "site" / "index.html")
    set_number(page, "Dice", 2)
    expect(page.locator(".nwod-answer")).to_contain_text("51.0%")

    with jupyterlab(folder, python) as address:
        page.goto(address.format(""))
        run_all_cells(page)
        expect(page.locator(".nwod-answer")).to_contain_text("83.2%", timeout=60_000)
        lab_command(page, "docmanager:save")
        page.goto("about:blank")
    assert len(list((folder / "notebooks").glob("*.ipynb"))) == len(PAGES)
    saved = (folder / "notebooks" / "00-calculator.ipynb").read_text("utf-8")
    assert "pygments_lexer" in saved and "widget-view" not in saved

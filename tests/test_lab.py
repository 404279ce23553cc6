"""The notebooks in a real JupyterLab."""

import pytest
from browsing import NOTEBOOKS, jupyterlab, run_all_cells
from playwright.sync_api import expect

from nwod import RollTable, pool
from nwod.cli import chapters
from nwod.text.numbers import percent


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("mes dés")) as address:
        yield address


def test_lab_opens_on_the_calculator_and_its_controls_work(page, lab):
    page.goto(lab.format(""))
    expect(page.locator(".jp-OutputArea img")).to_be_visible(timeout=60_000)
    run_all_cells(page)
    success = page.locator(".nwod-readout dl div", has_text="Any success").locator("dd")
    exceptional = page.locator(".nwod-readout dl div", has_text="Exceptional").locator("dd")
    expect(success).to_have_text(percent(pool(5).at_least(1)), timeout=30_000)
    page.get_by_role("slider").press("ArrowRight")
    expect(success).to_have_text(percent(pool(6).at_least(1)))
    page.get_by_label("Again", exact=True).select_option(label="no extra dice")
    page.get_by_label("Rote", exact=True).check()
    expect(exceptional).to_have_text(percent(pool(6, again=None, rote=True).at_least(5)))

    page.get_by_role("link", name="Chapter 1").click()
    expect(page.get_by_role("heading", name="The rules")).to_be_visible(timeout=30_000)


def test_a_table_preset_is_one_click_away(page, lab):
    page.set_viewport_size({"width": 1280, "height": 9000})
    page.goto(lab.format("lab/workspaces/table/tree/notebooks/07-attribute-table.ipynb"))
    run_all_cells(page)
    page.get_by_role("button", name="Roll vs. Position").click(timeout=60_000)
    last_row = page.locator(".jupyter-widgets .nwod-grid tbody tr").last.locator("th, td")
    expect(last_row).to_have_text(["standing", *map(str, RollTable(24, 0, 8).grid()[-1])])


def test_copying_never_overwrites_a_readers_edits(tmp_path):
    edited = tmp_path / NOTEBOOKS[1].name
    edited.write_text("my notes")
    assert len(chapters.copy_missing(tmp_path)) == len(NOTEBOOKS) - 1
    assert chapters.copy_missing(tmp_path) == []
    assert edited.read_text() == "my notes"

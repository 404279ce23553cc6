"""The notebooks in a real JupyterLab."""

import re
import subprocess
import sys

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import (
    SLOW_WIDGET,
    downloaded,
    jupyterlab,
    lab_command,
    run_all_cells,
    set_number,
    slider,
    wait_for_kernel,
    write_notebook,
)
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from nwod import P, RollTable, contest, pool
from nwod.text.numbers import percent
from nwod.web import built

# JupyterLab draws only the cells that are in view.
TALL = {"width": 1280, "height": 14_000}
SLOW = 90_000


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("mes dés")) as address:
        yield address


def open_chapter(page, address, name):
    page.set_viewport_size(TALL)
    page.goto(address.format(f"lab/workspaces/{name[:2]}/tree/notebooks/{name}.ipynb"))
    wait_for_kernel(page)


def test_lab_opens_on_the_calculator_and_running_all_keeps_it_in_view(page, lab):
    page.goto(lab.format(""))
    still = page.locator(".jp-OutputArea", has_text="To bring it alive")
    expect(still).to_contain_text(percent(pool(5).at_least(3), 2), timeout=SLOW)
    run_all_cells(page)
    answer, a = page.locator(".nwod-answer"), page.get_by_role("group", name="Roll A")
    expect(answer).to_contain_text(percent(pool(5).at_least(1)), timeout=SLOW)
    page.wait_for_timeout(1000)
    expect(slider(a, "Dice")).to_be_in_viewport()
    slider(a, "Dice").press("ArrowUp")
    a.get_by_label("Again", exact=True).select_option(label="no extra dice")
    a.get_by_label("Rote", exact=True).check()
    # Keys must not reach JupyterLab, where 3 makes a cell a heading and "dd" deletes it.
    page.get_by_role("textbox", name="Goal, typed").click()
    page.keyboard.type("3")
    a.get_by_label("Rote", exact=True).press_sequentially("dd")
    ours = pool(6, again=None, rote=True)
    expect(answer).to_contain_text(percent(ours.at_least(3)))
    page.get_by_role("radio", name="Contest").check()
    expect(answer).to_contain_text(percent(contest(ours, pool(5)).win))
    assert downloaded(page, page.locator(".nwod-calculator")).startswith("Margin,")

    page.get_by_role("link", name="Chapter 1").click()
    expect(page.get_by_role("heading", name="The rules")).to_be_visible(timeout=SLOW)
    wait_for_kernel(page)


def test_run_save_shut_down_and_reopen(page, tmp_path):
    name, figures = "01-one-die", ".jp-OutputArea-output"
    with jupyterlab(tmp_path, data=tmp_path / "data") as address:
        open_chapter(page, address, name)
        run_all_cells(page)
        page.get_by_role("button", name="Throw 1,000 times").click(timeout=SLOW)
        expect(page.locator(".nwod-readout").first).to_contain_text("After 1,000 throws")
        set_number(page, "Successes", 3)
        expect(page.locator(".nwod-readout").last).to_contain_text("1 in 333 ")
        assert page.locator(f"{figures} .nwod-live").count() == 3
        lab_command(page, "docmanager:save")
        page.goto("about:blank")
    saved = tmp_path / "notebooks" / f"{name}.ipynb"
    assert "version" in nbformat.read(saved, 4).metadata.language_info
    with jupyterlab(tmp_path, data=tmp_path / "data") as address:
        open_chapter(page, address, name)
        expect(page.locator(f"{figures} img:visible")).to_have_count(2, timeout=SLOW)
        expect(page.locator(figures, has_text="To bring it alive")).to_contain_text("27.00%")
        expect(page.locator(".jp-Notebook")).not_to_contain_text("Error displaying widget")
        page.goto("about:blank")
    nbval = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", saved]
    subprocess.run(nbval, cwd=tmp_path, check=True)


def test_the_dark_theme_is_legible_still_and_live(page, tmp_path):
    def hard_to_read():
        only = {"runOnly": ["color-contrast"]}
        result = Axe().run(page, context=".jp-Notebook .jp-OutputArea", options=only).response
        return [node["html"] for problem in result["violations"] for node in problem["nodes"]]

    with jupyterlab(tmp_path) as address:
        open_chapter(page, address, "07-attribute-table")
        lab_command(page, "apputils:change-theme", theme="JupyterLab Dark")
        page.locator("body[data-jp-theme-light=false]").wait_for(state="attached")
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        page.get_by_role("columnheader", name="A small edge counts").wait_for(timeout=SLOW)
        assert page.locator(".jp-OutputArea th").count() > 100 and hard_to_read() == []
        run_all_cells(page)
        page.get_by_role("button", name="Roll vs. Position").click(timeout=SLOW)
        last_row = page.locator(".nwod-live .nwod-grid tbody tr").last.locator("th, td")
        expect(last_row).to_have_text(["standing", *map(str, RollTable(24, 0, 8).grid()[-1])])
        label = page.locator(".nwod-chart text").first
        ink = label.evaluate("text => getComputedStyle(text).fill")
        assert int(re.search(r"\d+", ink)[0]) > 200 and hard_to_read() == []
        page.goto("about:blank")


def test_our_styles_touch_nothing_but_our_figures(page):
    page.set_content(f"<style>{built('lab.css')}</style>")
    selectors = page.evaluate("""() => {
        const all = (rules) => [...rules].flatMap((r) => r.selectorText ?? all(r.cssRules ?? []));
        return all(document.styleSheets[0].cssRules);
    }""")
    each = [one for many in selectors for one in re.split(r",(?![^(]*\))", many)]
    assert len(each) > 100 and [one for one in each if ".nwod-live" not in one] == []


def test_an_explorer_outlives_a_slow_start_and_says_when_its_view_fails(page, tmp_path):
    at_once = "({ addEventListener: (_, listener) => listener() })"
    page.add_init_script(f"AbortSignal.timeout = () => {at_once}")
    code = """from nwod import P
from nwod.article import *
def view(ax, n):
    ax.set_title(f"Pool of {n}")
    bars(ax, [1], [P(1, n)])
    return percent(P(1, n)) if n < 3 else None
explore(view, "", Chart("x", "y", (0, 2)), n=Slider("Dice", 1, 3, 1))"""
    write_notebook(tmp_path / "notebooks" / "00-mine.ipynb", new_code_cell(code))
    with jupyterlab(tmp_path) as address:
        page.goto(address.format("lab/tree/notebooks/00-mine.ipynb"))
        run_all_cells(page)
        set_number(page, "Dice", 2)
        expect(page.locator(".nwod-chart")).to_contain_text("Pool of 2")
        page.locator(".nwod-picture").hover()
        expect(page.locator(".nwod-tip")).to_contain_text(percent(P(1, 2)))
        set_number(page, "Dice", 3)
        expect(page.locator(".nwod-readout")).to_contain_text("must return a sentence")
        expect(page.locator(".nwod-chart")).to_have_text("")
        page.goto("about:blank")
    assert page.problems == [SLOW_WIDGET]

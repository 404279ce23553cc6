"""The published article, from local files, with outside requests blocked."""

import csv
import random
import re
from fractions import Fraction
from urllib.parse import unquote

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import NOTEBOOKS, PAGES, isolated_page, open_published
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from nwod import P, RollTable, contest, pool
from nwod.text.numbers import decimal, percent, points


def parsed(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def downloaded(page, figure):
    with page.expect_download() as download:
        figure.get_by_role("link", name="Download as CSV").click()
    return download.value.path().read_text(encoding="utf-8")


def calculator_shows(page, roll):
    chances = [
        roll.dramatic_failure,
        roll.pmf(0) - roll.dramatic_failure,
        roll.at_least(1),
        roll.at_least(1) - roll.at_least(5),
        roll.at_least(5),
    ]
    expected = [*map(percent, chances), decimal(roll.mean())]
    expect(page.locator("#calculator dd")).to_have_text(expected)


def test_calculator_by_keyboard(page, site):
    open_published(page, site / "index.html")
    calculator_shows(page, pool(5))
    page.get_by_label("Dice").press("ArrowRight")
    for key in ["Tab", "ArrowDown", "Tab", "Space"]:
        page.keyboard.press(key)
    calculator_shows(page, pool(6, again=9, rote=True))
    page.get_by_label("Dice").press("Home")
    page.get_by_label("Edition").select_option("2")
    calculator_shows(page, pool(0, rote=True, edition=2))
    expect(page.get_by_label("Dice")).to_have_attribute("aria-valuetext", "chance die")


def test_a_copied_link_restores_every_explorer_on_its_page(page, site):
    open_published(page, site / "06-against-others-and-time.html")
    page.locator("#duel").get_by_label("Their dice").fill("8")
    page.locator("#duel").get_by_label("Your rules").select_option("rote")
    page.locator("#arms").get_by_label("Armor").fill("4")
    link = page.url
    page.goto("about:blank")
    page.goto(link)
    win = contest(pool(7, rote=True), pool(8)).win
    expect(page.locator("#duel dd").first).to_have_text(percent(win))
    expect(page.locator("#arms").get_by_label("Armor")).to_have_value("4")


@pytest.mark.parametrize(
    ("query", "roll"),
    [
        ("dice=12&calculator.again=None&calculator.rote=true", pool(12, again=None, rote=True)),
        ("dice=99&calculator.again=7&calculator.rote=perhaps", pool(5)),
        ("dice=%E0%A4&calculator.edition&=&other.thing=1#%", pool(5)),
        ("dice=2.5&calculator.again=8", pool(5, again=8)),
    ],
)
def test_links_whole_and_damaged(page, site, query, roll):
    open_published(page, site / "index.html", f"?calculator.{query}")
    calculator_shows(page, roll)


def test_shared_links_keep_their_names(site):
    """Released links use these pages, figures and controls. Add to the list; never rename."""
    released = {
        "index": "calculator dice again rote edition",
        "01-one-die": "streak goal",
        "02-the-pool": "terms size goal",
        "03-reading-the-odds": "odds size goal reading; exploding size goal; long_shots size",
        "04-variants": "variant size target again rote; weakness size goal",
        "05-which-bonus": "ranking size goal; winner die willpower nine eight rote best; "
        "nine_again_or_die size goal",
        "06-against-others-and-time": "duel yours your_rules theirs their_rules; "
        "resisted attack defence; long_task size goal rolls; helping leader helper goal; "
        "arms size weapon armor",
        "07-attribute-table": "attribute_table die low high rounding show",
        "08-pools-against-tables": "line_and_curve antagonist die",
    }
    for name, explorers in released.items():
        soup = parsed(site / f"{name}.html")
        for figure, *controls in map(str.split, explorers.split(";")):
            assert set(controls) <= {c["name"] for c in soup.select(f"#{figure} [name]")}


def test_the_table_explorer_matches_roll_table(page, site):
    open_published(page, site / "07-attribute-table.html")
    figure, rng = page.locator("#attribute_table"), random.Random(1)
    extremes = [(4, 0, 30), (100, 10, 1), (5, 10, 10)]
    randoms = [(rng.randint(4, 100), rng.randint(0, 10), rng.randint(1, 30)) for _ in range(25)]
    for die, low, high in extremes + randoms:
        rounding, show = rng.choice(["floor", "nearest", "ceil"]), rng.choice(["needed", "chance"])
        for name, value in {"die": die, "low": low, "high": high}.items():
            figure.locator(f"[name={name}]").fill(str(value))
        figure.get_by_label("Rounding").select_option(rounding)
        figure.get_by_label("Show").select_option(show)
        table = RollTable(die, low, max(high, low + 1), rounding)
        cells = figure.locator("tr").evaluate_all(
            "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
        )
        expected = list(csv.reader(table.to_csv(show).splitlines()))
        assert cells == [["", *expected[0][1:]], *expected[1:]]

        words, grid = figure.locator(".nwod-readout").inner_text(), table.grid()
        tilt = Fraction(int((die + 1 - grid).sum()), die * grid.size) - Fraction(1, 2)
        assert f"{grid[-1, 0]} and {grid[0, -1]}" in words
        assert points(tilt, 2) in words
        assert ("Odd die" in words) == (die % 2 == 1)
        assert ("Repeated values" in words) == (table.step < 1)
        assert ("on the critical" in words) == (rounding != "floor")
        assert ("above the lowest" in words) == (high <= low)
    assert downloaded(page, figure) == table.to_csv(show)


def test_a_preset_shows_positions_by_name_and_downloads_them(page, site):
    open_published(page, site / "07-attribute-table.html")
    figure = page.locator("#attribute_table")
    figure.get_by_role("button", name="Roll vs. Position").click()
    names = figure.locator("tbody th").all_text_contents()
    assert names[:2] == ["dead", "mortally wounded"]
    assert downloaded(page, figure) == RollTable(24, 0, 8).to_csv(names=names)


def test_the_full_table_downloads_as_numbers(page, site):
    open_published(page, site / "03-reading-the-odds.html")
    header, *rows = csv.reader(downloaded(page, page.locator("#p-x-n")).splitlines())
    assert header[:2] == ["Dice", "0 (%)"] and len(rows) == 31
    for n, row in enumerate(rows):
        exact = [float(100 * P(x, n)) for x in range(15)]
        assert [float(cell) for cell in row[1:16]] == pytest.approx(exact, rel=1e-5, abs=0)


@pytest.mark.parametrize("name", PAGES)
def test_page_is_accessible_and_fits_a_phone_at_both_ends_of_every_slider(page, site, name):
    page.set_viewport_size({"width": 375, "height": 700})
    open_published(page, site / name)
    page.evaluate("document.querySelectorAll('main details').forEach(d => d.open = true)")
    for slider in page.locator("input[type=range]").all():
        figure, seen = slider.locator("xpath=ancestor::figure"), set()
        for key in ("Home", "End"):
            slider.press(key)
            seen.add(figure.locator(".nwod-picture").inner_html())
            assert page.evaluate("document.documentElement.scrollWidth") == 375
        assert len(seen) == 2 or slider.get_attribute("name") == "low"
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    heights = page.locator(".nwod-chart text").evaluate_all(
        "texts => texts.map(t => parseFloat(getComputedStyle(t).fontSize) * "
        "Math.hypot(t.getScreenCTM().a, t.getScreenCTM().b))"
    )
    assert all(height > 10.5 for height in heights)
    violations = Axe().run(page).response["violations"]
    assert [v["id"] for v in violations if v["impact"] in ("serious", "critical")] == []


@pytest.mark.parametrize(("notebook", "name"), list(zip(NOTEBOOKS, PAGES)), ids=PAGES)
def test_default_state_is_the_same_with_and_without_javascript(browser, page, site, notebook, name):
    readouts = "figure .nwod-readout :is(p, dd)"
    open_published(page, site / name)
    with isolated_page(browser, java_script_enabled=False) as plain:
        plain.goto((site / name).as_uri())
        for selector in (readouts, "figure td"):
            live = page.locator(selector).all_text_contents()
            assert plain.locator(selector).all_text_contents() == live
        for figure in plain.locator("figure").all():
            expect(figure.locator(".nwod-marks, table")).to_be_visible()
    cells = nbformat.read(notebook, 4).cells
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    saved = "".join(data.get("text/plain", "") + data.get("text/html", "") for data in outputs)
    assert all(text in saved for text in page.locator(readouts).all_text_contents())


def test_maths_is_typeset_in_its_own_font(page, site):
    open_published(page, site / "02-the-pool.html")
    fonts = page.evaluate("document.fonts.ready.then(all => [...all].map(font => font.status))")
    assert fonts == ["loaded"] and page.locator("math mfrac").count() > 5


def test_the_odds_sheet_prints_on_one_page(page, site):
    open_published(page, site / PAGES[-1])
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1


def test_links_lead_somewhere_and_no_tex_or_repr_shows(site):
    soups = {name: parsed(site / name) for name in PAGES}
    for name, soup in soups.items():
        for link in soup.select("a[href]:not([href^=http]):not([download])"):
            target, _, anchor = link["href"].partition("#")
            assert not anchor or soups[target or name].find(id=unquote(anchor)), link
            assert (target or name) in soups
        for code in soup.select("pre.code, script"):
            code.decompose()
        assert not re.search(r"\$|\\[a-z]|Fraction\(|object at 0x|Warning", soup.main.get_text())


def test_the_site_is_under_8_mb(site):
    assert sum(path.stat().st_size for path in site.iterdir()) <= 8_000_000

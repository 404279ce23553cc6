"""The chapters' explorers, the dice to throw and the table builder, on the page."""

import csv
import random
import re
from fractions import Fraction
from urllib.parse import unquote

import pytest
from browsing import (
    copied,
    downloaded,
    import_modules,
    isolated_page,
    nwod,
    open_published,
    set_number,
    settled,
    slider,
    write_notebook,
)
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from nwod import Die, P, RollTable, contest, pool
from nwod.table import ROUNDINGS
from nwod.text.numbers import percent, points
from nwod.text.rows import csv_table

ODDS, CONTESTS = "03-reading-the-odds.html", "06-against-others-and-time.html"
TABLES = "07-attribute-table.html"


def test_a_copied_link_restores_every_explorer_on_its_page_and_reset_only_one(page, site):
    open_published(page, site / CONTESTS)
    duel, arms = page.locator("#duel"), page.locator("#arms")
    set_number(duel, "Their dice", 8)
    duel.get_by_label("Your rules").select_option("rote")
    page.wait_for_url("**duel.your_rules=rote**")
    arms.get_by_role("button", name="Armor, less").click()
    link = copied(page, arms, "Copy link")
    page.goto("about:blank")
    page.goto(link)
    expect(duel.locator("dd").first).to_have_text(percent(contest(pool(7, rote=True), pool(8)).win))
    duel.get_by_role("button", name="Reset").click()
    expect(duel.locator("dd").first).to_have_text(percent(contest(pool(7), pool(5)).win))
    expect(slider(arms, "Armor")).to_have_value("0")
    assert "duel." not in page.url and "arms.armor=0" in page.url


def test_every_bar_gives_pythons_value_on_hover(page, site):
    open_published(page, site / ODDS, "?odds.size=9&odds.goal=0")
    picture = page.locator("#odds .nwod-picture")
    picture.scroll_into_view_if_needed()
    for x, bar in enumerate(picture.locator("path[style*='#8c8c8c']").all()[:8]):
        box = bar.bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        tip = picture.locator(".nwod-tip")
        expect(tip).to_have_text(f"Successes: {x} Chance: {percent(P(x, 9))}")
    assert x == 7
    page.mouse.move(picture.bounding_box()["x"] + 3, box["y"])
    expect(tip).to_be_hidden()


def test_a_finger_on_the_track_scrolls_and_one_on_the_thumb_slides(browser, site):
    phone = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
    with isolated_page(browser, **phone) as page:
        open_published(page, site / ODDS, "?odds.size=0")
        dice, touch = slider(page.locator("#odds"), "Dice"), page.context.new_cdp_session(page)

        def swipe(share, across, down):
            dice.evaluate("slider => slider.scrollIntoView({ block: 'center' })")
            box, before = dice.bounding_box(), page.evaluate("scrollY")
            x, y = box["x"] + share * box["width"], box["y"] + box["height"] / 2
            for step, kind in enumerate(["touchStart", *["touchMove"] * 8, "touchEnd"]):
                point = {"x": x + across * step / 8, "y": y + down * step / 8}
                points = [] if kind == "touchEnd" else [point]
                touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
                page.wait_for_timeout(30)
            return dice.input_value(), page.evaluate("scrollY") > before

        assert swipe(0.1, 150, 0) == ("30", False)
        assert swipe(0.2, 0, -150) == ("30", True)


def test_an_old_browser_is_told_why_nothing_moves(page, site):
    page.add_init_script("delete window.DecompressionStream")
    open_published(page, site / ODDS)
    expect(page.locator("#odds")).to_contain_text("too old to move this figure")
    expect(page.locator("#odds input")).to_have_count(0)


def test_text_stays_text_on_the_page_and_in_a_csv(page, tmp_path):
    text = '=<img src="x"> & $1 or $2 </script> --> 0.12345'
    code = f"""from fractions import Fraction
from nwod.article import *
text = {text!r}
def view(ax, pick):
    ax.text(0, 0, text)
    return {{text: pick}}
explore(view, text, Chart(text, "y", (0, 1)), pick=Choice(text, [text]))
table("t", text, [text, "p"], [[text, Fraction(1, 4)]])"""
    write_notebook(tmp_path / "notebooks" / "text.ipynb", new_code_cell(code))
    assert nwod(tmp_path, "publish").returncode == 0
    open_published(page, tmp_path / "site" / "index.html")
    assert page.locator("img").count() == 0
    for selector in (
        "label",
        "option",
        "dt",
        "dd",
        "th",
    ):
        assert set(page.locator(f"figure {selector}").all_text_contents()) - {"p"} == {text}
    assert page.locator(".nwod-chart text").all_text_contents().count(text) == 2
    expect(page.locator("figcaption")).to_contain_text([text, text])
    cell = "'" + text.replace('"', '""')
    assert unquote(page.locator(".nwod-download").get_attribute("href")).endswith(
        f'\n"{cell}",25\n'
    )


def test_the_full_table_downloads_as_numbers(page, site):
    open_published(page, site / ODDS, "#p-x-n")
    header, *rows = csv.reader(downloaded(page, page.locator("#p-x-n")).splitlines())
    assert header[:2] == ["Dice", "0 (%)"] and len(rows) == 31
    for n, row in enumerate(rows):
        exact = [float(100 * P(x, n)) for x in range(15)]
        assert [float(cell) for cell in row[1:16]] == pytest.approx(exact, rel=1e-5, abs=0)


def test_thrown_tens_earn_dice_and_the_tally_settles_on_the_exact_bars(page, site):
    page.add_init_script(
        "{ let s = 7, m = 2 ** 31 - 1; Math.random = () => (s = (s * 48271) % m) / m; }"
    )
    open_published(page, site / "02-the-pool.html")
    figure, extra = page.locator("#throw_pool"), 0
    for _ in range(8):
        figure.get_by_role("button", name="Throw", exact=True).click()
        runs = figure.locator(".nwod-tray > div").evaluate_all(
            "runs => runs.map((run) => [...run.children].map((die) => Number(die.textContent)))"
        )
        assert len(runs) == 7 and all(set(run[:-1]) <= {10} and run[-1] < 10 for run in runs)
        successes = sum(face >= 8 for run in runs for face in run)
        expect(figure.locator(".nwod-readout")).to_contain_text(f"This throw: {successes} success")
        extra += sum(map(len, runs)) - 7
    assert extra
    for _ in range(20):
        figure.get_by_role("button", name="Throw 1,000 times").click()
    page.get_by_role("link", name="a short sum").click()
    page.go_back()
    expect(figure.locator(".nwod-readout")).to_contain_text("After 20,008 throws")
    area = figure.locator(".nwod-area")
    for step in range(1, 8):
        area.hover(position={"x": area.bounding_box()["width"] * step / 12, "y": 50})
        x, exact, thrown = re.findall(r": (\S+)", figure.locator(".nwod-tip").inner_text())
        assert exact == percent(P(int(x), 7)) and abs(float(thrown[:-1]) - float(exact[:-1])) < 1.2


def test_the_die_can_be_changed_on_the_page_and_a_long_run_is_whole(page, site):
    open_published(page, site / "01-one-die.html")
    page.evaluate("() => { let n = 0; Math.random = () => (n++ < 9 ? 0.99 : 0); }")
    figure = page.locator("#throw_one")
    figure.get_by_text("Change the die").click()
    for label, value in {"Faces": 6, "Succeeds from": 4, "Explodes from": 5}.items():
        set_number(figure, label, value)
    roll = Die([0, 0, 0, 1, 1, 1], [5, 6]).pool(1)
    expect(figure.locator("dd")).to_have_text(["50.0%", "16.7%", "33.3%", percent(roll.pmf(1))])
    figure.get_by_role("button", name="Throw", exact=True).click()
    expect(figure.locator(".nwod-readout")).to_contain_text("9 successes")
    assert figure.locator(".nwod-tray").evaluate(
        "tray => tray.firstChild.offsetHeight < tray.offsetHeight"
    )


def test_the_builder_matches_roll_table(page, site):
    open_published(page, site / TABLES)
    figure, rng = page.locator("#attribute_table"), random.Random(1)
    settings = [(4, 1, -100, 100), (1000, 499, 99, 100), (1000, 1, -100, 100), (5, 1, 0, 15)]
    for _ in range(16):
        die, low = rng.randint(4, rng.choice([100, 1000])), rng.randint(-100, 60)
        band = rng.choice([1, rng.randint(1, die // 2 - 1)])
        settings.append((die, band, low, low + rng.randint(1, 30)))
    for die, band, low, high in settings:
        rounding, show = rng.choice(ROUNDINGS), rng.choice(["needed", "chance"])
        labels = ["Die", "Fumble faces", "Lowest attribute", "Highest attribute"]
        for label, value in zip(labels, (die, band, low, high)):
            set_number(figure, label, value)
        figure.get_by_label("Rounding").select_option(rounding)
        figure.get_by_label("Show").select_option(show)
        table = RollTable(die, low, high, rounding, band)
        (_, *header), *rows = csv.reader(table.to_csv(show).splitlines())
        (corner, *same), *given = csv.reader(downloaded(page, figure).splitlines())
        assert (same, given) == (header, rows)
        assert f"{'Roll needed' if show == 'needed' else 'Chance in percent'} on a d{die}" in corner
        cells = figure.locator("tr:visible").evaluate_all(
            "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
        )
        assert cells == ([["", *header], *rows] if high - low < 16 else [])

        words, grid = figure.locator(".nwod-readout").inner_text(), table.grid()
        tilt = Fraction(int((die + 1 - grid).sum()), die * grid.size) - Fraction(1, 2)
        assert f"{grid[-1, 0]} and {grid[0, -1]}" in words and points(tilt, 2) in words
        assert ("Odd die" in words) == (die % 2 == 1)
        assert ("Repeated values" in words) == (table.step < 1)
        assert ("on the critical" in words) == (rounding in ("nearest", "ceil"))
        if enough := re.search(r"this range is a d(\d+)", words):
            big, small = (int(enough[1]) - less for less in (0, 2))
            assert big % 2 == 0 and RollTable(big, low, high, band=band).step >= 1
            assert RollTable(small, low, high, band=band).step < 1


def test_the_builder_copies_code_and_its_heat_map_gives_values(page, site):
    query = "?" + "&".join(
        f"attribute_table.{s}" for s in ["die=999", "band=7", "low=-9", "high=40", "name=vs"]
    )
    open_published(page, site / TABLES, query)
    figure, table = page.locator("#attribute_table"), RollTable(999, -9, 40, band=7)
    for language in ("C", "Python", "Lua"):
        assert copied(page, figure, f"Copy as {language}") == table.to_code(language.lower(), "vs")
    assert copied(page, figure, "Copy as Markdown") == table.to_markdown()
    cell = figure.locator("canvas").bounding_box()["width"] / 50
    figure.locator("canvas").hover(position={"x": 30.5 * cell, "y": 2.5 * cell})
    expect(figure.locator(".nwod-tip")).to_have_text(
        f"-7 against 21 Needs {table.needed(-7, 21)}: {percent(table.chance(-7, 21))}"
    )


def test_the_builder_takes_unequal_ranges_and_any_cell_can_be_read(page, site):
    page.set_viewport_size({"width": 360, "height": 700})
    open_published(page, site / TABLES, "?attribute_table.high=10")
    figure, table = page.locator("#attribute_table"), RollTable(20, 1, 30, against=(0, 8))
    expect(figure.locator("tbody td")).to_have_count(100)
    settings = {"Highest attribute": 30, "Their lowest": 0, "Their highest": 8}
    for label, value in (settings | {"Protagonist": 10, "Antagonist": 6}).items():
        set_number(figure, label, value)
    expect(figure.locator(".nwod-cell")).to_have_text("10 against 6 needs 14: 35.0%.")
    expect(figure.locator(".nwod-map")).to_contain_text("Antagonist: 0 → 8Protagonist: 1 → 30")
    figure.get_by_label("Function").fill("end")
    expect(figure).to_contain_text("is a word that C, Python or Lua keeps")
    assert copied(page, figure, "Copy as Lua") == table.to_code("lua")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(figure.locator("tbody td")).to_have_text([*map(str, table.grid().ravel())])


def test_a_csv_is_safe_and_legible_in_a_spreadsheet(page, site):
    open_published(page, site / "02-the-pool.html")
    assert "≈" in (text := downloaded(page, page.locator("#by-hand"))) and text[0] == "\ufeff"
    import_modules(page, "parts/exports.js")
    cells = ["=1", "+A1", "-A1", "@A1", " =1", "-1", "a,b"]
    with page.expect_download() as download:
        page.evaluate("(cells) => csvButton(() => ['t', [cells]]).click()", cells)
    assert (
        download.value.path().read_text()
        == csv_table([cells])
        == "'=1,'+A1,'-A1,'@A1,' =1,-1,\"a,b\"\n"
    )


def test_the_builder_shows_names_only_when_asked_and_claims_nothing_for_no_table(page, site):
    open_published(page, site / TABLES)
    figure = page.locator("#attribute_table")
    for label, value in {"Die": 24, "Lowest attribute": 0, "Highest attribute": 8}.items():
        set_number(figure, label, value)
    expect(figure.locator("tbody th").first).to_have_text("0")
    figure.get_by_role("button", name="Roll vs. Position").click()
    set_number(figure, "Die", 30)
    expect(figure.locator("tbody th").nth(1)).to_have_text("mortally wounded")
    assert "\nmortally wounded," in downloaded(page, figure)
    set_number(figure, "Highest attribute", -3)
    settled(page)
    expect(figure).to_contain_text("must be above the lowest")
    expect(figure).not_to_contain_text("keeps every promise")

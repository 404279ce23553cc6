"""The notebooks as saved, and the helpers that they draw with."""

import re
from fractions import Fraction
from itertools import product
from urllib.parse import unquote

import matplotlib
import nbformat
import pytest
import sympy as sp
from browsing import NOTEBOOKS
from bs4 import BeautifulSoup
from matplotlib.figure import Figure

from nwod.article import Chart, Choice, Slider, bars, explore, show, table
from nwod.article.chart import make_axes
from nwod.article.markup import PUBLISHING

CHART = Chart("x", "y", (0, 1))
WITH_CHARTS = [path for path in NOTEBOOKS if b"Chart(" in path.read_bytes()]


@pytest.fixture
def shown(monkeypatch):
    outputs = []
    for module in ("stage", "markup", "equations"):
        monkeypatch.setattr(f"nwod.article.{module}.display", lambda o, **_: outputs.append(o))
    return outputs


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_percentage_decimal_and_fraction_in_the_prose_stands_in_an_assertion(path):
    figure = r"\d+(?:\.\d+)?%|\d+\.\d+|\d+/\d+"
    prose = " ".join(cell.source for cell in cells(path, "markdown")).replace("50/50", "")
    code = "\n".join(cell.source for cell in cells(path, "code"))
    asserted = " ".join(re.findall(r"assert .*(?:\n    \".*)*", code))
    assert set(re.findall(figure, prose)) <= set(re.findall(figure, asserted))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_cell_is_saved_as_run_with_no_dead_widget(path):
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not re.search("widget-view|(?i:nbval)", path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("path", WITH_CHARTS, ids=lambda path: path.stem)
def test_explorers_stay_inside_their_axes_and_outlive_later_cells(path, monkeypatch, shown):
    """In JupyterLab a slider moves after the whole notebook has run, and may have reused a name."""
    explorers = []

    def extremes(view, chart, controls):
        results = []
        for values in product(*({c.values[0], c.values[-1]} for c in controls.values())):
            ax = make_axes(chart, Figure())
            results.append(view(ax, **dict(zip(controls, values))))
            heights = [
                y for line in ax.lines if line.get_label()[0] != "_" for y in line.get_ydata()
            ]
            heights += [y for c in ax.collections for p in c.get_paths() for _, y in p.vertices]
            low, high = sorted(ax.get_ylim())
            assert all(low <= y <= high for y in heights), (view.__name__, values)
        return results

    def record(view, _caption, chart, **controls):
        explorers.append((view, chart, controls, extremes(view, chart, controls)))

    monkeypatch.setattr("nwod.article.explore", record)
    monkeypatch.setattr("nwod.article.figure", record)
    exec("\n".join(cell.source for cell in cells(path, "code")), {})
    for *explorer, first_time in explorers:
        assert extremes(*explorer) == first_time


def test_chapters_link_to_their_neighbours_and_the_front_page_to_all():
    def links(found):
        return [unquote(n) for c in found for n in re.findall(r"\]\(([^)#]+\.ipynb)", c.source)]

    names = [path.name for path in NOTEBOOKS]
    assert set(links(cells(NOTEBOOKS[0], "markdown"))) == set(names[1:])
    for place, path in enumerate(NOTEBOOKS):
        neighbours = names[max(0, place - 1) : place] + names[place + 1 : place + 2]
        assert links(cells(path, "markdown")[-1:]) == neighbours


def test_a_figures_text_form_follows_its_numbers_colours_and_labels(shown):
    before = dict(matplotlib.rcParams)
    usual = {"heights": [0.5], "color": "red", "label": "Win"}
    for change in ({}, {}, {"heights": [0.501]}, {"color": "blue"}, {"label": "Lose"}):

        def view(ax, change=change):
            bars(ax, [0], **usual | change)
            return "The same words"

        explore(view, "Caption", CHART)
    first, again, *others = (output["text/plain"] for output in shown[::2])
    assert first == again and len({first, *others}) == 4 and shown[0]["image/png"]
    assert dict(matplotlib.rcParams) == before


def test_text_stays_text_on_the_page_and_in_a_csv(shown, monkeypatch):
    monkeypatch.setenv(PUBLISHING, "1")
    text = '=<img src="x"> & $1 or $2 --> 0.12345'

    def view(ax, pick):
        ax.text(0, 0, text)
        return {text: pick}

    explore(view, text, Chart(text, "y", (0, 1)), pick=Choice(text, [text]))
    table("t", text, [text, "p"], [[text, Fraction(1, 4)]])
    soup = BeautifulSoup("".join(output["text/html"] for output in shown), "html.parser")
    assert not soup.select("img")
    for selector in ("label", "option", "dt", "dd", "figcaption", "th", ".nwod-marks text"):
        assert {element.text for element in soup.select(selector)} - {"p"} == {text}
    assert unquote(soup.select_one("a")["href"]).endswith(
        '\n"\'=<img src=""x""> & $1 or $2 --> 0.12345",25\n'
    )


def test_show_moves_a_minus_without_changing_the_value(shown):
    z = sp.Symbol("z")
    show("G", -sp.Mul(2 * z + 7, 1 / (z - 10)))
    assert shown[0]["text/latex"] == r"$\displaystyle G = \frac{2 z + 7}{10 - z}$"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Slider("Dice", 1, 5, 9), "default of 'Dice' must be one of its values"),
        (lambda: explore(print, "", CHART, n=(1, 5)), "n must be a Slider"),
        (lambda: explore(print, "", CHART, n=Slider("n", 0, 10_000, 0)), "at most 10,000"),
        (lambda: explore(lambda ax: None, "", CHART), "must return a sentence"),
        (lambda: table("t", "", ["a", "b"], [[1]]), "every row must have 2 cells"),
    ],
)
def test_refusals(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()

"""The notebooks as saved, and the helpers that they draw with."""

import base64
import gzip
import json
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

from nwod.article import Chart, Slider, bars, explore, show, table
from nwod.article.chart import make_axes
from nwod.article.stage import FIGURE_TYPE, PUBLISHING

CHART = Chart("x", "y", (0, 1))
WITH_CHARTS = [path for path in NOTEBOOKS if b"Chart(" in path.read_bytes()]


@pytest.fixture
def shown(monkeypatch):
    outputs = []
    for module in ("stage", "dice_pictures", "equations"):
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
        for values in product(*({[*c.options][0], [*c.options][-1]} for c in controls.values())):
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


@pytest.fixture
def frames_of(shown, monkeypatch):
    """An explorer's published frames, for n from 1 to 3, each as (readout, axes, marks, tips)."""
    monkeypatch.setenv(PUBLISHING, "1")

    def frames(view, chart=CHART):
        explore(view, "Caption", chart, n=Slider("n", 1, 3, 1))
        packed = shown[-1][FIGURE_TYPE]["data"]["frames"]
        parts, places = json.loads(gzip.decompress(base64.b64decode(packed)))
        return [[parts[place] for place in frame] for frame in places]

    return frames


def words(svg):
    return [text.text for text in BeautifulSoup(svg, "html.parser").select("text")]


@pytest.mark.parametrize(
    "change",
    [
        lambda ax, n: ax.set_xlim(0, 100 * n),
        lambda ax, n: ax.set_ylim(0, n),
        lambda ax, n: ax.set_title(f"Pool {n}"),
        lambda ax, n: ax.set_xlabel(f"Goal {n}"),
        lambda ax, n: ax.set_xticks([0.5], [f"tick {n}"]),
        lambda ax, n: ax.plot([0], [0], label=f"Line {n}"),
        lambda ax, n: ax.figure.suptitle(f"Above {n}"),
        lambda ax, n: ax.set_xscale(["linear", "symlog", "asinh"][n - 1]),
    ],
)
def test_a_view_that_changes_the_axes_gets_a_true_chart_at_every_setting(frames_of, change):
    def view_of(settings):
        def view(ax, n):
            if settings[n - 1]:
                change(ax, settings[n - 1])
            ax.plot([0.2, 1], [0.25, 0.5], color="red", marker="")
            return "Words"

        return [(words(axes), tips) for _, axes, _, tips in frames_of(view)]

    # Each setting looks as it does when nothing else has been drawn before it.
    together = view_of([2, 3, None])
    assert together == [view_of([setting] * 3)[0] for setting in (2, 3, None)]
    assert together[0] != together[1] != together[2]


def test_every_bar_and_point_has_pythons_own_value(frames_of):
    def view(ax, n):
        # As a float this tie would round down.
        bars(ax, [0], [Fraction(27, 2000)], label="Bars")
        ax.plot([1], [1 - Fraction(1, 10**30)], label="Line")
        ax.bar([0.5], [n / 4])
        return "Words"

    texts = [text for *_, text in frames_of(view)[1][3]]
    assert texts == ["x: 0\nBars: 1.4%", "x: 1\nLine: >99.9%", "x: 0.50\ny: 50.0%"]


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

"""Chapters 1 and 2, run with a die of the reader's choice."""

import csv
import re
from fractions import Fraction

import nbformat
import pytest
import sympy as sp
from browsing import NOTEBOOKS

from nwod import Die, pool
from nwod.text.numbers import percent
from nwod.web import FIGURE_TYPE, PUBLISHING

STANDARD = "choose_die(size=10, target=8, again=10)"


@pytest.fixture
def run(monkeypatch, capsys):
    """Run a chapter whole, and give its variables, its figures and the rest as text."""
    monkeypatch.setenv(PUBLISHING, "1")
    outputs = []
    for module in ("stage", "dice_pictures", "equations"):
        monkeypatch.setattr(f"nwod.article.{module}.display", lambda o, **_: outputs.append(o))

    def run_chapter(number, *die):
        cells = nbformat.read(NOTEBOOKS[number], 4).cells
        code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
        assert code.count(STANDARD) == 1
        exec(code.replace(STANDARD, f"choose_die{die}"), names := {})
        figures = {o[FIGURE_TYPE]["name"]: o[FIGURE_TYPE] for o in outputs if FIGURE_TYPE in o}
        text = "\n".join(output.get("text/plain", "") for output in outputs)
        return names, figures, text + capsys.readouterr().out

    return run_chapter


def die_of(size, target, again):
    faces = range(1, size + 1)
    return Die([int(face >= target) for face in faces], [face for face in faces if face >= again])


def column(figure, number):
    _, *rows = csv.reader(figure["csv"][1].splitlines())
    return [float(row[number]) / 100 for row in rows]


# The third and fourth have no face that succeeds without exploding.
OTHER_DICE = [(10, 7, 9), (6, 5, 6), (10, 8, 8), (2, 2, 2), (20, 3, 5)]


@pytest.mark.parametrize("faces", OTHER_DICE)
def test_chapter_1_follows(run, faces):
    _, figures, text = run(1, *faces)
    die = die_of(*faces)
    one = die.pool(1)
    assert f"s = {one.pmf(1)}\n" in text and "the prose describes the standard die" in text
    assert column(figures["one-die"], 1)[:5] == pytest.approx([one.pmf(x) for x in range(5)])
    assert f"1 in {round(1 / one.at_least(5)):,}<" in figures["streak"]["html"]
    assert percent(one.pmf(0)) in figures["tree"]["html"]
    assert figures["throw_one"]["data"]["die"] == {"scores": die.scores, "explode": die.explode}


@pytest.mark.parametrize("faces", OTHER_DICE)
def test_chapter_2_follows(run, faces):
    names, figures, text = run(2, *faces)
    die = die_of(*faces)
    assert f"P(2,2) = {die.pool(2).pmf(2)}\n" in text
    assert faces != (10, 7, 9) or "P(2,2) = 112/625\n" in text
    assert sp.sympify(re.search(r"mean} = (.*)", text)[1]).subs("n", 5) == die.pool(5).mean()
    assert text.count("It agrees with the recursion") == 3
    assert percent(die.pool(2).pmf(2), 2) in figures["two_dice"]["html"]
    assert percent(die.pool(7).pmf(5), 2) in figures["terms"]["html"]
    exact = [die.pool(7).pmf(x) for x in range(9)]
    assert column(figures["formula-against-dice"], 1) == pytest.approx(exact, rel=1e-5)
    assert column(figures["formula-against-dice"], 3) == pytest.approx(exact, abs=0.003)
    assert Fraction(names["worked"]) == die.pool(4).pmf(3)


@pytest.mark.parametrize(
    ("faces", "why"),
    [
        ((10, 8, 11), "never explodes"),
        ((10, 8, None), "never explodes"),
        ((10, 9, 8), "only a success can explode"),
        ((10, 1, 10), "no face to fail"),
        ((6, 8, 10), "target must be"),
        ((10, 0.8, 10), "target must be a whole number"),
    ],
)
def test_a_die_that_is_not_covered_is_explained_and_the_run_goes_on(run, faces, why):
    names, _, text = run(1, *faces)
    assert why in text and "goes on with the standard die" in text
    assert names["die"].pool(1) == pool(1)

"""Each chapter that has inputs, run with a reader's own."""

import csv
import re
from fractions import Fraction
from html import escape

import nbformat
import pytest
import sympy as sp
from browsing import NOTEBOOKS

from nwod import Die, Fighter, RollTable, contest, fight, pool
from nwod.text.numbers import percent
from nwod.web import FIGURE_TYPE, PUBLISHING


@pytest.fixture
def run(monkeypatch, shown, capsys):
    """Run a chapter with these inputs, and give its variables, its figures and the rest as text."""
    monkeypatch.setenv(PUBLISHING, "1")
    # Three settings of each explorer are still drawn.
    monkeypatch.setattr("nwod.article.explorer._Explorer._packed", lambda _: "")

    def run_chapter(number, inputs):
        cells = [
            cell for cell in nbformat.read(NOTEBOOKS[number], 4).cells if cell.cell_type == "code"
        ]
        assert cells[1].metadata.tags == ["inputs"]
        cells[1].source = inputs
        exec("\n".join(cell.source for cell in cells), names := {})
        figures = {o[FIGURE_TYPE]["name"]: o[FIGURE_TYPE] for o in shown if FIGURE_TYPE in o}
        text = "\n".join(output.get("text/plain", "") for output in shown)
        assert "the prose describes the" in text or "goes on with the standard" in text
        return names, figures, text + capsys.readouterr().out

    return run_chapter


def test_these_are_all_the_chapters_with_inputs():
    assert [n for n, path in enumerate(NOTEBOOKS) if b'"inputs"' in path.read_bytes()] == [
        1,
        2,
        7,
        8,
        10,
        11,
    ]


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
    _, figures, text = run(1, f"die = choose_die{faces}")
    die = die_of(*faces)
    one = die.pool(1)
    assert f"s = {one.pmf(1)}\n" in text and "the prose describes the standard die" in text
    assert column(figures["one-die"], 1)[:5] == pytest.approx([one.pmf(x) for x in range(5)])
    assert f"1 in {round(1 / one.at_least(5)):,}<" in figures["streak"]["html"]
    assert percent(one.pmf(0)) in figures["tree"]["html"]
    assert figures["throw_one"]["data"]["die"] == {"scores": die.scores, "explode": die.explode}


@pytest.mark.parametrize("faces", OTHER_DICE)
def test_chapter_2_follows(run, faces):
    names, figures, text = run(2, f"die = choose_die{faces}")
    die = die_of(*faces)
    assert "NOT PROVED" not in text and text.count(": proved") == 4
    labels = figures["sharing"]["html"] + figures["by-hand"]["html"]
    assert faces != (10, 7, 9) or ("the 9s to 10s take" in labels and "he 10s" not in labels)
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
    names, _, text = run(1, f"die = choose_die{faces}")
    assert why in text and "goes on with the standard die" in text
    assert names["die"].pool(1) == pool(1)


def test_chapter_2_types_no_binomial_and_its_proof_refuses_a_corrupt_formula(shown):
    cells = [c.source for c in nbformat.read(NOTEBOOKS[2], 4).cells if c.cell_type == "code"]
    derivation, _, rest = "\n".join(cells).partition("def pascal")
    assert "binomial" not in derivation
    exec(f"{derivation}def pascal{rest.partition('for step, holds')[0]}", names := {})
    term, proof, f, g, s, t, x, n, k = (names[key] for key in ["term", "proof", *"fgstxnk"])
    sharings = sp.binomial(x - 1, x - k)
    corrupt = [2 * term, term * f, term * t**x, term.subs(s, g), term.subs(t, f), term * (-1) ** k]
    corrupt += [term.subs(sharings, other) for other in (sp.binomial(x, x - k), 1)]
    corrupt += [term.subs(sp.binomial(n, k), sp.binomial(n + 1, k)), term + t**x, 0 * term]
    assert all(proof(term).values()) and not any(all(proof(one).values()) for one in corrupt)


def test_chapter_7_follows(run):
    _, figures, text = run(7, "die, low, high, band = 30, 2, 9, 2")
    table = RollTable(30, 2, 9, band=2)
    assert "step} = (D - 5)/(2*S)" in text and "attribute's range: [3, 28]" in text
    assert table.to_code("lua", "roll_vs_skill") in text
    assert figures["d20-table"]["csv"][1].split("\n")[1:] == table.to_csv().split("\n")[1:]
    for name in ("die-too-small", "roll-vs-level", "roll-vs-position", "roll-vs-stat"):
        assert figures[name]["csv"][1].splitlines()[-1].split(",")[1] == "3"
    assert figures["attribute_table"]["data"]["controls"]["band"]["default"] == 2
    assert (
        percent(RollTable(30, 0, 9, "half-down", 2).chance(1, 0)) in figures["whole_fight"]["html"]
    )


def test_chapter_8_follows(run):
    _, figures, text = run(8, "low, high = 1, 5")
    result = contest(pool(5), pool(1))
    assert "up to 9.1 points off" in text and "steepest slope} = -1/8" in text
    share = 100 * result.win / (result.win + result.lose)
    assert column(figures["pool-contests"], 1)[4:] == pytest.approx([share / 100])
    assert figures["line_and_curve"]["data"]["controls"]["antagonist"]["high"] == 5


@pytest.mark.parametrize(
    "fighter",
    [
        Fighter(8, 7, 3, 1),
        Fighter(5, 9, 1, 2, 2, again=9),
        Fighter(4, 3, 2, 0, 1, rote=True, attack="unarmed"),
        Fighter(3, 1, 2, attack="gun"),
    ],
    ids=str,
)
def test_chapter_10_takes_any_fighter(run, fighter):
    _, figures, _ = run(10, f"standard = {fighter}")
    first, second = (fight(fighter, fighter, edition=edition).win for edition in (1, 2))
    found = [
        column(figures[name], at)[0]
        for name, at in [("worth-of-a-point", 1), ("snowball", 1), ("snowball", 3)]
    ]
    assert (
        found == pytest.approx([first, first, second])
        and percent(first) in figures["tactics"]["html"]
    )
    best, thumb, thrown = (column(figures["best-play"], at) for at in (1, 2, 3))
    assert thrown == pytest.approx(best, abs=0.03) and all(a >= b for a, b in zip(best, thumb))


@pytest.mark.parametrize("edition", [1, 2])
def test_chapter_11_follows(run, edition):
    ordinary, monster = Fighter(7, 5, 1, 2, again=9), Fighter(12, 20, 4, 3, 2, attack="unarmed")
    party = [Fighter(4, 6, attack="gun"), ordinary]
    inputs = f"ordinary, party, monster, edition = {ordinary, party, monster, edition}"
    _, figures, _ = run(11, inputs)
    first, second = (fight(party, monster, edition=edition, first=side).win for side in "ab")
    assert escape(percent(first)) in figures["who_is_left"]["html"]
    assert (
        escape(percent(fight([ordinary] * 5, monster, edition=edition).win))
        in figures["crowd"]["html"]
    )
    assert column(figures["trust"], 1)[:3] == pytest.approx([first, second, first], abs=0.03)

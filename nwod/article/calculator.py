"""The calculator. It computes in the browser, so all that Python gives it is the default roll."""

from nwod.article.stage import HINT, Figure, present_html
from nwod.dice import display
from nwod.dice.rules import pool
from nwod.text import markup
from nwod.text.numbers import percent
from nwod.text.rows import html_table

# The same default as in web/calculator/specs.js.
_DICE = 5


def calculator() -> None:
    """Show the calculator. Without JavaScript, or a kernel, it is the default roll's table."""
    roll = pool(_DICE)
    answer = (
        f"With {_DICE} dice, you get at least 1 success **{percent(roll.at_least(1))}** "
        "of the time."
    )
    table = markup.scrolling(html_table(display.rows(roll), display.title(roll)), "Every chance")
    figure = Figure("calculator", "", "", markup.readout_html(answer) + table, "calculator")
    hint = f"{HINT} A link brings its settings here only from a chapter that has been run."
    present_html(figure, markup.readout_text(answer), hint)

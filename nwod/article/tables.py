"""Tables of chances for the article."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from nwod.article.stage import Figure, present_html
from nwod.text import markup
from nwod.text.numbers import percent, percent_number, significant
from nwod.text.rows import csv_table, html_table


def table(
    name: str,
    caption: str,
    header: Sequence[object],
    rows: Iterable[Sequence[object]],
    *,
    places: int = 1,
) -> None:
    """Show a table, which downloads as `name`.csv when published.

    A Fraction is a chance, shown as a percentage with `places` decimals. The rest is text.
    """
    body = [list(row) for row in rows]
    if any(len(row) != len(header) for row in body):
        raise ValueError(f"every row must have {len(header)} cells, one for each in the header")
    shown = [
        [percent(cell, places) if isinstance(cell, Fraction) else str(cell) for cell in row]
        for row in [header, *body]
    ]
    titles = [
        f"{title} (%)" if any(isinstance(row[column], Fraction) for row in body) else str(title)
        for column, title in enumerate(header)
    ]
    csv = csv_table([titles, *([*map(_for_csv, row)] for row in body)])
    text = markup.readout_text(caption)
    html = markup.scrolling(html_table(shown), text)
    present_html(Figure(name, "Table", caption, html, csv=(name, csv)), text)


def _for_csv(cell: object) -> str:
    if not isinstance(cell, Fraction):
        return str(cell)
    if 0 < cell < Fraction(1, 10**6):
        return "{}e{}".format(*significant(100 * cell, 6))
    return percent_number(cell, 10)

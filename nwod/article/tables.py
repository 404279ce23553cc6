"""Tables of chances for the article."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from nwod.article import markup
from nwod.text.numbers import percent, percent_number, significant
from nwod.text.rows import csv_table, html_table

_UNLIKELY, _EVEN, _LIKELY = (240, 170, 90), (255, 255, 255), (110, 175, 225)


def shade(chance: Fraction) -> str:
    """Orange through white to blue, all pale enough for black text."""
    end, strength = (_LIKELY if 2 * chance > 1 else _UNLIKELY), abs(2 * chance - 1)
    return "#" + "".join(f"{round(a + (b - a) * strength):02x}" for a, b in zip(_EVEN, end))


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
    html = markup.scrolling(html_table(shown), markup.readout_text(caption))
    if markup.publishing():
        titles = [
            f"{title} (%)" if any(isinstance(row[column], Fraction) for row in body) else str(title)
            for column, title in enumerate(header)
        ]
        html += markup.download(name, csv_table([titles, *([*map(_for_csv, r)] for r in body)]))
    markup.show_figure(name, "nwod-table", html, caption)


def _for_csv(cell: object) -> str:
    if not isinstance(cell, Fraction):
        return str(cell)
    if 0 < cell < Fraction(1, 10**6):
        return "{}e{}".format(*significant(100 * cell, 6))
    return percent_number(cell, 10)

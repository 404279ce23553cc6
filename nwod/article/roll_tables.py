"""The attribute table, shaded, and its explorer."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from html import escape
from typing import Any

from nwod.article import markup
from nwod.article.controls import Choice, Slider
from nwod.article.stage import State, present
from nwod.article.tables import shade
from nwod.table import CORNER, ROUNDINGS, RollTable, cell, chance_of, diagonals, labels
from nwod.text.numbers import decimal, percent, points
from nwod.text.rows import csv_table

_DICE, _MOST_LOW, _MOST_HIGH = range(4, 101), 10, 30
_TITLES = {"needed": "Roll needed", "chance": "Chance in percent"}
_NO_RANGE = markup.readout_html(
    "The highest attribute has to be above the lowest, so the table ends one above the lowest."
)

Names = Sequence[str] | None


def roll_table(name: str, caption: str, table: RollTable, names: Names = None) -> None:
    """Show a table's needed rolls, shaded by chance. It downloads as `name`.csv when published."""
    markup.show_figure(name, "nwod-table", _grid(name, table, "needed", names), caption)


def explore_roll_tables(
    caption: str, default: RollTable, presets: Mapping[str, tuple[RollTable, Names]]
) -> None:
    """Show the table explorer. Each preset is a button: its label, its table and any names."""
    controls = {
        "die": Slider("Die", _DICE[0], _DICE[-1], default.die),
        "low": Slider("Lowest attribute", 0, _MOST_LOW, default.low),
        "high": Slider("Highest attribute", 1, _MOST_HIGH, default.high),
        "rounding": Choice(
            "Rounding", dict(zip(ROUNDINGS, ("down", "to nearest", "up"))), default.rounding
        ),
        "show": Choice("Show", {"needed": "roll needed", "chance": "percent chance"}),
    }
    buttons = {
        label: {key: getattr(table, key) for key in ("die", "low", "high", "rounding")}
        for label, (table, _) in presets.items()
    }
    for label, state in buttons.items():
        if any(value not in controls[key].options for key, value in state.items()):
            raise ValueError(f"the preset {label!r} must lie within the sliders' ranges")
    named = {_key(table): labels(table, names) for table, names in presets.values() if names}
    present("attribute_table", caption, _TableView(named), controls, buttons)


def _key(table: RollTable) -> str:
    return f"{table.die} {table.low} {table.high}"


def _grid(name: str, table: RollTable, show: str, names: Names) -> str:
    headings = [escape(label) for label in labels(table, names)]
    cells = {needed: _cell(table, needed, show) for needed in diagonals(table)}
    head = "".join(f'<th scope="col">{label}</th>' for label in headings)
    body = "".join(
        f'<tr><th scope="row">{label}</th>{"".join(cells[needed] for needed in row)}</tr>\n'
        for label, row in zip(headings, table.grid().tolist())
    )
    grid = (
        f'<table class="nwod-grid{" nwod-named" * bool(names)}">'
        f"<thead><tr><td></td>{head}</tr></thead><tbody>{body}</tbody></table>"
    )
    html = f'<p class="nwod-axes">{_axes(show)}</p>' + markup.scrolling(grid, "Attribute table")
    return html + markup.download(name, table.to_csv(show, names)) if markup.publishing() else html


def _axes(show: str) -> str:
    return f"{_TITLES[show]}. Protagonist down the side, antagonist across the top."


def _cell(table: RollTable, needed: int, show: str) -> str:
    style = f"background-color: {shade(chance_of(table.die, needed))}; color: #000"
    return f'<td style="{style}">{cell(table.die, needed, show)}</td>'


def _summary(table: RollTable) -> str:
    """The table's figures, and in words any promise that it breaks."""
    die, span, rolls = table.die, table.high - table.low, diagonals(table)
    even = chance_of(table.die, rolls[span])
    total = sum(needed * (span + 1 - abs(d)) for d, needed in enumerate(rolls, -span))
    tilt = chance_of(table.die, Fraction(total, (span + 1) ** 2)) - Fraction(1, 2)
    broken = []
    if die % 2:
        broken.append("**Odd die:** its faces do not split in half, so an even match is not 50%.")
    if len(set(rolls)) < len(rolls):
        broken.append(
            "**Repeated values:** some points of difference change nothing. "
            f"This range needs at least a d{2 * span + 3}."
        )
    if rolls[-1] == die:
        broken.append(
            f"**A corner on the critical:** the hardest cell needs the top face, {die}. "
            "Round down to avoid it."
        )
    figures = {
        "Step": decimal(table.step),
        "Corners": f"{rolls[0]} and {rolls[-1]}",
        "Even match": percent(even),
        "Tilt to success": points(tilt, 2),
    }
    verdict = " ".join(broken) or "This table keeps every promise."
    return markup.readout_html(figures) + markup.readout_html(verdict)


class _TableView:
    layout = "diagonals"

    def __init__(self, named: Mapping[str, list[str]]) -> None:
        self._named = named

    def draw(self, state: State) -> tuple[str, str]:
        high = max(state["high"], state["low"] + 1)
        table = RollTable(state["die"], state["low"], high, state["rounding"])
        grid = _grid("attribute-table", table, state["show"], self._named.get(_key(table)))
        return _summary(table) + _NO_RANGE * (high != state["high"]), grid

    def still(self, state: State, settings: str) -> tuple[dict[str, str], dict[str, Any]]:
        html = markup.readout_html(settings) + "".join(self.draw(state))
        return {"text/html": html, "text/plain": settings}, {}

    def every_state(self) -> object:
        # A table depends on its range only through the span, and is constant along diagonals.
        tables = (
            RollTable(die, 0, span, rounding)
            for rounding in ROUNDINGS
            for span in range(1, _MOST_HIGH + 1)
            for die in _DICE
        )
        return {
            "tables": {
                f"{t.die} {t.high} {t.rounding}": [_summary(t), diagonals(t)] for t in tables
            },
            "cells": {
                t.die: {
                    needed: {show: cell(t.die, needed, show) for show in _TITLES}
                    | {"shade": shade(chance_of(t.die, needed))}
                    for needed in range(2, t.die + 1)
                }
                for t in (RollTable(die, 0, 1) for die in _DICE)
            },
            "names": {
                key: [[name, csv_table([[name]])[:-1]] for name in names]
                for key, names in self._named.items()
            },
            "axes": {show: _axes(show) for show in _TITLES},
            "corner": CORNER,
            "noRange": _NO_RANGE,
        }

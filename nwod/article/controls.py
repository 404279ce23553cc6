"""An explorer's controls, each as a widget for JupyterLab and as a native input for the page."""

import json
from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

import ipywidgets

from nwod import checks

_WIDGET_LOOK = {"style": {"description_width": "10em"}, "layout": {"width": "28em"}}


class Control:
    def __init__(self, label: str, options: Mapping[Any, str], default: Any) -> None:
        if default not in options:
            raise ValueError(f"the default of {label!r} must be one of its values, not {default!r}")
        self.label = label
        self.options = dict(options)
        self.values = list(options)
        self.default = default

    def widget(self) -> ipywidgets.ValueWidget:
        raise NotImplementedError

    def _input(self, identity: str) -> str:
        raise NotImplementedError

    def _selection(self, kind: type[ipywidgets.ValueWidget]) -> ipywidgets.ValueWidget:
        # A widget holds a value's place in the list, since it takes None for "nothing chosen".
        options = [(text, place) for place, text in enumerate(self.options.values())]
        start = self.values.index(self.default)
        return kind(options=options, value=start, description=self.label, **_WIDGET_LOOK)

    def html(self, explorer: str, name: str) -> str:
        element = escape(f"{explorer}-{name}")
        field = self._input(f'id="{element}" name="{escape(name)}"')
        label = f'<label for="{element}">{escape(self.label)}</label>'
        return f'<div class="nwod-control">{label}{field}</div>'


class Slider(Control):
    """Whole numbers from `low` to `high`. `names` gives some of them a word instead."""

    def __init__(
        self, label: str, low: int, high: int, default: int, names: Mapping[int, str] | None = None
    ) -> None:
        self._names = dict(names or {})
        values = range(checks.whole("low", low), checks.whole("high", high, low) + 1)
        super().__init__(label, {v: self._names.get(v, str(v)) for v in values}, default)

    def widget(self) -> ipywidgets.ValueWidget:
        return self._selection(ipywidgets.SelectionSlider)

    def _input(self, identity: str) -> str:
        return (
            f'<input type="range" {identity} min="{min(self.options)}" max="{max(self.options)}" '
            f'value="{self.default}" data-names="{escape(json.dumps(self._names))}">'
            f'<span class="nwod-value" aria-hidden="true">'
            f"{escape(self.options[self.default])}</span>"
        )


class Choice(Control):
    """One of a few values, the first by default. A mapping gives each value its own wording."""

    def __init__(self, label: str, options: Iterable[Any], default: Any = ...) -> None:
        worded = options if isinstance(options, Mapping) else {v: str(v) for v in options}
        super().__init__(label, worded, next(iter(worded), ...) if default is ... else default)

    def widget(self) -> ipywidgets.ValueWidget:
        return self._selection(ipywidgets.Dropdown)

    def _input(self, identity: str) -> str:
        # Links carry the value, so that they outlive a rewording or a new order.
        options = "".join(
            f'<option value="{escape(str(value))}"{" selected" * (value == self.default)}>'
            f"{escape(text)}</option>"
            for value, text in self.options.items()
        )
        return f"<select {identity}>{options}</select>"


class Toggle(Control):
    """True or False."""

    def __init__(self, label: str, default: bool = False) -> None:
        super().__init__(label, {False: "no", True: "yes"}, default)

    def widget(self) -> ipywidgets.ValueWidget:
        return ipywidgets.Checkbox(self.default, description=self.label, **_WIDGET_LOOK)

    def _input(self, identity: str) -> str:
        return f'<input type="checkbox" {identity}{" checked" * self.default}>'


def defaults(controls: Mapping[str, Control]) -> dict[str, Any]:
    return {key: control.default for key, control in controls.items()}


def pool_slider(label: str = "Dice", high: int = 30, default: int = 5) -> Slider:
    """A pool size, from the chance die up."""
    return Slider(label, 0, high, default, {0: "chance die"})

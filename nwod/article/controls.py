"""An explorer's controls, as data. One script builds them, on the page and in JupyterLab."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from nwod import checks


@dataclass
class Control:
    kind: str
    label: str
    # Value -> its wording, in order.
    options: dict[Any, str]
    default: Any

    def __post_init__(self) -> None:
        if self.default not in self.options:
            raise ValueError(
                f"the default of {self.label!r} must be one of its values, not {self.default!r}"
            )


class Slider(Control):
    """Whole numbers from `low` to `high`. `names` gives some of them a word as well."""

    def __init__(
        self, label: str, low: int, high: int, default: int, names: Mapping[int, str] | None = None
    ) -> None:
        values = range(checks.whole("low", low), checks.whole("high", high, low) + 1)
        options = {value: str((names or {}).get(value, value)) for value in values}
        super().__init__("number", label, options, default)


class Choice(Control):
    """One of a few values, the first by default. A mapping gives each value its own wording."""

    def __init__(self, label: str, options: Iterable[Any], default: Any = ...) -> None:
        worded = dict(options) if isinstance(options, Mapping) else {v: str(v) for v in options}
        start = next(iter(worded), ...) if default is ... else default
        super().__init__("choice", label, worded, start)


class Toggle(Control):
    """True or False."""

    def __init__(self, label: str, default: bool = False) -> None:
        super().__init__("toggle", label, {False: "no", True: "yes"}, default)


def pool_slider(label: str = "Dice", high: int = 30, default: int = 5) -> Slider:
    """A pool size, from the chance die up."""
    return Slider(label, 0, high, default, {0: "chance die"})


def in_words(controls: Mapping[str, Control], values: Iterable[Any] = ()) -> str:
    """These settings, or the defaults."""
    chosen = zip(controls.values(), values or [c.default for c in controls.values()])
    return "; ".join(f"{control.label}: {control.options[value]}" for control, value in chosen)


def specs(controls: Mapping[str, Control]) -> dict[str, dict[str, Any]]:
    """The controls as fields.js reads them."""
    return {key: {"kind": c.kind, "label": c.label} | _range(c) for key, c in controls.items()}


def _range(control: Control) -> dict[str, Any]:
    options, default = control.options, control.default
    if control.kind == "toggle":
        return {"default": bool(default)}
    if control.kind == "number":
        names = {str(value): text for value, text in options.items() if text != str(value)}
        return {"low": min(options), "high": max(options), "default": int(default), "names": names}
    # Links carry the value, so that they outlive a rewording or a new order.
    pairs = [[str(value), str(text)] for value, text in options.items()]
    return {"options": pairs, "default": pairs[list(options).index(default)][0]}

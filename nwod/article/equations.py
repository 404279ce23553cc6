"""SymPy's results, written the way that a person would write them."""

from typing import Any

import sympy as sp
from IPython.display import display
from sympy.printing.latex import LatexPrinter


class _PlusBeforeMinus(LatexPrinter):  # type: ignore[misc]
    def _as_ordered_terms(self, expr: Any, order: Any = None) -> list[Any]:
        terms = super()._as_ordered_terms(expr, order)
        return sorted(terms, key=lambda term: term.could_extract_minus_sign())


def _absorb_minus(value: Any) -> Any:
    """Turn -a/(z - 10) into a/(10 - z)."""
    if not (value.is_Mul and value.could_extract_minus_sign()):
        return value
    powers = (factor.as_base_exp() for factor in value.args)
    sums = [(base, power) for base, power in powers if base.is_Add and power in (1, -1)]
    if not sums:
        return value
    base, power = min(sums, key=lambda pair: pair[0].as_coeff_Add()[0])
    return sp.Mul(-1, value, base**-power, (-base) ** power)


def show(name: str, value: object) -> None:
    """Typeset `name = value`, where `name` is TeX and `value` is a SymPy expression."""
    expression = _absorb_minus(sp.sympify(value, strict=True))
    formula = rf"$\displaystyle {name} = {_PlusBeforeMinus().doprint(expression)}$"
    display({"text/latex": formula, "text/plain": f"{name} = {expression}"}, raw=True)

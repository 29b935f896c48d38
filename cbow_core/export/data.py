"""A calculation's numbers as strict JSON."""

import json

import numpy as np

from cbow_core.base.numerals import Array
from cbow_core.calc.calculation import Calculation


def render(calculation: Calculation, language: str, decimals: int) -> str:
    """The same in every language, and never rounded."""
    about = calculation.about
    content: dict[str, object] = {
        **({"title": about.name} if about.name else {}),
        **({"course": about.notation.key} if about.notation else {}),
        **(about.data or {"axes": {name: axis.labels for name, axis in calculation.axes.items()}}),
        "quantities": {
            name: _finite_or_null(calculation.arrays[name]) for name in calculation.main_quantities
        },
    }
    if calculation.batch:
        content["batch"] = [
            {"position": each.position, **each.data, "loss": each.loss} for each in calculation.batch
        ]
    return json.dumps(content, ensure_ascii=False, allow_nan=False) + "\n"


def _finite_or_null(values: Array) -> object:
    # Adding 0 turns −0.0 into 0.0.
    return np.where(np.isfinite(values), values + 0.0, np.array(None)).tolist()

"""A step's numbers as strict JSON."""

import json

import numpy as np

from cbow_core.base.numerals import Array
from cbow_core.models.word2vec.trace import Trace


def render(trace: Trace, language: str, decimals: int) -> str:
    """The same in every language, and never rounded."""
    content: dict[str, object] = {
        "vocabulary": trace.lesson.vocabulary,
        "context": trace.example.context,
        "target": trace.example.target,
        "scored": trace.axes_of("u")[0].labels,
        "quantities": {name: _null_where_overflowed(trace.arrays[name]) for name in trace.main_quantities},
    }
    if trace.batch:
        content["batch"] = [
            {"position": each.position, **each.data, "loss": each.loss} for each in trace.batch
        ]
    return json.dumps(content, ensure_ascii=False, allow_nan=False) + "\n"


def _null_where_overflowed(values: Array) -> object:
    # Adding 0 turns −0.0 into 0.0.
    return np.where(np.isfinite(values), values + 0.0, np.array(None)).tolist()

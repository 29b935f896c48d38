"""The checker knows no model. This one is declared in tests/toy.py alone."""

import numpy as np

from cbow_core import check
from cbow_core.calc.cells import Ref
from cbow_core.checking.marked_sheet import marked_step
from tests import toy


def written(decimals=3, **tables):
    return {name: np.char.mod(f"%.{decimals}f", values).tolist() for name, values in tables.items()}


def test_a_declared_mistake_is_named_and_what_follows_from_it_is_not_counted_again():
    assert check(toy.toy(), written(2, **toy.RESULTS)).counts["right"] == 5
    report = check(toy.toy(), {"bills": ["1.90", "2.70"], "takings": "4.60"})
    assert [(mark.verdict, mark.cause) for mark in report.cells] == [
        *[("slip", "discount_for_price")] * 2,
        ("carried", None),
    ]
    assert report.hint(Ref("bills", (0,))) == "b[Ana] = k[Ana] × (1 − d)"
    assert report.arithmetic(Ref("takings", ())) == "T = 1.9 + 2.7 = 4.6"
    assert "This is the discount" in str(marked_step(report))

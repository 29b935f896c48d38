"""What does not fit is refused: by the builder, or as soon as there are numbers."""

import numpy as np
import pytest

from cbow_core.base.messages import InputError, msg
from cbow_core.calc import operations as op
from cbow_core.calc.builder import GraphBuilder
from cbow_core.calc.calculation import Axis, Calculation
from cbow_core.calc.cells import Ref
from cbow_core.calc.naming import Naming
from cbow_core.calc.plan import StageText
from cbow_core.calc.terms import AxisError
from tests.toy import toy

SIZES = {"i": 2, "j": 3, "k": 3}
INPUTS = {"M": np.ones((2, 3)), "v": np.array([0.0, 1.0]), "z": np.ones(3), "places": np.array([0, 1, 1])}


def calculation(rule, name="result", sizes=SIZES, inputs=INPUTS, **naming):
    namings = {
        each: Naming(each, msg("a table"), kind="ids" if each == "places" else "values") for each in INPUTS
    }
    b = GraphBuilder({name: Naming(name, msg("the result"), **naming)} | namings)
    for given, axes in {"M": "ij", "v": "i", "z": "k", "places": "k"}.items():
        b.give(given, *axes)
    with b.stage(StageText("only", msg("A title"), msg("A reason"))):
        b[name] = rule(b)
    return Calculation(b.plan(), inputs, {axis: Axis.numbered(msg("places"), n) for axis, n in sizes.items()})


def same(table):
    return table


@pytest.mark.parametrize(
    ("rule", "changes", "why"),
    [
        (lambda b: op.only_row(b.M), {}, "one place along 'i', not 2"),
        (lambda b: op.total(op.only_row(b.v) * b.M, "j") + b.v, {}, "one place along 'i'"),
        (lambda b: op.renamed(b.v, i="k") * b.z, {}, "another length"),
        (lambda b: op.renamed(b.v, i="l"), {}, "'l' has no labels"),
        (lambda b: b.v, {"sizes": SIZES | {"j": 0}}, "'j' has no labels"),
        (lambda b: b.v, {"inputs": INPUTS | {"M": np.ones((3, 2))}}, r"M has the shape \(3, 2\)"),
        (lambda b: b.v, {"inputs": INPUTS | {"v": 1.0}}, r"v has the shape \(\)"),
        (lambda b: b.v, {"inputs": {"M": INPUTS["M"]}}, "v is missing"),
        (
            lambda b: op.look_up(b.v, "i", b.places),
            {"inputs": INPUTS | {"places": np.array([0, 1, 2])}},
            "place",
        ),
        (
            lambda b: op.tally(b.places, b.v, "i"),
            {"inputs": INPUTS | {"places": np.array([0, 1, -1])}},
            "place",
        ),
        (
            lambda b: op.product_by(b.places, b.v, b.z),
            {"inputs": INPUTS | {"places": np.array([1, 0, 1])}},
            "order",
        ),
        (
            lambda b: op.product_by(b.places, b.v, b.z),
            {"inputs": INPUTS | {"places": np.array([1, 1, 1])}},
            "every",
        ),
        (lambda b: b.v, {"inputs": INPUTS | {"result": INPUTS["v"]}}, "cannot be given"),
        (lambda b: b.z, {"updates": "v"}, "but v has"),
        (lambda b: op.library(same, b.v, axes=("j",)), {}, r"result has the shape \(2,\)"),
    ],
)
def test_a_misfit_is_refused(rule, changes, why):
    with pytest.raises(AxisError, match=why):
        calculation(rule, **changes).shown["result"]


@pytest.mark.parametrize("name", ["v", "np", "axis", "lambda", "a b", "stage"])
def test_a_name_that_would_clash_is_refused(name):
    with pytest.raises(ValueError, match=name):
        calculation(lambda b: b.z, name)


def test_the_logarithm_of_0_is_minus_infinity():
    assert calculation(lambda b: op.ln(b.v)).arithmetic(Ref("result", (0,))) == "result[1] = ln(0) = −∞"
    assert calculation(lambda b: b.v / b.v).text(Ref("result", (0,))) == "NaN"


@pytest.mark.parametrize(
    ("cell", "value", "why"),
    [
        (Ref("discount", ()), 1.5, "d must be from 0 to 1"),
        (Ref("prices", (1,)), float("nan"), r"c\[pears\] must be"),
        (Ref("cost", (0,)), 1, r"k\[Ana\] cannot be edited"),
    ],
)
def test_an_edit_that_is_not_allowed_is_refused(cell, value, why):
    with pytest.raises(InputError, match=why):
        toy().edited(cell, value)

"""Each thing that the Gradients page says, over seeded lessons, against a calculation by hand."""

import re
from decimal import Decimal, localcontext

import numpy as np
import pytest

from cbow_core import step
from cbow_core.calc.cells import Ref
from cbow_core.gradients import numerical, slopes
from cbow_core.gradients.geometry import geometry
from cbow_ui.gradients import views
from cbow_ui.shell.state import Workspace
from tests.training import by_hand


@pytest.fixture(scope="module")
def traces():
    return [step(by_hand.random_lesson(seed, batch=1, learning_rate=0.1)) for seed in range(40)]


def loss_of(trace, weights):
    negatives = trace.axes["negative"].labels if "negative" in trace.axes else ()
    return by_hand.example_loss(trace.lesson, trace.lesson.example, weights, negatives)


def measured(trace, cell, epsilon):
    """A central difference to 50 digits, so with no round-off to speak of."""

    def loss_at(change):
        weights = {name: np.vectorize(Decimal)(values) for name, values in trace.lesson.weights.items()}
        weights[cell.name][cell.at] += change
        return loss_of(trace, weights)

    with localcontext(prec=50):
        return float((loss_at(Decimal(epsilon)) - loss_at(-Decimal(epsilon))) / (2 * Decimal(epsilon)))


def said(view, trace, *picked):
    shown = view(Workspace(), trace, views.Selection(picked=list(picked)))
    return " ".join(str(each.get("text")) for each in shown.beside)


def test_the_slope_has_the_sign_that_is_said(traces):
    signs = []
    for trace in (each for each in traces if not slopes.caveats(each)):
        for cell in (Ref("w_in", (1, 0)), Ref("w_out", (0, 0))):
            text, slope = said(views.slope_view, trace, cell), measured(trace, cell, 1e-12)
            signs.append(("is positive" in text) - ("is negative" in text))
            assert signs[-1] == (np.sign(slope) if abs(slope) > 1e-8 else 0)
    assert set(signs) == {-1, 0, 1}


def test_a_map_is_called_flat_only_where_both_weights_change_nothing(traces):
    cells = Ref("w_in", (0, 0)), Ref("w_in", (2, 0))
    flat = [trace for trace in traces[:12] if "is flat" in said(views.map_view, trace, *cells)]
    assert 0 < len(flat) < 12
    assert all(measured(trace, cell, 1) == 0 for trace in flat for cell in cells)


def test_the_check_names_the_true_cause_of_a_difference(traces):
    seen = set()
    for trace in traces:
        exact, cells = slopes.exact_trace(trace), numerical.checked_cells(trace)[::4]
        for epsilon in numerical.EPSILONS[::3]:
            check = numerical.check_gradients(trace, exact.arrays, cells, epsilon)
            verdict = str(views.check_verdict(check))
            true = np.array([measured(trace, cell, epsilon) for cell in cells])
            truncation, roundoff = np.abs(true - check.analytic).max(), np.abs(true - check.numerical).max()
            if "agree" in verdict:
                assert check.numerical == pytest.approx(check.analytic, abs=1e-5)
            else:
                assert ("truncation" in verdict) == (truncation > roundoff)
            seen |= set(re.findall("agree|truncation|round-off", verdict))
    assert len(seen) == 3


def test_an_update_is_said_to_go_too_far_where_some_rate_raises_the_loss(traces):
    seen = set()
    for trace in traces:
        start, curves = loss_of(trace, trace.lesson.weights), slopes.rate_curves(trace)

        def after(rate, trace=trace):
            weights = trace.lesson.weights
            return loss_of(
                trace, {name: w - rate * trace.arrays[f"grad_{name}"] for name, w in weights.items()}
            )

        too_far = "goes too far" in str(views.rate_verdict(curves, start))
        assert too_far == (max(map(after, curves.rates)) > 1.01 * start + 1e-9)
        seen.add(too_far)
    assert seen == {True, False}


def test_the_vectors_move_as_the_geometry_says():
    for seed in range(40):
        trace = step(by_hand.random_lesson(seed, batch=1, dim=2, learning_rate=0.1, objective="softmax"))
        shape, lesson = geometry(trace), trace.lesson
        first = shape.inputs[0].move
        for each in shape.inputs:
            assert each.move @ first == pytest.approx(np.linalg.norm(each.move) * np.linalg.norm(first))
        answers = lesson.example.predicted(lesson.architecture)
        for each in shape.outputs:
            too_low = answers.count(each.label) / len(answers) - trace["p"][each.label]
            along = np.sign(too_low) * np.linalg.norm(each.move) * np.linalg.norm(shape.h)
            assert each.move @ shape.h == pytest.approx(along, abs=1e-12)

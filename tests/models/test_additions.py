"""What courses add to word2vec. Their gradients are held to finite differences in test_step.py."""

import numpy as np
import pytest

from cbow_core import InputError, Lesson, step
from cbow_core.calc.cells import Ref
from cbow_core.training.one_step import apply_update
from tests.support import published_lesson

COURSE = step(published_lesson("cbow_relu_biases"))
BATCHED = Lesson(text="a b c d e", objective="negative_sampling", batch=3)


def test_a_variant_has_only_its_own_quantities():
    plain = set(step(Lesson(text="a b")).main_quantities)

    def added(**keys):
        return set(step(Lesson(text="a b", **keys)).main_quantities) - plain

    assert added(biases="output") == {"grad_b_out", "b_out_new"}
    assert added(biases="hidden") == {"grad_b_hidden", "b_hidden_new"}
    assert added(activation="relu") == {"z", "grad_z"}
    assert added(batch=2) == {"mean_loss", "mean_grad_w_in", "mean_grad_w_out"}


def test_a_dead_unit_is_marked_wherever_it_shows():
    assert {name: list(cells) for name, cells in COURSE.marks.items()} == {
        name: [(2,)] for name in ("z", "h", "slope", "grad_z")
    }
    assert COURSE.arithmetic(Ref("h", (2,))) == "h[3] = max(0, −0.3237) = 0"
    assert COURSE.plan.quantities["grad_z"].rule.operands == (("", "grad_h"), ("⊙", "slope"))


def test_a_z_that_is_zero_on_paper_has_slope_zero():
    example = {"context": ["a", "b"], "target": "a"}
    keys = {"w_in": [[0.1], [0.2]], "b_hidden": [-0.3], "combine": "sum", "activation": "relu"}
    trace = step(Lesson(examples=[example], **keys))
    assert trace["z"].item() > 0 == trace.shown["z"].item()
    assert trace["grad_h"].item() != 0 == trace["grad_z"].item()


def test_a_context_word_may_be_a_negative_for_another():
    # The check of negative sampling in Stanford's CS224n assignment has this form.
    keys = {
        "vocabulary": ["red", "green", "blue"],
        "architecture": "skipgram",
        "objective": "negative_sampling",
    }
    example = {"context": ["red", "blue"], "target": "green", "negatives": ["blue", "red"]}
    lesson = Lesson(**keys, examples=[example], w_in=[[0], [1], [0]], w_out=[[0.5, 0, -0.5]])
    assert step(lesson)["loss"] == pytest.approx(2.896308, abs=5e-7)
    with pytest.raises(InputError, match="it is a word to be predicted"):
        Lesson(**keys, examples=[example | {"context": ["red"]}])


def test_whichever_example_is_opened_the_batch_and_its_update_are_the_same():
    traces = [step(BATCHED.replace(position=position)) for position in range(3)]
    for position, trace in enumerate(traces):
        assert [member.loss for member in trace.batch] == [each["loss"] for each in traces]
        assert [member.position for member in trace.batch if member.in_view] == [position]
        np.testing.assert_allclose(trace["w_out_new"], traces[0]["w_out_new"], atol=1e-15)


def test_the_last_batch_is_shorter_and_an_update_goes_on_to_the_next_batch():
    last = apply_update(BATCHED.replace(position=1))
    assert [member.position for member in step(last).batch] == [3, 4]
    assert (last.position, apply_update(last).position) == (3, 0)


def test_a_what_if_takes_the_place_of_the_example_in_view():
    trace = step(BATCHED.replace(position=1, what_if={"context": ["e"], "target": "e"}))
    assert [member.data["target"] for member in trace.batch] == ["a", "e", "c"]


def test_the_outcome_of_a_batch_is_that_of_all_its_examples_on_the_new_weights():
    trace, updated = step(BATCHED), apply_update(BATCHED).replace(draw=0, batch=1)
    losses = [step(updated.replace(position=position))["loss"] for position in range(3)]
    assert trace.outcome()[0][::2] == ("mean(L)", f"{np.mean(losses):.4f}")

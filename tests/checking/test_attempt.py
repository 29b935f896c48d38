from functools import partial

import numpy as np
import pytest

from cbow_core import step
from cbow_core.calc.attempt import StudentAttempt
from tests.checking.student import random_lesson
from tests.support import LOADED, VARIANTS, variant_id


@pytest.mark.parametrize("variant", VARIANTS + LOADED, ids=variant_id)
def test_with_nothing_written_the_cell_arithmetic_gives_what_numpy_does(variant):
    trace = step(random_lesson(3, text="a b a c d", position=2, window=2, **variant))
    own = StudentAttempt(trace, {}, {})
    for name, value in trace.arrays.items():
        np.testing.assert_allclose(own.value(name), value, atol=1e-12, err_msg=name)


@pytest.mark.parametrize("variant", LOADED, ids=variant_id)
def test_several_versions_of_a_table_are_each_worked_as_they_would_be_alone(variant):
    trace, factors = step(random_lesson(3, text="a b a c d", position=2, window=2, **variant)), [1, 0.5, 2]
    u = trace.arrays["u"].copy()
    u[1:] = np.nan

    def new_weights(factor, versions=0):
        roundings = {"h": partial(np.multiply, factor)}
        return StudentAttempt(trace, {"u": u}, roundings=roundings, versions=versions).value("w_in_new")

    alone = np.stack([new_weights(factor) for factor in factors], axis=-1)
    np.testing.assert_allclose(new_weights(factors, len(factors)), alone, atol=1e-14)

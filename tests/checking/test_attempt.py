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

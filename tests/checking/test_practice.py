import itertools

import numpy as np
import pytest

from cbow_core import InputError, Lesson, step
from cbow_core.checking.practice import Size, problems, problems_like
from tests.support import PAIRS, variant_id


def first(count, lessons):
    return list(itertools.islice(lessons, count))


@pytest.mark.parametrize("variant", PAIRS, ids=variant_id)
@pytest.mark.parametrize("size", [Size(), Size(5, 3, 2)], ids=str)
def test_problems_have_the_chosen_size_and_suit_hand_work(size, variant):
    for lesson in first(3, problems(7, size, **variant)):
        assert (len(lesson.vocabulary), lesson.dim, len(lesson.example.context)) == (
            *size[:2],
            2 * size.window,
        )
        assert lesson.objective == variant["objective"]
        values = step(lesson).arrays
        for name, decimals in {"w_in": 1, "w_out": 1, "h": 3}.items():
            np.testing.assert_allclose(values[name], values[name].round(decimals), atol=1e-12)
        assert values["p"].min() >= 0.05


def test_a_seed_fixes_the_problems_and_they_all_differ():
    made = first(20, problems(1, Size()))
    assert made == first(20, problems(1, Size()))
    assert len({lesson.w_in for lesson in made + first(5, problems(2, Size()))}) == 25


def test_a_teachers_own_text_and_settings_are_kept():
    own = Lesson(text="自然 语言 处理", learning_rate=0.5, combine="sum")
    one, other = first(2, problems_like(own, 0))
    assert (one.text, one.learning_rate, one.combine) == (own.text, 0.5, "sum")
    assert one.w_in != other.w_in


def test_sizes_past_hand_work_are_refused():
    with pytest.raises(InputError, match="words must be from 3 to 8"):
        problems(0, Size(words=80))
    with pytest.raises(InputError, match="too large to work by hand"):
        problems_like(Lesson(text="a b", dim=50), 0)

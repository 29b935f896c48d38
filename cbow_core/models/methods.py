"""From a lesson to its Calculation."""

from collections.abc import Callable

from cbow_core.calc.calculation import Calculation
from cbow_core.lesson import Lesson
from cbow_core.lesson.methods import Method
from cbow_core.models.attention.model import attention
from cbow_core.models.counting.model import counting
from cbow_core.models.word2vec.step import step

_MODELS: dict[Method, Callable[[Lesson], Calculation]] = {
    "word2vec": step,
    "counts": counting,
    "attention": attention,
}


def calculate(lesson: Lesson) -> Calculation:
    """Work a lesson by its method. This is the one place where its model is chosen."""
    return _MODELS[lesson.method](lesson)

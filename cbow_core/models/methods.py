"""From a lesson to its Calculation."""

from cbow_core.calc.calculation import Calculation
from cbow_core.lesson import Lesson
from cbow_core.models.word2vec.step import step


def calculate(lesson: Lesson) -> Calculation:
    """Work a lesson's example. This is the one place where its model is chosen."""
    return step(lesson)

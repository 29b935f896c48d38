"""From a lesson to its Calculation."""

from cbow_core.calc.calculation import Calculation
from cbow_core.lesson import Lesson
from cbow_core.models.attention.model import attention
from cbow_core.models.counting.model import counting
from cbow_core.models.word2vec.step import step


def calculate(lesson: Lesson) -> Calculation:
    """Work a lesson by its method. This is the one place where its model is chosen."""
    match lesson.method:
        case "word2vec":
            return step(lesson)
        case "counts":
            return counting(lesson)
        case "attention":
            return attention(lesson)

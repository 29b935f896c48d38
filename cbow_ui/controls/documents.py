"""Exported documents as tasks of a job. A worker starts sooner for not importing Streamlit."""

from cbow_core.export import FORMATS
from cbow_core.lesson import Lesson
from cbow_core.models.word2vec.step import step


def render(name: str, lesson: Lesson, language: str, decimals: int) -> bytes:
    return FORMATS[name].render(step(lesson), language, decimals)


def seconds_to_render(name: str, lesson: Lesson) -> float:
    """Roughly."""
    scores = len(lesson.example.context) * (lesson.negative + 1)
    weights = (2 * len(lesson.vocabulary) + scores) * lesson.dim
    examples = len(lesson.batch_around(lesson.position))
    return 0.02 + weights * (1.5e-4 * examples if name == "xlsx" else 3e-5 + 1e-7 * examples)

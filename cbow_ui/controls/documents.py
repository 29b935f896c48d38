"""Exported documents as tasks of a job. A worker starts sooner for not importing Streamlit."""

from cbow_core.export import FORMATS
from cbow_core.lesson import Lesson
from cbow_core.models.methods import calculate


def render(name: str, lesson: Lesson, language: str, decimals: int) -> bytes:
    return FORMATS[name].render(calculate(lesson), language, decimals)


def seconds_to_render(name: str, lesson: Lesson) -> float:
    """Roughly."""
    if lesson.method != "word2vec":
        return 0.02 + 3e-4 * max(len(lesson.vocabulary), len(lesson.counts or ())) ** 2
    scores = len(lesson.example.context) * (lesson.negative + 1)
    weights = (2 * len(lesson.vocabulary) + scores) * lesson.dim
    examples = len(lesson.batch_around(lesson.position))
    return 0.02 + weights * (1.5e-4 * examples if name == "xlsx" else 3e-5 + 1e-7 * examples)

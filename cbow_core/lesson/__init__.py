"""The Lesson: its text, its start values, the changes made to it, presets and links."""

from cbow_core.lesson.examples import Architecture, Example
from cbow_core.lesson.lesson import EXTRA_KEYS, KEYS, Activation, Combine, Lesson, Objective

__all__ = [
    "EXTRA_KEYS",
    "KEYS",
    "Activation",
    "Architecture",
    "Combine",
    "Example",
    "Lesson",
    "Objective",
]

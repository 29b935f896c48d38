"""An example's words, in the order in which they stand."""

from typing import Any

from cbow_core.lesson import Lesson


def words_before(lesson: Lesson, position: int) -> int:
    """How many of an example's context words stand before its target."""
    if lesson.examples or lesson.edges == "wrap":
        return len(lesson.all_examples[position].context) // 2
    window = lesson.reading.windows[position]
    return sum(place < window.target for place in window.context)


def example_in_view(lesson: Lesson) -> dict[str, Any]:
    example = lesson.example
    listed = lesson.all_examples[lesson.position : lesson.position + 1]
    in_text = any((each.context, each.target) == (example.context, example.target) for each in listed)
    before = words_before(lesson, lesson.position) if in_text else len(example.context) // 2
    return {"context": example.context, "target": example.target, "before": before}

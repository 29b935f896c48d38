"""The title of a step, and the facts that stand under it."""

from collections.abc import Sequence
from functools import reduce

from cbow_core.base.messages import Message, msg
from cbow_core.calc.about import About, Fact, Notation
from cbow_core.lesson import Lesson
from cbow_core.lesson.courses import COURSES
from cbow_core.models.word2vec.conventions import CONVENTIONS, additions, variant_name

_VARIANT_NAMES = {
    "cbow": msg("CBOW"),
    "skipgram": msg("skip-gram"),
    "softmax": msg("softmax"),
    "negative_sampling": msg("negative sampling"),
    "hierarchical_softmax": msg("hierarchical softmax"),
}


def about(lesson: Lesson, scored: Sequence[str]) -> About:
    example = lesson.example
    lines = (" ".join(line.split()) for line in lesson.text.splitlines())
    is_from_text = not (lesson.examples or lesson.what_if)
    stream = [CONVENTIONS["boundaries"]["none"].name] if is_from_text and lesson.boundaries == "none" else []
    facts = [
        Fact(msg("Text"), "\n".join(filter(None, lines))),
        Fact(msg("Window"), msg("{count} on each side", count=lesson.window) if is_from_text else ""),
        Fact(msg("Model"), _joined([*additions(lesson), *stream])),
        Fact(msg("Context words"), " · ".join(example.context), "context"),
        Fact(msg("Target word"), example.target, "target"),
        Fact(
            msg("Size"),
            msg("vocabulary {words}, dimension {dim}", words=len(lesson.vocabulary), dim=lesson.dim),
        ),
    ]
    return About(
        title=msg(
            "One step of {architecture} with {objective}",
            architecture=_VARIANT_NAMES[lesson.architecture],
            objective=_VARIANT_NAMES[lesson.objective],
        ),
        short_title=variant_name(lesson.architecture, lesson.objective),
        name=lesson.title or "",
        notation=notation_of(lesson),
        inputs_title=msg("The weights before the step"),
        outcome_caption=msg("loss and probability"),
        facts=tuple(fact for fact in facts if fact.value),
        data={
            "vocabulary": lesson.vocabulary,
            "context": example.context,
            "target": example.target,
            "scored": scored,
        },
    )


def notation_of(lesson: Lesson) -> Notation | None:
    if not lesson.course or not (course := COURSES.get(lesson.course)):
        return None
    return Notation(lesson.course, course.title, course.symbols_for(lesson), course.transposed)


def _joined(names: list[Message]) -> Message | str:
    return (
        reduce(lambda first, second: msg("{first} · {second}", first=first, second=second), names)
        if names
        else ""
    )

"""One update, taken by hand."""

import numpy as np

from cbow_core.base import limits
from cbow_core.base.messages import InputError, msg
from cbow_core.lesson import Lesson
from cbow_core.models.word2vec.step import step


def apply_update(lesson: Lesson) -> Lesson:
    """Take the step in view, and go on to the next example or batch."""
    trace = step(lesson)
    updated = {old: trace.arrays[new] for old, new in trace.plan.updates.items()}
    if max(np.abs(updated[name]).max() for name in trace.plan.weights) > limits.WEIGHT:
        raise InputError(
            msg("This update would take a weight past ±{limit:,}. Lower the rate.", limit=limits.WEIGHT)
        )
    position = lesson.position
    if lesson.all_examples:
        shown, listed = lesson.example, lesson.all_examples[position]
        # A what-if with other words is an aside, after which the text's example is still to do.
        if (shown.context, shown.target) == (listed.context, listed.target):
            position = lesson.batch_around(position).stop % len(lesson.all_examples)
    return lesson.replace(**updated, position=position, what_if=None, draw=lesson.draw + 1)

"""The tour's lessons, and the numbers that it quotes from them."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from cbow_core.lesson import Lesson
from cbow_core.lesson.presets import PRESETS
from cbow_core.models.word2vec.step import step
from cbow_core.training.one_step import apply_update
from cbow_core.training.run import train
from cbow_core.vectors.space import WordSpace
from cbow_ui.player.making import Settings, Shown, made

# With this seed, like words start far apart and the first guess is plainly wrong.
LESSON = Lesson(
    text="the cat sleeps. the dog sleeps. the rice boils. the soup boils.",
    position=1,
    seed=859,
    learning_rate=0.3,
)
DECIMALS = 3
WORDS = LESSON.vocabulary
ROYALS = PRESETS["royals"]


def neighbour_counts() -> NDArray[np.int_]:
    """How often each word, by row, has each other word in its context."""
    counts = np.zeros((len(WORDS), len(WORDS)), int)
    for example in LESSON.all_examples:
        for word in example.context:
            counts[WORDS.index(example.target), WORDS.index(word)] += 1
    return counts


def stepped_in_place(lesson: Lesson) -> Lesson:
    """One update, with the same example still in view."""
    return apply_update(lesson).replace(position=lesson.position)


def steps_to_reach(loss: float) -> int:
    lesson, steps = LESSON, 0
    while step(lesson)["loss"] >= loss:
        lesson, steps = stepped_in_place(lesson), steps + 1
    return steps


@cache
def training() -> Shown:
    """At a rate low enough for the eye to follow."""
    return made(LESSON.replace(position=0, learning_rate=0.1), Settings(70, decay=False, shuffle=False))


@cache
def royal_vectors() -> WordSpace:
    run = train(ROYALS.lesson.replace(position=0), ROYALS.epochs)
    return WordSpace(ROYALS.lesson.vocabulary, run.frames[-1].weights["w_in"])

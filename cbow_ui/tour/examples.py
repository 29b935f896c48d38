"""The tour's own lessons, and its run of training."""

from functools import cache

from cbow_core.lesson import Lesson
from cbow_core.lesson.presets import preset
from cbow_ui.player.making import Settings, Shown, made

DECIMALS = 3

# With this seed, similar words start far apart, the first guess is wrong, and dragging points can mend it.
WORD2VEC = Lesson(
    text="the cat sleeps. the dog sleeps. the rice boils. the soup boils.",
    position=1,
    seed=1760,
    learning_rate=0.8,
)
COUNTING = Lesson(
    method="counts",
    rows=["cat", "dog", "rice", "soup", "congee"],
    columns=["runs", "sleeps", "boiled", "tasty"],
    counts=[[6, 9, 0, 0], [9, 5, 1, 0], [0, 0, 9, 4], [1, 0, 4, 7], [0, 0, 0, 0]],
)
ATTENTION = preset("attention-bank")

EPOCHS = 70
# Low enough for the eye to follow the points.
SLOW = WORD2VEC.replace(position=0, learning_rate=0.1)


@cache
def training() -> Shown:
    return made(SLOW, Settings(EPOCHS, decay=False, shuffle=False))

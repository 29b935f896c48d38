"""Small lessons that each answer one question about gradients."""

from typing import Any, NamedTuple

from cbow_core.base.messages import Message, msg
from cbow_core.calc.cells import Ref
from cbow_core.lesson import Lesson
from cbow_core.lesson.presets import FIRST, PRESETS


class Experiment(NamedTuple):
    title: Message
    question: Message
    answer: Message
    lesson: Lesson
    cell: Ref
    # The view of the Gradients page that shows the answer.
    view: str = "slope"


def _first_with(**keys: Any) -> Lesson:
    return FIRST.lesson.replace(**keys)


_ZERO_OUT = [[0, 0, 0], [0, 0, 0]]

EXPERIMENTS = {
    "zeros": Experiment(
        msg("All weights zero"),
        msg("If every weight starts at 0, which weights does the first update change?"),
        msg(
            "None. The gradient of W_out is h × error, and h is 0. The gradient of W_in comes back through "
            "W_out, which is 0. The loss stays at ln 3 forever. That is why weights start at random."
        ),
        _first_with(w_in=[[0, 0]] * 3, w_out=_ZERO_OUT),
        Ref("w_out", (0, 1)),
    ),
    "zero-output": Experiment(
        msg("W_out zero"),
        msg("word2vec starts W_out at 0 and W_in at random. Which matrix moves in the first update?"),
        msg(
            "Only W_out. The error reaches W_in through W_out, so the gradient of W_in is 0. After one "
            "update, W_in has a slope too."
        ),
        _first_with(w_out=_ZERO_OUT, learning_rate=0.5),
        Ref("w_in", (0, 0)),
    ),
    "repeated-word": Experiment(
        msg("A repeated context word"),
        msg("In “the cat chased the mouse”, how does the gradient of “the” compare with that of “cat”?"),
        msg(
            "It is exactly twice as large, because “the” is 2 of the 4 context words. Click the first "
            "weight of “cat” to compare."
        ),
        PRESETS["repeated-word"].lesson,
        Ref("w_in", (0, 0)),
    ),
    "saturated": Experiment(
        msg("A saturated softmax"),
        msg("The model gives the right word a probability of 0.9999. How steep is the loss?"),
        msg(
            "It is almost flat, because the error p − y is nearly 0. Follow the curve to the left: where "
            "the model is wrong, the curve is steep."
        ),
        _first_with(w_in=[[3, 3], [0.4, 0.2], [3, 3]], w_out=[[0.2, 2, 0.3], [0.4, 2.2, 0.6]]),
        Ref("w_out", (0, 1)),
    ),
    "overshoot": Experiment(
        msg("A rate that overshoots"),
        msg("The update starts downhill. With a learning rate of 100, is the loss lower afterwards?"),
        msg(
            "No, it is much higher. The gradient describes the loss only near the present weights, and "
            "this step goes far past them."
        ),
        _first_with(learning_rate=100),
        Ref("w_out", (0, 1)),
        "rate",
    ),
}

import re

import numpy as np
import pytest

from cbow_core import InputError, Lesson, train
from cbow_core.base.messages import msg
from cbow_core.export.bundle import WEB_FOLDER
from cbow_core.plots.chart import COLOURS, Phrase
from cbow_core.plots.runs import word_views
from cbow_core.plots.words import walk
from cbow_core.vectors.questions import WordSum

VECTORS = {"king": [3.0, 1.0], "man": [1.0, 1.0], "woman": [1.0, -1.0]}


def test_the_charts_colours_are_the_light_themes():
    theme = (WEB_FOLDER / "shell" / "theme.css").read_text(encoding="utf-8")
    assert COLOURS.items() <= set(re.findall(r"--(\w+): light-dark\((#\w+),", theme))


def test_our_symbols_get_subscripts_and_a_persons_words_do_not():
    assert Phrase("W_in[W_out, <i>]").render("en") == "W<sub>in</sub>[W_out, &#60;i&#62;]"
    assert Phrase(msg("“{words}”", words="b_c")).render("en") == "“b_c”"


@pytest.mark.parametrize(
    ("signs", "steps", "end"),
    [
        ((1, -1, 1), [[1, 1], [3, 1]], [3, -1]),
        ((1, 1, 1), [[0, 0], [3, 1], [0, 0], [1, 1]], [5, 1]),
        ((1, -1, -1), [[1, 1], [0, 0], [1, -1], [0, 0]], [1, 1]),
    ],
)
def test_the_arrows_of_a_sum_end_where_the_sum_is(signs, steps, end):
    drawn = walk(WordSum(tuple(zip(signs, VECTORS, strict=True))), lambda word: np.array(VECTORS[word]))
    assert drawn.steps.tolist() == steps
    assert drawn.end.tolist() == [end] == drawn.taken[-1:].tolist()
    assert (np.diff(drawn.steps, axis=0)[::2] == np.diff(drawn.taken, axis=0)[::2]).all()


def test_a_notebook_gets_plotly_figures_of_a_run():
    run = train(Lesson(text="the cat sat on the mat", dim=3), 5)
    (words,) = run.plot("3d").select_traces({"uid": "filled"})
    assert words.text == ("the", "cat", "sat", "on", "mat")
    assert np.transpose([words.x, words.y, words.z]).tolist() == run.w_in.to_numpy().tolist()
    assert list(run.plot("loss").data[0].y) == run.loss_per_epoch
    with pytest.raises(InputError, match="words, 3d or loss"):
        run.plot("pie")


def test_the_axes_hold_every_frame():
    run = train(Lesson(text="a b c d", learning_rate=1), 30)
    view = word_views(run)["in"]
    spans = np.array([axis.span for axis in view.chart(view.projection(2)).axes])
    every = np.concatenate([frame.weights["w_in"] for frame in run.frames])
    assert ((spans[:, 0] < every) & (every < spans[:, 1])).all()

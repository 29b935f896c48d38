"""What the charts of Training, Gradients and Teach are sent, and what is said beside them."""

import html
import json
import math

import pytest

from cbow_core import Lesson, preset, step, train
from cbow_core.calc.cells import Ref
from cbow_core.checking.series import Series
from cbow_core.export.packing import as_json
from cbow_core.marking.homework import Homework
from cbow_core.plots.animation import views_content
from cbow_core.plots.losses import run_loss
from cbow_core.training.review import Review
from cbow_ui.gradients import views
from cbow_ui.shell.state import Workspace
from cbow_ui.teach import marks
from tests.marking.simulation import handed_in, marked
from tests.support import PAIRS, variant_id

WORDS = ["<b>", "$x$", "</script>", "a_b"]
TITLES = {
    "slope": "The loss over one weight",
    "map": "The loss over two weights",
    "check": "The error of the check",
    "rate": "over the learning rate",
    "geometry": "moves the vectors",
}


def shown(view, lesson, *picked):
    drawn = views.shown(Workspace(), step(lesson), views.Selection(view, list(picked)))
    return json.loads(as_json(drawn._asdict()))


@pytest.mark.parametrize("pair", PAIRS, ids=variant_id)
def test_every_variant_has_every_chart(pair):
    lesson = Lesson(text=" ".join(WORDS), tokenizer="spaces", dim=3, negative=3, combine="mean", **pair)
    run = train(lesson, 2)
    # Four words are a choice of one in four, or two forks of a tree. A sample has four scores.
    blind = 4 * math.log(2) if pair["objective"] == "negative_sampling" else math.log(4)
    assert f"blind guessing: {blind:.2f}" in json.dumps(run_loss(Review.of(run)).spec("en"))
    views = views_content(run, None, "en")["views"]
    for name in ("in", "both"):
        (words,) = (each for each in views[name]["flat"]["figure"]["data"] if each.get("uid") == "filled")
        assert list(map(html.unescape, words["text"])) == WORDS

    gradients = {view: shown(view, lesson) for view in TITLES}
    for view, title in TITLES.items():
        assert title in gradients[view]["charts"][0]["figure"]["layout"]["title"]["text"]
    assert "They agree" in str(gradients["check"]["beside"])


def test_the_whole_convention_is_explained_and_not_failed():
    said = str(shown("check", preset("i-love-learning").replace(context_gradient="whole"))["beside"])
    assert "They agree" in said
    assert "C = 2 times the true gradient" in said


def test_a_bias_of_a_batch_has_its_slope_and_its_chain_rule():
    slope = shown("slope", Lesson(text="a b c", biases="output", batch=2), Ref("b_out", (1,)))
    assert slope["beside"][0]["text"].startswith("∂L/∂b_out[b] = ")
    assert "the means over the batch's 2 examples" in str(slope["beside"])
    assert "Their product is this example's gradient." in str(slope["below"])


def test_the_chart_of_a_class_names_the_cause_of_its_mistakes():
    papers = marked({"a.json": handed_in(next(Homework(Series()).sheets()), "Ann", "log_base_10")})
    (bar,) = marks.content(Workspace(), papers)["chart"]["figure"]["data"]
    assert ("base 10" in bar["name"], bar["x"]) == (True, [1])

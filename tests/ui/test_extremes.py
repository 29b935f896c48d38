"""Whatever a lesson holds, each view's content can be sent: a single Infinity would break the page."""

import json
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plotly.graph_objects import Figure

from cbow_core import step, train
from cbow_core.export.packing import as_json
from cbow_core.plots import animation
from cbow_core.plots.losses import run_loss
from cbow_core.plots.runs import word_views
from cbow_core.training.review import Review
from cbow_ui.gradients.views import VIEWS, Selection, shown
from cbow_ui.shell.state import Workspace
from tests.support import PAIRS, lessons, variant_id


@st.composite
def extreme_lessons(draw, pair):
    lesson = draw(
        lessons(
            **pair,
            biases=draw(st.sampled_from(["none", "both"])),
            activation=draw(st.sampled_from(["none", "relu"])),
            batch=draw(st.integers(1, 3)),
            learning_rate=draw(st.sampled_from([0, 1e-9, 0.1, 1e6])),
        )
    )
    scale = draw(st.sampled_from([0, 1e-200, 30, 1e6]))
    return lesson.replace(w_in=np.multiply(lesson.w_in, scale), w_out=np.multiply(lesson.w_out, scale))


@pytest.fixture(scope="module", autouse=True)
def coarse_map():
    """It has the same corners and centre as the whole map."""
    with mock.patch("cbow_core.gradients.slopes.MAP_POINTS", 7):
        yield


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("pair", PAIRS, ids=variant_id)
@settings(max_examples=4)
@given(st.data())
def test_gradients_and_training_hold_at_the_extremes(pair, data):
    lesson = data.draw(extreme_lessons(pair))
    trace, run = step(lesson), train(lesson, 3)
    content = {name: shown(Workspace(), trace, Selection(name)) for name in VIEWS}
    views = [animation.view_content(view, "en") for view in word_views(run).values()]
    review = Review.of(run)
    loss = run_loss(review).spec("en")
    content |= animation.player_content(review) | {"views": views, "loss": loss}
    # Plotly refuses a key or a value that it does not know.
    charts = [chart["figure"] for name in VIEWS for chart in content[name].charts]
    for figure in (*charts, loss, *(view["flat"]["figure"] for view in views)):
        Figure(figure)
    assert json.loads(as_json(content, "en"))["frames"][-1]["step"] == run.steps

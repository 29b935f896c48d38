"""What a notebook shows when it is not trusted, and so leaves scripts out."""

import base64
import re
import zlib

from markupsafe import Markup

from cbow_core import preset, step, train
from cbow_core.export import FORMATS


def untrusted(value):
    """As JupyterLab cleans it: scripts and styles go, and other tags leave their text."""
    return Markup(re.sub(r"<(script|style)>.*?</\1>", "", value._repr_html_(), flags=re.DOTALL)).striptags()


def test_a_step_shows_as_its_tables():
    trace = step(preset("i-love-learning"))
    assert f"{trace['loss']:.4f}" in untrusted(trace)
    assert len(untrusted(trace)) < 10_000


def test_a_run_shows_as_its_outcome_and_adds_little_to_the_notebook():
    run = train(preset("royals"), 5)
    assert f"{run.loss_per_epoch[-1]:.4f}" in untrusted(run)
    assert len(untrusted(run)) < 500
    assert len(run._repr_html_()) < 300_000


def test_a_trusted_notebook_gets_the_live_sheet_which_tells_it_to_drop_the_tables():
    trace = step(preset("i-love-learning"))
    (packed,) = re.findall(r'atob\("(.*?)"\)', trace._repr_html_())
    page = zlib.decompress(base64.b64decode(packed))
    assert page == FORMATS["live"].render(trace)
    assert b"parent.postMessage(" in page

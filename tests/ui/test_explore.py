"""The questions that Training and Real text ask of their vectors."""

import pytest
from streamlit.testing.v1 import AppTest

from cbow_core.export.packing import as_json
from cbow_ui.shell import figures


def script(dim):
    import numpy as np

    from cbow_core.vectors.space import WordSpace
    from cbow_ui.controls import explore
    from cbow_ui.shell.state import workspace

    space = WordSpace(list("abcd"), np.arange(1.0, 1 + 4 * dim).reshape(4, dim))
    explore.explore(explore.Asking(workspace(), "training", 1), space, None, ["a", "b"], None)


@pytest.mark.parametrize(("dim", "is_warned"), [(1, True), (2, True), (3, False)])
def test_cosines_in_too_few_dimensions_come_with_a_warning(monkeypatch, dim, is_warned):
    drawn = []
    monkeypatch.setattr(figures, "draw", lambda work, key, *parts: drawn.append(as_json(parts)))
    assert not AppTest.from_function(script, args=(dim,), default_timeout=60).run().exception
    assert any("Use a larger dimension" in each for each in drawn) == is_warned

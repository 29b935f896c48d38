"""Compare with another variant, on the Walkthrough."""

from streamlit.testing.v1 import AppTest

from cbow_core import step
from cbow_core.export.packing import as_json
from cbow_ui.shell import figures


def script():
    from cbow_ui.sheet import comparison
    from cbow_ui.shell import widgets
    from cbow_ui.shell.state import workspace

    widgets.apply_changes(workspace())
    comparison.side_by_side(workspace())


def test_two_variants_are_compared_and_the_other_can_be_taken(monkeypatch):
    tables = []
    monkeypatch.setattr(figures, "draw", lambda work, key, table, note: tables.append(as_json(table)))
    page = AppTest.from_function(script, default_timeout=60)
    page.session_state["compare"] = True
    lesson = page.run().session_state["workspace"].lesson
    other = step(lesson.replace(objective="negative_sampling"))
    # 3 × 300 for each of 3,000,000 words, and 600 for W_in and the mean.
    assert all(text in tables[-1] for text in ("1.1360", f"{other['loss']:.4f}", "2,700,000,600"))
    page.session_state["compare"] = True
    page.button[0].click().run()
    assert page.session_state["workspace"].lesson.objective == "negative_sampling"

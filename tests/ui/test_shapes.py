from cbow_core import Lesson, step, train
from cbow_core.marking.classes import mark_class
from cbow_core.marking.hand_in import hand_in_file
from cbow_core.marking.submissions import from_uploads
from cbow_core.plots.animation import view_content
from cbow_core.plots.runs import word_views
from cbow_core.vectors.questions import WordSum
from cbow_ui.gradients.views import VIEWS, Looking
from cbow_ui.shell.state import Workspace
from cbow_ui.teach import marks
from tests.ui.shapes import misfits


def test_charts_have_the_shapes_that_their_scripts_declare(tmp_path):
    lesson = Lesson(text="a b c d", dim=3)
    views = word_views(train(lesson, 1), WordSum(((1, "a"), (-1, "b"), (1, "c"))))
    samples = [("player/embedding.js", "WordsView", view_content(view, "en")) for view in views.values()]
    for _, view in VIEWS.values():
        samples += [
            ("plots/plot.js", "Chart", chart) for chart in view(Workspace(), step(lesson), Looking()).charts
        ]
    hand_in = hand_in_file("Student 1", None, lesson, {"loss": "9"}).encode()
    papers = mark_class(from_uploads([("a.json", hand_in), ("b.json", b"")]))
    samples.append(("teach/class_results.js", "ClassResults", marks.content(Workspace(), papers)))
    complaints = misfits(tmp_path, *samples, ("plots/plot.js", "Chart", {"kind": "planted"}))
    assert complaints.count("error TS") == 1
    assert "planted" in complaints

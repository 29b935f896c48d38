import subprocess

import pytest

from cbow_core import Lesson, step
from cbow_core.export import FORMATS
from tests.export.lessons import AWKWARD_WORDS, awkward, overflowing
from tests.support import program

WORDS = ["tôi", "được", "học", "ngữ", "自然", "语言", "мир"]


@pytest.mark.parametrize(
    ("lesson", "expected"),
    [
        (Lesson(text=" ".join(WORDS), position=4, objective="negative_sampling"), WORDS),
        (awkward(objective="hierarchical_softmax"), AWKWARD_WORDS),
        (overflowing(), ["> 1e308", "0.7311"]),
        (
            Lesson(
                text="a b c d",
                biases="both",
                activation="relu",
                batch=3,
                course="deeplearning-ai",
                title="50% & more",
            ),
            ["ReLU", "Example 3", "mean", "50% & more"],
        ),
    ],
    ids=["languages", "markup", "overflow", "additions"],
)
def test_it_compiles_with_every_character_drawn_and_nothing_past_the_margin(lesson, expected, tmp_path):
    (tmp_path / "step.tex").write_bytes(FORMATS["latex"].render(step(lesson)))
    command = [program("xelatex"), "-interaction=nonstopmode", "-halt-on-error", "step.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True)
    log = (tmp_path / "step.log").read_text(encoding="utf-8", errors="replace")
    assert run.returncode == 0, log[-2000:]
    assert "Missing character" not in log
    assert "Overfull" not in log
    text = subprocess.check_output([program("pdftotext"), tmp_path / "step.pdf", "-"], encoding="utf-8")
    assert [word for word in expected if word not in text] == []

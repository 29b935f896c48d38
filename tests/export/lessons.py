"""Lessons that the tests of several formats share."""

from cbow_core import Lesson

# Words that mean something in HTML, Markdown, TeX, rich's markup or a spreadsheet.
AWKWARD_WORDS = [
    "<b>x</b>", "$x$", "a_b", "_a_", "![x](y)", "=1+1", "50%", "a|b", "*a*", "[red]", "\\input{x}",
    "a&b", "#1", "~^", "--", "`a`", "<r>x</r>", ":smile:", "A_b", "007",
]  # fmt: skip


def awkward(**keys):
    return Lesson(text=" ".join(AWKWARD_WORDS), tokenizer="spaces", window=20, **keys)


def overflowing(**keys):
    """Scores of 1000, 999 and 0."""
    weights = {"w_in": [[1], [1], [1]], "w_out": [[1000, 999, 0]]}
    return Lesson(vocabulary=["a", "b", "c"], examples=[{"context": ["a"], "target": "c"}], **weights | keys)


def wide(words=60, **keys):
    return Lesson(text=" ".join(f"w{number}" for number in range(words)), init="uniform", **keys)

"""Charts, tables and notes as plain data, drawn by web/shell/figures.js. Words in them always stay text."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from cbow_core.base.messages import Message
from cbow_core.base.numerals import format_number
from cbow_core.plots.chart import Chart
from cbow_ui.shell import bridge
from cbow_ui.shell.assets import plotly_address
from cbow_ui.shell.state import Workspace

Text = Message | str
Figure = dict[str, Any]
Tone = Literal["plain", "muted", "warning", "heading"]


def draw(work: Workspace, key: str, *figures: Figure) -> None:
    bridge.show(work, "shell/figures", {"figures": figures}, key=key)


def warn(work: Workspace, key: str, text: Text) -> None:
    draw(work, key, note(text, "warning"))


def note(text: Text, tone: Tone = "plain") -> Figure:
    return {"kind": "note", "text": text, "tone": tone}


def prose(text: Message, tone: Tone = "plain") -> Figure:
    """A note whose terms explain themselves. Any word of a person's in it stands in quotes."""
    return note(text, tone) | {"explains": True}


def table(columns: Sequence[Text], rows: Iterable[Sequence[Text]], caption: Text = "") -> Figure:
    """Each row starts with its own header."""
    return {"kind": "table", "columns": columns, "rows": list(rows), "caption": caption}


def ranking(scores: Iterable[tuple[str, float]], measure: Text) -> Figure:
    """Words with a bar each, for scores up to 1 in size."""
    rows = [{"word": word, "size": float(score), "text": format_number(score, 3)} for word, score in scores]
    return {"kind": "ranking", "rows": rows, "measure": measure}


def heatmap(words: Sequence[str], values: ArrayLike, caption: Text) -> Figure:
    """A square table of values from −1 to 1, shaded."""
    cosines = np.asarray(values, float).round(5).tolist()
    rows = [[format_number(value, 2, tiny_matters=False) for value in row] for row in cosines]
    return {"kind": "heatmap", "words": words, "rows": rows, "caption": caption}


def chart(work: Workspace, drawn: Chart, height: int = 300) -> Figure:
    """`height` is in pixels, and the legend adds to it."""
    return {
        "kind": "chart",
        "figure": drawn.spec(work.language),
        "height": height,
        "script": plotly_address(),
    }

"""The app's own player as one HTML file that needs no server and no network."""

from importlib.resources import files
from pathlib import Path
from typing import Any

from cbow_core.base.messages import msg
from cbow_core.base.numerals import format_number
from cbow_core.export import notebook
from cbow_core.export.document import Document, Fact
from cbow_core.export.packing import packed_page
from cbow_core.plots.animation import player_content, views_content
from cbow_core.plots.losses import run_loss
from cbow_core.training.review import Review
from cbow_core.training.run import Run

PLOTLY_SCRIPT = Path(str(files("plotly") / "package_data" / "plotly.min.js"))
_STYLES = ("controls/example_bar.css", "shell/figures.css", "player/player.css")


def offline_html(content: dict[str, Any], language: str) -> str:
    plotly = PLOTLY_SCRIPT.read_text(encoding="utf-8")
    return packed_page("player/player.js", "player", _STYLES, content, language, plotly)


def for_notebook(run: Run) -> str:
    """It plays without Plotly's 5 MB, and so has no zoom and no 3-D. Without scripts, it gives the losses."""
    review = Review.of(run)
    content = player_content(review) | views_content(run, None, "en")
    content |= {"id": "alone", "loss": run_loss(review).spec("en")}
    losses = " → ".join(map(format_number, run.loss_per_epoch[:1] + run.loss_per_epoch[1:][-1:]))
    facts = [Fact(str(msg("Steps")), f"{run.steps:,}"), Fact(str(msg("Mean loss of an epoch")), losses)]
    document = Document(str(run.warning or msg("Training")), "en", facts, [])
    return notebook.output(document, packed_page("player/player.js", "player", _STYLES, content, "en"))

"""The app's own player as one HTML file that needs no server and no network."""

from importlib.resources import files
from pathlib import Path
from typing import Any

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


def player_page(run: Run) -> str:
    """For a notebook. It plays without Plotly's 5 MB, and so has no zoom and no 3-D."""
    review = Review.of(run)
    content = player_content(review) | views_content(run, None, "en")
    content |= {"id": "alone", "loss": run_loss(review).spec("en")}
    return packed_page("player/player.js", "player", _STYLES, content, "en")

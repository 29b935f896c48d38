"""The tour: what word2vec is for and how it learns, a screen at a time."""

from cbow_ui.shell import sync
from cbow_ui.shell.state import workspace
from cbow_ui.tour import content


def page() -> None:
    sync.live(workspace(), carry=content.payload)

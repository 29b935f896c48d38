"""The Walkthrough: every number of one step."""

from cbow_ui.controls.lesson_bar import lesson_bar
from cbow_ui.sheet import comparison, walkthrough
from cbow_ui.shell import sync
from cbow_ui.shell.state import workspace


def page() -> None:
    work = workspace()
    lesson_bar(work)
    sync.live(work, carry=walkthrough.payload)
    if work.lesson.has_example:
        comparison.side_by_side(work)

"""The Gradients page: a gradient is a slope."""

from cbow_ui.controls.lesson_bar import lesson_bar
from cbow_ui.gradients import content
from cbow_ui.shell import sync
from cbow_ui.shell.state import workspace


def page() -> None:
    work = workspace()
    lesson_bar(work)
    sync.live(work, content.show)

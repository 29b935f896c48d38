"""The Attention page: the lesson's word vectors through one head of attention."""

from cbow_ui.controls.lesson_bar import lesson_bar
from cbow_ui.methods import attention
from cbow_ui.shell import sync
from cbow_ui.shell.state import workspace


def page() -> None:
    work = workspace()
    lesson_bar(work)
    sync.live(work, carry=attention.payload)

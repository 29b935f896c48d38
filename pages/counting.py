"""The Counting page: word vectors from a table of counts, as they were made before word2vec."""

from cbow_ui.controls.lesson_bar import lesson_bar
from cbow_ui.methods import counting
from cbow_ui.shell import sync
from cbow_ui.shell.state import workspace


def page() -> None:
    work = workspace()
    lesson_bar(work)
    sync.live(work, carry=counting.payload)

"""The Real text page: train on a whole book, explore the vectors, and go back to the tables."""

from cbow_ui.real_text import account, controls, invitation, views, way_back
from cbow_ui.real_text.corpus_state import CorpusState
from cbow_ui.shell import navigation, resources, sync
from cbow_ui.shell.state import workspace


def page() -> None:
    work = workspace()
    sync.live(work)
    desk = resources.held(work, CorpusState)
    controls.bar(work, desk)
    controls.status(work, desk)
    controls.source(work, desk)
    result = desk.result
    if result is None:
        invitation.show(work, desk)
        return
    account.show(work, desk, result)
    views.questions(work, result)
    views.word_map(work, result)
    if result.trained:
        views.epochs(work, desk, result, result.trained)
        way_back.show(work, result, result.trained)
    views.score_and_export(work, desk, result)


if __name__ == "__main__":
    navigation.start_from_app(__file__)

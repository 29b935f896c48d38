"""The Real text page: explore real word vectors, or train your own on a whole book."""

from cbow_ui.real_text import account, controls, invitation, one_step, views
from cbow_ui.real_text.corpus_state import CorpusState
from cbow_ui.shell import resources, sync
from cbow_ui.shell.state import workspace


def page() -> None:
    work = workspace()
    sync.live(work)
    state = resources.page_jobs(work, CorpusState)
    controls.bar(work, state)
    controls.status(work, state)
    controls.source(work, state)
    result = state.shown
    if result is None:
        invitation.show(work, state)
        return
    account.show(work, state, result)
    views.questions(work, result)
    views.word_map(work, result)
    if result.trained:
        views.epochs(work, state, result, result.trained)
        one_step.show(work, result, result.trained)
    views.score_and_export(work, state, result)

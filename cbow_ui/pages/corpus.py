"""The Real text page: train on a whole book, explore the vectors, and go back to the tables."""

from cbow_core.messages import msg
from cbow_ui import figures
from cbow_ui.real_text import controls, views, way_back
from cbow_ui.real_text.desk import Desk
from cbow_ui.state import workspace


def page() -> None:
    work = workspace()
    desk = work.part(Desk)
    desk.collect()
    controls.bar(work, desk)
    controls.source(work, desk)
    controls.status(work, desk)
    result = desk.result
    if result is None:
        views.section(work, "invitation", msg("From three words to a whole book"))
        invitation = msg(
            "One sentence is too short to show that word2vec learns meaning. Repeat the Walkthrough's step a "
            "million times over a long text, and words that are used alike end up with similar vectors."
        )
        next_step = msg(
            "Press Train. You can then ask for neighbours and analogies, see a map of the words, "
            "and open one step of the training in the Walkthrough."
        )
        if desk.origin == "vectors":
            next_step = msg(
                "Open a file of vectors to ask for neighbours and analogies, and see a map of its words."
            )
        figures.draw(work, "invitation", figures.note(invitation), figures.note(next_step))
        return
    views.questions(work, result)
    views.word_map(work, result)
    if result.trained:
        views.epochs(work, desk, result, result.trained)
        way_back.show(work, result, result.trained)
    views.score_and_export(work, desk, result)

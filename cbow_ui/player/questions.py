"""Questions to ask of the vectors that a run ended on."""

import numpy as np

from cbow_core.base.messages import msg
from cbow_core.lesson.presets import preset_of
from cbow_core.training.run import Run
from cbow_core.vectors.questions import BLANK, WordSum
from cbow_core.vectors.space import WordSpace
from cbow_ui.controls import explore
from cbow_ui.player.making import Shown
from cbow_ui.shell import figures
from cbow_ui.shell.state import Workspace


def _asked_of(work: Workspace, run: Run) -> tuple[explore.Asking, WordSpace, explore.Analogy | None]:
    lesson, preset = run.schedule.lesson, preset_of(run.schedule.lesson)
    asking = explore.Asking(work, "training", hash((lesson.text, frozenset(lesson.vocabulary))))
    return (
        asking,
        WordSpace(lesson.vocabulary, run.frames[-1].weights["w_in"]),
        preset.analogy if preset else None,
    )


def sum_to_draw(work: Workspace, run: Run) -> WordSum | None:
    asking, space, analogy = _asked_of(work, run)
    return asking.sum_to_draw(space, analogy)


def show(work: Workspace, shown: Shown) -> None:
    run = shown.run
    lesson, weights = run.schedule.lesson, run.frames[-1].weights
    asking, space, analogy = _asked_of(work, run)
    # The first example with the fullest context has its target in the middle.
    context = max((example.context for example in run.schedule.examples), key=len)
    blanked = " ".join([*context[: len(context) // 2], BLANK, *context[len(context) // 2 :]])
    predictor = explore.Predictor(
        lambda context: run.schedule.model.predict(context, weights),
        max(lesson.window, (len(context) + 1) // 2),
        lesson.tokenizer,
        blanked,
        run.schedule.model.objective.measure,
        one_stream=lesson.boundaries == "none",
    )
    words = [word for word in lesson.vocabulary if len(word.split()) == 1] or list(lesson.vocabulary)
    if len(words) > explore.HEATMAP_WORDS:
        words = [words[index] for index in np.linspace(1, len(words) - 1, 16).astype(int)]
    remark = msg("These answers use the weights at the end of the run.")
    heading = figures.note(msg("Ask the trained vectors"), "heading")
    figures.draw(work, "ask", heading, figures.note(remark, "muted"))
    explore.explore(asking, space, predictor, words, analogy)

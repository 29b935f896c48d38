"""The Counting page: a person's own table, and word2vec's map to compare with."""

from dataclasses import dataclass
from typing import Any

from cbow_core.base.messages import InputError, msg
from cbow_core.calc.calculation import Calculation
from cbow_core.lesson import Lesson
from cbow_core.matrices.counts import with_counts
from cbow_core.models.counting.text import what_is_restored
from cbow_core.training.run import seconds_to_train, train
from cbow_ui.methods import content
from cbow_ui.sheet import sheet
from cbow_ui.shell import bridge
from cbow_ui.shell.state import Workspace

# word2vec is trained while the page is drawn, so it gets the most epochs that fit in a moment.
EPOCHS, MOST_SECONDS = (200, 100, 50, 20, 10), 0.25


@dataclass
class _Trained:
    """Kept, so that an edit of the counts trains nothing again."""

    lesson: Lesson | None = None
    map: dict[str, Any] | None = None


def payload(work: Workspace) -> bridge.Payload:
    return sheet.payload(work, "methods/counting", _content)


def _content(work: Workspace, calculation: Calculation) -> dict[str, Any]:
    lesson, trained = work.lesson, work.part(_Trained)
    plain = lesson.with_method("word2vec").without_other_methods().without_extras()
    is_comparable = lesson.all_examples and lesson.count_labels[0] == lesson.vocabulary
    if is_comparable and trained.lesson != plain:
        trained.lesson, trained.map = plain, _word2vec_map(plain)
    return content.shared(work, calculation) | {
        "isOwnTable": bool(lesson.counts),
        "hasText": bool(lesson.sentences),
        "restores": what_is_restored(calculation)[0],
        "word2vec": trained.map if is_comparable else None,
    }


def _word2vec_map(lesson: Lesson) -> dict[str, Any]:
    """A copy of the lesson is trained. If that is too slow or diverges, its weights are shown as they are."""
    epochs = next((each for each in EPOCHS if _is_quick(lesson, each)), 0)
    run = train(lesson, epochs) if epochs else None
    if run and not run.diverged:
        rows, caption = run.w_in.to_numpy(), msg("By word2vec, after {count} epochs.", count=epochs)
    else:
        rows, caption = lesson.weights["w_in"], msg("By word2vec: your W_in, as it is now.")
    return {"caption": caption, "rows": rows[:, :2].tolist(), "dimensions": lesson.dim}


def _is_quick(lesson: Lesson, epochs: int) -> bool:
    try:
        return seconds_to_train(lesson, epochs) <= MOST_SECONDS
    except InputError:
        return False


@bridge.action
def set_counts(work: Workspace, text: str) -> None:
    work.commit(with_counts(work.lesson, text))


@bridge.action
def count_the_text(work: Workspace) -> None:
    work.commit(work.lesson.replace(counts=None, rows=None, columns=None))


@bridge.action
def keep_dimensions(work: Workspace, count: int) -> None:
    work.change(dim=count)

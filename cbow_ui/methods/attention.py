"""The Attention page: the text's sentences, and the causal mask."""

from typing import Any

from cbow_core.base import limits
from cbow_core.calc.calculation import Calculation
from cbow_core.export.sheet.program import flat
from cbow_core.lesson import Lesson
from cbow_core.models.attention.model import attention, sentence_inputs
from cbow_ui.methods import content
from cbow_ui.sheet import sheet
from cbow_ui.shell import bridge
from cbow_ui.shell.state import Workspace

# How many sentences on each side of the one in view are on show.
SENTENCES_AROUND = 6


def payload(work: Workspace) -> bridge.Payload:
    return sheet.payload(work, "methods/attention", _content)


def _content(work: Workspace, calculation: Calculation) -> dict[str, Any]:
    return content.shared(work, calculation) | sentences_content(work.lesson)


def sentences_content(lesson: Lesson) -> dict[str, Any]:
    def sentence(place: int) -> dict[str, Any]:
        """With the inputs from which the browser works it, for the map."""
        words = lesson.sentences[place]
        inputs = sentence_inputs(lesson, words) if len(words) <= limits.ATTENDED_WORDS else None
        return {
            "place": place,
            "words": words[: limits.ATTENDED_WORDS + 1],
            "givens": inputs and {name: flat(values) for name, values in inputs.items()},
        }

    places = range(len(lesson.sentences))
    shown = places[max(lesson.sentence - SENTENCES_AROUND, 0) : lesson.sentence + SENTENCES_AROUND + 1]
    return {
        "sentences": list(map(sentence, shown)),
        "inView": lesson.sentence,
        "sentenceCount": len(places),
        "isCausal": lesson.causal,
    }


@bridge.action
def pick_sentence(work: Workspace, place: int) -> None:
    lesson = work.lesson.replace(sentence=place)
    attention(lesson)  # refuses a sentence that is too long
    work.commit(lesson)


@bridge.action
def set_causal(work: Workspace, causal: bool) -> None:
    work.commit(work.lesson.replace(causal=causal))

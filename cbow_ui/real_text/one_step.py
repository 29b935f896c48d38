"""Pick a word in a sentence of the text, and open its step in the Walkthrough."""

from dataclasses import dataclass
from typing import Any

from cbow_core.base.messages import InputError, msg
from cbow_core.corpus.sentences import check_walkable, context_places, lesson_for, sentences_with
from cbow_core.corpus.trained import Trained
from cbow_ui.real_text.corpus_state import CorpusState
from cbow_ui.real_text.result import Result
from cbow_ui.real_text.views import asking, section
from cbow_ui.shell import bridge, figures, resources
from cbow_ui.shell.snapshot import Preview
from cbow_ui.shell.state import Workspace

_SENTENCES = 4


@dataclass
class _Choice:
    # Among the sentences on show, the one with the target, and the target's place in it.
    at: tuple[int, int] | None = None
    sentences: list[tuple[list[int], int]] | None = None


def show(work: Workspace, result: Result, trained: Trained) -> None:
    choice = work.part(_Choice)
    title, why = (
        msg("See one step of this training"),
        msg(
            "Click a word to make it the target. The Walkthrough then calculates one more step from the "
            "trained weights. It shows only the words that this step uses."
        ),
    )
    section(work, "one-step", title, why)
    try:
        check_walkable(trained.settings)
        label, hint = msg("Show sentences with the word"), result.suggestions[0]
        word = asking(work, result).field("sentence-word", label, placeholder=hint)
        sentences = sentences_with(trained.corpus, trained.space.find(word or hint), _SENTENCES)
        if not sentences:
            raise InputError(
                msg("No sentence was found that has this word and another one. Type another word.")
            )
    except InputError as error:
        figures.warn(work, "one-step", error.message)
        return
    if sentences != choice.sentences:
        choice.sentences, choice.at = sentences, None
    bridge.show(work, "real_text/corpus_sentences", _content(trained, choice))


def _in_view(trained: Trained, choice: _Choice) -> tuple[int, int, list[int]]:
    """The sentence's number, the target's place, and the places of its context."""
    sentences = choice.sentences or []
    number, centre = choice.at or (0, sentences[0][1])
    if sentences[number][0][centre] >= len(trained.space.words):  # the minimum count has risen since
        number, centre = 0, sentences[0][1]
    context = context_places(trained, sentences[number][0], centre)
    if trained.settings.architecture == "skipgram":  # it trains pair by pair
        context = sorted(context, key=lambda place: (abs(place - centre), -place))[:1]
    return number, centre, context


def _content(trained: Trained, choice: _Choice) -> dict[str, Any]:
    number, centre, context = _in_view(trained, choice)
    roles = {(number, place): "context" for place in context} | {(number, centre): "target"}
    return {
        "sentences": [
            [
                {
                    "word": trained.corpus.words[word],
                    "known": word < len(trained.space.words),
                    "role": roles.get((row, place)),
                }
                for place, word in enumerate(ids)
            ]
            for row, (ids, _) in enumerate(choice.sentences or [])
        ]
    }


@bridge.action
def pick_corpus_word(work: Workspace, sentence: int, place: int) -> None:
    choice = work.part(_Choice)
    if choice.sentences and sentence < len(choice.sentences) and place < len(choice.sentences[sentence][0]):
        choice.at = sentence, place


@bridge.action
def open_corpus_step(work: Workspace) -> None:
    result, choice = resources.page_jobs(work, CorpusState).result, work.part(_Choice)
    if result and result.trained and choice.sentences:
        number, centre, context = _in_view(result.trained, choice)
        ids = choice.sentences[number][0]
        before = [ids[place] for place in context if place < centre]
        after = [ids[place] for place in context if place > centre]
        lesson = lesson_for(result.trained, before, ids[centre], after)
        work.show(Preview("corpus", lesson.example.target, "walkthrough"), lesson)

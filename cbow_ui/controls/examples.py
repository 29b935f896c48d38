"""The text and its examples as the browser shows them, and the actions that move among them."""

from typing import Any

from cbow_core.base.messages import InputError, excerpt, msg
from cbow_core.lesson import Lesson, editing
from cbow_core.lesson.presets import preset_of
from cbow_core.lesson.word_order import example_in_view
from cbow_core.models.word2vec.step import step
from cbow_core.models.word2vec.trace import Trace
from cbow_core.training import one_step
from cbow_ui.controls import work_bar
from cbow_ui.shell import bridge
from cbow_ui.shell.state import Workspace

# How many tokens on each side of the target, and how many listed examples, are on show.
TOKENS_AROUND = 60
LISTED = 30
BATCH_SHOWN = 10


def trace_in_view(work: Workspace) -> Trace | None:
    """The step in view. Where the lesson has no example, draws why, with a way back."""
    try:
        return step(work.lesson)
    except InputError as error:
        bridge.place(work, "no_example", no_example(work, error))
        return None


def no_example(work: Workspace, why: InputError) -> bridge.Payload:
    return bridge.whole(work, "controls/no_example", {"why": why.message})


def example_content(work: Workspace) -> dict[str, Any]:
    """What web/sheet/sentence.js and web/controls/example_bar.js need."""
    lesson, preset = work.lesson, preset_of(work.lesson)
    return {
        "tokens": {"shown": _tokens(lesson), "count": sum(lesson.reading.counts.values())},
        "vocabulary": lesson.vocabulary,
        "example": example_in_view(lesson) if lesson.has_example else None,
        "batchBar": _batch(lesson),
        "whatIf": lesson.what_if is not None,
        "position": lesson.position,
        "exampleCount": len(lesson.all_examples),
        "note": preset.note if preset else None,
        **work_bar.content(work),
    }


def _batch(lesson: Lesson) -> dict[str, Any] | None:
    """The examples that share the update, or those of them nearest to the one in view."""
    if lesson.batch == 1 or not lesson.all_examples:
        return None
    batch = lesson.batch_around(lesson.position)
    first = max(min(lesson.position - BATCH_SHOWN // 2, batch.stop - BATCH_SHOWN), batch.start)
    shown = range(first, min(first + BATCH_SHOWN, batch.stop))
    members = [{"position": each, "target": lesson.all_examples[each].target} for each in shown]
    return {"first": batch.start, "last": batch[-1], "members": members}


def listing_content(work: Workspace) -> dict[str, Any]:
    """What web/sheet/listing.js needs beside that."""
    lesson = work.lesson
    first = lesson.position // LISTED * LISTED
    examples = [[example.context, example.target] for example in lesson.all_examples[first : first + LISTED]]
    return {"listing": {"counts": lesson.frequencies, "first": first, "examples": examples}}


def _tokens(lesson: Lesson) -> list[dict[str, Any]]:
    """The tokens around the example in view, with the part that each plays in it."""
    if lesson.examples or not lesson.text:
        return []
    sentences, windows = lesson.reading.sentences, lesson.reading.windows
    places = [(number, place) for number, words in enumerate(sentences) for place in range(len(words))]
    roles, centre = {}, 0
    if windows:
        number, target, context = windows[lesson.position]
        centre = places.index((number, target))
        if not lesson.what_if:
            roles = {(number, place): "context" for place in context} | {(number, target): "target"}
    return [
        {"word": sentences[number][place], "at": (number, place), "role": roles.get((number, place))}
        for number, place in places[max(centre - TOKENS_AROUND, 0) : centre + TOKENS_AROUND + 1]
    ]


@bridge.action
def pick_token(work: Workspace, at: list[int]) -> None:
    reading = work.lesson.reading
    for position, window in enumerate(reading.windows):
        if [window.sentence, window.target] == at:
            return pick_example(work, position)
    if work.lesson.edges == "skip":
        raise InputError(
            msg(
                "That word is too near the start or end of its sentence for a whole window, so it is "
                "skipped. To make it a target, choose “Shorten the window” under Model."
            )
        )
    raise InputError(msg("That word is alone in its sentence, so it has no context."))


@bridge.action
def pick_example(work: Workspace, position: int) -> None:
    work.commit(work.lesson.replace(position=position, what_if=None))


@bridge.action
def move_example(work: Workspace, by: int) -> None:
    pick_example(work, (work.lesson.position + by) % len(work.lesson.require_examples()))


@bridge.action
def what_if(work: Workspace, context: list[str], target: str) -> None:
    if not context:
        raise InputError(
            msg("“{word}” needs at least one context word. Add another first.", word=excerpt(target))
        )
    work.commit(work.lesson.replace(what_if={"context": context, "target": target}))


@bridge.action
def choose_negatives(work: Workspace, words: list[str]) -> None:
    work.commit(work.lesson.replace(what_if=work.lesson.example.model_dump() | {"negatives": words}))


@bridge.action
def draw_again(work: Workspace) -> None:
    work.commit(editing.draw_again(work.lesson))


@bridge.action
def apply_update(work: Workspace) -> None:
    """The example and its negatives stay, so that the loss before and after can be compared."""
    work.record(work.now.advanced(work.lesson.replace(**one_step.apply_update(work.lesson).state)))


@bridge.action
def next_example(work: Workspace, after_update: bool) -> None:
    """After an update, go on as Training does: to the next batch, with new negatives."""
    lesson, examples = work.lesson, work.lesson.require_examples()
    shown, listed = lesson.example, examples[lesson.position]
    position = lesson.batch_around(lesson.position).stop if after_update else lesson.position + 1
    # After a what-if with other words, the text's own example is still to do.
    if (shown.context, shown.target) != (listed.context, listed.target):
        position = lesson.position
    work.commit(
        lesson.replace(position=position % len(examples), what_if=None, draw=lesson.draw + after_update)
    )


@bridge.action
def restore_starting_weights(work: Workspace) -> None:
    work.record(work.now.at_start())

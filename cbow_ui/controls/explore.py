"""Questions to ask of trained vectors, shared by the Training and Real text pages."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

from cbow_core.base.messages import InputError, Message, msg
from cbow_core.base.numerals import Array
from cbow_core.lesson.text import Tokenizer
from cbow_core.vectors.questions import WordSum, read_blank, read_sum
from cbow_core.vectors.space import WordSpace
from cbow_ui.controls import cosine
from cbow_ui.shell import figures, widgets
from cbow_ui.shell.figures import Figure
from cbow_ui.shell.state import Workspace

RANKED = 6
HEATMAP_WORDS = 24
COSINE = msg("cosine")
UNIT_SUM = msg(
    "As in word2vec, each vector is first scaled to length 1, and the words of the question are left out "
    "of the answers."
)
_ON_TRAININGS_MAP = msg(
    "The map above does not scale the vectors, so its arrows may end nearer another word."
)

_CROWDING = {
    1: msg("With only 1 dimension, a cosine is 1 or −1 and says little. Use a larger dimension."),
    2: msg(
        "With only 2 dimensions, many cosines are near 1 or −1, and unrelated words can look similar. "
        "Use a larger dimension before you trust them."
    ),
}

Analogy = tuple[str, str, str]


@dataclass(frozen=True)
class Predictor:
    """What filling in the blank needs: `predict` scores every word, given words that have a vector."""

    predict: Callable[[list[str]], Array]
    window: int
    tokenizer: Tokenizer
    # A text with BLANK in it, to start from.
    example: str
    measure: Message
    # Whether windows cross the ends of sentences.
    one_stream: bool = False
    remarks: tuple[Message, ...] = ()


@dataclass(frozen=True)
class Asking:
    """One page's questions about one text. What is typed outlives a reload, until the text changes."""

    work: Workspace
    page: str
    text_id: int

    def typed(self, name: str) -> str | None:
        text_id, typed = self.work.tab_state.get(self._key(name), (None, None))
        return typed if text_id == str(self.text_id) else None

    def keep(self, name: str, typed: str) -> None:
        # The id is stored as text, since JavaScript would round a long number.
        self.work.tab_state[self._key(name)] = [str(self.text_id), typed]
        cosine.close_cosine(self.work)

    def _key(self, name: str) -> str:
        return f"question {self.page} {name}"

    def field(self, name: str, label: Message, suggestion: str = "", placeholder: str | None = None) -> str:
        """A field that starts with the suggestion. Gives what it holds or, if empty, the suggestion."""
        typed = self.typed(name)
        key, shown = (
            f"{self.page}-{name}-{hash((self.text_id, suggestion))}",
            suggestion if typed is None else typed,
        )
        widgets.text(
            self.work, key, label, shown, partial(self.keep, name), placeholder=placeholder, max_chars=4_000
        )
        return shown.strip() or suggestion

    def question(
        self,
        name: str,
        label: Message,
        suggestion: str,
        answer: Callable[[str], list[Figure]],
        placeholder: str | None = None,
    ) -> None:
        """A field, and beneath it the answer or why there is none."""
        typed = self.field(name, label, suggestion, placeholder)
        try:
            shown = answer(typed)
        except InputError as error:
            shown = [figures.note(error.message, "warning")]
        figures.draw(self.work, f"{self.page}-{name}", *shown)

    def place(self, name: str) -> str:
        """Names the part of the page in which a cosine is worked."""
        return f"{self.page} {self.text_id} {name}"

    def sum_to_draw(self, space: WordSpace, analogy: Analogy | None) -> WordSum | None:
        """The sum that was typed, else the text's own analogy. Arbitrary words are not worth drawing."""
        typed = (self.typed("analogy") or "").strip() or (analogy and _written(analogy))
        try:
            return read_sum(typed, space) if typed else None
        except InputError:  # the field says why
            return None


def explore(
    asking: Asking, space: WordSpace, predictor: Predictor | None, words: list[str], analogy: Analogy | None
) -> None:
    """Fill in the blank, a − b + c, neighbours and a cosine heatmap. `words` are those to start from."""
    work, ranked, tabled = asking.work, asking.place("ranked"), asking.place("tabled")
    if crowding := _CROWDING.get(space.vectors.shape[1]):
        figures.draw(work, "crowding", figures.prose(crowding, "warning"))
    columns = iter(st.columns(3 if predictor else 2, gap="large"))
    if predictor:
        with next(columns):
            label = msg("Fill in the blank: type a context, with ___ for the missing word")
            asking.question("blank", label, predictor.example, partial(_blank, space, predictor))
    with next(columns):
        label, suggestion = msg("Analogy: type a − b + c"), _written(analogy) if analogy else ""
        asking.question("analogy", label, suggestion, partial(_sum, asking, ranked, space), "a − b + c")
    with next(columns):
        label = msg("Nearest neighbours: type a word")
        asking.question("neighbours", label, (analogy or words)[0], partial(_neighbours, work, ranked, space))
    cosine.show(work, ranked, space)
    label = msg("Cosine similarity, from −1 (opposite) to 1 (alike): type the words to compare")
    asking.question("heatmap", label, " ".join(words[:HEATMAP_WORDS]), partial(_heatmap, work, tabled, space))
    cosine.show(work, tabled, space)


def _written(analogy: Analogy) -> str:
    return "{} − {} + {}".format(*analogy)


def _blank(space: WordSpace, predictor: Predictor, typed: str) -> list[Figure]:
    context, passed_over = read_blank(
        typed, space, predictor.tokenizer, predictor.window, predictor.one_stream
    )
    notes = [msg("Context: {words}", words=" · ".join(context))]
    if passed_over:
        notes.append(msg("Skipped, because they have no vector: {words}", words=" · ".join(passed_over)))
    notes += predictor.remarks
    ranking = figures.ranking(space.ranking(predictor.predict(context), RANKED), predictor.measure)
    return [ranking, *(figures.note(text, "muted") for text in notes)]


def _neighbours(work: Workspace, place: str, space: WordSpace, typed: str) -> list[Figure]:
    word = WordSum(((1, space.words[space.find(typed)]),))
    ranking = figures.ranking(space.neighbours(typed, RANKED), COSINE) | cosine.offer(work, place, word)
    return [ranking, figures.prose(cosine.INVITATION, "muted")]


def _sum(asking: Asking, place: str, space: WordSpace, typed: str) -> list[Figure]:
    if not typed:
        how = msg(
            "An analogy needs two pairs that differ in the same way, as in king − man + woman = queen. "
            "If your text has such words, type three of them."
        )
        return [figures.note(how, "muted")]
    words = read_sum(typed, space)
    ranking = space.nearest_to_sum(words.added, words.taken, RANKED)
    if not ranking:
        return [
            figures.note(msg("An analogy needs a fourth word for its answer. Try a longer text."), "muted")
        ]
    reading = msg(
        "These words are nearest to {sum}. The map of the words shows the sum as arrows.", sum=str(words)
    )
    answers = figures.ranking(ranking, COSINE) | cosine.offer(asking.work, place, words)
    notes = [reading, UNIT_SUM, *([_ON_TRAININGS_MAP] if asking.page == "training" else [])]
    return [answers, *(figures.note(text, "muted") for text in notes)]


def _heatmap(work: Workspace, place: str, space: WordSpace, typed: str) -> list[Figure]:
    words = space.listed(typed)
    if len(words) > HEATMAP_WORDS:
        raise InputError(msg("The table holds up to {most} words. Type fewer.", most=HEATMAP_WORDS))
    table = figures.heatmap(words, space.similarities(words), msg("Cosine similarity"))
    return [table | cosine.offer(work, place)]

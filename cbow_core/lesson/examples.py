"""An example for word2vec, and all the examples that a text gives."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from cbow_core.base import limits
from cbow_core.lesson.text import (
    Boundaries,
    Edges,
    Sentences,
    Tokenizer,
    Window,
    find_windows,
    nfc,
    split_sentences,
)

Architecture = Literal["cbow", "skipgram"]
Word = Annotated[str, Field(min_length=1), AfterValidator(nfc)]
Words = Annotated[tuple[Word, ...], Field(fail_fast=True)]


class Example(BaseModel):
    """A centre word, the words around it and, if they are not to be drawn, its negatives."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    context: Words = Field(min_length=1, max_length=limits.CONTEXT_WORDS)
    target: Word
    negatives: Words | None = Field(None, max_length=limits.CHOSEN_NEGATIVES)

    def predicted(self, architecture: Architecture) -> tuple[str, ...]:
        return (self.target,) if architecture == "cbow" else self.context

    def never_negative(self, architecture: Architecture) -> set[str]:
        """The only right answer. Where there are several, one may be a negative for another."""
        predicted = set(self.predicted(architecture))
        return predicted if len(predicted) == 1 else set()


class Reading(NamedTuple):
    """What a text gives under one tokenizer, window and rule for its edges and boundaries."""

    sentences: Sentences
    windows: tuple[Window, ...]
    examples: tuple[Example, ...]
    counts: Mapping[str, int]


@lru_cache(maxsize=16)
def read_text(
    text: str,
    tokenizer: Tokenizer,
    window: int,
    edges: Edges,
    boundaries: Boundaries,
    lower: Callable[[str], str],
) -> Reading:
    sentences = split_sentences(text, tokenizer, lower)
    if sentences and boundaries == "none":
        sentences = (tuple(word for words in sentences for word in words),)
    windows = find_windows(sentences, window, edges)
    examples = tuple(
        Example.model_construct(
            context=tuple(sentences[sentence][place] for place in context), target=sentences[sentence][target]
        )
        for sentence, target, context in windows
    )
    return Reading(sentences, windows, examples, Counter(word for words in sentences for word in words))


def forget_texts() -> None:
    """Give back the memory of the texts that were read last."""
    read_text.cache_clear()
    split_sentences.cache_clear()

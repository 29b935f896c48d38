"""The way back to the tables: a sentence of the text, and one step in it as a Lesson."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from cbow_core.base import limits
from cbow_core.base.messages import InputError, msg
from cbow_core.corpus.reading import END, Corpus
from cbow_core.corpus.settings import Settings
from cbow_core.corpus.tables import noise_chances
from cbow_core.corpus.trained import Trained
from cbow_core.lesson import Example, Lesson

# A longer sentence is shown only this far on each side of the word.
_REACH = limits.WINDOW
_CANDIDATES_A_WORD = 8


def sentences_with(corpus: Corpus, word: int, count: int) -> list[tuple[list[int], int]]:
    """The first few sentences in which a word has company: their ids, and its place in each."""
    found: list[tuple[list[int], int]] = []
    offset = 0
    for piece in corpus.slices():
        for place in islice(offset + np.flatnonzero(piece == word), 50 * count):
            before = [END, *corpus.ids[max(place - _REACH, 0) : place].tolist()][::-1]
            after = [*corpus.ids[place : place + _REACH + 1].tolist(), END]
            ids = before[: before.index(END)][::-1] + after[: after.index(END)]
            if len(ids) > 1 and all(ids != known for known, _ in found):
                found.append((ids, before.index(END)))
            if len(found) == count:
                return found
        offset += len(piece)
    return found


def context_places(trained: Trained, sentence: Sequence[int], centre: int) -> list[int]:
    """The full window. As in training, words below the minimum count are passed over."""
    known = [place for place, word in enumerate(sentence) if word < len(trained.space.words)]
    at, window = known.index(centre), trained.settings.window
    return known[max(at - window, 0) : at] + known[at + 1 : at + 1 + window]


def well_guessed(trained: Trained, targets: Sequence[str]) -> tuple[list[str], list[str]]:
    """The words before and after one of the targets, at a place of the text where the model ranks it best."""
    words = trained.space.words
    candidates = []
    for target in map(trained.space.find, targets):
        for sentence, centre in sentences_with(trained.corpus, target, _CANDIDATES_A_WORD):
            places = context_places(trained, sentence, centre)
            before = [words[sentence[place]] for place in places if place < centre]
            after = [words[sentence[place]] for place in places if place > centre]
            if places:
                # A full window reads best, and one that passes over no rare word.
                passed_over = max(*places, centre) - min(*places, centre) - len(places)
                candidates.append((2 * passed_over - len(places), target, before, after))
    best: tuple[list[str], list[str]] = [words[0]], []
    fewest_ahead = len(words)
    for _, target, before, after in sorted(candidates):
        chances = trained.predict(before + after)
        if (ahead := int(np.count_nonzero(chances > chances[target]))) < fewest_ahead:
            best, fewest_ahead = (before, after), ahead
        if not ahead:
            break
    return best


def check_walkable(settings: Settings) -> None:
    if settings.objective != "negative_sampling" or settings.dim > limits.DIMENSION:
        raise InputError(
            msg(
                "To open a step in the Walkthrough, train with negative sampling and a dimension of at most "
                "{limit}.",
                limit=limits.DIMENSION,
            )
        )


def lesson_for(trained: Trained, before: Sequence[int], target: int, after: Sequence[int]) -> Lesson:
    """One negative-sampling step on the trained weights, with only the words that it touches."""
    settings, words = trained.settings, trained.space.words
    context, in_order = [*before, *after], [*before, target, *after]
    check_walkable(settings)
    if not context:
        raise InputError(msg("No other word of this sentence has a vector. Choose another sentence."))
    noise = noise_chances(trained.corpus.counts[: len(words)])
    noise[[target] if settings.architecture == "cbow" else list(context)] = 0
    count = min(settings.negative, int(np.count_nonzero(noise)))
    chance = np.random.default_rng([settings.seed, target, *context])
    negatives = (
        chance.choice(len(words), count, replace=False, p=noise / noise.sum()).tolist() if count else []
    )
    touched = list(dict.fromkeys([*in_order, *negatives]))
    example = Example(
        context=tuple(words[word] for word in context),
        target=words[target],
        negatives=tuple(words[word] for word in negatives),
    )
    return Lesson(
        text=" ".join(words[word] for word in in_order),
        tokenizer="spaces",
        position=len(before),
        # The same words as the text's example, with negatives from the whole corpus.
        what_if=example,
        vocabulary=[words[word] for word in touched],
        w_in=trained.space.vectors[touched],
        w_out=trained.w_out[touched].T,
        architecture=settings.architecture,
        objective=settings.objective,
        context_gradient="whole",
        window=settings.window,
        negative=settings.negative,
        learning_rate=settings.learning_rate,
    )

"""The arrays that the kernels work on. They are made here, in NumPy, so that a kernel allocates nothing."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cbow_core.base.numerals import Array
from cbow_core.corpus.reading import Corpus, Ids
from cbow_core.corpus.settings import Settings
from cbow_core.lesson.huffman import fork_paths, huffman_codes
from cbow_core.models.word2vec.layers.decisions import NOISE_POWER

Floats = NDArray[np.float32]
Counts = NDArray[np.int64]

LINE = 16  # numbers in one line of the processor's cache
LOOK_AHEAD = 12  # a kernel fetches the row that it will need this many places later
CERTAIN = 2**31  # a chance of 1, where chances are whole numbers


def padded_matrix(rows: int, dim: int) -> Floats:
    """Zeros, in rows that fill whole cache lines. The columns past `dim` stay zero through training."""
    width = -(-dim // LINE) * LINE
    memory = np.zeros(rows * width + LINE, np.float32)
    start = -memory.ctypes.data % (4 * LINE) // 4
    return memory[start : start + rows * width].reshape(rows, width)


def keep_chances(counts: Counts, sample: float) -> Array:
    """Subsampling: a word with the share f of the text is kept with the chance √(t/f) + t/f."""
    ratio = sample * counts.sum() / counts
    return np.minimum(np.sqrt(ratio) + ratio, 1) if sample else np.ones(len(counts))


def noise_chances(counts: Counts) -> Array:
    damped = counts**NOISE_POWER
    return np.asarray(damped / damped.sum())


def alias_table(chances: Array) -> NDArray[np.uint32]:
    """Walker's method: pick a row evenly, then keep it by its first number or else take its second."""
    heights = (chances * len(chances)).tolist()
    aliases = list(range(len(heights)))
    short = [row for row, height in enumerate(heights) if height < 1]
    tall = [row for row, height in enumerate(heights) if height >= 1]
    while short and tall:
        row, donor = short.pop(), tall[-1]
        aliases[row] = donor
        heights[donor] -= 1 - heights[row]
        if heights[donor] < 1:
            short.append(tall.pop())
    return np.column_stack([np.minimum(heights, 1) * CERTAIN, aliases]).astype(np.uint32)


class Answers(NamedTuple):
    """For each word, the rows of W_out that are scored to predict it, and the right answer at each."""

    starts: Ids
    rows: Ids
    y: Floats


def answers_for(counts: Counts, settings: Settings) -> Answers:
    if settings.objective != "hierarchical_softmax":
        own = np.arange(len(counts) + 1, dtype=np.int32)
        return Answers(own, own[:-1], np.ones(len(counts), np.float32))
    codes = huffman_codes(counts.tolist())
    return Answers(
        np.cumsum([0, *map(len, codes)], dtype=np.int32),
        np.fromiter((node for path in fork_paths(codes) for node in path), np.int32),
        np.fromiter((bit == "0" for code in codes for bit in code), np.float32),
    )


class Recipe(NamedTuple):
    """All that is needed to turn a stretch of text into steps."""

    ids: Ids
    keep: NDArray[np.uint32]  # for each word of the text; the last place is END's
    noise: NDArray[np.uint32]
    answers: Answers
    window: int
    negative: int
    skipgram: bool


def recipe_for(corpus: Corpus, settings: Settings) -> Recipe:
    counts = corpus.counts[: corpus.vocabulary_size(settings.min_count)]
    keep = np.zeros(len(corpus.words) + 1, np.uint32)
    keep[: len(counts)] = keep_chances(counts, settings.sample) * CERTAIN
    keep[-1] = CERTAIN
    return Recipe(
        corpus.ids,
        keep,
        alias_table(noise_chances(counts)),
        answers_for(counts, settings),
        settings.window,
        settings.negative if settings.objective == "negative_sampling" else 0,
        settings.architecture == "skipgram",
    )


class Steps(NamedTuple):
    """A batch of steps. Step s feeds in `inputs[input_starts[s]:input_starts[s + 1]]`, and so on."""

    inputs: Ids
    input_starts: Ids
    scored: Ids
    y: Floats
    score_starts: Ids


def room_for_steps(recipe: Recipe, words: int) -> Steps:
    """Enough for the most steps that so many words of text can give."""
    steps = words * (2 * recipe.window if recipe.skipgram else 1)
    scores = steps * (int(np.diff(recipe.answers.starts).max()) + recipe.negative) + LOOK_AHEAD
    return Steps(
        np.zeros(words * 2 * recipe.window + LOOK_AHEAD, np.int32),
        np.zeros(steps + 1, np.int32),
        np.zeros(scores, np.int32),
        np.zeros(scores, np.float32),
        np.zeros(steps + 1, np.int32),
    )

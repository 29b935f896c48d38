"""Single steps of the stages beside gensim's own compiled code, which shares nothing with them."""

from bisect import bisect_left
from functools import partial

import numpy as np
import pytest
from gensim.models import Word2Vec
from gensim.models.word2vec_inner import train_batch_cbow, train_batch_sg

from cbow_core import Lesson, step

WORDS = [f"w{number}" for number in range(40)]
DIM, NEGATIVE, RATE = 6, 3, 0.1
# gensim reads the sigmoid from a table, which is off by up to this much.
TABLE_ERROR = 0.009


class Steered:
    """Stands in for gensim's generator: only the word at `centre` keeps a window."""

    def __init__(self, centre, seed):
        self.centre, self.seed = centre, seed

    def randint(self, low, high, size=None):
        return self.seed if size is None else [0 if place == self.centre else high for place in range(size)]


def negatives_drawn(model, seed, steps_before):
    """Replay the linear congruential generator that gensim starts from two draws."""
    state, drawn = 2**24 * seed + seed, []
    for _ in range(NEGATIVE * (steps_before + 1)):
        drawn.append(model.wv.index_to_key[bisect_left(model.cum_table, (state >> 16) % model.cum_table[-1])])
        state = (state * 25214903917 + 11) % 2**48
    return drawn[-NEGATIVE:]


def gensim_model(skipgram, tree, seed, mean=True):
    model = Word2Vec(
        vector_size=DIM,
        window=2,
        min_count=1,
        sample=0,
        sg=skipgram,
        cbow_mean=mean,
        hs=tree,
        negative=0 if tree else NEGATIVE,
    )
    model.build_vocab_from_freq({word: 100 - place for place, word in enumerate(WORDS)})
    w_out = model.syn1 if tree else model.syn1neg
    for matrix, stream in ((model.wv.vectors, 0), (w_out, 1)):
        matrix[:] = np.random.default_rng([seed, stream]).uniform(-0.8, 0.8, matrix.shape)
    return model, w_out


def tree_of(model):
    """gensim's codes, and its row for each fork in our order: breadth first, 0 before 1."""
    codes = {word: "".join(map(str, model.wv.get_vecattr(word, "code"))) for word in WORDS}
    rows = {
        code[:depth]: row
        for word, code in codes.items()
        for depth, row in enumerate(model.wv.get_vecattr(word, "point"))
    }
    return codes, [rows[prefix] for prefix in sorted(rows, key=lambda prefix: (len(prefix), prefix))]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("objective", ["negative_sampling", "hierarchical_softmax"])
@pytest.mark.parametrize(
    ("architecture", "combine"), [("cbow", "mean"), ("cbow", "sum"), ("skipgram", "sum")]
)
def test_a_step_moves_both_matrices_as_gensim_does(architecture, combine, objective, seed):
    skipgram, tree = architecture == "skipgram", objective == "hierarchical_softmax"
    model, w_out = gensim_model(skipgram, tree, seed, combine == "mean")
    if skipgram:  # gensim feeds in the context word and predicts the centre, so the parts are swapped
        sentence, centre, example = ["w3", "w7"], 1, {"target": "w3", "context": ["w7"]}
    else:
        sentence, centre = ["w3", "w20", "w7", "w3", "w31"], 2
        example = {"target": "w7", "context": ["w3", "w20", "w3", "w31"]}
    codes, rows, draw = None, list(range(len(WORDS))), 0
    if tree:
        codes, rows = tree_of(model)
    else:
        # CBOW draws for the earlier words too, although their empty windows change nothing.
        drawn = partial(negatives_drawn, model, steps_before=0 if skipgram else centre)
        draws = range(1_000_003 * (seed + 1), 2**24, 7919)
        draw = next(each for each in draws if len({"w7", *drawn(each)}) == NEGATIVE + 1)
        example["negatives"] = drawn(draw)
    lesson = Lesson(
        examples=[example],
        vocabulary=model.wv.index_to_key,
        w_in=model.wv.vectors,
        w_out=w_out[rows].T,
        codes=codes,
        architecture=architecture,
        objective=objective,
        combine=combine,
        context_gradient="whole",
        learning_rate=RATE,
    )

    model.random, work = Steered(centre, draw), np.zeros((2, DIM), np.float32)
    if skipgram:
        train_batch_sg(model, [sentence], RATE, work[0], False)
    else:
        train_batch_cbow(model, [sentence], RATE, work[0], work[1], False)

    trace = step(lesson)
    # How far an error in every sigmoid can carry: to W_out by h, to the repeated w3 by each scored column.
    reach = {"w_out": trace["h"].abs().max(), "w_in": 2 * trace["scored_columns"].abs().to_numpy().sum()}
    for name, theirs in (("w_in", model.wv.vectors), ("w_out", w_out[rows].T)):
        before, ours = np.array(getattr(lesson, name)), trace.arrays[f"{name}_new"]
        if (name, architecture, combine) == ("w_in", "cbow", "sum"):  # cbow_mean=0 divides the gradient by C
            ours = before + (ours - before) / 4
        assert np.array_equal(ours != before, theirs != before)
        assert np.abs(ours - theirs).max() < RATE * TABLE_ERROR * reach[name]
        assert np.abs(ours - theirs).max() < 0.05 * np.abs(ours - before).max()


def test_equal_counts_give_another_tree_of_the_same_cost():
    lesson = Lesson(text="a b c d e f", objective="hierarchical_softmax")
    model = Word2Vec([list(lesson.vocabulary)], min_count=1, hs=1, negative=0, epochs=1, workers=1)
    theirs = tuple("".join(map(str, model.wv.get_vecattr(word, "code"))) for word in lesson.vocabulary)
    assert theirs != lesson.word_codes
    assert sum(map(len, theirs)) == sum(map(len, lesson.word_codes))

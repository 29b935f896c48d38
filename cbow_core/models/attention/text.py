"""What attention's quantities are called, what is said of its stages, and its picture."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cbow_core.base import limits
from cbow_core.base.messages import Message, msg
from cbow_core.calc.about import About, Fact
from cbow_core.calc.calculation import Calculation
from cbow_core.calc.naming import Editable, Naming
from cbow_core.calc.picture import Map, Panel, Picture, Table
from cbow_core.calc.plan import StageText
from cbow_core.lesson import Lesson
from cbow_core.models.attention import mistakes


def _matrix(key: str, subscript: str, caption: Message, layout: Message) -> Naming:
    editable = Editable(-limits.WEIGHT, limits.WEIGHT, key)
    tex = rf"W_{{\text{{{subscript}}}}}"
    return Naming(f"W_{subscript}", caption, tex, "needed", editable=editable, layout=layout)


_BY_DIMENSION = msg("a row for each dimension")

NAMINGS = {
    "w_in": _matrix("w_in", "in", msg("word vectors"), msg("a row for each word")),
    "w_query": _matrix("w_query", "Q", msg("for queries"), _BY_DIMENSION),
    "w_key": _matrix("w_key", "K", msg("for keys"), _BY_DIMENSION),
    "w_value": _matrix("w_value", "V", msg("for values"), _BY_DIMENSION),
    "sentence": Naming("t", msg("the sentence"), "t", kind="ids", indexes="word"),
    "d_k": Naming("d_k", msg("dimension of a key"), "d_k", "needed", "counts"),
    "mask": Naming("M", msg("causal mask"), "M", "needed", "counts"),
    "x": Naming("x", msg("the sentence's vectors"), "x", "needed"),
    "q": Naming("q", msg("queries"), "q", "main", mistakes=(mistakes.other_matrix,)),
    "k": Naming("k", msg("keys"), "k", "main", mistakes=(mistakes.other_matrix,)),
    "v": Naming("v", msg("values"), "v", "main", mistakes=(mistakes.other_matrix,)),
    "scores": Naming("S", msg("scores"), "S", "main", mistakes=(mistakes.SCALED_EARLY,)),
    "scaled": Naming("Z", msg("scaled scores"), "Z", "needed", mistakes=mistakes.IN_SCALING),
    "masked": Naming("Y", msg("masked scores"), "Y", "needed", mistakes=mistakes.IN_MASKING),
    "exps": Naming("E", msg("exponentials"), "E", "needed", alternative="safe_exps"),
    "exp_sums": Naming(
        "s", msg("row sums"), "s", "needed", alternative="safe_sums", mistakes=(mistakes.SUMMED_DOWN,)
    ),
    "row_max": Naming("m", msg("each row's largest score"), "m"),
    "safe_exps": Naming("E′", msg("exponentials"), r"E^{\prime}"),
    "safe_sums": Naming("s′", msg("row sums"), r"s^{\prime}"),
    "attention": Naming(
        "A", msg("attention"), "A", "main", "probabilities", mistakes=(mistakes.in_the_softmax,)
    ),
    "output": Naming("o", msg("output"), "o", "main", mistakes=(mistakes.mixed_other_vectors,)),
}

PICTURE = Picture(
    (
        Panel(msg("Look up"), (Table("w_in", picked_by="sentence"),)),
        Panel(msg("Make q, k, v"), (Table("w_query"), Table("w_key"), Table("w_value"))),
        Panel(msg("Weigh the words"), (Table("attention"),)),
        Panel(msg("Mix the values"), (Table("output"),)),
    ),
    msg("word2vec gives a word one vector. Attention gives it a new one in each sentence."),
    Map(msg("Dots are rows of W_in. Rings are outputs."), "w_in", "output"),
)


def _logits(calculation: Calculation) -> np.ndarray:
    return calculation.arrays["masked" if "masked" in calculation else "scaled"]


def _overflow(calculation: Calculation) -> list[Message]:
    if np.abs(_logits(calculation).max(axis=1)).max() < 700:
        return []
    return [
        msg(
            "These scores are too far from 0 for a computer's exp. Subtracting each row's largest score "
            "first gives the same attention."
        )
    ]


def _repeated_word(calculation: Calculation) -> list[Message]:
    words = calculation.axes["query"].labels
    repeated = next((word for word in words if words.count(word) > 1), None)
    if repeated is None or "mask" in calculation:
        return []
    return [
        msg(
            "“{word}” gets the same output each time that it occurs, because nothing here says where a word "
            "stands. A transformer also gives attention each word's position.",
            word=repeated,
        )
    ]


LOOK_UP = StageText(
    "look_up",
    msg("Look up the words"),
    msg("Each word starts from its row of W_in, which is the same in every sentence."),
)
QUERIES = StageText(
    "queries", msg("Make the queries"), msg("A word's query says what it looks for in the other words.")
)
KEYS = StageText(
    "keys",
    msg("Make the keys"),
    msg("A word's key is what the queries are compared with, to find that word."),
)
VALUES = StageText(
    "values",
    msg("Make the values"),
    msg("A word's value is what it passes on to the words that attend to it."),
)
SCORE = StageText(
    "score",
    msg("Score each pair of words"),
    msg("A score is the dot product of the query of the row's word and the key of the column's word."),
    formula=r"S = q \, k^{\top}",
)
SCALE = StageText(
    "scale",
    msg("Scale the scores"),
    msg("Keys of a higher dimension tend to give larger scores. Dividing by √d_k undoes that."),
)
MASK = StageText(
    "mask",
    msg("Hide the later words"),
    msg(
        "A model that predicts the next word must not see it. The score of each later word becomes −∞, so "
        "its attention will be 0."
    ),
)
_EXPONENTIATE = StageText(
    "exponentiate",
    msg("Begin the softmax"),
    msg("Take exp of each score, so that none is negative, and add up each row."),
    aside_title=msg("The same, with each row's largest score subtracted first"),
    remarks=_overflow,
)


def exponentiate(scores: str) -> StageText:
    return replace(
        _EXPONENTIATE, formula=rf"E_{{ij}} = e^{{{scores}_{{ij}}}} \qquad s_i = \sum\nolimits_j E_{{ij}}"
    )


NORMALISE = StageText(
    "normalise",
    msg("Share out the attention"),
    msg("Divide each row by its sum. It then adds up to 1, and says what its word takes from each word."),
    formula=r"A_{ij} = \frac{E_{ij}}{s_i}",
)
MIX = StageText(
    "mix",
    msg("Mix the values"),
    msg("A word's output is the mean of the sentence's values, weighted by that word's row of attention."),
    remarks=_repeated_word,
)


def about(lesson: Lesson, words: Sequence[str], d_k: int) -> About:
    return About(
        title=msg("One head of causal attention") if lesson.causal else msg("One head of attention"),
        short_title=msg("Attention"),
        name=lesson.title or "",
        inputs_title=msg("The weights"),
        facts=(
            Fact(msg("Sentence"), " ".join(words), "context"),
            Fact(msg("Size"), msg("dimension {dim}, keys of length {length}", dim=lesson.dim, length=d_k)),
        ),
        data={
            "method": "attention",
            "vocabulary": lesson.vocabulary,
            "words": words,
            "causal": lesson.causal,
        },
    )

"""A step of word2vec as one picture: W_in, h, W_out, and the guess."""

from collections.abc import Container

from cbow_core.base.messages import msg
from cbow_core.calc.picture import Map, Panel, Picture, Table
from cbow_core.lesson import Activation, Architecture, Combine, Objective

_CAPTIONS = {
    "cbow": msg(
        "word2vec learns a vector for each word by playing a game. In CBOW, it hides a word and guesses it "
        "from its neighbours."
    ),
    "skipgram": msg(
        "word2vec learns a vector for each word by playing a game. In skip-gram, it takes a word and "
        "guesses its neighbours."
    ),
}
# The titles of the panel that scores, and of the one that guesses.
_TITLES = {
    "softmax": (msg("Score each word"), msg("Guess")),
    "negative_sampling": (msg("Score a few words"), msg("Say yes or no to each")),
    "hierarchical_softmax": (msg("Score the forks on the path"), msg("Choose a branch at each")),
}


def picture(
    architecture: Architecture,
    objective: Objective,
    combine: Combine,
    activation: Activation,
    weights: Container[str],
) -> Picture:
    is_cbow, scores_all = architecture == "cbow", objective == "softmax"
    merge = msg("Copy") if not is_cbow else msg("Average") if combine == "mean" else msg("Add up")
    score, guess = _TITLES[objective]
    output_bias = [Table("b_out", "+")] if "b_out" in weights else []
    panels = (
        Panel(
            msg("Look up"),
            (Table("w_in", picked_by="context" if is_cbow else "target"),),
            on_the_way_back=msg("W_in moves"),
        ),
        Panel(merge, _hidden("b_hidden" in weights, activation != "none"), "", msg("It reaches h")),
        Panel(
            score,
            (Table("w_out", picked_by=None if scores_all else "scored"), *output_bias),
            "×",
            msg("W_out moves"),
        ),
        Panel(
            guess,
            (Table("u"), Table("p", bars=True), *([] if scores_all else [Table("y")])),
            on_the_way_back=msg("The error flows back"),
            error="error",
        ),
    )
    return Picture(panels, _CAPTIONS[architecture], Map(msg("Each row of W_in is a point."), "w_in", "h"))


def _hidden(has_bias: bool, has_activation: bool) -> tuple[Table, ...]:
    last = Table("h", "→" if has_activation else "=" if has_bias else "")
    if has_bias:
        return Table("merged"), Table("b_hidden", "+"), *([Table("z", "=")] if has_activation else []), last
    return (Table("z"), last) if has_activation else (last,)

"""The choices on which textbooks differ: what each changes, and who uses it."""

from typing import Any, NamedTuple

from cbow_core.base.messages import Message, msg
from cbow_core.lesson import Lesson


class Convention(NamedTuple):
    name: Message
    effect: Message


CONVENTIONS: dict[str, dict[str, Convention]] = {
    "architecture": {
        "cbow": Convention(msg("CBOW"), msg("The context predicts the centre word. word2vec.c's default.")),
        "skipgram": Convention(
            msg("Skip-gram"), msg("The centre word predicts each context word, as in most lecture courses.")
        ),
    },
    "objective": {
        "softmax": Convention(
            msg("Softmax"),
            msg("Scores every word. Textbooks start here, but it is too slow for a large vocabulary."),
        ),
        "negative_sampling": Convention(
            msg("Negative sampling"),
            msg("Scores the answer and a few random words. The default of word2vec.c and gensim."),
        ),
        "hierarchical_softmax": Convention(
            msg("Hierarchical softmax"),
            msg("Scores the forks on one path through a tree, as in the first word2vec paper."),
        ),
    },
    "combine": {
        "mean": Convention(
            msg("Mean"), msg("Divides by C: CBOW's h, as in word2vec.c and gensim, or skip-gram's loss.")
        ),
        "sum": Convention(
            msg("Sum"),
            msg("No division by C: CBOW in Stanford's CS224n assignment, and the usual skip-gram."),
        ),
    },
    "context_gradient": {
        "exact": Convention(
            msg("Exact"),
            msg(
                "The true gradient, as calculus and autograd give it: for CBOW's mean, 1/C to each "
                "context row."
            ),
        ),
        "whole": Convention(
            msg("Whole"),
            msg(
                "Each context row gets the whole gradient, as in word2vec.c and gensim. This affects only "
                "CBOW's mean."
            ),
        ),
    },
    "biases": {
        "none": Convention(msg("No biases"), msg("Only the two matrices learn, as in word2vec itself.")),
        "output": Convention(
            msg("Output bias"), msg("b_out is added to the scores, as PyTorch's Linear layer does.")
        ),
        "hidden": Convention(msg("Hidden bias"), msg("b_hidden is added in the hidden layer.")),
        "both": Convention(msg("Both biases"), msg("b_hidden and b_out, as in DeepLearning.AI's course.")),
    },
    "activation": {
        "none": Convention(msg("No activation"), msg("The hidden layer is linear, as in word2vec itself.")),
        "relu": Convention(
            msg("ReLU"), msg("h is z with its negative numbers set to 0, as in DeepLearning.AI's course.")
        ),
    },
    "score_loss": {
        "sum": Convention(
            msg("Sum over the scores"), msg("Each score adds its own loss, as in the word2vec papers.")
        ),
        "mean": Convention(
            msg("Mean over the scores"),
            msg("The loss is divided by the number of scores, as in Dive into Deep Learning."),
        ),
    },
    "never_drawn": {
        "answers": Convention(
            msg("The right answers"), msg("In skip-gram, the target can be drawn as its own negative.")
        ),
        "answers_and_target": Convention(
            msg("The right answers and the target"),
            msg("The target is never its own negative, as in Jurafsky and Martin's book."),
        ),
    },
    "optimizer": {
        "sgd": Convention(
            msg("Gradient descent"), msg("Subtracts learning rate × gradient, as word2vec itself does.")
        ),
        "adam": Convention(
            msg("Adam"),
            msg("Takes each step from running means of the gradients, as PyTorch's Adam does."),
        ),
    },
    "boundaries": {
        "sentence": Convention(
            msg("Within sentences"), msg("A window stops at the end of its sentence or line.")
        ),
        "none": Convention(
            msg("One stream"), msg("Windows cross sentences and lines, as in PyTorch's tutorial.")
        ),
    },
}

WORD2VEC_C_DIFFERENCES = msg(
    "The settings are now those of word2vec.c, and your weights are kept. That program still "
    "differs: it shrinks each window at random, leaves out some words, ends a sentence only at a "
    "new line, breaks ties in the tree differently, reads the sigmoid from a table, drops a "
    "negative that equals the answer, updates after each score, swaps the two words of a "
    "skip-gram pair, and lowers the learning rate as it trains. Its starting weights are under "
    "“Random weights” in the Model menu."
)


def word2vec_c_keys(lesson: Lesson) -> dict[str, Any]:
    """word2vec.c's defaults for the lesson's architecture."""
    cbow = lesson.architecture == "cbow"
    return {
        "objective": "negative_sampling" if lesson.objective == "softmax" else lesson.objective,
        "negative": 5,
        "combine": "mean" if cbow else "sum",
        "context_gradient": "whole",
        "edges": "shorten",
        "boundaries": "sentence",
        "biases": "none",
        "activation": "none",
        "batch": 1,
        "optimizer": "sgd",
        "score_loss": "sum",
        "never_drawn": "answers",
        "learning_rate": 0.05 if cbow else 0.025,
    }


def variant_name(architecture: str, objective: str) -> Message:
    return msg(
        "{architecture} · {objective}",
        architecture=CONVENTIONS["architecture"][architecture].name,
        objective=CONVENTIONS["objective"][objective].name,
    )


def additions(lesson: Lesson) -> list[Message]:
    """What the lesson's model has beyond word2vec's own, by name, such as biases or a batch."""
    of_sampling = ["score_loss"] if lesson.objective == "negative_sampling" else []
    named = [
        CONVENTIONS[key][value].name
        for key in ("biases", "activation", *of_sampling, "optimizer")
        if (value := getattr(lesson, key)) != Lesson.model_fields[key].default
    ]
    return named + ([msg("Batches of {count:,}", count=lesson.batch)] if lesson.batch > 1 else [])

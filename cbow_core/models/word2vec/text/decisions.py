"""The stages of negative sampling and hierarchical softmax."""

from dataclasses import replace

from cbow_core.base.messages import Message, msg
from cbow_core.calc.naming import Naming
from cbow_core.calc.plan import StageText
from cbow_core.models.word2vec import mistakes
from cbow_core.models.word2vec.text import stages, tree
from cbow_core.models.word2vec.trace import Trace


def _draw_remarks(trace: Trace) -> list[Message]:
    negatives = trace.axes["negative"].labels
    if trace.example.negatives is not None:
        return [msg("Negatives, chosen and not drawn: {words}", words=" · ".join(negatives) or "—")]
    avoids_target = trace.lesson.never_drawn == "answers_and_target" and trace.lesson.architecture != "cbow"
    if trace.lesson.negative and not negatives:
        if avoids_target:
            return [msg("There are no negatives: every word of the text is in this example.")]
        return [
            msg("There are no negatives: every word of the text is to be predicted, so none can be drawn.")
        ]
    draw, words = trace.lesson.draw, " · ".join(negatives) or "—"
    if avoids_target:
        return [
            msg(
                "Negatives drawn at random, never the target or a right answer (draw {draw}): {words}",
                draw=draw,
                words=words,
            )
        ]
    return [
        msg("Negatives drawn at random, never a right answer (draw {draw}): {words}", draw=draw, words=words)
    ]


def _sigmoid(why: Message, p_caption: Message) -> StageText:
    p = Naming("p", p_caption, "p", "main", "probabilities", mistakes=(mistakes.Q_FOR_P,))
    return StageText("sigmoid", msg("Turn each score into a probability"), why, {"p": p})


NOISE = StageText(
    "noise",
    msg("Draw the negatives"),
    msg(
        "Negatives are wrong answers. Common words are drawn more often, but the power 0.75 raises "
        "the chance of rare words."
    ),
    remarks=_draw_remarks,
    draws="negative",
)
SCORE_WORDS = StageText(
    "score",
    msg("Score the predicted words and the negatives"),
    msg("Only these columns of W_out are scored, which makes the step fast."),
)
SIGMOID_OF_WORDS = _sigmoid(
    msg(
        "Each score answers its own question: “Does this word belong here?” So the probabilities need "
        "not add up to 1."
    ),
    msg("probability of “yes”"),
)

TREE = StageText(
    "tree",
    msg("Find the path through the tree"),
    msg(
        "Each word is a leaf of a tree, and each fork has a column of W_out. To get a word's "
        "probability, multiply the probabilities of the branches that lead to it."
    ),
    formula=r"P(0) = \sigma(u) \qquad P(1) = 1 - \sigma(u)",
    remarks=tree.remarks,
    diagram=tree.diagram,
)
SCORE_FORKS = StageText(
    "score",
    msg("Score the forks on the path"),
    msg("Only the forks between the root and the predicted word are scored."),
)
SIGMOID_OF_FORKS = _sigmoid(
    msg(
        "At each fork, p is the probability of branch 0. So y is 1 where the path takes branch 0, and "
        "0 where it takes branch 1."
    ),
    msg("probability of branch 0"),
)

LOSS = replace(
    stages.LOSS,
    why=msg("q is the probability given to the right answer: p where y is 1, and 1 − p where y is 0."),
    namings={"p_target": Naming("P", msg("of each predicted word"), kind="probabilities", headline="p")},
)
ERROR = replace(
    stages.ERROR,
    why=msg("The error comes from prediction − right answer, where the right answer y is 1 or 0."),
)
MEAN_LOSS = replace(
    LOSS,
    why=msg(
        "q is the probability given to the right answer: p where y is 1, and 1 − p where y is 0. The loss "
        "is the mean over the N scores."
    ),
)
MEAN_ERROR = replace(
    ERROR,
    why=msg(
        "The error comes from prediction − right answer, where the right answer y is 1 or 0. The loss was "
        "divided by N, so the error is too."
    ),
)

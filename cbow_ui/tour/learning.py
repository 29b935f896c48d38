"""The tour's second part: one guess, and how the model learns from it."""

import numpy as np

from cbow_core.base.messages import msg
from cbow_core.base.numerals import format_number
from cbow_core.models.word2vec.conventions import REAL_DIM, REAL_VOCABULARY
from cbow_core.models.word2vec.step import step
from cbow_core.plots.chart import Axis, Chart
from cbow_core.plots.marks import Dot, dots, level, line
from cbow_core.training.text_loss import TextLoss
from cbow_ui.tour.facts import DECIMALS, LESSON, WORDS, steps_to_reach
from cbow_ui.tour.screen import Screen, chart_part, goal, part

GOOD_LOSS = 1

_GOOD_LOSS = goal("loss", msg("Loss under {aim}", aim=GOOD_LOSS), aim=GOOD_LOSS)


def matrices(language: str) -> Screen:
    target, dims = WORDS.index(LESSON.example.target), range(LESSON.dim)
    row = [{"at": [target, dim], "was": LESSON.weights["w_in"][target, dim]} for dim in dims]
    column = [{"at": [dim, target], "was": LESSON.weights["w_out"][dim, target]} for dim in dims]
    return Screen(
        says=[
            msg(
                "A word has two jobs in the game, so there are two matrices. W_in has a row for it as a "
                "clue. W_out has a column for it as an answer."
            ),
            msg("Their numbers, the weights, start out random. The model knows nothing yet."),
        ],
        shows=[part("guess"), part("weights")],
        asks=msg("The hidden word is “cat”. Which of its numbers affect the guess? Drag one of each."),
        goals=[
            goal("moved", msg("Its row of W_in"), name="w_in", cells=row),
            goal("moved", msg("Its column of W_out"), name="w_out", cells=column),
        ],
        answer=msg(
            "Only its column of W_out. While “cat” is hidden, it is an answer and not a clue, so its row of "
            "W_in is never read."
        ),
    )


def forward(language: str) -> Screen:
    chances = step(LESSON)["p"]
    best, target = chances.idxmax(), LESSON.example.target
    return Screen(
        says=[
            msg("A guess takes three moves, which together are called the forward pass."),
            msg(
                "Average the context's rows into one, the hidden layer h. Multiply h by W_out, to give every "
                "word a score. Then the softmax turns the scores into probabilities: exp of each, divided by "
                "their sum."
            ),
            msg("Point at any result to see where it comes from."),
        ],
        shows=[
            part("stage", name="hidden", skip=1),
            part("stage", name="score"),
            part("stage", name="softmax", asks="p"),
        ],
        asks=msg("Which word does the model guess? Click the highest probability in p."),
        goals=[goal("chosen", words=[best])],
        replies={
            word: msg("“{word}” gets {chance}.", word=word, chance=format_number(chance, DECIMALS))
            for word, chance in chances.items()
        },
        answer=msg(
            "It guesses “{best}”, and gives the right answer, “{target}”, only {chance}. That is what random "
            "weights are worth.",
            best=best,
            target=target,
            chance=format_number(chances[target], DECIMALS),
        ),
    )


def _loss_curve(blind: float) -> Chart:
    chances = np.linspace(0.02, 1, 100)
    marks = [
        line(np.column_stack([chances, -np.log(chances)])),
        level(blind, (0, 1), msg("blind guessing: {loss}", loss=format_number(blind, DECIMALS)), "alarm"),
        dots(Dot((1, 0), msg("now"), "target", strong=True)) | {"uid": "here"},
    ]
    return Chart(
        msg("Loss"), [Axis(msg("probability of the right answer"), (0, 1)), Axis(msg("loss"), (0, 4))], marks
    )


def loss(language: str) -> Screen:
    blind = TextLoss(LESSON).blind
    aim = format_number(blind, DECIMALS)
    curve = chart_part("curve", _loss_curve(blind), language, lines=13)
    return Screen(
        says=[
            msg(
                "To get better, the model needs one number for how bad a guess was. That is the loss: minus "
                "the logarithm of the probability that it gave the right answer."
            ),
            msg(
                "Sure and right costs nothing. Blind guessing gives each word 1/{count}, and costs {loss}.",
                count=len(WORDS),
                loss=aim,
            ),
        ],
        shows=[part("examples"), part("guess"), part("stage", name="loss"), curve],
        asks=msg("Does the model ever beat blind guessing? Choose other words of the text to hide."),
        goals=[goal("loss", msg("Loss under {aim}", aim=aim), aim=blind)],
        answer=msg(
            "Yes, for {lucky} of the {count} words, by pure luck. The more probability the right answer "
            "gets, the lower the loss. To learn is to lower it on purpose.",
            lucky=sum(
                step(LESSON.replace(position=at))["loss"] < blind for at in range(len(LESSON.all_examples))
            ),
            count=len(LESSON.all_examples),
        ),
    )


def by_hand(language: str) -> Screen:
    return Screen(
        says=[
            msg(
                "Now be the learner. Nudge a weight: if the loss falls, go on; if it rises, go the other way."
            ),
            msg("Start with the column of “cat” in W_out, or the rows of “the” and “sleeps” in W_in."),
        ],
        shows=[part("guess"), part("weights")],
        asks=msg("Can you make the model guess “cat”? Drag weights until the loss is low."),
        goals=[_GOOD_LOSS],
        answer=msg(
            "You have just trained a model. But this one has {here} weights, and one for {words:,} words has "
            "{real:,}. Trying each by hand will not do.",
            here=sum(matrix.size for matrix in LESSON.weights.values()),
            words=REAL_VOCABULARY,
            real=len(LESSON.weights) * REAL_VOCABULARY * REAL_DIM,
        ),
    )


def gradient(language: str) -> Screen:
    return Screen(
        says=[
            msg(
                "What you felt for by hand is a slope: how the loss changes as one weight goes up. A formula "
                "gives it for every weight at once. That is the gradient, written with ∂."
            ),
            msg(
                "One step moves each weight against its slope, by the slope times the learning rate, {rate}.",
                rate=LESSON.learning_rate,
            ),
        ],
        shows=[part("guess"), part("gradients")],
        asks=msg("Which rows of W_in move? Take steps until the loss is low, and watch."),
        goals=[_GOOD_LOSS],
        answer=msg(
            "Only those of “the” and “sleeps”, and {steps} steps were enough. The target's row of W_in does "
            "not move: it had no part in the guess, so its slope is zero. “cat” moves when it is the context "
            "of another word.",
            steps=steps_to_reach(GOOD_LOSS),
        ),
    )

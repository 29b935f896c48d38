"""A simulated student. The formulas here are the textbook's, and share nothing with the stages."""

import random

import numpy as np

from cbow_core import Lesson, step


def random_lesson(seed, **keys):
    chance = random.Random(seed)
    words = chance.sample("abcde", 3) + chance.choices("abcde", k=chance.randint(0, 3))
    drawn = {
        "text": " ".join(words),
        "window": chance.randint(1, 2),
        "position": chance.randrange(len(words)),
        "dim": chance.randint(2, 4),
        "init": chance.choice(["tidy", "uniform"]),
        "learning_rate": chance.choice([0.05, 0.1, 0.5]),
        "seed": seed,
    }
    return Lesson(**drawn | keys)


def work(lesson, decimals, mistake=None, cut=False, calculator=False, shifted=False):
    """The answers of one who rounds every stage and goes on from the rounded numbers.

    `decimals` is a number, or a function that gives one for each quantity. With `calculator`, the
    student writes rounded numbers but goes on from the unrounded ones.
    """
    answers = {}

    def write(name, values):
        places = decimals(name) if callable(decimals) else decimals
        written = np.trunc(np.round(values * 10.0**places, 6)) / 10**places if cut else values
        texts = np.vectorize(lambda value: f"{value:.{places}f}")(written)
        answers[name] = texts.tolist()
        return values if calculator else texts.astype(float)

    w_in, w_out = np.array(lesson.w_in), np.array(lesson.w_out)
    context = [lesson.vocabulary.index(word) for word in lesson.example.context]
    target = [lesson.vocabulary.index(lesson.example.target)]
    if mistake == "repeated_word_once":
        context = list(dict.fromkeys(context))
    is_cbow = lesson.architecture == "cbow"
    fed, predicted = (context, target) if is_cbow else (target, context)
    count = len(context) if lesson.combine == "mean" else 1
    fed_count, loss_count = (count, 1) if is_cbow else (1, count)

    h = write("h", w_in[fed].sum(axis=0) / (1 if mistake == "sum_for_mean" else fed_count))
    givens = step(lesson).givens
    scored = givens.get("scored", np.arange(w_out.shape[1]))
    columns = (w_out.T if mistake == "row_for_column" else w_out)[:, scored]
    u = write("u", h[:-1] @ columns[:-1] if mistake == "dropped_term" else h @ columns)
    log = {"log_base_10": np.log10, "log_base_2": np.log2}.get(mistake, np.log)
    if lesson.objective == "softmax":
        exp_u = write("exp_u", np.exp(u - u.max() * shifted))
        p = write("p", exp_u / write("exp_sum", exp_u.sum()))
        if mistake == "wrong_target":
            predicted = [(predicted[0] + 1) % len(p), *predicted[1:]]
        chances, error = p[predicted], len(predicted) * p - np.bincount(predicted, minlength=len(p))
    else:
        p = write("p", 1 / (1 + np.exp(-u)))
        chances, error = np.where(givens["y"], p, 1 - p), p - givens["y"]
    if chances.min() == 0:
        return None
    write("loss", -log(chances).sum() / loss_count)
    error = write("error", (-error if mistake == "y_minus_p" else error) / loss_count)

    by_column = np.bincount(scored, error, minlength=w_out.shape[1])
    grad_w_out = write("grad_w_out", np.outer(h, by_column))
    rate = {"rate_forgotten": 1, "gradient_added": -lesson.learning_rate}.get(mistake, lesson.learning_rate)
    w_out_new = write("w_out_new", w_out - rate * grad_w_out)
    grad_h = write("grad_h", (w_out_new if mistake == "updated_w_out" else w_out)[:, scored] @ error)
    whole = lesson.context_gradient == "whole" or mistake == "missing_1_over_c"
    uses = np.bincount(fed, minlength=len(w_in))
    grad_w_in = write("grad_w_in", np.outer(uses, grad_h) / (1 if whole else fed_count))
    write("w_in_new", w_in - rate * grad_w_in)
    return answers

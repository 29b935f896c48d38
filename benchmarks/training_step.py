"""A training step through the stages, beside a plain NumPy loop of the same mathematics. Times are CPU time.

python -m benchmarks.training_step
"""

import time
from itertools import product

import numpy as np

from cbow_core import Lesson, train
from cbow_core.base.numerals import Array
from cbow_core.models.word2vec.step import Model

ROUNDS = 15


def softmax_loop(lesson: Lesson, epochs: int) -> Array:
    """CBOW with a softmax as a tutorial writes it: in place, touching only the context's rows of W_in."""
    ids = {word: index for index, word in enumerate(lesson.vocabulary)}
    examples = [
        (np.array([ids[word] for word in each.context]), ids[each.target]) for each in lesson.all_examples
    ]
    w_in, w_out, rate = np.array(lesson.w_in), np.array(lesson.w_out), lesson.learning_rate
    total = 0.0
    for _ in range(epochs):
        for context, target in examples:
            h = w_in[context].mean(axis=0)
            u = h @ w_out
            exp_u = np.exp(u - u.max())
            error = exp_u / exp_u.sum()
            total -= np.log(error[target])
            error[target] -= 1
            grad_h = w_out @ error
            w_out -= rate * np.outer(h, error)
            np.subtract.at(w_in, context, rate * grad_h / len(context))
    return w_in


def sigmoid_loop(lesson: Lesson, epochs: int) -> Array:
    """The same for the other two objectives. The Model says which columns to score, so that the two agree."""
    model = Model(lesson)
    examples = [(each, model.givens(each, 0)) for each in lesson.all_examples]
    w_in, w_out, rate = np.array(lesson.w_in), np.array(lesson.w_out), lesson.learning_rate
    total, draws = 0.0, lesson.objective == "negative_sampling"
    for step, (example, givens) in enumerate(examples * epochs):
        context, chosen = givens["context"], model.scored(example, step) if draws else givens
        h, columns = w_in[context].mean(axis=0), w_out[:, chosen["scored"]]
        error = 1 / (1 + np.exp(-(h @ columns))) - chosen["y"]
        total -= np.log(1 - np.abs(error)).sum()
        np.subtract.at(w_out.T, chosen["scored"], rate * np.outer(error, h))
        np.subtract.at(w_in, context, rate * (columns @ error) / len(context))
    return w_in


LOOPS = {"softmax": softmax_loop, "negative_sampling": sigmoid_loop, "hierarchical_softmax": sigmoid_loop}
SIZES = ((20, 3, 100), (50, 10, 40), (500, 100, 4))


def main() -> None:
    for (objective, plain_loop), (words, dim, epochs) in product(LOOPS.items(), SIZES):
        text = " ".join(f"word{n}" for n in range(words))
        lesson = Lesson(text=text, window=2, dim=dim, init="small", objective=objective, negative=5)
        ours, plain = [], []
        for _ in range(ROUNDS):
            start = time.process_time()
            run = train(lesson, epochs)
            middle = time.process_time()
            w_in = plain_loop(lesson, epochs)
            ours.append(middle - start)
            plain.append(time.process_time() - middle)
        np.testing.assert_allclose(run.w_in, w_in, atol=1e-8)
        micro = 1e6 / run.steps
        times = f"{min(ours) * micro:.1f} µs a step, the plain loop {min(plain) * micro:.1f} µs"
        print(f"{objective}, V={words}, d={dim}: {times}: {min(ours) / min(plain):.2f}×")


if __name__ == "__main__":
    main()

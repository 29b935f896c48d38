"""Each course's formulas, in its own letters and orientation, are held against our step."""

import itertools
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from cbow_core import Lesson, step
from cbow_core.lesson.courses import COURSES
from cbow_core.lesson.editing import change

VOCABULARY = ["a", "b", "c", "d", "e"]
CONTEXT, TARGET = [0, 1, 3, 0], 2
# For each context word in turn. One is another context word, and one comes twice.
NEGATIVES = [[4, 1], [2, 4], [4, 4], [3, 2]]
COUNTS = np.array([2, 1, 1, 1, 0])
RATE = 0.03
ONE_HOT = np.eye(len(VOCABULARY))


def softmax(z):
    return np.exp(z) / np.exp(z).sum()


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def by_score(pairs):
    """One list for each context word, its own score first, in our order: the positives, then the rest."""
    return [pair[0] for pair in pairs] + [value for pair in pairs for value in pair[1:]]


def deeplearning_ai(given):
    w1, w2, b1, b2 = (given[symbol] for symbol in ("W_{1}", "W_{2}", "b_{1}", "b_{2}"))
    x, y = ONE_HOT[CONTEXT].mean(axis=0), ONE_HOT[TARGET]
    z1 = w1 @ x + b1
    assert z1.min() < 0 < z1.max(), "ReLU must have something to do"
    h = np.maximum(0, z1)
    z2 = w2 @ h + b2
    y_hat = softmax(z2)
    # The slope of ReLU, where the lecture notebook has ReLU itself.
    back = w2.T @ (y_hat - y) * (z1 > 0)
    return {
        "z_{1}": z1,
        "h": h,
        "z_{2}": z2,
        "ŷ": y_hat,
        "y": y,
        "J": -y @ np.log(y_hat),
        "ŷ − y": y_hat - y,
        "∂J/∂W_{1}": np.outer(back, x),
        "∂J/∂W_{2}": np.outer(y_hat - y, h),
        "∂J/∂b_{1}": back,
        "∂J/∂b_{2}": y_hat - y,
        "α": RATE,
    }


def cs224n_notes(given):
    v_hat = np.mean([given["V"] @ x for x in ONE_HOT[CONTEXT]], axis=0)
    z = given["U"] @ v_hat
    loss = -given["U"][TARGET] @ v_hat + np.log(np.exp(z).sum())
    return {"v̂": v_hat, "z": z, "ŷ": softmax(z), "y": ONE_HOT[TARGET], "J": loss}


def cs224n_softmax(given):
    u, v_c = given["U"], given["V"][:, TARGET]
    y_hat = softmax(u.T @ v_c)
    grad_v_c = sum(u @ (y_hat - y) for y in ONE_HOT[CONTEXT])
    return {
        "v_{c}": v_c,
        "u_{w}ᵀv_{c}": u.T @ v_c,
        "ŷ": y_hat,
        "J_{skip-gram}": sum(-np.log(y_hat[o]) for o in CONTEXT),
        "∂J/∂v_{c}": grad_v_c,
        "∂J/∂V": np.outer(grad_v_c, ONE_HOT[TARGET]),
        "∂J/∂U": sum(np.outer(v_c, y_hat - y) for y in ONE_HOT[CONTEXT]),
    }


def cs224n_negative_sampling(given):
    u, v_c = given["U"], given["V"][:, TARGET]
    loss, grad_v_c, grad_u, scores = 0, 0, np.zeros_like(u), []
    for o, negatives in zip(CONTEXT, NEGATIVES, strict=True):
        scores.append(u[:, [o, *negatives]].T @ v_c)
        for w, sign in [(o, 1), *((k, -1) for k in negatives)]:
            right = sigmoid(sign * u[:, w] @ v_c)
            loss -= np.log(right)
            grad_v_c -= sign * (1 - right) * u[:, w]
            grad_u[:, w] -= sign * (1 - right) * v_c
    return {
        "v_{c}": v_c,
        "u_{w}ᵀv_{c}": by_score(scores),
        "σ(u_{w}ᵀv_{c})": sigmoid(np.array(by_score(scores))),
        "J_{skip-gram}": loss,
        "∂J/∂v_{c}": grad_v_c,
        "∂J/∂V": np.outer(grad_v_c, ONE_HOT[TARGET]),
        "∂J/∂U": grad_u,
    }


def d2l(given):
    u, v_c = given["u_{i}"], given["v_{i}"][TARGET]
    scores = u[[*CONTEXT, *itertools.chain(*NEGATIVES)]] @ v_c
    return {
        "P(w)": COUNTS**0.75 / (COUNTS**0.75).sum(),
        "v_{c}": v_c,
        "u_{o}ᵀv_{c}": scores,
        "P(D = 1 | w_{c}, w_{o})": sigmoid(scores),
    }


def jurafsky_martin(given):
    """Equations 5.19 to 5.24, summed over the window's pairs."""
    c, w = given["C"], given["W"][TARGET]
    loss, grad_w, grad_c, scores = 0, 0, np.zeros_like(c), []
    for pos, negs in zip(CONTEXT, NEGATIVES, strict=True):
        scores.append(c[[pos, *negs]] @ w)
        loss -= np.log(sigmoid(c[pos] @ w)) + sum(np.log(sigmoid(-c[neg] @ w)) for neg in negs)
        grad_w += (sigmoid(c[pos] @ w) - 1) * c[pos] + sum(sigmoid(c[neg] @ w) * c[neg] for neg in negs)
        grad_c[pos] += (sigmoid(c[pos] @ w) - 1) * w
        for neg in negs:
            grad_c[neg] += sigmoid(c[neg] @ w) * w
    return {
        "P_{α}": COUNTS**0.75 / (COUNTS**0.75).sum(),
        "w": w,
        "c · w": by_score(scores),
        "P(+ | w, c)": sigmoid(np.array(by_score(scores))),
        "L": loss,
        "∂L/∂w": grad_w,
        "∂L/∂c": grad_c,
        "η": RATE,
    }


def pytorch(given):
    q = given["q"][CONTEXT]
    scores = given["A"] @ q.sum(axis=0) + given["b"]
    return {
        "q_{w}": q,
        "Σ q_{w}": q.sum(axis=0),
        "A(Σ q_{w}) + b": scores,
        "−log p(w_{i} | C)": -np.log(softmax(scores)[TARGET]),
    }


def rong(given):
    """Equations 2, 3, 8, 9, 12, 17, 20 and 23."""
    w, w_prime, size = given["W"], given["W′"], len(CONTEXT)
    h = w.T @ ONE_HOT[CONTEXT].sum(axis=0) / size
    u = w_prime.T @ h
    y, t = softmax(u), ONE_HOT[TARGET]
    eh = w_prime @ (y - t)
    return {
        "v_{w}": w[CONTEXT],
        "h": h,
        "u": u,
        "y": y,
        "t": t,
        "E": -u[TARGET] + np.log(np.exp(u).sum()),
        "e": y - t,
        "EH": eh,
        "∂E/∂W": sum(np.outer(x, eh) / size for x in ONE_HOT[CONTEXT]),
        "∂E/∂W′": np.outer(h, y - t),
        "η": RATE,
    }


FORMULAS = {
    "deeplearning-ai": deeplearning_ai,
    "cs224n-notes": cs224n_notes,
    "cs224n-softmax": cs224n_softmax,
    "cs224n-negative-sampling": cs224n_negative_sampling,
    "d2l": d2l,
    "jurafsky-martin": jurafsky_martin,
    "pytorch": pytorch,
    "rong": rong,
}


def lesson_of(key, **keys):
    return Lesson(**COURSES[key].keys, **keys)


def in_its_notation(course, lesson):
    """Our step's numbers, under the course's symbols and turned its way."""
    arrays = step(lesson).arrays
    return {
        symbol: arrays[name].T if name.removeprefix("grad_") in course.transposed else arrays[name]
        for name, symbol in course.symbols_for(lesson).items()
    }


@pytest.mark.parametrize("key", COURSES)
def test_a_courses_own_formulas_give_the_number_beside_each_symbol(key):
    example = {"context": [VOCABULARY[index] for index in CONTEXT], "target": VOCABULARY[TARGET]}
    if COURSES[key].keys["objective"] == "negative_sampling":
        example["negatives"] = [VOCABULARY[index] for index in itertools.chain(*NEGATIVES)]
    lesson = lesson_of(key, vocabulary=VOCABULARY, examples=[example], dim=3, learning_rate=RATE)
    if lesson.b_hidden:
        lesson = lesson.replace(b_hidden=[0.3, -1.5, 0.1])  # one unit is dead
    course = COURSES[key]
    ours = in_its_notation(course, lesson)
    parameters = [course.symbols[name] for name in lesson.weights]
    theirs = FORMULAS[key]({symbol: ours[symbol] for symbol in parameters})
    assert sorted([*parameters, *theirs]) == sorted(course.symbols.values())
    for symbol, value in theirs.items():
        assert ours[symbol].shape == np.shape(value), symbol
        assert_allclose(ours[symbol], value, rtol=0, atol=1e-12, err_msg=symbol)


@pytest.mark.parametrize(
    ("key", "example", "loss", "grad_v_c", "grad_u_a"),
    [
        (
            "cs224n-softmax",
            {"context": list("abedbc")},
            11.16610900153398,
            [-1.26947339, -1.36873189, 2.45158957],
            [-0.41045956, 0.18834851, 1.43272264],
        ),
        (
            "cs224n-negative-sampling",
            # What the assignment's seeded generator draws at that point of its checks.
            {"context": list("ab"), "negatives": list("dccebdbdbbceaaaaeece")},
            16.15119285363322,
            [-4.54650789, -1.85942252, 0.76397441],
            [-0.69148188, 0.31730185, 2.41364029],
        ),
    ],
)
def test_cs224ns_assignment_gets_the_numbers_that_its_checks_expect(key, example, loss, grad_v_c, grad_u_a):
    vectors = np.random.RandomState(9265).randn(10, 3)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    weights = {"w_in": vectors[:5], "w_out": vectors[5:].T}
    lesson = lesson_of(key, vocabulary=VOCABULARY, examples=[example | {"target": "c"}], **weights)
    ours = in_its_notation(COURSES[key], lesson)
    assert_allclose(ours["J_{skip-gram}"], loss, rtol=1e-12)
    assert_allclose(ours["∂J/∂V"][:, 2], grad_v_c, atol=1e-8)
    assert_allclose(ours["∂J/∂U"][:, 0], grad_u_a, atol=1e-8)


@pytest.mark.parametrize("key", ["deeplearning-ai", "pytorch"])
def test_whole_windows_slide_across_sentences_and_lines(key):
    text = "We study a process. It\nhas rules, and data."
    words = text.split()
    lesson = lesson_of(key, text=text, tokenizer="spaces", window=2)
    assert [(list(example.context), example.target) for example in lesson.all_examples] == [
        (words[i - 2 : i] + words[i + 1 : i + 3], words[i]) for i in range(2, len(words) - 2)
    ]


@pytest.mark.parametrize(("first", "second"), list(itertools.permutations(COURSES, 2)))
def test_a_course_leaves_nothing_behind_and_keeps_the_persons_numbers(first, second):
    mine = Lesson(text="a b c. d e", w_in=np.arange(10.0).reshape(5, 2), w_out=np.ones((2, 5)))
    direct = change(mine, **COURSES[second].keys)
    by_way_of_first = change(change(mine, **COURSES[first].keys), **COURSES[second].keys)
    assert by_way_of_first.replace(position=0) == direct.replace(position=0)
    assert (direct.text, direct.w_in, direct.w_out) == (mine.text, mine.w_in, mine.w_out)
    assert COURSES[second].departures(by_way_of_first) == []


def test_symbols_that_another_model_would_make_wrong_are_dropped():
    course, lesson = COURSES["cs224n-softmax"], lesson_of("cs224n-softmax", text="a b c")
    wrapped, cbow = change(lesson, edges="wrap"), change(lesson, architecture="cbow")
    assert course.departures(wrapped) == ["edges"]
    assert course.symbols_for(wrapped)["h"] == "v_{c}"
    assert course.departures(cbow) == ["architecture", "combine"]
    assert list(course.symbols_for(cbow).values()) == ["V", "U", "∂J/∂V", "∂J/∂U"]


@pytest.mark.parametrize("key", COURSES)
def test_subscripts_are_the_only_markup(key):
    for symbol in COURSES[key].symbols.values():
        assert not re.search(r"[_{}^\\]", re.sub(r"_\{([^{}]+)\}", r"\1", symbol))

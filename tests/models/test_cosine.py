import numpy as np
import pytest
from gensim.models import KeyedVectors

from cbow_core.base.messages import InputError
from cbow_core.calc.cells import Ref
from cbow_core.models.cosine.model import calculate_cosine


def test_a_cosine_is_worked_as_by_hand():
    worked = calculate_cosine([(1, "a")], [[3, -4]], [12, 5])
    assert [worked.arithmetic(Ref(each.name, ())) for each in worked.plan.tables if each.rule] == [
        "a·b = 3 × 12 + (−4) × 5 = 16",
        "‖a‖ = √(3² + (−4)²) = 5",
        "‖b‖ = √(12² + 5²) = 13",
        "‖a‖·‖b‖ = 5 × 13 = 65",
        "cos = 16 / 65 = 0.2462",
    ]


def test_an_analogy_ends_on_gensims_cosine_and_its_numpy_does_too():
    words, vectors = list("abcdef"), np.random.default_rng(0).normal(size=(6, 3)).astype(np.float32)
    theirs = KeyedVectors(3)
    theirs.add_vectors(words, vectors)
    for word, cosine in theirs.most_similar(["a", "c"], ["b"]):
        worked = calculate_cosine([(1, "a"), (-1, "b"), (1, "c")], vectors[:3], vectors[words.index(word)])
        assert worked.shown["cosine"] == pytest.approx(cosine, abs=1e-6)
        assert worked.plan.program("cosine")(**worked.inputs)[0] == pytest.approx(cosine, abs=1e-6)


@pytest.mark.parametrize(
    ("signs", "vectors", "other"),
    [
        ([1], [[0, 0]], [1, 2]),
        ([1], [[1, 2]], [0, 0]),
        ([1, -1], [[1, 2], [2, 4]], [1, 0]),
        ([1, 1], [[0, 0], [2, 4]], [1, 0]),
    ],
)
def test_a_vector_of_length_0_has_no_cosine(signs, vectors, other):
    with pytest.raises(InputError, match="length 0"):
        calculate_cosine([(sign, "a") for sign in signs], vectors, other)

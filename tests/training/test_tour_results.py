"""What the tour says of trained vectors, against training in plain NumPy."""

import json

import numpy as np

from cbow_core.export.packing import as_json
from cbow_core.models.word2vec.reference import cbow_step
from cbow_ui.tour import facts, results


def trained_rows(lesson, rate, epochs):
    w_in, w_out, index = np.array(lesson.w_in), np.array(lesson.w_out), lesson.vocabulary.index
    for example in lesson.all_examples * epochs:
        worked = cbow_step(w_in, w_out, list(map(index, example.context)), index(example.target), rate)
        w_in, w_out = worked["w_in_new"], worked["w_out_new"]
    return dict(zip(lesson.vocabulary, w_in, strict=True))


def test_the_words_that_are_said_to_end_up_close_are_each_others_nearest():
    rows, screen = trained_rows(facts.LESSON, 0.1, 70), results.clusters("en")
    for word, partner in (("cat", "dog"), ("rice", "soup")):
        distances = {other: np.linalg.norm(row - rows[word]) for other, row in rows.items()}
        assert sorted(distances, key=distances.get)[1] == partner
    assert f"ends {np.linalg.norm(rows['rice'] - rows['cat']):.2f} away" in str(screen.replies["rice"])


def test_the_analogy_has_the_cosines_that_are_said():
    rows = trained_rows(facts.ROYALS.lesson, 0.2, 100)
    unit = {word: row / np.linalg.norm(row) for word, row in rows.items()}
    wanted = unit.pop("king") - unit.pop("man") + unit.pop("woman")
    cosines = {word: row @ wanted / np.linalg.norm(wanted) for word, row in unit.items()}
    assert max(cosines, key=cosines.get) == "queen"
    for word, reply in json.loads(as_json(results.analogy("en").replies)).items():
        assert reply.endswith(f" is {cosines[word]:.3f}.".replace("-", "−"))


def test_negative_sampling_saves_the_work_that_is_said():
    # Three products for each of 3,000,000 scores or of 3, and one for each of 2 context words.
    times = round((3 * 3_000_000 + 2) / (3 * 3 + 2), -4)
    assert f"about {times:,.0f} times" in str(results.cheap("en").answer)

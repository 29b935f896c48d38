import numpy as np
import pytest

from cbow_core import InputError, Lesson, step
from cbow_core.corpus.sentences import context_places, lesson_for, sentences_with, well_guessed
from cbow_core.corpus.settings import Settings
from cbow_core.corpus.training import Training
from cbow_core.lesson.word_order import example_in_view
from tests.corpus.support import corpus_of, trained_sample


def test_sentences_are_whole_distinct_and_in_order():
    corpus = corpus_of("Cat. The cat sat. A dog ran. The cat sat. Cat and mouse")
    found = sentences_with(corpus, corpus.words.tolist().index("cat"), 5)
    assert [(" ".join(corpus.words[word] for word in ids), place) for ids, place in found] == [
        ("the cat sat", 1),
        ("cat and mouse", 0),
    ]


def test_an_endless_sentence_is_cut_around_the_word():
    corpus = corpus_of("a " * 300_000 + "cat " + "b " * 100)
    ((ids, place),) = sentences_with(corpus, corpus.words.tolist().index("cat"), 5)
    assert (len(ids), corpus.words[ids[place]]) == (41, "cat")


def test_the_window_passes_over_words_without_a_vector():
    trained = Training(corpus_of("a b rare c d e. a b c d e"), Settings(min_count=2, window=1)).run()
    sentence = trained.corpus.ids[:6].tolist()
    assert context_places(trained, sentence, 3) == [1, 4]


@pytest.mark.parametrize(
    ("architecture", "context"), [("cbow", ["the", "wore", "the"]), ("skipgram", ["wore"])]
)
def test_the_lesson_holds_the_trained_numbers_of_only_the_words_touched(architecture, context):
    trained = trained_sample(architecture=architecture, epochs=2)
    find = trained.space.find
    lesson = lesson_for(trained, [*map(find, context[:-1])], find("queen"), [find(context[-1])])
    negatives = lesson.example.negatives
    assert len(set(negatives)) == 5
    assert set(lesson.vocabulary) == {"queen", *context, *negatives}
    rows = [find(word) for word in lesson.vocabulary]
    assert np.array_equal(lesson.w_in, trained.space.vectors[rows])
    assert np.array_equal(np.transpose(lesson.w_out), trained.w_out[rows])
    fed, predicted = (context, ["queen"]) if architecture == "cbow" else (["queen"], context)
    chances = trained.predict(fed)[[find(word) for word in (*predicted, *negatives)]]
    np.testing.assert_allclose(step(lesson)["p"], chances, atol=1e-5)
    assert Lesson.from_json(lesson.to_json()).to_json() == lesson.to_json()


@pytest.mark.parametrize("centre", range(4))
def test_the_step_shows_its_words_in_the_order_of_the_sentence(centre):
    sentence, trained = ["the", "queen", "wore", "the"], trained_sample(window=3, epochs=1)
    ids = [trained.space.find(word) for word in sentence]
    shown = example_in_view(lesson_for(trained, ids[:centre], ids[centre], ids[centre + 1 :]))
    context, before = list(shown["context"]), shown["before"]
    assert (before, [*context[:before], shown["target"], *context[before:]]) == (centre, sentence)


@pytest.mark.parametrize("keys", [{"objective": "hierarchical_softmax"}, {"dim": 101}])
def test_a_step_that_the_walkthrough_cannot_hold_says_how_to_get_one(keys):
    with pytest.raises(InputError, match="negative sampling and a dimension of at most 100"):
        lesson_for(trained_sample(**keys, epochs=1), [], 0, [1])


def test_the_blank_to_start_from_is_one_that_the_model_fills_rightly():
    text = "We drink tea at noon. " + "We drink milk at noon. They pour tea into cups. " * 50
    trained = Training(corpus_of(text), Settings(objective="softmax")).run()
    assert well_guessed(trained, ["tea"]) == (["they", "pour"], ["into", "cups"])

"""What the tour says, against plain NumPy, and that it leaves the person's work alone."""

import json
import re

import numpy as np
import pytest

from cbow_core.base.messages import catalogue
from cbow_core.export.packing import as_json
from cbow_core.vectors import english
from cbow_ui.shell.snapshot import Preview
from cbow_ui.tour import content, preview, question
from cbow_ui.tour.examples import ATTENTION, COUNTING, WORD2VEC
from cbow_ui.tour.path import stops
from tests.catalogues import TRANSLATED, source_messages
from tests.ui.tabs import Tab

WORDS = ["the", "cat", "sleeps", "dog", "rice", "boils", "soup"]
THE, CAT, SLEEPS, DOG, RICE, BOILS, SOUP = range(7)
SENTENCES = [[THE, CAT, SLEEPS], [THE, DOG, SLEEPS], [THE, RICE, BOILS], [THE, SOUP, BOILS]]
EXAMPLES = [each for a, b, c in SENTENCES for each in (([b], a), ([a, c], b), ([b], c))]
START = np.array(WORD2VEC.w_in), np.array(WORD2VEC.w_out)


def numbers(*messages):
    found = re.findall(r"−?\b\d[\d,]*(?:\.\d+)?", " ".join(map(str, messages)))
    return [float(each.replace("−", "-").replace(",", "")) for each in found]


def softmax(scores):
    return np.exp(scores) / np.exp(scores).sum(axis=-1, keepdims=True)


def chances(w_in, w_out, context):
    return softmax(w_in[context].mean(axis=0) @ w_out)


def updated(w_in, w_out, context, target, rate):
    error = chances(w_in, w_out, context) - np.eye(len(w_in))[target]
    moved = w_in.copy()
    moved[context] -= rate * w_out @ error / len(context)
    return moved, w_out - rate * np.outer(w_in[context].mean(axis=0), error)


def figure(tab):
    return json.loads(as_json(content.content(tab.work)))["figure"]


@pytest.fixture(scope="module")
def unit():
    with np.load(english.PATH) as stored:
        vectors = stored["vectors"].astype(float)
        return dict(
            zip(stored["words"].tolist(), vectors / np.linalg.norm(vectors, axis=1)[:, None], strict=True)
        )


def nearest(unit, point, without):
    cosines = dict(zip(unit, np.array(list(unit.values())) @ point / np.linalg.norm(point), strict=True))
    return [(word, cosines[word]) for word in sorted(cosines, key=cosines.get)[:-9:-1] if word not in without]


def test_the_first_screen_describes_the_real_vectors(unit):
    sizes, prejudices = stops()["analogy"].says
    assert numbers(sizes) == [len(unit), len(unit["woman"])]
    assert re.findall("“(.*?)”", str(prejudices)) == ["woman", "husband", "wife"]
    assert [word for word, _ in nearest(unit, unit["woman"], ["woman"])[:2]] == ["husband", "wife"]


@pytest.mark.parametrize(
    ("text", "answer"), list(zip(question.EXAMPLES, ("queen", "paris", "went", "smaller"), strict=True))
)
def test_each_example_of_a_sum_has_its_right_answer(unit, text, answer):
    shown, words = figure(Tab().do("ask_in_tour", text=text).reload()), text.split()[::2]
    a, b, c = map(unit.get, words)
    assert shown["best"] == answer
    rows = [row["values"] for row in shown["rows"]]
    np.testing.assert_allclose(rows, np.array([a, b, c, a - b + c])[:, :5], atol=1e-6)
    assert [(row["word"], row["text"]) for row in shown["nearest"]["rows"]] == [
        (word, f"{cosine:.3f}") for word, cosine in nearest(unit, a - b + c, words)[:5]
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Type 2 to"),
        ("kinq - man", "“kinq” is not in"),
        ("king - king", "cancel"),
        ("x" * 9999, "is not in"),
    ],
    ids=["empty", "misspelt", "zero", "long"],
)
def test_a_sum_with_no_answer_keeps_its_text_and_says_why(text, cause):
    shown = figure(Tab().do("ask_in_tour", text=text))
    assert cause in shown["problem"]
    assert (shown["typed"], "best" in shown) == (text[:200], False)


def test_the_count_that_is_asked_for_moves_congee_near_soup():
    def distances(counts):
        chance = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
        u, values, _ = np.linalg.svd(np.log2((counts / chance.clip(1e-9)).clip(1)), full_matrices=False)
        points = (u * values)[:, :2]
        return dict(zip(COUNTING.rows[:-1], np.linalg.norm(points[:-1] - points[-1], axis=1), strict=True))

    stop, counts = stops()["counting"], np.array(COUNTING.counts)
    (times,), at = numbers(stop.asks), (COUNTING.rows.index("congee"), COUNTING.columns.index("tasty"))
    assert distances(counts)["soup"] > stop.goal["aim"]
    after = distances(
        np.array(Tab().do("turn_tour", name="counting").type(times, "counts", at).lesson.counts)
    )
    assert after["soup"] == min(after.values()) < stop.goal["aim"]


def test_cat_and_dog_have_the_same_context_and_start_far_apart():
    assert list(WORD2VEC.vocabulary) == WORDS
    contexts = {each.target: each.context for each in WORD2VEC.all_examples}
    assert (WORD2VEC.example.target, contexts["cat"]) == ("cat", contexts["dog"])
    assert np.linalg.norm(START[0][CAT] - START[0][DOG]) > 5 * stops()["points"].goal["aim"]


def test_the_first_guess_is_the_one_that_is_said():
    p, answer = chances(*START, [THE, SLEEPS]), stops()["forward"].answer
    assert p.argmax() != CAT
    assert f"guesses “{WORDS[p.argmax()]}”" in str(answer)
    assert numbers(answer) == [round(100 * p[CAT])]


def test_dragging_the_context_down_lowers_the_loss_enough_and_choosing_another_word_does_not():
    stop, (w_in, w_out) = stops()["by-hand"], START
    (aim,) = numbers(stop.asks)
    assert min(-np.log(chances(*START, context)[target]) for context, target in EXAMPLES) > aim
    dragged = w_in.copy()
    dragged[[THE, SLEEPS], 1] = -0.9
    assert -np.log(chances(dragged, w_out, [THE, SLEEPS])[CAT]) < aim
    # The vectors that were published with word2vec: 3 million words of 300 numbers.
    assert numbers(stop.answer) == [w_in.size + w_out.size, 2 * 3_000_000 * 300]


def test_a_few_updates_are_enough_and_move_only_the_context():
    tab, weights, losses = Tab().do("turn_tour", name="gradient"), START, []
    for _ in range(4):
        weights = updated(*weights, [THE, SLEEPS], CAT, WORD2VEC.learning_rate)
        losses.append(-np.log(chances(*weights, [THE, SLEEPS])[CAT]))
        tab.do("apply_update")
    np.testing.assert_allclose(tab.lesson.w_in, weights[0])
    assert losses == sorted(losses, reverse=True)
    assert losses[-1] < stops()["gradient"].goal["aim"]
    assert np.flatnonzero((tab.lesson.weights["w_in"] != START[0]).any(axis=1)).tolist() == [THE, SLEEPS]


def test_training_brings_together_the_words_that_are_said():
    weights, (epochs, rate) = START, numbers(*stops()["clusters"].says)
    for context, target in EXAMPLES * int(epochs):
        weights = updated(*weights, context, target, rate)
    apart = np.linalg.norm(weights[0][:, None] - weights[0], axis=2)
    assert apart.argsort()[[CAT, RICE], 1].tolist() == [DOG, SOUP]
    assert max(apart[CAT, DOG], apart[RICE, SOUP]) < apart[CAT, RICE] / 10


def test_negative_sampling_saves_the_work_that_is_said():
    scored, words, dim, sampled, full = numbers(stops()["cheap"].answer)
    shown = figure(Tab().do("turn_tour", name="cheap").do("choose_in_tour", number=1))
    assert [each["isChosen"] for each in shown["choices"]] == [False, True]
    (axis,) = shown["quantities"]["u"]["axes"]
    assert len(set(shown["axes"][axis]["labels"])) == scored
    # Three products with each scored vector, one for the mean, and one for W_in's update.
    assert [sampled, full] == [(3 * count + 2) * dim for count in (scored, words)]


def test_bank_has_the_two_outputs_that_are_said():
    rows, outputs = dict(zip(ATTENTION.vocabulary, ATTENTION.w_in, strict=True)), []
    for sentence in ("the river bank flooded", "the savings bank closed"):
        x = np.array([rows[word] for word in sentence.split()])
        q, k, v = (x @ each for each in (ATTENTION.w_query, ATTENTION.w_key, ATTENTION.w_value))
        outputs += list((softmax(q @ k.T / np.sqrt(2)) @ v)[2])
    assert numbers(stops()["attention"].answer) == pytest.approx(outputs, abs=0.00051)


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_term_in_the_tours_english_is_spelt_as_the_glossary_has_it_in_each_language(language):
    sources = {entry.id: {path for path, _ in entry.locations} for entry in source_messages() if entry.id}
    terms = [text for text, paths in sources.items() if "|" in text and "cbow_ui/web/shell/terms.js" in paths]
    prose = [text for text, paths in sources.items() if any("/tour/" in path for path in paths)]
    translated = catalogue(language)
    pairs = [(term, text) for term in terms for text in prose if re.search(rf"(?i)(?<!{{)\b({term})\b", text)]
    assert len(pairs) > 30
    assert [pair for pair in pairs if not re.search(f"(?i){translated[pair[0]]}", translated[pair[1]])] == []


def test_the_tour_leaves_no_trace_in_the_persons_work():
    tab = Tab().type(5).do("practise_after_tour").do("set_answer", name="h", at=[0], text="0.5")
    before = tab.work.library.listed()
    tab.do("open_tour").do("turn_tour", name="by-hand").type(9).type(8).reload().do("open_tour")
    assert (preview.place(tab.work), tab.lesson.weights["w_in"][0, 0]) == ("by-hand", 8)
    for _ in range(5):
        tab.do("undo")
    assert preview.is_open(tab.work)
    for name in stops():
        tab.do("turn_tour", name=name).do("choose_in_tour", number=1)
    tab.do("apply_update").do("leave_tour").do("choose_in_tour", number=1)
    assert (tab.work.library.entries, tab.lesson.w_in[0][0]) == (before, 5)


def test_no_other_page_shows_the_tours_example_unless_it_is_kept():
    tab = Tab().type(5).do("turn_tour", name="by-hand").type(9)
    tab.work.page = "walkthrough"
    assert tab.lesson.w_in[0][0] == 5
    tab.work.page = "learn"
    assert tab.do("leave_tour", keeping=True).names()[1:] == ["The tour's example"]
    assert tab.lesson.w_in[0][0] == 9


@pytest.mark.parametrize(
    ("stored", "now"), [("matrices", "forward"), ("forward", "forward"), ("?", "analogy")]
)
def test_a_place_that_the_first_tour_stored_opens_on_todays_example(stored, now):
    tab = Tab()
    tab.work.preferences["tour"] = stored
    tab.work.show(Preview("tour", stored, "learn"), WORD2VEC.replace(seed=859))
    assert (preview.place(tab.do("open_tour").work), tab.lesson) == (now, WORD2VEC)

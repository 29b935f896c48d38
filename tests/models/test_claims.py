"""Each statement that a step makes about its own numbers, against a plain calculation on random lessons."""

import math
from collections import Counter

import numpy as np
import pytest

from cbow_core import Lesson, step
from cbow_core.base.numerals import parse_number
from cbow_core.calc.cells import Ref
from cbow_core.gradients import slopes
from cbow_core.models.word2vec.chain_rule import why_zero
from tests.support import ADDITIONS, VARIANTS


def random_lesson(seed):
    """Few words and coarse weights, so that ties, zeros and dead units are common."""
    chance = np.random.default_rng(seed)
    words = ["a", "b", *chance.choice(list("abcd"), chance.integers(0, 5))]
    lesson = Lesson(
        text=" ".join(words),
        window=int(chance.integers(1, 3)),
        position=int(chance.integers(len(words))),
        dim=int(chance.integers(1, 3)),
        **VARIANTS[seed % len(VARIANTS)] | ADDITIONS[chance.integers(len(ADDITIONS))],
    )
    scale = chance.choice([0.5, 0.5, 0.5, 2.0**-16, 32])
    weights = {name: scale * chance.integers(-2, 3, each.shape) for name, each in lesson.weights.items()}
    return lesson.replace(**weights)


class Plain:
    """The forward pass of one example. Only the negatives and the tree's codes are the step's own."""

    def __init__(self, lesson, example, weights):
        place, cbow = lesson.vocabulary.index, lesson.architecture == "cbow"
        fed, self.predicted = (example.context, [example.target])[:: 1 if cbow else -1]
        count = len(example.context) if lesson.combine == "mean" else 1
        self.z = sum(weights["w_in"][place(word)] for word in fed) / (count if cbow else 1)
        self.z = self.z + weights.get("b_hidden", 0)
        h = np.maximum(self.z, 0) if lesson.activation == "relu" else self.z
        self.u = u = h @ weights["w_out"] + weights.get("b_out", 0)
        if lesson.objective == "softmax":
            losses = [np.logaddexp.reduce(u) - u[place(word)] for word in self.predicted]
        elif lesson.objective == "negative_sampling":
            losses = [np.logaddexp(0, -u[place(word)]) for word in self.predicted]
            losses += [np.logaddexp(0, u[place(word)]) for word in example.negatives]
        else:
            codes = [lesson.word_codes[place(word)] for word in self.predicted]
            turns = [
                (lesson.outputs.index(f"node {code[:n]}"), bit)
                for code in codes
                for n, bit in enumerate(code)
            ]
            losses = [np.logaddexp(0, u[fork] if bit == "1" else -u[fork]) for fork, bit in turns]
        self.loss = sum(losses) / (1 if cbow else count)


class Case:
    def __init__(self, seed):
        self.lesson = lesson = random_lesson(seed)
        self.trace, self.weights = step(lesson), lesson.weights
        first = lesson.position // lesson.batch * lesson.batch
        self.examples = {}
        for position, example in list(enumerate(lesson.all_examples))[first : first + lesson.batch]:
            drawn = step(lesson.replace(position=position, batch=1)).axes.get("negative")
            self.examples[position] = example.model_copy(update={"negatives": drawn and drawn.labels})
        self.own = Plain(lesson, self.examples[lesson.position], self.weights)

    def loss(self, weights):
        return np.mean([Plain(self.lesson, each, weights).loss for each in self.examples.values()])

    def moved(self, cell, by):
        weights = {name: each.copy() for name, each in self.weights.items()}
        weights[cell.name][cell.at] += by
        return weights

    def remarks(self, name):
        stages = (stage for stage in self.trace.plan.stages if stage.name == name)
        return [remark for stage in stages for remark in stage.remarks(self.trace)]


@pytest.fixture(scope="module")
def cases():
    return [Case(seed) for seed in range(144)]


def test_the_predicted_word_and_ties(cases):
    seen = Counter()
    for case in cases:
        for remark in case.remarks("softmax"):
            u = case.own.u
            best = [
                word for word, score in zip(case.lesson.vocabulary, u, strict=True) if score > u.max() - 1e-12
            ]
            kind = (
                "share the"
                if len(best) > 1
                else "is right"
                if best[0] in case.own.predicted
                else "should predict"
            )
            assert kind in str(remark)
            assert (remark.values.get("word") or remark.values["count"]) in (best[0], len(best))
            seen[kind] += 1
    assert len(seen) == 3


def test_the_remark_on_overflow_comes_with_the_shifted_arithmetic(cases):
    softmaxes = [case for case in cases if case.lesson.objective == "softmax"]
    for case in softmaxes:
        is_extreme = case.own.u.max() > 709 or case.own.u.min() < math.log(1e-300)
        assert bool(case.remarks("exp")) == is_extreme == ("exp_shifted" in repr(case.trace.pattern("p")))
    assert 0 < sum(bool(case.remarks("exp")) for case in softmaxes) < len(softmaxes)


def test_dead_units_and_the_corner(cases):
    for case in (case for case in cases if case.lesson.activation == "relu"):
        dead = [unit for unit, z in enumerate(case.own.z) if z <= 1e-12]
        (remark,) = case.remarks("activation")
        assert remark.values.get("units", "") == ", ".join(f"z[{unit + 1}]" for unit in dead)
        assert list(case.trace.marks.get("h", ())) == [(unit,) for unit in dead]
        assert bool(case.remarks("grad_z")) == bool(dead)
        assert not case.trace.arrays["grad_w_in"][:, dead].any()
        zs = np.array([Plain(case.lesson, each, case.weights).z for each in case.examples.values()])
        assert any("corner" in str(note) for note in slopes.caveats(case.trace)) == (np.abs(zs) < 1e-9).any()


def test_the_negatives_the_paths_and_the_batch(cases):
    for case in cases:
        lesson = case.lesson
        for remark in case.remarks("noise"):
            if set(lesson.vocabulary) <= set(case.own.predicted):
                assert "no negatives" in str(remark)
            else:
                words = remark.values["words"].split(" · ")
                assert len(words) == lesson.negative * len(case.own.predicted)
                assert set(words).isdisjoint(case.own.predicted)
        if tree := case.remarks("tree"):
            assert parse_number(tree[1].values["total"]) == 1
        for remark in case.remarks("batch"):
            assert [remark.values[key] - 1 for key in ("first", "last")] == [
                min(case.examples),
                max(case.examples),
            ]
            losses = [Plain(lesson, each, case.weights).loss for each in case.examples.values()]
            assert [member.loss for member in case.trace.batch] == pytest.approx(losses)


def test_did_it_learn(cases):
    for case in cases:
        updated = {name: case.trace.arrays[f"{name}_new"] for name in case.weights}
        loss, *rows = case.trace.outcome()
        for text, weights in ((loss.before, case.weights), (loss.after, updated)):
            assert parse_number(text) == pytest.approx(case.loss(weights), abs=6e-5, rel=1e-9)
        assert [row.label for row in rows if row.label != "L"] == [
            f"p({w})" for w in dict.fromkeys(case.own.predicted)
        ]


def test_the_note_on_the_whole_gradient(cases):
    for case in (case for case in cases if case.lesson.batch == 1 and case.lesson.activation == "none"):
        notes = [note for note in slopes.caveats(case.trace) if "times" in note.values]
        for at, used in np.ndenumerate(case.trace.arrays["grad_w_in"]):
            up, down = (case.loss(case.moved(Ref("w_in", at), by)) for by in (1e-6, -1e-6))
            times = notes[0].values["times"] if notes else 1
            assert used == pytest.approx(times * (up - down) / 2e-6, abs=1e-4)


def test_each_reason_for_a_gradient_of_zero(cases):
    seen = Counter()
    for case in cases:
        exact = slopes.exact_trace(case.trace)
        for cell in (Ref(name, at) for name, each in case.weights.items() for at in np.ndindex(each.shape)):
            if not (reason := why_zero(exact, cell)):
                continue
            text = reason.template
            seen[text] += 1
            own = case.examples[case.lesson.position]
            if "no effect on the loss" in text or "changes no score" in text or "are all 0" in text:
                assert Plain(case.lesson, own, case.moved(cell, 3)).loss == pytest.approx(case.own.loss), text
            if "is dead" in text:
                assert case.own.z[reason.values["unit"] - 1] <= 1e-12
            if "cancel out" in text and cell.name != "w_out" and cell.name != "b_out":
                terms = case.weights["w_out"][cell.at[-1]] * _errors_by_column(case)
                assert abs(terms.sum()) <= 1e-5 * np.abs(terms).sum() + 1e-9
            # At a corner of ReLU, the slope that counts is the one on the dead side.
            sides = [abs(case.loss(case.moved(cell, by)) - case.loss(case.weights)) for by in (1e-7, -1e-7)]
            assert min(sides) < 1e-10, text
    assert len(seen) >= 8


def _errors_by_column(case):
    """The slope of the loss along each score, measured by way of a bias."""
    example, errors = case.examples[case.lesson.position], []
    for nudge in 1e-6 * np.eye(len(case.lesson.outputs)):
        up, down = (
            Plain(case.lesson, example, case.weights | {"b_out": case.weights.get("b_out", 0) + each}).loss
            for each in (nudge, -nudge)
        )
        errors.append((up - down) / 2e-6)
    return np.array(errors)


def test_a_small_product_is_not_called_a_cancelling_sum():
    lesson = Lesson(text="a b", w_in=[[1e-5], [1e-5]], w_out=[[0, 0]], b_out=[10, 0])
    assert "factors are small" in str(why_zero(step(lesson), Ref("w_out", (0, 1))))

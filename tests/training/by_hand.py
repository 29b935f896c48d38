"""The loss of a lesson in plain Python, without the app's mathematics, and seeded lessons to try."""

import math
import random
from collections import Counter
from decimal import Decimal

from cbow_core import Lesson


def random_lesson(seed, **keys):
    pick = random.Random(seed)
    words = pick.sample("abcdefg", pick.randint(3, 7))
    sentences = [["a", "b"], *(pick.choices(words, k=pick.randint(2, 5)) for _ in range(pick.randint(1, 3)))]
    choices = {
        "architecture": ["cbow", "skipgram"],
        "objective": ["softmax", "negative_sampling", "hierarchical_softmax"],
        "combine": ["mean", "sum"],
        "context_gradient": ["exact", "exact", "whole"],
        "biases": ["none", "none", "both"],
        "activation": ["none", "none", "relu"],
        "init": ["tidy", "small", "uniform", "word2vec"],
        "edges": ["shorten", "wrap"],
        "batch": [1, 1, 3],
        "window": [1, 2],
        "dim": [1, 2, 4],
        "negative": [1, 3],
        "learning_rate": [0, 0.001, 0.05, 0.5, 2, 5, 60],
    }
    drawn = {key: pick.choice(values) for key, values in choices.items()}
    return Lesson(text=". ".join(map(" ".join, sentences)), seed=seed, **drawn | keys)


def _exp(value):
    return value.exp() if isinstance(value, Decimal) else math.exp(value)


def _ln(value):
    return value.ln() if isinstance(value, Decimal) else math.log(value)


def _minus_ln_sigmoid(score):
    return _ln(1 + _exp(-abs(score))) - min(score, 0)


def hidden(lesson, example, weights):
    fed = example.context if lesson.architecture == "cbow" else [example.target]
    rows = [weights["w_in"][lesson.vocabulary.index(word)] for word in fed]
    h = [sum(column) / (len(fed) if lesson.combine == "mean" else 1) for column in zip(*rows, strict=True)]
    h = [value + bias for value, bias in zip(h, weights.get("b_hidden", [0] * len(h)), strict=True)]
    return [max(value, 0 * value) for value in h] if lesson.activation == "relu" else h


def example_loss(lesson, example, weights, negatives=None):
    """Weights are lists of floats or of Decimals. Without `negatives`, it is the mean over their draws."""
    h, index = hidden(lesson, example, weights), lesson.vocabulary.index
    u = [sum(a * b for a, b in zip(h, column, strict=True)) for column in zip(*weights["w_out"], strict=True)]
    u = [score + bias for score, bias in zip(u, weights.get("b_out", [0] * len(u)), strict=True)]
    answers = [example.target] if lesson.architecture == "cbow" else example.context
    if lesson.objective == "softmax":
        loss = sum(_ln(sum(_exp(score - max(u)) for score in u)) + max(u) - u[index(w)] for w in answers)
    elif lesson.objective == "hierarchical_softmax":
        loss = sum(
            _minus_ln_sigmoid(u[lesson.outputs.index(f"node {code[:depth]}")] * (1 if bit == "0" else -1))
            for code in (lesson.word_codes[index(word)] for word in answers)
            for depth, bit in enumerate(code)
        )
    else:
        if negatives is None:
            counts = Counter(lesson.text.replace(".", "").lower().split())
            noise = {word: count**0.75 for word, count in counts.items() if word not in answers}
            times = {w: lesson.negative * len(answers) * p / sum(noise.values()) for w, p in noise.items()}
        else:
            times = Counter(negatives)
        loss = sum(_minus_ln_sigmoid(u[index(word)]) for word in answers)
        loss += sum(count * _minus_ln_sigmoid(-u[index(word)]) for word, count in times.items())
    return loss / (len(answers) if lesson.combine == "mean" else 1)


def weights_of(lesson):
    return {name: values.tolist() for name, values in lesson.weights.items()}


def text_loss(lesson):
    losses = [example_loss(lesson, example, weights_of(lesson)) for example in lesson.all_examples]
    return sum(losses) / len(losses)

"""A simulated student, who works a step from the textbook's formulas and rounds in decimal arithmetic.

Of the product it takes only what a worksheet gives: the weights, the words, which columns are scored with
which right answers, and the sums over the rest of a batch.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, NamedTuple

import numpy as np

from cbow_core import Lesson, step
from cbow_core.base.numerals import Array

SHEET_DECIMALS = 4


@dataclass(frozen=True)
class Habits:
    decimals: int = 12
    decimals_of: Mapping[str, int] = field(default_factory=dict)  # stages that get other decimals
    figures: int = 0  # significant ones, in place of decimals
    manner: str = ROUND_HALF_UP
    calculator: bool = False  # writes rounded numbers, but goes on from the full ones
    each_term: bool = False  # rounds the terms of a sum before adding them
    copies_weights: bool = False  # takes the givens as the sheet rounds them
    shifted: bool = False  # subtracts the largest score


class Case(NamedTuple):
    lesson: Lesson
    answers: dict[str, Any]
    habits: Habits
    mistake: str | None = None  # the quantity that holds it
    kind: str = ""


class Paper:
    """The working of one step. `method` names a wrong method, and `spoil` may miswrite a table."""

    def __init__(
        self,
        lesson: Lesson,
        habits: Habits,
        method: str = "",
        spoil: Callable[[str, Any], Any] = lambda name, texts: texts,
    ) -> None:
        self.lesson, self.habits, self.method, self.spoil = lesson, habits, method, spoil
        self.texts: dict[str, Any] = {}  # arrays of strings, in the order of the step
        self._sheet = step(lesson).givens
        self._work()

    def _rounded(self, name: str, values: Any) -> Any:
        def text(value: float) -> str:
            number, places = Decimal(f"{value:.13f}"), self.habits.decimals_of.get(name, self.habits.decimals)
            if self.habits.figures and number:
                places = max(self.habits.figures - 1 - number.adjusted(), 2)
            return f"{number.quantize(Decimal(10) ** -places, self.habits.manner):f}"

        return np.vectorize(text, otypes=[object])(values)

    def _write(self, name: str, values: Any) -> Array:
        meant = self._rounded(name, values)
        self.texts[name] = texts = self.spoil(name, meant.copy())
        return np.asarray(np.where(self.habits.calculator & (texts == meant), values, texts.astype(float)))

    def _sum(self, name: str, terms: Array) -> Array:
        terms = self._rounded(name, terms).astype(float) if self.habits.each_term else terms
        return np.asarray(terms.sum(axis=0))

    def _given(self, name: str) -> Array:
        values = np.array(self._sheet[name], float)
        return values.round(SHEET_DECIMALS) if self.habits.copies_weights else values

    def _work(self) -> None:
        lesson, method, write = self.lesson, self.method, self._write
        weights = {name: self._given(name) for name in reversed(lesson.weights)}
        w_in, w_out = weights["w_in"], weights["w_out"]
        context = [lesson.vocabulary.index(word) for word in lesson.example.context]
        target = [lesson.vocabulary.index(lesson.example.target)]
        count = len(context) if lesson.combine == "mean" else 1
        is_cbow, has_relu = lesson.architecture == "cbow", lesson.activation == "relu"
        fed, predicted = (context, target) if is_cbow else (target, context)
        fed_count, loss_count = (count, 1) if is_cbow else (1, count)

        z = w_in[fed].sum(axis=0) / (1 if method == "sum_for_mean" else fed_count)
        z = write("z" if has_relu else "h", z + weights.get("b_hidden", 0))
        h = write("h", z if method == "activation_forgotten" else np.maximum(z, 0)) if has_relu else z
        scored = self._sheet.get("scored", np.arange(w_out.shape[1]))
        terms = h[:, None] * w_out[:, scored]
        bias = weights["b_out"][scored] if "b_out" in weights and method != "bias_forgotten" else 0
        u = write("u", self._sum("u", terms[:-1] if method == "dropped_term" else terms) + bias)

        power = u * {"exp_base_10": np.log(10), "exp_wrong_sign": -1}.get(method, 1)
        if lesson.objective == "softmax":
            exp_u = write("exp_u", np.exp(power - power.max() * self.habits.shifted))
            p = write("p", exp_u / write("exp_sum", exp_u.sum()))
            chances, error = p[predicted], len(predicted) * p - np.bincount(predicted, minlength=len(p))
        else:
            p, y = write("p", 1 / (1 + np.exp(-power))), self._sheet["y"]
            chances, error = np.where(y, p, 1 - p), p - y
        logs = (np.log10 if method == "log_base_10" else np.log)(chances)
        loss = write("loss", -self._sum("loss", logs) / loss_count)
        error = write("error", (-error if method == "y_minus_p" else error) / loss_count)

        by_column = np.bincount(scored, error, minlength=w_out.shape[1])
        gradients = {"w_out": write("grad_w_out", np.outer(h, by_column))}
        back = w_out - lesson.learning_rate * gradients["w_out"] if method == "updated_w_out" else w_out
        grad_z = write("grad_h", self._sum("grad_h", back[:, scored].T * error[:, None]))
        if "b_out" in weights:
            gradients["b_out"] = write("grad_b_out", by_column)
        if has_relu:
            grad_z = write(
                "grad_z", np.maximum(grad_z, 0) if method == "relu_on_gradient" else grad_z * (z > 1e-12)
            )
        if "b_hidden" in weights:
            gradients["b_hidden"] = write("grad_b_hidden", grad_z)
        rows = {"other_rows": predicted, "every_row": list(range(len(w_in)))}.get(method, fed)
        is_whole = lesson.context_gradient == "whole" or method == "missing_1_over_c"
        share = grad_z / (1 if is_whole else fed_count)
        gradients["w_in"] = write("grad_w_in", np.outer(np.bincount(rows, minlength=len(w_in)), share))

        if lesson.batch > 1:
            size = 1 if method == "batch_sum_for_mean" else self._sheet["B"]
            write("mean_loss", (loss + self._given("rest_loss")) / size)
            for name in weights:
                total = gradients[name] + self._given(f"rest_grad_{name}")
                gradients[name] = write(f"mean_grad_{name}", total / size)
        rate = lesson.learning_rate
        rate = {"rate_forgotten": 1, "gradient_added": -rate, "not_updated": 0}.get(method, rate)
        for name, values in weights.items():
            write(f"{name}_new", values - self._sum(f"{name}_new", rate * gradients[name][None]))

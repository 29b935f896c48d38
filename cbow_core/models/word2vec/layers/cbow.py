"""Plain CBOW: three layers, and the update.

    context words ──Context──► h ──Scores──► u ──Softmax──► p, loss

The forward pass runs from left to right. The backward pass returns from right to left: each layer takes
the gradient of what it made, and gives the gradients of what it was made from.
"""

from dataclasses import dataclass

from cbow_core.calc.builder import GraphBuilder
from cbow_core.calc.operations import exp, largest, ln, log_sum_exp, look_up, only_row, outer, tally, total
from cbow_core.calc.plan import Quantity
from cbow_core.models.word2vec.text import stages as texts


@dataclass
class Context:
    """Each context word picks its row of W_in, and the rows merge into h."""

    mean: bool = True  # or their sum
    exact: bool = True  # or, as in word2vec.c, the gradient of a mean without its 1/C

    def forward(self, b: GraphBuilder) -> None:
        with b.stage(texts.AVERAGE_ROWS if self.mean else texts.ADD_ROWS):
            b.context_rows = look_up(b.w_in, "word", b.context)
            row_sum = total(b.context_rows, "context", index="c")
            b.h = row_sum / b.C if self.mean else row_sum

    def backward(self, b: GraphBuilder) -> None:
        with b.stage(texts.grad_w_in(self.mean, self.exact)):
            b.x = tally(b.context, b.w_in, "word")
            if self.mean and self.exact:
                b.share = b.grad_h / b.C
                b.grad_w_in = outer(b.x, b.share)
            else:
                b.grad_w_in = outer(b.x, b.grad_h)


class Scores:
    """Each word's score is the dot product of h with its column of W_out."""

    def forward(self, b: GraphBuilder) -> None:
        with b.stage(texts.SCORE):
            b.u = b.h @ b.w_out

    def backward(self, b: GraphBuilder) -> None:
        with b.stage(texts.GRAD_W_OUT):
            b.grad_w_out = outer(b.h, b.error)
        with b.stage(texts.GRAD_H):
            b.grad_h = b.w_out @ b.error


class Softmax:
    """The scores become probabilities, and the loss is −ln of the target's."""

    def forward(self, b: GraphBuilder) -> None:
        probabilities(b)
        with b.stage(texts.LOSS):
            b.p_target = look_up(b.p, "word", b.target)
            by_hand = -ln(only_row(b.p_target))
            right_score = only_row(look_up(b.u_shifted, "word", b.target))
            b.loss = by_hand.computed_as(log_sum_exp(b.u_shifted, b.exp_shifted_sum) - right_score)

    def backward(self, b: GraphBuilder) -> None:
        with b.stage(texts.ERROR):
            b.y = tally(b.target, b.w_out, "word")
            b.error = b.p - b.y


def probabilities(b: GraphBuilder) -> None:
    with b.stage(texts.EXP):
        b.exp_u = exp(b.u)
        b.exp_sum = total(b.exp_u, "word")
        with b.aside():  # the same, in a way that cannot overflow
            b.u_max = largest(b.u, "word")
            b.u_shifted = b.u - b.u_max
            b.exp_shifted = exp(b.u_shifted)
            b.exp_shifted_sum = total(b.exp_shifted, "word")
    with b.stage(texts.SOFTMAX):
        b.p = (b.exp_u / b.exp_sum).computed_as(b.exp_shifted / b.exp_shifted_sum)


def descend(b: GraphBuilder, weights: str, gradient: Quantity) -> None:
    """Gradient descent: a parameter moves a little way against its gradient."""
    with b.stage(texts.update(b[weights], gradient)):
        b[f"{weights}_step"] = b.rate * gradient
        b[f"{weights}_new"] = b[weights] - b[f"{weights}_step"]

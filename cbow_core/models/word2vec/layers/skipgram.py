"""Skip-gram turns CBOW around: the centre word is fed in, and every context word is predicted."""

from dataclasses import dataclass

from cbow_core.calc.builder import GraphBuilder
from cbow_core.calc.operations import ln, log_sum_exp, look_up, only_row, outer, tally, total
from cbow_core.models.word2vec.layers.cbow import probabilities
from cbow_core.models.word2vec.text import stages as texts


class Centre:
    """The centre word's row of W_in is h."""

    def forward(self, b: GraphBuilder) -> None:
        with b.stage(texts.CENTRE_ROW):
            b.h = only_row(look_up(b.w_in, "word", b.target))

    def backward(self, b: GraphBuilder) -> None:
        with b.stage(texts.grad_w_in(mean=False, exact=True)):
            b.x = tally(b.target, b.w_in, "word")
            b.grad_w_in = outer(b.x, b.grad_h)


@dataclass
class SharedSoftmax:
    """One softmax, from which each context word takes a loss of its own."""

    mean: bool  # of those losses, or their sum

    def forward(self, b: GraphBuilder) -> None:
        probabilities(b)
        with b.stage(texts.SHARED_LOSS):
            b.p_target = look_up(b.p, "word", b.context)
            by_hand = total(ln(b.p_target), "context", index="c")
            safe = total(
                log_sum_exp(b.u_shifted, b.exp_shifted_sum) - look_up(b.u_shifted, "word", b.context)
            )
            b.loss = (-(by_hand / b.C)).computed_as(safe / b.C) if self.mean else (-by_hand).computed_as(safe)

    def backward(self, b: GraphBuilder) -> None:
        with b.stage(texts.SHARED_ERROR):
            b.y = tally(b.context, b.w_out, "word")
            b.error = b.p - b.y / b.C if self.mean else b.C * b.p - b.y

"""The script of a step in PyTorch: the same forward pass, and autograd for the way back."""

import re
from collections.abc import Iterator

import numpy as np

from cbow_core.base.messages import msg
from cbow_core.calc.functions import LEAST_POSITIVE
from cbow_core.calc.plan import Quantity
from cbow_core.export.script import Script, indented
from cbow_core.models.word2vec.trace import Trace

# Applied in this order. PyTorch's maximum would give ReLU a slope of ½ at 0, where its relu gives 0.
_FROM_NUMPY = {
    r"np\.maximum\(0, ": "torch.relu(",
    r"np\.logaddexp\(0, ": "torch.nn.functional.softplus(",
    r"np\.logaddexp\.reduce\((\w+)\)": r"torch.logsumexp(\1, dim=0)",
    r"np\.where\((\w+)": r"torch.where(\1 == 1",
    r"\baxis=": "dim=",
    r"\bnp\.": "torch.",
}


def render(trace: Trace, language: str, decimals: int) -> str:
    return TorchScript(trace, language).text()


class TorchScript(Script):
    imports = "import numpy as np\nimport torch"
    array = "torch.tensor({})"
    weights = "torch.tensor({}, dtype=torch.float64, requires_grad=True)"
    before_comparing = ("mine = mine.detach().numpy()",)

    def code(self, quantity: Quantity) -> str:
        if quantity in self._gradients():
            return f"{quantity.naming.with_respect_to}.grad"
        code = super().code(quantity)
        for spelling, own in _FROM_NUMPY.items():
            code = re.sub(spelling, own, code)
        return code

    def _gradients(self) -> list[Quantity]:
        stages = (each for each in self.plan.stages if each.phase == "backward" and not each.lists_batch)
        return [each for stage in stages for each in stage.results if each.name in self.compared]

    def lines(self, quantity: Quantity) -> list[str]:
        lines = super().lines(quantity)
        if "relu(z)" in lines[0] and any(np.any(np.abs(z) < 1e-9) for z in self.trace.of_each_example("z")):
            why = msg("A z is 0 on paper but perhaps 1e-17 here, so this ReLU starts just above 0.")
            return [self.comment(why), f"{quantity.name} = torch.threshold(z, {LEAST_POSITIVE}, 0)"]
        return lines

    def both_passes(self) -> Iterator[list[str]]:
        yield from self.phase("forward")
        lesson, gradients = self.trace.lesson, self._gradients()
        if (lesson.architecture, lesson.combine, lesson.context_gradient) == ("cbow", "mean", "whole"):
            why = msg("As in word2vec.c, each context row takes the whole gradient: C times autograd's.")
            yield [self.comment(why), "context_rows.register_hook(lambda grad: C * grad)"]
        if self.plan.has_batch:
            why = msg("PyTorch adds to .grad, so each example starts by clearing it.")
            yield [self.comment(why), " = ".join([*(f"{name}.grad" for name in self.plan.weights), "None"])]
        of = (each.naming.with_respect_to for each in gradients)
        yield [
            self.comment(msg("Autograd finds the gradients. It keeps the weights', and others on request.")),
            *(f"{name}.retain_grad()" for name in of if name not in self.plan.weights),
            "loss.backward()",
            *(line for each in gradients for line in self.lines(each)),
        ]

    def update(self) -> Iterator[list[str]]:
        first, *rest = map(indented, super().update())
        return iter([["with torch.no_grad():", *first], *rest])

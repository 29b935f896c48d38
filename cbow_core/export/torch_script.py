"""The script of a calculation in PyTorch: the same forward pass, and autograd for any gradients."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from cbow_core.base.messages import msg
from cbow_core.calc.calculation import Calculation
from cbow_core.calc.cells import Call, Cell
from cbow_core.calc.functions import LEAST_POSITIVE
from cbow_core.calc.plan import LibraryOptimizer, Quantity
from cbow_core.export.script import Script, indented, numbers

# Applied in this order. PyTorch's maximum would give ReLU a slope of ½ at 0, where its relu gives 0.
_FROM_NUMPY = {
    r"np\.maximum\(0, ": "torch.relu(",
    r"np\.maximum\(": "torch.clamp_min(",
    r"np\.minimum\(": "torch.clamp_max(",
    r"\.(max|min)\(axis": r".a\1(axis",
    r"np\.logaddexp\(0, ": "torch.nn.functional.softplus(",
    r"np\.logaddexp\.reduce\((\w+)\)": r"torch.logsumexp(\1, dim=0)",
    r"np\.multiply\.outer": "torch.outer",
    r"np\.bincount\((\w+)": r"torch.bincount(torch.tensor(\1)",
    r"np\.eye\(([^()]+)\)": r"torch.eye(\1, dtype=torch.float64)",
    r"\baxis=": "dim=",
    r"\bnp\.": "torch.",
}
_FLAGS = re.compile(r"(?<=np\.where\()(\w+)(\.T|\[:, None\])?(?=, )")


def render(calculation: Calculation, language: str, decimals: int) -> str:
    return TorchScript(calculation, language).text()


class TorchScript(Script):
    imports = "import numpy as np\nimport torch"
    before_comparing = ("mine = mine.detach().numpy()",)

    def literal(self, quantity: Quantity, values: Any) -> str:
        if quantity.naming.purpose == "rate":
            return numbers(values)
        if quantity in self._of_an_example and quantity.name in self._flags:
            return f"torch.tensor({numbers(values)})"
        learns = ", requires_grad=True" * (quantity.naming.purpose == "weight")
        return f"torch.tensor({numbers(values)}, dtype=torch.float64{learns})"

    def code(self, quantity: Quantity) -> str:
        if quantity in self._gradients:
            return f"{quantity.naming.with_respect_to}.grad"
        if call := quantity.library:
            as_arrays = replace(call, operands=tuple(map(self._as_array, call.operands)))
            return f"torch.tensor({as_arrays.numpy.text})"
        code = _FLAGS.sub(self._condition, super().code(quantity))
        for spelling, own in _FROM_NUMPY.items():
            code = re.sub(spelling, own, code)
        return code

    @cached_property
    def _flags(self) -> set[str]:
        """The tables that decide a choice. Other whole numbers must be floats, or `@` refuses them."""
        return {found[1] for each in self.plan.tables for found in _FLAGS.finditer(each.source.text)}

    def _as_array(self, name: str) -> str:
        """A list of ids and a single number that is given are not tensors."""
        quantity = self.plan.quantities[name]
        is_plain = quantity.kind == "ids" or (quantity.is_input and not quantity.axes)
        return name if is_plain else f"{name}.detach().numpy()"

    def _condition(self, flags: re.Match[str]) -> str:
        """PyTorch's `where` takes only true and false."""
        are_bits = (
            flags[1] not in self.plan.editable and np.isin(self.calculation.arrays[flags[1]], (0, 1)).all()
        )
        return flags[0] + (" == 1" if are_bits else " != 0")

    def _has_unused_branches(self) -> bool:
        return False  # PyTorch does not warn

    @cached_property
    def _gradients(self) -> list[Quantity]:
        stages = (each for each in self.plan.stages if each.phase == "backward" and not each.lists_batch)
        results = (each for stage in stages for each in stage.results)
        return [each for each in results if each.name in self.compared and each.naming.with_respect_to]

    def lines(self, quantity: Quantity) -> list[str]:
        match quantity.rule and quantity.rule.cell:
            case Call("max", (0.0, Cell(name))) if self._comes_to_zero(name):
                why = msg(
                    "A {symbol} is 0 on paper but perhaps 1e-17 here, so this ReLU starts just above 0.",
                    symbol=self.plan.quantities[name].symbol,
                )
                return [self.comment(why), f"{quantity.name} = torch.threshold({name}, {LEAST_POSITIVE}, 0)"]
        return super().lines(quantity)

    def _comes_to_zero(self, name: str) -> bool:
        return any(np.any(np.abs(values.get(name, 1)) < 1e-9) for values in self.forward_passes())

    def both_passes(self) -> Iterator[list[str]]:
        yield from self.phase("forward")
        if not self._gradients:
            yield from self.phase("backward")
            return
        for name, factor, why in filter(None, (stage.scaled_gradient for stage in self.plan.stages)):
            yield [self.comment(why), f"{name}.register_hook(lambda grad: {factor} * grad)"]
        if self.plan.has_batch:
            why = msg("PyTorch adds to .grad, so each example starts by clearing it.")
            yield [self.comment(why), " = ".join([*(f"{name}.grad" for name in self.plan.weights), "None"])]
        of = (each.naming.with_respect_to for each in self._gradients)
        yield [
            self.comment(msg("Autograd finds the gradients. It keeps the weights', and others on request.")),
            *(f"{name}.retain_grad()" for name in of if name not in self.plan.weights),
            f"{self.plan.example_loss}.backward()",
            *(line for each in self._gradients for line in self.lines(each)),
        ]

    def update(self) -> Iterator[list[str]]:
        if optimizers := [stage.optimizer for stage in self.plan.stages if stage.optimizer]:
            yield from self._by_optimizer(optimizers)
            return
        for place, lines in enumerate(filter(None, super().update())):
            yield ["with torch.no_grad():"] * (place == 0) + indented(lines)

    def _by_optimizer(self, optimizers: list[LibraryOptimizer]) -> Iterator[list[str]]:
        new = {old: name for old, name in self.plan.updates.items() if self.plan.quantities[old].axes}
        weights = [each.weights for each in optimizers]
        yield [
            self.comment(msg("PyTorch's optimizer changes its tensors in place, so it is given copies.")),
            *(f"{name} = {old}.detach().clone()" for old, name in new.items()),
            *(f"{new[name]}.grad = {self.plan.gradient(name)}" for name in weights),
        ]
        copies = ", ".join(new[name] for name in weights)
        rate = next(each.name for each in self.plan.givens if each.naming.purpose == "rate")
        lines = [f"optimizer = torch.optim.{optimizers[0].name}([{copies}], lr={rate})"]
        for each in optimizers:
            state = (f'"{key}": {new.get(old, f"{old}.clone()")}' for key, old in each.state.items())
            lines.append(f"optimizer.state[{new[each.weights]}] = {{{', '.join(state)}}}")
        yield [*lines, "optimizer.step()"]
        rest = self.plan.upstream(set(self.compared).difference(new.values())).difference(new.values())
        results = (each for stage in self.plan.stages if stage.phase == "update" for each in stage.results)
        yield [
            self.comment(msg("The optimizer does not keep these, so they are worked out for comparison.")),
            *(line for each in results if each.name in rest for line in self.lines(each)),
        ]

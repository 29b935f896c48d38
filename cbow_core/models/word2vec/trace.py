"""The Trace: one step's stages with all their values."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from cbow_core.base import notebook
from cbow_core.base.messages import Message
from cbow_core.base.numerals import DEFAULT_DECIMALS, Array, decimals_to_show, format_number
from cbow_core.calc import roundoff
from cbow_core.calc.calculation import Calculation
from cbow_core.calc.cells import Index, Ref
from cbow_core.calc.plan import Plan, Quantity
from cbow_core.calc.program import line, program
from cbow_core.lesson import Example, Lesson
from cbow_core.models.word2vec.narrowing import Narrowed, summed

HEADLINE_WORDS = 6


class Comparison(NamedTuple):
    """One number before and after the update, as shown."""

    label: str
    before: str
    after: str


def _swept(
    plan: Plan, inputs: Mapping[str, Any], others: Sequence[Narrowed | roundoff.Swept] = ()
) -> roundoff.Swept:
    def given(name: str) -> Any:
        if not (gathers := plan.quantities[name].naming.gathers):
            return inputs[name]
        (total,) = summed(plan, [each for each in others if isinstance(each, Narrowed)], inputs, gathers)
        return sum((each[gathers] for each in others if isinstance(each, roundoff.Swept)), total)

    return roundoff.Swept(plan.quantities, plan.lengths(inputs), given)


class Member(NamedTuple):
    """One example of a batch."""

    position: int
    example: Example
    loss: float
    in_view: bool


@dataclass(frozen=True, eq=False, repr=False)
class Trace(Calculation, Mapping[str, Any]):
    """`trace["h"]` is labelled pandas data (a float for a scalar); a notebook shows the worked tables."""

    lesson: Lesson
    example: Example
    others: Mapping[int, Narrowed]  # the rest of its batch, by position
    others_in_full: tuple[dict[str, Any], ...] = ()  # their givens, unless the batch is large

    def __getitem__(self, name: str) -> Any:
        import pandas as pd  # slow to import, and only this Python face needs it

        value = self.arrays[name]
        labels = [list(axis.labels) for axis in self.axes_of(name)]
        if len(labels) == 2:
            return pd.DataFrame(value, index=labels[0], columns=labels[1], copy=True)
        return pd.Series(value, index=labels[0], name=name, copy=True) if labels else float(value)

    def __contains__(self, name: object) -> bool:
        return name in self.plan.quantities

    # Mapping's own equality would compare tables, which has no single answer.
    __eq__, __hash__ = object.__eq__, object.__hash__

    def __iter__(self) -> Iterator[str]:
        return iter(self.plan.quantities)

    def __len__(self) -> int:
        return len(self.plan.quantities)

    def __repr__(self) -> str:
        return f"<Trace {' '.join(self.example.context)} → {self.example.target}: loss {self['loss']:.4f}>"

    def _repr_html_(self) -> str:
        return notebook.as_html(self)

    @cached_property
    def givens(self) -> dict[str, Any]:
        """All that the stages start from."""
        return self._with_batch(self.inputs, self.plan.quantities)

    def _with_batch(self, inputs: Mapping[str, Any], needs: Container[str]) -> dict[str, Any]:
        if not self.plan.has_batch:
            return dict(inputs)
        rest = {
            each.name: each.naming.gathers
            for each in self.plan.givens
            if each.naming.gathers and each.name in needs
        }
        sums = summed(self.plan, self.others.values(), inputs, *rest.values())
        return {**inputs, "B": len(self.others) + 1, **dict(zip(rest, sums, strict=True))}

    def compute(self, *wanted: str, **changes: Any) -> tuple[Any, ...]:
        """Some quantities, quickly, with other values for some of the inputs."""
        run, needs = program(self.plan.tables, wanted)
        return run(**self._with_batch({**self.inputs, **changes}, needs))

    @cached_property
    def arrays(self) -> dict[str, Array]:
        """Every quantity in float64, as training computes it."""
        return self._worked(self.plan.tables, self.givens)

    @cached_property
    def forward(self) -> dict[str, Array]:
        """The same for the forward pass alone, which is all that the answer to an edit needs."""
        return self._worked(self.plan.forward, self.inputs)

    @staticmethod
    def _worked(tables: Sequence[Quantity], givens: Mapping[str, Any]) -> dict[str, Array]:
        scope = {"np": np, **givens}
        with np.errstate(all="ignore"):  # e^u is meant to overflow where a person's would
            for quantity in tables:
                if quantity.rule:
                    scope[quantity.name] = eval(line(quantity), scope)
        return {quantity.name: np.asarray(scope[quantity.name]) for quantity in tables}

    @cached_property
    def shown(self) -> Mapping[str, Array]:
        """With the sums over the rest of the batch."""
        inputs = {**self.inputs, "B": len(self.others) + 1}
        in_full = [_swept(self.plan, inputs | each) for each in self.others_in_full]
        return _swept(self.plan, inputs, in_full or list(self.others.values()))

    def with_givens(self, **inputs: Any) -> "Trace":
        """The same step, negatives included, on other weights or at another rate."""
        return replace(self, inputs={**self.inputs, **inputs})

    @cached_property
    def after(self) -> "Trace":
        """The same example, worked again on the updated weights."""
        return self.with_givens(**{name: self.arrays[f"{name}_new"] for name in self.plan.weights})

    @property
    def main_quantities(self) -> list[str]:
        """Those that every textbook works, under names that stay."""
        return [quantity.name for quantity in self.plan.tables if quantity.naming.rank == "main"]

    @cached_property
    def batch(self) -> list[Member]:
        """The examples that share this update, in order; none where each has an update of its own."""
        if not self.plan.has_batch:
            return []
        own, *losses = map(float, self.of_each_example("loss"))
        members = [Member(self.lesson.position, self.example, own, True)]
        for position, loss in zip(self.others, losses, strict=True):
            members.append(Member(position, self.lesson.all_examples[position], loss, False))
        return sorted(members, key=lambda member: member.position)

    def of_each_example(self, name: str) -> list[Array]:
        """A quantity of the forward pass: this example's, and then those of the rest of its batch."""
        run = self.plan.program(name, known=self.plan.counts)
        others = (run(**other.arguments(self.plan, self.inputs))[0] for other in self.others.values())
        return [self.shown[name], *others]

    @cached_property
    def marks(self) -> dict[str, dict[Index, Message]]:
        """For each quantity that has any, the cells that deserve a second look, with the reason."""
        marks: dict[str, dict[Index, Message]] = {}
        for stage in self.plan.stages:
            for (name, at), reason in stage.marks(self).items() if stage.marks else ():
                marks.setdefault(name, {})[at] = reason
        return marks

    @cached_property
    def headline(self) -> dict[str, Ref]:
        """The loss and the probabilities of the first few predicted words, by their labels."""
        words = self.axes_of("p_target")[0].labels[:HEADLINE_WORDS]
        losses = {self.plan.quantities[name].symbol: Ref(name, ()) for name in (self.plan.loss, "loss")}
        return losses | {f"p({word})": Ref("p_target", (index,)) for index, word in enumerate(words)}

    def outcome(self, decimals: int = DEFAULT_DECIMALS) -> list[Comparison]:
        """The headline before and after the update."""
        rows = []
        updated = self.with_givens(**{name: self.shown[f"{name}_new"] for name in self.plan.weights})
        for label, cell in self.headline.items():
            before, after = (float(trace.shown[cell.name][cell.at]) for trace in (self, updated))
            enough = decimals_to_show(after - before, decimals)
            rows.append(Comparison(label, format_number(before, enough), format_number(after, enough)))
        return rows

"""The Trace: the Calculation of one word2vec step, with its lesson, its example and the rest of its batch."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cbow_core.base.messages import excerpt, msg
from cbow_core.base.numerals import Array
from cbow_core.calc import roundoff
from cbow_core.calc.about import Member
from cbow_core.calc.calculation import Calculation
from cbow_core.calc.plan import Plan
from cbow_core.lesson import Example, Lesson
from cbow_core.models.word2vec.narrowing import Narrowed, summed

LONGEST_WORD = 30


def _cleaned(
    plan: Plan, inputs: Mapping[str, Any], others: Sequence[Narrowed | roundoff.CleanedTables] = ()
) -> roundoff.CleanedTables:
    def given(name: str) -> Any:
        if not (gathers := plan.quantities[name].naming.gathers):
            return inputs[name]
        (total,) = summed(plan, [each for each in others if isinstance(each, Narrowed)], inputs, gathers)
        return sum((each[gathers] for each in others if isinstance(each, roundoff.CleanedTables)), total)

    return roundoff.CleanedTables(plan.quantities, plan.lengths(inputs), given)


@dataclass(frozen=True, eq=False, repr=False)
class Trace(Calculation):
    """`trace["h"]` is labelled pandas data (a float for a scalar); a notebook shows the tables."""

    lesson: Lesson
    example: Example
    # The inputs that any other example would bring to this step.
    inputs_of: Callable[[Example], dict[str, Any]]
    # The step of another lesson.
    step_of: Callable[[Lesson], "Trace"]
    others: Mapping[int, Narrowed]  # the rest of its batch, by position
    others_in_full: tuple[dict[str, Any], ...] = ()  # their inputs, unless the batch is large

    def __repr__(self) -> str:
        return f"<Trace {' '.join(self.example.context)} → {self.example.target}: loss {self['loss']:.4f}>"

    def _with_batch(self, inputs: Mapping[str, Any], needs: Container[str]) -> dict[str, Any]:
        if not self.plan.has_batch:
            return dict(inputs)
        rest = {
            each.name: each.naming.gathers
            for each in self.plan.givens
            if each.naming.gathers and each.name in needs
        }
        sums = summed(self.plan, self.others.values(), inputs, *rest.values())
        return {**inputs, **dict(zip(rest, sums, strict=True))}

    @cached_property
    def shown(self) -> Mapping[str, Array]:
        """With the sums over the rest of the batch."""
        in_full = [_cleaned(self.plan, {**self.inputs, **each}) for each in self.others_in_full]
        return _cleaned(self.plan, self.inputs, in_full or list(self.others.values()))

    @cached_property
    def batch(self) -> Sequence[Member]:
        if not self.plan.has_batch:
            return []
        own, *losses = map(float, self.of_each_example("loss"))
        members = [_member(self.lesson.position, self.example, own, True)]
        for position, loss in zip(self.others, losses, strict=True):
            members.append(_member(position, self.lesson.all_examples[position], loss, False))
        return sorted(members, key=lambda member: member.position)

    @property
    def other_inputs(self) -> Sequence[Mapping[str, Any]] | None:
        return self.others_in_full if len(self.others_in_full) == len(self.others) else None

    def member(self, position: int) -> "Trace":
        what_if = self.lesson.what_if if position == self.lesson.position else None
        alone = self.step_of(self.lesson.replace(position=position, what_if=what_if, batch=1))
        return alone.with_givens(**{name: self.inputs[name] for name in self.plan.editable})

    def member_inputs(self, position: int) -> Mapping[str, Any]:
        in_view = position == self.lesson.position
        return self.inputs_of(self.example if in_view else self.lesson.all_examples[position])

    def of_each_example(self, name: str) -> list[Array]:
        """A quantity of the forward pass: this example's, and then those of the rest of its batch."""
        run = self.plan.program(name, known=self.plan.counts)
        others = (run(**other.arguments(self.plan, self.inputs))[0] for other in self.others.values())
        return [self.shown[name], *others]


def _member(position: int, example: Example, loss: float, in_view: bool) -> Member:
    *context, target = (excerpt(word, LONGEST_WORD) for word in (*example.context, example.target))
    description = msg(
        "Example {number:,}: context {context}, target {target}",
        number=position + 1,
        context=" · ".join(context),
        target=target,
    )
    return Member(
        position, description, {"context": example.context, "target": example.target}, loss, in_view
    )

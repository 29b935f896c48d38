"""A Plan: the quantities and stages of a calculation, without any numbers."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from cbow_core.base.diagram import Diagram
from cbow_core.base.messages import Message, msg
from cbow_core.base.numerals import Array
from cbow_core.calc.cells import Ref, operand_names
from cbow_core.calc.mistakes import MarkingScheme
from cbow_core.calc.naming import Naming
from cbow_core.calc.picture import Picture
from cbow_core.calc.program import program
from cbow_core.calc.terms import Named, Signed

Phase = Literal["forward", "backward", "update"]
_PHASE_TITLES: dict[Phase, Message] = {
    "forward": msg("Forward: make a prediction"),
    "backward": msg("Backward: find the gradients"),
    "update": msg("Update: change the weights"),
}
OUTCOME_TITLE = msg("Did it learn?")


@dataclass(frozen=True, eq=False, kw_only=True)
class Quantity(Named):
    """A table of a calculation: an input, the result of a `rule`, or the result of a `library` call."""

    naming: Naming
    replaces: "Quantity | None" = field(default=None, repr=False)
    # The weight whose gradient this is.
    gradient_of: str | None = None
    # The list of ids whose length this input is.
    length_of: str | None = None

    @property
    def symbol(self) -> str:
        return self.naming.symbol

    @property
    def caption(self) -> Message:
        return self.naming.caption

    @property
    def earns_mark(self) -> bool:
        return self.naming.rank == "main" and not self.is_input

    @property
    def made_from(self) -> Signed:
        """Its operands in reading order, each after its sign."""
        if self.library:
            return tuple(("", name) for name in self.library.tables)
        return self.rule.operands if self.rule else ()

    @property
    def formula(self) -> str:
        """In TeX. It never holds a person's words."""
        sides = [self.rule.tex.text, self.rule.tex_in_full] if self.rule else []
        return " = ".join(filter(None, [self.naming.heading or self.naming.notation, *sides]))


class ScaledGradient(NamedTuple):
    """Where a stage departs from calculus: it multiplies the gradient of one quantity by another's value."""

    quantity: str
    factor: str
    why: Message


class LibraryOptimizer(NamedTuple):
    """The class in torch.optim that makes a stage's update, and the inputs that hold its state."""

    name: str
    weights: str
    state: Mapping[str, str]


@dataclass(frozen=True, eq=False)
class StageText:
    """All that is said of a stage. The functions among these are given the Calculation."""

    name: str
    title: Message
    why: Message
    # Names that belong to this stage, or that mean something else here than in other variants.
    namings: Mapping[str, Naming] = field(default_factory=dict)
    # In TeX. Left out, it is that of the stage's last result.
    formula: str = ""
    aside_title: Message | None = None
    remarks: Callable[[Any], list[Message]] | None = None
    diagram: Callable[[Any], Diagram] | None = None
    # Cells that deserve a second look, each with the reason.
    marks: Callable[[Any], dict[Ref, Message]] | None = None
    # Why a slope that is measured here may differ from the gradient.
    caveats: Callable[[Any], list[Message]] | None = None
    # The axis whose labels are drawn at random here, and which a person may choose instead.
    draws: str | None = None
    lists_batch: bool = False
    scaled_gradient: ScaledGradient | None = None
    optimizer: LibraryOptimizer | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Stage(StageText):
    phase: Phase
    results: tuple[Quantity, ...]
    # A second way to the same end, shown on request.
    aside: tuple[Quantity, ...] = ()

    @property
    def quantities(self) -> tuple[Quantity, ...]:
        return self.results + self.aside

    @property
    def sets_the_problem(self) -> bool:
        """Whether its remarks are about the problem, and give no answer away."""
        return bool(self.draws or self.lists_batch or not self.results)

    @property
    def code(self) -> str:
        return "\n".join(f"{each.name} = {each.source.text}" for each in self.quantities)


@dataclass(frozen=True, eq=False)
class Plan:
    givens: tuple[Quantity, ...]
    stages: tuple[Stage, ...]
    # How the whole calculation is laid out as one picture.
    picture: Picture | None = None
    # What the checker needs beyond each quantity's own declaration.
    checking: MarkingScheme = field(default_factory=MarkingScheme)

    @cached_property
    def tables(self) -> tuple[Quantity, ...]:
        """Every quantity, each after those it is made from."""
        return (*self.givens, *(quantity for stage in self.stages for quantity in stage.quantities))

    @cached_property
    def forward(self) -> tuple[Quantity, ...]:
        return tuple(each for stage in self.stages if stage.phase == "forward" for each in stage.quantities)

    @cached_property
    def quantities(self) -> dict[str, Quantity]:
        return {quantity.name: quantity for quantity in self.tables}

    @cached_property
    def phases(self) -> dict[Phase, Message]:
        """The title of each phase that has stages."""
        if all(stage.phase == "forward" for stage in self.stages):
            return {"forward": msg("The calculation")}
        return {stage.phase: _PHASE_TITLES[stage.phase] for stage in self.stages}

    @cached_property
    def editable(self) -> tuple[str, ...]:
        """The inputs that a person may change."""
        return tuple(each.name for each in self.givens if each.naming.editable)

    @cached_property
    def changeable(self) -> tuple[str, ...]:
        """Those inputs, and any table from a library that a person may type over on a live sheet."""
        return tuple(each.name for each in self.tables if each.naming.editable)

    @cached_property
    def weights(self) -> tuple[str, ...]:
        """The inputs that are learnt."""
        return tuple(each.name for each in self.givens if each.naming.purpose == "weight")

    @cached_property
    def updates(self) -> dict[str, str]:
        """For each input that the calculation updates, the name of its new value."""
        new = {each.replaces.name: each.name for each in self.tables if each.replaces}
        return {each.name: new[each.name] for each in self.givens if each.name in new}

    @cached_property
    def counts(self) -> tuple[str, ...]:
        """The results that only count ids, and so depend on nothing that can be edited."""
        changing = self.downstream(self.changeable)
        return tuple(
            each.name
            for each in self.tables
            if each.rule and each.kind == "counts" and each.name not in changing
        )

    @cached_property
    def has_batch(self) -> bool:
        return any(stage.lists_batch for stage in self.stages)

    @cached_property
    def loss(self) -> str:
        """The loss that the update descends, or "" if there is none."""
        return next((each.name for each in reversed(self.tables) if each.naming.purpose == "loss"), "")

    @property
    def example_loss(self) -> str:
        """The loss of one example, which a batch averages."""
        return next(each.name for each in self.forward if each.naming.purpose == "loss")

    def gradient(self, weight: str) -> str:
        """The gradient that the update uses."""
        return next(each.name for each in reversed(self.tables) if each.gradient_of == weight)

    @property
    def outcome_why(self) -> Message:
        if self.has_batch:
            return msg("We work the same batch again with the new weights. A good step lowers its mean loss.")
        return msg("We work the same example again with the new weights. A good step lowers the loss.")

    def operands(self, results: Iterable[Quantity]) -> list[Quantity]:
        """The earlier quantities that some results are worked from."""
        made = {result.name: result for result in results}
        names = (
            name
            for each in made.values()
            for name in (operand_names(each.rule.cell) if each.rule else each.needs)
        )
        return [self.quantities[name] for name in dict.fromkeys(names) if name not in made]

    def downstream(self, names: Iterable[str]) -> set[str]:
        """These quantities, and all that change when they do."""
        found = set(names)
        for each in self.tables:
            if not found.isdisjoint(each.needs):
                found.add(each.name)
        return found

    def upstream(self, names: Iterable[str]) -> set[str]:
        """These quantities, and all that they are made from."""
        found = set(names)
        for each in reversed(self.tables):
            if each.name in found:
                found.update(each.needs)
        return found

    def guards(self, name: str) -> list[str]:
        """The operands that must be positive and finite for a result to be worked as it is by hand."""
        rule = self.quantities[name].rule
        names = rule.guards or operand_names(rule.cell) if rule and rule.safe_cell is not None else ()
        return [each for each in dict.fromkeys(names) if self.quantities[each].kind != "counts"]

    def lengths(self, givens: Mapping[str, Any]) -> dict[str, int]:
        """How long each axis of the given tables is."""
        return {
            axis: length
            for each in self.givens
            if each.axes and each.name in givens
            for axis, length in zip(each.axes, givens[each.name].shape, strict=True)
        }

    def program(self, *wanted: str, known: tuple[str, ...] = ()) -> Callable[..., tuple[Any, ...]]:
        """A plain function from the givens, and any results already `known`, to the wanted quantities."""
        return program(self.tables, wanted, known).run

    def work(self, wanted: Iterable[Quantity], givens: Mapping[str, Any]) -> dict[str, Array]:
        """The wanted quantities by name."""
        names = [each.name for each in wanted]
        with np.errstate(all="ignore"):  # e^u is meant to overflow where a person's would
            return dict(zip(names, map(np.asarray, self.program(*names)(**givens)), strict=True))

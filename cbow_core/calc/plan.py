"""A Plan: the quantities and stages of one variant of word2vec, without any numbers."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from cbow_core.base.diagram import Diagram
from cbow_core.base.messages import Message, msg
from cbow_core.calc.cells import Ref, operand_names
from cbow_core.calc.operations import Kind, Named
from cbow_core.calc.program import program
from cbow_core.lesson.parameters import PARAMETERS

Phase = Literal["forward", "backward", "update"]
PHASE_TITLES: dict[Phase, Message] = {
    "forward": msg("Forward: make a prediction"),
    "backward": msg("Backward: share out the blame"),
    "update": msg("Update: move the weights"),
}
OUTCOME_TITLE = msg("Did it learn?")

# Every textbook works the "main" quantities, whose names stay. Their formulas name the "needed" ones.
Rank = Literal["main", "needed", "helper"]


@dataclass(frozen=True, eq=False)
class Naming:
    """What a quantity is called, and what kind of thing it is."""

    symbol: str
    caption: Message
    # How a formula refers to it. Without this, it is written out as its own formula.
    notation: str = ""
    rank: Rank = "helper"
    kind: Kind = "values"
    # The left side of its own formula, where that says more than `notation`.
    heading: str = ""
    # It is the loss's derivative with respect to the quantity of this name.
    with_respect_to: str | None = None
    # It is the sum, over a batch's other examples, of the quantity of this name.
    gathers: str | None = None
    # It is the updated copy of the parameter of this name.
    updates: str | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Quantity(Named):
    """A table of a step."""

    naming: Naming
    replaces: "Quantity | None" = field(default=None, repr=False)

    @property
    def symbol(self) -> str:
        return self.naming.symbol

    @property
    def caption(self) -> Message:
        return self.naming.caption

    @property
    def gradient_of(self) -> str | None:
        """The parameter whose gradient this is."""
        return self.naming.with_respect_to if self.naming.with_respect_to in PARAMETERS else None

    @property
    def formula(self) -> str:
        """In TeX. It never holds a person's words."""
        sides = [self.rule.tex.text, self.rule.tex_in_full] if self.rule else []
        return " = ".join(filter(None, [self.naming.heading or self.naming.notation, *sides]))


@dataclass(frozen=True, eq=False)
class StageText:
    """All that is said of a stage. The functions among these are given the worked step."""

    name: str
    title: Message
    why: Message
    # The parts of the network diagram that it works on.
    parts: tuple[str, ...]
    # Names that mean something else here than in other variants.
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
    # The axis whose words are drawn at random here, and which a person may choose instead.
    draws: str | None = None
    lists_batch: bool = False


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
        return "\n".join(f"{each.name} = {each.rule.code}" for each in self.quantities if each.rule)


@dataclass(frozen=True, eq=False)
class Plan:
    givens: tuple[Quantity, ...]
    stages: tuple[Stage, ...]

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
    def weights(self) -> tuple[str, ...]:
        """The parameters. Each `name` has a `grad_name`, a `name_step` and a `name_new`."""
        return tuple(quantity.name for quantity in self.givens if quantity.name in PARAMETERS)

    @cached_property
    def counts(self) -> tuple[str, ...]:
        """The results that only count the example's words."""
        return tuple(each.name for each in self.tables if each.rule and each.kind == "counts")

    @cached_property
    def has_batch(self) -> bool:
        return any(stage.lists_batch for stage in self.stages)

    @property
    def loss(self) -> str:
        """The loss that the update descends."""
        return "mean_loss" if self.has_batch else "loss"

    def gradient(self, parameter: str) -> str:
        """The gradient that the update uses."""
        return f"mean_grad_{parameter}" if self.has_batch else f"grad_{parameter}"

    @property
    def outcome_why(self) -> Message:
        if self.has_batch:
            return msg("The same batch, worked again on the new weights: a good step lowers its mean loss.")
        return msg("The same example, worked again on the new weights: a good step lowers the loss.")

    def operands(self, results: Iterable[Quantity]) -> list[Quantity]:
        """The earlier quantities that some results are worked from."""
        rules = {result.name: result.rule for result in results}
        names = (name for rule in rules.values() if rule for name in operand_names(rule.cell))
        return [self.quantities[name] for name in dict.fromkeys(names) if name not in rules]

    def guards(self, name: str) -> list[str]:
        """The operands that must be positive and finite for a result to be worked as it is by hand."""
        rule = self.quantities[name].rule
        names = operand_names(rule.cell) if rule and rule.safe_cell is not None else ()
        return [each for each in dict.fromkeys(names) if self.quantities[each].kind != "counts"]

    def lengths(self, givens: Mapping[str, Any]) -> dict[str, int]:
        """How long each axis is, going by the tables that are given."""
        return {
            axis: length
            for each in self.givens
            if each.axes and each.name in givens
            for axis, length in zip(each.axes, givens[each.name].shape, strict=True)
        }

    def program(self, *wanted: str, known: tuple[str, ...] = ()) -> Callable[..., tuple[Any, ...]]:
        """A plain function from the givens, and any results already `known`, to the wanted quantities."""
        return program(self.tables, wanted, known).run

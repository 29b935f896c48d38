"""The builder with which a model writes its stages.

`b.u = b.h @ b.w_out` computes nothing yet. It names a result, and records how to compute and explain it.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from keyword import iskeyword

from cbow_core.calc.functions import ATOM, POWER, Expr
from cbow_core.calc.mistakes import MarkingScheme
from cbow_core.calc.naming import Naming
from cbow_core.calc.picture import Picture
from cbow_core.calc.plan import Phase, Plan, Quantity, Stage, StageText
from cbow_core.calc.terms import AxisError, LibraryCall, Term, named

# The generated NumPy uses these names itself.
_RESERVED = {"np", "torch", "axis", "minlength", "ids", "batch", "compare"}


@dataclass
class _Writing:
    namings: Mapping[str, Naming]
    phase: Phase = "forward"
    quantities: dict[str, Quantity] = field(default_factory=dict)
    stages: list[Stage] = field(default_factory=list)
    renamed: dict[str, str] = field(default_factory=dict)
    in_aside: bool = False


class GraphBuilder:
    _now: _Writing

    def __init__(self, namings: Mapping[str, Naming]) -> None:
        object.__setattr__(self, "_now", _Writing(namings))

    def __getitem__(self, name: str) -> Quantity:
        return self._now.quantities[self._now.renamed.get(name, name)]

    def __setitem__(self, name: str, rule: Term | LibraryCall) -> None:
        """Add a result to the stage that is being written."""
        name, stage = self._now.renamed.get(name, name), self._now.stages[-1]
        result = self._add(name, rule.axes, stage.namings.get(name) or self._now.namings[name], rule)
        if self._now.in_aside:
            self._now.stages[-1] = replace(stage, aside=(*stage.aside, result))
        else:
            self._now.stages[-1] = replace(stage, results=(*stage.results, result))

    def __getattr__(self, name: str) -> Quantity:
        return self[name]

    def __setattr__(self, name: str, rule: Term | LibraryCall) -> None:
        self[name] = rule

    def give(self, name: str, *axes: str, length_of: str | None = None) -> Quantity:
        """Declare a table that the calculation starts from."""
        given = replace(self._add(name, axes, self._now.namings[name], None), length_of=length_of)
        self._now.quantities[name] = given
        return given

    def _add(
        self, name: str, axes: tuple[str, ...], naming: Naming, rule: Term | LibraryCall | None
    ) -> Quantity:
        if name in self._now.quantities:
            raise ValueError(f"{name} is defined twice")
        if not name.isidentifier() or iskeyword(name) or name in _RESERVED or hasattr(GraphBuilder, name):
            raise ValueError(f"{name!r} cannot be the name of a quantity")
        # The square of a fraction needs brackets.
        own = Expr(naming.notation, POWER if naming.notation.startswith(r"\frac") else ATOM)
        tex = rule.tex if isinstance(rule, Term) and not naming.notation else own
        table = named(name, axes, tex, naming.kind, rule)
        replaces = self[naming.updates] if naming.updates else None
        for like in filter(None, [replaces, self._now.quantities.get(naming.gathers or "")]):
            if like.axes != axes:
                raise AxisError(f"{name} has the axes {axes}, but {like.name} has {like.axes}")
        of = self._now.quantities.get(naming.with_respect_to or "")
        weight = of.name if of and of.naming.purpose == "weight" else None
        if of and weight and of.axes != axes:
            raise AxisError(f"{name} has the axes {axes}, but {weight} has {of.axes}")
        quantity = Quantity(**vars(table), naming=naming, replaces=replaces, gradient_of=weight)
        self._now.quantities[name] = quantity
        return quantity

    def begin(self, phase: Phase) -> None:
        self._now.phase = phase

    @contextmanager
    def stage(self, text: StageText, *, every_formula: bool = False) -> Iterator[None]:
        """A stage shows the formula of its last result, unless its text has one or all are asked for."""
        stages = self._now.stages
        stages.append(Stage(**vars(text), phase=self._now.phase, results=()))
        yield
        results = stages[-1].results[0 if every_formula else -1 :]
        formula = text.formula or r" \qquad ".join(each.formula for each in results)
        stages[-1] = replace(stages[-1], formula=formula)

    @contextmanager
    def aside(self) -> Iterator[None]:
        self._now.in_aside = True
        yield
        self._now.in_aside = False

    @contextmanager
    def renaming(self, **names: str) -> Iterator[None]:
        """With `h="z"`, a layer that writes h makes z, and need not know that another follows it."""
        before = self._now.renamed
        self._now.renamed = before | names
        yield
        self._now.renamed = before

    def plan(self, picture: Picture | None = None, checking: MarkingScheme | None = None) -> Plan:
        givens = tuple(each for each in self._now.quantities.values() if each.is_input)
        return Plan(givens, tuple(self._now.stages), picture, checking or MarkingScheme())

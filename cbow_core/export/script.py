"""A calculation as a short Python script. Its lines are the declared ones, and labels are only data."""

import inspect
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from cbow_core.base.messages import Message, msg
from cbow_core.calc.calculation import Calculation
from cbow_core.calc.fitting import demands
from cbow_core.calc.plan import Quantity, Stage

WIDTH = 100
INDENT = "    "
# A formula as people write it is used only while it keeps this precision, and its result stays this large.
PRECISION_BY_HAND, LEAST_BY_HAND = 1e-9, 1e-100


def render(calculation: Calculation, language: str, decimals: int) -> str:
    return Script(calculation, language).text()


class Script:
    """In NumPy. Each method gives paragraphs or lines."""

    imports = "import numpy as np"
    before_comparing: tuple[str, ...] = ()

    def __init__(self, calculation: Calculation, language: str) -> None:
        self.calculation, self.plan, self.language = calculation, calculation.plan, language
        # The example in view comes last.
        members = sorted(calculation.batch, key=lambda member: member.in_view)
        self.examples = [calculation.member_inputs(each.position) for each in members] or [calculation.inputs]
        self.by_hand = all(map(self._holds_by_hand, self.forward_passes()))
        results = (each.name for each in self.plan.tables if each.earns_mark)
        self.compared = [name for name in results if np.isfinite(calculation.arrays[name]).all()]
        self.labelled = next((name for name, axis in calculation.axes.items() if axis.variable), None)

    def forward_passes(self) -> Iterator[dict[str, Any]]:
        for example in self.examples:
            inputs = {**self.calculation.inputs, **example}
            yield inputs | self.plan.work(self.plan.forward, inputs)

    def _holds_by_hand(self, values: dict[str, Any]) -> bool:
        """Whether the formulas that people write give these numbers, or those of libraries are needed."""
        for each in self.plan.forward:
            if each.rule and each.rule.by_hand:
                with np.errstate(all="raise"):
                    try:
                        found = eval(each.rule.by_hand, {"np": np}, values)
                    except FloatingPointError:
                        return False
                is_tiny = np.any((found != 0) & (np.abs(found) < LEAST_BY_HAND))
                if is_tiny or not np.allclose(found, values[each.name], rtol=PRECISION_BY_HAND, atol=0):
                    return False
        return True

    def text(self) -> str:
        about = self.calculation.about
        if self.plan.updates:
            title = msg("One step of {variant}, from CBOW Lab.", variant=about.short_title or about.title)
        else:
            title = msg("{title}, from CBOW Lab.", title=about.title)
        paragraphs = [
            [self.comment(title), self.imports],
            # Below the first two lines, in which Python would look for the name of an encoding.
            [self.comment(msg("Lesson: {name}", name=repr(about.name)))] if about.name else [],
            *self.inputs(),
            *self.helpers(),
            *self.stages(),
            *self.comparison(),
        ]
        return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"

    def comment(self, text: Message) -> str:
        return f"# {text.render(self.language)}"

    def code(self, quantity: Quantity) -> str:
        return (
            quantity.rule.by_hand
            if self.by_hand and quantity.rule and quantity.rule.by_hand
            else quantity.source.text
        )

    def literal(self, quantity: Quantity, values: Any) -> str:
        """An input's numbers as code."""
        return f"np.array({numbers(values)})" if quantity.axes else numbers(values)

    @cached_property
    def needed(self) -> set[str]:
        """The names that lead to what is compared."""
        names = set(self.compared)
        for quantity in reversed(self.plan.tables):
            if quantity.name in names:
                names.update(
                    re.findall(r"(?<![\w.])\w+", self.code(quantity)), filter(None, [quantity.length_of])
                )
        return names

    def inputs(self) -> Iterator[list[str]]:
        """The labels, and the inputs that every example shares."""
        axes, values = self.calculation.axes.values(), self.calculation.inputs
        shared = [
            each
            for each in self.plan.givens
            if each.naming.editable or (each.name in self.needed and each.name not in self._set_later)
        ]
        yield [
            *(f"{axis.variable} = {_listed(map(repr, axis.labels))}" for axis in axes if axis.variable),
            *(f"{each.name} = {self.literal(each, values[each.name])}" for each in shared if not each.axes),
        ]
        for each in (each for each in shared if each.axes):
            about = msg("{matrix}: {layout}", matrix=each.symbol, layout=each.naming.layout or each.caption)
            yield [self.comment(about), f"{each.name} = {self.literal(each, values[each.name])}"]

    @cached_property
    def _of_an_example(self) -> list[Quantity]:
        """The lists of ids and of counts that say which example is worked."""
        lists = (each for each in self.plan.givens if len(each.axes) == 1 and each.kind in ("ids", "counts"))
        own = (each for each in lists if not each.naming.editable and each.name in self.examples[0])
        return [each for each in own if each.name in self.needed or self._names_labels(each)]

    @cached_property
    def _set_later(self) -> set[str]:
        lengths = (each for each in self.plan.givens if each.length_of)
        return {each.name for each in (*self._of_an_example, *lengths, *self._of_the_batch)}

    @cached_property
    def _of_the_batch(self) -> list[Quantity]:
        """Its size, and the sums over its other examples."""
        results = (each for stage in self.plan.stages if stage.lists_batch for each in stage.results)
        return [each for each in self.plan.operands(results) if each.is_input]

    def _names_labels(self, ids: Quantity) -> bool:
        axes = {axis for name, axis in demands(self.plan).ids if name == ids.name} | {ids.naming.indexes}
        return self.labelled is not None and self.labelled in axes

    def helpers(self) -> Iterator[list[str]]:
        calls = (each.library for each in self.plan.tables if each.name in self.needed)
        functions = [
            inspect.getsource(each) for each in dict.fromkeys(call.function for call in calls if call)
        ]
        if self.labelled and any(map(self._names_labels, self._of_an_example)):
            labels = self.calculation.axes[self.labelled].variable
            functions.append(f"def ids(*words):\n{INDENT}return [{labels}.index(word) for word in words]")
        if functions:
            yield ["", "\n\n\n".join(textwrap.dedent(each).strip() for each in functions), ""]
        if self._has_unused_branches():
            why = msg("np.where works out both of its branches, and NumPy would warn about the unused one.")
            yield [self.comment(why), 'np.seterr(divide="ignore", invalid="ignore")']

    def _has_unused_branches(self) -> bool:
        choices = (each for each in self.plan.tables if each.name in self.needed and each.rule)
        with np.errstate(divide="raise", invalid="raise", over="ignore"):
            try:
                for each in (each for each in choices if "np.where" in each.source.text):
                    eval(each.source.text, {"np": np}, self.calculation.arrays)
            except FloatingPointError:
                return True
        return False

    def example(self, inputs: Mapping[str, Any]) -> dict[str, str]:
        def written(each: Quantity) -> str:
            if each.kind != "ids":
                return self.literal(each, inputs[each.name].astype(int))
            if self.labelled and self._names_labels(each):
                labels = self.calculation.axes[self.labelled].labels
                return f"ids({', '.join(repr(labels[place]) for place in inputs[each.name])})"
            return repr(inputs[each.name].tolist())

        return {each.name: written(each) for each in self._of_an_example}

    def stages(self) -> Iterator[list[str]]:
        lengths = [
            f"{each.name} = len({each.length_of})"
            for each in self.plan.givens
            if each.length_of and each.name in self.needed
        ]
        if self.plan.has_batch:
            yield from self.batch(lengths)
        else:
            own = self.example(self.calculation.inputs)
            captions = {name: self.comment(self.plan.quantities[name].caption) for name in own}
            yield [*(f"{name} = {code}  {captions[name]}" for name, code in own.items()), *lengths]
            yield from self.both_passes()
        yield from self.update()

    def batch(self, lengths: list[str]) -> Iterator[list[str]]:
        """A loop, whose running sums take the place of the sums over the other examples."""
        rows = (f"{INDENT}({', '.join(self.example(each).values())})," for each in self.examples)
        sizes = (f"{each.name} = len(batch)" for each in self._of_the_batch if not each.naming.gathers)
        why = msg("The example in view comes last, so that its numbers are the ones left to compare.")
        yield [self.comment(why), "batch = [", *rows, "]", *sizes]
        sums = {
            each.name: rest.naming.gathers
            for each in self.plan.tables
            for rest in self.plan.operands([each])
            if rest.naming.gathers
        }
        yield [" = ".join([*sums, "0"])]
        first, *rest = filter(None, self.both_passes())
        loop = f"for {', '.join(each.name for each in self._of_an_example)} in batch:"
        yield [loop, *indented(lengths), *[""] * bool(lengths), *indented(first)]
        yield from map(indented, [*rest, [f"{total} += {own}" for total, own in sums.items()]])
        yield from (self.stage(each, left_out=sums) for each in self.plan.stages if each.lists_batch)

    def stage(self, stage: Stage, left_out: Iterable[str] = ()) -> list[str]:
        wanted = self.needed.difference(left_out)
        lines = [line for each in stage.quantities if each.name in wanted for line in self.lines(each)]
        return [self.comment(stage.title), *lines] if lines else []

    def lines(self, quantity: Quantity) -> list[str]:
        return [f"{quantity.name} = {self.code(quantity)}"]

    def phase(self, phase: str) -> Iterator[list[str]]:
        return (self.stage(each) for each in self.plan.stages if each.phase == phase and not each.lists_batch)

    def both_passes(self) -> Iterator[list[str]]:
        yield from self.phase("forward")
        yield from self.phase("backward")

    def update(self) -> Iterator[list[str]]:
        return self.phase("update")

    def comparison(self) -> Iterator[list[str]]:
        body = [
            *self.before_comparing,
            "np.testing.assert_allclose(mine, expected, rtol=1e-6, atol=1e-9, err_msg=name)",
            'print(f"{name} agrees:\\n{mine}")',
        ]
        yield ["", "def compare(name, mine, expected):", *indented(body), ""]
        why = msg("CBOW Lab's numbers for this step. The first that differs stops the script.")
        expected = {name: numbers(self.calculation.shown[name], "{:z.8g}") for name in self.compared}
        yield [self.comment(why), *(f'compare("{name}", {name}, {each})' for name, each in expected.items())]


def indented(lines: Iterable[str]) -> list[str]:
    return [INDENT + line for line in lines]


def numbers(values: Any, layout: str = "{!r}") -> str:
    values = np.asarray(values)
    if values.ndim == 2:
        rows = (textwrap.indent(numbers(row, layout), INDENT) for row in values)
        return "[\n" + "".join(f"{row},\n" for row in rows) + "]"
    return _listed(map(layout.format, values.tolist())) if values.ndim else layout.format(float(values))


def _listed(items: Iterable[str]) -> str:
    """A list, broken only between its items."""
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1] + item) > WIDTH - 2 * len(INDENT):
            lines.append("")
        lines[-1] += f"{item}, "
    if len(lines) == 1:
        return f"[{lines[0].removesuffix(', ')}]"
    return "\n".join(["[", *indented(map(str.rstrip, lines)), "]"])

"""A step as a short Python script. Its lines are the declared ones, and the lesson's words are only data."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import numpy as np

from cbow_core.base.messages import Message, msg
from cbow_core.calc.plan import Quantity, Stage
from cbow_core.lesson import Example
from cbow_core.models.word2vec.conventions import variant_name
from cbow_core.models.word2vec.step import Model
from cbow_core.models.word2vec.trace import Trace

WIDTH = 100
INDENT = "    "
# Past this score 1 − p has lost too many digits, and the script takes the forms that libraries use.
LARGEST_SCORE_BY_HAND = 15


def render(trace: Trace, language: str, decimals: int) -> str:
    return Script(trace, language).text()


class Script:
    """In NumPy. Each method gives paragraphs or lines."""

    imports = "import numpy as np"
    array = weights = "np.array({})"
    before_comparing: tuple[str, ...] = ()

    def __init__(self, trace: Trace, language: str) -> None:
        self.trace, self.plan, self.language = trace, trace.plan, language
        self.by_hand = all(np.all(np.abs(u) <= LARGEST_SCORE_BY_HAND) for u in trace.of_each_example("u"))
        left_out = [] if self.by_hand else ["exp_u", "exp_sum"]
        self.compared = [name for name in trace.main_quantities if name not in left_out]

    def text(self) -> str:
        lesson = self.trace.lesson
        title = msg(
            "One step of {variant}, from CBOW Lab.",
            variant=variant_name(lesson.architecture, lesson.objective),
        )
        paragraphs = [[self.comment(title), self.imports], *self.givens(), *self.step(), *self.comparison()]
        return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"

    def comment(self, text: Message) -> str:
        return f"# {text.render(self.language)}"

    def code(self, quantity: Quantity) -> str:
        assert quantity.rule
        return (self.by_hand and quantity.rule.by_hand) or quantity.rule.code

    @cached_property
    def needed(self) -> set[str]:
        """The names that lead to what is compared."""
        names = set(self.compared)
        for quantity in reversed(self.plan.tables):
            if quantity.rule and quantity.name in names:
                names.update(re.findall(r"(?<![\w.])\w+", self.code(quantity)))
        return names

    def givens(self) -> Iterator[list[str]]:
        lesson = self.trace.lesson
        yield [f"vocabulary = {_listed(map(repr, lesson.vocabulary))}", f"rate = {lesson.learning_rate!r}"]
        for parameter in lesson.parameters:
            about = msg("{matrix}: {layout}", matrix=parameter.symbol, layout=parameter.layout)
            values = _numbers(self.trace.arrays[parameter.name])
            yield [self.comment(about), f"{parameter.name} = {self.weights.format(values)}"]
        yield ["", "def ids(*words):", f"{INDENT}return [vocabulary.index(word) for word in words]", ""]

    def example(self, example: Example) -> dict[str, str]:
        """What differs from one example to the next."""
        lesson = self.trace.lesson

        def ids(words: Iterable[str]) -> str:
            return f"ids({', '.join(map(repr, words))})"

        parts = {"context": ids(example.context), "target": ids([example.target])}
        if "scored" in (givens := self._model.scored(example, lesson.draw)):
            scored = givens["scored"].tolist()
            of_words = self.plan.quantities["w_out"].axes[1] == "word"
            parts["scored"] = ids(lesson.vocabulary[each] for each in scored) if of_words else repr(scored)
            parts["y"] = self.array.format(givens["y"].astype(int).tolist())
        return parts

    @cached_property
    def _model(self) -> Model:
        return Model(self.trace.lesson)

    def step(self) -> Iterator[list[str]]:
        own = self.example(self.trace.example)
        count = ["C = len(context)"] * ("C" in self.needed)
        if not self.plan.has_batch:
            captions = {name: self.comment(self.plan.quantities[name].caption) for name in own}
            yield [*(f"{name} = {code}  {captions[name]}" for name, code in own.items()), *count]
            yield from self.both_passes()
        else:
            others = [
                self.example(self.trace.lesson.all_examples[position]) for position in self.trace.others
            ]
            rows = (f"{INDENT}({', '.join(each.values())})," for each in [*others, own])
            why = msg("The example in view comes last, so that its numbers are the ones left to compare.")
            yield [self.comment(why), "batch = [", *rows, "]", "B = len(batch)"]
            summed = [each.naming.gathers for each in self.plan.givens if each.naming.gathers]
            yield [" = ".join([*(f"sum_{name}" for name in summed), "0"])]
            first, *rest = filter(None, self.both_passes())
            yield [f"for {', '.join(own)} in batch:", *indented(count), *[""] * len(count), *indented(first)]
            yield from map(indented, [*rest, [f"sum_{name} += {name}" for name in summed]])
            yield from (self.stage(each, "mean_") for each in self.plan.stages if each.lists_batch)
        yield from self.update()

    def stage(self, stage: Stage, prefix: str = "") -> list[str]:
        wanted = (
            each for each in stage.quantities if each.name in self.needed and each.name.startswith(prefix)
        )
        lines = [line for each in wanted for line in self.lines(each)]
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
        expected = {name: _numbers(self.trace.shown[name], "{:z.8g}") for name in self.compared}
        yield [self.comment(why), *(f'compare("{name}", {name}, {each})' for name, each in expected.items())]


def indented(lines: Iterable[str]) -> list[str]:
    return [INDENT + line for line in lines]


def _numbers(values: Any, layout: str = "{!r}") -> str:
    values = np.asarray(values)
    if values.ndim == 2:
        rows = (textwrap.indent(_numbers(row, layout), INDENT) for row in values)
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

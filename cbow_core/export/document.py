"""A calculation as a document that belongs to no format. Every text in it is plain and translated."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from cbow_core.base import limits
from cbow_core.base.diagram import Diagram, Role
from cbow_core.base.messages import Message, excerpt, msg, translate
from cbow_core.base.numerals import DEFAULT_DECIMALS, format_number
from cbow_core.calc import cells
from cbow_core.calc.calculation import Calculation
from cbow_core.calc.cells import Applied, Ref
from cbow_core.calc.notation import plain_symbol
from cbow_core.calc.plan import OUTCOME_TITLE, Phase, Quantity, Stage
from cbow_core.export.diagrams import fit_to_page
from cbow_core.export.tables import Label, Table

# A vector up to this long has every cell's arithmetic written out; anything else, one cell's.
FULLY_WORKED = 5
LONGEST_LABEL = 30
LISTED_OF_A_BATCH = 50
# Weights typed with up to this many decimals are shown in full, so that the step can be worked from them.
TYPED_DECIMALS = 6

# A subscript in one of our symbols, such as W_in or d_k. What stands in square brackets is a person's word.
SUBSCRIPT = re.compile(r"(?:(?<=[A-Z])|(?<=\b[a-z]))_([A-Za-z]+|\d+)(?![^[]*\])")
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ufffe\uffff]")


@dataclass(frozen=True)
class Fact:
    name: str
    value: str  # it may have several lines
    role: Role | None = None
    link: str | None = None


@dataclass(frozen=True)
class Section:
    title: str = ""
    number: int | None = None
    why: str = ""
    formula: str = ""  # TeX
    diagram: Diagram | None = None
    tables: Sequence[Table] = ()
    arithmetic: Sequence[str] = ()
    remarks: Sequence[str] = ()
    # The formula again in a course's symbols, and the words that introduce it.
    course_formula: str = ""
    course_label: str = ""


@dataclass(frozen=True)
class Part:
    title: str
    sections: Sequence[Section]
    phase: Phase | None = None


@dataclass(frozen=True)
class Document:
    title: str
    language: str
    facts: Sequence[Fact]
    parts: Sequence[Part]
    compact: bool = False  # set close, to save paper


def printable(text: str) -> str:
    """Without the control characters that a terminal would obey, or that XML cannot hold."""
    return _UNPRINTABLE.sub("\ufffd", text)


def solved_step(calculation: Calculation, language: str = "en", decimals: int = DEFAULT_DECIMALS) -> Document:
    """The calculation with all its results, their arithmetic and the outcome."""
    document = _Author(calculation, language, decimals, with_results=True).document(asides=False)
    if not (calculation.plan.updates and calculation.headline):
        return document
    return replace(document, parts=[*document.parts, outcome_part(calculation, language, decimals)])


def blank_step(
    calculation: Calculation, language: str = "en", decimals: int = DEFAULT_DECIMALS, asides: bool = False
) -> Document:
    """The calculation with its result cells blank, and nothing else that depends on the inputs."""
    return _Author(calculation, language, decimals, with_results=False).document(asides)


@dataclass
class _Author:
    calculation: Calculation
    language: str
    decimals: int
    with_results: bool

    def say(self, text: Message | str) -> str:
        return printable(translate(text, self.language))

    def document(self, asides: bool) -> Document:
        plan, about = self.calculation.plan, self.calculation.about
        start = [plan.quantities[name] for name in plan.editable]
        parts = [Part(self.say(about.inputs_title), [Section(tables=self.tables(start))])] if start else []
        sections = list(self.sections(start, asides))
        for phase, heading in plan.phases.items():
            own = [each for stage, each in sections if stage.phase == phase]
            parts.append(Part(self.say(heading), own, phase))
        facts = [Fact(self.say(name), self.say(value), role) for name, value, role in about.facts]
        if about.notation:
            facts.append(Fact(self.say(msg("Course")), self.say(about.notation.title)))
        title = msg("{name}: {title}", name=" ".join(about.name.split()), title=about.title)
        return Document(self.say(title if about.name else about.title), self.language, facts, parts)

    def sections(self, start: list[Quantity], asides: bool) -> Iterator[tuple[Stage, Section]]:
        plan = self.calculation.plan
        seen = set(start)
        for number, stage in enumerate(plan.stages, 1):
            # A given, such as the word counts, is shown where it is first used.
            operands = plan.operands(stage.results)
            givens = [each for each in operands if each.is_input and each.kind != "ids" and each not in seen]
            seen.update(givens)
            may_remark = self.with_results or stage.sets_the_problem
            remarks = stage.remarks(self.calculation) if stage.remarks and may_remark else []
            remarks += self.batch() if stage.lists_batch else []
            section = Section(
                title=self.say(stage.title),
                number=number,
                why=self.say(stage.why),
                formula=stage.formula,
                course_formula=self.calculation.course_formula(stage),
                course_label=self.say(msg("In the course's symbols:")),
                diagram=self.diagram(stage.diagram(self.calculation)) if stage.diagram else None,
                tables=self.tables([*givens, *stage.results]),
                arithmetic=self.arithmetic(stage.results),
                remarks=[self.say(remark) for remark in remarks],
            )
            yield stage, section
            if stage.aside_title and (asides or self.is_needed(stage.aside)):
                tables, arithmetic = self.tables(stage.aside), self.arithmetic(stage.aside)
                yield stage, Section(why=self.say(stage.aside_title), tables=tables, arithmetic=arithmetic)

    def batch(self) -> Iterator[Message]:
        for each in self.calculation.batch[:LISTED_OF_A_BATCH]:
            words = each.description
            worked = msg(
                "{example}, loss {loss}", example=words, loss=format_number(each.loss, self.decimals)
            )
            yield worked if self.with_results else words
        if (more := len(self.calculation.batch) - LISTED_OF_A_BATCH) > 0:
            yield msg("… and {count:,} more examples", count=more)

    def is_needed(self, aside: Sequence[Quantity]) -> bool:
        """Whether the numbers are so extreme that the step itself is worked from the aside."""
        results = (each.name for stage in self.calculation.plan.stages for each in stage.results if each.rule)
        used = {name for result in results for name in cells.operand_names(self.calculation.pattern(result))}
        return any(quantity.name in used for quantity in aside)

    def tables(self, quantities: Sequence[Quantity]) -> list[Table]:
        return [self.table(quantity) for quantity in quantities]

    def table(self, quantity: Quantity) -> Table:
        values = np.atleast_2d(self.calculation.shown[quantity.name])
        decimals = self.calculation.decimals(quantity.name, self.decimals)
        if quantity.is_input and np.array_equal(values, values.round(TYPED_DECIMALS)):
            decimals = limits.DECIMALS
        if not quantity.is_input and not self.with_results:
            texts = [[""] * len(row) for row in values]
        else:
            texts = [[format_number(value, decimals) for value in row] for row in values.tolist()]
        sides = [
            [Label(self.label(text), axis.roles.get(place)) for place, text in enumerate(axis.labels)]
            for axis in self.calculation.axes_of(quantity.name)
        ]
        rows, columns = [[], [], *sides][-2:]
        return Table(quantity.name, quantity.symbol, self.say(self.caption(quantity)), rows, columns, texts)

    def caption(self, quantity: Quantity) -> Message:
        notation = self.calculation.about.notation
        symbol = plain_symbol(notation, quantity.name) if notation else ""
        if symbol in ("", quantity.symbol):
            return quantity.caption
        return msg("{caption} (in the course: {symbol})", caption=quantity.caption, symbol=symbol)

    def label(self, text: Message | str) -> str:
        return excerpt(self.say(text).replace("\n", " "), LONGEST_LABEL)

    def arithmetic(self, quantities: Sequence[Quantity]) -> list[str]:
        """The working of each result that is more than a look-up or a count."""
        lines, counts = [], self.calculation.plan.counts
        for quantity in (
            each for each in quantities if self.with_results and each.rule and each.name not in counts
        ):
            values = self.calculation.shown[quantity.name]
            in_full = values.ndim < 2 and values.size <= FULLY_WORKED
            for at in (
                np.ndindex(values.shape) if in_full else [self.calculation.featured_cell(quantity.name)]
            ):
                cell = Ref(quantity.name, at)
                if isinstance(self.calculation.expression(cell), Applied):
                    lines.append(
                        self.say(self.calculation.arithmetic(cell, self.decimals)).replace("\n", " ")
                    )
        return lines

    def diagram(self, diagram: Diagram) -> Diagram:
        """The diagram with each value written into its label, as a second line."""

        def lines(label: Message | str, value: float | None) -> str:
            is_shown = self.with_results and value is not None
            return self.label(label) + (f"\n{format_number(value or 0, self.decimals)}" if is_shown else "")

        nodes = tuple(replace(node, label=lines(node.label, node.value)) for node in diagram.nodes)
        links = tuple(replace(link, label=lines(link.label, link.value)) for link in diagram.links)
        return fit_to_page(replace(diagram, nodes=nodes, links=links))


def outcome_part(calculation: Calculation, language: str, decimals: int) -> Part:
    """The headline's numbers before and after the update."""
    author = _Author(calculation, language, decimals, with_results=True)
    compared = calculation.outcome(decimals)
    table = Table(
        name="outcome",
        symbol="",
        caption=author.say(calculation.about.outcome_caption),
        rows=[Label(author.label(each.label)) for each in compared],
        columns=[Label(author.say(each)) for each in (msg("before"), msg("after"))],
        cells=[[each.before, each.after] for each in compared],
    )
    why = author.say(calculation.plan.outcome_why)
    return Part(author.say(OUTCOME_TITLE), [Section(why=why, tables=[table])])

"""A worked step as a document that belongs to no format. Every text in it is plain and translated."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from cbow_core.base import limits
from cbow_core.base.diagram import Diagram, Role
from cbow_core.base.messages import Message, excerpt, msg, translate
from cbow_core.base.numerals import DEFAULT_DECIMALS, format_number
from cbow_core.calc import cells
from cbow_core.calc.cells import Applied, Ref
from cbow_core.calc.plan import OUTCOME_TITLE, PHASE_TITLES, Quantity, Stage
from cbow_core.export.diagrams import fit_to_page
from cbow_core.export.tables import Label, Table
from cbow_core.models.word2vec.conventions import CONVENTIONS, additions
from cbow_core.models.word2vec.trace import Trace

# A vector up to this long has every cell's arithmetic written out; anything else, one cell's.
FULLY_WORKED = 5
LONGEST_LABEL = 30
LISTED_OF_A_BATCH = 50
# Weights typed with up to this many decimals are shown in full, so that the step can be worked from them.
TYPED_DECIMALS = 6

# A subscript in one of our symbols, such as W_in. What stands in square brackets is a person's word.
SUBSCRIPT = re.compile(r"(?:(?<=[A-Z])|(?<=\bb))_([a-z]+)(?![^[]*\])")
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ufffe\uffff]")

VARIANT_NAMES = {
    "cbow": msg("CBOW"),
    "skipgram": msg("skip-gram"),
    "softmax": msg("softmax"),
    "negative_sampling": msg("negative sampling"),
    "hierarchical_softmax": msg("hierarchical softmax"),
}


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


@dataclass(frozen=True)
class Part:
    title: str
    sections: Sequence[Section]


@dataclass(frozen=True)
class Document:
    title: str
    language: str
    facts: Sequence[Fact]
    parts: Sequence[Part]
    compact: bool = False  # set close, to save paper


def worked_step(trace: Trace, language: str = "en", decimals: int = DEFAULT_DECIMALS) -> Document:
    """The step with all its results, their arithmetic and the outcome."""
    author = _Author(trace, language, decimals, with_results=True)
    document = author.document(asides=False)
    return replace(document, parts=[*document.parts, author.outcome()])


def blank_step(
    trace: Trace, language: str = "en", decimals: int = DEFAULT_DECIMALS, asides: bool = False
) -> Document:
    """The step with its result cells blank, and nothing else that depends on the weights."""
    return _Author(trace, language, decimals, with_results=False).document(asides)


@dataclass
class _Author:
    trace: Trace
    language: str
    decimals: int
    with_results: bool

    def say(self, text: Message | str) -> str:
        return _UNPRINTABLE.sub("\ufffd", translate(text, self.language))

    def document(self, asides: bool) -> Document:
        trace, lesson = self.trace, self.trace.lesson
        start = [trace.plan.quantities[name] for name in (*trace.plan.weights, "rate")]
        parts = [Part(self.say(msg("The weights before the step")), [Section(tables=self.tables(start))])]
        sections = list(self.sections(start, asides))
        for phase, heading in PHASE_TITLES.items():
            parts.append(Part(self.say(heading), [each for stage, each in sections if stage.phase == phase]))
        title = msg(
            "One step of {architecture} with {objective}",
            architecture=VARIANT_NAMES[lesson.architecture],
            objective=VARIANT_NAMES[lesson.objective],
        )
        return Document(self.say(title), self.language, self.facts(), parts)

    def facts(self) -> list[Fact]:
        lesson, example = self.trace.lesson, self.trace.example
        lines = (" ".join(line.split()) for line in lesson.text.splitlines())
        is_from_text = not (lesson.examples or lesson.what_if)
        stream = (
            [CONVENTIONS["boundaries"]["none"].name] if is_from_text and lesson.boundaries == "none" else []
        )
        facts: list[tuple[Message, Message | str, Role | None]] = [
            (msg("Text"), "\n".join(filter(None, lines)), None),
            (msg("Window"), msg("{count} on each side", count=lesson.window) if is_from_text else "", None),
            (msg("Model"), " · ".join(map(self.say, [*additions(lesson), *stream])), None),
            (msg("Context words"), " · ".join(example.context), "context"),
            (msg("Target word"), example.target, "target"),
            (
                msg("Size"),
                msg("vocabulary {words}, dimension {dim}", words=len(lesson.vocabulary), dim=lesson.dim),
                None,
            ),
        ]
        return [Fact(self.say(name), self.say(value), role) for name, value, role in facts if value]

    def sections(self, start: list[Quantity], asides: bool) -> Iterator[tuple[Stage, Section]]:
        plan = self.trace.plan
        seen = set(start)
        for number, stage in enumerate(plan.stages, 1):
            # A given, such as the word counts, is shown where it is first used.
            operands = plan.operands(stage.results)
            givens = [each for each in operands if not each.rule and each.kind != "ids" and each not in seen]
            seen.update(givens)
            may_remark = self.with_results or stage.sets_the_problem
            remarks = stage.remarks(self.trace) if stage.remarks and may_remark else []
            remarks += self.batch() if stage.lists_batch else []
            section = Section(
                title=self.say(stage.title),
                number=number,
                why=self.say(stage.why),
                formula=stage.formula,
                diagram=self.diagram(stage.diagram(self.trace)) if stage.diagram else None,
                tables=self.tables([*givens, *stage.results]),
                arithmetic=self.arithmetic(stage.results),
                remarks=[self.say(remark) for remark in remarks],
            )
            yield stage, section
            if stage.aside_title and (asides or self.is_needed(stage.aside)):
                tables, arithmetic = self.tables(stage.aside), self.arithmetic(stage.aside)
                yield stage, Section(why=self.say(stage.aside_title), tables=tables, arithmetic=arithmetic)

    def batch(self) -> Iterator[Message]:
        for each in self.trace.batch[:LISTED_OF_A_BATCH]:
            words = each.description
            worked = msg(
                "{example}, loss {loss}", example=words, loss=format_number(each.loss, self.decimals)
            )
            yield worked if self.with_results else words
        if (more := len(self.trace.batch) - LISTED_OF_A_BATCH) > 0:
            yield msg("… and {count:,} more examples", count=more)

    def is_needed(self, aside: Sequence[Quantity]) -> bool:
        """Whether the numbers are so extreme that the step itself is worked from the aside."""
        results = (result.name for stage in self.trace.plan.stages for result in stage.results)
        used = {name for result in results for name in cells.operand_names(self.trace.pattern(result))}
        return any(quantity.name in used for quantity in aside)

    def tables(self, quantities: Sequence[Quantity]) -> list[Table]:
        return [self.table(quantity) for quantity in quantities]

    def table(self, quantity: Quantity) -> Table:
        values = np.atleast_2d(self.trace.shown[quantity.name])
        decimals = self.trace.decimals(quantity.name, self.decimals)
        if not quantity.rule and np.array_equal(values, values.round(TYPED_DECIMALS)):
            decimals = limits.DECIMALS
        if quantity.rule and not self.with_results:
            texts = [[""] * len(row) for row in values]
        else:
            texts = [[format_number(value, decimals) for value in row] for row in values.tolist()]
        sides = [
            [Label(self.label(text), axis.roles.get(place)) for place, text in enumerate(axis.labels)]
            for axis in self.trace.axes_of(quantity.name)
        ]
        rows, columns = [[], [], *sides][-2:]
        return Table(quantity.name, quantity.symbol, self.say(quantity.caption), rows, columns, texts)

    def label(self, text: Message | str) -> str:
        return excerpt(self.say(text).replace("\n", " "), LONGEST_LABEL)

    def arithmetic(self, quantities: Sequence[Quantity]) -> list[str]:
        """The working of each result that is more than a look-up or a count."""
        lines = []
        for quantity in (each for each in quantities if self.with_results and each.kind != "counts"):
            values = self.trace.shown[quantity.name]
            in_full = values.ndim < 2 and values.size <= FULLY_WORKED
            for at in np.ndindex(values.shape) if in_full else [self.trace.telling_cell(quantity.name)]:
                cell = Ref(quantity.name, at)
                if isinstance(self.trace.expression(cell), Applied):
                    lines.append(self.say(self.trace.arithmetic(cell, self.decimals)).replace("\n", " "))
        return lines

    def diagram(self, diagram: Diagram) -> Diagram:
        """The diagram with each value written into its label, as a second line."""

        def lines(label: Message | str, value: float | None) -> str:
            is_shown = self.with_results and value is not None
            return self.label(label) + (f"\n{format_number(value or 0, self.decimals)}" if is_shown else "")

        nodes = tuple(replace(node, label=lines(node.label, node.value)) for node in diagram.nodes)
        links = tuple(replace(link, label=lines(link.label, link.value)) for link in diagram.links)
        return fit_to_page(replace(diagram, nodes=nodes, links=links))

    def outcome(self) -> Part:
        compared = self.trace.outcome(self.decimals)
        rows = [Label(self.label(each.label)) for each in compared]
        table = outcome_table(rows, [[each.before, each.after] for each in compared], self.language)
        return Part(
            self.say(OUTCOME_TITLE), [Section(why=self.say(self.trace.plan.outcome_why), tables=[table])]
        )


def outcome_table(rows: Sequence[Label], texts: Sequence[Sequence[str]], language: str) -> Table:
    columns = [Label(each.render(language)) for each in (msg("before"), msg("after"))]
    return Table("outcome", "", msg("loss and probability").render(language), rows, columns, texts)

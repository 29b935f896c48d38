"""A Calculation as the content of the sheet.

With `as_program`, a calculation goes as a program, and the browser computes its numbers. Otherwise it goes as
finished texts, so that a page can choose which of them to send.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np

from cbow_core.base.diagram import Diagram
from cbow_core.base.messages import translate
from cbow_core.base.numerals import DEFAULT_DECIMALS, format_number
from cbow_core.calc import cells
from cbow_core.calc.calculation import Calculation
from cbow_core.calc.plan import OUTCOME_TITLE, Plan, Quantity
from cbow_core.export.mathml import mathml
from cbow_core.export.sheet.folding import axis_view
from cbow_core.export.sheet.picture import concerned, picture_content
from cbow_core.export.sheet.program import flat, pattern_json, program_content, steering_inputs
from cbow_core.export.sheet.rows import working_rows

MEMBERS_LISTED = 10

_NOTATION = {name: spelling._asdict() for name, spelling in cells.PLAIN.items()}


@dataclass(frozen=True)
class Viewing:
    """The choices that shape a sheet and are no part of its calculation."""

    language: str = "en"
    decimals: int = DEFAULT_DECIMALS
    # The block of each long axis that is unfolded.
    unfolded: Mapping[str, int] = field(default_factory=dict)


def whole_content(calculation: Calculation, viewing: Viewing) -> dict[str, Any]:
    """What web/sheet/layout.js needs: the picture, every stage, and the program that fills them in."""
    notes = {
        name: {",".join(map(str, at)): reason for at, reason in marks.items()}
        for name, marks in calculation.marks.items()
    }
    about = calculation.about
    return {
        **sheet_content(calculation, viewing, as_program=True),
        **stages_content(calculation, viewing),
        "notes": notes,
        "about": {"title": about.name or about.title, "facts": [fact._asdict() for fact in about.facts]},
    }


def sheet_content(
    calculation: Calculation, viewing: Viewing, names: Iterable[str] | None = None, as_program: bool = False
) -> dict[str, Any]:
    """What web/sheet/sheet.js needs: the editable tables, and those of the named quantities, or of all."""
    plan, notation = calculation.plan, calculation.about.notation
    axes = {
        name: axis_view(name, axis, viewing.unfolded.get(name)) for name, axis in calculation.axes.items()
    }

    def tables(names: Iterable[str]) -> dict[str, Any]:
        return {
            each.name: {"axes": each.axes}
            | ({} if as_program else _numbers(calculation, viewing, each.name, axes))
            for each in map(plan.quantities.__getitem__, names)
            if each.kind != "ids"
        }

    # Only the browser can work on from a result that is typed over.
    editable = plan.changeable if as_program else plan.editable
    return {
        "axes": axes,
        "quantities": _quantities(plan, viewing.language),
        "inCourse": notation and notation._asdict() | {"symbols": dict(notation.symbols)},
        "decimals": viewing.decimals,
        "weights": tables(name for name in editable if plan.quantities[name].axes),
        "tables": tables(plan.quantities if names is None else names),
        "ids": {name: flat(calculation.inputs[name]) for name in steering_inputs(plan)},
        "notation": _NOTATION,
        "program": program_content(calculation) if as_program else None,
        "headline": [{"label": label, **cell._asdict()} for label, cell in calculation.headline.items()],
        "picture": picture_content(plan),
    }


def stages_content(calculation: Calculation, viewing: Viewing) -> dict[str, Any]:
    """What web/sheet/stage.js needs beside the sheet's content."""
    plan, language = calculation.plan, viewing.language
    stages = [
        dict(
            fixed,
            courseFormula=(tex := calculation.course_formula(stage)) and mathml(tex),
            remarks=[each.render(language) for each in stage.remarks(calculation)] if stage.remarks else [],
            diagram=_diagram(viewing, stage.diagram(calculation)) if stage.diagram else None,
            drawn=calculation.axes[stage.draws].labels if stage.draws else None,
            members=_members(calculation, viewing) if stage.lists_batch else None,
        )
        for stage, fixed in zip(plan.stages, _stages(plan, language), strict=True)
    ]
    outcome = {"title": OUTCOME_TITLE, "why": plan.outcome_why, "rows": [], "ofBatch": plan.has_batch}
    return {"stages": stages, "outcome": outcome if plan.updates else None}


def _members(calculation: Calculation, viewing: Viewing) -> dict[str, Any]:
    """The block of the batch's examples that holds the one in view."""
    batch = calculation.batch
    in_view = next(place for place, each in enumerate(batch) if each.in_view)
    start = in_view // MEMBERS_LISTED * MEMBERS_LISTED
    examples = [
        {
            "position": each.position,
            "parts": dict(each.data),
            "loss": format_number(each.loss, viewing.decimals),
        }
        for each in batch[start : start + MEMBERS_LISTED]
    ]
    return {
        "first": batch[0].position,
        "count": len(batch),
        "inView": batch[in_view].position,
        "loss": calculation.plan.example_loss,
        "examples": examples,
    }


def _numbers(calculation: Calculation, viewing: Viewing, name: str, axes: dict[str, Any]) -> dict[str, Any]:
    quantity, decimals = calculation.plan.quantities[name], calculation.decimals(name, viewing.decimals)
    values = flat(calculation.shown[name][np.ix_(*(axes[axis]["places"] for axis in quantity.axes))])
    table: dict[str, Any] = {"text": [format_number(value, decimals) for value in values]}
    if name in calculation.plan.editable:
        table["exact"] = values
    if quantity.rule:
        table["pattern"] = pattern_json(calculation.pattern(name))
    return table


@cache
def _quantities(plan: Plan, language: str) -> dict[str, Any]:
    return {
        name: {
            "symbol": quantity.symbol,
            "caption": quantity.caption.render(language),
            "axes": quantity.axes,
            "kind": quantity.kind,
            "purpose": quantity.naming.purpose,
            "editable": quantity.naming.editable and quantity.naming.editable._asdict(),
            "gradientOf": quantity.gradient_of,
            "turnsWith": _turns_with(plan, quantity),
        }
        for name, quantity in plan.quantities.items()
    }


def _turns_with(plan: Plan, quantity: Quantity) -> str | None:
    """The editable matrix that a table is laid out like: its gradient, say, or some of its rows."""
    if quantity.name in plan.changeable:
        return quantity.name if len(quantity.axes) == 2 else None
    for name in plan.changeable:
        axes = plan.quantities[name].axes
        if len(axes) == len(quantity.axes) == 2 and any(map(str.__eq__, axes, quantity.axes)):
            return name
    return None


@cache
def _stages(plan: Plan, language: str) -> list[dict[str, Any]]:
    return [
        {
            "name": stage.name,
            "phase": stage.phase,
            "phaseTitle": plan.phases[stage.phase].render(language),
            "title": stage.title.render(language),
            "why": stage.why.render(language),
            "formula": mathml(stage.formula),
            "code": stage.code,
            "concerns": concerned(plan, stage),
            "setsTheProblem": stage.sets_the_problem,
            "rows": working_rows(stage.results),
            "asideRows": working_rows(stage.aside),
            "results": [quantity.name for quantity in stage.results],
            "aside": [quantity.name for quantity in stage.aside],
            "asideTitle": stage.aside_title and stage.aside_title.render(language),
        }
        for stage in plan.stages
    ]


def _diagram(viewing: Viewing, diagram: Diagram) -> dict[str, Any]:
    def drawn(part: Any) -> dict[str, Any]:
        value = "" if part.value is None else format_number(part.value, viewing.decimals)
        return {**vars(part), "label": translate(part.label, viewing.language), "value": value}

    nodes, links = list(map(drawn, diagram.nodes)), list(map(drawn, diagram.links))
    return dict(vars(diagram), title=diagram.title.render(viewing.language), nodes=nodes, links=links)

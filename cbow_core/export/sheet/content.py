"""A Trace as the content of the sheet."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

import numpy as np

from cbow_core.base import limits
from cbow_core.base.diagram import Diagram
from cbow_core.base.messages import Message, msg, translate
from cbow_core.base.numerals import format_number
from cbow_core.calc import cells
from cbow_core.calc.calculation import Calculation
from cbow_core.calc.plan import OUTCOME_TITLE, PHASE_TITLES, Plan
from cbow_core.export.mathml import mathml
from cbow_core.export.sheet.folding import ROOMY, axis_views
from cbow_core.export.sheet.notation import course_content, quantities_content
from cbow_core.export.sheet.program import program_content, spelt
from cbow_core.export.sheet.rows import working_rows
from cbow_core.export.sheet.viewing import Viewing
from cbow_core.models.word2vec.network import network_diagram
from cbow_core.models.word2vec.trace import Trace

MEMBERS_LISTED = 10

_NOTATION = {name: spelling._asdict() for name, spelling in cells.PLAIN.items()}
_LIMITS = {"weight": limits.WEIGHT, "rate": limits.LEARNING_RATE}


def sheet_content(
    trace: Trace, viewing: Viewing, names: Iterable[str] | None = None, held: bool = False
) -> dict[str, Any]:
    """What web/sheet/sheet.js needs: the editable weights, and the named quantities' tables, or all.

    A step that is `held` goes as a program, and web/sheet/filling.js fills in its tables.
    """
    quantities, axes = trace.plan.quantities, axis_views(trace, viewing.unfolded)
    names = [name for name in (quantities if names is None else names) if quantities[name].kind != "ids"]

    def table(name: str, prefix: str = "") -> dict[str, Any]:
        keys = [prefix + axis for axis in quantities[name].axes]
        return {"axes": keys} | ({} if held else _numbers(trace, viewing, name, [axes[key] for key in keys]))

    weights = {name: table(name, ROOMY) for name in trace.plan.weights}
    return {
        "axes": axes,
        "quantities": quantities_content(trace.plan, viewing.language),
        "inCourse": course_content(viewing.course, trace.lesson),
        "decimals": viewing.decimals,
        "limits": _LIMITS,
        "weights": weights,
        "tables": {name: table(name) for name in names},
        "ids": {name: trace.inputs[name].tolist() for name in quantities if _steers(trace, name)},
        "notation": _NOTATION,
        "program": program_content(trace) if held else None,
        "headline": _headline(trace, viewing, held),
    }


def stages_content(trace: Trace, viewing: Viewing, held: bool = False) -> dict[str, Any]:
    """What web/sheet/stage.js needs beside the sheet's content."""
    language = viewing.language
    stages = [
        dict(
            fixed,
            remarks=[remark.render(language) for remark in stage.remarks(trace)] if stage.remarks else [],
            diagram=_diagram(viewing, stage.diagram(trace)) if stage.diagram else None,
            drawn=trace.axes[stage.draws].labels if stage.draws else None,
            members=_members(viewing, trace) if stage.lists_batch else None,
        )
        for stage, fixed in zip(trace.plan.stages, _stages(trace.plan, language), strict=True)
    ]
    rows = () if held else trace.outcome(viewing.decimals)
    outcome = {
        "title": OUTCOME_TITLE,
        "why": trace.plan.outcome_why,
        "rows": [[_called(trace, label), *numbers] for label, *numbers in rows],
        "ofBatch": trace.plan.has_batch,
    }
    return {"stages": stages, "outcome": outcome, "network": _network(network_diagram(trace), language)}


def worked_content(worked: Calculation, viewing: Viewing) -> dict[str, Any]:
    """The stages of a calculation that has nothing to edit, such as a cosine."""
    plan, axes = worked.plan, axis_views(worked, viewing.unfolded)
    return {
        "axes": axes,
        "quantities": quantities_content(plan, viewing.language),
        "weights": {},
        "tables": {
            name: {"axes": each.axes} | _numbers(worked, viewing, name, [axes[axis] for axis in each.axes])
            for name, each in plan.quantities.items()
        },
        "notation": _NOTATION,
        "stages": [stage | {"remarks": []} for stage in _stages(plan, viewing.language)],
    }


def marks_content(trace: Trace) -> dict[str, Any]:
    """The cells that deserve a second look, each with the reason."""
    notes = {
        name: {",".join(map(str, at)): reason for at, reason in marks.items()}
        for name, marks in trace.marks.items()
    }
    return {"notes": notes}


def _headline(trace: Trace, viewing: Viewing, held: bool) -> list[dict[str, Any]]:
    """For a step that is held, NumPy's own values, which the browser checks its work against."""

    def number(cell: cells.Ref) -> dict[str, Any]:
        if not held:
            return {"text": trace.text(cell, viewing.decimals)}
        values = trace.forward if cell.name in trace.forward else trace.arrays
        return {"value": float(values[cell.name][cell.at])}

    return [
        {"label": _called(trace, label), **cell._asdict(), **number(cell)}
        for label, cell in trace.headline.items()
    ]


def _called(trace: Trace, label: str) -> Message | str:
    """A loss goes by its name in words."""
    names = {trace.plan.loss: msg("mean loss"), "loss": msg("loss")}
    return names.get(trace.headline[label].name, label)


def _members(viewing: Viewing, trace: Trace) -> dict[str, Any]:
    """The block of the batch's examples that holds the one in view."""
    batch = trace.batch
    start = next(place for place, each in enumerate(batch) if each.in_view) // MEMBERS_LISTED * MEMBERS_LISTED
    examples = [
        {
            "position": each.position,
            "context": each.example.context,
            "target": each.example.target,
            "loss": format_number(each.loss, viewing.decimals),
        }
        for each in batch[start : start + MEMBERS_LISTED]
    ]
    return {"first": batch[0].position, "count": len(batch), "examples": examples}


def _steers(trace: Trace, name: str) -> bool:
    """Whether a pattern may read this quantity to find out which cells it uses."""
    quantity = trace.plan.quantities[name]
    return quantity.rule is None and quantity.kind in ("ids", "counts") and len(quantity.axes) == 1


def _numbers(worked: Calculation, viewing: Viewing, name: str, sides: list[dict[str, Any]]) -> dict[str, Any]:
    quantity = worked.plan.quantities[name]
    part = np.ix_(*(side["places"] for side in sides))
    decimals = worked.decimals(name, viewing.decimals)

    def texts(name: str) -> list[str]:
        return [format_number(value, decimals) for value in worked.shown[name][part].ravel().tolist()]

    table: dict[str, Any] = {"text": texts(name)}
    if name in worked.plan.weights:
        table["exact"] = worked.shown[name][part].ravel().tolist()
    if quantity.rule:
        table |= {"pattern": spelt(worked.pattern(name)), "telling": worked.telling_cell(name)}
    if quantity.replaces:
        moved = worked.shown[name][part] != worked.shown[quantity.replaces.name][part]
        table["moved"] = moved.ravel().tolist()
    if decimals > viewing.decimals:
        table["finer"] = {operand.name: texts(operand.name) for operand in worked.plan.operands([quantity])}
    return table


@cache
def _stages(plan: Plan, language: str) -> list[dict[str, Any]]:
    return [
        {
            "name": stage.name,
            "phase": stage.phase,
            "phaseTitle": PHASE_TITLES[stage.phase].render(language),
            "title": stage.title.render(language),
            "why": stage.why.render(language),
            "formula": mathml(stage.formula),
            "code": stage.code,
            "parts": stage.parts,
            "setsTheProblem": stage.sets_the_problem,
            "rows": working_rows(stage.results),
            "asideRows": working_rows(stage.aside),
            "results": [quantity.name for quantity in stage.results],
            "aside": [quantity.name for quantity in stage.aside],
            "asideTitle": stage.aside_title and stage.aside_title.render(language),
        }
        for stage in plan.stages
    ]


@lru_cache(maxsize=256)
def _network(diagram: Diagram, language: str) -> dict[str, Any]:
    return _diagram(Viewing(language), diagram)


def _diagram(viewing: Viewing, diagram: Diagram) -> dict[str, Any]:
    def drawn(part: Any) -> dict[str, Any]:
        value = "" if part.value is None else format_number(part.value, viewing.decimals)
        return {**vars(part), "label": translate(part.label, viewing.language), "value": value}

    nodes, links = list(map(drawn, diagram.nodes)), list(map(drawn, diagram.links))
    return dict(vars(diagram), title=diagram.title.render(viewing.language), nodes=nodes, links=links)

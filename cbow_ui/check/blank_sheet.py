"""The sheet with its results blank, and a verdict on each cell that is filled in."""

import itertools
from typing import Any

import streamlit as st

from cbow_core.base.messages import msg
from cbow_core.calc.cells import Ref
from cbow_core.checking import printed
from cbow_core.checking.report import MEANINGS, VERDICTS, Mark, Report
from cbow_core.models.word2vec.trace import Trace
from cbow_ui.check import answers
from cbow_ui.check.kept import index_key
from cbow_ui.check.marking import Marking
from cbow_ui.controls.examples import example_content, trace_in_view
from cbow_ui.sheet import sheet
from cbow_ui.shell import bridge, resources
from cbow_ui.shell.state import Workspace


def show(work: Workspace) -> None:
    if trace := trace_in_view(work):
        marking = resources.held(work, Marking)
        earlier_job, report = marking.job, marking.catch_up(work)
        if marking.job not in (None, earlier_job):
            st.rerun()  # its progress is shown outside this fragment
        content = _blank_sheet(work, trace, report) | _verdicts(work, trace, report)
        problem = {"problemId": str((work.now.visit, work.lesson.vocabulary, work.lesson.seed))}
        bridge.show(work, "check/check", example_content(work) | content | problem)


def _blank_sheet(work: Workspace, trace: Trace, report: Report) -> dict[str, Any]:
    """The sheet with the person's numbers for its results. No true result is sent to the browser."""
    content = sheet.sheet_content(work, trace)
    del content["headline"]
    written = report.tables.keys()
    for name, table in content["tables"].items():
        if name in written or name not in trace.givens:
            places = itertools.product(*(content["axes"][key]["places"] for key in table["axes"]))
            typed = work.now.answers.get(name, {})
            on_show = [(typed.get(index_key(at), ""), report.mark(Ref(name, at))) for at in places]
            content["tables"][name] = {
                "axes": table["axes"],
                "pattern": table.get("pattern"),
                "text": [text for text, _ in on_show],
                "marks": [
                    _mark(work, mark) if mark and mark.written == text else None for text, mark in on_show
                ],
            }

    stages = []
    # Counts that the sheet gives, such as C, have cells to fill only if an answers file has them.
    counts = written & trace.givens.keys()
    for stage, shown in zip(trace.plan.stages, sheet.stages_content(work, trace)["stages"], strict=True):
        own = [quantity.name for quantity in trace.plan.operands(stage.results) if quantity.name in counts]
        counts -= set(own)
        rows = [
            [item | {"copy": False} if item["name"] in own else item for item in row] for row in shown["rows"]
        ]
        blank = {"rows": rows, "results": [*own, *shown["results"]], "members": None}
        if not stage.sets_the_problem:
            blank["remarks"] = []
        if diagram := shown["diagram"]:
            parts = {kind: [part | {"value": ""} for part in diagram[kind]] for kind in ("nodes", "links")}
            blank["diagram"] = diagram | parts
        stages.append(shown | blank)
    return content | {"stages": stages}


def _mark(work: Workspace, mark: Mark) -> dict[str, Any]:
    return {"verdict": mark.verdict, "why": work.say(mark.why) if mark.why else None}


def _verdicts(work: Workspace, trace: Trace, report: Report) -> dict[str, Any]:
    marking = resources.held(work, Marking)
    is_current = not (marking.job or marking.halted)
    first_slips = [
        {"name": mark.quantity, "at": mark.at, "label": trace.label(mark.cell)} | _mark(work, mark)
        for mark in report.first_slips
        if is_current
    ]
    # A teacher marks a worksheet by its own convention, so there is no switching from it.
    is_issued = work.now.visit is not None and work.now.visit.kind == "sheet"
    counts, convention = report.counts, report.convention if is_current else None
    return {
        "verdicts": {
            verdict: {"sign": sign, "word": word, "meaning": MEANINGS[verdict], "count": counts[verdict]}
            for verdict, (sign, word) in VERDICTS.items()
        },
        "summary": report.summary() if is_current else marking.halted or msg("Marking your answers…"),
        "halted": bool(marking.halted),
        "firstSlips": first_slips,
        "convention": convention
        and {"keys": not is_issued and dict(convention.keys), "offer": convention.offer},
        "help": {
            f"{cell.name}:{index_key(cell.at)}": _help(work, trace, report, cell)
            for cell in marking.hinted
            if is_current
        },
        "hasAnswers": bool(work.now.answers),
        "note": printed.CREDIT if answers.shows_printed(work) else None,
    }


def _help(work: Workspace, trace: Trace, report: Report, cell: Ref) -> dict[str, Any]:
    # A count has no arithmetic to show, so its hint is what its stage is for.
    reasons = (
        stage.why for stage in trace.plan.stages if trace.plan.quantities[cell.name] in stage.quantities
    )
    hint = report.hint(cell) or next(reasons, trace.plan.quantities[cell.name].caption)
    if cell not in resources.held(work, Marking).revealed:
        return {"hint": hint}
    return {"hint": hint, "arithmetic": report.arithmetic(cell), "otherwise": report.true_value(cell)}

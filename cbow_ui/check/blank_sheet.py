"""The sheet with its results blank, and what may be said about each cell that is filled in.

A result's true value reaches the browser only if the sheet gives it, or the person asks for that answer.
"""

import itertools
from collections.abc import Collection, Iterator
from typing import Any

import streamlit as st

from cbow_core.base.messages import InputError, msg
from cbow_core.calc.calculation import Calculation
from cbow_core.calc.cells import Ref
from cbow_core.checking import printed
from cbow_core.checking.issued import Sheet
from cbow_core.checking.report import MEANINGS, VERDICTS, Mark, Report
from cbow_core.export.sheet.content import sheet_content, stages_content
from cbow_core.export.sheet.rows import working_rows
from cbow_core.models.methods import calculate
from cbow_ui.check import answers, kept  # noqa: F401  (the actions of `answers` take the sheet's edits)
from cbow_ui.check.marking import Marking
from cbow_ui.check.task import Task, task_on_show
from cbow_ui.controls import work_bar
from cbow_ui.controls.examples import example_content, no_example
from cbow_ui.sheet import sheet
from cbow_ui.shell import bridge, resources
from cbow_ui.shell.state import Workspace

# All that the page uses of the sheet's content. The rest may hold results.
_SAFE_PARTS = ("axes", "quantities", "inCourse", "decimals", "ids", "notation")


def show(work: Workspace) -> None:
    try:
        calculate(work.lesson)
    except InputError as error:
        bridge.place(work, "no_example", no_example(work, error))
        return
    marking = resources.page_jobs(work, Marking)
    earlier_job, report = marking.job, marking.catch_up(work)
    if marking.job not in (None, earlier_job):
        st.rerun()  # its progress is shown outside this fragment
    bridge.show(work, "check/check", content(work, report))


def content(work: Workspace, report: Report) -> dict[str, Any]:
    """What web/check/check.js needs."""
    task, preview = task_on_show(work), work.preview
    return {
        **_heading(work, task, report.calculation),
        **_blank_sheet(work, task, report),
        **bridge.acknowledgement(work),
        "worksheet": task.sheet and _worksheet(work, task.sheet, report),
        "inputsTitle": msg("Weights")
        if report.calculation.plan.weights
        else report.calculation.about.inputs_title,
        "allowedHelp": task.help,
        "help": _help(work, report),
        "checking": _checking(work, task, report) if task.help == "check" else None,
        "credit": printed.CREDIT if preview and preview.kind == "printed" else None,
        "problemId": str((work.shown_id, work.lesson.vocabulary, work.lesson.seed, work.method)),
    }


def _heading(work: Workspace, task: Task, calculation: Calculation) -> dict[str, Any]:
    """A step of word2vec stands under its example, and any other calculation under its facts."""
    if task.sheet or work.method != "word2vec":
        return work_bar.content(work) | {"facts": [fact._asdict() for fact in calculation.about.facts]}
    return example_content(work)


def _blank_sheet(work: Workspace, task: Task, report: Report) -> dict[str, Any]:
    calculation, exercise = report.calculation, report.exercise
    plan, whole = calculation.plan, sheet_content(calculation, sheet.viewing(work))
    inputs = {each.name for each in plan.givens}
    blank = {*exercise.marks, *exercise.working} if task.asked else plan.quantities.keys() - inputs
    # Counts that the sheet gives, such as C, have cells to fill only if an answers file has them.
    blank |= report.tables.keys() & inputs
    on_sheet = {*blank, *exercise.given, *(exercise.inputs if task.asked else inputs)}
    for stage in plan.stages:
        operands = {each.name for each in plan.operands(stage.aside)}
        if operands <= on_sheet and any(each.name in blank for each in stage.results):
            blank |= {each.name for each in stage.aside}

    def table(name: str, filled: dict[str, Any]) -> dict[str, Any]:
        places = itertools.product(*(whole["axes"][key]["places"] for key in filled["axes"]))
        cells = [Ref(name, at) for at in places]
        if name not in blank:
            return (
                filled
                if name in inputs
                else {"axes": filled["axes"], "text": [*map(calculation.text, cells)]}
            )
        texts = [kept.text_at(work.now.answers.get(name, {}), cell.at) for cell in cells]
        marks = [
            _verdict(mark) if mark and mark.written == text else None
            for mark, text in zip(map(report.mark, cells), texts, strict=True)
        ]
        return {"axes": filled["axes"], "pattern": filled.get("pattern"), "text": texts, "marks": marks}

    return {
        **{key: whole[key] for key in _SAFE_PARTS},
        "program": None,
        "weights": {name: each for name, each in whole["weights"].items() if name in on_sheet},
        "tables": {
            name: table(name, each) for name, each in whole["tables"].items() if name in on_sheet | blank
        },
        "given": exercise.given,
        "stages": list(_stages(work, calculation, blank, {*exercise.given, *(blank & inputs)})),
    }


def _stages(
    work: Workspace, calculation: Calculation, blank: Collection[str], in_full: set[str]
) -> Iterator[dict[str, Any]]:
    """The stages that have something to fill in. Tables `in_full` stand in the first that uses them."""
    worked = stages_content(calculation, sheet.viewing(work))["stages"]
    for number, (stage, shown) in enumerate(zip(calculation.plan.stages, worked, strict=True), 1):
        results = tuple(each for each in stage.results if each.name in blank)
        if stage.results and not results:
            continue
        rows, first_used = working_rows(results), []
        for item in (item for row in rows for item in row if item["name"] in in_full):
            item["copy"] = False
            in_full = in_full - {item["name"]}
            first_used.append(item["name"])
        diagram = shown["diagram"] and shown["diagram"] | {
            kind: [part | {"value": ""} for part in shown["diagram"][kind]] for kind in ("nodes", "links")
        }
        yield shown | {
            "number": number,
            "rows": rows,
            "results": [name for name in (*first_used, *(each.name for each in results)) if name in blank],
            "aside": [name for name in shown["aside"] if name in blank],
            "members": None,
            "remarks": shown["remarks"] if stage.sets_the_problem else [],
            "diagram": diagram,
        }


def _worksheet(work: Workspace, issued: Sheet, report: Report) -> dict[str, Any]:
    calculation, exercise = report.calculation, report.exercise
    return {
        "title": msg("Worksheet {number}: {title}", number=issued.short, title=calculation.about.title),
        "facts": [fact._asdict() for fact in calculation.about.facts if fact.value],
        "marks": dict(exercise.marks),
        "unfinished": [
            calculation.plan.quantities[name].symbol
            for name in kept.unfinished(calculation, exercise.marks, work.now.answers)
        ],
    }


def _verdict(mark: Mark) -> dict[str, Any]:
    return {"verdict": mark.verdict, "why": mark.why}


def _checking(work: Workspace, task: Task, report: Report) -> dict[str, Any]:
    marking = resources.page_jobs(work, Marking)
    counts, convention = report.counts, report.convention if marking.is_current else None
    return {
        "verdicts": {
            verdict: {"sign": sign, "word": word, "meaning": MEANINGS[verdict], "count": counts[verdict]}
            for verdict, (sign, word) in VERDICTS.items()
        },
        "summary": report.summary()
        if marking.is_current
        else marking.halted or msg("Checking your answers…"),
        "halted": bool(marking.halted),
        # Answers that are still right need no explanation.
        "isOutdated": any(map(work.now.is_outdated, report.slips)),
        "firstMistakes": [
            {"name": mark.quantity, "at": mark.at, "label": report.calculation.label(mark.cell)}
            | _verdict(mark)
            for mark in report.first_mistaken_cells
            if marking.is_current
        ],
        # A teacher marks a worksheet by its own convention, so there is no switching from it.
        "convention": convention
        and {"keys": not task.sheet and dict(convention.keys), "offer": convention.offer},
    }


def _help(work: Workspace, report: Report) -> dict[str, Any]:
    marking, plan = resources.page_jobs(work, Marking), report.calculation.plan

    def help_with(cell: Ref) -> dict[str, Any]:
        # A count has no arithmetic to show, so its hint is what its stage is for.
        quantity = plan.quantities[cell.name]
        reasons = (stage.why for stage in plan.stages if quantity in stage.quantities)
        hint = {"hint": report.hint(cell) or next(reasons, quantity.caption)}
        if cell not in marking.revealed:
            return hint
        return hint | {"arithmetic": report.arithmetic(cell), "otherwise": report.true_value(cell)}

    cells = marking.hinted if marking.is_current else ()
    return {f"{cell.name}:{kept.index_key(cell.at)}": help_with(cell) for cell in cells}

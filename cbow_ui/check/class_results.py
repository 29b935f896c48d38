"""A marked class, in the sheet's place: where it slipped, the gradebook, and the files to take away."""

from functools import partial
from typing import Any

import streamlit as st

from cbow_core.base.messages import msg
from cbow_core.export import FORMATS
from cbow_core.marking import feedback, gradebook
from cbow_core.marking.papers import Paper
from cbow_core.marking.summary import first_mistakes as stumbles
from cbow_core.marking.summary import overview
from cbow_core.plots.slips import first_slips
from cbow_ui.check import classroom
from cbow_ui.check.classroom import Classroom
from cbow_ui.controls import sharing
from cbow_ui.shell import bridge, figures, sync, waiting, widgets
from cbow_ui.shell.state import Workspace

_BAR_HEIGHT, _CHART_MARGINS = 52, 80


def show(work: Workspace, room: Classroom) -> None:
    sync.live(work)
    with st.container(key="class-bar", horizontal=True):
        _buttons(work, room)
    if room.job:
        waiting.show(work, [room.job])
    elif room.asked:
        figures.draw(work, "stopped", figures.note(msg("Marking was stopped."), "warning"))
        if st.button(work.say(msg("Mark again"))):
            widgets.perform(work, partial(room.mark, []))
    if room.papers:
        bridge.show(work, "check/class_results", content(work, room.papers, room.has_set))


def _buttons(work: Workspace, room: Classroom) -> None:
    st.button(work.say(msg("← Back to the sheet")), on_click=setattr, args=(room, "on_show", False))
    popover = st.popover(work.say(msg("Add hand-ins or the issued set")), key="class", on_change="rerun")
    if popover.open:
        with popover, st.container(width=460):
            classroom.upload(work, msg("More hand-ins"))
            classroom.upload_set(work, msg("The worksheet set that you issued: its zip, or its lesson files"))
    st.button(
        work.say(msg("Start another class")), on_click=room.forget, help=work.say(msg("Clears these marks."))
    )
    if room.papers and not room.asked:
        count = len(room.papers)
        for title, name, mime, write, seconds in (
            (msg("Gradebook (CSV)"), "gradebook.csv", "text/csv", gradebook.as_csv, 1e-4),
            (msg("Gradebook (Excel)"), "gradebook.xlsx", FORMATS["xlsx"].mime, gradebook.as_workbook, 1e-3),
            (
                msg("Feedback pages"),
                "marks.zip",
                "application/zip",
                feedback.results_archive,
                feedback.SECONDS_A_PAGE,
            ),
        ):
            sharing.download(
                work, title, name, mime, partial(write, room.papers, None, work.language), seconds * count
            )


def content(work: Workspace, papers: list[Paper], has_set: bool) -> dict[str, Any]:
    """What web/check/class_results.js needs."""
    found = stumbles(papers)
    chart = first_slips([(each.title, each.causes) for each in found])
    return {
        "overview": overview(papers),
        "hasSet": has_set,
        "chart": figures.chart(work, chart, _CHART_MARGINS + _BAR_HEIGHT * len(found)) if found else None,
        "stumbles": [
            {
                "stage": each.stage,
                "title": each.title,
                "causes": [{"why": why, "count": count} for why, count in each.causes],
            }
            for each in found
        ],
        "papers": [
            {
                "file": paper.file,
                "student": paper.student,
                "sheet": str(paper.sheet or ""),
                "score": f"{paper.score} / {paper.out_of}" if paper.outcomes else None,
                "slip": paper.first_mistake and paper.first_mistake.title,
                "note": paper.note(work.language),
            }
            for paper in papers
        ],
    }

"""The third step: hand-ins go in; the marks, the class's mistakes and each student's feedback come out."""

from functools import partial
from typing import Any

import streamlit as st

from cbow_core.base.messages import msg
from cbow_core.export import FORMATS
from cbow_core.marking import feedback, gradebook
from cbow_core.marking.papers import Paper
from cbow_core.marking.summary import first_mistakes, overview
from cbow_core.plots.mistakes import first_mistakes_chart
from cbow_ui.shell import bridge, downloads, figures, resources, waiting, widgets
from cbow_ui.shell.snapshot import Preview
from cbow_ui.shell.state import Workspace
from cbow_ui.teach.classroom import MOST_UPLOADED, Classroom

_BAR_HEIGHT, _CHART_MARGINS = 52, 80


def hand_ins(work: Workspace, room: Classroom) -> None:
    label = msg("Hand-ins: the students' files, or a zip of them")
    widgets.upload_many(work, "hand-ins", label, room.add_hand_ins, MOST_UPLOADED)
    if room.request.hand_ins and not room.shows_marks:
        st.button(work.say(msg("Show the marks")), on_click=setattr, args=(room, "shows_marks", True))


def show(work: Workspace, room: Classroom) -> None:
    if room.pending:
        _pending(work, room)
    elif room.opened is not None and (report := (paper := room.papers[room.opened]).report):
        st.button(work.say(msg("← Back to the class")), on_click=setattr, args=(room, "opened", None))
        title = msg("Feedback for {student}", student=paper.title)
        bridge.show(
            work, "teach/page", {"title": title, "html": feedback.feedback_page(paper, report, work.language)}
        )
    else:
        with st.container(horizontal=True):
            _downloads(work, room)
            with st.popover(work.say(msg("More"))), st.container(width=420):
                _more(work, room)
        if not room.marked.roster:
            st.caption(work.say(msg("Add the class list in step 2 to see who is missing.")))
        bridge.show(work, "teach/class_results", content(work, room.papers))


def _pending(work: Workspace, room: Classroom) -> None:
    if room.job:
        waiting.show(work, [room.job])
        return
    figures.warn(work, "stopped", msg("Marking was stopped."))
    widgets.button(work, msg("Mark again"), room.mark)
    st.button(work.say(msg("Clear these hand-ins")), on_click=room.clear_marks)


def _downloads(work: Workspace, room: Classroom) -> None:
    roster = room.marked.roster

    def offer(title: Any, name: str, mime: str, write: Any, seconds: float = 1e-3) -> None:
        content = partial(write, room.papers, roster, work.language)
        downloads.button(work, title, name, mime, content, seconds * len(room.papers))

    offer(msg("Gradebook (CSV)"), "gradebook.csv", "text/csv", gradebook.as_csv)
    offer(msg("Gradebook (Excel)"), "gradebook.xlsx", FORMATS["xlsx"].mime, gradebook.as_workbook)
    if roster:
        offer(msg("Scores for the course site"), "upload.csv", "text/csv", gradebook.for_upload)
    offer(
        msg("Feedback pages"),
        "marks.zip",
        "application/zip",
        feedback.results_archive,
        feedback.SECONDS_A_PAGE,
    )


def _more(work: Workspace, room: Classroom) -> None:
    label = msg("The zip that you issued, to check that each hand-in is one of its sheets")
    widgets.upload_many(work, "issued", label, lambda files: room.mark(issued=files), MOST_UPLOADED)
    if room.marked.issued:
        st.caption(work.say(msg("These marks are checked against the set that you issued.")))
    label = msg("Students were meant to share sheets")
    widgets.switch(work, "shared sheets", label, room.marked.shared, lambda shared: room.mark(shared=shared))
    st.button(work.say(msg("Clear these hand-ins")), on_click=room.clear_marks)


def content(work: Workspace, papers: list[Paper]) -> dict[str, Any]:
    """What web/teach/class_results.js needs."""
    stages = first_mistakes(papers)
    chart = first_mistakes_chart([(each.title, each.causes) for each in stages])
    return {
        "overview": overview(papers),
        "chart": figures.chart(work, chart, _CHART_MARGINS + _BAR_HEIGHT * len(stages)) if stages else None,
        "stages": [
            {
                "stage": each.stage,
                "title": each.title,
                "causes": [{"why": why, "count": count} for why, count in each.causes],
            }
            for each in stages
        ],
        "papers": [
            {
                "file": paper.file,
                "student": paper.title,
                "id": paper.listed.ids[0] if paper.listed and paper.listed.name and paper.listed.ids else "",
                "sheet": str(paper.sheet or ""),
                "score": f"{paper.score} / {paper.out_of}" if paper.report else None,
                "mistake": paper.first_mistake and paper.first_mistake.title,
                "note": paper.note(work.language),
            }
            for paper in papers
        ],
    }


@bridge.action
def teach_stage(work: Workspace, stage: str) -> None:
    for each in first_mistakes(resources.page_jobs(work, Classroom).papers):
        if each.stage == stage:
            work.show(Preview("class", stage, "walkthrough"), each.lesson)


@bridge.action
def open_feedback(work: Workspace, row: int, file: str) -> None:
    room = resources.page_jobs(work, Classroom)
    if row in range(len(room.papers)) and room.papers[row].file == file:
        room.opened = row

"""The first two steps: what to ask, and who gets it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from cbow_core.base.messages import InputError, Message, msg
from cbow_core.calc.plan import Plan
from cbow_core.checking import practice
from cbow_core.checking.issued import Help
from cbow_core.checking.series import MOST_SHEETS, Series
from cbow_core.export import html
from cbow_core.lesson import Lesson, editing
from cbow_core.lesson.methods import METHOD_NAMES
from cbow_core.marking import homework, worksheets
from cbow_core.marking.homework import LOCAL_ADDRESS, SECONDS_A_SHEET, Address, Homework
from cbow_core.marking.roster import MOST_BYTES, read_roster
from cbow_core.models.methods import calculate
from cbow_ui.controls.settings import SETTINGS
from cbow_ui.shell import bridge, downloads, figures, widgets
from cbow_ui.shell.form import Form
from cbow_ui.shell.state import Workspace
from cbow_ui.teach.classroom import Classroom

_SOURCES = {"new": msg("New sentences"), "lesson": msg("My own sentence")}
_HELP: dict[Help, Message] = {
    "none": msg("None"),
    "hints": msg("Hints"),
    "check": msg("Full checking"),
}
_MODEL = {"architecture": msg("Model"), "objective": msg("Objective")}
_SIZES = {
    "words": (msg("Words"), practice.WORDS),
    "dim": (msg("Dimension"), practice.DIMENSIONS),
    "window": (msg("Window"), practice.WINDOWS),
}
_USUAL_COUNT, _MOST_MARKS = 10, 100
_EVERYTHING, _CHOSEN = "", "chosen"


def _form(work: Workspace, room: Classroom) -> Form:
    """A change brings the sheet back into view."""
    return Form(work, "homework ", on_change=partial(setattr, room, "shows_marks", False))


def what_to_ask(work: Workspace, room: Classroom) -> Homework | Message:
    """One sheet's worth of homework, or why there can be none."""
    form = _form(work, room)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container(width=120):
            method = form.choice("method", msg("Method"), work.own_lesson.method, METHOD_NAMES)
        own = work.own_lesson.with_method(method)
        if (source := form.choice("source", msg("Problems"), "new", _SOURCES)) == "new":
            with st.popover(work.say(msg("Model and size"))):
                fields = _word2vec_fields if method == "word2vec" else _other_fields
                series = Series(room.seed, *fields(form, own))
    try:
        if source == "lesson":
            series = Series(room.seed, like=_own_text(form, own))
        plan = calculate(series.problem(1)).plan
    except InputError as error:
        return error.message
    phases = {str(phase): title for phase, title in plan.phases.items() if len(plan.phases) > 1}
    asks = {_EVERYTHING: msg("Everything"), **phases, _CHOSEN: msg("Choose results and marks…")}
    left, right = st.columns([5, 3])
    with left:
        ask = form.choice("ask", msg("Ask for"), _EVERYTHING, asks)
    with right:
        allowed: Help = form.choice("help", msg("Help on the sheet"), "none", _HELP)
    if allowed == "check":
        st.caption(work.say(msg("Only a sheet's link checks the answers. Its file gives hints.")))
    if ask == _CHOSEN and not (ask := _chosen(form, plan)):
        return msg("Give marks to at least one result.")
    return Homework(series, ask=ask, help=allowed, is_private=True, language=work.language)


def _own_text(form: Form, own: Lesson) -> Lesson:
    """The open lesson, with another text if one is typed here. The lesson itself stays as it is."""

    def with_text(text: str) -> Lesson:
        return editing.change(own, text=text) if text else own

    def keep(typed: str) -> None:
        with_text(typed.strip())  # refuses a text that gives no lesson
        form.set("text", "" if typed == own.text else typed.strip())

    text = form.get("text", "")
    help = msg("The other settings, such as the window, are those of your open lesson.")
    widgets.text(form.work, "homework text", msg("Sentence"), text or own.text, keep, help)
    return with_text(text).without_extras()


def _word2vec_fields(form: Form, own: Lesson) -> tuple[practice.Size, dict[str, Any]]:
    variant = practice.variant_of(own)
    for key, label in _MODEL.items():
        variant[key] = form.choice(key, label, variant[key], SETTINGS[key].choices)
    if variant["architecture"] != own.architecture:
        del variant["combine"]  # each architecture has its own usual way
    with st.container(horizontal=True, width=300):
        size = _size(form, _SIZES)
        variant["learning_rate"] = form.rate(msg("Learning rate"), width=135)
    st.caption(
        form.work.say(msg("Other settings, such as biases, are those of your open lesson.")), width=300
    )
    return size, variant


def _other_fields(form: Form, own: Lesson) -> tuple[practice.Size, dict[str, Any]]:
    variant = practice.variant_of(own)
    with st.container(horizontal=True, width=300):
        size = _size(form, _SIZES if own.method == "counts" else ("words", "dim"))
    if "causal" in variant:
        variant["causal"] = form.switch("causal", msg("Causal mask"), own.causal)
    return size, variant


def _size(form: Form, keys: Iterable[str]) -> practice.Size:
    def field(key: str) -> int:
        label, bounds = _SIZES[key]
        return form.number(key, label, getattr(practice.Size(), key), bounds, width=135)

    return practice.Size(**{key: field(key) for key in keys})


def _chosen(form: Form, plan: Plan) -> str:
    """As `--ask` takes it."""
    st.caption(
        form.work.say(
            msg("The marks for each result. One with 0 is not asked, and is given if it is needed.")
        )
    )
    marks = {}
    with st.container(horizontal=True):
        for each in (each for stage in plan.stages for each in stage.results if each.naming.rank != "helper"):
            label, first = msg("{symbol}", symbol=each.symbol.replace("_", r"\_")), int(each.earns_mark)
            marks[each.name] = form.number(
                f"marks {each.name}", label, first, (0, _MOST_MARKS), help=each.caption, width=84
            )
    return ",".join(name if worth == 1 else f"{name}={worth}" for name, worth in marks.items() if worth)


def who_gets_it(work: Workspace, room: Classroom, asked: Homework | Message) -> None:
    count, roster = _USUAL_COUNT, room.request.roster
    if roster:
        names = " · ".join(each.title for each in roster.students[:3]) + "…" * (len(roster.students) > 3)
        found = msg(
            "Students: {count}, each with their own sheet. {names}", count=len(roster.students), names=names
        )
        problems = (figures.note(each, "warning") for each in roster.problems)
        figures.draw(work, "roster", figures.note(found), *problems)
        widgets.button(work, msg("Remove the class list"), partial(room.mark, roster=None))
    else:
        label = msg("Class list from Canvas, Moodle or Blackboard (CSV or Excel)")
        widgets.upload(work, "roster", label, lambda *file: room.mark(roster=read_roster(*file)), MOST_BYTES)
    with st.container(horizontal=True):
        if not roster:
            label = msg("Or this many sheets")
            count = _form(work, room).number("count", label, _USUAL_COUNT, (1, MOST_SHEETS), width=130)
        address = _address(work)
    if address.is_local:
        st.caption(
            work.say(msg("Links to this address work only on this computer. Send each student their file."))
        )
    with st.container(horizontal=True):
        make = partial(_make, work, room, asked, count=count, roster=roster, address=address)
        widgets.button(work, msg("Make homework"), make, type="primary", disabled=isinstance(asked, Message))
        if room.made:
            _teachers_files(work, *room.made)
    if room.made:
        made = msg(
            "{name}.zip has no answers or names. Give each student one sheet: a link, a file such as "
            "sheet-01.html, or a page of worksheets.html. Download the key before you close this tab.",
            name=room.made[0],
        )
        st.caption(work.say(made))


def _address(work: Workspace) -> Address:
    def keep(typed: str) -> None:
        work.preferences["homework address"] = typed.strip() and Address.read(typed).site

    address = Address.read(work.preference("homework address", "") or st.context.url or LOCAL_ADDRESS)
    widgets.text(work, "homework address", msg("Where students reach this app"), address.site, keep)
    return address


def _make(work: Workspace, room: Classroom, asked: Any, **who: Any) -> None:
    made = room.issue(replace(asked, **who))
    name = "homework-" + next(made.sheets()).short.partition("-")[0]
    archive = partial(homework.student_archive, made)
    downloads.start(work, f"{name}.zip", "application/zip", archive, SECONDS_A_SHEET * made.size)
    room.seed, room.made, room.shows_marks = made.series.seed, (name, made), False


def _teachers_files(work: Workspace, name: str, made: Homework) -> None:
    seconds = SECONDS_A_SHEET * made.size / 2
    key = partial(homework.answer_key, made)
    downloads.button(work, msg("Answer key"), f"{name}-key.html", "text/html", key, seconds, "key")
    if made.roster:
        links, title = partial(homework.class_links, made, made.roster), msg("Who has which sheet")
        downloads.button(work, title, f"{name}-students.csv", "text/csv", links, seconds, "students")


def preview(work: Workspace, asked: Homework | Message) -> None:
    if isinstance(asked, Message):
        figures.warn(work, "no-sheet", asked)
        return
    with work.attempt():
        sheet = next(asked.sheets())
        page = html.page([worksheets.blank(sheet, work.language)])
        bridge.show(work, "teach/page", {"title": msg("One student's sheet"), "html": page})
    st.caption(
        work.say(msg("A student can always get the answers by retyping a sheet's numbers into this app."))
    )

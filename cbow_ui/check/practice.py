"""The Check page's own bar: practice problems, worksheets, and the way to hand-ins."""

from functools import partial

import streamlit as st

from cbow_core.base.messages import InputError, msg
from cbow_core.base.numerals import parse_number, plain_numeral
from cbow_core.checking import practice
from cbow_core.checking.series import MOST_SHEETS, Series, read_number
from cbow_core.checking.worksheets import LOCAL_CHECK_PAGE, SECONDS_A_SHEET, worksheet_archive
from cbow_core.lesson import Lesson
from cbow_ui.check import answers, hand_ins, opening
from cbow_ui.check.classroom import Classroom
from cbow_ui.controls import sharing
from cbow_ui.shell import resources, sync, widgets
from cbow_ui.shell.snapshot import Preview
from cbow_ui.shell.state import Workspace

# Each whole number's label, first value and bounds.
_FIELDS = {
    "words": (msg("Words"), practice.Size().words, practice.WORDS),
    "dim": (msg("Problem's dimension"), practice.Size().dim, practice.DIMENSIONS),
    "window": (msg("Problem's window"), practice.Size().window, practice.WINDOWS),
    "seed": (msg("Problem number"), 0, (0, 999_999)),
    "sheets": (msg("Different sheets"), 10, (1, MOST_SHEETS)),
}
# What was typed as the problem number, unless that was a whole number.
_SHEET = "practice sheet"
# Not the rate on screen, so that a number gives the same problem here as in `cbow worksheet`.
_USUAL_RATE: float = Lesson.model_fields["learning_rate"].default


def practice_bar(work: Workspace) -> None:
    with st.container(key="practice-bar", horizontal=True):
        if (room := resources.held(work, Classroom)).losses():
            st.button(work.say(msg("← Back to the class")), on_click=setattr, args=(room, "on_show", True))
        if st.button(work.say(msg("New practice problem"))):
            widgets.perform(work, partial(open_next_problem, work))
        popover = st.popover(work.say(msg("Size and worksheets")), key="practice", on_change="rerun")
        if popover.open:
            with popover, st.container(width=460):
                _practice_menu(work)
        title = work.say(msg("Answers file · Hand in · Mark a class"))
        popover = st.popover(title, key="answers", on_change="rerun")
        if popover.open:
            with popover:
                hand_ins.menu(work)
        if st.button(work.say(msg("Try it on a published example with slips"))):
            widgets.perform(work, partial(answers.open_printed, work))


def open_next_problem(work: Workspace) -> None:
    work.preferences |= {"practice seed": _value(work, "seed") + 1, _SHEET: ""}
    _open_problem(work)


def _value(work: Workspace, name: str) -> int:
    _, first, (least, most) = _FIELDS[name]
    value = work.preference(f"practice {name}", first)
    return value if least <= value <= most else first


def _field(work: Workspace, name: str) -> None:
    label, _, bounds = _FIELDS[name]
    key = f"practice {name}"
    widgets.whole_number(
        work, key, label, _value(work, name), widgets.preferring(work, key), bounds, width=140
    )


def _number_field(work: Workspace) -> None:
    label, _, (_, most) = _FIELDS["seed"]

    def keep(typed: str) -> None:
        digits = plain_numeral(typed) or "0"
        is_seed = digits.isdecimal() and len(digits) < 20 and int(digits) <= most
        work.preferences |= {"practice seed": int(digits), _SHEET: ""} if is_seed else {_SHEET: typed.strip()}
        if not is_seed:
            _open_problem(work)

    shown = work.preference(_SHEET, "") or str(_value(work, "seed"))
    help = msg("A whole number, or all that follows “Worksheet” on a sheet, such as 0-2-w4.")
    widgets.text(work, "practice number", label, shown, keep, help, width=220)


def _rate(work: Workspace) -> float:
    return work.preference("practice rate", _USUAL_RATE)


def _rate_field(work: Workspace) -> None:
    def keep(typed: str) -> None:
        work.preferences["practice rate"] = Lesson(
            text="a b", learning_rate=parse_number(typed)
        ).learning_rate

    widgets.text(
        work, "practice rate", msg("Problem's learning rate"), f"{_rate(work):.12g}", keep, width=220
    )


def _chosen(work: Workspace) -> tuple[Series, int]:
    """The series that the menu describes, and a place in it."""
    if number := work.preference(_SHEET, ""):
        return read_number(number, work.lesson)
    if work.preference("practice own text", False):
        return Series(_value(work, "seed"), like=work.lesson), 1
    size = practice.Size(*(_value(work, name) for name in practice.Size._fields))
    return Series(
        _value(work, "seed"), size, practice.variant_of(work.lesson) | {"learning_rate": _rate(work)}
    ), 1


def _open_problem(work: Workspace) -> None:
    series, place = _chosen(work)
    if work.preference(_SHEET, ""):
        then = partial(sync.visit_sheet, number=series.number(place))
        title, task = msg("Finding the sheet"), partial(series.problem, place)
        opening.start(work, title, task, SECONDS_A_SHEET * place, then)
    else:
        work.visit_problem(Preview("practice", str(series.seed), "check"), series.problem(1))


def _practice_menu(work: Workspace) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _number_field(work)
        if st.button(work.say(msg("Open this problem"))):
            widgets.perform(work, partial(_open_problem, work))
    if not work.preference(_SHEET, ""):
        _size_fields(work)
    try:
        series, _ = _chosen(work)
        series.problems()
    except InputError as error:
        st.text(work.say(error.message))
        return
    if work.preference(_SHEET, ""):
        st.caption(work.say(msg("A sheet's number holds its size, its model and its learning rate.")))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _field(work, "sheets")
        title, count = msg("Download worksheets"), _value(work, "sheets")
        archive = partial(worksheet_archive, series, count, work.language, st.context.url or LOCAL_CHECK_PAGE)
        sharing.download(work, title, "worksheets.zip", "application/zip", archive, SECONDS_A_SHEET * count)
    st.caption(
        work.say(
            msg(
                "A zip file with the sheets to print, an answer key, and each sheet's lesson file, link and "
                "workbook. The app can work any sheet, so these are practice, not exams."
            )
        )
    )


def _size_fields(work: Workspace) -> None:
    own_text = work.preference("practice own text", False)
    label = msg("Keep this lesson's text and size, and draw only new weights")
    widgets.switch(work, "practice own text", label, own_text, widgets.preferring(work, "practice own text"))
    if not own_text:
        with st.container(horizontal=True):
            for name in practice.Size._fields:
                _field(work, name)
            _rate_field(work)

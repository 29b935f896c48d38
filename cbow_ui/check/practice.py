"""The Check page's own bar: its task, the menu of problems and worksheets, and the answers' menu."""

import secrets
from functools import partial

import streamlit as st

from cbow_core.base.messages import msg
from cbow_core.base.numerals import plain_numeral
from cbow_core.checking import practice
from cbow_core.checking.issued import Number, Sheet
from cbow_core.checking.series import Series
from cbow_core.lesson import Lesson
from cbow_ui.check import answers, hand_ins, opening
from cbow_ui.check.task import task_on_show
from cbow_ui.shell import bridge, widgets
from cbow_ui.shell.form import Form
from cbow_ui.shell.state import Workspace

_SIZES = {
    "words": (msg("Words"), practice.WORDS),
    "dim": (msg("Problem's dimension"), practice.DIMENSIONS),
    "window": (msg("Problem's window"), practice.WINDOWS),
}
_MOST_SEED = 999_999


def _form(work: Workspace) -> Form:
    """What is typed as the problem number is kept as "seed" if it is a whole number, or else as "sheet"."""
    return Form(work, "practice ")


def _seed(work: Workspace) -> int:
    return _form(work).get_number("seed", 0, (0, _MOST_SEED))


def _set_seed(work: Workspace, seed: int) -> None:
    _form(work).set("seed", seed)
    _form(work).set("sheet", "")


def practice_bar(work: Workspace) -> None:
    with st.container(key="practice-bar", horizontal=True, vertical_alignment="center"):
        task = msg("**Work this step by hand.** Type each result into its cell, and it is checked at once.")
        st.markdown(work.say(task), width="stretch")
        if work.method != "word2vec" and work.lesson.has_example and not work.preview:
            back = partial(work.commit, work.lesson.with_method("word2vec"))
            widgets.button(work, msg("Back to word2vec"), back)
        # The menu closes when a problem opens, or it would cover the cells.
        if st.session_state.get("practice opened on") != work.shown_id:
            st.session_state.update({"practice opened on": work.shown_id, "practice": False})
        popover = st.popover(
            work.say(msg("Practice problems and worksheets")), key="practice", on_change="rerun"
        )
        if popover.open:
            with popover, st.container(width=520):
                _choosing_menu(work)
        hand_ins.menu(work, with_hand_in=True)


@bridge.action
def open_next_problem(work: Workspace) -> None:
    _set_seed(work, _seed(work) + 1)
    _open_problem(work)


def open_worksheet(work: Workspace, typed: str) -> None:
    number = Number.read(typed)

    def show(work: Workspace, lesson: Lesson) -> None:
        work.open_sheet("sheet", Sheet(number.text, lesson).number, lesson)
        _form(work).set("sheet", "")

    opening.start(work, msg("Finding the sheet"), partial(number.problem, work.lesson), number.seconds, show)


@bridge.action
def explore_worksheet(work: Workspace) -> None:
    """Add a lesson like the sheet. It has the same weights only if the sheet shows its answers anyway."""
    if not (sheet := task_on_show(work).sheet):
        return
    lesson = sheet.lesson
    if sheet.help != "check":
        lesson = next(practice.problems_like(lesson, secrets.randbits(64)))
    work.open(lesson.replace(title=work.say(msg("Like worksheet {number}", number=sheet.short))))
    work.destination = "walkthrough"


def _open_problem(work: Workspace) -> None:
    form, seed = _form(work), _seed(work)
    if typed := form.get("sheet", ""):
        open_worksheet(work, typed)
        return
    if form.get("own text", False):
        series = Series(seed, like=work.own_lesson)
    else:
        usual = practice.Size()._asdict()
        size = practice.Size(*(form.get_number(key, usual[key], _SIZES[key][1]) for key in usual))
        series = Series(seed, size, practice.variant_of(work.lesson) | {"learning_rate": form.get_rate()})
    work.open_sheet("practice", str(seed), series.problem(1))


def _choosing_menu(work: Workspace) -> None:
    with st.container(horizontal=True):
        widgets.button(work, msg("Give me a new problem"), partial(open_next_problem, work), type="primary")
        widgets.button(
            work, msg("Open a published example that has mistakes"), partial(answers.open_printed, work)
        )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _number_field(work)
        widgets.button(work, msg("Open this problem"), partial(_open_problem, work))
    st.caption(work.say(msg("Type any whole number to practise, or a worksheet's number, such as 0-2-w4.")))
    if not _form(work).get("sheet", ""):
        _size_fields(work)


def _number_field(work: Workspace) -> None:
    def keep(typed: str) -> None:
        digits = plain_numeral(typed) or "0"
        if digits.isdecimal() and len(digits) < 20 and int(digits) <= _MOST_SEED:
            _set_seed(work, int(digits))
        else:
            _form(work).set("sheet", typed.strip())
            _open_problem(work)

    shown = _form(work).get("sheet", "") or str(_seed(work))
    widgets.text(work, "practice number", msg("Problem number"), shown, keep, width=260)


def _size_fields(work: Workspace) -> None:
    form = _form(work)
    if form.switch("own text", msg("Keep my lesson's text and size, and draw only new numbers"), False):
        return
    with st.container(horizontal=True):
        for key, (label, bounds) in _SIZES.items():
            form.number(key, label, getattr(practice.Size(), key), bounds, width=140)
        if work.method == "word2vec":
            form.rate(msg("Problem's learning rate"), width=220)

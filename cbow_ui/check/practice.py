"""The Check page's own bar: its task, the menu of problems and worksheets, and the answers' menu."""

from functools import partial

import streamlit as st

from cbow_core.base.messages import msg
from cbow_core.base.numerals import parse_number, plain_numeral
from cbow_core.checking import practice
from cbow_core.checking.issued import Number, Sheet
from cbow_core.checking.series import Series
from cbow_core.lesson import Lesson
from cbow_ui.check import answers, hand_ins, opening
from cbow_ui.shell import bridge, widgets
from cbow_ui.shell.state import Workspace

# Each whole number's label, first value and bounds.
_FIELDS = {
    "words": (msg("Words"), practice.Size().words, practice.WORDS),
    "dim": (msg("Problem's dimension"), practice.Size().dim, practice.DIMENSIONS),
    "window": (msg("Problem's window"), practice.Size().window, practice.WINDOWS),
    "seed": (msg("Problem number"), 0, (0, 999_999)),
}
# What was typed as the problem number, unless that was a whole number.
_SHEET = "practice sheet"
# Not the rate on screen, so that a number gives the same problem on every screen.
_USUAL_RATE: float = Lesson.model_fields["learning_rate"].default


def practice_bar(work: Workspace) -> None:
    with st.container(key="practice-bar", horizontal=True, vertical_alignment="center"):
        task = msg("**Work this step by hand.** Type each result into its cell, and it is checked at once.")
        st.markdown(work.say(task), width="stretch")
        popover = st.popover(
            work.say(msg("Practice problems and worksheets")), key="practice", on_change="rerun"
        )
        if popover.open:
            with popover, st.container(width=520):
                _choosing_menu(work)
        hand_ins.menu(work, with_hand_in=True)


@bridge.action
def open_next_problem(work: Workspace) -> None:
    work.preferences |= {"practice seed": _value(work, "seed") + 1, _SHEET: ""}
    _open_problem(work)


def open_worksheet(work: Workspace, typed: str) -> None:
    number = Number.read(typed)

    def show(work: Workspace, lesson: Lesson) -> None:
        work.open_sheet("sheet", Sheet(number.text, lesson).number, lesson)
        work.preferences[_SHEET] = ""

    opening.start(work, msg("Finding the sheet"), partial(number.problem, work.lesson), number.seconds, show)


def _open_problem(work: Workspace) -> None:
    if typed := work.preference(_SHEET, ""):
        open_worksheet(work, typed)
        return
    seed = _value(work, "seed")
    if work.preference("practice own text", False):
        series = Series(seed, like=work.lesson)
    else:
        size = practice.Size(*(_value(work, name) for name in practice.Size._fields))
        series = Series(seed, size, practice.variant_of(work.lesson) | {"learning_rate": _rate(work)})
    work.open_sheet("practice", str(seed), series.problem(1))


def _choosing_menu(work: Workspace) -> None:
    with st.container(horizontal=True):
        if st.button(work.say(msg("Give me a new problem")), type="primary"):
            widgets.perform(work, partial(open_next_problem, work))
        if st.button(work.say(msg("Open a published example that has mistakes"))):
            widgets.perform(work, partial(answers.open_printed, work))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _number_field(work)
        if st.button(work.say(msg("Open this problem"))):
            widgets.perform(work, partial(_open_problem, work))
    st.caption(work.say(msg("Type any whole number to practise, or a worksheet's number, such as 0-2-w4.")))
    if not work.preference(_SHEET, ""):
        _size_fields(work)


def _number_field(work: Workspace) -> None:
    label, _, (_, most) = _FIELDS["seed"]

    def keep(typed: str) -> None:
        digits = plain_numeral(typed) or "0"
        is_seed = digits.isdecimal() and len(digits) < 20 and int(digits) <= most
        work.preferences |= {"practice seed": int(digits), _SHEET: ""} if is_seed else {_SHEET: typed.strip()}
        if not is_seed:
            _open_problem(work)

    shown = work.preference(_SHEET, "") or str(_value(work, "seed"))
    widgets.text(work, "practice number", label, shown, keep, width=260)


def _size_fields(work: Workspace) -> None:
    own_text = work.preference("practice own text", False)
    label = msg("Keep this lesson's text and size, and draw only new numbers")
    widgets.switch(work, "practice own text", label, own_text, widgets.preferring(work, "practice own text"))
    if own_text:
        return

    def keep_rate(typed: str) -> None:
        work.preferences["practice rate"] = Lesson(
            text="a b", learning_rate=parse_number(typed)
        ).learning_rate

    with st.container(horizontal=True):
        for name in practice.Size._fields:
            (label, _, bounds), key = _FIELDS[name], f"practice {name}"
            widgets.whole_number(
                work, key, label, _value(work, name), widgets.preferring(work, key), bounds, width=140
            )
        if work.method != "word2vec":
            return
        widgets.text(
            work, "practice rate", msg("Problem's learning rate"), f"{_rate(work):.12g}", keep_rate, width=220
        )


def _value(work: Workspace, name: str) -> int:
    _, first, (least, most) = _FIELDS[name]
    value = work.preference(f"practice {name}", first)
    return value if least <= value <= most else first


def _rate(work: Workspace) -> float:
    return work.preference("practice rate", _USUAL_RATE)

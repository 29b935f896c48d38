"""What the Check page is sent and what its actions do, with no browser."""

import json
import re

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from cbow_core import InputError, Lesson, step
from cbow_core.checking.issued import Number
from cbow_core.export.packing import as_json
from cbow_core.lesson import links
from cbow_core.lesson.presets import FIRST
from cbow_ui.check import answers, blank_sheet, kept, practice
from cbow_ui.check.marking import Marking
from cbow_ui.shell import resources
from tests.checking.student import random_lesson, work
from tests.support import LOADED, PAIRS, PUBLISHED, published_lesson, variant_id
from tests.ui.tabs import Tab
from tests.waiting import until

LOVE = published_lesson("cbow_i_love_learning")


def page(tab):
    marking = resources.page_jobs(tab.work, Marking)
    until(lambda: marking.catch_up(tab.work) and not marking.job)
    return json.loads(as_json(blank_sheet.content(tab.work, marking.report), "en"))


def verdicts(tab, name):
    return [mark and mark["verdict"] for mark in page(tab)["tables"][name]["marks"]]


def paste(tab, name, text, at=(0,)):
    return tab.do("paste_answers", name=name, at=list(at), text=text, transposed=False)


def ask_twice(tab, name="loss", at=()):
    page(tab)
    return tab.do("ask_for_help", name=name, at=list(at)).do("ask_for_help", name=name, at=list(at))


def on_sheet(number, lesson=LOVE):
    tab = Tab()
    tab.work.page = "check"
    tab.work.open_sheet("sheet", number, lesson)
    return tab


def results_in(content, lesson, names):
    """Which of these quantities have a number of theirs, to four decimals, anywhere in what is sent."""
    sent = np.abs(np.array(re.findall(r"\d+\.\d{3,}", json.dumps(content, ensure_ascii=False)), float))
    arrays, inputs = (
        step(lesson).arrays,
        np.abs(np.concatenate([np.ravel(each) for each in step(lesson).givens.values()])),
    )

    def has(numbers, value):
        return bool(np.any(np.abs(numbers - abs(value)) < 6e-5))

    return [
        name for name in names if any(has(sent, each) and not has(inputs, each) for each in arrays[name].flat)
    ]


def test_pasted_answers_outlive_a_reload_and_another_convention_is_offered():
    tab = paste(Tab(), "h", "0.7\n1.2")
    assert "do not fit" in str(paste(tab, "u", "1\t2\t3", [1]).work.problem)
    paste(tab, "u", "0.62\t\t0.93").reload()
    assert (verdicts(tab, "h"), verdicts(tab, "u")) == (["slip", "slip"], ["carried", None, "carried"])
    tab.do("switch_convention", keys=page(tab)["checking"]["convention"]["keys"])
    assert verdicts(tab, "u") == ["right", None, "right"]
    tab.do("clear_answers")
    assert page(tab)["tables"]["u"]["text"] == ["", "", ""]
    assert verdicts(tab.do("undo"), "u") == ["right", None, "right"]


def is_outdated(tab):
    return page(tab)["checking"]["isOutdated"]


@pytest.mark.parametrize(
    ("action", "details"),
    [
        ("apply_update", {}),
        ("set_weight", {"name": "w_in", "at": [0, 0], "text": "9"}),
        ("set_setting", {"key": "seed", "value": 5}),
        ("set_text", {"text": "we love learning"}),
    ],
)
def test_check_says_when_answers_are_older_than_the_lessons_numbers(tab, action, details):
    tab.work.change(learning_rate=1)
    paste(tab, "h", "0.35\n0.6").do(action, **details).reload()
    assert (is_outdated(tab), page(tab)["tables"]["h"]["text"]) == (True, ["0.35", "0.6"])
    assert (is_outdated(tab.do("undo")), verdicts(tab, "h")) == (False, ["right", "right"])
    assert is_outdated(paste(tab.do("redo"), "loss", "7"))
    assert not is_outdated(paste(tab, "h", "7"))


def test_an_update_outdates_the_answers_of_every_example_and_looking_outdates_none(tab):
    tab.work.open(Lesson(text="a b c"))
    paste(paste(tab, "h", "7").do("move_example", by=1), "h", "8").work.change(title="Week 1")
    assert [is_outdated(tab.do("move_example", by=by)) for by in (-1, 1)] == [False, False]
    paste(tab.do("apply_update"), "h", "9")
    assert [is_outdated(tab.do("move_example", by=by)) for by in (-1, 1)] == [True, False]


def test_a_problem_on_my_own_text_has_it_even_from_inside_another_problem(tab):
    tab.work.open(Lesson(text="my own words here"))
    assert tab.do("open_next_problem").work.lesson.text != "my own words here"
    tab.work.preferences["practice own text"] = True
    assert tab.do("open_next_problem").work.lesson.text == "my own words here"


def test_the_published_example_opens_with_its_mistakes_and_its_source():
    answers.open_printed((tab := Tab()).work)
    assert page(tab)["checking"]["summary"] == "The first mistake is in u[语言]."
    assert (verdicts(tab, "p")[1], verdicts(tab, "error")[1]) == ("slip", "carried")
    assert "Chinese tutorial" in page(tab)["credit"]


def test_an_answers_file_opens_and_saves_unchanged():
    printed = PUBLISHED["skipgram_ns_chapter"]["printed"]
    (tab := Tab()).work.open(published_lesson("skipgram_ns_chapter"))
    answers.open_file(tab.work, json.dumps(printed).encode("utf-16"), "utf-8")
    assert verdicts(tab, "p")[0] == "slip"
    assert json.loads(kept.saved_file(tab.lesson, tab.work.now.answers)) == printed


def test_a_new_problem_has_the_chosen_size_the_same_convention_and_no_old_hint():
    tab = ask_twice(paste(Tab(), "h", "0.7\n1.2").do("switch_convention", keys={"combine": "sum"}))
    tab.work.preferences |= {"practice words": 5, "practice dim": 3}
    assert page(tab)["help"]
    practice.open_next_problem(tab.work)
    shown = page(tab)
    assert (shown["help"], tab.lesson.combine) == ({}, "sum")
    assert (shown["tables"]["h"]["text"], shown["tables"]["u"]["text"]) == ([""] * 3, [""] * 5)
    tab.work.leave()
    assert verdicts(tab, "h") == ["right", "right"]


def test_keeping_a_problem_discards_no_answers_of_earlier_ones():
    tab = Tab()
    for text in ("0.11", "0.22"):
        practice.open_next_problem(tab.work)
        tab.do("set_answer", name="loss", at=[], text=text)
    tab.work.keep()
    tab.reload().work.preferences["practice seed"] = 0
    for text in ("0.11", "0.22"):
        practice.open_next_problem(tab.work)
        assert page(tab)["tables"]["loss"]["text"] == [text]


@pytest.mark.parametrize("variant", PAIRS[:3] + LOADED[-2:], ids=variant_id)
def test_no_result_is_sent_until_it_is_asked_for(variant):
    lesson = random_lesson(1, init="uniform", **variant)
    (tab := Tab()).work.open(lesson)
    shown, trace = page(tab.do("set_answer", name="h", at=[0], text="7")), step(lesson)
    assert results_in(shown, lesson, trace.main_quantities) == []
    assert shown["program"] is None
    assert not [why for marks in trace.marks.values() for why in marks.values() if str(why) in str(shown)]
    ask_twice(tab.do("set_answer", name="h", at=[0], text=""))
    assert "loss" in results_in(page(tab), lesson, trace.main_quantities)


def test_a_forgotten_relu_is_named():
    (tab := Tab()).work.open(FIRST.lesson.replace(activation="relu", b_hidden=[-0.61, 0.123]))
    paste(paste(tab, "z", "-0.26\t0.723"), "h", "-0.26\t0.723")
    assert (verdicts(tab, "z"), verdicts(tab, "h")) == (["right", "right"], ["slip", "right"])
    assert "ReLU was not applied" in page(tab)["checking"]["firstMistakes"][0]["why"]


@pytest.mark.parametrize(
    ("number", "help"), [("7-2", {}), ("7-2-hints", {"loss:": {"hint": "L = −ln(p[love])"}})]
)
def test_a_worksheet_sends_the_same_for_right_and_wrong_answers(number, help):
    shown = []
    for loss in ("1.1359", "0.4933"):
        shown.append(page(ask_twice(on_sheet(number).do("set_answer", name="loss", at=[], text=loss))))
        assert shown[-1]["tables"]["loss"].pop("text") == [loss]
    assert shown[0] == shown[1]
    assert (shown[0]["help"], shown[0]["checking"]) == (help, None)
    assert results_in(shown[0], LOVE, step(LOVE).main_quantities) == []


def test_a_teacher_can_allow_full_checking_but_no_change_of_convention():
    shown = page(ask_twice(paste(on_sheet("7-2-check"), "h", "0.7\n1.2")))
    assert shown["checking"]["convention"]["keys"] is False
    assert shown["help"]["loss:"]["arithmetic"].startswith("L = −ln(")


def test_a_worksheet_shows_what_it_asks_and_what_that_needs():
    tab = on_sheet("7-2:u=2,loss")
    shown = page(paste(tab, "u", "1\t2"))
    assert [(stage["number"], stage["results"]) for stage in shown["stages"]] == [
        (2, ["u"]),
        (5, ["p_target", "loss"]),
    ]
    assert (shown["given"], list(shown["weights"])) == (["h", "p"], ["w_out"])
    assert shown["tables"]["p"]["text"] == ["0.3132", "0.3211", "0.3657"]
    assert results_in(shown, LOVE, ["u", "exp_u", "p", "loss", "grad_h"]) == ["p"]
    assert (shown["worksheet"]["marks"], shown["worksheet"]["unfinished"]) == (
        {"u": 2, "loss": 1},
        ["u", "L"],
    )
    assert page(paste(tab, "u", "3", [2]))["worksheet"]["unfinished"] == ["L"]


@pytest.mark.parametrize(
    ("action", "details"),
    [
        ("pick_example", {"position": 0}),
        ("set_weight", {"name": "w_in", "at": [0, 0], "text": "9"}),
        ("switch_convention", {"keys": {"combine": "sum"}}),
        ("apply_update", {}),
    ],
)
def test_nothing_changes_a_worksheet(action, details):
    tab = on_sheet("7-2", lesson := Lesson(text="a b c", position=1)).do(action, **details)
    assert (tab.lesson, "cannot be changed" in str(tab.work.problem)) == (lesson, True)


@pytest.mark.parametrize(
    ("number", "same_weights"), [("7-2", False), ("7-2-hints", False), ("7-2-check", True)]
)
def test_exploring_makes_a_copy_that_gives_away_no_more_than_the_sheet(number, same_weights):
    tab = on_sheet(number).do("set_answer", name="loss", at=[], text="0.5")
    tab.do("explore_worksheet")
    assert (tab.work.preview, tab.lesson.text, tab.lesson.w_in == LOVE.w_in) == (
        None,
        LOVE.text,
        same_weights,
    )
    tab.work.open_sheet("sheet", number, LOVE)
    assert page(tab)["tables"]["loss"]["text"] == ["0.5"]


def test_a_worksheets_number_and_its_link_open_the_same_answers():
    lesson = Number.read("7-2-w4").problem(LOVE)
    tab = Tab().reload(link={"sheet": "7-2-w4", "lesson": links.pack(lesson)})
    tab.do("set_answer", name="loss", at=[], text="0.5")
    practice.open_worksheet(tab.work, "7-1-w4")
    assert tab.work.now.answers == {}
    practice.open_worksheet(tab.reload().work, " 7-2-W4 ")
    assert (tab.lesson, tab.work.now.answers) == (lesson, {"loss": {"": "0.5"}})
    with pytest.raises(InputError, match="not a worksheet's number"):
        practice.open_worksheet(tab.work, "seven")


@pytest.mark.parametrize(("number", "kind"), [("7-2", "sheet"), (None, "paper")])
def test_a_hand_in_opens_again_with_its_lesson_and_leaves_ones_own_alone(number, kind):
    lesson = random_lesson(2)
    written = kept.as_kept(lesson, work(lesson, 4))
    own = (tab := Tab()).work.now
    answers.open_file(tab.work, kept.saved_hand_in("A", number, lesson, written).encode(), "utf-8")
    until(lambda: resources.refresh(tab.work) or tab.work.preview)
    assert (tab.work.preview.kind, tab.lesson, tab.work.now.answers) == (kind, lesson, written)
    assert (page(tab)["checking"] is None) == (kind == "sheet")
    tab.work.leave()
    assert tab.work.now == own


def test_a_large_table_is_kept_by_row_and_can_still_be_edited():
    lesson = Lesson(text=" ".join(f"w{number}" for number in range(60)), dim=20)
    cells = np.char.mod("%.4f", np.arange(1200).reshape(60, 20) / 7).astype(object)
    cells[3], cells[4, 5] = None, None
    written = kept.as_kept(lesson, {"grad_w_in": cells.tolist()})
    assert len(written["grad_w_in"]) == 59
    written = kept.with_cells(written, "grad_w_in", {(0, 1): "9", (1, 0): "", (3, 2): "8"})
    cells[0, 1], cells[1, 0], cells[3, 2] = "9", None, "8"
    assert kept.as_file(step(lesson), written) == {"grad_w_in": cells.tolist()}
    assert [
        kept.text_at(written["grad_w_in"], at) or None for at in np.ndindex(60, 20)
    ] == cells.ravel().tolist()
    assert (
        kept.as_file(step(lesson.replace(dim=2, w_in=None, w_out=None)), written)["grad_w_in"]
        == cells[:, :2].tolist()
    )


def test_answers_on_a_table_of_counts_can_be_saved_though_it_has_no_example():
    def script():
        from cbow_core import Lesson
        from cbow_ui.check import hand_ins
        from cbow_ui.shell.state import workspace

        workspace().open(Lesson(method="counts", vocabulary=["a", "b"], counts=[[1, 2], [3, 4]]))
        hand_ins.menu(workspace(), with_hand_in=False)

    menu = AppTest.from_function(script, default_timeout=60)
    menu.session_state["answers"] = True
    assert [button.label for button in menu.run().button] == ["Save my answers", "Clear my answers"]
    assert not menu.session_state["workspace"].lesson.has_example

"""The Lessons menu, previews, sheets and courses."""

import json

import pytest

from cbow_core import InputError, Lesson, step
from cbow_core.lesson import collection, links
from cbow_core.lesson.presets import FIRST, PRESETS
from cbow_ui.controls import lessons
from cbow_ui.controls.opening import open_file
from cbow_ui.shell import sync
from tests.ui.tabs import Tab

SHEET = Lesson(text="red green blue", position=1)


def with_lessons(*titles):
    tab = Tab()
    for title in titles:
        tab.work.open(Lesson(text="a b c", title=title))
    return tab


def answer(tab, text):
    return tab.do("set_answer", name="loss", at=[], text=text)


def test_a_preset_is_listed_only_once_it_is_changed(tab):
    for name in PRESETS:
        tab.do("open_preset", name=name).do("move_example", by=1)
    assert (tab.reload().names(), len(tab.work.library.entries)) == ([], 1)
    assert [row["id"] for row in tab.menu["presets"] if row["isOpen"]] == ["fifty-words"]
    tab.type(5).do("open_preset", name="fifty-words")
    assert (tab.names(), tab.lesson) == (["Clusters: fifty words"], PRESETS["fifty-words"].lesson)


def test_a_link_or_a_file_adds_a_lesson_once_and_overwrites_none(tab):
    lesson = Lesson(text="a b c", title="Week 1", epochs=9)
    link = {"lesson": links.pack(lesson)}
    tab.type(5).reload(link).reload(link)
    open_file(tab.work, lesson.to_json().encode(), "utf-8", "lesson.json")
    assert (tab.names(), tab.lesson) == (["I love learning", "Week 1"], lesson)
    assert answer(tab, "1").reload(link).work.now.answers == {"loss": {"": "1"}}
    assert tab.type(6).reload(link).lesson == lesson
    assert [entry.history.now.lesson.w_in[0][0] for entry in tab.work.library.listed().values()][:2] == [5, 6]


def test_a_released_links_course_becomes_the_lessons(tab):
    assert tab.reload({"lesson": links.pack(SHEET), "course": "rong"}).lesson == SHEET.replace(course="rong")


def test_lessons_are_named_copied_and_ordered_and_each_has_its_own_history():
    tab = with_lessons("A", "B", "C").type(1)
    tab.do("rename_lesson", id=tab.id_of("B"), title=" Bee ").do("copy_lesson", id=tab.id_of("A")).type(2)
    tab.do("move_lesson", id=tab.id_of("C"), by=-1).do("move_lesson", id=tab.id_of("A"), by=-1).reload()
    assert tab.names() == ["A", "A (copy)", "C", "Bee"]
    assert [each["title"] for each in tab.bar["lessonsAround"].values()] == ["A", "C"]
    assert (
        tab.do("open_lesson", id=tab.id_of("C")).do("undo").do("undo").lesson.w_in
        == Lesson(text="a b c").w_in
    )
    assert tab.do("open_lesson", id=tab.id_of("A (copy)")).lesson.w_in[0][0] == 2
    assert tab.do("open_lesson", id=tab.id_of("Bee")).do("undo").names()[-1] == "B"
    assert tab.bar["lessonsAround"]["next"] is None


def test_deleting_shows_a_neighbour_and_undo_puts_the_lesson_back_in_its_place():
    tab = with_lessons("A", "B", "C")
    b = tab.id_of("B")
    tab.do("open_lesson", id=b).type(7).do("delete_lesson", id=b).do("delete_lesson", id=b)
    assert (tab.names(), tab.lesson.title, sync.content(tab.work)["deleted"]) == (["A", "C"], "C", "B")
    assert (tab.do("undo").names(), tab.lesson.w_in[0][0]) == (["A", "B", "C"], 7)
    for name in "ABC":
        tab.do("delete_lesson", id=tab.id_of(name))
    assert tab.lesson == FIRST.lesson
    assert "deleted" in str(tab.do("open_lesson", id=b).work.problem)


def test_all_lessons_and_answers_save_to_one_file_that_opens_elsewhere():
    tab = with_lessons("B", "A").do("choose_course", name="pytorch").type("1/3")
    answer(answer(tab, "1").do("move_example", by=1), "2").work.open_sheet("sheet", "7-2", SHEET)
    answer(tab, "3").do("run_experiment", name="zeros").type(4)
    saved = collection.to_json(items := lessons.items_to_save(tab.work)).encode()

    elsewhere = Tab()
    for _ in range(2):
        open_file(elsewhere.work, saved, "utf-8", "lessons.json")
    assert elsewhere.reload().names() == ["B", "A", "Experiment: All weights zero"]
    assert (elsewhere.lesson.title, lessons.items_to_save(elsewhere.work)) == ("B", items)
    elsewhere.work.open_sheet("sheet", "7-2", SHEET)
    assert elsewhere.work.now.answers == {"loss": {"": "3"}}
    with pytest.raises(InputError, match="several lessons"):
        Lesson.from_json(saved.decode())


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ({"lesson": {"text": "a b", "dim": 0}}, "Lesson 2 of the file: dim"),
        ({"text": "a b"}, r"lessons\[1\].lesson is missing"),
        ({"lesson": {"text": "a b"}, "answers": {"h": {"x": "1"}}}, r"lessons\[1\].answers"),
    ],
)
def test_a_bad_file_of_lessons_is_refused_whole(tab, second, cause):
    with pytest.raises(InputError, match=cause):
        open_file(
            tab.work, json.dumps({"lessons": [{"lesson": {"text": "a b"}}, second]}).encode(), "utf-8", ""
        )
    assert tab.names() == []


def test_no_course_brings_back_the_model_and_undo_moves_the_menu(tab):
    def loss():
        return step(tab.lesson).arrays["loss"]

    tab.do("set_text", text="dogs chase cats").do("set_number", key="window", text="2")
    tab.do("pick_example", position=2)
    before, plain = tab.lesson, loss()
    tab.do("choose_course", name="deeplearning-ai")
    assert not tab.lesson.has_example
    assert tab.do("undo").bar["model"]["myCourse"]["value"] == ""
    tab.do("redo").do("choose_course", name="cs224n-softmax").reload().do("choose_course", name="")
    assert (tab.lesson, loss()) == (before, plain)


@pytest.mark.parametrize(
    ("there", "back"),
    [
        (("choose_course", {"name": "pytorch"}), ("choose_course", {"name": ""})),
        (
            ("set_setting", {"key": "edges", "value": "skip"}),
            ("set_setting", {"key": "edges", "value": None}),
        ),
    ],
)
@pytest.mark.parametrize(
    ("meanwhile", "target"),
    [
        (("set_number", {"key": "dim", "text": "3"}), "d"),
        (("pick_example", {"position": 0}), "b"),
        (("set_answer", {"name": "loss", "at": [], "text": "1"}), "b"),
        (("apply_update", {}), "b"),
    ],
)
def test_a_skipped_target_comes_back_unless_another_was_chosen(tab, there, back, meanwhile, target):
    tab.work.open(Lesson(text="a b c d", position=3))
    assert tab.do(there[0], **there[1]).lesson.example.target == "b"
    tab.do(meanwhile[0], **meanwhile[1]).reload()
    assert tab.do(back[0], **back[1]).lesson.example.target == target


def test_no_course_leaves_what_the_person_has_changed_since(tab):
    tab.do("choose_course", name="deeplearning-ai").do("set_setting", key="biases", value="output")
    assert tab.bar["model"]["myCourse"]["departs"]
    tab.do("set_text", text="I love you").do("choose_course", name="")
    assert (tab.lesson.biases, tab.lesson.activation, tab.lesson.course) == ("output", "none", None)


def test_a_preview_that_was_worked_in_is_listed_and_keeping_it_overwrites_nothing(tab):
    tab.type(5).do("run_experiment", name="zeros").type(4).do("run_experiment", name="saturated")
    assert tab.do("leave_preview").reload().names("previews") == ["Experiment: All weights zero"]
    tab.do("open_lesson", id=tab.id_of("Experiment: All weights zero"))
    assert (tab.work.destination, tab.lesson.w_in[0]) == ("gradients", (4, 0))
    tab.do("keep_preview")
    assert (tab.names(), tab.names("previews")) == (["I love learning", "Experiment: All weights zero"], [])
    assert tab.do("open_lesson", id=tab.id_of("I love learning")).lesson.w_in[0][0] == 5


@pytest.mark.parametrize(("typed", "rate"), [(None, 0.025), ("0.5", 0.5)])
def test_keeping_a_step_of_a_decaying_run_keeps_the_lessons_rate(tab, typed, rate):
    tab.do("set_number", key="learning_rate", text="0.025").work.change(epochs=4, decay=True)
    assert tab.do("open_step", step=3).lesson.learning_rate == 0.025 / 4
    if typed:
        tab.do("set_number", key="learning_rate", text=typed)
    assert tab.reload().do("keep_preview").lesson.learning_rate == rate


def test_answers_stay_with_their_problem_whatever_is_opened_or_kept_later(tab):
    problems = {number: SHEET.replace(seed=int(number), w_in=None) for number in "12"}
    for number, lesson in problems.items():
        tab.work.open_sheet("practice", number, lesson)
        answer(tab, number)
    tab.do("set_text", text="other words").do("keep_preview").reload()
    for number, lesson in problems.items():
        tab.work.open_sheet("practice", number, lesson)
        assert (tab.lesson, tab.work.now.answers) == (lesson, {"loss": {"": number}})
    assert tab.do("undo").lesson.text == "other words"


def test_a_worksheet_cannot_be_changed_and_shows_only_on_check(tab):
    tab.work.page = "check"
    tab.work.open_sheet("sheet", "7-2", SHEET)
    for name, details in [("apply_update", {}), ("move_example", {"by": 1}), ("set_text", {"text": "a b"})]:
        assert "cannot be changed" in str(tab.do(name, **details).work.problem)
    tab.work.page = "walkthrough"
    late = tab.action("set_answer", name="loss", at=[], text="1") | {"page": "check"}
    sync.take(tab.work, {"actions": [late]})
    assert (tab.lesson, tab.work.now.answers) == (FIRST.lesson, {})
    tab.work.page = "check"
    assert (tab.lesson, tab.work.now.answers) == (SHEET, {"loss": {"": "1"}})

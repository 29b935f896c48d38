from dataclasses import replace

import pytest

from cbow_core import InputError, Lesson
from cbow_core.checking.series import Series
from cbow_core.marking.homework import Address, Homework, student_files
from cbow_core.marking.roster import read_roster
from cbow_ui.controls.opening import open_file
from cbow_ui.shell import resources
from cbow_ui.shell.state import Workspace
from cbow_ui.teach.classroom import MOST_UPLOADED, Classroom
from tests.marking.simulation import handed_in

ROSTER = read_roster(b"Name\nAnn\nBo\nCy")
HOMEWORK = Homework(Series(), roster=ROSTER)
ANN, BO, _ = HOMEWORK.sheets()


def finish(work, room):
    assert room.job.finished.wait(60)
    room.collect(work)
    return [paper.score for paper in room.papers]


def test_a_class_outlives_a_stop_a_bad_set_and_too_large_a_file():
    work = Workspace()
    room = resources.page_jobs(work, Classroom)
    room.mark(roster=ROSTER)
    assert (room.job, room.losses()) == (None, ["class"])
    room.add_hand_ins([("b.json", handed_in(BO, "Bo", "log_base_10"))])
    room.job.stop()
    assert finish(work, room) == []
    room.add_hand_ins([("a.json", handed_in(ANN, "Ann"))])
    assert finish(work, room) == [12, 11, None]

    room.mark(issued=[("worksheets.html", b"<p>")])
    assert finish(work, room) == [12, 11, None]
    assert ("no lesson files" in str(work.problem), room.request.issued) == (True, [])
    room.mark(issued=list(student_files(HOMEWORK).items()))
    assert (finish(work, room), bool(room.marked.issued)) == ([12, 11, None], True)
    with pytest.raises(InputError, match="30 MB"):
        room.add_hand_ins([("large.zip", bytes(MOST_UPLOADED))])
    assert (len(room.request.hand_ins), room.shows_marks) == (2, True)

    room.clear_marks()
    assert (room.papers, room.request.roster, room.shows_marks) == ([], ROSTER, False)


def test_making_the_same_homework_again_keeps_its_sheets_and_their_key():
    room = Classroom()
    first = room.issue(Homework(Series(room.seed), 2, is_private=True))
    assert first.series.seed == room.seed
    room.made = "homework", first
    elsewhere = replace(first, address=Address.read("https://example.edu"))
    assert room.issue(elsewhere) == elsewhere
    assert room.issue(replace(first, help="check")).series.seed != room.seed


def opened(content):
    work = Workspace()
    open_file(work, content, "utf-8", "lesson-01.json")
    return work


def test_a_lesson_file_of_the_students_folder_opens_as_its_sheet_and_not_solved():
    homework = Homework(Series(5), ask="forward", is_private=True)
    work, sheet = opened(student_files(homework)["lesson-01.json"]), next(homework.sheets())
    assert (work.entry.kind, work.preview.subject, work.lesson) == ("sheet", sheet.number, sheet.lesson)
    assert work.own_lesson == Workspace().own_lesson

    long = ",".join(f"{name}=1.{at}25" for at, name in enumerate(ANN.exercise.marks))
    with pytest.raises(InputError, match="belongs to a worksheet"):
        opened(student_files(replace(homework, ask=long))["lesson-01.json"])


@pytest.mark.parametrize("title", ["2024-25", "2024-1-x86"])
def test_a_title_that_only_looks_like_a_sheets_number_opens_as_a_lesson(title):
    assert opened(Lesson(text="a b", title=title).to_json().encode()).own_lesson.title == title


def test_a_hand_in_opened_as_a_lesson_is_sent_to_check():
    with pytest.raises(InputError, match="This is a hand-in"):
        opened(handed_in(ANN, "Ann"))

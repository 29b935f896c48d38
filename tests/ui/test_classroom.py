import pytest

from cbow_core import InputError
from cbow_core.checking.series import Series
from cbow_core.checking.worksheets import worksheet_files
from cbow_ui.check import answers
from cbow_ui.check.classroom import MOST_UPLOADED, Classroom
from cbow_ui.shell import resources, sync
from cbow_ui.shell.state import Workspace
from tests.marking.simulation import as_json, simulate

STUDENTS = list(simulate(worksheet_files(Series(), 1), 3))
UPLOADS = [(f"{number}.json", as_json(each)) for number, each in enumerate(STUDENTS)]


def finish(work, room):
    assert room.job.finished.wait(60)
    room.collect(work)


def test_a_class_outlives_a_stop_and_a_bad_set_and_gives_way_to_a_sheet():
    work = Workspace()
    room = resources.held(work, Classroom)
    room.mark(UPLOADS[:2])
    room.job.stop()
    finish(work, room)
    assert (room.papers, room.losses()) == ([], ["class"])
    room.mark([UPLOADS[2], ("photo.jpg", b"")])
    finish(work, room)
    scores = [12 - len(each.lost) for each in STUDENTS] + [None]
    assert [paper.score for paper in room.papers] == scores

    room.mark([], [("worksheets.html", b"<p>")])
    finish(work, room)
    assert ("no lesson files" in str(work.problem), room.has_set) == (True, False)
    with pytest.raises(InputError, match="30 MB"):
        room.mark([("large.zip", bytes(MOST_UPLOADED))])
    assert [paper.score for paper in room.papers] == scores

    assert room.takes_the_page(work)
    sync.visit_sheet(work, STUDENTS[0].lesson, "0-1")
    assert not room.takes_the_page(work)


def test_a_hand_in_opens_again_with_its_lesson_and_leaves_ones_own_alone():
    work = Workspace()
    own = work.now
    answers.open_file(work, as_json(STUDENTS[1]), "utf-8")
    assert (work.lesson, work.own.now) == (STUDENTS[1].lesson, own)
    assert work.now.answers["loss"] == {"": STUDENTS[1].answers["loss"]}


def test_a_sheet_opened_again_is_as_issued_and_has_its_answers():
    work, first, second = Workspace(), STUDENTS[0].lesson, STUDENTS[1].lesson
    sync.visit_sheet(work, first, "0-1")
    work.commit(answers={"loss": {"": "0.5"}})
    work.change(learning_rate=0.7)
    assert work.as_visited == first != work.lesson
    sync.visit_sheet(work, second, "0-2")
    assert (work.as_visited, work.now.answers) == (second, {})
    sync.visit_sheet(work, first, "0-1")
    assert (work.lesson, work.now.answers) == (first, {"loss": {"": "0.5"}})

import pytest

from cbow_core import InputError
from cbow_core.checking.series import Series
from cbow_core.marking.homework import Homework
from cbow_core.marking.roster import read_roster
from cbow_ui.shell import resources
from cbow_ui.shell.state import Workspace
from cbow_ui.teach.classroom import MOST_UPLOADED, Classroom
from tests.marking.simulation import handed_in

ROSTER = read_roster(b"Name\nAnn\nBo\nCy")
ANN, BO, _ = Homework(Series(), roster=ROSTER).sheets()


def finish(work, room):
    assert room.job.finished.wait(60)
    room.collect(work)
    return [paper.score for paper in room.papers]


def test_a_class_outlives_a_stop_a_bad_set_and_too_large_a_file():
    work = Workspace()
    room = resources.held(work, Classroom)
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
    with pytest.raises(InputError, match="30 MB"):
        room.add_hand_ins([("large.zip", bytes(MOST_UPLOADED))])
    assert (len(room.request.hand_ins), room.shows_marks) == (2, True)

    room.clear_marks()
    assert (room.papers, room.request.roster, room.shows_marks) == ([], ROSTER, False)

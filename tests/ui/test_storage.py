"""The browser's real store with real sessions: nothing is lost, and looking changes nothing."""

from dataclasses import dataclass, field
from random import Random

import pytest

from cbow_core import Lesson
from cbow_core.gradients.experiments import EXPERIMENTS
from cbow_core.lesson import links
from cbow_core.lesson.presets import PRESETS
from cbow_ui.shell.snapshot import Preview

SHEET = Lesson(text="red green blue", position=1, w_in=[[3, 0]] * 3)
SHEET_LINK = {"sheet": "7-2", "lesson": links.pack(SHEET)}


def state_of(snapshot):
    return round(snapshot.lesson.w_in[0][0], 6), snapshot.answers.get("loss", {}).get("")


@dataclass
class Kept:
    """The simple model of one lesson: every state that it has had, as (its first weight, its answer)."""

    states: list
    place: int = 0
    is_listed: bool = False

    def change(self, state):
        self.states, self.place, self.is_listed = (
            [*self.states[: self.place + 1], state],
            self.place + 1,
            True,
        )

    @property
    def now(self):
        return self.states[self.place]


@dataclass
class Person:
    browser: object
    chance: Random
    tabs: list = field(default_factory=list)
    kept: dict = field(default_factory=dict)
    sheet_id: str = ""

    @property
    def tab(self):
        return self.tabs[-1]

    @property
    def shown(self):
        return self.kept[self.tab.work.shown_id]

    def listed(self):
        return [id for id, each in self.kept.items() if each.is_listed]

    def meet(self, lesson, is_listed=False):
        assert self.tab.work.shown_id not in self.kept
        self.kept[self.tab.work.shown_id] = Kept([(round(lesson.w_in[0][0], 6), None)], is_listed=is_listed)

    def act(self, name, /, **details):
        """Something may go wrong before the server has it, or before its answer comes."""
        tab, shown = self.tab.send(name, **details), self.tab.work.shown_id
        mishap = self.chance.choice([None] * 4 + ["reload", "restart", "close"])
        if mishap and self.chance.random() < 0.5:
            tab.deliver()
        if mishap == "close":
            self.tabs.pop().close()
            self.tabs.append(self.browser.new_tab())
        else:
            {None: tab.exchange, "reload": tab.reload, "restart": tab.restart_server}[mishap]()
            assert tab.work.shown_id == shown

    def edit(self):
        weight, answer = self.shown.now
        if self.tab.work.shown_id == self.sheet_id or self.chance.random() < 0.3:
            self.shown.change((weight, text := str(self.chance.random())))
            self.act("set_answer", name="loss", at=[], text=text)
        else:
            self.shown.change((round(weight + 1, 6), answer))
            self.act("nudge_weight", name="w_in", at=[0, 0], by=1)  # done twice, it would show

    def undo(self):
        self.shown.place = max(self.shown.place - 1, 0)
        self.act("undo")

    def redo(self):
        self.shown.place = min(self.shown.place + 1, len(self.shown.states) - 1)
        self.act("redo")

    def open_a_preset(self):
        self.tab.do("open_preset", name="repeated-word")
        self.meet(PRESETS["repeated-word"].lesson)

    def open_a_link(self):
        lesson = Lesson(text="a b c", w_in=[[self.chance.random(), 0]] * 3)
        self.tab.reload({"lesson": links.pack(lesson)})
        self.meet(lesson, is_listed=True)

    def open_the_sheet(self):
        self.sheet_id = self.tab.reload(SHEET_LINK).work.shown_id
        self.kept.setdefault(self.sheet_id, Kept([(3, None)]))

    def open_one_of_mine(self):
        if self.listed():
            assert (
                self.tab.do("open_lesson", id=(id := self.chance.choice(self.listed()))).work.shown_id == id
            )

    def preview(self):
        self.tab.do("run_experiment", name="zeros")
        self.meet(EXPERIMENTS["zeros"].lesson)

    def leave(self):
        self.tab.do("leave_preview")

    def delete(self):
        if self.listed():
            self.tab.do("delete_lesson", id=(id := self.chance.choice(self.listed())))
            if self.chance.random() < 0.5:
                self.tab.do("undo")
            else:
                del self.kept[id]
                self.tab.do("forget_deleted")

    def reload(self):
        shown = self.tab.work.shown_id
        assert self.tab.reload().work.shown_id == shown

    def open_a_tab(self):
        if len(self.tabs) < 3:
            self.tabs.append(self.chance.choice([self.browser.new_tab, self.tab.duplicate])())

    def switch_tabs(self):
        self.chance.shuffle(self.tabs)
        self.tab.focus()

    def check(self):
        work = self.tab.work
        if work.shown_id not in self.kept:  # what a tab falls back on
            self.meet(PRESETS["i-love-learning"].lesson)
        assert not work.problem
        assert state_of(work.now) == self.shown.now
        found = {id: state_of(entry.history.now) for id, entry in work.library.listed().items()}
        assert found == {id: self.kept[id].now for id in self.listed()}


STEPS = [Person.edit] * 5 + [Person.undo, Person.switch_tabs] * 2
STEPS += [
    Person.redo,
    Person.open_a_preset,
    Person.open_a_link,
    Person.open_the_sheet,
    Person.open_one_of_mine,
]
STEPS += [Person.preview, Person.leave, Person.delete, Person.reload, Person.open_a_tab]


@pytest.mark.parametrize("seed", range(8))
def test_a_random_session_loses_nothing_and_looking_changes_nothing(browser, seed):
    person = Person(browser, Random(seed), [browser.new_tab()])
    for _ in range(60):
        person.check()
        person.chance.choice(STEPS)(person)
    for tab in person.tabs:
        tab.close()
    later = browser.new_tab().work.library.listed()
    assert later.keys() == set(person.listed())
    for id, entry in later.items():
        kept = person.kept[id]
        assert [state_of(each) for each in entry.history.snapshots()] == kept.states[kept.place :: -1]
        assert len(entry.history.future) == len(kept.states) - kept.place - 1


def weights(tab):
    return sorted(entry.history.now.lesson.w_in[0][0] for entry in tab.work.library.listed().values())


def test_two_tabs_that_change_one_lesson_at_once_keep_both_versions(browser):
    one = browser.new_tab().type(1)
    other = browser.new_tab()
    one.type(2)
    other.type(3).type(4)
    assert other.ask("state")["madeCopy"]
    assert weights(one.focus()) == weights(other.reload()) == [2, 4]
    assert (one.lesson.w_in[0][0], other.lesson.w_in[0][0]) == (2, 4)
    assert other.do("undo").do("undo").lesson.w_in[0][0] == 1


def test_a_lesson_that_one_tab_deletes_while_another_changes_it_is_kept(browser):
    one = browser.new_tab().type(1)
    other, id = browser.new_tab(), one.work.shown_id
    one.do("delete_lesson", id=id)
    other.type(2)
    assert weights(one.focus()) == [2]
    other.type(3)
    one.do("delete_lesson", id=id)
    assert weights(browser.new_tab()) == [3]


def test_a_change_in_a_menu_that_crosses_a_greeting_is_kept(browser):
    one = browser.new_tab().type(1)
    browser.new_tab().do("add_preset", name="vietnamese")
    one.ask("focus")
    one.work.change(dim=3)
    assert one.exchange().reload().lesson.dim == 3
    assert len(one.names()) == 2


def test_a_sheets_link_brings_back_its_answers_in_a_new_tab(browser):
    tab = browser.new_tab(link=SHEET_LINK).do("set_answer", name="h", at=[0], text="0.5")
    tab.send("set_answer", name="h", at=[1], text="7").close()
    later = browser.new_tab(link=SHEET_LINK)
    assert (later.lesson, later.work.now.answers) == (SHEET, {"h": {"0": "0.5", "1": "7"}})
    assert (later.names(), later.names("previews")) == ([], ["Worksheet 7-2"])


def test_deleting_leaves_neither_answers_nor_name_nor_text(browser):
    tab = browser.new_tab().do("set_text", text="my secret words").do("set_text", text="my secret text")
    closed = browser.new_tab()
    closed.work.show(Preview("step", "1", "walkthrough"), closed.lesson)
    closed.do("dismiss").close()
    tab.reload(SHEET_LINK).work.preferences["student"] = "Nguyen An"
    tab.do("set_answer", name="h", at=[0], text="0.4321")
    traces = ("secret", "Nguyen", "0.4321")
    assert all(each in browser.stored for each in traces)
    for name in ("Worksheet 7-2", "my secret text"):
        tab.do("delete_lesson", id=tab.id_of(name))
    assert not any(each in browser.stored for each in traces)
    tab.do("undo").do("undo").reload()
    assert (tab.work.preferences["student"], tab.work.now.answers) == ("Nguyen An", {"h": {"0": "0.4321"}})
    assert tab.do("leave_preview").do("undo").lesson.text == "my secret words"


def test_a_full_store_is_said_at_once_and_catches_up_when_there_is_room(browser):
    tab = browser.new_tab().type(1)
    assert not tab.ask("state")["cannotStore"]
    browser.ask("fill", isFull=True)
    assert tab.do("nudge_weight", name="w_in", at=[0, 0], by=1).ask("state")["cannotStore"]
    assert tab.restart_server().lesson.w_in[0][0] == tab.reload().lesson.w_in[0][0] == 2
    browser.ask("fill", isFull=False)
    assert not tab.type(5, at=(1, 1)).ask("state")["cannotStore"]
    assert browser.new_tab().lesson.w_in[:2] == ((2, 0.3), (0.4, 5))
